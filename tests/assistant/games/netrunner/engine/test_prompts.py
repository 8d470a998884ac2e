"""Choices and questions, for which play never waits. The cards here are made up."""

import pytest

from assistant.games.netrunner.cards.vocabulary.effects import (
    HAND,
    choose,
    draw,
    gain,
    install,
    may,
    pay,
    run,
    send,
    tag,
    unless,
)
from assistant.games.netrunner.cards.vocabulary.moments import (
    A_STEAL,
    SUCCESSFUL_RUN,
    TRASHED_FROM_HAND,
    TURN_BEGINS,
)
from assistant.games.netrunner.cards.vocabulary.rules import (
    INSTALL,
    ability,
    after_success,
    costs_less,
    does,
    when,
)
from assistant.games.netrunner.cards.vocabulary.values import RUNNER, SELF, both, happened, times
from tests.helpers.scripted import scripted

WINDFALL = scripted("Windfall", "operation", does(choose(gain(3), draw(2))))
INTERN = scripted("Intern", "asset", when(TURN_BEGINS, may(pay(1), gain(4))))
LAUNDRY = scripted("Wash Day", "event", does(run(after_success(gain(5)))))
HELPER = scripted("Helper", "hardware", when(A_STEAL, may(install(less=1))))


def test_a_choice_is_one_tap_for_the_player_who_makes_it(game):
    game.corp.sets_up(INTERN)
    assert game.offers() == []
    game.pass_rounds()
    assert [(o["side"], o["text"]) for o in game.view["offers"] if o["kind"] == "choice"] == [
        ("corp", "Intern: −1 credit, +4 credits")
    ]
    game.corp.chooses(INTERN)
    assert (game.corp.credits, game.offers()) == (53, [])


def test_a_choice_that_cannot_be_paid_for_is_not_shown(game):
    game.corp.sets_up(INTERN)
    game.corp.has(credits=0)
    game.pass_rounds()
    assert game.offers() == []


def test_an_untaken_choice_lapses_and_leaves_no_doubt(game):
    game.corp.sets_up(INTERN)
    game.pass_rounds()
    game.corp.does("credit")
    assert (game.offers(), game.corp.credits, game.corp.unsure) == ([], 51, [])


def test_a_choice_that_nobody_had_time_to_see_accuses_nobody(game):
    game.corp.sets_up(INTERN)
    game.corp.has(credits=1)
    game.runner.does("credit", 4)
    game.corp.send("play", "Quarterly Windfall", ends_turn=True)
    assert game.findings == [("no-credits", "warning")]
    game.corp.chooses(INTERN)
    assert (game.findings, game.corp.credits) == ([], 8)


def test_an_open_question_leaves_only_its_counters_unsure_and_a_late_answer_counts_in_place(game):
    game.corp.has(credits=1)
    game.corp.plays(WINDFALL)
    game.corp.plays("Quarterly Windfall")
    assert (game.corp.unsure, game.runner.unsure) == (["credits", "hand", "deck"], [])
    assert game.findings == [("no-credits", "warning")]
    game.pass_rounds()
    game.corp.chooses(WINDFALL, "+3")
    assert (game.corp.credits, game.corp.unsure, game.findings) == (8, [], [])


def test_an_answer_can_prove_a_slip(game):
    game.corp.has(credits=1)
    game.corp.plays(WINDFALL)
    game.corp.plays("Quarterly Windfall")
    game.corp.chooses(WINDFALL, "draw")
    assert game.findings == [("no-credits", "violation")]


def test_a_bare_number_answers_the_question_and_counts_once(game):
    game.corp.plays(WINDFALL)
    game.corp.adjusts(credits=3)
    assert (game.corp.credits, game.corp.unsure, game.offers()) == (53, [], [])


def test_typed_totals_end_a_question(game):
    game.corp.plays(WINDFALL)
    game.corp.has(credits=53)
    assert game.corp.unsure == ["hand", "deck"]
    game.corp.has(hand=5, deck=54)
    assert (game.corp.unsure, game.offers()) == ([], [])


def test_the_only_way_that_is_left_happens_by_itself(game):
    fine = scripted("Fine", "operation", does(unless(tag(), pay(8, RUNNER))))
    game.runner.has(credits=7)
    game.corp.plays(fine)
    assert (game.runner.tags, game.offers()) == (1, [])


