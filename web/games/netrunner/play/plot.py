"""The geometry of a line chart of one counter, turn by turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from assistant.games.netrunner.cards.text import SIDES

WIDTH, HEIGHT = 400, 150
MOST_TICKS = 5


@dataclass(frozen=True)
class Chart:
    lines: Mapping[str, list[tuple[float, float]]]  # by side
    levels: list[tuple[int, float]]  # a value, and its height
    turns: list[tuple[int, float]]  # a turn's number, and where the Runner's half of it ends


def chart(history: Sequence[Mapping[str, Mapping[str, int]]], counter: str) -> Chart:
    values = {side: [standing[side][counter] for standing in history] for side in SIDES}
    low, high = min(0, *map(min, values.values())), max(1, *map(max, values.values()))
    step = -(-(high - low) // MOST_TICKS)
    high = low + step * -(-(high - low) // step)

    def x(index: int) -> float:
        return round(WIDTH * index / max(1, len(history) - 1), 1)

    def y(value: int) -> float:
        return round(HEIGHT * (high - value) / (high - low), 1)

    every = 2 * max(1, len(history) // (4 * MOST_TICKS))
    return Chart(
        {side: [(x(n), y(value)) for n, value in enumerate(line)] for side, line in values.items()},
        [(value, y(value)) for value in range(low, high + 1, step)],
        [(index // 2, x(index)) for index in range(every, len(history), every)],
    )
