"""Reading the order of a pile that was laid out in a row."""

from collections.abc import Sequence

import numpy as np

from assistant.sightings.sighting import Sighting

# In widths of a code, about 17 mm. Labels may be anywhere on their cards, which are 88 mm tall.
MAX_ROW_THICKNESS = 4.5
MIN_SPACING = 0.9


def row_order(badge: Sighting, cards: Sequence[Sighting]) -> list[str] | None:
    """The labels from the badge outward, or None unless they plainly form one row from it."""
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
    return [cards[index].payload for index in np.argsort(distance)]
