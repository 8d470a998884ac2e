"""Things that happen at a table, as rendered frames for a tracker."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from benchmarks.scenes import Setup, video
from scanner import Change, Tracker
from scanner.pixels import Array

SKIN = (120, 150, 205)
HAND_MM = (45, 90)  # half its width and half its length


class Still:
    """A table where nothing moves. A few frames with their own noise and tremble are repeated."""

    def __init__(self, payloads: Sequence[str], setup: Setup, seed: int, takes: int = 8) -> None:
        shots = list(itertools.islice(video(payloads, setup, seed), takes))
        self.setup = setup
        self.truths = shots[0][1]
        self._frames = itertools.cycle([frame for frame, _ in shots])

    def frames(self, count: int) -> Iterator[Array]:
        return itertools.islice(self._frames, count)

    def with_hand(
        self, start: Sequence[float], end: Sequence[float], count: int
    ) -> Iterator[Array]:
        """Frames in which a hand and its shadow move from one pixel to another."""
        width, length = (round(mm * self.setup.size[0] / self.setup.fov_mm) for mm in HAND_MM)
        path = np.linspace(start, end, count).astype(int).tolist()
        for (x, y), clear in zip(path, self.frames(count), strict=True):
            shadow = np.zeros_like(clear)
            cv2.ellipse(shadow, (x + width // 3, y), (width, length), 0, 0, 360, (40, 40, 40), -1)
            frame = cv2.subtract(clear, cv2.blur(shadow, (15, 15)))
            yield cv2.ellipse(frame, (x, y), (width, length), 0, 0, 360, SKIN, -1, cv2.LINE_AA)


def lit(frames: Iterable[Array], gain: float) -> Iterator[Array]:
    """The frames under more or less light."""
    return (cv2.convertScaleAbs(frame, alpha=gain) for frame in frames)


def bumped(frames: Iterable[Array], shaking: int = 0) -> Iterator[Array]:
    """The frames from a camera that was knocked askew. The first `shaking` are smeared."""
    for index, frame in enumerate(frames):
        height, width = frame.shape[:2]
        askew = cv2.getRotationMatrix2D((width / 2, height / 2), 0.8, 1)
        askew = askew + np.array([[0, 0, 11.3], [0, 0, -6.6]])
        edge = cv2.BORDER_REPLICATE
        moved = cv2.warpAffine(frame, askew, (width, height), None, cv2.INTER_CUBIC, edge)
        yield cv2.blur(moved, (13, 5)) if index < shaking else moved


@dataclass
class Projector:
    """Plays frames to a tracker at a steady rate."""

    tracker: Tracker = field(default_factory=Tracker)
    fps: float = 30
    seconds: float = 0

    def play(self, *reels: Iterable[Array]) -> list[tuple[float, Change]]:
        """The sightings, each with its time since the first of these frames."""
        sightings = []
        for index, frame in enumerate(itertools.chain(*reels)):
            sightings += [(index / self.fps, s) for s in self.tracker.update(frame, self.seconds)]
            self.seconds += 1 / self.fps
        return sightings
