"""Finds one booster at the front of the seats' remaining picks."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from assistant.draft.bare import deal
from assistant.draft.bare.deal import Deal, Guess, Offer, Picks
from assistant.draft.bare.lining_up import Due, line_up

EXPLAINED = 0.75  # of the picks, or these are not the booster's packs after all
# For the chance that a seat's last few entries are really the next booster's.
UNLIKELY, OUT_OF_THE_QUESTION = 1e-5, 1e-7
A_LOST_SCAN, AN_OUTAGE = 0.1, 1e-3  # chances, on the safe side
LOST_IN_A_BOOSTER = 3  # a seat with fewer picks than the rest of a pack is likely still in it
MOST_DEALS = 3


class SeatsPart(NamedTuple):
    """Numbers are indexes into the seat's remaining picks."""

    turns: Mapping[int, int]  # of those that came from the pack that was due
    sure_end: int  # the picks before this one are surely no later booster's
    end: int  # and those before this one probably aren't
    tail_end: int  # from `end` to here are spare cards of this booster, perhaps by chance


class Found(NamedTuple):
    deal: Deal
    parts: Sequence[SeatsPart]

    @property
    def fitted(self) -> int:
        return sum(len(part.turns) for part in self.parts)


@lru_cache(maxsize=256)  # so that only the booster in play is worked out again at each pick
def find(offers: tuple[Offer, ...], picks: Picks, direction: int, size: int) -> Found | None:
    """None while too few picks have been made to tell the packs."""
    front = tuple(names[:size] for names in picks)
    packs = deal.likely_packs(offers, front, direction)
    found = _best_deal(offers, deal.likely_deal(offers, packs, front, direction), picks, size)
    # After lost scans, that first look took in some of the next booster.
    own = tuple(names[: part.tail_end] for names, part in zip(picks, found.parts, strict=True))
    if own != front and any(own):
        front, packs = own, deal.likely_packs(offers, own, direction)
    if set(sure := deal.sure_packs(offers, packs, front)) != found.deal.openers.keys():
        found = _best_deal(offers, deal.likely_deal(offers, sure, front, direction), picks, size)
    # A seat that skipped this booster's scans has the next one's at its front.
    first = Counter(name for names in picks for name in names[: size // 2 + 1])
    expected = first.total() * len(sure) / len(picks)
    is_explained = (first & deal.stock_of(offers, sure)).total() >= EXPLAINED * expected
    return found if sure and is_explained else None


def _best_deal(offers: Sequence[Offer], dealt: Deal, picks: Picks, size: int) -> Found:
    """A lost first scan makes the second picker look like the opener. Later picks put it right."""
    found = _lined_up(offers, dealt, picks, size)
    for _ in range(MOST_DEALS):
        again = deal.dealt_again(offers, found.deal, _guesses(found, picks), len(picks))
        if again == found.deal:
            break
        if (better := _lined_up(offers, again, picks, size)).fitted <= found.fitted:
            break
        found = better
    return found


def _guesses(found: Found, picks: Picks) -> Iterator[Guess]:
    """Each pick is taken to follow on from the fitting picks on either side of it."""
    for seat, part in enumerate(found.parts):
        for index, name in enumerate(picks[seat][: part.tail_end]):
            before = max((i for i in part.turns if i < index), default=-1)
            yield Guess(seat, name, part.turns.get(before, -1) + index - before)
            if after := min((i for i in part.turns if i > index), default=0):
                yield Guess(seat, name, part.turns[after] + index - after)


def _lined_up(offers: Sequence[Offer], dealt: Deal, picks: Picks, size: int) -> Found:
    pack_of = {opener: pack for pack, opener in dealt.openers.items()}
    known = {pack: Due(offers[pack].names, not offers[pack].is_short) for pack in dealt.openers}
    fits, ends = [], []
    for seat, names in enumerate(picks):
        openers = ((seat - turn * dealt.direction) % len(picks) for turn in range(size))
        packs = [pack_of.get(opener, -1) for opener in openers]
        due = [known.get(pack, Due((), is_known=False)) for pack in packs]
        pairs = line_up(names, due)
        fits += [(turn, seat, i, packs[turn]) for i, turn in pairs if names[i] in due[turn].names]
        ends.append(pairs[-1][0] + 1 if pairs else 0)
    # If a pack has too few copies, the later pick is likelier to be the next booster's.
    left = {pack: Counter(offers[pack].names) for pack in dealt.openers}
    turns: list[dict[int, int]] = [{} for _ in picks]
    for turn, seat, index, pack in sorted(fits):
        if left[pack][picks[seat][index]] > 0:
            left[pack][picks[seat][index]] -= 1
            turns[seat][index] = turn
        elif index + 1 == ends[seat]:
            ends[seat] = index
    spare = sum(left.values(), Counter[str]())
    for names, own, end in zip(picks, turns, ends, strict=True):
        spare -= Counter(names[index] for index in range(end) if index not in own)
    tails = [_tail(names[end:], spare) for names, end in zip(picks, ends, strict=True)]
    # Packs that are not registered yet have more titles, and those of another side don't count.
    in_play = len(deal.stock_of(offers, dealt.openers))
    titles = max(1, in_play, len(deal.stock_of(offers, range(len(offers)))) // 2)
    parts = []
    for names, own, end, tail in zip(picks, turns, ends, tails, strict=True):
        last = end + tail
        moved_on = partial(_chance_moved_on, last, size, len(+spare), titles)
        sure_end = next((i for i in range(last) if moved_on(i) >= OUT_OF_THE_QUESTION), last)
        is_under_way = last == len(names) <= size - LOST_IN_A_BOOSTER
        is_likely = is_under_way or moved_on(end) < UNLIKELY
        parts.append(SeatsPart(own, sure_end, last if is_likely else end, last))
    return Found(dealt, parts)


def _tail(names: Sequence[str], spare: Counter[str]) -> int:
    """How many of these, in a row, are spare cards of the booster. They are spare no longer."""
    for index, name in enumerate(names):
        if spare[name] <= 0:
            return index
        spare[name] -= 1
    return len(names)


def _chance_moved_on(entries: int, size: int, spare: int, titles: int, first: int) -> float:
    """That a seat's entries from `first` on are the next booster's, and only look like this one's.

    The seat must have lost its other scans, and each title must be one that was left over.
    """
    lost = max(AN_OUTAGE, A_LOST_SCAN ** max(0, size - first))
    return lost * math.prod(min(1, (spare + n + 1) / titles) for n in range(entries - first))
