"""From the places that a search found to one read for each copy, and none for a playmat."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scanner.detection import Detection
from scanner.faces import geometry
from scanner.faces.align import Match
from scanner.faces.naming import Candidate, is_sure
from scanner.faces.pattern import BLOCKS
from scanner.pixels import Array

SAME_CARD = 0.5  # of what shows of a match, which a better one accounts for
IN_PICTURE = 0.55  # of a card
ALIKE = 1.45  # times the width of the table's cards, with perspective or a promo's larger art
SMALL = 0.25  # of the picture's longer side: a playmat is larger
LYING_ON = 0.55  # of a playmat's width as a card, at most
FRAMED = 0.65 * BLOCKS  # showing: more than the art alone
UNKNOWN_AGREEING, LONE_UNKNOWN_AGREEING = 8, 14  # blocks of some card's frame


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
) -> list[Card]:
    """Those that are not `settled`. `table_width` is that of the cards seen before, if any were."""
    picture = geometry.corners_of(size)
    found = [x for x in found if geometry.share_inside(x.match.corners, picture) > IN_PICTURE]
    old = [card.match for card in settled if card.match]
    found = _one_a_place(found, old)
    matches = old + [one.match for one in found]
    sure = [one.match for one in found if is_sure(one, matches)]
    named = sure + [card.match for card in settled if card.match and card.read.card]
    sure = [match for match in sure if not _has_cards_on_it(match, named)]
    widths = [x.width for x in named if _is_framed(x) and not _has_cards_on_it(x, named)]
    widths += [table_width] if table_width else []
    cards = [_card(x, x.index.cards[x.image]) for x in sure if _is_card_sized(x, widths, size)]
    widths += [card.match.width for card in cards if card.match]
    for match in (one.match for one in found if one.match not in named):
        least = UNKNOWN_AGREEING if widths else LONE_UNKNOWN_AGREEING
        is_seen = match.fine.agrees.sum() >= least and _is_card_sized(match, widths, size)
        if is_seen and not any(is_part_of(match.outline, x.outline) for x in [*settled, *cards]):
            cards.append(_card(match, None))
    return cards


def is_part_of(outline: Array, other: Array) -> bool:
    return geometry.share_inside(outline, other) > SAME_CARD


def _one_a_place(found: Sequence[Candidate], old: Sequence[Match]) -> list[Candidate]:
    kept: list[Candidate] = []
    for one in sorted(found, key=lambda x: (x.has_art, x.match.coarse.quality), reverse=True):
        if not any(_is_same(one.match, other) for other in [*old, *(x.match for x in kept)]):
            kept.append(one)
    return kept


def _is_same(match: Match, better: Match) -> bool:
    apart = np.abs(match.corners - better.corners).mean() / better.width
    if apart > 2 or match.width < LYING_ON * better.width:
        return False
    return bool(apart < 0.06 or is_part_of(match.outline, better.outline))


def _has_cards_on_it(match: Match, named: Sequence[Match]) -> bool:
    smaller = (x for x in named if x.width < LYING_ON * match.width)
    return any(is_part_of(x.outline, match.corners) for x in smaller)


def _is_framed(match: Match) -> bool:
    return bool(
        match.showing.sum() >= FRAMED and match.explained.sum() > 0.75 * match.showing.sum()
    )


def _is_card_sized(match: Match, widths: Sequence[float], size: tuple[int, int]) -> bool:
    """Art alone may be a playmat's, so it must be about as large as a card is here."""
    if _is_framed(match):
        return True
    if widths:
        return any(1 / ALIKE < match.width / width < ALIKE for width in widths)
    return match.width < SMALL * max(size)


def _card(match: Match, card: str | None) -> Card:
    is_sideways = card and match.index.faces[match.image]["is_sideways"]
    corners = np.roll(match.corners, -1, axis=0) if is_sideways else match.corners
    return Card(Detection(None, corners, card), match)
