"""Findings about single cards and packs: taken twice, from no pack, or opened too soon."""

from collections import Counter
from collections.abc import Iterator

from assistant.common import words
from assistant.common.findings import Finding, Severity
from assistant.common.grouping import grouped
from assistant.draft.boosters import Placement
from assistant.draft.state import Draft
from assistant.draft.takes import SeatPicks, TakenCard


def taken_twice(draft: Draft, still_open: bool = False) -> Iterator[Finding]:
    """With `still_open`, those that rest on an entry that its seat may take back, and no others."""
    disputes: dict[tuple[int, ...], list[TakenCard]] = {}
    for label, every in draft.takers.items():
        if len(every) < 2:
            continue
        firm = draft.firm_takers(label)
        takes = every if still_open else firm
        if len(takes) > (len(firm) if still_open else 1):
            disputes.setdefault(tuple(sorted(t.seat for t in takes)), []).append(takes[-1])
    for seats, takes in disputes.items():
        cards = "The same card is" if len(takes) == 1 else f"The same {len(takes)} cards are"
        yield Finding(
            "taken-twice",
            "violation",
            f"{cards} recorded for {words.join(map(draft.header.who, seats))}.",
            "A card may have gone back into its pack, or been shown beside the wrong badge. "
            "Each checks their pile in private; then undo the pick that is wrong.",
            seats,
            event=takes[-1].event,
            cases=len(takes),
        )


def registration(draft: Draft) -> Iterator[Finding]:
    if not draft.packs and draft.has_picks:
        yield Finding(
            "packs-not-registered",
            "gap",
            "No packs are registered, so the pass order can't be checked.",
            "Picks are still recorded. Register the packs that are still closed to check those.",
        )
    if shared := sum(len(packs) > 1 for packs in draft.packs_holding.values()):
        yield Finding(
            "card-in-two-packs",
            "warning",
            f"{words.count(shared, 'card')} registered in more than one pack can't be followed.",
            "A card was probably still in view from the pack before. Undo the later pack and "
            "spread it again.",
        )
    places = Counter((pack.seat, pack.booster) for pack in draft.packs)
    for (seat, booster), packs in places.items():
        if seat and booster and packs > 1:
            yield Finding(
                "extra-pack",
                "warning",
                f"{draft.named(booster)}: {packs} packs are registered for "
                f"{draft.header.who(seat)}.",
                "Undo the registration that is wrong.",
                (seat,),
                booster,
            )


def from_no_pack(draft: Draft, placement: Placement, in_doubt: int | None) -> Iterator[Finding]:
    """From booster `in_doubt` on, the boosters' numbers may be wrong."""
    if not draft.packs or draft.takers.keys() <= draft.packs_holding.keys():
        return
    known = _fully_registered(draft, placement, in_doubt)
    reach = _furthest_booster(draft, placement)
    for number, seat in draft.seats.items():
        strays: dict[Severity, list[TakenCard]] = {}
        bounds = _booster_bounds(seat, placement)
        for take in seat.takes:
            is_bare = take.card in draft.packs_with_bare  # its label wasn't seen in the pack
            if take.label and take.label not in draft.packs_holding and not is_bare:
                first, last = bounds.get(take, (1, None))
                possible = set(range(first, max(first, last or reach) + 1))
                severity: Severity = "gap"
                if possible <= known:
                    severity = "warning" if draft.has_bare_packs else "violation"
                elif first in known and not any(map(placement.packs_in, possible - known)):
                    severity = "warning"  # unless it opens a booster that nobody registered
                strays.setdefault(severity, []).append(take)
        for severity, takes in strays.items():
            yield _stray_finding(draft, number, severity, takes)


def _stray_finding(draft: Draft, seat: int, severity: Severity, takes: list[TakenCard]) -> Finding:
    took = f"{draft.header.who(seat)} has {words.count(len(takes), 'card')}"
    if severity == "gap":
        advice = "Its pack was not registered in full. The pick stands, but isn't checked."
        return Finding("unregistered-card", "gap", f"{took} of no known pack.", advice, (seat,))
    return Finding(
        "not-in-pack",
        severity,
        f"{took} from none of the registered packs.",
        "It may be a spare or a starter card. Set it aside and undo the pick; if it did come "
        "from a pack, let it stand and mark this as settled.",
        (seat,),
        event=takes[-1].event,
        cases=len(takes),
    )


def _fully_registered(draft: Draft, placement: Placement, in_doubt: int | None) -> set[int]:
    """The boosters of which every card is known."""
    if draft.has_all_packs and not draft.short_packs:
        return set(draft.boosters)
    sure = placement.certain - draft.short_packs
    return {
        booster
        for booster in draft.boosters[: in_doubt - 1 if in_doubt else None]
        if len(packs := placement.packs_in(booster)) >= draft.size and sure.issuperset(packs)
    }


def _furthest_booster(draft: Draft, placement: Placement) -> int:
    """The last booster that any seat may have reached. After one ends, any may go unscanned."""
    counts = Counter((booster, take.seat) for take, booster in placement.of_take.items())
    seen = max((booster for take, booster in placement.of_take.items() if take.pack), default=0)
    size = draft.pack_size
    furthest = max((booster + (2 * n > size) for (booster, _), n in counts.items()), default=1)
    # Before any label has been picked, only a pack that is short of one suggests a later booster.
    is_open = furthest > seen if seen else bool(draft.short_packs)
    return draft.boosters[-1] if is_open else min(furthest, draft.boosters[-1])


def _booster_bounds(
    seat: SeatPicks, placement: Placement
) -> dict[TakenCard, tuple[int, int | None]]:
    """For each ordered pick of no pack, the boosters of the picks on either side of it."""
    bounds: dict[TakenCard, tuple[int, int | None]] = {}
    for run in reversed(seat.runs.values()):  # so that the first run with a pick has the last word
        before = 1
        between: list[TakenCard] = []
        for take in run:
            if take.pack and (booster := placement.of_take.get(take)):
                bounds |= dict.fromkeys(between, (before, booster))
                before, between = booster, []
            else:
                between.append(take)
        bounds |= dict.fromkeys(between, (before, None))
    return bounds


def opened_early(draft: Draft, placement: Placement) -> Iterator[Finding]:
    """A seat that picked from a later booster, and then went back to an earlier one."""
    found = grouped((placement.of_pack[proper], take) for take, proper in placement.early.items())
    for booster, takes in sorted(found.items()):
        proved = not draft.has_bare_packs and any(
            take.pack and placement.surely_later(take.pack, placement.early[take]) for take in takes
        )
        seats = tuple(sorted({take.seat for take in takes}))
        yield Finding(
            "opened-early",
            "violation" if proved else "warning",
            f"{draft.named(booster)}: {'' if proved else 'it looks as if '}"
            f"{words.join(map(draft.header.who, seats))} picked from a later {draft.word} "
            "before this one was finished.",
            "Put the cards back, close that pack and set it aside, then undo those picks. If a "
            "card was only scanned late, undo it and add it as a missed pick.",
            seats,
            booster,
            max(takes, key=lambda take: take.time).event,
            len(takes),
        )
