"""Small documents that are kept whole, as JSON."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Generic, TypeVar

from pydantic import BaseModel, ValidationError
from sqlmodel import Session, select

from assistant.common.errors import NotFoundError, StorageError
from assistant.store.damage import Unreadable
from assistant.store.database import Database
from assistant.store.memo import Memo
from assistant.store.models import AS_ADDED, DocumentRow

FORMAT = 1

Document = TypeVar("Document", bound=BaseModel)
Changed = Callable[[str], None]  # takes an event's id


class UnreadableError(StorageError):
    pass


class DocumentStore(Generic[Document]):
    """Documents of one kind, each filed under an event or under itself.

    `stand_in` gives, by its id, what takes the place of a document that can't be read. Without one,
    such a document is left out of lists and can't be edited.
    """

    def __init__(
        self,
        database: Database,
        kind: str,
        model: type[Document],
        changed: Changed = lambda event_id: None,
        stand_in: Callable[[str], Document] | None = None,
    ) -> None:
        self._database, self._kind, self.model, self._changed = database, kind, model, changed
        self._stand_in = stand_in
        database.shelves[kind] = self
        self._found = Memo[DocumentRow | None](database)  # an overlay asks at every event

    @contextmanager
    def _writing(self) -> Iterator[Session]:
        with self._database.writing() as session:
            yield session
        self._found.forget()

    def _row(self, session: Session, document_id: str) -> DocumentRow:
        if row := session.get(DocumentRow, (self._kind, document_id)):
            return row
        raise NotFoundError(f"There is no such {self._kind}.")

    def _read(self, row: DocumentRow) -> Document:
        try:
            return self.model.model_validate_json(row.body)
        except ValidationError as error:
            named = Unreadable.document(self._kind, row.id, row.body)
            raise UnreadableError(f"{named} Restore a backup.") from error

    def _read_or_stand_in(self, row: DocumentRow) -> Document:
        try:
            return self._read(row)
        except UnreadableError:
            if not self._stand_in:
                raise
        return self._stand_in(row.id)

    def get(self, document_id: str) -> tuple[str, Document]:
        """The document's event, and the document."""
        with self._database.reading() as session:
            row = self._row(session, document_id)
        return row.event_id, self._read(row)

    def all(self, event_id: str | None = None) -> dict[str, Document]:
        """Oldest first. One that can't be read is left out, so that the rest still open."""
        query = select(DocumentRow).where(DocumentRow.kind == self._kind)
        query = query.where(DocumentRow.event_id == event_id) if event_id else query
        with self._database.reading() as session:
            rows = session.exec(query.order_by(AS_ADDED)).all()
        found = {}
        for row in rows:
            with suppress(StorageError):
                found[row.id] = self._read(row)
        return found

    def ids(self) -> list[str]:
        """Oldest first."""
        query = select(DocumentRow.id).where(DocumentRow.kind == self._kind)
        with self._database.reading() as session:
            return list(session.exec(query.order_by(AS_ADDED)))

    def add(self, event_id: str | None, document: Document, document_id: str = "") -> str:
        """An id that is taken keeps its document. An event is filed under itself."""
        document_id = document_id or secrets.token_hex(4)
        event_id = event_id or document_id
        with self._writing() as session:
            if session.get(DocumentRow, (self._kind, document_id)):
                return document_id
            body = document.model_dump_json()
            place = {"kind": self._kind, "id": document_id, "event_id": event_id}
            session.add(DocumentRow(**place, version=FORMAT, body=body, created=time.time()))
        self._changed(event_id)
        return document_id

    def find(self, document_id: str) -> Document | None:
        """None too for one that can't be read, so that it holds up nothing else."""

        def read() -> DocumentRow | None:
            with self._database.reading() as session:
                return session.get(DocumentRow, (self._kind, document_id))

        row = self._found.get(document_id, read)
        with suppress(UnreadableError):
            return self._read_or_stand_in(row) if row else None
        return None

    def put(self, document_id: str, document: Document) -> None:
        """Store a document that is filed under itself, in place of any with its id."""
        place = {"kind": self._kind, "id": document_id, "event_id": document_id}
        body = document.model_dump_json()
        with self._writing() as session:
            session.merge(DocumentRow(**place, version=FORMAT, body=body, created=time.time()))
        self._changed(document_id)

    @contextmanager
    def editing(self, document_id: str) -> Iterator[Document]:
        """Change the document in the block. Cameras and taps may do so at the same time."""
        with self._writing() as session:
            row = self._row(session, document_id)
            document = self._read_or_stand_in(row)
            yield document
            row.body = document.model_dump_json()
        self._changed(row.event_id)

    def editing_or_new(self, document_id: str) -> AbstractContextManager[Document]:
        """For a document that is filed under itself, and starts as its model's defaults."""
        return self.editing(self.add(None, self.model(), document_id))

    def start_afresh(self, document_id: str) -> None:
        """Drop a document that can't be read."""
        if self._stand_in:
            self.put(document_id, self._stand_in(document_id))
        else:
            self.remove(document_id)

    def remove(self, document_id: str) -> None:
        with self._writing() as session:
            session.delete(row := self._row(session, document_id))
        self._changed(row.event_id)
