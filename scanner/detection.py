"""What finds labels or cards in a frame, and what it gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from scanner.pixels import Array, side

CODES_A_CARD = 3.75  # a card's width, in sides of the code on a 20 mm label
LEFT_AFTER_S = 1.5  # unseen for longer than a passing hand takes, a thing has left


@dataclass(frozen=True, eq=False)
class Detection:
    """A code with its `payload`, or else a card's face, with its `card` id if that is known.

    `corners` is (4, 2): the outline of the code or the card in pixels, clockwise from its top left.
    """

    payload: str | None
    corners: Array
    card: str | None = None

    @property
    def card_width(self) -> float:
        """In pixels. A code's size is the only hint of its card's."""
        if self.payload is not None:
            return CODES_A_CARD * float(side(self.corners))
        return max(1.0, float(np.hypot(*(self.corners[1] - self.corners[0]))))


class Read(Detection):
    """One QR code in view."""

    payload: str


class Detector(Protocol):
    """Each camera and each photo has its own, so it may expect a frame to be like the last."""

    def read(self, frame: Array, seconds: float, /) -> Sequence[Detection]:
        """All that is visible in a BGR or grey frame, once for each copy. `seconds` never falls."""
