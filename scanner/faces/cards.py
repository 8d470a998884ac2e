"""From the places that a search found to one read for each copy, and none for a playmat."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from scanner.detection import Detection
from scanner.faces import geometry
from scanner.faces.align import Match
from scanner.faces.naming import Candidate, is_sure
from scanner.faces.pattern import BLOCKS
from scanner.pixels import Array

SAME_CARD = 0.5  # of what shows of a match, which a better one accounts for
SAME_PLACE = 0.06  # card widths between corners
SAME_EDGES = 0.8  # of the smaller outline. The next card in a column shares less
IN_PICTURE = 0.55  # of a card
ALIKE = 1.45  # times the width of the table's cards, with perspective or a promo's larger art
SMALL = 0.25  # of the picture's longer side: a playmat is larger
LYING_ON = 0.55  # of a playmat's width as a card, at most
FRAMED = 0.65 * BLOCKS  # showing: more than the art alone
UNKNOWN_AGREEING, LONE_UNKNOWN_AGREEING = 8, 14  # blocks of some card's frame

# From the cards' width, if known, and the corners of those to leave out.
FindOutlines = Callable[[float | None, Sequence[Array]], list[Array]]


@dataclass(frozen=True, eq=False)
class Card:
    read: Detection
    match: Match | None  # None if only its edges were found

    @property
    def outline(self) -> Array:
        """Round the part that is in view."""
        return self.match.outline if self.match else self.read.corners


def cards_among(
    found: Sequence[Candidate],
    settled: Sequence[Card],
    size: tuple[int, int],
    table_width: float | None,
    find_outlines: FindOutlines,
) -> list[Card]:
    """Those that are not `settled`. `table_width` is that of the cards seen before, if any were."""
    picture, old = geometry.corners_of(size), [card.match for card in settled if card.match]
    found = [x for x in found if geometry.share_inside(x.match.corners, picture) > IN_PICTURE]
    found = _one_a_place(found, old)
    matches = old + [one.match for one in found]
    sure = [one.match for one in found if is_sure(one, matches)]
    unsure = [one.match for one in found if one.match not in sure]
    sure = [x for x in sure if not _has_cards_on_it(x, sure + old)]
    framed = [x for x in sure + old if _is_framed(x)]
    widths = [x.width for x in framed] + ([table_width] if table_width else [])
    taken = [x.corners for x in framed] + [card.read.corners for card in settled]
    outlines = find_outlines(float(np.median(widths)) if widths else None, taken)

    cards = []
    for match in sure:
        edges = None if match in framed else _own_edges(match, outlines, sure + old)
        if edges is not None or _is_card_sized(match, widths, size):
            cards.append(_named(match, edges))
    widths += [geometry.width(card.read.corners) for card in cards]
    least = UNKNOWN_AGREEING if widths else LONE_UNKNOWN_AGREEING
    unknown = [
        Card(Detection(None, match.corners), match)
        for match in unsure
        if match.fine.agrees.sum() >= least and _is_card_sized(match, widths, size)
    ]
    unknown += [
        Card(Detection(None, corners), None)
        for corners in outlines
        if not widths or _is_like(geometry.width(corners), widths)
    ]
    for card in unknown:
        if not any(_is_seen_twice(card, other) for other in [*settled, *cards]):
            cards.append(card)
    return cards


def _one_a_place(found: Sequence[Candidate], old: Sequence[Match]) -> list[Candidate]:
    kept: list[Candidate] = []
    for one in sorted(found, key=lambda x: (x.has_art, x.match.coarse.quality), reverse=True):
        if not any(_is_same(one.match, other) for other in [*old, *(x.match for x in kept)]):
            kept.append(one)
    return kept


def _is_same(match: Match, better: Match) -> bool:
    if not match.is_near(better) or match.width < LYING_ON * better.width:
        return False
    apart = np.abs(match.corners - better.corners).mean() / better.width
    return bool(apart < SAME_PLACE or _is_part_of(match.outline, better.outline))


def _is_seen_twice(unknown: Card, other: Card) -> bool:
    if not unknown.match and geometry.share_inside(unknown.outline, other.read.corners) > 0.3:
        return True
    return _is_part_of(unknown.outline, other.outline) or _is_part_of(
        other.outline, unknown.outline
    )


def _is_part_of(outline: Array, other: Array) -> bool:
    return geometry.share_inside(outline, other) > SAME_CARD


def _has_cards_on_it(match: Match, others: Sequence[Match]) -> bool:
    smaller = (x for x in others if x.width < LYING_ON * match.width)
    return any(_is_part_of(x.outline, match.corners) for x in smaller)


def _is_framed(match: Match) -> bool:
    showing = match.showing.sum()
    return bool(showing >= FRAMED and match.explained.sum() > 0.75 * showing)


def _is_card_sized(match: Match, widths: Sequence[float], size: tuple[int, int]) -> bool:
    """Art alone may be a playmat's, so it must be about as large as a card is here."""
    if _is_framed(match):
        return True
    return _is_like(match.width, widths) if widths else match.width < SMALL * max(size)


def _is_like(width: float, widths: Sequence[float]) -> bool:
    return any(1 / ALIKE < width / other < ALIKE for other in widths)


def _own_edges(match: Match, outlines: Sequence[Array], others: Sequence[Match]) -> Array | None:
    """The card that this art is printed on. A promo may have it larger, or elsewhere."""
    for corners in outlines:
        held = [x for x in others if _is_part_of(x.outline, corners)]
        common = max(
            geometry.share_inside(corners, match.corners),
            geometry.share_inside(match.corners, corners),
        )
        if (
            held == [match]
            and common > SAME_EDGES
            and _is_like(geometry.width(corners), [match.width])
        ):
            upright = min(
                (corners, np.roll(corners, 2, axis=0)),
                key=lambda x: np.abs(x - match.corners).sum(),
            )
            across, own = (complex(*(x[1] - x[0])) for x in (upright, match.corners))
            if abs(np.angle(across / own)) < 0.2:
                return upright
    return None


def _named(match: Match, edges: Array | None) -> Card:
    corners = match.corners
    if edges is not None and np.abs(edges - corners).mean() > SAME_PLACE * match.width:
        corners = edges
    if match.index.faces[match.image]["is_sideways"]:
        corners = np.roll(corners, -1, axis=0)
    return Card(Detection(None, corners, match.index.cards[match.image]), match)
