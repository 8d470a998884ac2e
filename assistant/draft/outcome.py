"""A published draft's packs and picks, for its cube's history."""

from collections import Counter
from collections.abc import Iterator, Mapping

from assistant.draft.passing import Passing
from assistant.draft.report import DraftReport
from assistant.draft.state import Draft
from assistant.draft.takes import TakenCard
from assistant.rules.drafted import Copy, Drafted, MadePick

MOST_LOST = 0.1  # of its scans, at the seat that lost fewest. Any more, and the draft was cut short


def drafted(state: DraftReport) -> Drafted | None:
    draft, header = state.draft, state.header
    if not draft.published:
        return None
    labels = dict.fromkeys(label for pack in draft.packs for label in pack.labels)
    in_packs = [Copy(header.labels[x], x) for x in labels if x in header.labels]
    in_packs += [Copy(card) for pack in draft.packs for card in pack.bare.elements()]
    picks = [pick for pick in _picks(state) if pick.copy.label not in header.starters]
    return Drafted(
        in_packs=[copy for copy in in_packs if copy.label not in header.starters],
        picks=picks,
        sides=draft.settings.sides,
        is_packed_up=2 * draft.packed_up_count > len(picks),
    )


def _picks(report: DraftReport) -> Iterator[MadePick]:
    draft, due = report.draft, _picks_due(report.draft)
    for seat, own in draft.seats.items():
        places = _places(report, seat, due)
        for take in own.takes:
            takers = draft.takers.get(take.label or "", [take])
            if take.card and take is takers[-1]:  # one copy is one pick, whoever else claims it
                booster, place = places.get(take, (report.placement.booster_of(take), None))
                copy = Copy(take.card, take.label)
                yield MadePick(seat, booster, place if len(takers) == 1 else None, copy)
        only_listed = own.listed - Counter(take.card for take in own.takes if take.card)
        yield from (MadePick(seat, None, None, Copy(card)) for card in only_listed.elements())


def _picks_due(draft: Draft) -> range:
    """How many picks a seat has if it lost no scan. A draft may stop in the middle of a turn."""
    most = min(max(len(seat.takes) for seat in draft.seats.values()), draft.picks_each)
    short_by = -most % draft.pack_size
    if short_by <= MOST_LOST * most:
        return range(most + short_by, most + short_by + 1)
    return range(most - 1, most + 1)


def _places(report: DraftReport, seat: int, due: range) -> Mapping[TakenCard, tuple[int, int]]:
    """The booster and the place in it, from 1, of those of the seat's picks that show them."""
    own, size = report.draft.seats[seat], report.draft.pack_size
    # The pack of a title is only a guess, so a whole run of them is better counted.
    is_whole = len(own.live) == len(own.takes) == due[-1]
    if own.typed and is_whole and "unscanned" not in report.draft.marks.values():
        return {take: (n // size + 1, n % size + 1) for n, take in enumerate(own.live)}
    return {
        take: (booster, turn + 1)
        for booster, passing in report.passings.items()
        for take, turn in _turns(report, passing, seat, due).items()
    }


def _turns(report: DraftReport, passing: Passing, seat: int, due: range) -> dict[TakenCard, int]:
    """From 0, for the seat's picks in this booster whose turn is known.

    One lost scan moves every later pick forward, so without one they are counted, and with one
    only their packs can tell.
    """
    ordered, count = passing.ordered[seat], len(report.draft.seats[seat].takes)
    counted = {}
    if count in due and len(ordered) == len(passing.takes[seat]) <= passing.size:
        counted = {take: turn for turn, take in enumerate(ordered)}
    if counted and count == due[-1]:
        return counted
    by_pack = {step.take: step.turn for step in passing.steps[seat]} if passing.adds_up else {}
    for take in ordered:
        turn = report.titles.turn_of.get(take)
        if turn and turn.pack and turn.booster == passing.booster:
            by_pack[take] = turn.number
    in_step = all(counted.get(take) == turn for take, turn in by_pack.items())
    return counted | by_pack if in_step else by_pack
