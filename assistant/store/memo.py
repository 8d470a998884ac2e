"""Answers from the database that are asked for far more often than they change."""

from collections.abc import Callable
from typing import Generic, TypeVar

from assistant.store.database import Database

Value = TypeVar("Value")

MOST_KEPT = 4096


class Memo(Generic[Value]):
    """Call `forget` once a change is committed."""

    def __init__(self, database: Database) -> None:
        self._kept: dict[str, Value] = {}
        database.on_stale.append(self.forget)

    def get(self, key: str, read: Callable[[], Value]) -> Value:
        kept = self._kept
        if key not in kept:
            kept[key] = read()
        if len(kept) > MOST_KEPT:
            self.forget()
        return kept[key]

    def forget(self) -> None:
        self._kept = {}  # a new one, as a reader may yet fill the old
