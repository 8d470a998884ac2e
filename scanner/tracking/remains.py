"""Whether a card that is no longer recognised still lies where it lay, under other cards.

Copies look alike. So this is all that tells a card which was nudged from a second copy laid on it.
"""

from collections.abc import Iterable

import cv2
import numpy as np

from scanner.pixels import Array, fill, grown, resized
from scanner.tracking.surface import CHANGE_GREY, in_colour

SIZE = 42, 59  # cells of 1.5 mm
SLEEVE = 1.07  # a card with its sleeve's rim, against the card
LEAST_SHOWING, LEAST_ALIKE = 0.04, 0.6  # shares of the card, and of the part that shows


class Remains:
    def __init__(self, frame: Array, corners: Array) -> None:
        width, height = SIZE
        cells = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
        self._to_cells = cv2.getPerspectiveTransform(corners.astype(np.float32), cells)
        self._first = self._look(frame)

    def are_there(self, frame: Array, cards: Iterable[Array]) -> bool | None:
        """Whether what shows between the cards at these corners looks as it did, if any does."""
        hidden = np.zeros(SIZE[::-1], np.uint8)
        for corners in cards:
            in_cells = cv2.perspectiveTransform(grown(corners, SLEEVE)[None], self._to_cells)
            fill(hidden, in_cells.clip(-9999, 9999))
        shows = hidden == 0
        if shows.mean() < LEAST_SHOWING:
            return None
        alike = cv2.absdiff(self._look(frame), self._first).max(axis=2) <= CHANGE_GREY
        return bool(alike[shows].mean() >= LEAST_ALIKE)

    def _look(self, frame: Array) -> Array:
        """(rows, columns, 3). Taken at twice the size, so that fine print averages out."""
        fine = np.diag([2, 2, 1]) @ self._to_cells
        card = cv2.warpPerspective(frame, fine, (2 * SIZE[0], 2 * SIZE[1]))
        return in_colour(resized(card, SIZE))
