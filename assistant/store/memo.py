"""Answers from the database that are asked for far more often than they change."""

from collections.abc import Callable
from typing import Generic, TypeVar, TypeVarTuple

from assistant.store.database import Database

Key = TypeVarTuple("Key")
Value = TypeVar("Value")

MOST_KEPT = 4096


class Memo(Generic[*Key, Value]):
    """Stands for `read`, and keeps its answers. Call `forget` once a change is committed."""

    def __init__(
        self, database: Database, read: Callable[[*Key], Value], until_any_write: bool = False
    ) -> None:
        self._read = read
        self._kept: dict[tuple[*Key], Value] = {}
        database.on_stale.append(self.forget)
        if until_any_write:  # for an answer that rests on many of the database's tables
            database.on_write.append(self.forget)

    def __call__(self, *key: *Key) -> Value:
        kept = self._kept
        if key not in kept:
            kept[key] = self._read(*key)
        if len(kept) > MOST_KEPT:
            self.forget()
        return kept[key]

    def forget(self) -> None:
        self._kept = {}  # not cleared, as a slow reader may yet put a stale answer in the old one
