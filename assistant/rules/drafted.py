"""What a published draft leaves for its cube's history, whatever its game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Copy(NamedTuple):
    """One physical card."""

    card: str
    label: str | None = None


class MadePick(NamedTuple):
    seat: int
    booster: int | None
    place: int | None  # from 1 within its booster. None unless the scans show it
    copy: Copy


@dataclass(frozen=True)
class Drafted:
    in_packs: Sequence[Copy]  # as they were registered
    picks: Sequence[MadePick]
    sides: Sequence[str] = ()
    is_packed_up: bool = False  # most of its cards are back in the box
    decks: Mapping[int, Sequence[str]] = field(default_factory=dict)  # by seat, if none is built
