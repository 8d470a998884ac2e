"""Where things go in the drawing of a table, in percent of its square.

The table is seen from above with seat 1 nearest, so each seat's left is clockwise.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

SEAT_RADIUS, PACK_RADIUS, ARROW_RADIUS = 40.0, 21.5, 28.0
ARROW_SPAN = 0.44  # of the way from one seat to the next
QUEUE_FAN, QUEUE_REACH = 0.22, 0.3  # likewise
QUEUE_DEPTH = 1.2
TOP_LAYER = 40


def _point(turns: float, radius: float) -> tuple[float, float]:
    angle = 2 * math.pi * turns
    return round(50 - radius * math.sin(angle), 2), round(50 + radius * math.cos(angle), 2)


@cache
def seat_style(seat: int, seats: int) -> str:
    x, y = _point((seat - 1) / seats, SEAT_RADIUS)
    return f"left: {x}%; top: {y}%; --hue: {_hue(seat, seats)}"


def packs(seats: Sequence[dict[str, Any]]) -> Iterator[tuple[int, int, int, str]]:
    """Each one's opener, holder, cards left and style. A fixed order lets them glide on a page."""
    held = [
        (pack["opened_by"], seat["seat"], pack["cards_left"], place)
        for seat in seats
        for place, pack in enumerate(seat["holding"])
    ]
    for opener, holder, cards_left, place in sorted(held):
        x, y = _pack_at(holder, len(seats), place)
        look = f"z-index: {TOP_LAYER - place}; --hue: {_hue(opener, len(seats))}"
        yield opener, holder, cards_left, f"left: {x}%; top: {y}%; {look}"


def _pack_at(seat: int, seats: int, place_in_queue: int) -> tuple[float, float]:
    """A queue fans out in front of its seat, and never reaches the next one."""
    sideways = (place_in_queue + 1) // 2 * (-1) ** place_in_queue * QUEUE_FAN
    turns = (seat - 1 + max(-QUEUE_REACH, min(sideways, QUEUE_REACH))) / seats
    return _point(turns, PACK_RADIUS - min(place_in_queue, 3) * QUEUE_DEPTH)


@cache
def arrow(seat: int, passes_to: int, seats: int) -> str:
    """An SVG arc from a seat towards the one that the checker expects it to pass to."""
    way = 1 if (passes_to - seat) % seats == 1 else -1
    (x1, y1), (x2, y2) = (
        _point((seat - 1 + way * (0.5 + half * ARROW_SPAN)) / seats, ARROW_RADIUS)
        for half in (-0.5, 0.5)
    )
    return f"M {x1} {y1} A {ARROW_RADIUS} {ARROW_RADIUS} 0 0 {int(way > 0)} {x2} {y2}"


def _hue(seat: int, seats: int) -> int:
    """A seat's colour, which its pack keeps as it goes round."""
    return (40 + 360 * (seat - 1) // seats) % 360
