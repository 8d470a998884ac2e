"""Which cards two pictures of one table have in common.

Only the way that the named cards lie is compared. The rest of the pixels would mislead: two spreads
share their mat, and two copies of a title look the same.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from scanner.detection import Detection
from scanner.faces.geometry import width
from scanner.pixels import Array, centre, grown

# Distances are in card widths.
ROUGHLY = 0.3  # less than the step between the cards of a tight column
EXACTLY = 0.06  # nearer than a hand lays a card twice
FEWEST_TITLES = 3  # copies of one or two titles lie alike in many a neat spread
FEWEST_CARDS = 4  # three agree by chance in about one neat spread in 200
AGREEING_FOR_EACH_CHANGE = 3
GROWTH_STEPS = 6
CLEARANCE = 1.2  # a picture must have shown a card that it would hold at this many times its size

Pairs = list[tuple[int, int]]


@dataclass(frozen=True)
class Layout:
    """The faces in a picture, and its width and height."""

    faces: Sequence[Detection]
    size: tuple[int, int]

    @property
    def corners(self) -> Array:
        """(n, 4, 2)."""
        return np.array([face.corners for face in self.faces], np.float32).reshape(-1, 4, 2)


@dataclass(frozen=True)
class Overlap:
    pairs: Pairs  # each shared card's place among the faces of the one picture and of the other
    changed: set[str]  # the cards that came or went where both show the table; "" if unknown


def find_overlap(one: Layout, other: Layout) -> Overlap | None:
    """None if the pictures don't prove that they have any card in common."""
    possible = [
        (i, j)
        for i, a in enumerate(one.faces)
        for j, b in enumerate(other.faces)
        if a.card == b.card or not (a.card and b.card)
    ]
    alike = [(i, j) for i, j in possible if one.faces[i].card and other.faces[j].card]
    if len({one.faces[i].card for i, _ in alike}) < FEWEST_TITLES:
        return None
    these, those = one.corners, other.corners
    best, tried = None, set[tuple[int, int]]()
    for seed in (pair for pair in alike if pair not in tried):
        agreeing, homography = _grow(seed, alike, these, those)
        if homography is None or len({one.faces[i].card for i, _ in agreeing}) < FEWEST_TITLES:
            continue
        tried.update(agreeing)
        pairs = _in_the_same_places(possible, one, other, homography)
        gone = _unexplained(these, {i for i, _ in pairs}, homography, other.size)
        come = _unexplained(those, {j for _, j in pairs}, np.linalg.inv(homography), one.size)
        # Cards may have been added, or taken away. Both at once is what chance looks like.
        enough = FEWEST_CARDS + AGREEING_FOR_EACH_CHANGE * min(len(gone), len(come))
        if len(agreeing) >= enough and len(pairs) > (len(best.pairs) if best else 0):
            changed = [*(one.faces[i] for i in gone), *(other.faces[j] for j in come)]
            best = Overlap(pairs, {face.card or "" for face in changed})
    return best


def _grow(
    seed: tuple[int, int], alike: Pairs, these: Array, those: Array
) -> tuple[Pairs, Array | None]:
    """Suppose that the seed is one card. Gives the pairs that then agree, and how they map."""
    pairs = [seed]
    for _ in range(GROWTH_STEPS):
        if (homography := _fit(pairs, these, those)) is None:
            return [], None
        before, pairs = pairs, _nearest(alike, _errors(alike, homography, these, those))
        if set(pairs) == set(before):
            break
    while len(pairs) >= FEWEST_TITLES and (homography := _fit(pairs, these, those)) is not None:
        errors = _errors(pairs, homography, these, those)
        if errors.max() < EXACTLY:
            return pairs, homography
        del pairs[errors.argmax()]
    return [], None


def _fit(pairs: Pairs, these: Array, those: Array) -> Array | None:
    if not pairs:
        return None
    i, j = np.array(pairs).T
    source, target = these[i].reshape(-1, 2), those[j].reshape(-1, 2)
    if len(pairs) >= FEWEST_TITLES:
        return cv2.findHomography(source, target)[0]
    # The corners of a card or two say too little about perspective.
    affine = np.linalg.lstsq(np.c_[source, np.ones(len(source))], target, rcond=None)[0]
    return np.vstack([affine.T, (0, 0, 1)])


def _errors(pairs: Pairs, homography: Array, these: Array, those: Array) -> Array:
    """For each pair, how far its corners are from where they should be."""
    i, j = np.array(pairs).T
    apart = np.linalg.norm(cv2.perspectiveTransform(these[i], homography) - those[j], axis=2)
    return np.asarray(apart.mean(axis=1) / np.linalg.norm(those[j, 1] - those[j, 0], axis=1))


def _nearest(pairs: Pairs, errors: Array) -> Pairs:
    """The pairs that lie roughly together, with no card in two of them."""
    chosen: dict[int, int] = {}
    for n in np.argsort(errors)[: np.count_nonzero(errors < ROUGHLY)]:
        i, j = pairs[n]
        if i not in chosen and j not in chosen.values():
            chosen[i] = j
    return list(chosen.items())


def _in_the_same_places(possible: Pairs, one: Layout, other: Layout, homography: Array) -> Pairs:
    """By their middles, since an unknown card's top can't be told from its bottom."""
    i, j = np.array(possible).T
    apart = centre(cv2.perspectiveTransform(one.corners, homography))[i] - centre(other.corners)[j]
    widths = np.array([width(face.corners) for face in other.faces])
    return _nearest(possible, np.linalg.norm(apart, axis=1) / widths[j])


def _unexplained(
    corners: Array, paired: set[int], homography: Array, size: tuple[int, int]
) -> list[int]:
    """Which of these cards the other picture should show, but doesn't."""
    outlines = grown(cv2.perspectiveTransform(corners, homography), CLEARANCE)
    is_inside = (outlines > 0) & (outlines < size)
    return [n for n, inside in enumerate(is_inside) if inside.all() and n not in paired]
