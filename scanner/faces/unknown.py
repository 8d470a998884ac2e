"""Cards that are seen but can't be named: by a frame that other cards have, or by their edges."""

from collections.abc import Sequence

import numpy as np

from scanner.detection import Detection
from scanner.faces import geometry, promos
from scanner.faces.align import Match
from scanner.faces.card import Card
from scanner.faces.edges import Edges, Outlines

AGREEING, AGREEING_ALONE = 8, 14  # blocks of some card's frame; more if no card was named


def unknown_cards(
    unsure: Sequence[Match],
    outlines: Outlines,
    named: Sequence[Card],
    settled: Sequence[Card],
    widths: Sequence[float],
    size: tuple[int, int],
) -> list[Card]:
    least = AGREEING if widths else AGREEING_ALONE
    by_frame = [
        Card(Detection(None, match.corners), match.outline, match)
        for match in unsure
        if match.fine.agrees.sum() >= least and promos.is_card_sized(match, widths, size)
    ]
    by_edges = [
        Card(Detection(None, corners), corners)
        for corners in outlines.whole
        if not widths or promos.is_like(geometry.width(corners), widths)
    ]
    found: list[Card] = []
    for card in by_frame + by_edges:
        if not any(_is_seen_twice(card, other) for other in [*settled, *named, *found]):
            found.append(card)
    for part in outlines.parts:
        found += _underneath(part, [*named, *found], settled)
    return found


def _is_seen_twice(unknown: Card, other: Card) -> bool:
    if not unknown.match and geometry.share_inside(unknown.outline, other.read.corners) > 0.75:
        return True
    return geometry.overlap(unknown.outline, other.outline) > 0.5


def _underneath(edges: Edges, cards: Sequence[Card], settled: Sequence[Card]) -> list[Card]:
    """The unknown cards in columns, from the bottom of each one up."""
    edges.leave_out([card.outline for card in cards])
    found: list[Card] = []
    tops = [card for card in cards if card.match]
    for top in tops:
        if under := edges.card_under(top.read.corners):
            card = Card(Detection(None, under[0]), under[1])
            if not any(_is_a_part(card, other) for other in [*settled, *cards, *found]):
                found.append(card)
                tops.append(card)
                edges.leave_out([card.outline])
    return found


def _is_a_part(card: Card, other: Card) -> bool:
    """Whether what shows of it is only a part of the other card that failed to match."""
    corners = other.read.corners
    top = np.vstack([corners[:2], corners[1::-1] + 0.25 * (corners[2:] - corners[1::-1])])
    inside = geometry.share_inside(card.outline, other.outline)
    return inside > 0.25 or geometry.share_inside(top, card.outline) > 0.4
