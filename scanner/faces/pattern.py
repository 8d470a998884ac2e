"""A card's pattern of light and dark, with the lighting and the printing's contrast taken out.

Patterns are compared block by block, so that a token, a glint or another card spoils only the
blocks that it covers.
"""

import cv2
import numpy as np

from scanner.faces import geometry
from scanner.pixels import Array

COLUMNS, ROWS = 8, 11
BLOCKS = COLUMNS * ROWS
COARSE = (8 * COLUMNS, 8 * ROWS)  # enough to tell art apart
FINE = (16 * COLUMNS, 16 * ROWS)  # enough to tell titles apart
GRAIN_SIGMA_PX, SHADING_SIGMA_PX, CONTRAST_SIGMA_PX = 0.6, 2.2, 3.0
NOISE_GREY = 2.0  # fainter detail is not made any stronger
MIDDLE, SPREAD = 128, 48  # how a pattern is stored in bytes
PLAIN = 0.45 * SPREAD  # a block that varies less than this has nothing to compare


def pattern_of(card: Array) -> Array:
    """From an upright grey card of any size, to uint8 of the same size."""
    grey = card.astype(np.float32)
    detail: Array = cv2.GaussianBlur(grey, (3, 3), GRAIN_SIGMA_PX)
    detail -= cv2.GaussianBlur(grey, (11, 11), SHADING_SIGMA_PX)
    power = cv2.GaussianBlur(detail * detail, (13, 13), CONTRAST_SIGMA_PX)
    even = detail / np.sqrt(power + NOISE_GREY**2)
    return np.asarray(np.clip(even * SPREAD + MIDDLE, 0, 255), np.uint8)


def coarse_pattern(fine_card: Array) -> Array:
    return pattern_of(cv2.resize(fine_card, COARSE, interpolation=cv2.INTER_AREA))


def blocks_of(patterns: Array) -> Array:
    """From (..., height, width) to (..., BLOCKS, pixels), so that a dot product is a correlation.

    A plain block comes out shorter than 1, and so it matches nothing well.
    """
    *many, height, width = patterns.shape
    grid = patterns.reshape(*many, ROWS, height // ROWS, COLUMNS, width // COLUMNS)
    blocks = grid.swapaxes(-2, -3).astype(np.float32, order="C").reshape(*many, BLOCKS, -1)
    blocks -= blocks.mean(axis=-1, keepdims=True)
    lengths = np.sqrt(np.einsum("...i,...i", blocks, blocks))[..., None]
    blocks /= np.maximum(lengths, PLAIN * blocks.shape[-1] ** 0.5)
    return np.asarray(blocks)


def correlation(these: Array, those: Array) -> Array:
    """For each block, from -1 to 1."""
    return np.asarray(np.einsum("...i,...i", these, those))


class Picture:
    """A grey picture, from which a card of any size can be cut without skipping pixels."""

    def __init__(self, grey: Array) -> None:
        self.size = grey.shape[1], grey.shape[0]
        self._halvings = [grey]

    def _halved(self, times: int) -> Array:
        while len(self._halvings) <= times:
            self._halvings.append(cv2.pyrDown(self._halvings[-1]))
        return self._halvings[times]

    def card(self, corners: Array) -> Array:
        """Upright, at the `FINE` size."""
        times = max(0, int(np.log2(geometry.width(corners) / FINE[0] + 1e-6) + 0.25))
        return geometry.warp(self._halved(times), corners / 2**times, FINE)

    def shrunk(self, zoom: float) -> Array:
        """A pixel at x here is at x / zoom in the picture."""
        times = max(0, int(-np.log2(zoom) - 0.01))
        rest = zoom * 2**times
        source = self._halved(times)
        if rest < 0.75:
            source = cv2.GaussianBlur(source, (3, 3), 0.35 / rest)
        size = max(3, int(self.size[0] * zoom)), max(3, int(self.size[1] * zoom))
        return cv2.warpAffine(source, np.array([[rest, 0, 0], [0, rest, 0]]), size)
