"""Turns a card that was shown or typed into an event, at the turn where it belongs."""

import math

from assistant.draft import events
from assistant.draft.passing import Gap, Passing
from assistant.draft.report import DraftReport
from assistant.draft.titles import Place
from assistant.rules.log import Event


def pick_event(report: DraftReport, seat: int, label: str, missed: bool = False) -> Event:
    """A pick, put back into its place if it was scanned late.

    It is known to be late if a person says that it was `missed`, or if the next seat has already
    picked from the pack. Otherwise packs may have crossed, and the next seat's picks will tell.
    """
    live = report.draft.seats[seat].live
    gaps = _gaps_that_fit(report, seat, label, missed)
    for gap, passed_on in gaps:
        if passed_on and not missed and not _turns_are_known(report, seat, gap.booster):
            return events.Pile(seat=seat, labels=[label])  # a guessed place could accuse someone
        if ((missed or passed_on) and gap.next_take in live) or (missed and not gap.next_take):
            before = _event_after(report, seat, (gap.booster, gap.turn))
            return events.Pick(seat=seat, label=label, before=before)
    if missed:
        return events.Pile(seat=seat, labels=[label])
    return events.Pick(
        seat=seat, label=label, maybe_late=bool(gaps) or _may_be_first_pick(report, seat, label)
    )


def _turns_are_known(report: DraftReport, seat: int, booster: int) -> bool:
    """A pick that was entered twice pushes the seat's later ones off their turns."""
    own = report.draft.seats[seat]
    typed_for_it = any(t.own for t in own.takes) and not all(t.own for t in own.typed)
    if typed_for_it or any(take.seat == seat for take in report.doubles.in_doubt):
        return False
    return all(pack.seat for pack in report.passings[booster].packs)


def _may_be_first_pick(report: DraftReport, seat: int, label: str) -> bool:
    """A card from an untouched pack, shown by a seat whose own pack has not been seen yet."""
    packs = report.draft.packs_holding.get(label, [])
    passing = report.progress.passing
    untouched = len(packs) == 1 and packs[0] not in report.placement.of_pack
    began_late = any(step.jump for step in passing.steps[seat][:1])
    in_mid_booster = began_late and passing.turns_taken(seat) < passing.size
    may_be_own = untouched and packs[0].seat in (None, seat)
    return may_be_own and in_mid_booster and seat not in passing.opener.values()


def _gaps_that_fit(
    report: DraftReport, seat: int, label: str, missed: bool
) -> list[tuple[Gap, bool]]:
    """The seat's earlier open turns at this card's pack, and whether it went on from there."""
    packs = report.draft.packs_holding.get(label, [])
    if len(packs) != 1 or packs[0] not in report.placement.of_pack:
        return []
    passing = report.passings[report.placement.of_pack[packs[0]]]
    taken, opener = passing.turns_taken(seat), passing.opener[packs[0]]
    own = report.draft.seats[seat]
    later = (take for take in own.takes if report.placement.booster_of(take) > passing.booster)
    moved_on = report.draft.published or any(take.label for take in later)
    due_now = not moved_on and passing.may_be_due(seat, opener)
    if report.faults[passing.booster] or (due_now and not missed):
        return []
    # One last pick may have gone unscanned; with several to go, the next pack was opened early.
    turns = passing.size if missed or (moved_on and taken == passing.size - 1) else taken
    onward_turns = {step.turn for step in passing.steps[passing.onward(seat)]}
    gaps = (gap for gap in passing.gaps(seat, turns) if gap.opener == opener)
    if not (missed or moved_on):  # after only typed picks, a label is still in order
        gaps = (gap for gap in gaps if gap.next_take)
    card = report.draft.header.labels.get(label)
    # A typed pick may be scanned later, but only a pack of known opener can show that.
    was_typed = any(take.card == card and not take.label for take in passing.takes[seat])
    if not (was_typed and (passing.booster, opener) in report.titles.seen_packs):
        gaps = (gap for gap in gaps if not _was_typed(report, passing, seat, gap))
    # After an unscanned booster the packs go the other way, and every pick would seem late.
    may_be_reversed = passing.lost_scans_if_reversed < math.inf
    is_sure = not (may_be_reversed and report.placement.may_be_later(passing.booster))
    return [(gap, is_sure and gap.turn + 1 in onward_turns) for gap in gaps]


def title_event(report: DraftReport, seat: int, card: str, missed: bool = False) -> Event:
    """A missed pick goes into the one gap whose pack held that card. Of several, none is chosen."""
    if not missed:
        return events.Pick(seat=seat, card=card, by="hand")
    titles = report.titles
    fits = [turn for turn in titles.missed_turns(seat) if titles.may_hold(turn, seat, card)]
    if len(fits) != 1 or not report.draft.packs:
        return events.Pick(seat=seat, card=card, by="hand", maybe_late=True)
    before = _event_after(report, seat, fits[0].place)
    return events.Pick(seat=seat, card=card, by="hand", before=before)


def _was_typed(report: DraftReport, passing: Passing, seat: int, gap: Gap) -> bool:
    if any(step.take is gap.next_take and not step.jump for step in passing.steps[seat]):
        return passing.has_typed(seat)
    return gap.turn in report.titles.turns_filled(passing.takes[seat])


def _event_after(report: DraftReport, seat: int, place: Place) -> int | None:
    """The event of the seat's first pick after that turn. Labels decide, and then titles."""
    after = None
    for take in reversed(report.draft.seats[seat].live):
        if report.titles.place_of(take) > place:
            after = take.event
        elif take.pack or take in report.titles.turn_of:
            break
    return after
