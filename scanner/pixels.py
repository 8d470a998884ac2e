"""Frames, and outlines in them."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Box = tuple[int, int, int, int]  # left, top, width and height
Region = tuple[slice, slice]  # rows and columns

LONGEST_SIDE_PX = 32_000  # cv2.remap takes no more
ASPECT = 88 / 63  # a card's length over its width


def centre(corners: Array) -> Array:
    """The middle (..., 2) of corners (..., 4, 2)."""
    return np.asarray(corners.sum(axis=-2) / 4)


def side(corners: Array) -> Array:
    """The mean side in pixels (...) of corners (..., 4, 2)."""
    edges = corners - corners[..., [1, 2, 3, 0], :]
    return np.asarray(np.hypot(edges[..., 0], edges[..., 1]).sum(axis=-1) / 4)


def axes_of(corners: Array) -> tuple[Array, Array]:
    """From the left side of an outline to its right, and from its top to its bottom."""
    first, second, third, fourth = corners
    return (second - first + third - fourth) / 2, (fourth - first + third - second) / 2


def grown(corners: Array, times: float) -> Array:
    """Corners (..., 4, 2), this many times as far from their middle."""
    middle = corners.mean(axis=-2, keepdims=True)
    return np.asarray(middle + times * (corners - middle))


def same_place(these: Array | Sequence[Array], those: Array | Sequence[Array]) -> Array:
    """For corners (n, 4, 2) and (m, 4, 2), whether either's middle is inside the other, (n, m)."""
    these, those = np.reshape(these, (-1, 4, 2)), np.reshape(those, (-1, 4, 2))
    a, b = (corners[..., 0] + 1j * corners[..., 1] for corners in (these, those))
    middles_a, middles_b = a.mean(axis=1), b.mean(axis=1)
    same = abs(middles_a[:, None] - middles_b) < np.maximum(side(these)[:, None], side(those))
    i, j = np.nonzero(same)  # only near pairs need the exact test
    same[i, j] = _holds(a[i], middles_b[j]) | _holds(b[j], middles_a[i])
    return np.asarray(same)


def _holds(corners: Array, points: Array) -> Array:
    """Whether each outline (n, 4) holds its point (n,), all as complex numbers."""
    edges = corners[:, [1, 2, 3, 0]] - corners
    # A point inside is on the same side of every edge, whichever way round they run.
    sides = ((points[:, None] - corners) * edges.conj()).imag
    return np.asarray((sides > 0).all(axis=1) | (sides < 0).all(axis=1))


def region(left: float, top: float, right: float, bottom: float) -> Region:
    """The part of a picture between these edges, which may lie outside it."""
    rows = slice(max(0, int(top)), max(0, int(bottom)))
    return rows, slice(max(0, int(left)), max(0, int(right)))


def fill(picture: Array, outline: Array, value: int = 1) -> Array:
    """Paints the inside of a convex outline, in place."""
    return cv2.fillConvexPoly(picture, np.rint(outline).astype(np.int32), (value,))


def dilated(mask: Array, by: int) -> Array:
    """The mask, and all that is within this many pixels of it."""
    return cv2.dilate(mask.view(np.uint8), np.ones((2 * by + 1,) * 2, np.uint8)).view(mask.dtype)


def checked(frame: object) -> Array:
    """The frame as (height, width) or (height, width, 3 or 4), or a ValueError that says why."""
    if not isinstance(frame, np.ndarray):
        raise ValueError(f"A frame must be a NumPy array, not {type(frame).__name__}.")
    if frame.dtype != np.uint8:
        raise ValueError(f"A frame must hold uint8 values, not {frame.dtype}.")
    if frame.ndim == 3 and frame.shape[2] == 1:
        frame = frame[..., 0]
    if frame.ndim != 2 and not (frame.ndim == 3 and frame.shape[2] in (3, 4)):
        raise ValueError(f"A frame must be grey or BGR, but its shape is {frame.shape}.")
    if frame.size == 0:
        raise ValueError(f"The frame is empty: its shape is {frame.shape}.")
    if max(frame.shape) > LONGEST_SIDE_PX:
        raise ValueError(f"A frame may be {LONGEST_SIDE_PX} pixels a side, not {max(frame.shape)}.")
    return np.ascontiguousarray(frame)


def to_grey(frame: object) -> Array:
    """The frame as (height, width) uint8."""
    image = checked(frame)
    return image if image.ndim == 2 else cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)


def resized(picture: Array, size: Sequence[int]) -> Array:
    """At this width and height. Shrinking averages the pixels, and skips none."""
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def zoomed(picture: Array, zoom: float) -> Array:
    return resized(picture, [max(1, round(side * zoom)) for side in picture.shape[1::-1]])


def grey_at(frame: Array, longer_side_px: int) -> tuple[Array, float]:
    """The frame in grey at this size, and the zoom that gave it."""
    zoom = longer_side_px / max(frame.shape)
    return zoomed(to_grey(frame), zoom), zoom


def steepness(grey: Array, sigma_px: float) -> Array:
    """Each pixel's slope after this blur, in grey levels a pixel."""
    smooth = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), sigma_px)
    across, down = (cv2.Sobel(smooth, -1, *way, scale=1 / 8) for way in ((1, 0), (0, 1)))
    return cv2.magnitude(across, down)
