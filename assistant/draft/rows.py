"""Reading the order of a pile that was laid out in a row."""

from collections.abc import Sequence

import numpy as np

from assistant.sightings.sighting import Sighting

# In card widths. Labels may be anywhere on their cards, which are 1.4 widths tall.
MAX_ROW_THICKNESS = 1.2
MIN_SPACING = 0.24


def row_order(badge: Sighting, cards: Sequence[Sighting]) -> list[Sighting] | None:
    """The cards from the badge outward, or None unless they plainly form one row from it."""
    points = np.array([(seen.x, seen.y) for seen in (badge, *cards)])  # (1 + cards, 2)
    width = float(np.median([card.width for card in cards]))
    centred = points - points.mean(axis=0)
    along, across = np.linalg.svd(centred)[2] @ centred.T / width
    distance = along[1:] - along[0]
    if distance.mean() < 0:
        distance = -distance
    spacing = np.diff(np.sort(distance), prepend=0)
    if np.ptp(across) > MAX_ROW_THICKNESS or spacing.min() < MIN_SPACING:
        return None
    return [cards[index] for index in np.argsort(distance)]
