"""Breaking ice, and letting it fire. The cards here are made up."""

from assistant.games.netrunner.cards.vocabulary.effects import bypass, lose, run
from assistant.games.netrunner.cards.vocabulary.moments import AN_ENCOUNTER, ENCOUNTERED, first
from assistant.games.netrunner.cards.vocabulary.rules import ETR, does, when
from assistant.games.netrunner.cards.vocabulary.values import RUNNER
from tests.helpers.scripted import scripted


def test_breaking_is_one_tap_with_the_boosts_worked_out(game):
    game.runner.installs("Toffee Hammer")
    game.runner.installs("Crossword Solver")
    game.runner.meets("Basalt Curtain")
    assert game.offers("Toffee Hammer") == [
        "break 2 subroutines: −8 credits",
        "break 1 subroutine: −7 credits",
    ]
    assert game.offers("Crossword Solver") == []
    game.runner.breaks_with("Toffee Hammer", "1 sub")
    assert game.offers("Toffee Hammer") == ["break 1 subroutine: −1 credit"]
    game.runner.breaks_with("Toffee Hammer")
    assert (game.changes["runner credits"], game.offers()) == (-8, [])


def test_what_cannot_be_afforded_or_reached_is_not_offered(game):
    game.runner.installs("Toffee Hammer")
    game.runner.installs("Tunnel Borer")
    game.runner.has(credits=6)
    game.runner.meets("Basalt Curtain")
    assert game.offers("Toffee Hammer") == game.offers("Tunnel Borer") == []


def test_the_next_ices_button_passes_the_last_and_boosts_do_not_last(game):
    game.runner.installs("Toffee Hammer")
    game.runner.meets("Sea Wall 2.5")
    game.step("end")
    game.corp.installs("Revolving Door", "hq")
    game.runner.runs()
    game.corp.rezzes("Revolving Door")
    game.mark()
    game.runner.breaks_with("Toffee Hammer")
    assert game.offers("Toffee Hammer") == ["break 1 subroutine: −4 credits"]
    game.runner.breaks_with("Toffee Hammer")
    assert (game.changes, game.view["run"]["ice"]) == ({"runner credits": -7}, 0)


def test_subroutines_fire_one_by_one_or_all_at_once(game):
    game.runner.meets("Hold Music")
    assert game.offers() == ["↳ Runner −1 click", "↳ end the run", "all fire"]
    game.tap("Hold Music", "click")
    assert (game.runner.clicks, game.view["run"]["server"]) == (2, "hq")
    game.step("jack_out")
    game.runner.runs()
    game.tap("Hold Music", "all")
    assert (game.runner.clicks, game.view["run"]) == (0, None)


def test_ice_that_the_steps_skip_was_still_encountered(game):
    booth = scripted("Booth", "ice", when(ENCOUNTERED, lose(3, RUNNER)), ETR)
    game.runner.meets(booth)
    game.step("end")
    game.runner.gets_in()
    assert game.runner.credits == 44


def test_a_bypass_comes_before_the_ices_own_ability(game):
    booth = scripted("Booth", "ice", when(ENCOUNTERED, lose(3, RUNNER)), ETR)
    game.corp.installs(booth, "hq")
    game.runner.plays(
        scripted("Side Door", "event", does(run(when(first(AN_ENCOUNTER, each="run"), bypass))))
    )
    game.runner.runs()
    game.corp.rezzes(booth)
    assert (game.runner.credits, game.offers()) == (50, [])


def test_ice_can_be_swapped(game):
    game.corp.installs("Velvet Rope", "hq")
    game.corp.installs("Night Heron", "rd")
    game.send("relocate", server="hq", slot="ice", index=0, to="rd", to_index=0, swaps=True)
    assert [game.copy_of(ice)["at"]["server"] for ice in ("Velvet Rope", "Night Heron")] == [
        "rd",
        "hq",
    ]
