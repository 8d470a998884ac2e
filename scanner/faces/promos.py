"""Art that is found without its frame.

It may be a promo of that card. It may also be a playmat, or another card with the same art.
"""

from collections.abc import Sequence

import numpy as np

from scanner.faces import geometry
from scanner.faces.align import Match, align
from scanner.faces.pattern import BLOCKS, COLUMNS, ROWS, Picture
from scanner.pixels import Array

SAME_END = 3  # blocks that agree in a row
FRAMED = 0.65 * BLOCKS  # showing: more than the art alone
OTHER_FRAME = 2  # blocks that differ above and beside what shows
HELD = 0.6  # of what shows of a match, within a card's edges
ALIKE = 1.45  # times the width of the table's cards, with perspective or a promo's larger art
SMALL = 0.25  # of the picture's longer side: a playmat is larger
SLEEVE = 1.05  # times a card's size


def is_framed(match: Match) -> bool:
    """Whether most of the card is there, which tells how large cards are."""
    showing = match.showing.sum()
    return bool(showing >= FRAMED and match.explained.sum() > 0.75 * showing)


def has_an_end(match: Match) -> bool:
    """Whether the top or the bottom of the frame is where the image has it."""
    ends = match.coarse.agrees.reshape(ROWS, COLUMNS)[[0, -1]]
    return bool(ends.sum(axis=1).max() >= SAME_END)


def lacks_its_frame(match: Match) -> bool:
    """As against a card whose lower part is only covered."""
    last_row = np.flatnonzero(match.showing.any(axis=1))[-1]
    differing = match.coarse.differs.reshape(ROWS, COLUMNS)[:last_row].sum()
    return bool(differing >= OTHER_FRAME and not has_an_end(match))


def is_in_its_own_frame(match: Match, places: Sequence[Array], picture: Picture) -> bool:
    """Whether this card's frame is round it after all, so that the art lies otherwise in it."""
    same = [corners for corners in places if geometry.overlap(corners, match.corners) > 0.7]
    tried = [*same, *(geometry.grown(corners, 1 / SLEEVE) for corners in same)]
    fits = (fit(match.index, picture, match.image, x) for x in tried for fit in (Match.at, align))
    return any(map(has_an_end, fits))


def is_card_sized(match: Match, widths: Sequence[float], size: tuple[int, int]) -> bool:
    """`widths` are those of the cards on this table, and `size` is the picture's."""
    if is_framed(match):
        return True
    return is_like(match.width, widths) if widths else match.width < SMALL * max(size)


def is_like(width: float, widths: Sequence[float]) -> bool:
    return any(1 / ALIKE < width / other < ALIKE for other in widths)


def own_edges(match: Match, outlines: Sequence[Array], others: Sequence[Match]) -> Array | None:
    """The card that this art is printed on, the same way up if it can be."""
    for corners in outlines:
        held = [x for x in others if geometry.share_inside(x.outline, corners) > HELD]
        if held == [match] and is_like(geometry.width(corners), [match.width]):
            across, own = (complex(*(x[1] - x[0])) for x in (corners, match.corners))
            return corners if (across / own).real > 0 else np.roll(corners, 2, axis=0)
    return None
