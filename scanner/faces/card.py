"""A card on the table, as a reader remembers it."""

from dataclasses import dataclass

import numpy as np

from scanner.detection import Detection
from scanner.faces.align import Match
from scanner.pixels import Array


@dataclass(frozen=True, eq=False)
class Card:
    read: Detection
    outline: Array  # round the part that is in view
    match: Match | None = None  # None if only its edges were found

    @classmethod
    def named(cls, match: Match, edges: Array | None = None) -> "Card":
        """`edges` are a promo's true corners."""
        corners = match.corners if edges is None else edges
        if match.index.faces[match.image]["is_sideways"]:
            corners = np.roll(corners, -1, axis=0)
        read = Detection(None, corners, match.index.cards[match.image])
        return cls(read, match.outline if edges is None else edges, match)
