"""A part of a picture, shrunk and stretched until the cards there have one size and shape."""

import math

import cv2
import numpy as np

from scanner.faces import geometry
from scanner.faces.features import CARD_PX
from scanner.faces.pattern import Picture
from scanner.pixels import ASPECT, Array, Box, axes_of

# (2, 2): pixels a card's width, in each direction. Seen from the side, it is less up the picture.
Shape = Array


def from_above(width: float) -> Shape:
    return np.eye(2) * width


def shape_of(corners: Array) -> Shape:
    across, down = axes_of(corners)
    axes, lengths, _ = np.linalg.svd(np.column_stack([across, down / ASPECT]))
    return np.asarray(axes * lengths @ axes.T)


def difference(shape: Shape, other: Shape) -> float:
    """As a share of the size, in the direction where it is greatest."""
    stretches = np.linalg.svd(np.linalg.solve(other, shape), compute_uv=False)
    return float(np.abs(np.log(stretches)).max())


class View:
    def __init__(self, picture: Picture, box: Box, shape: Shape) -> None:
        left, top, width, height = box
        self._zoom = CARD_PX * np.linalg.inv(shape)
        corners = np.add(geometry.corners_of((width, height)), (left + 0.5, top + 0.5)) @ self._zoom
        self._origin = corners.min(axis=0)
        size = np.maximum(corners.max(axis=0) - self._origin, 3).astype(int).tolist()

        zoom = math.sqrt(np.linalg.det(self._zoom))
        times = 2 ** max(0, int(-math.log2(zoom) - 0.01))
        x, y = left // times, top // times
        part = picture.shrunk(times)[y : y + height // times + 2, x : x + width // times + 2]
        if zoom * times < 0.75:
            part = cv2.GaussianBlur(part, (3, 3), 0.35 / (zoom * times))
        move = np.column_stack([self._zoom * times, self.into(np.array([x, y]) * times)])
        self.grey = cv2.warpAffine(part, move, size, borderMode=cv2.BORDER_REPLICATE)

    def into(self, places: Array) -> Array:
        """From the picture's pixels to its own."""
        return np.asarray(places @ self._zoom - self._origin)

    def back(self, places: Array) -> Array:
        return np.asarray((places + self._origin) @ np.linalg.inv(self._zoom))
