"""From the places that a search found to one read for each copy, and none for a playmat."""

from collections.abc import Sequence

import numpy as np

from scanner.faces import geometry, promos
from scanner.faces.align import Match
from scanner.faces.card import Card
from scanner.faces.edges import Outlines
from scanner.faces.naming import Candidate, is_covered, is_sure
from scanner.faces.pattern import Picture
from scanner.faces.unknown import unknown_cards
from scanner.pixels import Box

SAME_CARD = 0.5  # of what shows of a match, which a better one accounts for
SAME_PLACE = 0.06  # card widths between corners
IN_PICTURE = 0.55  # of a card
LYING_ON = 0.55  # of a playmat's width as a card, at most


def cards_among(
    found: Sequence[Candidate],
    settled: Sequence[Card],
    picture: Picture,
    boxes: Sequence[Box],
    table_width: float | None,
) -> list[Card]:
    """Those that are not `settled`. `table_width` is that of the cards seen before, if any were."""
    old, whole = [card.match for card in settled if card.match], geometry.corners_of(picture.size)
    found = [x for x in found if geometry.share_inside(x.match.corners, whole) > IN_PICTURE]
    frames = [x.corners for one in found for x in (one.match, *one.rivals) if promos.has_an_end(x)]
    found = _one_a_place(found, old)
    matches = old + [one.match for one in found]
    covers = [(x.corners, x.outline) for x in matches]
    sure = [one.match for one in found if is_sure(one, covers)]
    unsure = [one for one in found if one.match not in sure]
    sure = [x for x in sure if not _has_cards_on_it(x, sure + old)]

    framed = [x for x in sure + old if promos.is_framed(x)]
    widths = [x.width for x in framed] + ([table_width] if table_width else [])
    if len(covered := [x for x in sure if promos.has_an_end(x) and is_covered(x, covers)]) > 1:
        widths += [x.width for x in covered]  # a column may run far back, or out of the picture
    taken = [x.corners for x in framed] + [card.outline for card in settled]
    bare = [x for x in sure if promos.lacks_its_frame(x)]
    outlines = Outlines(picture.frame, boxes, widths or [x.width for x in sure], taken)

    named, refused = [], []
    for match in sure:
        edges = promos.own_edges(match, outlines, matches) if match in bare else None
        places = frames if edges is None else [edges, *frames]
        if match in bare and (
            (edges is None and is_covered(match, covers))
            or promos.is_in_its_own_frame(match, places, picture)
        ):
            refused.append(match)
        elif edges is not None or promos.is_card_sized(match, widths, picture.size):
            named.append(Card.named(match, edges))
    widths += [geometry.width(card.read.corners) for card in named]
    refused += [one.match for one in unsure]
    unknown = unknown_cards(refused, outlines, named, settled, widths, picture.size)

    # What hid a part of a card may only now have been found.
    covers += [(card.read.corners, card.outline) for card in unknown if not card.match]
    late = [one.match for one in unsure if is_sure(one, covers)]
    return named + [Card.named(x.match) if x.match and x.match in late else x for x in unknown]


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
    return apart < SAME_PLACE or geometry.share_inside(match.outline, better.outline) > SAME_CARD


def _has_cards_on_it(match: Match, others: Sequence[Match]) -> bool:
    smaller = (x for x in others if x.width < LYING_ON * match.width)
    return any(geometry.share_inside(x.outline, match.corners) > SAME_CARD for x in smaller)
