"""A picture of a deck, kept in memory with the place of each card in it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, count
from threading import Lock

import cv2
import numpy as np

from assistant.decks.checks import Check
from assistant.decks.pictured import Copy, Picture
from scanner import Detection
from scanner.capture.frames import Frame
from scanner.capture.pictures import encode_jpeg
from scanner.faces.geometry import corners_of, cut_out, share_inside
from scanner.faces.overlap import Layout, find_overlap
from scanner.pixels import Array

STILLS_KEPT = 60
LONGEST_PX = 2400  # a whole deck's cards are then about as sharp as their published images
TOUCHING = 0.03  # the share of a card that a neighbour's outline, or the picture's edge, may take

_numbers = count(1)


@dataclass(frozen=True)
class Still:
    """`outlines` has each card's face, or else its label, by the key of its place."""

    size: tuple[int, int]
    outlines: Mapping[str, Detection]
    jpeg: bytes  # empty if its camera gives no picture, or may not show it
    number: int = field(default_factory=lambda: next(_numbers))

    @property
    def faces(self) -> dict[str, Detection]:
        return {place: one for place, one in self.outlines.items() if one.payload is None}

    @property
    def layout(self) -> Layout:
        return Layout(list(self.faces.values()), self.size)

    def is_overlapped(self, place: str) -> bool:
        """Outlines don't say which of two cards lies on top."""
        corners = self.outlines[place].corners
        others = (one.corners for key, one in self.faces.items() if key != place)
        return any(share_inside(corners, other) > TOUCHING for other in others)

    def shows_all_of(self, place: str) -> bool:
        inside = share_inside(self.outlines[place].corners, corners_of(self.size))
        return inside > 1 - TOUCHING and not self.is_overlapped(place)

    def upright(self, place: str) -> Array:
        """Its corners. An unknown card's top is a guess, so it is turned as the named cards lie."""
        one = self.outlines[place]
        named = [x.corners[3] - x.corners[0] for x in self.faces.values() if x.card]
        down = np.mean(named, axis=0) if named else np.array([0, 1])
        is_upside_down = not one.card and (one.corners[3] - one.corners[0]) @ down < 0
        return np.roll(one.corners, 2, axis=0) if is_upside_down else one.corners

    def face_at(self, place: str) -> Frame | None:
        if not self.jpeg or place not in self.faces:
            return None
        picture = np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR))
        return cut_out(picture, self.upright(place) * picture.shape[1] / self.size[0])


def jpeg_of(picture: Frame) -> bytes:
    return encode_jpeg(picture, 88, LONGEST_PX)


@dataclass(frozen=True)
class Photo:
    name: str
    cards: Mapping[str, Copy]  # by the key of each one's place
    still: Still


# With one earlier photo: the places that hold the same cards, and the cards that came or went.
Shared = tuple[list[tuple[str, str]], set[str]]


def overlaps(still: Still, earlier: Mapping[str, Still]) -> dict[str, Shared]:
    """By the earlier pictures' ids. It is too slow to do while the database is being written."""
    shared, here = {}, list(still.faces)
    for picture_id, other in earlier.items():
        if overlap := find_overlap(still.layout, other.layout):
            there = list(other.faces)
            pairs = [(here[i], there[j]) for i, j in overlap.pairs]
            shared[picture_id] = pairs, overlap.changed
    return shared


def not_in(photo: Photo, earlier: Iterable[Still]) -> list[Copy]:
    """The photo's cards, without those that these pictures are proved to show too."""
    shared = overlaps(photo.still, {str(still.number): still for still in earlier}).values()
    again = {here for pairs, _ in shared for here, _ in pairs}
    return [copy for place, copy in photo.cards.items() if place not in again]


def overlapping(photos: Sequence[Photo]) -> list[list[Photo]]:
    """The photos, grouped by the spread that they are proved to show."""
    spreads: list[list[Photo]] = []
    for photo in photos:
        same = [x for x in spreads if len(not_in(photo, (p.still for p in x))) < len(photo.cards)]
        spreads = [x for x in spreads if x not in same] + [[*chain(*same), photo]]
    return spreads


def each_card_once(photos: Sequence[Photo]) -> list[Copy]:
    """Of one spread that took several photos."""
    stills = [photo.still for photo in photos]
    copies = (copy for n, photo in enumerate(photos) for copy in not_in(photo, stills[:n]))
    return list({copy.label or n: copy for n, copy in enumerate(copies)}.values())


def add_photo(check: Check, photo: Photo, shared: Mapping[str, Shared]) -> Picture:
    with check.reading():
        picture = check.add_photo(photo.cards)
        for old in (x for x in check.pictured.pictures if x.id in shared):
            pairs, changed = shared[old.id]
            check.pictured.join(picture, old, pairs)
            picture.overlaps[old.id] = sorted(changed)
    return picture


class RecentStills:
    """The last few, by their pictures' ids. They are never written to disk."""

    def __init__(self) -> None:
        self._kept: dict[str, Still] = {}
        self._lock = Lock()

    def keep(self, picture: Picture, still: Still) -> None:
        with self._lock:
            self._kept.pop(picture.id, None)
            self._kept[picture.id] = still
            if len(self._kept) > STILLS_KEPT:
                del self._kept[next(iter(self._kept))]

    def of(self, pictures: Iterable[Picture]) -> dict[str, Still]:
        with self._lock:
            return {x.id: self._kept[x.id] for x in pictures if x.id in self._kept}
