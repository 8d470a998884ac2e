"""A check's pictures as its page draws them: each card outlined and named."""

from dataclasses import dataclass

import numpy as np

from assistant.decks.checks import Check
from assistant.decks.pictured import Copy, Picture
from assistant.decks.tally import Doubt, counts
from assistant.judging.assessing import Assessed
from assistant.judging.checker import DeckChecker
from scanner.pixels import Array, centre
from web.common.services import services
from web.scanning.stills import Still

CARD_REM = 4.8  # the width at which a card has room for its title
MARGIN = 0.3  # of table round the cards, in card widths
UNCOVERED = 0.17  # how far down a card in a column its title goes


@dataclass(frozen=True)
class Mark:
    """Places are in percent of the picture's width and height."""

    place: str
    title: str
    state: str  # counted, extra, unsure, unknown or left-out
    outline: str  # as SVG's points
    x: float
    y: float
    is_overlapped: bool


@dataclass(frozen=True)
class Marked:
    picture: Picture
    name: str
    cards: int
    doubt: Doubt | None
    still: Still | None  # it is lost when Tableside stops
    marks: list[Mark]

    @property
    def close_up(self) -> str:
        """As CSS: the part of the picture with cards in it, and the width for their titles."""
        assert self.still
        size, outlines = np.array(self.still.size), self.still.outlines.values()
        start, span, rem = np.zeros(2), size, 0.0
        if outlines:
            card = np.median([one.card_width for one in outlines])
            points = np.concatenate([one.corners for one in outlines])
            start = np.maximum(points.min(axis=0) - MARGIN * card, 0)
            span = np.minimum(points.max(axis=0) + MARGIN * card, size) - start
            rem = CARD_REM * span[0] / card
        (x, y), (across, down) = start / span, size / span
        return (
            f"--least: {rem:.1f}rem; --shape: {span[0] / span[1]:.4f}; "
            f"--whole: {size[0] / size[1]:.4f}; "
            f"--box: {-y:.2%} {1 + x - across:.2%} {1 + y - down:.2%} {-x:.2%}"
        )


def marked_pictures(checker: DeckChecker, check: Check, now: Assessed) -> list[Marked]:
    """Newest first."""
    unsure = {key for doubt in now.questions for key in doubt.copies}
    doubts = {doubt.picture.id: doubt for doubt in check.tally.doubts}

    def state(key: str, copy: Copy) -> str:
        if not counts(copy, check.labels):
            return "left-out"
        if not copy.card:
            return "unknown"
        if copy.card in now.comparison.extra:
            return "extra"
        return "unsure" if key in unsure else "counted"

    def mark(still: Still, place: str, key: str) -> Mark:
        copy, corners = check.pictured.copies[key], 100 * still.outlines[place].corners / still.size
        is_overlapped = place in still.faces and still.is_overlapped(place)
        spot = _uncovered(still, place) * 100 / still.size if is_overlapped else centre(corners)
        x, y = (round(each, 2) for each in spot.tolist())
        title = checker.catalog.card(copy.card).title if copy.card else "Unknown"
        outline = " ".join(f"{a:.2f},{b:.2f}" for a, b in corners)
        return Mark(place, title, state(key, copy), outline, x, y, is_overlapped)

    marked, stills = [], services().stills.of(check.pictured.pictures)
    for number, picture in enumerate(check.pictured.pictures, 1):
        still, places = stills.get(picture.id), picture.places.items()
        marks = [mark(still, *x) for x in places if x[0] in still.outlines] if still else []
        name = f"{'Spread' if picture.camera else 'Photo'} {number}"
        marked.append(Marked(picture, name, len(places), doubts.get(picture.id), still, marks))
    return marked[::-1]


def _uncovered(still: Still, place: str) -> Array:
    """Near its top, which is the part that shows in a column."""
    corners = still.upright(place)
    top, bottom = corners[:2].mean(axis=0), corners[2:].mean(axis=0)
    return np.asarray(top + UNCOVERED * (bottom - top))
