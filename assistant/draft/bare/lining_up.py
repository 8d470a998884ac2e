"""Matches one seat's picks with its turns, allowing for lost scans and wrong entries."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

# A pick that fits after one lost scan or wrong title is believed. After more, or after an entry
# too many, the next pick must fit too.
FITS, MAY_FIT = 4.0, 0.5
A_GAP, A_LOST_SCAN, A_WRONG_TITLE, AN_EXTRA_ENTRY = 3.0, 0.6, 3.0, 4.5
MOST_LEFT_BEHIND = 3

Chain = list[tuple[int, int]]  # pairs of a pick's index and its turn, both rising


class Due(NamedTuple):
    """The pack that a seat holds at one turn."""

    names: Collection[str]
    is_known: bool  # in full


def line_up(names: Sequence[str], due: Sequence[Due]) -> Chain:
    """The last pick in it may be a later booster's."""
    chains: list[tuple[float, Chain]] = [(0, [])]
    for index, name in enumerate(names):
        longer = []
        for turn, pack in enumerate(due):
            if name in pack.names or not pack.is_known:
                gain = FITS if name in pack.names else MAY_FIT
                score, chain = max(
                    (score - _cost(chain, index, turn), chain)
                    for score, chain in chains
                    if not chain or chain[-1][1] < turn
                )
                longer.append((score + gain, [*chain, (index, turn)]))
        chains = _worth_keeping(chains + longer, len(due))
    return max(chains, key=lambda scored: scored[0])[1]


def _cost(chain: Chain, index: int, turn: int) -> float:
    last_index, last_turn = chain[-1] if chain else (-1, -1)
    strays, turns = index - last_index - 1, turn - last_turn - 1
    wrong = min(strays, turns)
    extra, lost = strays - wrong, turns - wrong
    if not chain:  # the last booster may have left several behind, if its packs weren't known
        extra = min(extra, MOST_LEFT_BEHIND)
    return wrong * A_WRONG_TITLE + extra * AN_EXTRA_ENTRY + (lost and A_GAP + lost * A_LOST_SCAN)


def _worth_keeping(chains: list[tuple[float, Chain]], turns: int) -> list[tuple[float, Chain]]:
    """The empty chain, and the best few others, so that large packs take no longer a pick."""
    return [chains[0], *sorted(chains[1:], key=lambda scored: -scored[0])[: min(turns, 12) + 4]]
