"""From a card that was shown or typed to the event that records it."""

from collections.abc import Sequence

from assistant.card_lookup import labels_numbered
from assistant.cards import Catalog
from assistant.draft import events
from assistant.draft.passing import Gap
from assistant.draft.report import Report
from assistant.draft.state import LIVE
from assistant.log import Event, Header


def pick_event(report: Report, seat: int, label: str, missed: bool = False) -> Event:
    """A pick, put back into its place if it was scanned late.

    It is known to be late if a person says that it was `missed`, or if the next seat has already
    picked from the pack. Otherwise packs may have crossed, and the next seat's picks will tell.
    """
    live = report.draft.seats[seat].runs[LIVE]
    gaps = _gaps_that_fit(report, seat, label, missed)
    for gap, passed_on in gaps:
        if (missed or passed_on) and gap.next_take and gap.next_take in live:
            return events.Pick(seat=seat, label=label, before=gap.next_take.event)
        if missed and gap.next_take is None:
            return _pick_at_end_of_booster(report, seat, label)
    if missed:
        return events.Pile(seat=seat, labels=[label])
    return events.Pick(
        seat=seat, label=label, maybe_late=bool(gaps) or _may_be_first_pick(report, seat, label)
    )


def _may_be_first_pick(report: Report, seat: int, label: str) -> bool:
    """A card from an untouched pack, shown by a seat whose own pack has not been seen yet."""
    packs = report.draft.packs_holding.get(label, [])
    passing = report.passings[report.progress.booster]
    untouched = len(packs) == 1 and packs[0] not in report.placement.of_pack
    in_mid_booster = bool(passing.steps[seat]) and passing.turns_taken(seat) < passing.size
    return untouched and in_mid_booster and seat not in passing.opener.values()


def _gaps_that_fit(report: Report, seat: int, label: str, missed: bool) -> list[tuple[Gap, bool]]:
    """The seat's earlier open turns at this card's pack, and whether it went on from there."""
    packs = report.draft.packs_holding.get(label, [])
    if len(packs) != 1 or packs[0] not in report.placement.of_pack:
        return []
    passing = report.passings[report.placement.of_pack[packs[0]]]
    taken, opener = passing.turns_taken(seat), passing.opener[packs[0]]
    moved_on = report.progress.seat_is_past(seat, passing.booster)
    due_now = taken < passing.size and passing.onward(seat, -taken) == opener and not moved_on
    if report.faults[passing.booster] or (due_now and not missed):
        return []
    # One last pick may have gone unscanned; with several to go, the next pack was opened early.
    turns = passing.size if missed or (moved_on and taken == passing.size - 1) else taken
    onward_turns = {step.turn for step in passing.steps[passing.onward(seat)]}
    gaps = (gap for gap in passing.gaps(seat, turns) if gap.opener == opener)
    return [(gap, gap.turn + 1 in onward_turns) for gap in gaps]


def _pick_at_end_of_booster(report: Report, seat: int, label: str) -> Event:
    booster = report.placement.of_pack[report.draft.packs_holding[label][0]]
    live = report.draft.seats[seat].runs[LIVE]
    later = (take.event for take in live if report.placement.of_take.get(take, 0) > booster)
    return events.Pick(seat=seat, label=label, before=next(later, None))


def sides_of(header: Header, labels: Sequence[str]) -> set[str]:
    return {header.card(header.labels.get(label, "")).side for label in labels} - {""}


def pack_event(
    report: Report, labels: Sequence[str], seat: int | None, own: bool = False
) -> events.PackRegistered:
    sides = sides_of(report.draft.header, labels)
    side = sides.pop() if len(sides) == 1 and sides <= set(report.draft.settings.sides) else None
    return events.PackRegistered(labels=list(labels), seat=seat, side=side, own=own)


def typed_pick(
    report: Report, seat: int, typed: str, missed: bool, blanks: Sequence[str] = ()
) -> Event:
    """A title is looked up in the whole cube: the answer must not tell what is in any pack."""
    header = report.draft.header
    if not typed.replace(" ", "").isdigit():
        return events.Pick(seat=seat, card=Catalog(header.listed_cards).require(typed).id)
    (label, *_) = labels_numbered(header, typed.replace(" ", ""), blanks)
    return pick_event(report, seat, label, missed)
