"""Where the dots of a scatter plot go. `plots.html` draws them."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from assistant.history.figures import CardFigures

# In the picture's own units, which are about a pixel each on a phone.
WIDTH, HEIGHT = 330, 240
LEFT, RIGHT, TOP, BOTTOM = 44, 318, 10, 200
MOST_TICKS = 10


class Dot(NamedTuple):
    x: float
    y: float
    text: str
    colour: int


@dataclass(frozen=True)
class Scatter:
    dots: list[Dot]
    picks: dict[int, float]  # the ticks of each axis, with their places
    percents: dict[int, float]
    sides: list[str]  # in the order of their colours


def against_average_pick(
    cards: Iterable[CardFigures],
    rate_of: Callable[[CardFigures], tuple[int, int]],
    sides: list[str],
) -> Scatter:
    """`rate_of` gives how many, out of how many."""
    placed = [(each, each.places / each.placed) for each in cards if each.has_enough_picks]
    last = max(2, math.ceil(max((average for _, average in placed), default=0)))

    def across(pick: float) -> float:
        return round(LEFT + 6 + (RIGHT - LEFT - 12) * (pick - 1) / (last - 1), 1)

    def up(share: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * share, 1)

    dots = []
    for each, average in placed:
        some, out_of = rate_of(each)
        text = f"{each.card.title}: pick {average:.1f}, {some} of {out_of}"
        dots.append(Dot(across(average), up(some / out_of), text, sides.index(each.card.side)))
    picks = {pick: across(pick) for pick in range(1, last + 1, math.ceil(last / MOST_TICKS))}
    return Scatter(dots, picks, {x: up(x / 100) for x in range(0, 101, 25)}, sides)
