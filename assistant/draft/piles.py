"""Which of a seat's earlier entries a pile of cards with no labels shows again.

A title that is in both may be one card, or two copies. But a pile holds picks that were made one
after another, so the entries that it repeats lie together.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from assistant.draft.packs import is_shown_again

MOST_UNREAD = 5  # entries in a row that the pile lacks, before a stretch is surely over
ENTERED_TWICE = 0.25  # what one entry too many of a title counts against it


class Repeats(NamedTuple):
    """Indexes into the seat's entries."""

    sure: Sequence[int] = ()
    maybe: Sequence[int] = ()


def repeated(
    entries: Sequence[str | None],
    pile: Counter[str],
    pack_size: int,
    can_trace: bool,
    last_pile: Sequence[int],
) -> Repeats:
    """`entries` has the card of each, in order. With `can_trace`, packs will settle most doubts.

    If the last entry came in a pile, `last_pile` has the indexes of all that were in that pile.
    """
    stretches = [_stretch(entries, i, pile) for i, card in enumerate(entries) if card in pile]
    score, best = max(stretches, key=lambda x: (x[0], x[1][-1]), default=(0, []))
    unread = -pile.total() % pack_size
    if best and (unread := unread - (best[-1] + 1 - best[0] - len(best))) >= 0:
        best = _widened(entries, best, pile, unread, last_pile[0] if best[0] in last_pile else 0)
        score = len(best)  # the pile is short of as many cards as it skips, so they cost nothing
    if 2 * score > pack_size:
        # After a lost scan, the entry at either end may be a copy from another booster.
        first, end = best[0], best[-1] + 1
        may_be_out = can_trace and len(best) < pile.total()
        unsure = [first] if first % pack_size or (first and may_be_out) else []
        unsure += [end - 1] if end < len(entries) and (end % pack_size or may_be_out) else []
        return Repeats([index for index in best if index not in unsure], unsure)
    # Otherwise it can only hold the few picks of its booster that were entered, which came last.
    last = next((s for score, s in stretches if s[-1] == len(entries) - 1 and score == len(s)), [])
    # A pile's cards were shown together, so whichever of them was listed last means nothing.
    earlier = Counter(entries[index] or "" for index in last_pile)
    is_one_booster, alike = (earlier | pile).total() <= pack_size, (earlier & pile).total()
    if last_pile and not is_one_booster and 2 * alike <= earlier.total():
        return Repeats()
    if is_one_booster and alike > len(last) and is_shown_again(earlier, pile, pack_size, True):
        return Repeats([index for index in last_pile if entries[index] in pile])
    booster_began = len(entries) - len(entries) % pack_size
    if booster_began == len(entries) and len(last) < 2:
        return Repeats()
    if booster_began in last:
        sure = last[last.index(booster_began) :]
        return Repeats(sure, last[: -len(sure)])
    return Repeats(last[1:], last[:1])


def _widened(
    entries: Sequence[str | None],
    stretch: list[int],
    pile: Counter[str],
    unread: int,
    earliest: int,
) -> list[int]:
    """With the repeats that lie beyond entries which the pile lacks, up to `unread` of those."""
    left, found = pile - Counter(entries[index] or "" for index in stretch), stretch.copy()
    for outward in range(stretch[-1] + 1, len(entries)), range(stretch[0] - 1, earliest - 1, -1):
        skipped = 0
        for index in outward:
            if left[card := entries[index] or ""] > 0:
                left[card] -= 1
                found.append(index)
                unread, skipped = unread - skipped, 0
            elif (skipped := skipped + 1) > unread:
                break
    return sorted(found)


def _stretch(
    entries: Sequence[str | None], start: int, pile: Counter[str]
) -> tuple[float, list[int]]:
    """The entries from `start` that are in the pile, as far as they outweigh those that aren't.

    Its score is how many more they are.
    """
    left, found = pile.copy(), list[int]()
    score, best = 0.0, (0.0, list[int]())
    for index in range(start, len(entries)):
        if left[card := entries[index] or ""] > 0:
            left[card] -= 1
            found.append(index)
            if (score := score + 1) > best[0]:
                best = score, found.copy()
        elif (score := score - (ENTERED_TWICE if card in pile else 1)) <= best[0] - MOST_UNREAD:
            break
    return best
