"""Small documents that are kept whole, as JSON."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Generic, TypeVar

from pydantic import BaseModel, ValidationError
from sqlmodel import Session

from assistant.common.errors import NotFoundError
from assistant.store.damage import Unreadable, UnreadableError
from assistant.store.database import Database
from assistant.store.memo import Memo
from assistant.store.models import DocumentRow

Document = TypeVar("Document", bound=BaseModel)


class DocumentStore(Generic[Document]):
    """Documents of one kind. Each change is announced to the hub under `topics`.

    `stand_in` gives, by its id, what takes the place of a document that can't be read. Without one,
    such a document is left out of lists and can't be edited.
    """

    def __init__(
        self,
        database: Database,
        kind: str,
        model: type[Document],
        *topics: str,
        stand_in: Callable[[str], Document] | None = None,
    ) -> None:
        self._database, self._kind, self.model, self._stand_in = database, kind, model, stand_in
        database.documents[kind] = self
        self._found = Memo(database, partial(database.find, DocumentRow))  # asked at every event
        self._writing = partial(database.writing, *topics, then=[self._found.forget])

    def _read(self, row: DocumentRow) -> Document:
        try:
            return self.model.model_validate_json(row.body)
        except ValidationError as error:
            if self._stand_in:
                return self._stand_in(row.id)
            raise Unreadable(self._kind, row.id).error() from error

    def all(self) -> dict[str, Document]:
        """Oldest first. One that can't be read is left out, so that the rest still open."""
        query, found = "SELECT id, body FROM document WHERE kind = ? ORDER BY rowid", {}
        for document_id, body in self._database.rows(query, self._kind):
            with suppress(ValidationError):
                found[document_id] = self.model.model_validate_json(body)
        return found

    def find(self, document_id: str) -> Document | None:
        """None too for one that can't be read, so that it holds up nothing else."""
        row = self._found((self._kind, document_id))
        with suppress(UnreadableError):
            return self._read(row) if row else None
        return None

    def put(self, document_id: str, document: Document) -> None:
        with self._writing() as session:
            self._put(session, document_id, document)

    def _put(self, session: Session, document_id: str, document: Document) -> None:
        session.merge(DocumentRow(kind=self._kind, id=document_id, body=document.model_dump_json()))

    @contextmanager
    def editing(self, document_id: str) -> Iterator[Document]:
        """Change the document in the block. A new one starts as its model's defaults."""
        with self._writing() as session:
            row = session.get(DocumentRow, (self._kind, document_id))
            document = self._read(row) if row else self.model()
            yield document
            self._put(session, document_id, document)

    def discard(self, document_id: str) -> None:
        """Drop a document that can't be read."""
        if self._stand_in:
            self.put(document_id, self._stand_in(document_id))
        else:
            self.remove(document_id)

    def remove(self, document_id: str) -> None:
        with self._writing() as session:
            if not (row := session.get(DocumentRow, (self._kind, document_id))):
                raise NotFoundError(f"There is no such {self._kind}.")
            session.delete(row)
