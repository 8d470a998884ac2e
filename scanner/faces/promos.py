"""Art that is found without its frame.

It may be a promo of that card. It may also be a playmat, or another card with the same art.
"""

from collections.abc import Sequence

import numpy as np

from scanner.faces import geometry
from scanner.faces.align import Match, align
from scanner.faces.pattern import BLOCKS, COLUMNS, ROWS, Picture
from scanner.pixels import Array

SAME_FRAME = 7  # blocks that agree round the border
FRAMED = 0.65 * BLOCKS  # showing: more than the art alone
OTHER_FRAME = 3  # blocks that differ above and beside what shows
SAME_EDGES = 0.8  # of the smaller outline. The next card in a column shares less
ALIKE = 1.45  # times the width of the table's cards, with perspective or a promo's larger art
SMALL = 0.25  # of the picture's longer side: a playmat is larger
SLEEVE = 1.05  # times a card's size


def is_framed(match: Match) -> bool:
    """Whether most of the card is there, which tells how large cards are."""
    showing = match.showing.sum()
    return bool(showing >= FRAMED and match.explained.sum() > 0.75 * showing)


def lacks_its_frame(match: Match) -> bool:
    """As against a card whose lower part is only covered."""
    last_row = np.flatnonzero(match.showing.any(axis=1))[-1]
    differing = match.coarse.differs.reshape(ROWS, COLUMNS)[:last_row].sum()
    return bool(match.border < SAME_FRAME and differing >= OTHER_FRAME)


def is_in_its_own_frame(match: Match, places: Sequence[Array], picture: Picture) -> bool:
    """Whether this card's frame is round it after all, so that the art lies otherwise in it."""
    same = [corners for corners in places if geometry.overlap(corners, match.corners) > 0.7]
    tried = [*same, *(geometry.grown(corners, 1 / SLEEVE) for corners in same)]
    return any(align(match.index, picture, match.image, x).border >= SAME_FRAME for x in tried)


def is_card_sized(match: Match, widths: Sequence[float], size: tuple[int, int]) -> bool:
    """`widths` are those of the cards on this table, and `size` is the picture's."""
    if is_framed(match):
        return True
    return is_like(match.width, widths) if widths else match.width < SMALL * max(size)


def is_like(width: float, widths: Sequence[float]) -> bool:
    return any(1 / ALIKE < width / other < ALIKE for other in widths)


def own_edges(match: Match, outlines: Sequence[Array]) -> Array | None:
    """The card that this art is printed on, the same way up."""
    for corners in outlines:
        if geometry.overlap(corners, match.corners) > SAME_EDGES and is_like(
            geometry.width(corners), [match.width]
        ):
            for turned in (corners, np.roll(corners, 2, axis=0)):
                across, own = (complex(*(x[1] - x[0])) for x in (turned, match.corners))
                if abs(np.angle(across / own)) < 0.2:
                    return turned
    return None
