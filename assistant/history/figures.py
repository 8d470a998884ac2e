"""The figures that history pages show, each with the size of its sample."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from assistant.cards.catalog import Card

# With less, a figure is shown but not ranked.
ENOUGH_PICKS = 3
ENOUGH_POOLS = 3
ENOUGH_DECKS = 3
ENOUGH_GAMES = 20


class CardFigures(NamedTuple):
    card: Card
    copies: int  # in the cube now
    seen: int = 0
    picked: int = 0
    placed: int = 0  # the picks whose place in their booster is known
    places: int = 0  # their sum
    pools: int = 0  # that held it, and whose deck is known
    decks: int = 0
    games: int = 0
    wins: int = 0

    @property
    def average_pick(self) -> float | None:
        return self.places / self.placed if self.placed else None

    @property
    def play_rate(self) -> float | None:
        return self.decks / self.pools if self.pools else None

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.games if self.games else None

    @property
    def has_enough_picks(self) -> bool:
        return self.placed >= ENOUGH_PICKS

    @property
    def has_enough_pools(self) -> bool:
        return self.pools >= ENOUGH_POOLS

    @property
    def has_enough_games(self) -> bool:
        return self.games >= ENOUGH_GAMES and self.decks >= ENOUGH_DECKS


def first_and_last(
    cards: Sequence[CardFigures], most: int
) -> tuple[list[CardFigures], list[CardFigures]]:
    """Those that go first and last, each from its own end. No card is in both."""
    ranked = sorted((x for x in cards if x.has_enough_picks), key=lambda x: x.places / x.placed)
    half = len(ranked) // 2
    return ranked[:half][:most], ranked[half:][::-1][:most]


def never_played(cards: Sequence[CardFigures]) -> list[CardFigures]:
    """Those that had most chances come first."""
    return sorted((x for x in cards if x.has_enough_pools and not x.decks), key=lambda x: -x.pools)


def usual_win_rates(cards: Sequence[CardFigures]) -> dict[str, float]:
    """By side, over all of its cards."""
    wins, games = Counter[str](), Counter[str]()
    for each in cards:
        wins[each.card.side] += each.wins
        games[each.card.side] += each.games
    return {side: wins[side] / played for side, played in games.items() if played}


def most_winning(cards: Sequence[CardFigures], most: int) -> list[CardFigures]:
    """By their lead over their side, as one side may win far more than the other.

    Luck shrinks with the root of the games, so the same lead counts for more over many.
    """
    usual = usual_win_rates(cards)
    tested = (each for each in cards if each.has_enough_games)
    leads = [((x.wins / x.games - usual[x.card.side]) * x.games**0.5, x) for x in tested]
    return [each for lead, each in sorted(leads, key=lambda pair: -pair[0]) if lead > 0][:most]


class PastDraft(NamedTuple):
    """A draft as one of its cubes counts it."""

    table_id: str
    name: str
    date: str
    seats: int
    picks: int
    decks: int
    games: int  # of those decks, so one between two of them counts twice
    waits_for_tournament: str | None
    waits_for_host: bool

    @property
    def is_waiting(self) -> bool:
        return bool(self.waits_for_tournament or self.waits_for_host)


class Sample(NamedTuple):
    """How much a cube's figures rest on."""

    drafts: int
    picks: int
    decks: int
    games: int
    waiting: int  # drafts whose decks are still secret
