"""Follows labels and cards through the frames of one camera."""

import math
from collections.abc import Iterable, Sequence

from scanner.detection import Detector
from scanner.pixels import Array, checked
from scanner.qr.video import VideoReader
from scanner.tracking.presence import Change, Presence, Tracked


class Tracker:
    """Reports each thing once when it appears, when it moves, and once when it has left.

    `known` holds payloads that may be in view, as for `Reader`, and `detectors` find things besides
    QR codes. `reads` holds what is visible in the latest frame: a covered label drops out of it at
    once, but has "left" only after 1.5 s. One thread calls `update`; any may call `expect`, set
    `detectors` or look at `reads`.
    """

    def __init__(self, known: Iterable[str] = (), detectors: Sequence[Detector] = ()) -> None:
        self.reads: list[Tracked] = []
        self.detectors = detectors
        self._codes = VideoReader(known)
        self.presence = Presence()
        self._stamp_s: float | None = None
        self._now_s = 0.0

    def expect(self, known: Iterable[str]) -> None:
        """Replace the known payloads, and keep what is being tracked."""
        self._codes.expect(known)

    def update(self, frame: Array, seconds: float) -> list[Change]:
        """Take the next BGR or grey frame, captured at `seconds` on any clock; say what changed."""
        frame = checked(frame)
        self._tick(seconds)
        every: list[Detector] = [self._codes, *self.detectors]
        found = [one for detector in every for one in detector.read(frame, self._now_s)]
        changes = self.presence.update(found, self._now_s)
        self.reads = self.presence.visible
        return changes

    def _tick(self, seconds: float) -> None:
        if not math.isfinite(seconds):
            raise ValueError(f"A frame's time must be a finite number of seconds, not {seconds}.")
        if self._stamp_s is not None:
            # A clock that steps back, as when a video loops, must not freeze the timers.
            self._now_s += max(seconds - self._stamp_s, 0)
        self._stamp_s = seconds
