"""Where the lines go in the plot of the leaders' points. `race.html` draws them."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from assistant.history.seasons import SeasonPlace
from assistant.store.seasons import SeasonTable

LEADERS, LATEST_EVENTS = 5, 12
# In the picture's own units, which are about a pixel each on a phone.
LEFT, RIGHT, TOP, BOTTOM = 38, 322, 10, 190
MOST_STEPS = 5  # up the side


class Line(NamedTuple):
    leader: SeasonPlace
    corners: list[tuple[float, float]]


class Race(NamedTuple):
    lines: list[Line]
    points: dict[int, float]  # the ticks of each axis, with their places
    events: dict[int, float]  # by how many have been played
    left: int = LEFT
    right: int = RIGHT


def plot(
    season: SeasonTable, running_points: Callable[[SeasonPlace, Sequence[str]], list[int]]
) -> Race | None:
    """None until there are two tournaments to compare."""
    played = season.begun
    if len(played) < 2 or not season.places:
        return None
    latest, leaders = [x.id for x in played[:LATEST_EVENTS]][::-1], season.places[:LEADERS]
    runs = [running_points(leader, latest) for leader in leaders]
    ticks = _round_numbers(min(map(min, runs)), max(map(max, runs)))
    xs = [round(LEFT + (RIGHT - LEFT) * n / len(latest), 1) for n in range(len(latest) + 1)]

    def up(points: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (points - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    lines = [
        Line(leader, list(zip(xs, map(up, run), strict=True)))
        for leader, run in zip(leaders, runs, strict=True)
    ]
    events = list(enumerate(xs, len(played) - len(latest)))
    spacing = 1 if len(played) < 100 else 2  # three digits need more room
    return Race(lines, {tick: up(tick) for tick in ticks}, dict(events[::-spacing]))


def _round_numbers(low: int, high: int) -> range:
    """At least two, which take in both."""
    least_step = max((high - low) / MOST_STEPS, 1)
    unit = 10 ** int(math.log10(least_step))
    step = next(size * unit for size in (1, 2, 5, 10) if size * unit >= least_step)
    return range(low // step * step, max(high, low + 1) + step, step)
