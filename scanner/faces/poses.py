"""Where cards may lie, by the votes of features.

A feature that matches one on a card's image says where that card's middle is and how it is turned.
Cards share their frames, so even a match with the wrong card is often a vote for the right place.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from scanner.faces import geometry
from scanner.faces.features import CARD_PX, Features
from scanner.faces.index import FaceIndex
from scanner.faces.prepared import CARD_SIZE
from scanner.pixels import Array

LEAST_LIKENESS = 0.86
CELL_PX, TURNS = 5, 24  # the ballot's cells
NEAR_PX, NEAR_RADIANS = 0.2 * CARD_PX, 0.4  # votes that agree
SAME_IMAGE_WEIGHT = 3.0  # two votes for one image seldom agree by chance
PARTNERS_TRIED = 6
LEAST_WEIGHT = 7.0
FIT_PX = 2.0
FEWEST_FEATURES = 4

_CORNERS = geometry.corners_of(CARD_SIZE) - np.subtract(CARD_SIZE, 1) / 2


@dataclass(frozen=True)
class Pose:
    corners: Array
    image: int  # the one with the most votes
    support: int  # features


class Votes:
    """The votes of one shrunk picture's features."""

    def __init__(self, index: FaceIndex, features: Features) -> None:
        voter, match, likeness = index.neighbours.search(features.descriptors)
        good = np.flatnonzero(likeness > LEAST_LIKENESS)
        voter, match = voter[good], match[good]
        turn = features.directions[voter] * index.directions[match].conj()
        middle = features.places[voter] - turn * index.places[match]
        order = np.argsort(middle.real)
        self._places, self._is_free = features.places, np.ones(len(features.places), bool)
        self._voter, self._turn, self._middle = voter[order], turn[order], middle[order]
        self._on_card, self._image = index.places[match[order]], index.image_of[match[order]]
        self._weight = np.where(self._has_partner(), SAME_IMAGE_WEIGHT, 1.0)

    def poses(self) -> Iterator[Pose]:
        """The likeliest first. Call `explain` on the way, and those features vote no more."""
        xs = np.ascontiguousarray(self._middle.real)
        for middle, turn in self._peaks():
            start, end = (xs.searchsorted(middle.real + side) for side in (-NEAR_PX, NEAR_PX))
            band = slice(start, end)
            agrees = _agree(self._middle[band], self._turn[band], middle, turn)
            votes = start + np.flatnonzero(agrees & self._is_free[self._voter[band]])
            if self._weight[votes].sum() >= LEAST_WEIGHT and (pose := self._fit(votes)):
                yield pose

    def explain(self, outline: Array) -> None:
        """The features within this convex outline are accounted for."""
        corners = outline[:, 0] + 1j * outline[:, 1]
        middle = corners.mean()
        near = np.flatnonzero(np.abs(self._places - np.complex64(middle)) < CARD_PX * 1.2)
        edges = np.roll(corners, -1) - corners
        sides = ((self._places[near, None] - corners) * edges.conj()).imag
        self._is_free[near[(sides >= 0).all(axis=1) | (sides <= 0).all(axis=1)]] = False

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

    def _fit(self, votes: Array) -> Pose | None:
        if len(set(self._voter[votes].tolist())) < FEWEST_FEATURES:
            return None
        on_card, in_picture = _xy(self._on_card[votes]), _xy(self._places[self._voter[votes]])
        fit, fits = cv2.estimateAffinePartial2D(
            on_card, in_picture, ransacReprojThreshold=FIT_PX, maxIters=100, refineIters=3
        )
        if fit is None or not 0.7 < np.hypot(*fit[0, :2]) < 1.4:
            return None
        votes = votes[fits.ravel() > 0]
        support = len(set(self._voter[votes].tolist()))
        if support < FEWEST_FEATURES:
            return None
        image = int(np.bincount(self._image[votes]).argmax())
        return Pose(_CORNERS @ fit[:, :2].T + fit[:, 2], image, support)


def _cells_round(x: int, y: int, turn: int) -> list[tuple[int, int, int]]:
    steps = (-2, -1, 0, 1, 2)
    return [(x + i, y + j, (turn + k) % TURNS) for i in steps for j in steps for k in (-1, 0, 1)]


def _agree(middles: Array, turns: Array, middle: Array | complex, turn: Array | complex) -> Array:
    return np.asarray((np.abs(middles - middle) < NEAR_PX) & (np.abs(turns - turn) < NEAR_RADIANS))


def _xy(places: Array) -> Array:
    return places.view(np.float32).reshape(-1, 2)
