"""Why no card could be named in a picture."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from scanner.detection import Detection
from scanner.faces import geometry
from scanner.faces.held import card_in_the_middle
from scanner.faces.index import FaceIndex
from scanner.faces.pattern import Picture
from scanner.faces.search import Search, middle_of
from scanner.faces.shown import narrowest_in
from scanner.faces.threads import on_one_core
from scanner.pixels import Array, grey_at, steepness

# "unknown" is a card that looks like no image. With "unseen", there may or may not be a card.
Trouble = Literal["dark", "glare", "blurred", "far", "unknown", "empty", "unseen"]

LONGER_SIDE_PX = 640  # at which the picture is measured
MIDDLE = 0.8  # of each side: where a card is held
DARK_GREY = 55  # which all but a hundredth of a dark picture is under
WHITE_GREY, GLARE_SHARE = 250, 0.15  # of the card. Without one, see `SHINE_SHARE`
SHINE_SHARE = 0.02, 0.5  # of the picture's middle; more is a white table
SIGMAS_PX = 0.8, 3.0  # of a fine blur, and of a coarse one
STRONGEST = 99.7  # the percentile of steepness that stands for a picture's strongest edges
FAINTEST_EDGE = 2.5  # grey levels a pixel, after the coarse blur
SHARP = 1.55  # how many times steeper the edges are after the fine blur than after the coarse one
FAR = 1 / 12  # a card's width, as a share of the picture's longer side
TINY_SIZES = 0.85, 0.68  # times the narrowest card that can be read


def trouble_with(index: FaceIndex, frame: Array, unnamed: Sequence[Detection]) -> Trouble:
    """`unnamed` are the cards that were seen in it."""
    grey, zoom = grey_at(frame, LONGER_SIDE_PX)
    top, left = (int(side * (1 - MIDDLE) / 2) for side in grey.shape)
    middle = grey[top : grey.shape[0] - top, left : grey.shape[1] - left]
    if np.percentile(middle, 99) < DARK_GREY:
        return "dark"
    corners = unnamed[0].corners if unnamed else card_in_the_middle(frame)
    if corners is not None:
        card = geometry.warp(grey, corners * zoom, (32, 44))
        if (card >= WHITE_GREY).mean() > GLARE_SHARE:
            return "glare"
    elif SHINE_SHARE[0] < (middle >= WHITE_GREY).mean() < SHINE_SHARE[1]:
        return "glare"
    fine, coarse = (float(np.percentile(steepness(middle, x), STRONGEST)) for x in SIGMAS_PX)
    if coarse > FAINTEST_EDGE and fine < SHARP * coarse:
        return "blurred"
    if corners is not None:
        return "far" if geometry.width(corners) < FAR * max(frame.shape) else "unknown"
    if _has_a_tiny_card(index, frame):
        return "far"
    return "unseen" if coarse > FAINTEST_EDGE else "empty"


def _has_a_tiny_card(index: FaceIndex, frame: Array) -> bool:
    """Only in the middle of the picture, since small cards cost the most to look for."""
    if not index.cards:
        return False
    picture = Picture(frame)
    search, narrowest = Search(index, picture), narrowest_in(picture.size)
    with on_one_core():
        for times in TINY_SIZES:
            search.glance(times * narrowest, middle_of(picture.size, 1.5 * narrowest))
    return bool(search.cards)
