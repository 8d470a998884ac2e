"""One thing in front of a camera."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Sighting:
    """A label's centre and width in pixels. It is `spent` once it has caused an event."""

    payload: str
    x: float
    y: float
    width: float
    spent: bool = False
    doubted: bool = False  # this camera has asked about it at this table, now or earlier
    zone: str = ""  # the rest are for a camera over a table with zones
    # Only "gone" is proof that it lies there. "resting" has gone unproved for long enough to ask.
    hand: Literal["gone", "on", "unsure", "resting", "unknown"] = "unknown"
    found: bool = False  # it lay there before the camera looked
