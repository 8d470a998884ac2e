"""Legal plays with irregular cards, which must accuse nobody. The cards here are made up."""

import pytest

from assistant.games.netrunner.play.format import GAME
from assistant.rules.formats import CameraRole
from assistant.sightings.sighting import Sighting
from tests.helpers.playing import Playing, made_up

AGENDA = {"agenda_points": 2, "advancement_requirement": 2}


def running(server="hq", clicks_left=3):
    """HQ and the remote each have a piece of ice."""
    game = Playing()
    for iced in ("hq", "remote1"):
        game.corp.installs(server=iced, slot="ice")
    game.next_turn()
    game.runner.does("credit", 3 - clicks_left)
    game.send("run", server=server)
    return game


def says(game, side, card, paid=0, trashes=False, **changes):
    """What a card did, in numbers."""
    listed = [{"side": side, "counter": counter, "by": by} for counter, by in changes.items()]
    game.send("effect", side=side, card=card, paid=paid, trashes=trashes, changes=listed)


def test_the_runner_pays_the_click_that_breaks_a_bioroid_and_the_run_goes_on():
    game = running()
    text = "Lose [click]: Break 1 subroutine. Only the Runner can use this ability."
    game.send("rez", made_up("butler", "corp", "ice", text))
    says(game, "runner", "butler", clicks=-1)
    assert (game.runner.clicks, game.view["run"]["server"], game.findings) == (2, "hq", [])


def test_a_program_fetched_during_a_run_takes_no_click_and_no_card_from_the_grip():
    game = Playing()
    game.next_turn()
    text = "2[credit], [trash]: Look in your stack for a program. Install it."
    game.runner.installs(made_up("fetcher", "runner", "program", text))
    game.send("run", server="hq")
    says(game, "runner", "fetcher", paid=2, trashes=True, install=1, fetch=1)
    game.runner.installs("Toffee Hammer")
    assert (game.runner.clicks, game.runner.credits, game.runner.hand) == (2, 1, 4)
    assert (game.view["run"]["server"], game.runner.discard) == ("hq", ["fetcher"])


def test_a_subroutine_lets_the_corp_install_without_taking_the_turn():
    game = running(clicks_left=0)
    game.send("rez", made_up("mason", "corp", "ice", "[subroutine] Install a card from HQ."))
    says(game, "corp", "mason", install=1)
    game.corp.installs(server="remote1", slot="root", ends_turn=True)
    assert (game.view["active"], game.corp.clicks, game.findings) == ("runner", 0, [])


def test_a_run_event_gives_one_run_however_it_is_worded():
    game = Playing()
    game.next_turn()
    text = "Borrow a ladder, then run any server."
    game.runner.plays(made_up("heist", "runner", "event", text, subtypes=["run"]))
    game.send("steal", "Pop-Up Embassy", server="rd")
    assert (game.runner.clicks, game.findings) == (3, [])


def test_advancements_from_a_card_go_to_the_likeliest_agenda():
    game = Playing()
    game.corp.installs(server="remote1", slot="root")
    game.corp.plays(made_up("rush", "corp", "operation", "Place 2 advancement tokens on a card."))
    says(game, "corp", "rush", advancement=2)
    game.send("score", "Pop-Up Embassy", server="remote1")
    assert (game.corp.points, game.findings) == (1, [])


def test_a_program_that_installs_itself_from_the_heap_needs_no_click():
    game = running(clicks_left=0)
    text = "At a wall, you may install this program from your heap."
    game.runner.installs(made_up("crowbar", "runner", "program", text))
    assert game.findings == [("no-clicks", "warning")]


def test_a_runner_card_can_advance_for_the_corp():
    game = Playing()
    game.corp.installs(server="remote1", slot="root")
    game.next_turn()
    game.runner.plays(made_up("dare", "runner", "event", "Put 3 advancement counters on a card."))
    game.next_turn()
    game.send("score", "Pop-Up Embassy", server="remote1")
    assert game.findings == [("under-advanced", "warning")]


def test_a_card_that_pays_as_it_is_discarded_puts_credits_in_doubt():
    game = running()
    text = "When this event is trashed from your grip, gain 2[credit]."
    game.runner.send("discard", made_up("nest_egg", "runner", "event", text))
    game.runner.send("spend", amount=7)
    assert game.findings == [("no-credits", "warning")]


def test_an_agenda_that_lay_faceup_excuses_what_it_paid_for():
    game = Playing()
    text = "Install only faceup.\nAdvancing it gives 2[credit]."
    label = game.corp.installs(made_up("fair", "corp", "agenda", text, **AGENDA), server="remote1")
    game.corp.advances("remote1", 2)
    game.corp.send("spend", amount=7)
    game.send("score", label=label, server="remote1")
    assert game.findings == [("no-credits", "warning")]


@pytest.mark.parametrize("server", ["hq", None])
@pytest.mark.parametrize("card", ["Vending Empire", "Petty Invoice", "Velvet Rope"])
def test_a_card_shown_from_hq_is_not_one_that_is_installed(card, server):
    game = running()
    before = game.view["servers"]
    game.send("reveal", card, server=server)
    assert (game.view["servers"], game.findings) == (before, [])


def test_a_steal_from_a_run_that_was_missed_is_not_the_ice_of_the_run_before():
    game = running("remote1")
    game.send("steal", "Pop-Up Embassy")
    assert game.findings == [("unseen-install", "gap")]


def test_a_camera_that_puts_ice_in_the_wrong_zone_accuses_nobody():
    game = Playing()
    game.corp.installs(server="remote1", slot="root")
    game.next_turn()
    game.send("run", server="remote1")
    game.send("rez", "Velvet Rope", server="remote1", scanned=True)
    assert {severity for _, severity in game.findings} == {"warning"}


@pytest.mark.parametrize("seen_in_archives", [False, True])
def test_an_asset_that_was_rezzed_unseen_may_have_paid(seen_in_archives):
    game = Playing()
    game.corp.installs(server="remote1", slot="root", scanned=not seen_in_archives)
    game.next_turn()
    game.next_turn()
    game.corp.does("draw", 3)
    if seen_in_archives:
        game.corp.send("discard", made_up("front", "corp", "asset", "[trash]: Gain 5[credit]."))
    game.corp.send("spend", amount=9)
    assert game.findings == [("no-credits", "warning")]


@pytest.mark.parametrize(("installs", "severity"), [(1, "violation"), (2, "warning")])
def test_only_another_facedown_card_excuses_an_early_score(installs, severity):
    game = Playing()
    game.next_turn()
    game.next_turn()
    for _ in range(installs):
        game.corp.installs(server="remote1", slot="root", scanned=True)
    game.corp.advances("remote1", 3 - installs)
    game.send("score", "Tidal Data Farm", server="remote1")
    assert game.findings == [("under-advanced", severity)]


def test_agendas_that_change_sides_count_once():
    game = Playing()
    scored = game.corp.scores("Pop-Up Embassy")
    game.next_turn()
    stolen = game.runner.steals("Second Moon Survey")
    game.send("score", label=stolen)
    game.corp.send("forfeit", label=scored, to_opponent=True)
    assert (game.corp.points, game.runner.points, game.findings) == (3, 1, [])


def test_cards_turned_over_after_the_game_are_not_read():
    game = running()
    game.send("result", winner="corp")
    label = game.label("Velvet Rope")
    lying = [Sighting.of_label(label, 0, 0, 112, zone="hq", hand="gone")]
    assert GAME.interpret(game.table.state, lying, CameraRole("play", has_zones=True)) is None
