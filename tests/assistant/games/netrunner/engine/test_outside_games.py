"""The benchmark of outside games: it enters only moves and choices, and they come out right."""

import json
import subprocess
import sys

import pytest

from benchmarks.outside_games import log, scoring, slips
from tests.helpers import published
from tests.helpers.needs import ROOT, shared
from tests.helpers.playing import DEMO, IDENTITIES

GAMES = ["017", "043", "057", "073", "901", "902"]


def game(name):
    return log.read(shared(f"games/{name}.jsonl"))


@pytest.mark.parametrize("name", GAMES)
def test_a_whole_game_comes_out_right_and_accuses_nobody(name):
    score = scoring.score(game(name), published.cards())
    assert (score.wrong, score.findings, score.is_winner_right) == ([], [], True)
    assert len(score.extra_taps) < score.turns / 2


@pytest.mark.parametrize("kind", slips.CODES)
def test_a_slip_after_turn_8_is_proved(kind):
    planted = slips.planted(kind, game("073"), published.cards(), "seed")
    findings = scoring.outcome(scoring.followed(planted, published.cards()))["findings"]
    assert (slips.CODES[kind], "violation") in [(f["code"], f["severity"]) for f in findings]


def test_what_is_only_for_scoring_changes_nothing(tmp_path):
    stripped = tmp_path / "game.jsonl"
    stripped.write_text("".join(json.dumps(x) + "\n" for x in log.moves_and_choices(game("043"))))
    assert "truth" not in stripped.read_text()
    command = [sys.executable, "-m", "benchmarks.outside_games", "--follow", stripped]
    result = json.loads(subprocess.check_output(command, cwd=ROOT))
    assert result == scoring.outcome(scoring.followed(game("043"), published.cards()))
    assert len(result["turns"]) == sum(x.get("move") == "first_action" for x in game("043"))


def test_a_forced_effect_is_worked_out_and_not_read_from_the_log():
    def credit(side, times):
        return [{"move": "credit", "side": side, "clicks": 1}] * times

    def turn(side, *moves):
        return [{"move": "first_action", "side": side}, *moves, {"move": "end_turn", "side": side}]

    install = {
        "move": "install",
        "side": "runner",
        "card": "demo_paper_round",
        "clicks": 1,
        "price": 9,
    }
    misleading = {
        "change": "credits",
        "side": "runner",
        "by": 7,
        "cause": "demo_paper_round",
        "chosen": False,
    }
    lines = [{"identities": IDENTITIES}, *turn("corp", *credit("corp", 3))]
    lines += turn("runner", install, *credit("runner", 3))
    lines += [
        *turn("corp", *credit("corp", 3)),
        misleading,
        {"move": "first_action", "side": "runner"},
    ]
    result = scoring.outcome(scoring.followed(lines, DEMO.by_id))
    assert [one["runner"]["credits"] for one in result["turns"]] == [5, 5, 7, 8]
