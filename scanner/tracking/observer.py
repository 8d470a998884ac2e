"""All that the pixels of a camera or a photo have to say. Later steps need none."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from scanner.pixels import Array
from scanner.tracking.hands import Evidence, Hands
from scanner.tracking.presence import Track, Tracked
from scanner.tracking.tracker import Tracker


@dataclass(frozen=True)
class Observation:
    seconds: float
    size: tuple[int, int]  # the frame's width and height
    visible: Sequence[Tracked]
    left: Sequence[Track] = ()
    evidence: Evidence | None = None  # if hands were looked for
    has_changed: bool = True


class Observer:
    """For one camera. `markers` are the payloads of labels that always lie on the table."""

    def __init__(self, markers: Collection[str]) -> None:
        self.tracker = Tracker()
        self.follows_hands = True
        self._markers = markers
        self._hands: Hands | None = None

    def observe(self, frame: Array, seconds: float) -> Observation:
        self.tracker.presence.by_place = self.follows_hands
        changes, visible = self.tracker.update(frame, seconds), self.tracker.reads
        self._hands = (self._hands or Hands(self._markers)) if self.follows_hands else None
        evidence = self._hands.update(frame, visible, seconds) if self._hands else None
        left = [change.track for change in changes if change.kind == "left"]
        size = frame.shape[1], frame.shape[0]
        return Observation(seconds, size, visible, left, evidence, bool(changes))
