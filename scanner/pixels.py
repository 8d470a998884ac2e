"""Frames, and outlines in them."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
LONGEST_SIDE_PX = 32_000  # cv2.remap takes no more


def centre(corners: Array) -> Array:
    """The middle (..., 2) of corners (..., 4, 2)."""
    return np.asarray(corners.sum(axis=-2) / 4)


def side(corners: Array) -> Array:
    """The mean side in pixels (...) of corners (..., 4, 2)."""
    edges = corners - corners[..., [1, 2, 3, 0], :]
    return np.asarray(np.hypot(edges[..., 0], edges[..., 1]).sum(axis=-1) / 4)


def same_place(these: Array, those: Array) -> Array:
    """For corners (n, 4, 2) and (m, 4, 2), whether either's middle is inside the other, (n, m)."""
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


def grey_at(frame: Array, longer_side_px: int) -> tuple[Array, float]:
    """The frame in grey at this size, and the zoom that gave it."""
    zoom = longer_side_px / max(frame.shape)
    size = [max(1, round(side * zoom)) for side in frame.shape[1::-1]]
    return cv2.resize(to_grey(frame), size, interpolation=cv2.INTER_AREA), zoom
