"""Looks through one picture for the places where cards lie."""

import math
from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from scanner.faces import geometry
from scanner.faces.align import Match, align
from scanner.faces.features import CARD_PX, DENSE, SPARSE, find_features
from scanner.faces.index import FaceIndex
from scanner.faces.naming import Candidate, candidates
from scanner.faces.pattern import BLOCKS, Box, Picture
from scanner.faces.poses import Votes
from scanner.faces.promos import is_framed, lacks_its_frame
from scanner.pixels import Array

SIZE_STEP = 1.26  # one look finds cards within about half a step of its size
NARROWEST_PX = 62
MOST_PIXELS = 1_800_000  # of a shrunk picture, which limits how small a photo's cards may be
ENOUGH_CARDS = 3  # of one size, to take that for the table's
NEW_TABLE = 5  # cards gone
FEWEST_AGREEING = 6  # blocks
MOST_FAILURES = {SPARSE: 25, DENSE: 60}  # poses in a row that were no card
COVERED_SHOWING = 0.7 * BLOCKS
DENSE_ZOOMS = (1.0, 0.93)  # each gives other features
SOLID = 14  # fine blocks that agree
NEARBY = 2.0  # times a card's size
OTHER_SIZE = 1.7  # times: such a match may be a playmat, with the true cards lying on it


class Search:
    """`settled` are cards that are known to lie there still. The others gather in `found`."""

    def __init__(self, index: FaceIndex, picture: Picture, settled: Sequence[Match]) -> None:
        self._index, self._picture, self._settled = index, picture, settled
        self.found: list[Candidate] = []

    def check(self, earlier: Iterable[Match]) -> None:
        """Try where cards lay in the last frame, unless the first few have all gone."""
        matches: list[Match] = []
        for gone, old in enumerate(earlier):
            if gone >= NEW_TABLE and not matches:
                break
            if _is_a_lead(match := align(self._index, self._picture, old.image, old.corners)):
                matches.append(match)
        self._add(matches)

    def look_for(self, width: float, box: Box) -> None:
        """Find cards of about this width, and then of any other that those turn out to have."""
        self._follow_up([], [width], box)

    def sweep(self, box: Box, narrowest: float) -> None:
        """Find cards of any size, from one that fills the box down."""
        size = self._picture.size
        narrowest = max(
            narrowest, NARROWEST_PX, CARD_PX * math.sqrt(size[0] * size[1] / MOST_PIXELS)
        )
        width = min(min(box[2:]), max(box[2:]) / geometry.ASPECT)
        tried: list[float] = []
        while width > narrowest / math.sqrt(SIZE_STEP) or not tried:
            before = len(self._widths())
            self._look(width, box, SPARSE)
            tried.append(width)
            # A promo's art may be enlarged, so only whole cards tell the table's size.
            whole = [one.match.width for one in self.found if is_framed(one.match)]
            is_past = (
                len(whole) >= ENOUGH_CARDS and width < np.percentile(whole, 25) * SIZE_STEP**0.3
            )
            if is_past or ENOUGH_CARDS <= before == len(self._widths()):
                break
            width /= SIZE_STEP
        self._follow_up(tried, [], box)

    @property
    def has_cards(self) -> bool:
        return bool(self._widths())

    def _widths(self) -> list[float]:
        return [one.match.width for one in self.found if _is_solid(one)]

    def _follow_up(self, tried: list[float], wanted: list[float], box: Box) -> None:
        def is_new(width: float) -> bool:
            return all(max(width / x, x / width) > SIZE_STEP**0.7 for x in tried)

        while width := next(filter(is_new, wanted + self._widths()), None):
            self._look(width, box, SPARSE)
            tried.append(width)
        # A covered card has few features in view, so look harder where cards overlap.
        for zoom in DENSE_ZOOMS:
            matches = [one.match for one in self.found if _is_solid(one)]
            covered = [x for x in matches if x.showing.sum() < COVERED_SHOWING]
            if not any(
                _overlap(one, other) for one in covered for other in [*matches, *self._settled]
            ):
                break
            near = [geometry.grown(match.corners, NEARBY) for match in covered]
            self._look(zoom * float(np.median([x.width for x in covered])), box, DENSE, near)

    def _look(self, width: float, box: Box, apart_px: int, near: Sequence[Array] = ()) -> None:
        zoom, origin = CARD_PX / width, np.array(box[:2])
        shrunk = self._picture.shrunk(zoom, box)
        known = [*self._settled, *(one.match for one in self.found)]
        known = [x for x in known if 1 / OTHER_SIZE < x.width / width < OTHER_SIZE]
        wanted = np.full(shrunk.shape, not near, np.uint8)
        clear = [x.outline for x in known if x.explained.sum() > 0.85 * x.showing.sum()]
        for outlines, value in ((near, 1), (clear, 0)):
            for outline in outlines:
                cv2.fillConvexPoly(
                    wanted, np.rint((outline - origin) * zoom).astype(np.int32), value
                )
        features = find_features(shrunk, apart_px, wanted > 0)
        if not len(features.places):
            return
        votes, matches, failures = Votes(self._index, features, bool(near)), [], 0
        for match in known:
            votes.explain((match.corners - origin) * zoom, match.explained)
        for pose in votes.poses():
            match = align(self._index, self._picture, pose.image, pose.corners / zoom + origin)
            if _is_a_lead(match):
                matches.append(match)
                failures = 0
                if not lacks_its_frame(match):  # or another card may have this art, and the frame
                    votes.explain((match.corners - origin) * zoom, match.explained)
            elif (failures := failures + 1) > MOST_FAILURES[apart_px]:
                break
        self._add(matches)

    def _add(self, matches: Sequence[Match]) -> None:
        found = candidates(self._index, self._picture, matches)
        self.found += [one for one in found if _is_a_lead(one.match)]


def _overlap(match: Match, other: Match) -> bool:
    return match.is_near(other) and geometry.share_inside(match.corners, other.corners) > 0.1


def _is_solid(one: Candidate) -> bool:
    """Whether some card surely lies there, if not this one."""
    return one.has_art or bool(one.match.fine.agrees.sum() >= SOLID)


def _is_a_lead(match: Match) -> bool:
    return bool((match.coarse.agrees & match.showing.ravel()).sum() >= FEWEST_AGREEING)
