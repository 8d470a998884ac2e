"""Finds the card in the middle of a picture by its edges, though it is tilted and partly covered.

Its corners are only rough. Lines are homogeneous, with the picture's middle at 0, 0.
"""

import cv2
import numpy as np

from scanner.faces import geometry, rectangles
from scanner.pixels import Array, grey_at, grown

LONGER_SIDE_PX = 400
SHORTEST_PX, NARROWEST_PX = 12, 45  # of a piece of an edge, and of a card
MOST_LINES, MOST_TRIED = 28, 40
ON_LINE_PX = 1.5
OPPOSITE, SQUARE = -0.94, 0.35  # cosines between the sides' outward directions
STRETCH = 1.12, 1.75  # a tilted card's length over its width
LEAST_SIDE, LEAST_SIDES = 0.4, 0.8  # the share of each side that is an edge, and of all four
PRINTED = 0.012  # detail, as a share of the brightness: a facedown sleeve has less
_ALONG = np.linspace(0.06, 0.94, 16)[:, None]


def card_in_the_middle(frame: Array) -> Array | None:
    """Its corners, with a short side first."""
    grey, zoom = grey_at(frame, LONGER_SIDE_PX)
    size = grey.shape[::-1]
    if min(size) < NARROWEST_PX:
        return None
    grey = cv2.convertScaleAbs(grey, alpha=255 / max(float(np.percentile(grey, 99)), 1))
    ends = rectangles.segments(grey[..., None], SHORTEST_PX).view(np.float32).reshape(-1, 2, 2)
    middle, drawn = np.divide(size, 2), np.zeros_like(grey)
    cv2.polylines(drawn, list(np.rint(ends).astype(np.int32)), False, 1, 3)
    guesses = _quadrilaterals(_longest_lines(ends - middle)) + middle
    along = guesses[:, :, None] + _ALONG * (np.roll(guesses, -1, axis=1) - guesses)[:, :, None]
    x, y = np.moveaxis(np.rint(np.clip(along, 0, np.subtract(size, 1))).astype(int), -1, 0)
    shares = drawn[y, x].mean(axis=2)
    good = guesses[(shares.min(axis=1) >= LEAST_SIDE) & (shares.mean(axis=1) >= LEAST_SIDES)]
    for corners in sorted(good, key=geometry.area, reverse=True)[:MOST_TRIED]:
        if _is_printed(grey, corners):
            return np.asarray(corners / zoom)
    return None


def _longest_lines(ends: Array) -> Array:
    """From segments (n, 2, 2), longest first, to lines (m, 3) whose normals point outwards."""
    points = np.concatenate([ends, np.ones((len(ends), 2, 1))], axis=2)
    lines: list[Array] = []
    for first, second in points:
        if len(lines) < MOST_LINES and not any(
            max(abs(line @ first), abs(line @ second)) < ON_LINE_PX for line in lines
        ):
            line = np.cross(first, second)
            lines.append(line / np.hypot(*line[:2]) * (-1 if line[2] > 0 else 1))
    return np.reshape(lines, (-1, 3))


def _quadrilaterals(lines: Array) -> Array:
    """The corners (n, 4, 2) of those round the middle with a card's shape, short side first."""
    cosines = lines[:, :2] @ lines[:, :2].T
    a, c = np.nonzero(np.triu(cosines < OPPOSITE))
    apart = -lines[a, 2] - lines[c, 2]
    stretch = apart[:, None] / np.maximum(apart, 1)
    fits = (np.abs(cosines[np.ix_(a, a)]) < SQUARE) & (apart > NARROWEST_PX)
    ends, sides = np.nonzero(fits & (STRETCH[0] < stretch) & (stretch < STRETCH[1]))
    round_it = lines[np.stack([a[sides], a[ends], c[sides], c[ends]], axis=1)]
    corners = np.cross(round_it, np.roll(round_it, -1, axis=1))
    return np.asarray(corners[..., :2] / corners[..., 2:])


def _is_printed(grey: Array, corners: Array) -> bool:
    card = geometry.warp(grey, grown(corners, 0.85), (48, 64)).astype(np.float32)
    detail = np.abs(cv2.GaussianBlur(card, (0, 0), 0.7) - cv2.GaussianBlur(card, (0, 0), 2))
    return bool(np.median(detail) > PRINTED * card.mean())
