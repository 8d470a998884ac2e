"""Tables enter things twice, late and in another order. The cards here are made up."""

import pytest

from assistant.games.netrunner.cards.vocabulary.effects import (
    DECK,
    DISCARD,
    NET,
    advance,
    damage,
    end_run,
    flip,
    gain,
    install,
    lose,
    may,
    pay,
    play,
    run,
    tag,
    trash_one,
    trash_self,
    unless,
)
from assistant.games.netrunner.cards.vocabulary.moments import (
    STOLEN,
    SUCCESSFUL_RUN,
    TURN_BEGINS,
    only,
)
from assistant.games.netrunner.cards.vocabulary.rules import (
    ability,
    action,
    after_success,
    does,
    sub,
    when,
)
from assistant.games.netrunner.cards.vocabulary.values import FLIPPED, OTHER, RUNNER, THAT, is_a, of
from assistant.rules.audience import PUBLIC
from tests.helpers.real_game import RealGame
from tests.helpers.scripted import scripted

WASH_DAY = scripted("Wash Day", "event", does(run(after_success(gain(5)))))
PIGGY_BANK = scripted("Piggy Bank", "resource", when(TURN_BEGINS, gain(2)))


def severities(game):
    return {severity for _, severity in game.findings}


def test_damage_that_a_card_has_done_is_not_done_again_unasked(game):
    game.runner.has(tags=1)
    game.corp.plays("Eviction by Drone")
    game.send("damage", kind="meat", amount=3)
    assert (game.runner.hand, game.runner.unsure, game.view["winner"]) == (2, ["hand"], None)
    game.runner.chooses("Eviction by Drone", "this card's")
    assert (game.runner.hand, game.runner.unsure) == (2, [])


def test_one_tap_takes_back_a_number_that_repeats_a_cards(game):
    game.corp.plays("Strongly Worded Letter")
    game.runner.adjusts(tags=1)
    assert game.runner.tags == 2
    game.runner.chooses("Strongly Worded Letter", "this card's")
    assert game.runner.tags == 1


def test_a_total_typed_before_the_run_is_ended_holds_what_its_end_gives(game):
    game.runner.plays(WASH_DAY)
    game.runner.gets_in("archives")
    game.runner.has(credits=55)
    game.runner.does("credit")
    assert (game.runner.credits, game.runner.unsure) == (56, [])


@pytest.mark.parametrize(("typed", "credits"), [(52, 53), (40, 43)])
def test_so_does_one_typed_before_the_turn_is_ended(game, typed, credits):
    game.runner.installs(PIGGY_BANK)
    game.corp.does("credit", 3)
    game.runner.has(credits=typed)
    game.runner.send("action", action="credit", ends_turn=True)
    assert game.runner.credits == credits


@pytest.mark.parametrize(("spent", "severity"), [(53, "warning"), (54, "violation")])
def test_a_gain_that_was_not_tapped_excuses_that_much_and_is_asked_about(game, spent, severity):
    tip = scripted("Tip", "event", does(may(gain(2))))
    game.runner.plays(tip)
    game.runner.does("credit")
    game.runner.send("spend", amount=spent)
    assert game.findings == [("no-credits", severity)]
    if severity == "warning":
        game.runner.chooses(tip, "+2")
        assert (game.findings, game.runner.unsure) == ([], [])


def test_a_run_that_ends_with_nothing_in_its_way_may_have_been_successful(game):
    game.runner.plays(WASH_DAY)
    game.runner.makes_a_run("archives", successful=False)
    assert (game.runner.credits, game.runner.unsure) == (50, [])
    game.runner.does("draw")
    game.runner.send("spend", amount=55)
    assert game.findings == [("no-credits", "warning")]
    game.tap(None, "successful")
    assert (game.findings, game.runner.credits) == ([], 0)


def test_a_run_entered_before_its_event_accuses_nobody(game):
    game.runner.runs("archives")
    game.runner.plays(WASH_DAY)
    game.step("success")
    for _ in range(3):
        game.runner.send("action", action="credit")
    assert severities(game) == {"warning"}


def test_an_install_entered_before_the_card_that_paid_for_it_accuses_nobody(game):
    game.runner.has(credits=1)
    game.runner.installs("Pirate Radio Slot")
    game.runner.plays(scripted("Job Fair", "event", does(install(is_a("resource"), less=3))))
    for _ in range(3):
        game.runner.send("action", action="credit")
    assert severities(game) == {"warning"}


def test_a_score_says_which_card_the_advancements_went_on(game):
    game.corp.installs(server="remote1")
    game.corp.installs(server="remote2")
    game.corp.plays(scripted("Launch", "operation", does(advance(2))))
    game.send("score", "Pop-Up Embassy", server="remote1")
    assert (game.findings, game.offers(), game.corp.unsure) == ([], [], [])


@pytest.mark.parametrize(
    "ice", ["Piranha Process", scripted("Trapdoor", "ice", sub(damage(NET, 2), end_run))]
)
def test_a_subroutine_that_is_tapped_twice_fires_once(game, ice):
    game.runner.meets(ice)
    game.tap(ice, "damage")
    game.events.append(game.events[-1])
    assert game.runner.hand == 3


def test_a_break_that_is_tapped_twice_is_paid_once(game):
    game.runner.installs("Toffee Hammer")
    game.runner.meets("Velvet Rope")
    game.runner.breaks_with("Toffee Hammer")
    game.events.append(game.events[-1])
    assert game.changes["runner credits"] == -1


@pytest.mark.parametrize("is_entered_too", [False, True])
def test_a_card_that_plays_itself_from_its_pile_does_so_at_one_tap(game, is_entered_too):
    again = action(play(of(THAT, "same_title"), zones=(DISCARD,)), works="discard")
    encore = scripted("Encore", "operation", does(gain(5)), again)
    game.corp.plays(encore)
    game.corp.uses(encore)
    if is_entered_too:
        game.corp.names(encore, "play")
    assert (game.corp.credits, game.corp.clicks, game.corp.hand) == (60, 1, 5)


