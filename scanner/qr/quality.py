"""Measures a picture's symbols, focus and glare, whether or not anything in it can be read."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from scanner.detection import Detection
from scanner.pixels import Array, Box, dilated, region, same_place, side, steepness
from scanner.qr.align import align, refit
from scanner.qr.deblur import deblur
from scanner.qr.finders import SCALE_STEP, SCALES, find_finders
from scanner.qr.locate import locate
from scanner.qr.optics import BLURS
from scanner.qr.pyramid import Pyramid, corners_of, lattice, px_per_module
from scanner.qr.search import SURE_SCORE

TINY_SCALES = (SCALE_STEP**-2, SCALE_STEP**-1)  # too small to read, but not to see
MOST_SYMBOLS = 128
FIT_ROUNDS, FIT_TURNS = 3, 6
FINDER_CENTRES = np.array([(-7, 7, -7), (-7, -7, 7), (1, 1, 1)], np.float32)
ROUND_FINDER = lattice(np.arange(-4.5, 5, 1.5)) * np.array([[1], [1], [0]], np.float32)

EDGE_BLURS_PX = (1.0, 3.0)  # an edge's slope under these two blurs tells its own
LEAST_EDGE_SLOPE = 2.5  # grey levels a pixel, under the wider blur
FEWEST_EDGE_PIXELS = 200

BURNT_GREY = 250
HALO_GREY, HALO_PX = 205, 9  # a reflection fades out, where white paper has a sharp edge
LEAST_GLARE_PX = 21
MOST_GLARE_SHARE = 0.25  # of the frame; anything larger is a white table


@dataclass(frozen=True)
class Symbols:
    """The symbols in view. Each array has one row for each."""

    corners: Array
    scales: Array  # pixels a module
    blurs: Array  # sigma in modules, along the worse axis
    paper: Array  # grey level
    washes: Array  # ink's grey level over paper's, at the palest finder pattern


def measure_symbols(grey: Array, reads: Sequence[Detection]) -> Symbols | None:
    """The version-1 symbols in the picture, down to about 0.7 pixels a module, if there are any."""
    pyramid = Pyramid(grey)
    warps, scores = locate(pyramid, find_finders(pyramid, TINY_SCALES + SCALES))
    found, read = corners_of(warps), np.reshape([read.corners for read in reads], (-1, 4, 2))
    # The data of a code of another version holds chance likenesses of small symbols.
    specks = same_place(found, read) & (side(found)[:, None] < side(read) / 2)
    warps = warps[(scores >= SURE_SCORE) & ~specks.any(axis=1)][:MOST_SYMBOLS]
    if not len(warps):
        return None
    fits = align(pyramid, warps)
    for _ in range(FIT_ROUNDS):
        fits = refit(pyramid, fits, deblur(fits, FIT_TURNS))
    ink = pyramid.sample(warps, FINDER_CENTRES)
    surrounds = (FINDER_CENTRES[:, :, None] + ROUND_FINDER[:, None]).reshape(3, -1)
    paper = pyramid.sample(warps, surrounds).reshape(len(warps), 3, -1).max(axis=2)
    return Symbols(
        corners=corners_of(warps),
        scales=px_per_module(warps),
        blurs=BLURS[fits.blurs.max(axis=1)],
        paper=paper.mean(axis=1),
        washes=(ink / np.maximum(paper, 1)).max(axis=1),
    )


def edge_blur_px(grey: Array) -> float | None:
    """The sigma of the blur on the picture's sharper edges, or None if it has no edges."""
    fine, coarse = (steepness(grey, sigma) for sigma in EDGE_BLURS_PX)
    on_edge = coarse >= max(LEAST_EDGE_SLOPE, np.percentile(coarse[::4, ::4], 98))
    if np.count_nonzero(on_edge) < FEWEST_EDGE_PIXELS:
        return None
    # A blurred step's slope is inverse to its total blur, and variances add.
    ratio = max(float(np.percentile(fine[on_edge] / coarse[on_edge], 75)), 1.01) ** 2
    narrow, wide = (sigma**2 for sigma in EDGE_BLURS_PX)
    return float(np.sqrt(max((wide - ratio * narrow) / (ratio - 1), 0)))


def reflections(grey: Array) -> list[Box]:
    """Burnt-out patches that are large enough to hide a label, largest first."""
    burnt = (cv2.blur(grey, (3, 3)) >= BURNT_GREY).astype(np.uint8)
    solid = cv2.morphologyEx(burnt, cv2.MORPH_OPEN, np.ones((LEAST_GLARE_PX,) * 2, np.uint8))
    if burnt.mean() > MOST_GLARE_SHARE:
        return []
    stats = cv2.connectedComponentsWithStats(solid)[2][1:].tolist()
    boxes, reach = [], 2 * HALO_PX
    for x, y, width, height, _ in sorted(stats, key=lambda row: -row[4]):
        near = region(x - reach, y - reach, x + width + reach, y + height + reach)
        halo = grey[near][dilated(solid[near], HALO_PX) > burnt[near]]
        if halo.size and np.median(halo) >= HALO_GREY:
            boxes.append((x, y, width, height))
    return boxes
