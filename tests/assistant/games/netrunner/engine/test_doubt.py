"""Doubt is narrow, and it ends. The cards here are made up."""

import pytest

from assistant.games.netrunner.cards.vocabulary.effects import gain
from assistant.games.netrunner.cards.vocabulary.rules import does
from assistant.games.netrunner.cards.vocabulary.values import TAGS, times
from tests.helpers.playing import made_up
from tests.helpers.real_game import RealGame
from tests.helpers.scripted import scripted

ODD_JOB = made_up("Odd Job", "runner", "event", "If the moon is full, gain 3[credit].")
LODGER = made_up(
    "Lodger", "runner", "resource", "When your turn begins, gain 1[credit] for each moon."
)


def test_a_card_that_we_do_not_model_puts_only_its_counters_in_doubt(game):
    game.runner.plays(ODD_JOB)
    assert (game.runner.why_unsure, game.corp.unsure) == ({"credits": "Odd Job"}, [])
    game.runner.send("spend", amount=53)
    game.runner.does("draw", 3)
    game.runner.send("action", action="draw")
    assert game.findings == [("no-credits", "warning"), ("no-clicks", "violation")]


@pytest.mark.parametrize("effects", ["full", "printed"])
def test_a_typed_total_ends_the_doubt(effects):
    game = RealGame(effects=effects)
    game.runner.plays(ODD_JOB)
    game.runner.has(credits=3)
    game.pass_rounds()
    assert (game.runner.credits, game.runner.unsure) == (3, [])
    game.runner.send("spend", amount=4)
    assert game.findings == [("no-credits", "violation")]


def test_a_card_that_is_still_at_work_brings_it_back_next_turn(game):
    game.runner.installs(LODGER)
    game.runner.has(credits=3)
    game.runner.does("draw")
    assert game.runner.unsure == []
    game.pass_rounds()
    assert game.runner.unsure == ["credits"]


def test_a_discount_that_we_do_not_model_excuses_the_very_next_price(game):
    game.runner.installs(
        made_up("Haggler", "runner", "resource", "Lunar programs cost 1[credit] less.")
    )
    game.runner.has(credits=1)
    game.runner.installs("Toffee Hammer")
    assert game.findings == [("no-credits", "warning")]


def test_doubt_about_clicks_ends_with_the_turn(game):
    game.runner.plays(made_up("Coffee", "runner", "event", "If the moon is full, gain [click]."))
    assert game.runner.unsure == ["clicks"]
    game.pass_rounds()
    assert game.runner.unsure == []


def test_doubt_about_advancement_does_not_reach_a_card_installed_later(game):
    game.corp.plays(made_up("Nudge", "corp", "operation", "Place 1 advancement token on a moon."))
    game.pass_rounds()
    game.corp.scores("Pop-Up Embassy", advancements=1)
    assert game.findings == [("under-advanced", "violation")]


def test_what_rests_on_an_unsure_total_is_unsure(game):
    game.corp.plays(
        made_up("Rumour", "corp", "operation", "If the moon is full, give the Runner 1 tag.")
    )
    game.corp.plays(scripted("Bounty", "operation", does(gain(times(2, TAGS)))))
    assert "credits" in game.corp.unsure


def test_the_regular_paragraphs_of_an_unknown_card_still_work(game):
    text = "When your turn begins, gain 1[credit].\nThe moon gives you 1 tag."
    game.runner.installs(made_up("Moonlighter", "runner", "resource", text))
    game.pass_rounds()
    assert (game.runner.credits, game.runner.unsure) == (51, ["tags"])
    assert game.runner.rig[0]["by_hand"]


@pytest.mark.parametrize(
    ("counter", "value"),
    [
        ("points", -1),
        ("hand_size", 7),
        ("tags", 2),
        ("clicks", 1),
        ("memory", 6),
        ("link", 2),
        ("target", 6),
    ],
)
def test_any_total_can_be_typed(game, counter, value):
    game.runner.has(**{counter: value})
    assert getattr(game.runner, counter) == value
