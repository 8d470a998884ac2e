"""Follows labels through the frames of one camera."""

import math
from collections.abc import Iterable

from scanner.reader import Reader
from scanner.reading.types import Array, Read
from scanner.sightings import Presence, Sighting


class Tracker:
    """Reports each label once when it appears, when it moves, and once when it has left.

    `reads` holds the labels believed to be visible in the latest frame.
    """

    def __init__(self, known: Iterable[str] = ()) -> None:
        self.reads: list[Read] = []
        self._reader = Reader(known)
        self._presence = Presence()
        self._stamp_s: float | None = None
        self._now_s = 0.0

    def expect(self, known: Iterable[str]) -> None:
        """Replace the known payloads, and keep what is being tracked."""
        self._reader.expect(known)

    def update(self, frame: Array, seconds: float) -> list[Sighting]:
        """Take the next frame, captured at `seconds` on any clock, and say what changed."""
        if not math.isfinite(seconds):
            raise ValueError(f"A frame's time must be a finite number of seconds, not {seconds}.")
        self.reads = self._reader.read(frame)
        if self._stamp_s is not None:
            # A clock that steps back, as when a video loops, must not freeze the timers.
            self._now_s += max(seconds - self._stamp_s, 0)
        self._stamp_s = seconds
        return self._presence.update(self.reads, self._now_s)
