"""What the stores of deck events, lists and checks have in common."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from pydantic import BaseModel
from sqlalchemy import Row, Select, Table, bindparam
from sqlmodel import Session

from assistant.common.errors import NotFoundError
from assistant.store.damage import Unreadable
from assistant.store.database import RESHAPED, Database
from assistant.store.hub import decks_topic
from assistant.store.memo import Memo

Model = TypeVar("Model", bound=BaseModel)


class RowStore(ABC, Generic[Model]):
    """One table's rows, read and written as models. `query` gives each its `event_id`."""

    kind: str
    table: Table

    def __init__(self, database: Database, query: Select[Any]) -> None:
        self._database, self._query = database, query
        # Building a statement costs more than running it.
        self._one = query.where(self.table.c.id == bindparam("key"))
        self._of_event = query.where(query.selected_columns.event_id == bindparam("key"))
        self.unreadable = Memo(database, lambda: self._read_all()[1])

    @abstractmethod
    def _model(self, row: Row[Any]) -> Model:
        """Raises `ValueError` if the row is damaged."""

    @abstractmethod
    def _columns(self, model: Model) -> dict[str, Any]:
        """Those that `editing` may change."""

    def _changed(self, event_id: str) -> None:
        self._database.hub.notify(decks_topic(event_id))

    def _row(self, session: Session, key: str) -> Row[Any]:
        if row := session.connection().execute(self._one, {"key": key}).first():
            return row
        raise NotFoundError(f"There is no such {self.kind}.")

    def _read(self, row: Row[Any]) -> Model:
        try:
            return self._model(row)
        except ValueError as error:
            raise Unreadable(self.kind, row.id, row.name or "").error() from error

    def _read_all(self, event_id: str | None = None) -> tuple[dict[str, Model], list[Unreadable]]:
        query, found, damaged = self._of_event if event_id else self._query, {}, []
        with self._database.reading() as session:
            rows = session.connection().execute(query, {"key": event_id}).all()
        for row in rows:
            try:
                found[row.id] = self._model(row)
            except ValueError:
                damaged.append(Unreadable(self.kind, row.id, row.name or ""))
        return found, damaged

    def _insert(self, session: Session, model: Model, key: str = "", **columns: Any) -> str:
        key = key or secrets.token_hex(4)
        values = self._columns(model) | columns | {"id": key}
        session.connection().execute(self.table.insert(), values)
        return key

    def _update(self, session: Session, key: str, **columns: Any) -> None:
        session.connection().execute(self.table.update().filter_by(id=key), columns)

    def get(self, key: str) -> tuple[str, Model]:
        """Its event's id, and itself."""
        with self._database.reading() as session:
            row = self._row(session, key)
        return row.event_id, self._read(row)

    def all(self, event_id: str | None = None) -> dict[str, Model]:
        """Oldest first. One that can't be read is left out, so that the rest still open."""
        found, damaged = self._read_all(event_id)
        if damaged:
            self.unreadable.forget()
        return found

    @contextmanager
    def editing(self, key: str) -> Iterator[Model]:
        """Change it in the block. Cameras and taps may do so at the same time."""
        with self._database.writing() as session:
            model = self._read(row := self._row(session, key))
            yield model
            self._update(session, key, **self._columns(model))
        self._changed(row.event_id)

    def discard(self, key: str) -> None:
        """Drop one that can't be read."""
        with self._database.writing() as session:
            session.info[RESHAPED] = True
            self._discard(session, key)

    def _discard(self, session: Session, key: str) -> None:
        session.exec(self.table.delete().filter_by(id=key))
