"""Averages still frames over symbols that are too noisy to read from one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import cv2
import numpy as np

from scanner.pixels import Array, Region, region, side, to_grey
from scanner.qr.codebook import Codebook
from scanner.qr.decode import decode
from scanner.qr.pyramid import Pyramid, warp_of
from scanner.qr.spots import Spot, likeness

TRY_AT_FRAMES = (2, 4, 8, 16, 32, 64)  # each halves the noise's variance; then it is given up
MARGIN_SIDES = 0.2  # room for the quiet zone, and for the fit to move
LEAST_LIKENESS = 0.45  # low, because these symbols are noisy


@dataclass(eq=False)
class _Exposure:
    spot: Spot
    box: Region
    total: Array
    frames: int = 1


class Averager:
    """Holds a long exposure of each unread symbol for as long as it lies still."""

    def __init__(self) -> None:
        self._exposures: list[_Exposure] = []

    @property
    def outlines(self) -> list[Array]:
        return [exposure.spot.corners for exposure in self._exposures]

    def watch(self, corners: Array, frame: Array) -> None:
        """Start on a symbol that this frame could not read."""
        spot, margin = Spot.at(corners, None, frame), MARGIN_SIDES * side(corners)
        box = region(*corners.min(axis=0) - margin, *corners.max(axis=0) + margin + 1)
        if frame[box].size:
            self._exposures.append(_Exposure(spot, box, to_grey(frame[box]).astype(np.float32)))

    def forget(self, done: Array) -> None:
        """Stop on the symbols for which `done`, in the order of `outlines`, is true."""
        self._exposures = list(compress(self._exposures, ~done))

    def update(self, frame: Array, books: Sequence[Codebook]) -> list[Spot]:
        """Add a frame, and return the spots that can now be read, as their averages look."""
        if not self._exposures:
            return []
        self.forget(likeness([e.spot for e in self._exposures], frame) < LEAST_LIKENESS)
        for exposure in self._exposures:
            cv2.accumulate(to_grey(frame[exposure.box]), exposure.total)
            exposure.frames += 1
        due = [exposure for exposure in self._exposures if exposure.frames in TRY_AT_FRAMES]
        if not due:
            return []
        average = np.zeros(frame.shape[:2], np.uint8)
        for exposure in due:
            average[exposure.box] = np.rint(exposure.total / exposure.frames)
        warps = np.array([warp_of(exposure.spot.corners) for exposure in due])
        reads, _ = decode(Pyramid(average), warps, books)
        self.forget(np.array([e.frames >= TRY_AT_FRAMES[-1] for e in self._exposures]))
        return [Spot.at(read.corners, read, average) for read in reads]
