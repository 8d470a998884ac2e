"""Small array routines that several steps share."""

import numpy as np

from scanner.pixels import Array

# OpenBLAS shares a larger product among threads, which then spin and double the CPU time.
SINGLE_THREAD_MULTIPLIES = 250_000


def product(rows: Array, matrix: Array) -> Array:
    """`rows` (n, m) times `matrix` (m, k), in blocks that stay on the calling thread."""
    step = max(1, SINGLE_THREAD_MULTIPLIES // matrix.size)
    result = np.empty((len(rows), matrix.shape[1]), np.float32)
    for start in range(0, len(rows), step):
        np.matmul(rows[start : start + step], matrix, out=result[start : start + step])
    return result


def unit_rows(rows: Array) -> Array:
    """Rows (n, m) with zero mean and unit length, so that dot products are correlations."""
    centred = rows - np.einsum("nm->n", rows)[:, None] / np.float32(rows.shape[1])
    return np.asarray(centred / np.sqrt(np.einsum("nm,nm->n", centred, centred) + 1e-6)[:, None])


def spans(starts: Array, stops: Array) -> tuple[Array, Array]:
    """Every (i, j) with starts[i] <= j < stops[i], as two index arrays."""
    counts = stops - starts
    owners = np.repeat(np.arange(len(starts)), counts)
    return owners, np.arange(len(owners)) + np.repeat(stops - np.cumsum(counts), counts)


def near_pairs(points: Array, reach: Array) -> tuple[Array, Array]:
    """Every (i, j), in order of i, where points[j] is another point within reach[i] of points[i].

    Points (n, 2) are sorted into horizontal bands, so the work follows the number of neighbours.
    """
    if not len(points):
        return np.empty(0, int), np.empty(0, int)
    x, y = points.T
    band_px = 2 * float(np.median(reach))
    stride = float(np.ptp(x) + 2 * reach.max() + 1)
    keys = y // band_px * stride + x
    order = np.argsort(keys)
    first, last = ((y - reach) // band_px).astype(int), ((y + reach) // band_px).astype(int)
    seekers, bands = spans(first, last + 1)
    middles, widths = bands * stride + x[seekers], reach[seekers]
    visits, ranks = spans(*np.searchsorted(keys[order], [middles - widths, middles + widths]))
    i, j = seekers[visits], order[ranks]
    near = (i != j) & ((x[i] - x[j]) ** 2 + (y[i] - y[j]) ** 2 <= reach[i] ** 2)
    return i[near], j[near]