def test_undoing_an_earlier_run_keeps_a_later_answer(game):
    game.runner.runs("rd")
    earlier = len(game.events)
    game.runner.plays(WASH_DAY)
    game.runner.runs("archives")
    game.runner.does("credit")
    game.tap(None, "on Archives")
    game.send("void", event=earlier)
    assert (game.runner.credits, game.runner.unsure) == (56, [])


def test_one_player_cannot_wipe_the_others_answer(game):
    game.corp.plays(scripted("Fine", "operation", does(unless(tag(), pay(8, RUNNER)))))
    game.runner.chooses(None, "8")
    game.events.append(game.events[-1] | {"side": "corp", "entered_by": "corp", "option": "1"})
    assert (game.runner.credits, game.runner.tags) == (42, 0)


def test_using_a_hidden_card_by_its_label_does_not_name_it(game):
    label = game.corp.installs("Overnight Call Centre")
    game.runner.send("use", label=label, entered_by="runner")
    assert game.table.log(PUBLIC)[0]["text"] == "Runner used a card"


def test_advancements_can_be_counted_on_a_hidden_card_by_its_label(game):
    label = game.corp.installs("Pop-Up Embassy")
    game.corp.send("count", label=label, counter="advancement", value=2)
    assert game.counters_on("Pop-Up Embassy") == {"advancement": 2}


FETCHER = scripted("Fetcher", "program", ability(pay(2), trash_self, install(zones=(DECK,))))


@pytest.mark.parametrize("cost_is_entered", [True, False])
def test_an_ability_that_is_entered_as_its_trash_and_its_install_accuses_nobody(
    game, cost_is_entered
):
    game.runner.installs(FETCHER)
    game.runner.names(FETCHER, "trash")
    if cost_is_entered:
        game.runner.send("spend", amount=2)
    game.runner.send("install", "Toffee Hammer")
    if not cost_is_entered:
        game.runner.chooses(FETCHER, "install")
    assert (game.runner.clicks, game.runner.credits, game.runner.hand) == (3, 46, 4)
    assert (game.runner.heap, game.runner.unsure) == (["Fetcher"], [])


def test_trashing_a_card_takes_the_open_choice_that_it_pays_for(game):
    pawn = when(TURN_BEGINS, may(trash_one("another card", OTHER), gain(3)))
    game.runner.installs(scripted("Pawnbroker", "resource", pawn))
    game.runner.installs("Allotment Shed")
    game.pass_rounds()
    game.runner.names("Allotment Shed", "trash")
    assert (game.runner.credits, game.runner.heap) == (53, ["Allotment Shed"])


def test_a_flip_that_hangs_on_a_question_keeps_what_it_changes_unsure():
    rules = when(SUCCESSFUL_RUN, gain(2), flip), when(only(TURN_BEGINS, FLIPPED), lose(1))
    game = RealGame(runner=scripted("Janus", "runner_identity", *rules))
    game.runner.runs("rd")
    game.next_turn()
    game.runner.has(credits=52)
    assert game.runner.unsure == []
    game.next_turn()
    assert game.runner.unsure == ["credits"]
    game.tap(None, "on R&D")
    assert (game.runner.credits, game.runner.unsure) == (51, [])


def test_subroutines_that_nobody_broke_or_fired_may_have_fired(game):
    game.runner.meets("Revolving Door")
    game.step("end")
    game.corp.has(credits=0)
    game.runner.makes_a_run(successful=False)
    game.corp.plays("Brainstorm Retreat")
    assert game.findings == [("no-credits", "warning")]
    game.corp.chooses("Revolving Door", "fired")
    assert game.findings == []


def test_a_question_that_can_only_cost_credits_excuses_no_overspend(game):
    game.corp.plays(scripted("Fine", "operation", does(unless(lose(2, RUNNER), pay(8, RUNNER)))))
    game.runner.send("spend", amount=51)
    assert game.findings == [("no-credits", "violation")]


def test_counting_one_cards_advancements_leaves_anothers_unsure(game):
    game.corp.installs(server="remote1")
    game.corp.installs(server="remote2")
    game.corp.plays(scripted("Launch", "operation", does(advance(2))))
    game.corp.send("count", server="remote2", counter="advancement", value=0)
    game.send("score", "Pop-Up Embassy", server="remote1")
    assert game.findings == []


def test_a_score_entered_just_after_the_turn_was_ended_is_only_a_warning(game):
    game.corp.installs(server="remote1")
    game.corp.advances(times=2)
    game.send("end_turn")
    game.send("score", "Pop-Up Embassy")
    assert (game.findings, game.view["active"]) == ([("out-of-turn", "warning")], "runner")


def test_an_ambushs_damage_that_is_entered_before_its_trash_is_not_done_again_unasked(game):
    game.runner.has(hand=3)
    game.runner.runs("rd")
    game.send("damage", kind="net", amount=2)
    game.runner.send("trash", "Decoy Boardroom")
    assert (game.runner.hand, game.runner.unsure, game.view["winner"]) == (1, ["hand"], None)


def test_a_cost_to_steal_that_is_entered_first_accuses_nobody(game):
    toll = scripted("Toll", "agenda", when(STOLEN, pay(5, RUNNER)))
    game.runner.has(credits=6)
    game.runner.runs("rd")
    game.runner.send("spend", amount=5)
    game.runner.steals(toll)
    assert game.findings == [("no-credits", "warning")]
    game.runner.chooses(toll, "this card's")
    assert (game.findings, game.runner.credits) == ([], 1)
