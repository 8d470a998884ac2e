"""One pass over a grey picture, and the memory of which scales are worth searching."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress

import cv2
import numpy as np

from scanner.detection import Read
from scanner.pixels import Array, same_place, side
from scanner.qr.codebook import Codebook
from scanner.qr.decode import decode, decode_crops
from scanner.qr.finders import SCALE_STEP, SCALES, find_finders
from scanner.qr.libraries import read_zxing
from scanner.qr.locate import locate
from scanner.qr.pyramid import Pyramid, corners_of
from scanner.qr.symbol import MODULES

SURE_SCORE = 0.68  # from `locate`; above it an unread candidate is taken to be a real symbol
SCALE_REACH = 0.5  # in scale steps: how far from a symbol's own scale it is sought
BLANK_GREY = 160


@dataclass
class Findings:
    """What was read, and the corners (4, 2) of symbols that were seen but not read."""

    reads: list[Read] = field(default_factory=list)
    unread: list[Array] = field(default_factory=list)

    @property
    def outlines(self) -> list[Array]:
        return [read.corners for read in self.reads] + self.unread


def search_fine(grey: Array, scales: Iterable[float], books: Sequence[Codebook]) -> Findings:
    """The version-1 symbols near these scales."""
    pyramid = Pyramid(grey)
    warps, scores = locate(pyramid, find_finders(pyramid, scales))
    reads, failed = decode(pyramid, warps, books)
    warps = warps[failed[scores[failed] >= SURE_SCORE]]
    late, failed = decode_crops(pyramid, warps)
    return Findings(_distinct(reads + late), list(corners_of(warps[failed])))


def add_plain(grey: Array, found: Findings) -> Findings:
    """Add whatever else zxing-cpp reads: other versions, inverted codes and very large ones.

    Most of its time goes on combining finder patterns, so those already read are painted out.
    """
    rest = blanked(grey, [read.corners for read in found.reads])
    reads = _distinct(found.reads + read_zxing(rest))
    solved = overlapping(found.unread, [read.corners for read in reads])
    return Findings(reads, list(compress(found.unread, ~solved)))


def blanked(grey: Array, outlines: Sequence[Array]) -> Array:
    """The picture without the symbols at these corners. The original is left alone."""
    if not outlines:
        return grey
    rest = grey.copy()
    for corners in np.rint(outlines).astype(np.int32):
        cv2.fillConvexPoly(rest, corners, (BLANK_GREY,))
    return rest


def overlapping(these: Sequence[Array], those: Sequence[Array]) -> Array:
    """For the corners of each of these symbols, whether one of those lies in the same place."""
    if not these or not those:
        return np.zeros(len(these), bool)
    return np.asarray(same_place(these, those).any(axis=1))


def _distinct(reads: list[Read]) -> list[Read]:
    """The first read in each place."""
    if len(reads) < 2:
        return reads
    corners = np.array([read.corners for read in reads])
    repeats = np.tril(same_place(corners, corners), -1).any(axis=1)
    return [reads[index] for index in np.flatnonzero(~repeats)]


def scales_of(outlines: Sequence[Array], reach: float = SCALE_REACH) -> set[float]:
    """The searches that find symbols of the size of these."""
    if not outlines:
        return set()
    sizes = np.maximum(side(np.array(outlines)) / MODULES, SCALES[0])
    near = abs(np.log(sizes[:, None] / SCALES)) <= reach * np.log(SCALE_STEP)
    return {SCALES[index] for index in np.flatnonzero(near.any(axis=0))}
