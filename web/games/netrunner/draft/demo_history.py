"""The demo cube's past nights: drafts, decks and results, by invented players with tastes."""

import datetime
import math
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import NormalDist

from assistant.cards.catalog import Card
from assistant.decks.deck import Deck
from assistant.draft import events
from assistant.draft.setup import table_line
from assistant.draft.state import Draft
from assistant.games.netrunner import NETRUNNER
from assistant.games.netrunner.draft import DRAFT
from assistant.games.netrunner.tournament.styles import STYLES
from assistant.judging.drafted import draft_event, seat_deck_id
from assistant.labels.collection import Collection
from assistant.rules.log import Event, Published
from assistant.store import Store
from assistant.table.table import Table, parse_header
from assistant.tournament import results, roster, rounds
from assistant.tournament.model import Tournament
from web.games.netrunner.draft.demo import CUBE

# The types that each player overrates, and how well they play.
PLAYERS = {
    "Amber": (("ice", "program"), 0.8),
    "Blue": (("operation", "event"), 0.3),
    "Coral": (("asset", "resource"), 0.5),
    "Dune": (("agenda", "hardware"), -0.4),
    "Ember": (("upgrade", "event"), 0.0),
    "Fern": (("ice", "resource"), -0.2),
    "Gale": (("asset", "program"), 0.2),
    "Hazel": (("operation", "hardware"), -0.6),
}
NIGHTS, SEATS, ROUNDS = 6, 6, 3
DAYS_APART = 14
SEED = 7
# These are on the scale of a card's strength, whose standard deviation is 1.
TASTE, WHIM_AT_A_PICK, WHIM_IN_A_DECK = 0.9, 0.6, 0.3
PLAYED_SHARE = 0.75  # of a pool
DECK_WEIGHT = 4  # of a deck's mean strength, against its player's skill


class Club:
    """Players who know roughly how strong each card is."""

    def __init__(self, store: Store, cube: Collection, seed: int = SEED) -> None:
        self._store, self._cube, self._rng = store, cube, random.Random(seed)
        self._strength: dict[str, float] = {}
        for side in DRAFT.sides:  # spread alike, so that neither side is the stronger
            cards = sorted(card.id for card in cube.cards.values() if card.side == side)
            self._rng.shuffle(cards)
            for rank, card in enumerate(cards):
                self._strength[card] = NormalDist().inv_cdf((rank + 0.5) / len(cards))

    def meets(self, name: str, days_ago: int, seats: int = SEATS) -> str:
        """A published draft, put away, and its finished tournament. Gives the table's id."""
        players = self._rng.sample(list(PLAYERS), seats)
        line = table_line(players, [self._cube], DRAFT.sides, shuffle=False)
        header = parse_header(line | {"format": DRAFT.id, "name": name})
        played = [*self._drafting(DRAFT.draft(header, []))]
        table = Table(header, [*played, Published()])
        table_id = self._store.tables.create(table, days_ago * 24 * 3600)
        decks = self._build_decks(table_id, table.state.draft)
        date = datetime.date.today() - datetime.timedelta(days_ago)
        tournament = Tournament(name=name, date=date, rules=STYLES["double-sided"].rules)
        roster.add_pod(tournament, table_id, players, "", self._rng)
        self._play(tournament, decks)
        self._store.tournaments.add(tournament)
        self._store.tables.set_put_away([table_id], True)
        return table_id

    def _worth(self, player: str, card: Card, whim: float) -> float:
        taste = TASTE * (card.type in PLAYERS[player][0])
        return self._strength[card.id] + taste + self._rng.gauss(0, whim)

    def _drafting(self, draft: Draft) -> Iterator[Event]:
        header, size = draft.header, draft.pack_size
        cards = {label: header.card(card) for label, card in header.labels.items()}
        box = self._rng.sample(list(cards), len(cards))
        stacks = {side: [x for x in box if cards[x].side == side] for side in draft.sides}
        for booster in draft.boosters:
            stack = stacks[draft.side_of(booster)]
            packs = {seat: [stack.pop() for _ in range(size)] for seat in draft.seats}
            for seat, pack in packs.items():
                yield events.PackRegistered(labels=pack, seat=seat, booster=booster)
            for turn in range(size):
                for seat, player in enumerate(header.seats, 1):
                    pack = packs[draft.neighbour(seat, -turn * draft.direction(booster))]
                    worth = {x: self._worth(player, cards[x], WHIM_AT_A_PICK) for x in pack}
                    pack.remove(best := max(pack, key=worth.__getitem__))
                    yield events.Pick(seat=seat, label=best)

    def _build_decks(self, table_id: str, draft: Draft) -> dict[tuple[str, str], float]:
        """Gives each deck's mean strength, by player and side."""
        draft_event(self._store, table_id)
        strengths = {}
        for seat, player in enumerate(draft.header.seats, 1):
            pool = [draft.header.card(card) for card in draft.seats[seat].cards]
            for side in draft.sides:
                chosen = self._best_of(player, [card for card in pool if card.side == side])
                with self._store.decks.lists.editing(seat_deck_id(table_id, seat, side)) as listed:
                    listed.deck = Deck(cards=Counter(chosen))
                strengths[player, side] = sum(map(self._strength.__getitem__, chosen)) / len(chosen)
        return strengths

    def _best_of(self, player: str, pool: Sequence[Card]) -> list[str]:
        ranked = sorted(pool, key=lambda card: -self._worth(player, card, WHIM_IN_A_DECK))
        return [card.id for card in ranked[: math.ceil(PLAYED_SHARE * len(pool))]]

    def _play(self, tournament: Tournament, decks: Mapping[tuple[str, str], float]) -> None:
        for _ in range(ROUNDS):
            rounds.pair_next(tournament, self._rng)
            for pairing in tournament.rounds[-1].tables:
                for game in range(len(pairing.games)):
                    form = {}
                    for entry, side in zip(pairing.by_side(game), NETRUNNER.sides, strict=True):
                        name = tournament.players[entry].name
                        luck = self._rng.gauss(0, 1)
                        form[entry] = DECK_WEIGHT * decks[name, side] + PLAYERS[name][1] + luck
                    first, second = (form[entry] for entry in pairing.players)
                    outcome = "first" if first > second else "second"
                    results.record(tournament, pairing.id, game, outcome)
        rounds.end_without_cut(tournament)


def add_past_nights(store: Store) -> None:
    club = Club(store, store.collections.named(CUBE))
    tournaments = []
    for night in range(1, NIGHTS + 1):
        table_id = club.meets(f"Cube night {night}", DAYS_APART * (NIGHTS + 1 - night))
        tournaments.append(store.tournaments.id_of(table_id))
    store.seasons.add("Cube league", list(filter(None, tournaments)))
