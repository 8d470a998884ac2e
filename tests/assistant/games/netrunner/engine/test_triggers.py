"""What the rules force happens by itself. The cards here are made up."""

from assistant.games.netrunner.cards.vocabulary.effects import (
    NET,
    clicks_next_turn,
    damage,
    draw,
    flip,
    gain,
    gain_clicks,
    repeat,
    take,
)
from assistant.games.netrunner.cards.vocabulary.moments import (
    A_STEAL,
    SETUP,
    SUCCESSFUL_RUN,
    TURN_BEGINS,
    TURN_ENDS,
    YOU_GAIN,
    first,
    only,
)
from assistant.games.netrunner.cards.vocabulary.rules import (
    dividends,
    does,
    loads,
    others,
    own,
    trash_when_empty,
    when,
)
from assistant.games.netrunner.cards.vocabulary.values import (
    AGENDA,
    FLIPPED,
    IN_THIS_ROOT,
    RUNNER,
    at,
    hosted,
)
from assistant.rules.audience import PUBLIC
from tests.helpers.real_game import RealGame
from tests.helpers.scripted import scripted

PIGGY_BANK = scripted(
    "Piggy Bank", "resource", loads(4), trash_when_empty, when(TURN_BEGINS, take(2))
)
MASCOT = scripted("Mascot", "hardware", when(first(SUCCESSFUL_RUN, at("hq")), gain(2)))


def test_a_loaded_card_pays_each_turn_and_is_trashed_when_empty(game):
    game.runner.installs(PIGGY_BANK)
    assert game.counters_on(PIGGY_BANK) == {"hosted_credits": 4}
    game.pass_rounds(3)
    assert (game.runner.gained_from(PIGGY_BANK), game.runner.heap) == (4, ["Piggy Bank"])


def test_each_copy_has_its_own_counters(game):
    game.runner.installs(PIGGY_BANK)
    game.pass_rounds()
    game.runner.installs(PIGGY_BANK)
    assert [copy["counters"]["hosted_credits"] for copy in game.runner.rig] == [2, 4]


def test_the_first_time_counts_what_happened_before_the_card_came(game):
    game.runner.makes_a_run("hq")
    game.runner.installs(MASCOT)
    game.runner.makes_a_run("hq")
    assert game.runner.gained_from(MASCOT) == 0
    game.pass_rounds()
    for server in ("rd", "hq", "hq"):
        game.runner.makes_a_run(server)
    assert game.runner.gained_from(MASCOT) == 2


def test_a_forced_line_names_its_card_and_can_be_undone_and_redone(game):
    game.runner.installs(MASCOT)
    game.runner.gets_in("hq")
    assert [line["text"] for line in game.table.log(PUBLIC)[0]["consequences"]] == [
        "Mascot: +2 credits"
    ]
    assert [(c["text"], c["side"], c["counter"]) for c in game.view["changes"]] == [
        ("+2 Mascot", "runner", "credits")
    ]
    game.undo_line("Mascot")
    assert (game.runner.credits, game.table.log(PUBLIC)[0]["text"]) == (50, "Runner undid Mascot")
    game.send("void", event=len(game.events))
    assert game.runner.credits == 52


def test_undoing_a_line_does_not_outlive_the_move_that_caused_it(game):
    game.runner.installs(MASCOT)
    game.runner.gets_in("hq")
    success = len(game.events)
    game.undo_line("Mascot")
    game.send("void", event=success)
    game.step("success")
    assert game.runner.credits == 52


def test_a_player_cannot_undo_the_other_sides_line(game):
    game.runner.installs(MASCOT)
    game.runner.gets_in("hq")
    game.undo_line("Mascot")
    game.events[-1] = game.events[-1] | {"side": "corp", "entered_by": "corp"}
    assert game.runner.credits == 52


def test_a_card_that_trashed_itself_is_not_trashed_again_when_that_is_entered(game):
    game.runner.installs(PIGGY_BANK)
    game.pass_rounds()
    game.runner.installs(PIGGY_BANK)
    game.pass_rounds()
    game.runner.names(PIGGY_BANK, "trash")
    assert (len(game.runner.rig), game.runner.heap) == (1, ["Piggy Bank"])


def test_clicks_gained_lost_and_allotted(game):
    rush = scripted("Rush", "operation", does(gain_clicks(2), clicks_next_turn(-1, RUNNER)))
    game.corp.plays(rush)
    assert game.corp.clicks == 4
    game.next_turn()
    assert game.runner.clicks == 3
    game.pass_rounds()
    assert game.runner.clicks == 4


def test_a_requirement_and_a_worth_can_change(game):
    grid = scripted("Grid", "upgrade", others("requirement", -1, IN_THIS_ROOT))
    prize = scripted(
        "Prize",
        "agenda",
        dividends(1, 2),
        own("worth", hosted(AGENDA)),
        agenda_points=1,
        advancement_requirement=3,
    )
    game.corp.sets_up(grid, "remote9")
    game.corp.scores(prize, advancements=2)
    assert (game.corp.points, game.findings) == (1, [])
    game.corp.scores(prize, advancements=2, server="remote2")
    assert game.findings == [("under-advanced", "violation")]
    game.corp.scores(prize, advancements=4, server="remote3")
    assert game.corp.points == 5


def test_an_identity_sets_up_and_flips():
    rules = when(SETUP, gain(3)), when(TURN_ENDS, flip), when(only(TURN_BEGINS, FLIPPED), draw(1))
    game = RealGame(runner=scripted("Janus", "runner_identity", *rules), credits=None)
    assert game.runner.credits == 8
    game.pass_rounds()
    game.next_turn()
    assert (game.runner.identity_counters, game.runner.hand) == ({"flipped": 1}, 6)


def test_the_winning_steal_comes_before_the_damage_that_it_sets_off():
    game = RealGame(scripted("Spite", "corp_identity", when(A_STEAL, damage(NET, 1))), target=1)
    game.runner.has(hand=0)
    game.runner.steals("Pop-Up Embassy")
    assert (game.view["winner"], game.view["won_by"]) == ("runner", "points")


def test_a_card_rezzed_before_the_first_action_asks_if_it_was_in_time(game):
    game.corp.installs("Vending Empire")
    game.pass_rounds()
    game.corp.rezzes("Vending Empire")
    assert (game.corp.credits, game.corp.unsure) == (48, ["credits"])
    game.corp.chooses("Vending Empire", "Before")
    assert (game.corp.credits, game.corp.unsure) == (49, [])


def test_cards_that_set_each_other_off_for_ever_come_to_a_stop(game):
    fountain = scripted("Fountain", "asset", *[when(YOU_GAIN, repeat(99, gain(1)))] * 5)
    game.corp.sets_up(fountain)
    game.corp.plays("Petty Invoice")
    assert 52 < game.corp.credits < 5000
