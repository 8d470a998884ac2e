"""The history of cubes and players, from published drafts only."""

import threading
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from assistant.cards.catalog import Card
from assistant.common.errors import StorageError
from assistant.common.words import normalise
from assistant.games.registry import game_named
from assistant.history.figures import CardFigures, PastDraft, Sample
from assistant.history.results import Sequel
from assistant.labels.collection import Collection as Cube
from assistant.store.card_data import CardData
from assistant.store.collections import Collections
from assistant.store.database import Database
from assistant.store.memo import Memo
from assistant.store.tables import Tables
from assistant.store.tallying import catch_up, start_again

_CARDS = """
SELECT card, seen, picked, placed, places, pools, decks, games, wins
FROM card_total WHERE collection_id = ? AND seen > 0
"""
_SAMPLE = """
SELECT count(*), total(picks), total(decks), total(games),
    total(waits_for_host OR waits_for_tournament IS NOT NULL)
FROM cube_draft WHERE collection_id = ?
"""
_DRAFTS = """
SELECT t.id, t.name, date(t.created, 'unixepoch', 'localtime'), seats, picks, decks, games,
    waits_for_tournament, waits_for_host
FROM cube_draft JOIN game_table t ON t.id = table_id
WHERE collection_id = ? AND (NOT ? OR waits_for_host OR waits_for_tournament IS NOT NULL)
ORDER BY t.rowid DESC LIMIT ?
"""
ALL = -1  # as SQLite's LIMIT


class History:
    def __init__(
        self, database: Database, tables: Tables, collections: Collections, cards: CardData
    ) -> None:
        self._database, self._tables = database, tables
        self._collections, self._cards = collections, cards
        self._lock = threading.Lock()
        self._cubes_cards = Memo(database, self._read_cubes_cards, until_any_write=True)
        tables.on_publish = self.work_ahead

    def catch_up(self) -> None:
        """Brings the totals up to date. Pages that ask together wait, and don't each do it."""
        with self._lock:
            catch_up(self._database, self._tables)

    def work_ahead(self) -> None:
        """So that no page has many drafts to wait for. If this fails, the next page tries again."""
        with suppress(StorageError):
            self.catch_up()

    def _rows(self, query: str, *values: object) -> list[Any]:
        self.catch_up()
        return self._database.rows(query, *values)

    def cards(self, collection_id: int, cube: Cube | None = None) -> list[CardFigures]:
        """By title: the cube's cards, and those that were drafted before they left it."""
        cube = cube or self._collections.get(collection_id)
        copies = Counter(label.card for label in cube.active)
        totals = {card: sums for card, *sums in self._rows(_CARDS, collection_id)}
        figures = [
            CardFigures(card, copies[key], *totals.get(key, ()))
            for key, card in cube.cards.items()
            if copies[key] or key in totals
        ]
        return sorted(figures, key=lambda each: (normalise(each.card.title), each.card.id))

    def sample(self, collection_id: int) -> Sample:
        return Sample(*map(int, self._rows(_SAMPLE, collection_id)[0]))

    def drafts(
        self, collection_id: int, most: int = ALL, only_waiting: bool = False
    ) -> list[PastDraft]:
        """Newest first."""
        return [PastDraft(*row) for row in self._rows(_DRAFTS, collection_id, only_waiting, most)]

    def sequel(self, table_id: str) -> Sequel | None:
        """None unless the table is a published draft."""
        query = "SELECT sequel FROM past_draft WHERE table_id = ? AND summary != ''"
        try:
            rows = self._rows(query, table_id)
            return Sequel.model_validate_json(rows[0][0]) if rows else None
        except ValidationError:
            with self._database.writing() as session:
                start_again(session)
            return self.sequel(table_id)

    def facts(self, game_id: str, card_ids: Collection[str]) -> dict[str, Card]:
        """A cube from another computer may hold cards that the card data lacks."""
        catalog = self._cards.catalog(game_named(game_id))
        is_known = all(card in catalog.by_id for card in card_ids)
        others = {} if is_known else self._cubes_cards(game_id)
        return {
            card: catalog.by_id.get(card) or others.get(card) or catalog.card(card)
            for card in card_ids
        }

    def _read_cubes_cards(self, game_id: str) -> dict[str, Card]:
        cubes = self._collections.of_game(game_id).values()
        return {key: card for cube in cubes for key, card in cube.cards.items()}
