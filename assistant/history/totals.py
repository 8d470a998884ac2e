"""What one draft adds to the running totals of its cubes and its players.

A share is taken out again by working it out anew from the stored `Summary` and `Sequel`. So a
change to this arithmetic needs a migration that empties the totals.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from assistant.history.favourites import player_sums
from assistant.history.results import BuiltDeck, Sequel
from assistant.history.summary import Summary

Sums = Counter[str]  # by column


@dataclass
class Share:
    cards: dict[tuple[int, str], Sums] = field(default_factory=lambda: defaultdict(Counter))
    players: dict[tuple[str, str, str], Sums] = field(default_factory=dict)


def share_of(summary: Summary, sequel: Sequel) -> Share:
    """`cards` is by cube and card, and `players` by player, game and card."""
    share = Share(players=player_sums(summary, sequel.players))
    for cube, copies in summary.seen.items():
        for card, count in copies.items():
            share.cards[cube, card]["seen"] = count
    for pick in summary.picks:
        for cube in pick.cubes:
            share.cards[cube, pick.card].update(pick.sums)
    for deck in whole_decks(summary, sequel):
        pool = (x for x in summary.picks if (x.seat, x.side) == (deck.seat, deck.side))
        for cube, card in {(cube, pick.card) for pick in pool for cube in pick.cubes}:
            share.cards[cube, card]["pools"] += 1
            if card in deck.cards:
                share.cards[cube, card].update(decks=1, games=deck.games, wins=deck.wins)
    return share


def whole_decks(summary: Summary, sequel: Sequel) -> list[BuiltDeck]:
    """A list that was begun and left would count against every card that it hadn't reached."""
    pools = Counter((pick.seat, pick.side) for pick in summary.picks)
    return [x for x in sequel.decks if 2 * sum(x.cards.values()) >= pools[x.seat, x.side] > 0]
