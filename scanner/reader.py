"""Reads every QR code in one frame."""

from collections.abc import Iterable

import cv2
import numpy as np

from scanner.reading.libraries import read_zxing
from scanner.reading.types import Array, Read, centre, side, to_grey


class Reader:
    """Finds and decodes the codes in a frame. `known` holds the payloads that may be in view."""

    def __init__(self, known: Iterable[str] = ()) -> None:
        self.expect(known)

    def expect(self, known: Iterable[str]) -> None:
        """Replace the known payloads."""
        self._known = frozenset(known)

    def read(self, frame: Array) -> list[Read]:
        """One read for each code in a BGR or grey uint8 frame."""
        grey = to_grey(frame)
        reads = read_zxing(grey)
        for large in read_zxing(cv2.resize(grey, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)):
            corners = (large.corners - 0.5) / 2
            gaps = (np.hypot(*(centre(corners) - centre(read.corners))) for read in reads)
            if all(gap > side(corners) / 2 for gap in gaps):
                reads.append(Read(large.payload, corners))
        return reads
