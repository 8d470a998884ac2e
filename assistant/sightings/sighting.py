"""What a camera, a phone or a photo shows, without its pixels."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

from assistant.cards.catalog import Card

# What is followed from frame to frame. A label names its own track, and a card's face has a number.
Track = str | int
# Only "gone" is proof that a card lies there. "resting" has gone unproved for long enough to ask.
Hand = Literal["gone", "on", "unsure", "resting", "unknown"]


class OtherCopy(NamedTuple):
    """Another card with the same face, which has counted in this zone."""

    zone: str
    # "covered" went out of sight just now, and may have been taken away unseen.
    # The last three left their place a moment before this card came, lately, or long ago.
    state: Literal["lying", "covered", "slid", "taken", "lost"]


@dataclass(frozen=True)
class Sighting:
    """One thing in view, with a label, a recognised card, both or neither."""

    track: Track
    x: float  # its middle, and the width of its card, in pixels
    y: float
    width: float
    label: str | None = None
    card: str | None = None
    other_track: Track | None = None  # the same card's, as its label comes in and out of sight
    counted: bool = False  # it has caused an event, or must cause none while it lies there
    doubted: bool = False  # this camera has asked about it at this table, now or earlier
    dismissed: bool = False  # the question about it was waved away, so the log has no trace of it
    facts: Card | None = field(default=None, compare=False)  # of `card`, from the card data
    zone: str = ""  # the rest are for a camera over a table with zones
    hand: Hand = "unknown"
    found: bool = False  # it lay there before the camera looked
    # With no label, these are all that tell a card which has moved from a new copy.
    was_in: str | None = None  # the zone in which this very track last counted
    copies: tuple[OtherCopy, ...] = ()

    @classmethod
    def of_label(
        cls, label: str, x: float = 0, y: float = 0, width: float = 1, **rest: Any
    ) -> Self:
        return cls(label, x, y, width, label, **rest)

    @property
    def name(self) -> str | None:
        """What it can be known by after a restart, when the numbers of tracks are lost."""
        return self.label or self.card


@dataclass(frozen=True)
class Snapshot:
    """One frame of a camera."""

    visible: Sequence[Sighting]
    seconds: float
    width: int = 0  # pixels
    left: Collection[Track] = ()  # unseen for so long that they have gone
    covered: Collection[Track] = ()  # out of sight, with something on top


def new_labels(seen: Sequence[Sighting]) -> list[str]:
    """The labels that have not counted yet."""
    return [one.label for one in seen if one.label and not one.counted]


def new_faces(seen: Sequence[Sighting]) -> list[Sighting]:
    """The recognised cards with no label that have not counted yet."""
    return [one for one in seen if one.card and one.label is None and not one.counted]
