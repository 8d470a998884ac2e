"""Moves a card's corners until the picture there lines up with the card's image."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from scanner.faces import geometry, pattern
from scanner.faces.index import FaceIndex
from scanner.faces.pattern import COARSE, COLUMNS, ROWS, Picture
from scanner.pixels import Array

AGREES = 0.65  # the correlation of a block that is the same in both
ROUNDS = 4
SETTLED_PX = 0.6  # in the pattern
FIT_PX = 0.7
FEWEST_POINTS = 6
WINDOW = (11, 11)
_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 6, 0.05)
_CORNERS = geometry.corners_of(COARSE)
_GRID = np.mgrid[6 : COARSE[0] - 5 : 6j, 6 : COARSE[1] - 5 : 9j].reshape(2, -1).T.astype(np.float32)
_BLOCK_MIDDLES = (np.indices((ROWS, COLUMNS)).reshape(2, -1).T[:, ::-1] + 0.5).astype(np.float32)


@dataclass(eq=False)
class Match:
    """The picture at some corners, beside one image."""

    image: int
    corners: Array
    card: Array  # the picture there, upright and grey
    pattern: Array
    blocks: Array
    scores: Array  # each block's correlation with the image's

    @classmethod
    def at(cls, index: FaceIndex, picture: Picture, image: int, corners: Array) -> "Match":
        card = picture.card(corners)
        coarse = pattern.coarse_pattern(card)
        blocks = pattern.blocks_of(coarse)
        scores = pattern.correlation(blocks, index.blocks[:, image])
        return cls(image, corners, card, coarse, blocks, scores)

    @cached_property
    def agreeing(self) -> int:
        return int((self.scores > AGREES).sum())

    @cached_property
    def quality(self) -> float:
        return float(np.maximum(self.scores - 0.5, 0).sum())

    @cached_property
    def showing(self) -> Array:
        """A mask (BLOCKS,) of the part of the card that is in view: round the blocks that agree."""
        agrees = (self.scores > AGREES).reshape(ROWS, COLUMNS).astype(np.uint8)
        company = cv2.boxFilter(agrees, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
        mask = np.zeros((ROWS, COLUMNS), np.uint8)
        points = cv2.findNonZero(agrees * (company > 2))  # one or two agree by chance
        if points is not None:
            cv2.fillConvexPoly(mask, cv2.convexHull(points), 1)
        return mask.ravel() > 0

    @cached_property
    def outline(self) -> Array:
        """Round the part that is in view, in the picture's pixels."""
        middles = _BLOCK_MIDDLES[self.showing]
        if not len(middles):
            return self.corners[:1]
        squares = middles[:, None] + np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) - 1
        hull = cv2.convexHull(squares.reshape(-1, 2)).reshape(-1, 2)
        return geometry.project(geometry.mapping((COLUMNS, ROWS), self.corners), hull)


def align(index: FaceIndex, picture: Picture, image: int, corners: Array) -> Match:
    best = Match.at(index, picture, image, corners)
    for _ in range(ROUNDS):
        moved = _step(index.faces[image]["coarse"], best.pattern)
        if moved is None:
            break
        corners = geometry.project(geometry.mapping(COARSE, best.corners), moved)
        if not geometry.is_card_shaped(corners):
            break
        tried = Match.at(index, picture, image, corners)
        if tried.quality <= best.quality:
            break
        best = tried
        if np.abs(moved - _CORNERS).max() < SETTLED_PX:
            break
    return best


def _step(known: Array, seen: Array) -> Array | None:
    """Where the image's corners are in the pattern seen, by how far each small patch is off."""
    found, is_found, error = cv2.calcOpticalFlowPyrLK(
        known, seen, _GRID, None, winSize=WINDOW, maxLevel=0, criteria=_STOP
    )
    good = (is_found.ravel() > 0) & (error.ravel() < 0.55 * pattern.SPREAD)
    if good.sum() < FEWEST_POINTS:
        return None
    before, after = _GRID[good], found.reshape(-1, 2)[good]
    spread = np.ptp(before, axis=0) / COARSE
    # The less that is in view, the less can be said of the perspective.
    if spread.min() > 0.6 and len(before) >= 20:
        fit = cv2.findHomography(before, after, cv2.RHO, FIT_PX)[0]
        return None if fit is None else geometry.project(fit, _CORNERS)
    estimate = cv2.estimateAffine2D if spread.min() > 0.15 else cv2.estimateAffinePartial2D
    fit = estimate(before, after, ransacReprojThreshold=FIT_PX, maxIters=60, refineIters=3)[0]
    return None if fit is None else np.asarray(_CORNERS @ fit[:, :2].T + fit[:, 2])
