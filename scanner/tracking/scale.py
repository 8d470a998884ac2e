"""Whether a label is as large as it would be on the table. A lifted one is nearer the camera."""

import math
from collections import deque

import cv2
import numpy as np

from scanner.pixels import Array, centre, to_grey

MARKER_MM = 30
PRINTED_MM = (20, 25, MARKER_MM)  # labels, with their margin
SLOPE_SIZES = 12  # cards that lie closer together than this many labels say little of a tilt
SYMBOL_SHARE = 21 / 25
CARD_WIDTH_MM = 63


def printed_mm(width_sides: float) -> int:
    """The size of a label, from how many of its symbols would span its card."""
    size = CARD_WIDTH_MM / width_sides / SYMBOL_SHARE
    return min(PRINTED_MM, key=lambda mm: abs(math.log(mm / size)))


class Scale:
    """Sizes come from the markers, and from the cards that hands were seen to let go of."""

    def __init__(self) -> None:
        self._markers: dict[str, Array] = {}  # corners
        self._are_printed = False  # as Tableside prints them, and so of a known size
        # Each has its label's mm, its size by the markers', and its place.
        self._lying: deque[tuple[int, float, Array]] = deque(maxlen=15)

    def see_marker(self, frame: Array, payload: str, corners: Array) -> None:
        if payload not in self._markers:
            self._lying.clear()  # they were measured against other markers
            self._are_printed |= _is_on_blank_paper(frame, corners)
        self._markers[payload] = corners

    def learn(self, corners: Array, mm: int) -> None:
        self._lying.append((mm, self._relative_size(corners), centre(corners)))

    def error(self, corners: Array, mm: int, was_let_go: bool) -> float | None:
        """As a share of its size. None while nothing gives the table's scale."""
        alike = [(size, place) for other_mm, size, place in self._lying if other_mm == mm]
        expected = [self._usual_size(alike, corners)] if alike else []
        if self._markers:
            expected.append(mm / MARKER_MM)
            if was_let_go or not self._are_printed:  # they may be ordinary labels
                expected += [1.0, mm / PRINTED_MM[0]]
        size = self._relative_size(corners)
        return min((abs(size / other - 1) for other in expected), default=None)

    def _usual_size(self, lying: list[tuple[float, Array]], corners: Array) -> float:
        """With no markers, only the cards show how a tilted camera's scale changes."""
        sizes, places = (np.array(column) for column in zip(*lying, strict=True))
        if self._markers:
            return float(np.median(sizes))
        spread, doubt = places - places.mean(axis=0), (SLOPE_SIZES * _size(corners)) ** 2
        slope = np.linalg.solve(spread.T @ spread + doubt * np.eye(2), spread.T @ sizes)
        return float(np.median(sizes + (centre(corners) - places) @ slope))

    def _relative_size(self, corners: Array) -> float:
        """Against a marker in the same place; with no markers, in pixels."""
        if not self._markers:
            return _size(corners)
        places = np.array([centre(marker) for marker in self._markers.values()])
        # In perspective, this power of a size is linear over the picture.
        depths = np.array([_size(marker) for marker in self._markers.values()]) ** (2 / 3)
        middle = places.mean(axis=0)
        slope = np.linalg.lstsq(places - middle, depths - depths.mean(), rcond=0.1)[0]
        depth = max(1.0, depths.mean() + (centre(corners) - middle) @ slope)
        return float(_size(corners) / depth**1.5)


def _is_on_blank_paper(frame: Array, corners: Array) -> bool:
    """Whether there is white to both sides of a symbol, for as far as a printed marker has it."""
    strip = np.array([(16, 0), (40, 0), (40, 24), (16, 24)], np.float32)
    to_strip = cv2.getPerspectiveTransform(corners.astype(np.float32), strip)
    grey = to_grey(cv2.warpPerspective(frame, to_strip, (56, 24)))
    symbol, beside = grey[:, 16:40], np.hstack([grey[:, 3:13], grey[:, 43:53]])
    darkest, brightest = np.percentile(beside, (2, 98))
    return bool(darkest > symbol.mean() and brightest - darkest < symbol.std())


def _size(corners: Array) -> float:
    """The side of a square with the same area."""
    (ax, ay), (bx, by) = corners[2] - corners[0], corners[3] - corners[1]
    return math.sqrt(abs(ax * by - ay * bx) / 2)
