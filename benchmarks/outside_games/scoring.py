"""Compares a followed game with its truth."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.text import SIDES
from assistant.rules.audience import PUBLIC
from benchmarks.outside_games import log
from benchmarks.outside_games.log import Line
from benchmarks.outside_games.moves import Operator, Totals


def followed(lines: list[Line], cards: Mapping[str, Card]) -> Operator:
    operator = Operator(log.moves_and_choices(lines), cards)
    operator.follow()
    return operator


def outcome(operator: Operator) -> Line:
    view = operator.desk.table.view(PUBLIC)
    return {"turns": operator.turns, "findings": view["findings"], "winner": view["winner"]}


@dataclass
class Score:
    turns: int
    wrong: list[str]  # turns whose changes in credits or points are
    wrong_hands: int
    findings: list[Line]
    extra_taps: list[str]
    choices: int
    is_winner_right: bool
    ends_right: bool  # in the last turn's totals

    def count(self, severity: str) -> int:
        return sum(finding["severity"] == severity for finding in self.findings)


def score(lines: list[Line], cards: Mapping[str, Card]) -> Score:
    """A game with no `first_action` lines is compared at the end of each turn, without hands."""
    operator = followed(lines, cards)
    truths = [line["truth"] for line in lines if line.get("move") == "first_action"]
    ours, result = operator.turns, outcome(operator)
    if not truths:
        truths = [lines[0]["start"], *(x["truth"] for x in lines if x.get("move") == "end_turn")]
        ours = operator.desk.game.history[: len(truths)]
    turns = list(zip(pairwise(ours), pairwise(truths), strict=False))
    off = [_off(*pair, ("credits", "points")) for pair in turns]
    return Score(
        turns=len(truths) - 1,
        wrong=[f"turn {n}: {one}" for n, one in enumerate(off, 1) if one]
        + ["missing"] * (len(truths) - 1 - len(turns)),
        wrong_hands=sum(bool(_off(*pair, ("hand",))) for pair in turns) if operator.turns else 0,
        findings=result["findings"],
        extra_taps=operator.desk.extra_taps,
        choices=operator.choices.count,
        is_winner_right=result["winner"] == lines[-1].get("winner"),
        ends_right=not _off((ours[0], ours[-1]), (truths[0], truths[-1]), ("credits", "points")),
    )


def _off(
    ours: tuple[Totals, Totals], truth: tuple[Totals, Totals], totals: tuple[str, ...]
) -> dict[str, int]:
    def change(pair: tuple[Totals, Totals], side: str, total: str) -> int:
        return pair[1][side][total] - pair[0][side][total]

    gaps = {f"{s} {t}": change(ours, s, t) - change(truth, s, t) for s in SIDES for t in totals}
    return {name: gap for name, gap in gaps.items() if gap}
