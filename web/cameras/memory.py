"""Which labels under a camera have counted already, kept on disk to outlast a restart."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress

from assistant.errors import StorageError
from assistant.store import Store
from assistant.store.stations import CameraNote


class Memory:
    def __init__(self, store: Store, source: str) -> None:
        self._shelf = store.camera_notes
        # The note outlasts the camera's removal, and a stream's address may hold a password.
        self._key = hashlib.sha256(source.encode(errors="replace")).hexdigest()
        self.note = CameraNote()
        with suppress(StorageError):  # a damaged note must not keep a camera shut
            self.note = self._shelf.find(self._key) or self.note
        self.run, self.glance = self.note.run, self.note.glance

    def spent_at(self, table_id: str | None) -> set[str]:
        return self.note.spent if table_id == self.note.table_id else set()

    def keep(self, table_id: str, spent: Iterable[str]) -> None:
        """Writes only when the labels have changed."""
        if (labels := set(spent)) != self.spent_at(table_id):
            note = CameraNote(table_id=table_id, spent=labels, run=self.run, glance=self.glance)
            self._shelf.put(self._key, note)
            self.note = note
