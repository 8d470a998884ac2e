"""Moves a card's corners until the picture there lines up with the card's image."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from scanner.faces import geometry, pattern
from scanner.faces.index import FaceIndex
from scanner.faces.pattern import COARSE, COLUMNS, FINE, ROWS, Blocks, Comparison, Picture
from scanner.pixels import Array

ROUNDS = 5
HOPELESS = 3  # blocks that agree after a round
LEAST_GAIN = 1.02  # so that a card which lies still keeps the very same corners
SETTLED_PX, FIT_PX = 0.6, 0.7  # in the pattern
WORST_PATCH = 0.6 * pattern.SPREAD  # its mean difference, once lined up
FEWEST_PATCHES = 6
LENS_SIGMA_PX = 0.75  # in the picture
_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 6, 0.05)
_PATCHES = np.mgrid[0.09:0.91:6j, 0.07:0.93:9j].reshape(2, -1).T  # as shares of the card
_BLOCK_CORNERS = np.indices((COLUMNS, ROWS)).T[:, :, None] + geometry.corners_of((1, 1))


@dataclass(eq=False)
class Match:
    """The picture at some corners, beside one image."""

    index: FaceIndex
    image: int
    corners: Array
    grey: Array  # the picture there, upright
    pattern: Array
    blocks: Blocks
    coarse: Comparison

    @classmethod
    def at(cls, index: FaceIndex, picture: Picture, image: int, corners: Array) -> "Match":
        grey = picture.card(corners)
        seen = pattern.coarse_pattern(grey)
        blocks = Blocks.of(seen)
        return cls(
            index, image, corners, grey, seen, blocks, blocks.compare(index.blocks_of(image))
        )

    @cached_property
    def width(self) -> float:
        return geometry.width(self.corners)

    @cached_property
    def middle(self) -> complex:
        return complex(*self.corners.mean(axis=0))

    def is_near(self, other: "Match") -> bool:
        """Whether they may overlap."""
        return other is not self and abs(self.middle - other.middle) < self.width + other.width

    @cached_property
    def close_up(self) -> tuple[Comparison, Array, Array]:
        """The fine comparison, the pattern seen, and the image's as the lens would blur it."""
        sigma = np.clip(LENS_SIGMA_PX * FINE[0] / self.width, 0.5, 2)
        image = cv2.GaussianBlur(self.index.faces[self.image]["fine"], (0, 0), sigma)
        seen, known = pattern.pattern_of(self.grey), pattern.pattern_of(image)
        blocks, moved = Blocks.of(known), _corners_in(seen, known)
        tried = [seen] if moved is None else [seen, geometry.warp(seen, moved, FINE)]
        compared = [(Blocks.of(one).compare(blocks), one, known) for one in tried]
        return max(compared, key=lambda one: one[0].quality)

    @property
    def fine(self) -> Comparison:
        return self.close_up[0]

    @cached_property
    def showing(self) -> Array:
        """A mask (ROWS, COLUMNS) of the part that is in view: round the blocks that agree."""
        agrees = self.coarse.agrees.reshape(ROWS, COLUMNS).astype(np.uint8)
        company = cv2.boxFilter(agrees, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
        mask = np.zeros((ROWS, COLUMNS), np.uint8)
        points = cv2.findNonZero(agrees * (company > 1))  # one alone agrees by chance
        if points is not None:
            cv2.fillConvexPoly(mask, cv2.convexHull(points), 1)
        return mask > 0

    @property
    def explained(self) -> Array:
        """A mask (ROWS, COLUMNS) of the part that needs no further search."""
        return self.showing & ~self.coarse.differs.reshape(ROWS, COLUMNS)

    @cached_property
    def outline(self) -> Array:
        """Round the part that is in view, in the picture's pixels. Some part must be."""
        hull = cv2.convexHull(_BLOCK_CORNERS[self.showing].reshape(-1, 2).astype(np.float32))
        to_picture = geometry.mapping((COLUMNS, ROWS), self.corners)
        return geometry.project(to_picture, hull.reshape(-1, 2))


def align(index: FaceIndex, picture: Picture, image: int, corners: Array) -> Match:
    best = Match.at(index, picture, image, corners)
    for _ in range(ROUNDS):
        moved = _corners_in(best.pattern, index.faces[image]["coarse"])
        if moved is None:
            break
        corners = geometry.project(geometry.mapping(COARSE, best.corners), moved)
        if not geometry.is_card_shaped(corners):
            break
        tried = Match.at(index, picture, image, corners)
        if tried.coarse.quality <= LEAST_GAIN * best.coarse.quality:
            break
        best, has_settled = tried, np.abs(moved - geometry.corners_of(COARSE)).max() < SETTLED_PX
        if has_settled or best.coarse.agrees.sum() < HOPELESS:
            break
    return best


def _corners_in(seen: Array, known: Array) -> Array | None:
    """Where the known pattern's corners are in the one seen, by how far each small patch is off."""
    size, window = known.shape[::-1], known.shape[1] // 10 + 5
    patches, corners = (_PATCHES * size).astype(np.float32), geometry.corners_of(size)
    found, is_found, error = cv2.calcOpticalFlowPyrLK(
        known, seen, patches, None, winSize=(window, window), maxLevel=0, criteria=_STOP
    )
    good = (is_found.ravel() > 0) & (error.ravel() < WORST_PATCH)
    if good.sum() < FEWEST_PATCHES:
        return None
    before, after = patches[good], found.reshape(-1, 2)[good]
    # The less that is in view, the less can be said of the perspective.
    spread = np.ptp(_PATCHES[good], axis=0).min()
    if spread > 0.6 and len(before) >= len(patches) / 2:
        fit = cv2.findHomography(before, after, cv2.RHO, FIT_PX)[0]
        return None if fit is None else geometry.project(fit, corners)
    estimate = cv2.estimateAffine2D if spread > 0.15 else cv2.estimateAffinePartial2D
    fit = estimate(before, after, ransacReprojThreshold=FIT_PX, maxIters=60, refineIters=3)[0]
    return None if fit is None else corners @ fit[:, :2].T + fit[:, 2]
