"""Follows labels through the frames of one camera."""

import math
from collections.abc import Iterable

from scanner.qr.codebook import Codebook
from scanner.qr.types import Array, Read, checked
from scanner.tracking.presence import Change, Presence
from scanner.tracking.view import View


class Tracker:
    """Reports each label once when it appears, when it moves, and once when it has left.

    `known` holds payloads that may be in view, as for `Reader`. `reads` holds the labels believed
    to be visible in the latest frame: a covered label drops out of it at once, but has "left" only
    after 1.5 s. One thread calls `update`; any may call `expect` or look at `reads`.
    """

    def __init__(self, known: Iterable[str] = ()) -> None:
        self.reads: list[Read] = []
        self._known = Codebook(known)
        self._presence = Presence()
        self._view: View | None = None
        self._shape: tuple[int, ...] = ()
        self._stamp_s: float | None = None
        self._now_s = 0.0

    def expect(self, known: Iterable[str]) -> None:
        """Replace the known payloads, and keep what is being tracked."""
        book = Codebook(known)
        if book.payloads != self._known.payloads:
            self._known = book

    def update(self, frame: Array, seconds: float) -> list[Change]:
        """Take the next BGR or grey frame, captured at `seconds` on any clock; say what changed."""
        frame = checked(frame)
        self._tick(seconds)
        if self._view is None or frame.shape[:2] != self._shape:
            self._shape = frame.shape[:2]
            self._view = View(*self._shape)
        self.reads = self._view.update(frame, self._now_s, self._known)
        return self._presence.update(self.reads, self._now_s)

    def _tick(self, seconds: float) -> None:
        if not math.isfinite(seconds):
            raise ValueError(f"A frame's time must be a finite number of seconds, not {seconds}.")
        if self._stamp_s is not None:
            # A clock that steps back, as when a video loops, must not freeze the timers.
            self._now_s += max(seconds - self._stamp_s, 0)
        self._stamp_s = seconds
