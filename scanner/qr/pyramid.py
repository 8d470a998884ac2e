"""One grey frame at several sizes, and sampling it through warps.

A warp is a 3 x 3 homography from a symbol's (u, v) in modules to pixels.
"""

import cv2
import numpy as np

from scanner.pixels import Array, resized, side
from scanner.qr.symbol import CORNERS, MODULES

FINEST_PX = 1.6  # a symbol is sampled from the smallest octave with this many pixels a module
SMALLEST_OCTAVE_PX = 16
BLOCK_SAMPLES = 150_000  # taken at a time; more spill out of the processor's cache


class Pyramid:
    """A grey frame and its halvings, made when they are first needed."""

    def __init__(self, grey: Array) -> None:
        self.grey = grey
        self._octaves = [grey]
        self._deepest = max(0, int(np.log2(min(grey.shape) / SMALLEST_OCTAVE_PX)))

    def _octave(self, depth: int) -> Array:
        while len(self._octaves) <= depth:
            height, width = (n // 2 for n in self._octaves[-1].shape)
            even = self._octaves[-1][: 2 * height, : 2 * width]
            self._octaves.append(resized(even, (width, height)))
        return self._octaves[depth]

    def shrunk(self, factor: float) -> Array:
        """The frame `factor` times smaller. Halving first keeps it fast and free of aliasing."""
        depth = min(max(int(np.log2(factor) + 0.1), 0), self._deepest)
        zoom = 2**depth / factor
        octave = self._octave(depth)
        return octave if zoom == 1 else cv2.resize(octave, None, fx=zoom, fy=zoom)

    def sample(self, warps: Array, places: Array, interpolation: int = cv2.INTER_CUBIC) -> Array:
        """Grey levels (n, m) float32 at places (3, m) on each of the symbols at warps (n, 3, 3)."""
        depths = np.log2(np.maximum(px_per_module(warps) / FINEST_PX, 1)).astype(int)
        depths = np.minimum(depths, self._deepest)
        samples = np.empty((len(warps), places.shape[1]), np.float32)
        step = max(1, BLOCK_SAMPLES // places.shape[1])
        for depth in np.unique(depths).tolist():
            zoom = 0.5**depth
            to_octave = np.array([[zoom, 0, (zoom - 1) / 2], [0, zoom, (zoom - 1) / 2], [0, 0, 1]])
            chosen = np.flatnonzero(depths == depth)
            for start in range(0, len(chosen), step):
                rows = chosen[start : start + step]
                x, y, w = ((to_octave @ warps[rows]).astype(np.float32) @ places).swapaxes(0, 1)
                samples[rows] = _remap(self._octave(depth), x / w, y / w, interpolation)
        return samples


def _remap(image: Array, x: Array, y: Array, interpolation: int) -> Array:
    maps = x, y
    if interpolation == cv2.INTER_LINEAR:
        # With fixed-point maps it stays on this thread; waking the pool costs more than the work.
        maps = cv2.convertMaps(x, y, cv2.CV_16SC2)
    return cv2.remap(image, *maps, interpolation, borderMode=cv2.BORDER_REPLICATE)


def lattice(steps: Array) -> Array:
    """Every (u, v, 1) with u and v among `steps`, row by row, as (3, m) float32."""
    u, v = np.meshgrid(steps, steps)
    return np.array([u.ravel(), v.ravel(), np.ones(u.size)], np.float32)


def project(warps: Array, places: Array) -> Array:
    """The pixels (n, m, 2) of places (m, 2) through warps (n, 3, 3)."""
    points = places @ warps[:, :, :2].swapaxes(1, 2) + warps[:, None, :, 2]
    return np.asarray(points[..., :2] / points[..., 2:])


def corners_of(warps: Array) -> Array:
    """The corners (n, 4, 2) of the symbols at warps (n, 3, 3)."""
    return project(warps, CORNERS)


def warp_of(corners: Array) -> Array:
    """The warp (3, 3) of a symbol with these corners (4, 2)."""
    return cv2.getPerspectiveTransform(CORNERS.astype(np.float32), corners.astype(np.float32))


def px_per_module(warps: Array) -> Array:
    """The scale (n,) of the symbols at warps (n, 3, 3)."""
    return side(corners_of(warps)) / MODULES
