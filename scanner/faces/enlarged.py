"""Promos whose art is much larger than on the usual card, as when it fills the whole face."""

from scanner.detection import Detection
from scanner.faces import geometry, promos
from scanner.faces.card import Card
from scanner.faces.index import FaceIndex
from scanner.faces.naming import is_sure
from scanner.faces.pattern import Picture
from scanner.faces.search import Search

WHOLE = 0.7  # of a card that shows


def named_by_art(card: Card, index: FaceIndex, picture: Picture) -> Card:
    """The same card, with a name if it had none and its art gives one."""
    corners, was_refused = card.read.corners, card.match and promos.lacks_its_frame(card.match)
    if card.read.card or was_refused or geometry.share_inside(corners, card.outline) < WHOLE:
        return card
    search = Search(index, picture)
    search.look_within(corners)
    matches = [
        one.match
        for one in search.found
        if one.has_art
        and is_sure(one, [])
        and geometry.share_inside(one.match.outline, corners) > promos.HELD
    ]
    names = {index.cards[match.image] for match in matches}
    if len(names) != 1:
        return card
    upright = promos.same_way_up(corners, matches[0])
    if promos.is_in_its_own_frame(matches[0], [upright], picture):
        return card
    return Card(Detection(None, upright, names.pop()), corners)
