"""Whether any honest play explains one booster's picks by title.

This is the argument of `assistant.draft.proof`, for picks that may each be from several packs.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

SEARCH_BUDGET = 1000  # partial deals tried; running out proves nothing


class Pick(NamedTuple):
    packs: frozenset[int]  # the known packs that may have held it
    by_label: bool = False  # then it is from no unknown pack, and was not misread
    may_be_late: bool = False  # one such pick in the booster may have been shown after later ones


class Evidence(NamedTuple):
    direction: int
    turns: int
    openers: tuple[int | None, ...]  # of each known pack. Any seats left over opened unknown ones
    picks: tuple[tuple[Pick, ...], ...]  # for each seat, in order
    excuses: int = 0  # how many titles may have been entered wrongly


@lru_cache(maxsize=1024)
def may_be_honest(evidence: Evidence) -> bool:
    known = {pack: seat for pack, seat in enumerate(evidence.openers) if seat is not None}
    if len(set(known.values())) < len(known):
        return True  # the registration is wrong, and has a finding of its own
    # A pack that many picks can only be from has few seats to try, so it is dealt first.
    alone = Counter(
        p for picks in evidence.picks for x in picks if len(x.packs) == 1 for p in x.packs
    )
    undealt = sorted(set(range(len(evidence.openers))) - set(known), key=lambda p: (-alone[p], p))
    deals, seats = [known], set(range(len(evidence.picks)))
    for _ in range(SEARCH_BUDGET):
        if not deals:
            return False
        if _fits(evidence, openers := deals.pop()):
            if len(openers) == len(evidence.openers):
                return True
            pack = undealt[len(openers) - len(known)]
            deals += [openers | {pack: seat} for seat in sorted(seats - set(openers.values()))]
    return True


def _fits(evidence: Evidence, openers: Mapping[int, int]) -> bool:
    """A pack that is not dealt yet may be at any seat that has none."""
    seats = len(evidence.picks)
    free, has_unknown = set(range(seats)) - set(openers.values()), len(evidence.openers) < seats
    excuses, lateness_is_used = evidence.excuses, False
    for seat, picks in enumerate(evidence.picks):
        turns = [0] * (evidence.excuses + 1)  # the first that is open, by the picks left out so far
        dues = []
        for pick in picks:
            places = {openers[pack] for pack in pick.packs if pack in openers}
            if len(places) < len(pick.packs) or (has_unknown and not pick.by_label):
                places |= free
            dues.append([(seat - opener) * evidence.direction for opener in places])
            kept = [_after(turn, dues[-1], seats) for turn in turns]
            turns = kept if pick.by_label else [kept[0], *map(min, kept[1:], turns)]
        if turns[0] <= evidence.turns:
            continue
        late = (index for index, pick in enumerate(picks) if pick.may_be_late)
        if not lateness_is_used and any(_if_late(dues, i, seats) <= evidence.turns for i in late):
            lateness_is_used = True
        elif (excuses := excuses - sum(turn > evidence.turns for turn in turns)) < 0:
            return False
    return True


def _if_late(dues: Sequence[Sequence[int]], late: int, seats: int) -> int:
    """The fewest turns that a seat's picks need, if one of them was really made earlier."""
    without, with_it = 0, _after(0, dues[late], seats)
    for due in dues[:late]:
        without = _after(without, due, seats)
        with_it = min(_after(with_it, due, seats), _after(without, dues[late], seats))
    for due in dues[late + 1 :]:
        with_it = _after(with_it, due, seats)
    return with_it


def _after(turn: int, due: Sequence[int], seats: int) -> int:
    """The turn after the next one at which any of these packs comes round."""
    return turn + 1 + min((first - turn) % seats for first in due)
