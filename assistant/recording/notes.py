"""What is known of a camera, kept on disk to outlast a restart: chiefly, what it has counted."""

import hashlib
import math
from collections import Counter
from collections.abc import Set
from contextlib import suppress

from assistant.common.errors import StorageError
from assistant.sightings.scene import WAKING_SECONDS
from assistant.store import Store
from assistant.store.cameras import CameraNote


class CameraNotes:
    def __init__(self, store: Store, source: str) -> None:
        self._notes = store.camera_notes
        # The note outlasts the camera's removal, and a stream's address may hold a password.
        self._key = hashlib.sha256(source.encode(errors="replace")).hexdigest()
        self.note = CameraNote()
        with suppress(StorageError):  # a damaged note must not keep a camera shut
            self.note = self._notes.find(self._key) or self.note
        self.run, self.frame = self.note.run, self.note.frame
        self._others = self._other_notes()
        self._waking_until = math.inf  # by the camera's clock, once it has given a frame

    def counted_at(self, table_id: str | None) -> Counter[str]:
        return Counter(self.note.counted if table_id == self.note.table_id else ())

    def keep(self, table_id: str, counted: Counter[str]) -> None:
        """Writes only when they have changed."""
        if counted != self.counted_at(table_id):
            names = sorted(counted.elements())
            self._write(table_id=table_id, counted=names, run=self.run, frame=self.frame)

    def keep_size(self, size: tuple[int, int] | None) -> None:
        self._write(size=size)

    def _write(self, **changes: object) -> None:
        note = self.note.model_copy(update=changes)
        self._notes.put(self._key, note)
        self.note = note

    def lose_sight(self) -> None:
        """Read the other notes now: after a swap of indexes, the first back rewrites its own."""
        if self._waking_until != math.inf:
            self._others, self._waking_until = self._other_notes(), math.inf

    def inherited(self, table_id: str | None, in_view: Set[object], seconds: float) -> Counter[str]:
        """What this camera counted under another index or address. Each note is given once.

        A camera that opens on most of what another had counted is taken to be that camera.
        """
        if self._waking_until == math.inf:
            self._others += self._other_notes()
            self._waking_until = seconds + WAKING_SECONDS
        elif seconds > self._waking_until:
            self._others = []
        counted: Counter[str] = Counter()
        for note in list(self._others):
            again = sum(name in in_view for name in note.counted)
            if note.table_id == table_id and 2 * again > len(note.counted):
                self._others.remove(note)
                counted |= Counter(note.counted)
        return counted

    def _other_notes(self) -> list[CameraNote]:
        with suppress(StorageError):
            return [note for key, note in self._notes.all().items() if key != self._key]
        return []
