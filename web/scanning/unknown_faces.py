"""Follows the faces that a detector can't name, so that they too can be proved to lie there."""

import numpy as np

from scanner import Detection, Detector
from scanner.pixels import Array

UNKNOWN = "?"  # in place of a card id
WAVER_WIDTHS = 0.05  # of a card. A hand's tremor is measured on the pixels, not on these corners


class UnknownFaces:
    """Names each `UNKNOWN`. As a card of its own, a back never vouches for its face."""

    def __init__(self, faces: Detector) -> None:
        self._faces, self._last = faces, list[Detection]()

    def read(self, frame: Array, seconds: float, /) -> list[Detection]:
        reads = self._faces.read(frame, seconds)
        self._last = [self._steadied(read) for read in reads if not read.card]
        return [read for read in reads if read.card] + self._last

    def _steadied(self, read: Detection) -> Detection:
        """Edges alone give corners that waver and swap ends, as if the card were being moved."""
        for last in self._last:
            for corners in (read.corners, np.roll(read.corners, 2, axis=0)):
                if np.abs(corners - last.corners).max() < WAVER_WIDTHS * read.card_width:
                    return last
        return Detection(None, read.corners, UNKNOWN)
