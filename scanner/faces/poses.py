"""Where cards may lie, by the votes of features.

A feature that matches one on a card's image says where that card's middle is and how it is turned.
Cards share their frames, so even a match with the wrong card is often a vote for the right place.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from scanner.faces import geometry
from scanner.faces.features import CARD_PX, Features
from scanner.faces.index import FaceIndex
from scanner.faces.prepared import CARD_SIZE
from scanner.pixels import Array

GROUPS_TRIED = 3
LEAST_LIKENESS = 0.87
CELL_PX, TURNS = 5, 24  # the ballot's cells
NEAR_PX, NEAR_RADIANS = 0.2 * CARD_PX, 0.4  # votes that agree
SAME_IMAGE_WEIGHT = 3  # two votes for one image seldom agree by chance
IMAGES_TRIED = 2
PARTNERS_TRIED = 6
LEAST_WEIGHT = 6
FIT_PX = (4.0, 2.5, 2.0)  # ever stricter
OWN_TURN_PX = 2.5
PLENTY = 8  # votes for one image, which then need no others
LEAST_SUPPORT = 5
SIZE_RANGE = 1.35

_CORNERS = (geometry.corners_of(CARD_SIZE) - np.subtract(CARD_SIZE, 1) / 2) @ (1, 1j)


@dataclass(frozen=True)
class Pose:
    corners: Array
    image: int  # the one with the most votes


class _Vote(NamedTuple):
    voter: int  # a feature of the picture
    image: int
    on_card: complex
    place: complex
    turn: complex


class Votes:
    """The votes of one shrunk picture's features."""

    def __init__(self, index: FaceIndex, features: Features, is_thorough: bool) -> None:
        self._least_support = LEAST_SUPPORT - is_thorough
        groups = GROUPS_TRIED + 2 * is_thorough
        voter, match, likeness = index.neighbours.search(features.descriptors, groups)
        good = np.flatnonzero(likeness > LEAST_LIKENESS)
        voter, match = voter[good], match[good]
        turn = features.directions[voter] * index.directions[match].conj()
        middle = features.places[voter] - turn * index.places[match]
        order = np.argsort(middle.real)
        self._places, self._is_free = features.places, np.ones(len(features.places), bool)
        self._voter, self._turn, self._middle = voter[order], turn[order], middle[order]
        self._on_card, self._image = index.places[match[order]], index.image_of[match[order]]
        self._weight = np.where(self._has_partner(), SAME_IMAGE_WEIGHT, 1)

    def poses(self) -> Iterator[Pose]:
        """The likeliest first. `explain` may be called on the way."""
        xs = np.ascontiguousarray(self._middle.real)
        for middle, turn in self._peaks():
            start, end = (xs.searchsorted(middle.real + side) for side in (-NEAR_PX, NEAR_PX))
            band = slice(start, end)
            agrees = _agree(self._middle[band], self._turn[band], middle, turn)
            votes = start + np.flatnonzero(agrees)
            for _ in range(IMAGES_TRIED):  # two cards may have the same art
                votes = votes[self._is_free[self._voter[votes]]]
                if self._weight[votes].sum() < LEAST_WEIGHT or not (pose := self._fit(votes)):
                    break
                yield pose
                votes = votes[self._image[votes] != pose.image]

    def explain(self, corners: Array, blocks: Array) -> None:
        """The features in these blocks (ROWS, COLUMNS) of the card at `corners` vote no more."""
        middle = np.complex64(complex(*corners.mean(axis=0)))
        near = np.flatnonzero(np.abs(self._places - middle) < 1.2 * geometry.width(corners))
        if len(near):
            to_blocks = np.linalg.inv(geometry.mapping(blocks.shape[::-1], corners))
            places = self._places[near].view(np.float32).reshape(-1, 2)
            x, y = np.rint(geometry.project(to_blocks, places)).astype(int).T
            inside = (x >= 0) & (x < blocks.shape[1]) & (y >= 0) & (y < blocks.shape[0])
            self._is_free[near[inside][blocks[y[inside], x[inside]]]] = False

    def _has_partner(self) -> Array:
        """For each vote, whether another feature's vote for the same image agrees with it."""
        band = (self._middle.imag // (2 * CARD_PX)).astype(int)
        order = np.lexsort((band, self._image))  # and then from left to right, as they were
        image, voter = self._image[order], self._voter[order]
        middle, turn = self._middle[order], self._turn[order]
        has = np.zeros(len(order), bool)
        for step in range(1, PARTNERS_TRIED + 1):
            a = np.flatnonzero(image[step:] == image[:-step])
            b = a + step
            agrees = _agree(middle[a], turn[a], middle[b], turn[b]) & (voter[a] != voter[b])
            has[order[a[agrees]]] = has[order[b[agrees]]] = True
        return has

    def _peaks(self) -> list[tuple[complex, complex]]:
        """The middles and turns that got more votes than those round them, the most first."""
        if not len(self._middle):
            return []
        x, y = (
            np.floor(part / CELL_PX).astype(int) for part in (self._middle.real, self._middle.imag)
        )
        x, y = x - x.min(), y - y.min()
        turn = np.floor(np.angle(self._turn) / (2 * np.pi) * TURNS).astype(int) % TURNS
        ballot: Array = np.zeros((y.max() + 1, x.max() + 1, TURNS), np.uint16)
        np.add.at(ballot, (y, x, turn), self._weight.astype(np.uint16))
        ballot = cv2.boxFilter(ballot, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
        total = np.sum([ballot[y, x, (turn + step) % TURNS] for step in (-1, 0, 1)], axis=0)
        strong = np.flatnonzero(total >= LEAST_WEIGHT)
        peaks, taken = [], set()
        for vote in strong[np.argsort(-total[strong].astype(int), kind="stable")].tolist():
            cell = int(x[vote]), int(y[vote]), int(turn[vote])
            if cell not in taken:
                peaks.append((self._middle[vote], self._turn[vote]))
                taken.update(_cells_round(*cell))
        return peaks

    def _fit(self, numbers: Array) -> Pose | None:
        # There are so few that plain Python is several times faster than NumPy.
        voters = self._voter[numbers]
        fields = (
            voters,
            self._image[numbers],
            self._on_card[numbers],
            self._places[voters],
            self._turn[numbers],
        )
        votes = [_Vote(*vote) for vote in zip(*(field.tolist() for field in fields), strict=True)]
        ((image, count),) = Counter(vote.image for vote in votes).most_common(1)
        fitting = [vote for vote in votes if vote.image == image or count == 1]
        if count >= PLENTY:
            votes = fitting
        for reach_px in FIT_PX:
            turn, middle = _similarity(fitting)
            fitting = [x for x in votes if abs(middle + turn * x.on_card - x.place) < reach_px]
            own = len({vote.voter for vote in fitting if vote.image == image})
            support = len({x.voter for x in fitting}) + (SAME_IMAGE_WEIGHT - 1) * max(0, own - 1)
            if support < self._least_support:
                return None
        if not 1 / SIZE_RANGE < abs(turn) < SIZE_RANGE:
            return None
        corners = middle + turn * _CORNERS
        return Pose(np.column_stack([corners.real, corners.imag]), image)


def _similarity(votes: Sequence[_Vote]) -> tuple[complex, complex]:
    """The turn with its zoom, and the middle, that take the places on the card to the picture.

    Places that lie close together say little of the turn, so the features' own turns count too.
    """
    a = sum(vote.on_card for vote in votes) / len(votes)
    b = sum(vote.place for vote in votes) / len(votes)
    pull = sum((x.on_card - a).conjugate() * (x.place - b) + OWN_TURN_PX**2 * x.turn for x in votes)
    turn = pull / sum(abs(vote.on_card - a) ** 2 + OWN_TURN_PX**2 for vote in votes)
    return turn, b - turn * a


def _cells_round(x: int, y: int, turn: int) -> list[tuple[int, int, int]]:
    steps = (-2, -1, 0, 1, 2)
    return [(x + i, y + j, (turn + k) % TURNS) for i in steps for j in steps for k in (-1, 0, 1)]


def _agree(middles: Array, turns: Array, middle: Array | complex, turn: Array | complex) -> Array:
    return (np.abs(middles - middle) < NEAR_PX) & (np.abs(turns - turn) < NEAR_RADIANS)
