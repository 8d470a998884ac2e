"""Art that is found without its frame.

It may be a promo of that card. It may also be a playmat, or another card with the same art.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from scanner.faces import geometry
from scanner.faces.align import Match
from scanner.faces.edges import Outlines
from scanner.faces.pattern import BLOCKS, COLUMNS, ROWS, Picture
from scanner.pixels import Array, grown

SAME_END, SAME_FRAME = 3, 6  # blocks that agree in a row, and away from the art
FRAMED = 0.65 * BLOCKS  # showing: more than the art alone
OTHER_FRAME, END_ROWS = 2, 3  # blocks that differ, in the rows that show of a card in a column
HELD, TOUCHING = 0.6, 0.15  # of what shows of a match, within a card's edges
ALIKE = 1.45  # times the width of the table's cards, with perspective or a promo's larger art
SMALL = 0.25  # of the picture's longer side: a playmat is larger
SIZES = (1.0, 0.97, 0.94)  # of a card within the edges found, which may be its sleeve's
_NUDGES = 0.02 * np.array([(x, y) for x in (0, -1, 1) for y in (0, -1, 1)])  # card widths


def is_framed(match: Match) -> bool:
    """Whether most of the card is there, which tells how large cards are."""
    showing = match.showing.sum()
    return bool(showing >= FRAMED and match.explained.sum() > 0.75 * showing)


def has_an_end(match: Match) -> bool:
    """Whether the top or the bottom of the frame is where the image has it."""
    ends = (match.coarse.agrees | match.fine.agrees).reshape(ROWS, COLUMNS)[[0, -1]]
    return bool(ends.sum(axis=1).max() >= SAME_END)


def lacks_its_frame(match: Match) -> bool:
    """As against a card that is only covered at one end. A taught face may be upside down."""
    rows = match.coarse.differs.reshape(ROWS, COLUMNS).sum(axis=1)
    is_other = rows[:END_ROWS].sum() >= OTHER_FRAME and rows[-END_ROWS - 1 :].any()
    return bool(is_other and not has_an_end(match))


def is_in_its_own_frame(match: Match, places: Sequence[Array], picture: Picture) -> bool:
    """Whether this card's frame is round it after all, so that the art lies otherwise in it."""
    # Not by `align`, which the art would pull away from the frame.
    tried = (
        grown(corners, times) + nudge * match.width
        for corners in places
        if geometry.overlap(corners, match.corners) > 0.7
        for times in SIZES
        for nudge in _NUDGES
    )
    fits = (Match.at(match.index, picture, match.image, corners) for corners in tried)
    return any((x.coarse.agrees & ~match.showing.ravel()).sum() >= SAME_FRAME for x in fits)


def is_card_sized(match: Match, widths: Sequence[float], size: tuple[int, int]) -> bool:
    """`widths` are those of the cards on this table, and `size` is the picture's."""
    if is_framed(match):
        return True
    return is_like(match.width, widths) if widths else match.width < SMALL * max(size)


def is_like(width: float, widths: Sequence[float]) -> bool:
    return any(1 / ALIKE < width / other < ALIKE for other in widths)


def own_edges(match: Match, outlines: Outlines, others: Sequence[Match]) -> Array | None:
    """The card that this art is printed on."""
    guessed = (part.card_round(match.corners, match.outline) for part in outlines.parts)
    for corners in chain(outlines.whole, (x for x in guessed if x is not None)):
        held = {x: geometry.share_inside(x.outline, corners) for x in others}
        if (
            held.pop(match) > HELD
            and max(held.values(), default=0) < TOUCHING
            and is_like(geometry.width(corners), [match.width])
        ):
            return same_way_up(corners, match)
    return None


def same_way_up(corners: Array, match: Match) -> Array:
    across, own = (complex(*(x[1] - x[0])) for x in (corners, match.corners))
    return corners if (across / own).real > 0 else np.roll(corners, 2, axis=0)
