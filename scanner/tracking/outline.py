"""Finds the outline of the card that a label is on, and says where it is broken or touched.

The work is done on a square patch, turned so that the card is upright, with the label in the
middle. Its unit, a step, is a twelfth of the symbol's side: 1.4 mm on a 20 mm label.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from scanner.pixels import ASPECT, Array, axes_of, centre, fill, region, resized
from scanner.tracking.scale import printed_mm
from scanner.tracking.surface import in_colour

SIDE_STEPS = 12
REACH_SIDES = 8  # from the label, to beyond the far corner of any card
MIDDLE = SIDE_STEPS * REACH_SIDES
SIZE = 2 * MIDDLE
WIDTHS_STEPS = range(27, 52, 2)  # from a card with a 30 mm label, to a sleeve with a 20 mm one
FACE_BOX = (MIDDLE - 23, MIDDLE - 32, MIDDLE + 23, MIDDLE + 32)  # between a card and its sleeve
PLAIN_EDGE_GREY = 24  # a stronger edge counts for no more
STRAIGHT, LINE_STEPS = 2, 3  # an edge of a card changes this much more across than along, this far
OUTER_BONUS = 0.035  # a step of width; a text box and a border have edges as good as the rim
ASKEW_DEGREES = 2  # a label that is stuck on straighter than this gives the card's own direction
BAND_STEPS = (2, 3)  # outside and inside the outline: a sleeve, a border and a face each have edges
CORNER_STEPS = 2  # corners are rounded
MARGIN_STEPS = 6  # a sleeve's rim and its shadow, and the blur of a thumbnail
TOKEN_STEPS = 18  # how far a token can stick out
RING_STEPS = 30

Sides = tuple[int, int, int, int]  # left, top, right and bottom, in the patch


@dataclass(frozen=True)
class Outline:
    to_frame: Array  # (2, 3) from the patch's steps to the frame's pixels
    box: Sides
    unseen: Array  # (n, 2) points of the patch: the outline in order, or -1 where it shows

    @property
    def label_mm(self) -> int:
        left, top, right, bottom = self.box
        return printed_mm(min(right - left, bottom - top) / SIDE_STEPS)

    def grown(self, steps: int) -> Array:
        """A mask of the patch: the card, and this much round it."""
        left, top, right, bottom = self.box
        mask = np.zeros((SIZE, SIZE), bool)
        mask[region(left - steps, top - steps, right + steps + 1, bottom + steps + 1)] = True
        return mask

    def ring(self) -> Array:
        """A mask of the patch: where a hand that touches the card would show."""
        return self.grown(RING_STEPS) & ~self.grown(MARGIN_STEPS)

    def corners(self, steps: int = 0) -> Array:
        """(4, 2) in the frame, with this much to spare."""
        left, top, right, bottom = np.add(self.box, (-steps, -steps, steps, steps))
        points = np.array([[left, right, right, left], [top, top, bottom, bottom], [1, 1, 1, 1]])
        return np.asarray(self.to_frame @ points).T

    def covered_by(self, others: Sequence["Outline"]) -> Array:
        """A mask of the patch: other cards, with their margins."""
        return self.within([other.corners(MARGIN_STEPS) for other in others])

    def within(self, shapes: Sequence[Array]) -> Array:
        """A mask of the patch: what is inside any of these corners of the frame."""
        mask = np.zeros((SIZE, SIZE), np.uint8)
        from_frame = cv2.invertAffineTransform(self.to_frame)
        for shape in shapes:
            fill(mask, cv2.transform(shape[None], from_frame))
        return mask.view(bool)

    def longest_gap(self, excused: Array | None = None) -> int:
        """In steps. `excused` is a mask of the patch, where something is known to lie on top."""
        x, y = self.unseen.T
        shows = np.flatnonzero((x < 0) | (excused is not None and excused[y, x]))
        return int(np.diff(shows, append=shows[0] + len(x)).max()) - 1 if len(shows) else len(x)


def in_patch(mask: Array, from_frame: Array, to_frame: Array) -> Array:
    """A mask as the patch sees it. `from_frame` maps the frame's pixels to the mask's."""
    move = from_frame @ np.vstack([to_frame, (0, 0, 1)])
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(mask.view(np.uint8), move, (SIZE, SIZE), flags=flags).view(bool)


def find_outline(
    frame: Array, corners: Array, new: Array, to_new: Array, faintest: float
) -> Outline:
    """The card-shaped box round a label that has the best edges. New ones count double.

    `new` is a mask of the edges that came with the card, and `to_new` maps pixels to it.
    """
    to_frame = _upright(corners, 0)
    slopes = _slopes(frame, to_frame)
    turn = _turn(slopes, in_patch(new, to_new, to_frame))
    if abs(turn) >= ASKEW_DEGREES:
        to_frame = _upright(corners, turn)
        slopes = _slopes(frame, to_frame)
    upright, level = _straight(slopes)
    box = _best_box(upright, level, in_patch(new, to_new, to_frame))
    return _traced(to_frame, box, upright, level, faintest)


def outline_of_face(frame: Array, corners: Array, faintest: float) -> Outline:
    """A recognised face needs no search. `corners` are those of a label in its very middle."""
    to_frame = _upright(corners, 0)
    return _traced(to_frame, FACE_BOX, *_straight(_slopes(frame, to_frame)), faintest)


def _straight(slopes: tuple[Array, Array]) -> tuple[Array, Array]:
    """The strengths of the upright edges, and of the level ones."""
    across, down = (np.abs(slope) for slope in slopes)
    return across * (across > STRAIGHT * down), down * (down > STRAIGHT * across)


def _traced(to_frame: Array, box: Sides, upright: Array, level: Array, faintest: float) -> Outline:
    lines = _lines(upright > faintest, (LINE_STEPS, 1)), _lines(level > faintest, (1, LINE_STEPS))
    return Outline(to_frame, box, _unseen(box, *lines))


def _lines(edges: Array, least: tuple[int, int]) -> Array:
    """Without the specks of art, and the curve of a fingertip."""
    run = np.ones(least, np.uint8)
    return cv2.morphologyEx(edges.view(np.uint8), cv2.MORPH_OPEN, run).view(bool)


def _upright(corners: Array, degrees: float) -> Array:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    axes = np.column_stack(axes_of(corners)) / SIDE_STEPS @ np.array([[cos, -sin], [sin, cos]])
    return np.column_stack([axes, centre(corners) - axes @ (MIDDLE, MIDDLE)])


def _slopes(frame: Array, to_frame: Array) -> tuple[Array, Array]:
    """The change of colour across each step, to the right and down, in its strongest channel."""
    fine = to_frame @ np.array([[0.5, 0, -0.25], [0, 0.5, -0.25], [0, 0, 1]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    patch = cv2.warpAffine(frame, fine, (2 * SIZE, 2 * SIZE), None, flags, cv2.BORDER_REPLICATE)
    patch = in_colour(resized(patch, (SIZE, SIZE)))
    across = cv2.split(cv2.Sobel(patch, cv2.CV_32F, 1, 0, scale=1 / 4))
    down = cv2.split(cv2.Sobel(patch, cv2.CV_32F, 0, 1, scale=1 / 4))
    x, y = across[0], down[0]
    for other_x, other_y in zip(across[1:], down[1:], strict=True):
        stronger = other_x**2 + other_y**2 > x**2 + y**2
        x, y = np.where(stronger, other_x, x), np.where(stronger, other_y, y)
    return x, y


def _turn(slopes: tuple[Array, Array], new: Array) -> float:
    """The usual direction of the new edges round the label, from -45 to 45 degrees."""
    near = np.zeros_like(new)
    near[MIDDLE - 55 : MIDDLE + 55, MIDDLE - 55 : MIDDLE + 55] = True
    near[MIDDLE - 9 : MIDDLE + 9, MIDDLE - 9 : MIDDLE + 9] = False  # the label's own
    edges = (slopes[0] + 1j * slopes[1])[new & near]
    weights, quadrupled = np.minimum(abs(edges), 4 * PLAIN_EDGE_GREY), 4 * np.angle(edges)
    votes = np.bincount(np.rint(quadrupled * 9 / np.pi).astype(int) % 18, weights, 18)
    peak = votes.argmax() * np.pi / 9
    for _ in range(3):
        close = np.cos(quadrupled - peak) > 0.8
        peak = np.angle((weights * np.exp(1j * quadrupled))[close].sum())
    return math.degrees(peak / 4)


def _best_box(upright: Array, level: Array, new: Array) -> Sides:
    def strength(edges: Array, thickness: tuple[int, int]) -> Array:
        counted = np.minimum(edges / PLAIN_EDGE_GREY, 1) * (0.5 + 0.5 * new)
        thick = cv2.dilate(counted.astype(np.float32), np.ones(thickness, np.uint8))
        return np.asarray((thick + counted) / 2, np.float32)

    down = np.cumsum(strength(upright, (1, 3)), axis=0)
    along = np.cumsum(strength(level, (3, 1)), axis=1)
    best, best_score = (0, 0, 0, 0), -1.0
    half = SIDE_STEPS // 2 + 1
    for short in WIDTHS_STEPS:
        long = round(short * ASPECT)
        for width, height in ((short, long), (long, short)):
            lefts = slice(MIDDLE + half - width, MIDDLE - half + 1)
            tops = slice(MIDDLE + half - height, MIDDLE - half + 1)
            rights, bottoms = _shifted(lefts, width), _shifted(tops, height)
            sides = down[bottoms, lefts] - down[tops, lefts]
            sides += down[bottoms, rights] - down[tops, rights]
            ends = along[tops, rights] - along[tops, lefts]
            ends += along[bottoms, rights] - along[bottoms, lefts]
            scores = sides / height + ends / width + OUTER_BONUS * short
            row, column = np.unravel_index(scores.argmax(), scores.shape)
            if scores[row, column] > best_score:
                x, y = lefts.start + int(column), tops.start + int(row)
                best, best_score = (x, y, x + width, y + height), scores[row, column]
    return best


def _shifted(span: slice, by: int) -> slice:
    return slice(span.start + by, span.stop + by)


def _unseen(box: Sides, upright: Array, level: Array) -> Array:
    left, top, right, bottom = box
    outside, inside = BAND_STEPS
    xs = np.arange(left + CORNER_STEPS, right - CORNER_STEPS + 1)
    ys = np.arange(top + CORNER_STEPS, bottom - CORNER_STEPS + 1)
    # Clockwise: where each runs, and whether it shows there.
    sides: list[tuple[Any, Any, Any]] = [
        (xs, top, level[top - outside : top + inside + 1, xs].any(axis=0)),
        (right, ys, upright[ys, right - inside : right + outside + 1].any(axis=1)),
        (xs[::-1], bottom, level[bottom - inside : bottom + outside + 1, xs[::-1]].any(axis=0)),
        (left, ys[::-1], upright[ys[::-1], left - outside : left + inside + 1].any(axis=1)),
    ]
    return np.vstack(
        [
            np.where(shows[:, None], -1, np.column_stack(np.broadcast_arrays(x, y)))
            for x, y, shows in sides
        ]
    )
