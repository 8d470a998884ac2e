"""Reads one picture that was aimed at its cards: a card that is held up, or a spread."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from scanner.detection import Detection
from scanner.faces import geometry
from scanner.faces.card import Card
from scanner.faces.held import card_in_the_middle
from scanner.faces.index import FaceIndex
from scanner.faces.pattern import Picture
from scanner.faces.promos import lacks_its_frame
from scanner.faces.search import NARROWEST_PX, Search
from scanner.faces.sorting import cards_among
from scanner.faces.threads import on_one_core
from scanner.pixels import Array, checked, grown, resized, to_grey

# A card's width, as a share of the picture's longer side.
NARROWEST, NARROWEST_MIRRORED = 1 / 20, 1 / 10
BEHIND = 0.75  # of the width of a card that is held up: smaller ones lie on the table behind it
# Times a card's size: how far it may be from the middle of the picture.
AIM, AIM_IF_COVERED = 1.6, 1.25
NEAR = 0.4  # of the shorter side: a card this wide leaves no room for a nearer one
PLAIN = 0.008  # detail, as a share of the brightness
UNCOVERED = 0.75  # of a card
SAME_CARD = 0.3  # of the smaller outline


def read_shown(index: FaceIndex, frame: Array) -> list[Detection]:
    """The nearest cards in a BGR or grey frame, which may be mirrored. Unknown ones have no `card`.

    It is many times quicker than a `FaceReader`, which also looks for every smaller card.
    """
    frame = checked(frame)
    with on_one_core():
        cards = _nearest(index, frame, NARROWEST)
        if not any(one.card for one in cards):  # some phones mirror their front camera's photos
            flipped = _nearest(index, np.ascontiguousarray(frame[:, ::-1]), NARROWEST_MIRRORED)
            if any(one.card for one in flipped):
                cards = [_flipped_back(one, frame.shape[1]) for one in flipped]
    return _without_the_background(cards, frame)


def narrowest_in(size: tuple[int, int], share: float = NARROWEST) -> float:
    return max(NARROWEST_PX, share * max(size))


def is_aimed_at(card: Detection, frame: Array) -> bool:
    """If not, the card that was meant may be a nearer one, which could not be made out at all."""
    is_in_the_middle = _holds_the_middle(grown(card.corners, AIM), frame)
    is_near = geometry.width(card.corners) > NEAR * min(frame.shape[:2])
    return is_in_the_middle or is_near or _is_alone(card, frame)


def _is_alone(card: Detection, frame: Array) -> bool:
    """Whether the middle of the picture is too plain to hold a larger card."""
    side = geometry.width(card.corners)
    square = geometry.corners_of((1, 1)) * side + np.divide(frame.shape[1::-1], 2)
    small = resized(geometry.warp(to_grey(frame), square, (128, 128)), (32, 32)).astype(np.float32)
    detail = np.abs(small - cv2.GaussianBlur(small, (0, 0), 1.5))
    return bool(np.median(detail) < PLAIN * small.mean())


def _nearest(index: FaceIndex, frame: Array, narrowest: float) -> list[Detection]:
    if not index.cards:
        return []
    picture = Picture(frame)
    search = Search(index, picture)
    search.look_for_nearest(narrowest_in(picture.size, narrowest))
    has_art = any(one.has_art for one in search.found)
    if not has_art and (outline := card_in_the_middle(frame)) is not None:
        search.look_at(outline)
    if not search.found:
        return []
    width = max((match.width for match in search.cards), default=None)
    cards = cards_among(search.found, [], picture, [(0, 0, *picture.size)], width)
    # Art in another frame may be a promo, but as well another card that has no image.
    reads = [
        replace(card.read, card=None) if card.match and lacks_its_frame(card.match) else card.read
        for card in cards
        if card.match or card.outline is card.read.corners  # not a guess at one underneath
    ]
    # Those were all of one size, as on a table. An unknown card may be held in front of them.
    for match in search.cards:
        if not any(_is_same(match.corners, one.corners) for one in reads):
            reads.append(Detection(None, match.corners))
    if len(reads) == len(cards) == 1 and _may_lie_behind_another(cards[0], frame):
        return [replace(reads[0], card=None)]
    return reads


def _may_lie_behind_another(card: Card, frame: Array) -> bool:
    """One in the middle of the picture, which has no known frame to be found by."""
    if _holds_the_middle(card.outline, frame) or _is_alone(card.read, frame):
        return False
    is_covered = geometry.area(card.outline) < UNCOVERED * geometry.area(card.read.corners)
    if is_covered and not _holds_the_middle(grown(card.outline, AIM_IF_COVERED), frame):
        return True
    outline = card_in_the_middle(frame)
    return outline is not None and not _is_same(card.outline, outline)


def _holds_the_middle(outline: Array, frame: Array) -> bool:
    middle = frame.shape[1] / 2, frame.shape[0] / 2
    return cv2.pointPolygonTest(outline.astype(np.float32), middle, False) >= 0


def _is_same(corners: Array, other: Array) -> bool:
    return geometry.share_inside(corners, other) > SAME_CARD


def _flipped_back(card: Detection, width: int) -> Detection:
    corners = card.corners[[1, 0, 3, 2]] * (-1, 1) + (width - 1, 0)  # clockwise again
    return Detection(None, corners, card.card)


def _without_the_background(cards: Sequence[Detection], frame: Array) -> list[Detection]:
    by_size = sorted(cards, key=lambda one: -geometry.width(one.corners))
    if len(by_size) > 1 and is_aimed_at(by_size[0], frame):
        first, second = (geometry.width(one.corners) for one in by_size[:2])
        if second < BEHIND * first:
            return by_size[:1]
    return by_size
