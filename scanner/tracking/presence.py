"""Turns what is visible in each frame into "appeared", "moved" and "left"."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from scanner.qr.types import Array, Read, centre, side

LEFT_AFTER_S = 1.5  # longer than a passing hand, shorter than putting a card away
MOVED_SIDES = 0.5  # how far a corner travels, in symbol sides, before it is a move


@dataclass(frozen=True, eq=False)
class Change:
    """A change in what is on the table. For "left", `corners` is where it was last seen."""

    payload: str
    kind: Literal["appeared", "moved", "left"]
    corners: Array


@dataclass(eq=False)
class _Stay:
    """One label, from "appeared" to "left"."""

    read: Read
    reported: Array  # its corners in the last sighting
    seen_s: float


class Presence:
    """Remembers which labels are on the table, through dropouts. Sees no pixels."""

    def __init__(self) -> None:
        self._stays: list[_Stay] = []

    def update(self, reads: Sequence[Read], now_s: float) -> list[Change]:
        """The sightings that follow from `reads` being all that is visible. Time only rises."""
        pairs = self._pair(reads)
        sightings = []
        for read in reads:
            stay = pairs.get(read)
            if stay is None:
                self._stays.append(_Stay(read, read.corners, now_s))
                sightings.append(Change(read.payload, "appeared", read.corners))
                continue
            if read is not stay.read and _has_moved(stay.reported, read.corners):
                stay.reported = read.corners
                sightings.append(Change(read.payload, "moved", read.corners))
            stay.read, stay.seen_s = read, now_s
        gone = [stay for stay in self._stays if now_s - stay.seen_s >= LEFT_AFTER_S]
        self._stays = [stay for stay in self._stays if stay not in gone]
        return [Change(s.read.payload, "left", s.read.corners) for s in gone] + sightings

    def _pair(self, reads: Sequence[Read]) -> dict[Read, _Stay]:
        """Give each read a stay with its payload. Where copies compete, the nearest wins."""
        stays = defaultdict(list)
        for stay in self._stays:
            stays[stay.read.payload].append(stay)
        options = [(read, stay) for read in reads for stay in stays[read.payload]]
        options.sort(key=lambda option: _distance(option[0], option[1].read))
        pairs: dict[Read, _Stay] = {}
        taken = set()
        for read, stay in options:
            if read not in pairs and stay not in taken:
                pairs[read] = stay
                taken.add(stay)
        return pairs


def _distance(a: Read, b: Read) -> float:
    return 0.0 if a is b else math.dist(centre(a.corners), centre(b.corners))


def _has_moved(before: Array, after: Array) -> bool:
    """Judged by corners and not the centre, so that a card turned in place has moved."""
    return bool(np.hypot(*(after - before).T).max() > MOVED_SIDES * side(after))