@pytest.mark.parametrize("run_is_entered", [True, False])
@pytest.mark.parametrize(("answer", "credits"), [("on HQ", 56), ("Not", 51)])
def test_how_a_run_ended_is_asked_if_a_card_cares(game, run_is_entered, answer, credits):
    game.runner.plays(LAUNDRY)
    if run_is_entered:
        game.runner.runs("hq")
    game.runner.does("credit")
    assert (game.runner.unsure, game.corp.unsure) == (["credits"], [])
    game.tap(None, answer)
    assert (game.runner.credits, game.runner.unsure, game.offers()) == (credits, [], [])


def test_a_steal_says_that_the_run_was_successful(game):
    game.runner.plays(LAUNDRY)
    game.send("steal", "Pop-Up Embassy", server="rd")
    game.runner.does("credit")
    assert (game.runner.credits, game.runner.unsure, game.offers()) == (56, [], [])


def test_a_run_that_no_card_cares_about_asks_nothing(game):
    game.runner.runs("hq")
    game.runner.does("credit")
    assert (game.offers(), game.runner.unsure) == ([], [])


def test_a_discount_that_hangs_on_an_unknown_run_asks_then(game):
    bargain = scripted(
        "Bargain", "program", costs_less(times(2, both(happened(SUCCESSFUL_RUN))), INSTALL), cost=5
    )
    game.runner.runs("hq")
    game.runner.installs(bargain)
    assert (game.runner.credits, game.runner.unsure) == (45, ["credits"])
    game.tap(None, "on HQ")
    assert (game.runner.credits, game.runner.unsure) == (47, [])


def test_a_move_that_could_be_a_cards_or_a_clicks_is_asked_about(game):
    game.runner.installs(HELPER)
    game.runner.steals("Pop-Up Embassy")
    game.runner.send("install", "Toffee Hammer")
    assert (game.runner.clicks, game.runner.unsure) == (1, ["clicks", "credits"])
    game.runner.chooses(HELPER, "install")
    assert (game.runner.clicks, game.runner.credits, game.runner.unsure) == (2, 49, [])


def test_with_no_click_left_it_can_only_be_the_cards(game):
    game.runner.installs(HELPER)
    game.runner.does("credit", 2)
    game.runner.steals("Pop-Up Embassy")
    game.runner.send("install", "Toffee Hammer")
    assert (game.runner.credits, game.findings, game.offers()) == (51, [], [])


def test_a_flatline_waits_while_it_could_be_prevented(game):
    game.runner.installs("Spare Sofa")
    game.runner.has(hand=1, tags=1)
    game.corp.plays("Eviction by Drone")
    assert (game.view["winner"], len(game.view["to_confirm"])) == (None, 1)
    game.runner.chooses("Spare Sofa")
    assert (game.runner.hand, game.view["to_confirm"], game.findings) == (0, [], [])


def test_an_ability_from_a_hand_or_a_pile(game):
    keepsake = scripted(
        "Keepsake",
        "event",
        when(TRASHED_FROM_HAND, may(gain(2))),
        ability(pay(1), send(SELF, HAND), works="discard"),
    )
    game.runner.plays(keepsake)
    assert game.offers() == ["−1 credit, it goes back to hand"]
    game.runner.uses(keepsake)
    assert (game.runner.hand, game.runner.heap) == (5, [])
    game.send("damage", kind="net", amount=1)
    game.runner.send("discard", keepsake)
    game.runner.chooses(keepsake, "+2")
    assert (game.runner.credits, game.runner.hand, game.runner.unsure) == (51, 4, [])


def test_a_trace_is_answered_by_what_was_spent(game):
    game.runner.meets("Paparazzo Swarm")
    game.corp.fires("Paparazzo Swarm")
    assert {offer["trace"] for offer in game.view["offers"]} == {3}
    game.send("trace", base=3, corp=1, runner=3)
    assert (game.runner.tags, game.runner.credits, game.runner.unsure) == (1, 47, [])


def test_a_click_that_was_taken_for_the_rest_of_an_up_to_accuses_nobody(game):
    game.corp.plays(scripted("Rush Order", "operation", does(install(count=2))))
    game.corp.installs(server="remote1")
    game.corp.installs(server="hq", slot="ice")
    game.corp.does("credit")
    game.runner.send("action", action="credit")
    assert game.view["active"] == "runner"
    assert "violation" not in dict(game.findings).values()
