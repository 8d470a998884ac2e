"""What is known of a camera, kept on disk to outlast a restart: chiefly, what it has counted."""

import hashlib
import math
from collections.abc import Iterable, Set
from contextlib import suppress

from assistant.common.errors import StorageError
from assistant.sightings.scene import WAKING_SECONDS
from assistant.store import Store
from assistant.store.cameras import CameraNote


class CameraNotes:
    def __init__(self, store: Store, source: str) -> None:
        self._shelf = store.camera_notes
        # The note outlasts the camera's removal, and a stream's address may hold a password.
        self._key = hashlib.sha256(source.encode(errors="replace")).hexdigest()
        self.note = CameraNote()
        with suppress(StorageError):  # a damaged note must not keep a camera shut
            self.note = self._shelf.find(self._key) or self.note
        self.run, self.glance = self.note.run, self.note.glance
        self._others = self._other_notes()
        self._waking_until = math.inf  # by the camera's clock, once it has given a frame

    def spent_at(self, table_id: str | None) -> set[str]:
        return self.note.spent if table_id == self.note.table_id else set()

    def keep(self, table_id: str, spent: Iterable[str]) -> None:
        """Writes only when the labels have changed."""
        if (labels := set(spent)) != self.spent_at(table_id):
            self._write(table_id=table_id, spent=labels, run=self.run, glance=self.glance)

    def keep_size(self, size: tuple[int, int] | None) -> None:
        self._write(size=size)

    def _write(self, **changes: object) -> None:
        note = self.note.model_copy(update=changes)
        self._shelf.put(self._key, note)
        self.note = note

    def lose_sight(self) -> None:
        """Two cameras may swap indexes, and the first one back will then rewrite its note."""
        if self._waking_until != math.inf:
            self._others, self._waking_until = self._other_notes(), math.inf

    def inherited(self, table_id: str | None, in_view: Set[str], seconds: float) -> set[str]:
        """What this camera counted under another index or address. Each note is given once.

        A source can't say that it is the same camera, but the cards can: one that opens on most
        of what another had counted is looking at the same place.
        """
        if self._waking_until == math.inf:
            self._others += self._other_notes()
            self._waking_until = seconds + WAKING_SECONDS
        elif seconds > self._waking_until:
            self._others = []
        same = [
            note
            for note in self._others
            if note.table_id == table_id and 2 * len(note.spent & in_view) > len(note.spent)
        ]
        self._others = [note for note in self._others if note not in same]
        return {label for note in same for label in note.spent}

    def _other_notes(self) -> list[CameraNote]:
        with suppress(StorageError):
            return [note for key, note in self._shelf.all().items() if key != self._key]
        return []
