"""Finding what is stored but can't be read, so that nothing vanishes without a word."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from assistant.cards.catalog import Card
from assistant.common.errors import NotFoundError
from assistant.store import backups
from assistant.store.database import Database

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


def remains(body: str | bytes) -> dict[str, Any]:
    """As much of a document's beginning as still makes sense."""
    with suppress(ValueError, TypeError):
        if isinstance(found := from_json(body, allow_partial=True), dict):
            return found
    return {}


@dataclass(frozen=True)
class Unreadable:
    kind: str
    id: str
    name: str = ""

    @classmethod
    def document(cls, kind: str, document_id: str, body: str | bytes) -> "Unreadable":
        left = remains(body)
        owner = left["entrant"] if isinstance(left.get("entrant"), dict) else left
        name = owner.get("name") or owner.get("player")
        return cls(kind, document_id, name[:LONGEST_NAME] if isinstance(name, str) else "")

    @property
    def can_be_removed(self) -> bool:
        return self.kind not in PRINTED

    @property
    def title(self) -> str:
        kind = TITLES.get(self.kind, self.kind)
        if self.name:
            return f'{kind} "{self.name}" ({self.id})'
        is_nameable = self.kind in ("tournament", "event", "list", "check", *FILED_BY_TABLE)
        return f"{kind} {self.id}" if is_nameable else kind

    def __str__(self) -> str:
        return f"The {self.title} can't be read."


class Damage:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._sound: set[int] = set()  # hashes, so that each version is parsed once

    def found(self) -> list[Unreadable]:
        sound, found = set(), []
        documents = self._database.rows("SELECT kind, id, '', body FROM deck_document")
        collections = self._database.rows("SELECT ?, id, name, cards FROM collection", COLLECTION)
        for kind, key, name, body in [*documents, *collections]:
            if (mark := hash((kind, body))) in self._sound or self._can_read(kind, body):
                sound.add(mark)
            elif kind == COLLECTION:
                found.append(Unreadable(kind, str(key), name))
            else:
                found.append(Unreadable.document(kind, key, body))
        self._sound = sound
        return found

    def _can_read(self, kind: str, body: str) -> bool:
        try:
            if kind == COLLECTION:
                _CARDS.validate_json(body)
            elif shelf := self._database.shelves.get(kind):
                shelf.model.model_validate_json(body)
        except ValidationError:
            return False
        return True

    def remove(self, kind: str, document_id: str) -> None:
        """A backup keeps what is left of it."""
        if (kind, document_id) not in {(x.kind, x.id) for x in self.found() if x.can_be_removed}:
            raise NotFoundError("That is gone, or can be read again.")
        path = self._database.path
        backups.make(path, backups.next_path(path, "before-removing"))
        self._database.shelves[kind].start_afresh(document_id)
