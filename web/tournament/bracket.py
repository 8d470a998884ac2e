"""Laying out a cut's bracket. Lengths are in em, so each screen scales it by its font size."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from assistant.tournament import cut
from assistant.tournament.cut.bracket import BracketGame
from assistant.tournament.model import Tournament

BOX_WIDTH, BOX_HEIGHT, GAP = 13.0, 2.7, 1.4
ROW, HEADING = 3.3, 1.7  # heights
MOST_SINGLE_ROUNDS = 4  # a larger cut is drawn from its top 16, so that it stays readable


@dataclass
class Box:
    game: BracketGame
    left: float
    middle: float  # from the top
    awaited: list[str]  # for each empty seat, such as "Loser of 5"


@dataclass
class Drawing:
    is_double: bool
    box_size: tuple[float, float] = BOX_WIDTH, BOX_HEIGHT
    boxes: list[Box] = field(default_factory=list)
    headings: list[tuple[str, float, float]] = field(default_factory=list)  # with left and top
    lines: list[str] = field(default_factory=list)  # SVG paths from a game to its winner's next
    width: float = 0
    height: float = 0

    @cached_property
    def latest(self) -> Box | None:
        """Of the games that have been paired, the first in the latest round."""
        paired = (box for box in self.boxes if box.game.pairing)
        return max(paired, key=lambda box: box.game.round, default=None)


def draw(tournament: Tournament) -> Drawing | None:
    if not tournament.elimination or not (games := cut.games(tournament)):
        return None
    drawing = Drawing(tournament.elimination == "double")
    upper, lower = (_columns([g for g in games if g.is_lower == low]) for low in (False, True))
    if drawing.is_double:
        _add_band(drawing, upper, _upper_titles(upper), games)
        _add_band(drawing, lower, ["Lower bracket"], games)
    else:
        upper, before = upper[-MOST_SINGLE_ROUNDS:], len(tournament.preliminaries)
        titles = [cut.round_name(tournament, before + column[0].round) for column in upper]
        _add_band(drawing, upper, titles, games)
    return drawing


def _columns(games: list[BracketGame]) -> list[list[BracketGame]]:
    """One for each round. Games whose winners meet lie together, so that no lines cross."""
    by_round = defaultdict(list)
    for game in games:
        by_round[game.round].append(game)
    rows: dict[int | None, int] = {}
    for column in reversed(by_round.values()):
        column.sort(key=lambda game: rows.get(game.winner_to, len(games)))
        rows |= {game.number: row for row, game in enumerate(column)}
    return list(by_round.values())


def _upper_titles(columns: list[list[BracketGame]]) -> list[str]:
    """The finals follow the column that has the upper bracket's last game."""
    final = next(n for n, column in enumerate(columns) if len(column) == 1) + 1
    second = "Second final" if columns[-1][0].players else "Second final, if needed"
    return ["Upper bracket", *[""] * (final - 1), "Final", second]


def _add_band(
    drawing: Drawing, columns: list[list[BracketGame]], titles: list[str], games: list[BracketGame]
) -> None:
    """Below what is drawn already. Each column's games are spread evenly down the band."""
    top, height = drawing.height + HEADING, ROW * max(map(len, columns))
    boxes: dict[int | None, Box] = {}
    for n, column in enumerate(columns):
        left = n * (BOX_WIDTH + GAP)
        if n < len(titles) and titles[n]:
            drawing.headings.append((titles[n], left, drawing.height))
        for row, game in enumerate(column):
            awaited = _awaited(game, games) if drawing.is_double else []
            boxes[game.number] = Box(game, left, top + height * (row + 0.5) / len(column), awaited)
    for box in boxes.values():
        if to := boxes.get(box.game.winner_to):
            start, bend = box.left + BOX_WIDTH, to.left - GAP / 2
            drawing.lines.append(f"M{start:g} {box.middle:g}H{bend:g}V{to.middle:g}H{to.left:g}")
    drawing.boxes += boxes.values()
    drawing.width = max(drawing.width, len(columns) * (BOX_WIDTH + GAP) - GAP)
    drawing.height = top + height


def _awaited(game: BracketGame, games: list[BracketGame]) -> list[str]:
    undecided = [g for g in games if not g.winner and g.players != [None, None]]
    winners = [f"Winner of {g.number}" for g in undecided if g.winner_to == game.number]
    return winners + [f"Loser of {g.number}" for g in undecided if g.loser_to == game.number]
