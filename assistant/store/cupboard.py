"""Tables that are put away: kept whole, but offered nowhere."""

from collections.abc import Callable, Collection, Container

from pydantic import BaseModel

from assistant.store.card_data import CardData
from assistant.store.collections import Collections
from assistant.store.database import Database
from assistant.store.shelf import Shelf
from assistant.store.tables import Tables
from assistant.table import Table

ALL = "all"  # the one document on their shelf


class PutAway(BaseModel):
    tables: set[str] = set()


class TablesWithCupboard(Tables):
    def __init__(self, database: Database, collections: Collections, cards: CardData) -> None:
        super().__init__(database, collections, cards)
        self._cupboard = Shelf(database, "put-away", PutAway)
        self.on_put_away: Callable[[], None] = lambda: None  # or brought back

    def put_away(self) -> set[str]:
        return (self._cupboard.find(ALL) or PutAway()).tables

    def set_put_away(self, table_ids: Collection[str], is_away: bool) -> None:
        """Reads none of them, so that a damaged table can be put away too."""
        with self._cupboard.editing_or_new(ALL) as away:
            away.tables = away.tables | {*table_ids} if is_away else away.tables - {*table_ids}
        self.on_put_away()
        for table_id in table_ids:
            self.on_change(table_id)

    def in_use(self) -> dict[str, str]:
        """Each one's format by its id, oldest first."""
        away = self.put_away()
        return {key: name for key, name in self.formats().items() if key not in away}

    def recent(self, most: int, formats: Container[str] | None = None) -> dict[str, Table]:
        """Newest first, of those in use."""
        ids = [key for key, name in self.in_use().items() if formats is None or name in formats]
        return {key: table for key in ids[: -most - 1 : -1] if (table := self.find(key))}
