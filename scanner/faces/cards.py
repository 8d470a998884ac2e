"""From the places that a search found to one read for each copy, and none for a playmat."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scanner.detection import Detection
from scanner.faces import geometry
from scanner.faces.align import Match
from scanner.faces.edges import Edges
from scanner.faces.naming import Candidate, is_sure
from scanner.faces.pattern import BLOCKS, Box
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


@dataclass(frozen=True, eq=False)
class Card:
    read: Detection
    outline: Array  # round the part that is in view
    match: Match | None = None  # None if only its edges were found


def cards_among(
    found: Sequence[Candidate],
    settled: Sequence[Card],
    frame: Array,
    boxes: Sequence[Box],
    table_width: float | None,
) -> list[Card]:
    """Those that are not `settled`. `table_width` is that of the cards seen before, if any were."""
    size, old = (frame.shape[1], frame.shape[0]), [card.match for card in settled if card.match]
    picture = geometry.corners_of(size)
    found = [x for x in found if geometry.share_inside(x.match.corners, picture) > IN_PICTURE]
    found = _one_a_place(found, old)
    covers = [(x.corners, x.outline) for x in old + [one.match for one in found]]
    sure = [one.match for one in found if is_sure(one, covers)]
    unsure = [one for one in found if one.match not in sure]
    sure = [x for x in sure if not _has_cards_on_it(x, sure + old)]
    framed = [x for x in sure + old if _is_framed(x)]
    widths = [x.width for x in framed] + ([table_width] if table_width else [])
    taken = [x.corners for x in framed] + [card.outline for card in settled]
    edges, outlines = _find_edges(frame, boxes, widths or [x.width for x in sure], taken)

    cards = []
    for match in sure:
        own = None if match in framed else _own_edges(match, outlines, sure + old)
        if own is not None or _is_card_sized(match, widths, size):
            cards.append(_named(match, own))
    widths += [geometry.width(card.read.corners) for card in cards]
    least = UNKNOWN_AGREEING if widths else LONE_UNKNOWN_AGREEING
    unknown = [
        Card(Detection(None, match.corners), match.outline, match)
        for match in (one.match for one in unsure)
        if match.fine.agrees.sum() >= least and _is_card_sized(match, widths, size)
    ]
    sized = (x for x in outlines if not widths or _is_like(geometry.width(x), widths))
    for card in unknown + [Card(Detection(None, corners), corners) for corners in sized]:
        if not any(_is_seen_twice(card, other) for other in [*settled, *cards]):
            cards.append(card)
    cards += [card for part in edges for card in _underneath(part, cards, settled)]

    # What hid a part of a card may only now have been found.
    covers += [(card.read.corners, card.outline) for card in cards if not card.match]
    late = [one.match for one in unsure if is_sure(one, covers)]
    return [_named(x.match, None) if x.match and x.match in late else x for x in cards]


def _find_edges(
    frame: Array, boxes: Sequence[Box], widths: Sequence[float], taken: Sequence[Array]
) -> tuple[list[Edges], list[Array]]:
    edges = [Edges(frame, box, float(np.median(widths)) if widths else None) for box in boxes]
    for part in edges:
        part.leave_out(taken)
    outlines = [corners for part in edges for corners in part.whole_cards()]
    if outlines and not widths:  # a card's text box is shaped like a smaller card
        larger = sorted(map(geometry.width, outlines))[2 * len(outlines) // 3]
        return _find_edges(frame, boxes, [larger], taken)
    return edges, outlines


def _underneath(edges: Edges, cards: Sequence[Card], settled: Sequence[Card]) -> list[Card]:
    """The unknown cards in columns, from the bottom of each one up."""
    edges.leave_out([card.outline for card in cards])
    found: list[Card] = []
    tops = [card for card in cards if card.match]
    for top in tops:
        if under := edges.card_under(top.read.corners):
            card = Card(Detection(None, under[0]), under[1])
            if not any(_shares_a_top(card, other) for other in [*settled, *cards, *found]):
                found.append(card)
                tops.append(card)
                edges.leave_out([card.outline])
    return found


def _shares_a_top(card: Card, other: Card) -> bool:
    """Whether what shows of it is a part of the other card that failed to match."""
    corners = other.read.corners
    top = np.vstack([corners[:2], corners[1::-1] + 0.25 * (corners[2:] - corners[1::-1])])
    inside = geometry.share_inside(card.outline, other.outline)
    return inside > 0.25 or geometry.share_inside(top, card.outline) > 0.4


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
    return Card(Detection(None, corners, match.index.cards[match.image]), match.outline, match)
