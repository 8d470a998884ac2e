"""A favourite is a card that a player takes earlier or more often than those they draft with.

A pick's keenness runs from `FIRST_PICK` down to 0 for a pack's last card, which nobody chose. Each
player's is set against that of an average other seat in the same drafts, so a card is no favourite
just because the cube has many copies, or because everyone takes it first.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from assistant.cards.catalog import Card
from assistant.history.summary import Summary

FIRST_PICK = 1000  # whole numbers, so that a draft's share can be taken out again exactly
ENOUGH_PICKS = 2  # one pick may be chance, and is marked as too few


class Favourite(NamedTuple):
    game: str
    card: Card
    picked: int
    copies: int  # that anyone picked, in this player's drafts
    average_pick: float | None
    others_average_pick: float | None


def player_sums(
    summary: Summary, players: Mapping[int, str]
) -> dict[tuple[str, str, str], Counter[str]]:
    """What a draft adds to the columns of `PlayerTotalRow`, by player, game and card."""
    by_card: dict[str, Counter[str]] = defaultdict(Counter)
    by_seat: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    turns = max((pick.place or 1 for pick in summary.picks), default=1)  # in a booster
    for pick in summary.picks:
        sums = pick.sums | {"keenness": _keenness(pick.place, turns)}
        by_card[pick.card].update(sums)
        by_seat[pick.seat, pick.card].update(sums)
    shares, other_seats = {}, max(summary.seats - 1, 1)
    for seat, player in players.items():
        for card, everyones in by_card.items():
            own = by_seat.get((seat, card)) or Counter()
            for name in ("picked", "placed", "places"):
                own[f"others_{name}"] = everyones[name] - own[name]
            own["usual_keenness"] = (everyones["keenness"] - own["keenness"]) // other_seats
            shares[player, summary.game, card] = own
    return shares


def _keenness(place: int | None, turns: int) -> int:
    if place is None or turns == 1:
        return FIRST_PICK // 2
    return FIRST_PICK * (turns - place) // (turns - 1)
