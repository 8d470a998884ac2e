"""Finding what is stored but can't be read, so that nothing vanishes without a word."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from pydantic import TypeAdapter, ValidationError

from assistant.cards.catalog import Card
from assistant.common.errors import NotFoundError, StorageError
from assistant.store import backups
from assistant.store.database import Database
from assistant.store.models import DocumentRow

COLLECTION = "collection"
# Labels may be on cards or sleeves, so their codes are never thrown away.
PRINTED = (COLLECTION, "blanks")
TITLES = {
    "event": "deck event",
    "list": "deck list",
    "check": "deck check",
    "blanks": "list of blank labels",
    "broadcast": "overlays' look",
    "feed": "stream setup of table",
    "put-away": "list of tables that are put away",
    "tournament-table": "tournament link of table",
    "zones": "zone drawing of a camera",
}
FILED_BY_TABLE = ("feed", "tournament-table")
LONGEST_NAME = 80

_CARDS = TypeAdapter(dict[str, Card])


class UnreadableError(StorageError):
    pass


@dataclass(frozen=True)
class Unreadable:
    kind: str
    id: str
    name: str = ""

    @property
    def can_be_removed(self) -> bool:
        return self.kind not in PRINTED

    @property
    def title(self) -> str:
        kind = TITLES.get(self.kind, self.kind)
        if self.name:
            return f'{kind} "{self.name[:LONGEST_NAME]}" ({self.id})'
        is_nameable = self.kind in ("tournament", "event", "list", "check", *FILED_BY_TABLE)
        return f"{kind} {self.id}" if is_nameable else kind

    def __str__(self) -> str:
        return f"The {self.title} can't be read."

    def error(self, cure: str = "Restore a backup.") -> UnreadableError:
        return UnreadableError(f"{self} {cure}")


class RowSource(Protocol):
    """A store of rows with JSON in some of their columns."""

    def unreadable(self) -> list[Unreadable]: ...

    def discard(self, row_id: str, /) -> None: ...


class Damage:
    def __init__(self, database: Database, *sources: RowSource) -> None:
        self._database, self._sources = database, sources
        self._sound: set[int] = set()  # hashes, so that each version is parsed once

    def found(self) -> list[Unreadable]:
        in_rows = (each for source in self._sources for each in source.unreadable())
        return [*in_rows, *self._in_documents()]

    def _in_documents(self) -> Iterator[Unreadable]:
        sound = set()
        documents = self._database.rows("SELECT kind, id, '', body FROM document")
        collections = self._database.rows("SELECT ?, id, name, cards FROM collection", COLLECTION)
        for kind, key, name, body in [*documents, *collections]:
            if (mark := hash((kind, body))) in self._sound or self._can_read(kind, body):
                sound.add(mark)
            else:
                yield Unreadable(kind, str(key), name)
        self._sound = sound

    def _can_read(self, kind: str, body: str) -> bool:
        """A kind that has no store is one that a migration couldn't read, and so left."""
        try:
            if kind == COLLECTION:
                _CARDS.validate_json(body)
            else:
                self._database.documents[kind].model.model_validate_json(body)
        except (ValidationError, KeyError):
            return False
        return True

    def remove(self, kind: str, key: str) -> None:
        """A backup keeps what is left of it."""
        named = [x for x in self.found() if (x.kind, x.id) == (kind, key) and x.can_be_removed]
        if not named:
            raise NotFoundError("That is gone, or can be read again.")
        path = self._database.path
        backups.make(path, backups.next_path(path, "before-removing"))
        sources = (source for source in self._sources if named[0] in source.unreadable())
        if store := next(sources, None) or self._database.documents.get(kind):
            store.discard(key)
        else:
            with self._database.writing() as session:
                session.delete(session.get_one(DocumentRow, (kind, key)))
