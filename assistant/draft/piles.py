"""Which of a seat's earlier entries a pile of cards with no labels shows again.

A title that is in both may be one card, or two copies. But a pile holds picks that were made one
after another, so the entries that it repeats lie together.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

MOST_UNREAD = 3  # of the entries in a stretch, more than the pile has shown of it so far


class Repeats(NamedTuple):
    """Indexes into the seat's entries."""

    sure: Sequence[int] = ()
    maybe: Sequence[int] = ()


def repeated(entries: Sequence[str | None], pile: Counter[str], pack_size: int) -> Repeats:
    """`entries` has the card of each, in order."""
    stretches = [
        _stretch(entries, start, pile) for start, card in enumerate(entries) if card in pile
    ]
    best = max(stretches, key=lambda found: (_score(found), found[-1]), default=[])
    if 2 * _score(best) > pack_size:
        return Repeats(best)
    # Otherwise it can only hold the few picks of its booster that were entered, which came last.
    last = next((s for s in stretches if s[-1] == len(entries) - 1 and _score(s) == len(s)), [])
    booster_began = len(entries) - len(entries) % pack_size
    if booster_began == len(entries) and len(last) < 2:
        return Repeats()
    if booster_began in last:
        sure = last[last.index(booster_began) :]
        return Repeats(sure, last[: -len(sure)])
    return Repeats(last[1:], last[:1])


def _stretch(entries: Sequence[str | None], start: int, pile: Counter[str]) -> list[int]:
    """The entries from `start` that are in the pile, as far as they outweigh those that aren't."""
    left, found, best = pile.copy(), list[int](), list[int]()
    for index in range(start, len(entries)):
        if left[card := entries[index] or ""] > 0:
            left[card] -= 1
            found.append(index)
            if _score(found) > _score(best):
                best = found.copy()
        elif index + 1 - start - 2 * len(found) >= MOST_UNREAD:
            break
    return best


def _score(found: Sequence[int]) -> int:
    """One for each entry that the pile holds, less one for each between them that it lacks."""
    return 2 * len(found) - (found[-1] - found[0] + 1) if found else 0
