"""Whether any honest play explains one booster's picks.

A seat's picks are honest exactly when their packs form a subsequence of the packs due at that
seat, so lost scans can never make an honest booster fail. Here seats count from 0, and a pack is
its index in `Evidence.lengths`.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import product

SEARCH_BUDGET = 3000  # partial deals tried; running out proves nothing
UNKNOWN = -1  # in place of the pack of a pick that was typed by title. It proves nothing


@dataclass(frozen=True)
class Evidence:
    direction: int
    lengths: tuple[int, ...]  # cards in each pack
    openers: tuple[int | None, ...]  # where that is known
    ordered: tuple[tuple[int, ...], ...]  # for each seat, the packs of its picks in order
    unordered: tuple[tuple[int, ...], ...]  # and of its picks in no known order

    @property
    def seats(self) -> int:
        return len(self.ordered)

    def known_openers(self) -> dict[int, int]:
        return {pack: seat for pack, seat in enumerate(self.openers) if seat is not None}

    def wait(self, seat: int, opener: int, turn: int) -> int:
        """How many of the seat's turns go by, from this one, before that pack is due."""
        return ((seat - opener) * self.direction - turn) % self.seats

    def turns(self, seat: int, pack: int, opener: int) -> range:
        return range(self.wait(seat, opener, turn=0), self.lengths[pack], self.seats)

    def only(self, packs: set[int]) -> "Evidence":
        """As if the picks from all other packs had not been scanned."""
        return replace(
            self,
            ordered=tuple(tuple(p for p in picks if p in packs) for picks in self.ordered),
            unordered=tuple(tuple(p for p in picks if p in packs) for picks in self.unordered),
        )

    def unordering(self, seats: set[int]) -> "Evidence":
        """As if nothing were known of the order of these seats' picks."""
        both = list(enumerate(zip(self.ordered, self.unordered, strict=True)))
        return replace(
            self,
            ordered=tuple(() if seat in seats else run for seat, (run, _) in both),
            unordered=tuple(run + rest if seat in seats else rest for seat, (run, rest) in both),
        )

    def with_picks(self, seat: int, picks: tuple[int, ...]) -> "Evidence":
        return replace(self, ordered=(*self.ordered[:seat], picks, *self.ordered[seat + 1 :]))

    def reversed(self) -> "Evidence":
        return replace(self, direction=-self.direction)


def seat_is_honest(evidence: Evidence, openers: Mapping[int, int], seat: int) -> bool:
    """Packs that are not in `openers` are left out of the question."""
    turn = 0
    for pack in evidence.ordered[seat]:
        if pack in openers:
            turn += evidence.wait(seat, openers[pack], turn) + 1
            if turn > evidence.lengths[pack]:
                return False
    if not evidence.unordered[seat]:
        return True
    taken = Counter(evidence.ordered[seat] + evidence.unordered[seat])
    return all(
        taken[pack] <= len(evidence.turns(seat, pack, opener)) for pack, opener in openers.items()
    )


def turns_needed(evidence: Evidence, openers: Mapping[int, int], seat: int) -> int:
    """The fewest turns in which the seat can have made its ordered picks from known packs."""
    turn = 0
    for pack in evidence.ordered[seat]:
        if pack != UNKNOWN:
            turn += evidence.wait(seat, openers[pack], turn) + 1
    return turn


def line_up(evidence: Evidence, openers: Mapping[int, int], seat: int) -> list[tuple[int, int]]:
    """For each ordered pick of a known pack: its turn, and the scans lost just before it."""
    picks, seats = evidence.ordered[seat], evidence.seats
    laps = 0  # times that the packs may have gone right round between two known picks
    if UNKNOWN in picks:
        laps = (max(evidence.lengths, default=0) - turns_needed(evidence, openers, seat)) // seats
    turns, turn, unknown = [], 0, 0
    for pack in picks:
        if pack == UNKNOWN:
            unknown += 1
            continue
        wait = evidence.wait(seat, openers[pack], turn)
        while laps > 0 and unknown - wait >= seats - 1:
            wait, laps = wait + seats, laps - 1
        turns.append((turn + wait, max(0, wait - unknown)))
        # What the host typed for a phone that was offline can come ahead of its turn.
        turn, unknown = turn + wait + 1, max(0, unknown - wait)
    return turns


