"""Named parts of a table in a camera's picture, held in place by corner markers.

Points are in picture widths, so that they outlast a change of resolution.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, Field, FiniteFloat

from assistant.labels.payloads import corner

Point = tuple[FiniteFloat, FiniteFloat]
Outline = Annotated[list[Point], Field(min_length=4, max_length=4)]
Box = tuple[FiniteFloat, FiniteFloat, FiniteFloat, FiniteFloat]  # least x and y, then greatest
Seating = Literal["bottom", "top", "left", "right"]  # where seat 1 is in the picture

# The markers go round the table, and a format's standard zones lie in this square.
CORNERS = {1: (0.0, 0.0), 2: (1.0, 0.0), 3: (1.0, 1.0), 4: (0.0, 1.0)}
CORNER_OF_MARKER = {corner(number): number for number in CORNERS}
MOVED = 0.004  # picture widths; a tremble is less
STEADY_SECONDS = 0.3


@dataclass(frozen=True)
class Zone:
    title: str
    box: Box  # in the markers' square
    # With the players left and right, the table is narrow and deep, and some zones have no room.
    side_box: Box | None = None
    is_pile: bool = False  # cards are stacked there, and hide each other

    @property
    def outline(self) -> list[Point]:
        left, near, right, far = self.box
        return [(left, near), (right, near), (right, far), (left, far)]


class Layout(BaseModel):
    """Zones, and where the markers lay when they were drawn. Of two, the later zone is on top."""

    zones: dict[str, Outline] = {}
    anchors: dict[int, Point] = {}
    seating: Seating | None = None  # if they were laid out by that, in this part of the picture
    area: Box | None = None


class ZoneMap:
    def __init__(self, standard: Mapping[str, Zone], drawn: Layout | None = None) -> None:
        outlines = {name: zone.outline for name, zone in standard.items()}
        self.layout = drawn or Layout(zones=outlines, anchors=CORNERS)
        self.is_drawn = drawn is not None
        self.markers: dict[int, Point] = dict(drawn.anchors) if drawn else {}
        self.outlines: dict[str, list[Point]] = dict(drawn.zones) if drawn else {}
        self.is_steady = True
        self._pending: dict[int, Point] = {}
        self._pending_since = 0.0
        self._held: Layout | None = None  # the zones as they lay when a marker was knocked

    @classmethod
    def between(
        cls, standard: Mapping[str, Zone], markers: Mapping[int, Point]
    ) -> dict[str, list[Point]]:
        """The zones' outlines. There are none unless all four markers are there, in order."""
        zones = cls(standard)
        zones.markers = dict(markers)
        zones._place_zones(zones.layout)
        return zones.outlines

    def observe(self, visible: Mapping[int, Point], seconds: float, in_play: bool = False) -> bool:
        """Follow the markers once they lie still. Says whether the whole picture has shifted.

        During play, a marker that moves alone was knocked, and the zones stay with the cards.
        """
        moved = {n: at for n, at in visible.items() if _apart(at, self.markers.get(n))}
        if any(_apart(at, self._pending.get(n)) for n, at in moved.items()):
            self._pending, self._pending_since = dict(visible), seconds
        bumped = len(moved) == len(visible) >= 2 and set(moved) <= set(self.markers)
        self.is_steady = not bumped
        if not moved or seconds - self._pending_since < STEADY_SECONDS:
            return False
        if bumped:  # markers that are covered have shifted with the rest
            follow = _carrying([self.markers[n] for n in moved], list(moved.values()))
            self.markers = {n: _carried(follow, [at])[0] for n, at in self.markers.items()}
        self.markers |= moved
        self.is_steady = True
        if in_play and self.outlines and not bumped:
            self._held = Layout(zones=self.outlines, anchors=self.markers)
            return False
        self._held = self._held if bumped else None
        self._place_zones(self._held or self.layout)
        return bumped

    @property
    def markers_are_crossed(self) -> bool:
        in_order = [self.markers[number] for number in CORNERS if number in self.markers]
        return len(in_order) == len(CORNERS) and not _is_convex(in_order)

    def _place_zones(self, layout: Layout) -> None:
        anchors = layout.anchors
        if not set(anchors) <= set(self.markers) or not anchors:
            return
        if self.markers_are_crossed and not self._held:
            self.outlines = dict(layout.zones) if self.is_drawn else {}
            return
        follow = _carrying(list(anchors.values()), [self.markers[n] for n in anchors])
        self.outlines = {name: _carried(follow, zone) for name, zone in layout.zones.items()}

    def zone_at(self, point: Point) -> str:
        inside = (name for name in reversed(self.outlines) if _holds(self.outlines[name], point))
        return next(inside, "")


def _apart(point: Point, other: Point | None) -> bool:
    return other is None or math.dist(point, other) > MOVED


def _carrying(before: Sequence[Point], after: Sequence[Point]) -> np.ndarray:
    """The 3 x 3 map between two sets of points: a homography for four, else a similarity."""
    if len(before) == len(CORNERS):
        rows = [
            row
            for (x, y), (u, v) in zip(before, after, strict=True)
            for row in ([x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y])
        ]
        fitted = np.linalg.lstsq(np.array(rows), np.ravel(after), rcond=None)[0]
        return np.append(fitted, 1).reshape(3, 3)
    old, new = (np.array([complex(*point) for point in points]) for points in (before, after))
    spread = old - old.mean()
    turn = np.vdot(spread, new - new.mean()) / np.vdot(spread, spread) if spread.any() else 1 + 0j
    shift = new.mean() - turn * old.mean()
    return np.array(
        [[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag], [0, 0, 1]]
    )


def _carried(matrix: np.ndarray, points: Sequence[Point]) -> list[Point]:
    mapped = np.column_stack([points, np.ones(len(points))]) @ matrix.T
    return [(float(x / w), float(y / w)) for x, y, w in mapped]


def _side(start: Point, end: Point, point: Point) -> float:
    return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])


def _one_sign(values: Sequence[float]) -> bool:
    return min(values) > 0 or max(values) < 0


def _is_convex(outline: Sequence[Point]) -> bool:
    return _one_sign([_side(outline[n - 2], outline[n - 1], outline[n]) for n in range(4)])


def _holds(outline: Sequence[Point], point: Point) -> bool:
    return _one_sign([_side(outline[n - 1], outline[n], point) for n in range(4)])
