"""Looks through one picture for the places where cards lie."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from scanner.faces import geometry
from scanner.faces.align import Match, align
from scanner.faces.features import CARD_PX, DENSE, SPARSE, find_features
from scanner.faces.index import FaceIndex
from scanner.faces.naming import Candidate, candidates
from scanner.faces.pattern import BLOCKS, Picture
from scanner.faces.poses import Votes
from scanner.faces.promos import has_an_end, is_framed, lacks_its_frame
from scanner.faces.view import Shape, View, difference, from_above, shape_of
from scanner.pixels import ASPECT, Array, Box, fill, grown

SIZE_STEP = 1.26
REACH = 0.17  # one look finds cards within this share of its size and shape
NARROWEST_PX = 62
MOST_PIXELS = 1_800_000  # of a view, which limits how small a photo's cards may be
MIDDLE_WIDTHS = 3.2  # the side of a square that holds a whole card of any spread over it
SMALL = 0.15  # a card's width, as a share of the picture's longer side
ENOUGH_CARDS = 3  # of one size, to take that for the table's
MANY_CARDS = 15  # whole ones, which would show it if perspective made others smaller
NEW_TABLE = 5  # cards gone
FAILURES_A_CARD, MOST_FAILURES = 6, 60  # so that one card under an arm doesn't hold up the frame
MOST_LOOKS = 6  # after the first, for other shapes; and again for covered cards
# In blocks.
FEWEST_AGREEING, FRAME_AGREEING, SOLID = 6, 12, 14
COVERED_SHOWING = 0.7 * BLOCKS
# Times a card's size.
NEARBY = 2.0
OTHER_SIZE = 1.7  # such a match may be a playmat, with the true cards lying on it
OUTLINE_SIZES = (0.95, 0.82)  # an outline may be the sleeve's, or take in more
PROMO_SIZES = (0.6, 0.77, 1.3, 1.55, 1.85)  # larger art leaves too little to go by


class Effort(NamedTuple):
    apart_px: int  # between features
    failures: int  # poses in a row that were no card, before it gives up


USUAL, CLOSE, PROMO = Effort(SPARSE, 25), Effort(DENSE, 15), Effort(DENSE, 2)
AIMED = Effort(SPARSE, 8)  # cards that a picture was aimed at get the most votes


class Search:
    """`settled` are cards that are known to lie there still. The others gather in `found`."""

    def __init__(self, index: FaceIndex, picture: Picture, settled: Sequence[Match] = ()) -> None:
        self._index, self._picture, self._settled = index, picture, settled
        self.found: list[Candidate] = []
        self._still_there: list[Match] = []

    @property
    def solid(self) -> list[Match]:
        """Where some card surely lies, if not the one that was matched."""
        return [x.match for x in self.found if x.has_art or x.match.fine.agrees.sum() >= SOLID]

    @property
    def cards(self) -> list[Match]:
        """Where a card's frame is, known or not. A playmat has only the art."""
        return [x.match for x in self.found if _has_a_frame(x)]

    def check(self, earlier: Iterable[Match]) -> None:
        """Try where cards lay in the last frame, unless the first few have all gone."""
        matches: list[Match] = []
        for gone, old in enumerate(earlier):
            if gone >= NEW_TABLE and not matches:
                break
            match = align(self._index, self._picture, old.image, old.corners)
            if match.showing.sum() < COVERED_SHOWING:  # too little in view to tell its size
                still = Match.at(self._index, self._picture, old.image, old.corners)
                match = still if still.coarse.quality > 0.85 * match.coarse.quality else match
            if _is_a_lead(match):
                matches.append(match)
        self._add(matches)
        self._still_there = [one.match for one in self.found]

    def look_for(self, width: float, box: Box) -> None:
        """Find cards of about this width, and then of any other that those turn out to have."""
        self._look(from_above(width), box, USUAL)
        self._follow_up([width], box)

    def sweep(self, box: Box, narrowest: float) -> None:
        """Find cards of any size, from one that fills the box down."""
        pixels = math.prod(self._picture.size)
        narrowest = max(narrowest, NARROWEST_PX, CARD_PX * math.sqrt(pixels / MOST_PIXELS))
        width = min(min(box[2:]), max(box[2:]) / ASPECT)
        tried: list[float] = []
        while width > narrowest / math.sqrt(SIZE_STEP) or not tried:
            before = len(self.solid)
            self._look(from_above(width), box, USUAL)
            tried.append(width)
            if ENOUGH_CARDS <= before == len(self.solid) or self._has_reached_the_cards(width):
                break
            width /= SIZE_STEP
        self._follow_up(tried, box)

    def glance(self, width: float, box: Box) -> None:
        """One quick look for cards of about this width."""
        self._look(from_above(width), box, AIMED)

    def look_for_nearest(self, narrowest: float) -> None:
        """Find the largest cards. Small ones cost the most to look for, so it stops early."""
        size = self._picture.size
        box, width = (0, 0, *size), min(min(size), max(size) / ASPECT)
        tried: list[float] = []
        while width > narrowest or not tried:
            before = len(self.cards)
            is_small = width < SMALL * max(size) and not before
            if is_small:  # a spread of small cards would reach the middle of the picture
                self.glance(width, middle_of(size, width))
            if self.cards or not is_small:
                self.glance(width, box)
            tried.append(width)
            # Not until a look has added nothing, or one card of a spread could pass for all of it.
            if 0 < before == len(self.cards) and width < min(x.width for x in self.cards):
                break
            width /= SIZE_STEP
        self._follow_up(tried, box)

    def look_within(self, corners: Array) -> None:
        """Find art on this card that is larger or smaller than its image has it."""
        for times in PROMO_SIZES:
            shape = from_above(times * geometry.width(corners))
            self._look(shape, self._box_round(corners), PROMO, [corners])

    def look_at(self, outline: Array) -> None:
        """Look harder for the card that has about this outline, and so this size and tilt."""
        for times in OUTLINE_SIZES:
            if not any(one.has_art for one in self.found):
                self._look(times * shape_of(outline), self._box_round(outline), CLOSE)

    def _box_round(self, corners: Array) -> Box:
        inside = np.clip(corners, 0, np.subtract(self._picture.size, 1))
        left, top, width, height = cv2.boundingRect(inside.astype(np.float32))
        return left, top, width, height

    def _has_reached_the_cards(self, width: float) -> bool:
        """A promo's art may be enlarged, so only whole cards tell the table's size."""
        is_many = sum(map(is_framed, self.solid)) >= MANY_CARDS
        return is_many and width < min(match.width for match in self.solid) * SIZE_STEP**0.3

    def _follow_up(self, widths: Sequence[float], box: Box) -> None:
        """In perspective, each card that is found leads to those a little further off."""
        tried = [from_above(width) for width in widths]
        for _ in range(MOST_LOOKS):
            shapes = (shape_of(x.corners) for x in self.solid if x not in self._still_there)
            new = (x for x in shapes if all(difference(x, old) > REACH for old in tried[::-1]))
            if (shape := next(new, None)) is None:
                break
            self._look(shape, box, USUAL)
            tried.append(shape)
        self._look_between(box)

    def _look_between(self, box: Box) -> None:
        """A covered card has few features in view, so look harder where cards overlap."""
        tried: list[Shape] = []
        for look in range(MOST_LOOKS):
            matches = sorted(self.solid, key=lambda match: match.width)
            new = (x for x in matches if x not in self._still_there)
            covered = [x for x in new if x.showing.sum() < COVERED_SHOWING]
            if not any(_overlap(x, other) for x in covered for other in [*matches, *self._settled]):
                break
            # First for the usual cards, and then for the furthest, for as long as they get smaller.
            chosen = covered[len(covered) // 2 :][:3] if look == 0 else covered[:3]
            shape = np.mean([shape_of(x.corners) for x in chosen], axis=0) * (0.96 if look else 1)
            if look > 1 and any(difference(shape, old) < REACH / 3 for old in tried):
                break
            effort = Effort(DENSE, min(MOST_FAILURES, FAILURES_A_CARD * len(covered)))
            self._look(shape, box, effort, [grown(x.corners, NEARBY) for x in covered])
            tried.append(shape)

    def _look(self, shape: Shape, box: Box, effort: Effort, near: Sequence[Array] = ()) -> None:
        view, width = View(self._picture, box, shape), math.sqrt(np.linalg.det(shape))
        known = [*self._settled, *(one.match for one in self.found)]
        known = [x for x in known if 1 / OTHER_SIZE < x.width / width < OTHER_SIZE]
        wanted = np.full(view.grey.shape, not near, np.uint8)
        clear = [x.outline for x in known if x.explained.sum() > 0.85 * x.showing.sum()]
        for outlines, value in ((near, 1), (clear, 0)):
            for outline in outlines:
                fill(wanted, view.into(outline), value)
        features = find_features(view.grey, effort.apart_px, wanted > 0)
        if not len(features.places):
            return
        votes, matches, failures = Votes(self._index, features, effort.apart_px == DENSE), [], 0
        for match in known:
            votes.explain(view.into(match.corners), match.explained)
        for pose in votes.poses():
            match = align(self._index, self._picture, pose.image, view.back(pose.corners))
            if _is_a_lead(match):
                matches.append(match)
                failures = 0
                if not lacks_its_frame(match):  # or another card may have this art, and the frame
                    votes.explain(view.into(match.corners), match.explained)
            elif (failures := failures + 1) > effort.failures:
                break
        self._add(matches)

    def _add(self, matches: Sequence[Match]) -> None:
        found = candidates(self._index, self._picture, matches)
        self.found += [one for one in found if _is_a_lead(one.match)]


def middle_of(size: tuple[int, int], card_width: float) -> Box:
    width, height = (min(side, round(MIDDLE_WIDTHS * card_width)) for side in size)
    return (size[0] - width) // 2, (size[1] - height) // 2, width, height


def _has_a_frame(found: Candidate) -> bool:
    match = found.match
    if found.has_art:
        return is_framed(match) or has_an_end(match)
    is_spread = has_an_end(match) or match.showing.sum() > BLOCKS / 2
    return bool(is_spread and match.coarse.agrees.sum() >= FRAME_AGREEING)


def _overlap(match: Match, other: Match) -> bool:
    return match.is_near(other) and geometry.share_inside(match.corners, other.corners) > 0.1


def _is_a_lead(match: Match) -> bool:
    return bool((match.coarse.agrees & match.showing.ravel()).sum() >= FEWEST_AGREEING)