def lost_scans(evidence: Evidence, openers: Mapping[int, int]) -> float:
    """How many it takes to make this deal honest."""
    if not _all_honest(evidence, openers):
        return math.inf
    return sum(lost for s in range(evidence.seats) for _, lost in line_up(evidence, openers, s))


def _all_honest(evidence: Evidence, openers: Mapping[int, int]) -> bool:
    return all(seat_is_honest(evidence, openers, seat) for seat in range(evidence.seats))


def counts_fit(evidence: Evidence, openers: Mapping[int, int]) -> bool:
    return _all_honest(evidence.unordering(set(range(evidence.seats))), openers)


def likely_openers(evidence: Evidence) -> dict[int, int]:
    """Each pick votes for the opener that would make it due. Early picks count for most."""
    votes: dict[tuple[int, int], float] = {}
    for seat, picks in enumerate(evidence.ordered):
        for turn, pack in enumerate(picks):
            guess = pack, (seat - turn * evidence.direction) % evidence.seats
            votes[guess] = votes.get(guess, 0) + 0.4**turn
    openers = evidence.known_openers()
    every = product(range(len(evidence.lengths)), range(evidence.seats))
    for pack, seat in sorted(every, key=lambda guess: -votes.get(guess, 0)):
        if pack not in openers and seat not in openers.values():
            openers[pack] = seat
    return dict.fromkeys(range(len(evidence.lengths)), 0) | openers


@lru_cache(maxsize=4096)  # every booster of a few hundred tables
def explain(evidence: Evidence) -> tuple[bool, Mapping[int, int]]:
    """Whether the picks may be honest, and who most likely opened each pack."""
    likely = likely_openers(evidence)
    picked = {pack for picks in evidence.ordered + evidence.unordered for pack in picks}
    picked.discard(UNKNOWN)
    if len(picked) > evidence.seats:
        return False, likely
    if _all_honest(evidence, likely):
        return True, _with_fewest_lost_scans(evidence, likely)
    known = evidence.known_openers()
    for tried, openers in enumerate(_deals(evidence, known, sorted(picked - set(known)), likely)):
        if picked <= set(openers):
            return True, _with_fewest_lost_scans(evidence, likely | openers)
        if tried > SEARCH_BUDGET:
            return True, likely
    return False, likely


def _with_fewest_lost_scans(evidence: Evidence, openers: dict[int, int]) -> dict[int, int]:
    """A lost first scan makes the second picker look like the opener. Try moving such packs."""

    lost = partial(lost_scans, evidence)

    def moved(pack: int, seat: int) -> dict[int, int]:
        displaced = {other: openers[pack] for other in openers if openers[other] == seat}
        return openers | displaced | {pack: seat}

    def turned(steps: int) -> dict[int, int]:
        """Every pack can seem one seat out, if the first picks were typed."""
        return {pack: (seat + steps) % evidence.seats for pack, seat in openers.items()}

    known = evidence.known_openers()
    free = [seat for seat in range(evidence.seats) if seat not in known.values()]
    while (so_far := lost(openers)) > 1:
        moves = (moved(pack, seat) for pack in openers if pack not in known for seat in free)
        best = min([*moves, *map(turned, (1, -1) if not known else ())], key=lost, default=openers)
        if lost(best) >= so_far:
            break
        openers = best
    return openers


def _deals(
    evidence: Evidence, openers: dict[int, int], undealt: list[int], likely: Mapping[int, int]
) -> Iterator[dict[int, int]]:
    """Every honest way to deal some more of the packs, depth first, tightest pack first."""
    if not _all_honest(evidence, openers):
        return
    yield openers
    free = [seat for seat in range(evidence.seats) if seat not in openers.values()]
    choices = {
        pack: [seat for seat in free if _all_honest(evidence, openers | {pack: seat})]
        for pack in undealt
    }
    if choices:
        pack = min(undealt, key=lambda other: len(choices[other]))
        rest = [other for other in undealt if other != pack]
        for seat in sorted(choices[pack], key=lambda choice: choice != likely[pack]):
            yield from _deals(evidence, openers | {pack: seat}, rest, likely)
