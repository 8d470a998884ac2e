"""Step 1: find finder patterns, the three nested squares in a symbol's corners.

At a pixel a module their rings are too blurred to count, as decoding libraries do, but the
picture still correlates with a blurred template. Each scale is searched on a copy of the frame
shrunk to one pixel a module.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from scanner.pixels import Array
from scanner.qr.arrays import near_pairs, product, unit_rows
from scanner.qr.pyramid import Pyramid

SCALE_STEP = 1.25  # one search covers about 12% either side of its scale
SCALES = tuple(SCALE_STEP**step for step in range(12))  # pixels a module, 1 to 11.6

RADIUS = 4  # of the templates, in modules: the finder and the light ring round it
FROM_MIDDLE = np.hypot(*np.indices((2 * RADIUS + 1,) * 2) - RADIUS)  # of each of their pixels
DISC = FROM_MIDDLE <= RADIUS + 0.2
BLUR = 0.55  # of the templates, in modules
BACKGROUND_BLUR, BACKGROUND_SHARE = 1.5, 0.6  # taken from the kernel, so plain blobs score less
SLANT, SLANT_STEP = 1.18, 45  # slanted templates: their stretch, and degrees between its axes
STRIP_PIXELS = 100_000  # filtered at a time, so that the work stays in the processor's cache
CONTRAST_WINDOW = np.ones((7, 7), np.uint8)
CONTRAST_FLOOR = 12  # grey levels; keeps noise on a plain surface from scoring
LEAST_ROUND_SCORE = 0.55  # response to the finder averaged over all turns, over local contrast
LEAST_SQUARE_SCORE = 0.61  # correlation with the best-fitting turned finder
# These bound the work on a busy picture, at what a sheet of labels or a table of cards can hold.
SHEET_PIXELS_A_FINDER, SHEET_FINDERS, TABLE_PIXELS_A_FINDER = 200, 300, 4000
PEAKS_A_FINDER = 1.6
SAME_FINDER_MODULES = 1.5


@dataclass(frozen=True)
class Finders:
    """Likely finder patterns: `points` (n, 2) in pixels, `scales` (n,) and `scores` (n,)."""

    points: Array
    scales: Array
    scores: Array

    def __getitem__(self, chosen: Array) -> "Finders":
        return Finders(self.points[chosen], self.scales[chosen], self.scores[chosen])


def find_finders(pyramid: Pyramid, scales: Iterable[float]) -> Finders:
    """The finder patterns near any of these scales, each once."""
    fits = min(pyramid.grey.shape) / (4 * RADIUS)
    rows = [_search(pyramid, scale) for scale in scales if scale <= fits]
    table = np.concatenate([np.empty((0, 4)), *rows])
    found = Finders(table[:, :2], table[:, 2], table[:, 3])
    if len(rows) < 2:
        return found
    a, b = near_pairs(found.points, SAME_FINDER_MODULES * found.scales)
    alike = abs(np.log(found.scales[a] / found.scales[b])) < 2 * np.log(SCALE_STEP)
    kept = np.ones(len(table), bool)
    kept[a[alike & (found.scores[a] < found.scores[b])]] = False
    return found[kept]


def _search(pyramid: Pyramid, scale: float) -> Array:
    """Rows (n, 4) of x, y, scale and score for the finders near one scale."""
    small = pyramid.shrunk(scale)
    points = _round_peaks(small)
    templates, sizes = _square_templates()
    fits = product(unit_rows(_discs(small, points)), templates)
    best = fits.argmax(axis=1)
    scores = fits[np.arange(len(best)), best]
    kept = _strongest(scores, LEAST_SQUARE_SCORE, _most_finders(small))
    return np.column_stack([(points + 0.5) * scale - 0.5, sizes[best] * scale, scores])[kept]


def _discs(small: Array, points: Array) -> Array:
    """The pixels (n, m) of `DISC` round each point, interpolated.

    cv2.remap is no faster at this size, and wakes a pool of threads that then spin.
    """
    height, width = small.shape
    x, y = np.clip(points, RADIUS, (width - RADIUS - 1.001, height - RADIUS - 1.001)).T
    left, top = x.astype(int), y.astype(int)
    steps = np.arange(-RADIUS, RADIUS + 2)
    at = (steps[:, None] * width + steps)[..., None] + (top * width + left)
    block = small.ravel().take(at).astype(np.float32)  # (10, 10, n)
    block = block[:-1] + (y - top).astype(np.float32) * (block[1:] - block[:-1])
    block = block[:, :-1] + (x - left).astype(np.float32) * (block[:, 1:] - block[:, :-1])
    return np.ascontiguousarray(block[DISC].T)


def _most_finders(small: Array) -> int:
    crowded = SHEET_FINDERS + small.size // TABLE_PIXELS_A_FINDER
    return min(crowded, 3 + small.size // SHEET_PIXELS_A_FINDER)


def _round_peaks(small: Array) -> Array:
    """The places (n, 2), between pixels, that look most like a finder at any turn."""
    height, width = small.shape
    rows = max(STRIP_PIXELS // width - 2 * RADIUS, 6 * RADIUS)
    strips = []
    for top in range(0, height - 2 * RADIUS, rows):
        peaks = _strip_peaks(small[top : top + rows + 2 * RADIUS])
        peaks[1] += top
        strips.append(peaks)
    x, y, score, middle, left, right, above, below = np.hstack(strips)
    kept = _strongest(score, 0, int(PEAKS_A_FINDER * _most_finders(small)))
    x, y = x + _vertex(left, middle, right), y + _vertex(above, middle, below)
    return np.column_stack([x[kept], y[kept]]).astype(np.float32)


def _strip_peaks(strip: Array) -> Array:
    """Columns (8, n) for each peak: x, y, score, and the response there and on its four sides."""
    width = strip.shape[1]
    response = cv2.filter2D(strip.astype(np.float32), -1, _round_kernel())
    # Local range stands in for local deviation, as it takes a tenth of the time.
    contrast = cv2.morphologyEx(strip, cv2.MORPH_GRADIENT, CONTRAST_WINDOW).astype(np.float32)
    contrast += CONTRAST_FLOOR
    scores = (response / contrast).ravel()
    first = RADIUS * width
    at = first + np.flatnonzero(scores[first:-first] > LEAST_ROUND_SCORE)
    around = response.ravel()[at + np.array([0, -1, 1, -width, width])[:, None]]
    top = around[0] >= around.max(axis=0)
    y, x = np.divmod(at[top], width)
    return np.vstack([x, y, scores[at[top]], around[:, top]])


def _vertex(before: Array, top: Array, after: Array) -> Array:
    """Where the parabola through three neighbouring values peaks, from the middle one."""
    return np.asarray((after - before) / (2 * (2 * top - before - after) + 1e-3))


def _strongest(scores: Array, least: float, most: int) -> Array:
    passed = np.flatnonzero(scores >= least)
    if len(passed) <= most:
        return passed
    return passed[np.argpartition(-scores[passed], most)[:most]]


def _draw(shape: Array, blur: float) -> Array:
    """A blurred finder (9, 9), where `shape` (2, 2) takes pixels to its modules."""
    fine, pad = 5, 4
    steps = np.arange((2 * (RADIUS + pad) + 1) * fine)
    pixels = np.array(np.meshgrid(*[(steps - steps.mean()) / fine] * 2))
    ring = abs(np.einsum("ij,jyx->iyx", shape, pixels)).max(axis=0).round()
    # Beyond the separator lies quiet zone on two sides and data on the others.
    light = np.array([0, 0, 1, 0, 1, 0.75], np.float32)[np.minimum(ring, 5).astype(int)]
    blurred = cv2.GaussianBlur(light, (0, 0), blur * fine)
    small = cv2.resize(blurred, None, fx=1 / fine, fy=1 / fine, interpolation=cv2.INTER_AREA)
    return np.asarray(small[pad:-pad, pad:-pad])


def _turn(degrees: float) -> Array:
    return cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2]


@cache
def _round_kernel() -> Array:
    """The finder averaged over all turns, (9, 9), with zero mean and unit norm."""
    turns = [_turn(degrees) for degrees in range(0, 90, 10)]
    mean = sum(_draw(t, BLUR) - BACKGROUND_SHARE * _draw(t, BACKGROUND_BLUR) for t in turns)
    disc = np.clip(RADIUS + 1 - FROM_MIDDLE, 0, 1)
    kernel = (mean - np.average(mean, weights=disc)) * disc
    return np.asarray(kernel / np.linalg.norm(kernel), np.float32)


@cache
def _square_templates() -> tuple[Array, Array]:
    """Finders at many turns, sizes and slants (m, k), and their sizes (k,)."""
    stretches = [(np.eye(2) / size, size) for size in (0.88, 1, 1.13)]
    stretches += [
        (np.diag([1 / SLANT, SLANT]) @ _turn(axis), 1) for axis in range(0, 180, SLANT_STEP)
    ]
    shapes = [(_turn(d) @ stretch, size) for stretch, size in stretches for d in range(0, 90, 15)]
    templates = unit_rows(np.array([_draw(shape, BLUR)[DISC] for shape, _ in shapes]))
    sizes = np.array([size for _, size in shapes])
    return templates.T.copy(), sizes
