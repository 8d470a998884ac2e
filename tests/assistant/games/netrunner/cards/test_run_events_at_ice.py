"""Run events for which the ice matters."""

import pytest

from tests.helpers.run_events import (
    AGENDA,
    EVERY_WAY,
    behind,
    changed,
    with_a_steal,
    with_no_run,
    with_steps,
)


@pytest.fixture
def game(game):
    """In the Runner's turn. Each test ends with sure clicks and credits, and no finding."""
    game.turn_of("runner")
    game.mark()
    yield game
    assert not {"clicks", "credits"} & {*game.corp.unsure, *game.runner.unsure}
    assert game.findings == []


def test_overclock_pays_for_a_break_and_part_of_a_trash(game):
    behind(game, "Sea Wall 2.5", rig=["Toffee Hammer"])
    game.runner.plays("Overclock")
    game.runner.runs()
    game.runner.breaks_with("Toffee Hammer")
    game.runner.send("trash", "Vending Empire")
    assert changed(game) == (-1, -3, -1)


def test_aircheck_keeps_the_pool_from_being_lost(game):
    behind(game, "Terms & Conditions")
    game.runner.plays("Aircheck")
    game.runner.runs()
    game.corp.fires("Terms & Conditions")
    assert game.runner.credits == 49


@EVERY_WAY
def test_bravado_pays_for_each_piece_of_ice(game, gets_in):
    behind(game, "Velvet Rope", "Riddle Kiosk", server="archives", rezzed=False)
    game.runner.plays("Bravado")
    gets_in(game, "archives")
    if gets_in in (with_no_run, with_a_steal):
        game.tap(None, "Archives")
    assert changed(game) == (-1, 5, -1)


def test_bravado_stopped_at_the_second_piece(game):
    behind(game, "Velvet Rope", "Riddle Kiosk", rezzed=False)
    game.runner.plays("Bravado")
    game.corp.rezzes("Velvet Rope")
    game.corp.fires("Velvet Rope")
    assert changed(game) == (-1, 4, -1)


def test_into_the_depths_gives_one_thing_for_each_piece(game):
    behind(game, "Velvet Rope", "Riddle Kiosk", rezzed=False)
    game.runner.plays("Into the Depths")
    game.runner.gets_in()
    game.runner.chooses("Into the Depths", "+4")
    game.runner.chooses("Into the Depths", "install")
    game.runner.installs("Toffee Hammer")
    assert (changed(game), game.runner.deck, game.offers("Into the Depths")) == (
        (-1, 1, -1),
        54,
        [],
    )


def test_into_the_depths_with_only_a_steal_asks_which_server(game):
    behind(game, "Velvet Rope", rezzed=False)
    game.runner.plays("Into the Depths")
    with_a_steal(game, "hq")
    assert "credits" in game.runner.unsure
    game.tap(None, "HQ")
    game.runner.chooses("Into the Depths", "+4")
    assert changed(game) == (-1, 3, -1)


def test_into_the_depths_charges_a_card(game):
    behind(game, "Velvet Rope", rezzed=False, rig=["Propeller"])
    game.runner.plays("Into the Depths")
    game.runner.gets_in()
    game.runner.chooses("Into the Depths", "Charge")
    game.runner.chooses("Into the Depths", "Propeller")
    assert game.counters_on("Propeller") == {"power": 5}


def test_tailgate_is_cheaper_for_ice_on_hq(game):
    behind(game, "Velvet Rope", server="rd", rezzed=False)
    behind(game, "Velvet Rope", "Riddle Kiosk", rezzed=False)
    game.runner.plays("Tailgate")
    assert changed(game) == (-1, -1, -1)


@pytest.mark.parametrize("has_a_run", [True, False])
def test_tread_lightly_raises_only_that_runs_ice(game, has_a_run):
    behind(game, "Velvet Rope", "Riddle Kiosk", rezzed=False)
    game.runner.plays("Tread Lightly")
    if has_a_run:
        game.runner.runs()
    game.corp.rezzes("Riddle Kiosk")
    game.step("end")
    assert game.corp.credits == 45
    game.runner.runs()
    game.corp.rezzes("Velvet Rope")
    assert game.corp.credits == 44


@pytest.mark.parametrize("title", ["Inside Job", "S-Dobrado"])
@pytest.mark.parametrize(("ice", "tolls"), [(["Tollbooth"], 0), (["Tollbooth", "Velvet Rope"], 3)])
def test_only_the_first_ice_is_bypassed(game, title, ice, tolls):
    behind(game, *ice)
    game.runner.plays(title)
    game.send("steal", AGENDA, server="hq")
    assert (changed(game), game.offers()) == ((-1, -2 - tolls, -1), [])


def test_s_dobrado_bypasses_a_second_for_a_click_at_threat_4(game):
    behind(game, "Tollbooth", "Velvet Rope")
    game.corp.has(points=4)
    game.runner.plays("S-Dobrado")
    game.runner.runs()
    game.step(times=3)
    game.runner.chooses("S-Dobrado", "bypass")
    assert changed(game) == (-2, -2, -1)


def test_always_have_a_backup_plan_bypasses_the_ice_that_stopped_it(game):
    title = "Always Have a Backup Plan"
    behind(game, "Tollbooth", "Velvet Rope")
    game.runner.plays(title)
    game.runner.runs()
    game.corp.fires("Tollbooth")
    game.runner.chooses(title, "run")
    game.runner.makes_a_run()
    assert (changed(game), game.offers()) == ((-1, -5, -1), [])
    game.runner.plays(title)
    game.runner.makes_a_run("rd")
    assert game.offers() == []


@pytest.mark.parametrize(
    ("title", "trashed"),
    [("Knifed", "Velvet Rope"), ("Spooned", "Riddle Kiosk"), ("Forked", "Night Heron")],
)
def test_the_first_ice_of_its_kind_to_be_broken_is_trashed(game, title, trashed):
    behind(game, "Velvet Rope", "Riddle Kiosk", "Night Heron", rig=["Skeleton Keyring"])
    game.runner.plays(title)
    game.runner.runs()
    for _ in range(3):
        game.runner.breaks_with("Skeleton Keyring")
    assert (game.corp.pile, len(game.server("hq")["ice"])) == ([trashed], 2)


def test_knifed_trashes_one_barrier(game):
    behind(game, "Sea Wall 2.5", "Velvet Rope", rig=["Tunnel Borer"])
    game.runner.plays("Knifed")
    game.runner.runs()
    game.runner.breaks_with("Tunnel Borer")
    game.runner.names("Velvet Rope", "trash")
    game.runner.breaks_with("Tunnel Borer")
    assert (game.corp.pile, changed(game)) == (["Velvet Rope"], (-1, -3, -1))


def test_raindrops_cut_stone_draws_for_the_subroutines_entered(game):
    behind(game, "Revolving Door")
    game.runner.plays("Raindrops Cut Stone")
    game.corp.fires("Revolving Door")
    assert (changed(game), game.offers()) == ((-1, 2, 1), [])


@pytest.mark.parametrize("has_a_run", [True, False])
def test_raindrops_cut_stone_asks_if_nobody_said_what_the_ice_did(game, has_a_run):
    behind(game, "Revolving Door")
    game.runner.plays("Raindrops Cut Stone")
    if has_a_run:
        game.runner.runs()
    game.step("end")
    assert "hand" in game.runner.unsure
    game.runner.chooses("Raindrops Cut Stone", "draw 2")
    assert (changed(game), game.runner.unsure) == ((-1, 2, 1), [])


@pytest.mark.parametrize(("at_the_ice", "taken"), [("fires", 1), ("broken", 0), ("unsaid", 1)])
def test_take_a_dive_needs_a_subroutine(game, at_the_ice, taken):
    behind(game, "Night Heron", rig=["Dog Whistle"])
    game.runner.plays("Take a Dive")
    game.runner.runs()
    if at_the_ice == "fires":
        game.corp.fires("Night Heron")
    elif at_the_ice == "broken":
        game.runner.breaks_with("Dog Whistle")
    game.step("success")
    if at_the_ice == "unsaid":
        game.runner.chooses("Take a Dive", "Yes")
    assert (game.corp.bad_publicity, game.offers("Take a Dive"), game.runner.heap) == (
        taken,
        [],
        [],
    )


@pytest.mark.parametrize(("words", "taken"), [("publicity", 1), ("Derez", 0)])
@pytest.mark.parametrize("gets_in", [with_steps, with_no_run, with_a_steal])
def test_kompromat_is_the_corps_choice(game, gets_in, words, taken):
    behind(game, "Velvet Rope")
    game.runner.plays("Kompromat")
    gets_in(game, "hq")
    game.corp.chooses("Kompromat", words)
    assert (game.corp.bad_publicity, game.runner.heap) == (taken, [])


def test_kompromat_needs_no_tap_with_nothing_to_derez(game):
    behind(game, "Velvet Rope", rezzed=False)
    game.runner.plays("Kompromat")
    game.runner.makes_a_run()
    assert (game.corp.bad_publicity, game.offers()) == (1, [])


@pytest.mark.parametrize(
    ("held", "words", "left"), [(5, "Trash", 3), (5, "goes on", 5), (1, "", 1)]
)
def test_shred_makes_the_corp_pay_to_end_the_run(game, held, words, left):
    game.corp.installs(server="remote1")
    game.corp.installs(server="remote1")
    behind(game, "Velvet Rope", "Riddle Kiosk", server="remote1")
    game.corp.has(hand=held)
    game.runner.plays("Shred")
    game.runner.runs("remote1")
    game.corp.fires("Riddle Kiosk")
    if words:
        game.corp.chooses("Shred", words)
    assert (game.corp.hand, game.view["run"] is None) == (left, words == "Trash")
    if game.view["run"]:
        game.corp.fires("Velvet Rope")
    assert (game.view["run"], game.offers()) == (None, [])


@pytest.mark.parametrize("entered", ["archives", "hq", None])
def test_maintenance_access_reaches_hq_past_its_ice(game, entered):
    behind(game, "Tollbooth")
    game.runner.plays("Maintenance Access")
    if entered:
        game.runner.runs(entered)
    game.send("steal", AGENDA)
    assert (changed(game), game.view["run"]["server"], game.corp.hand) == ((-2, 0, -1), "hq", 4)


def test_window_of_opportunity_installs_and_derezzes(game):
    behind(game, "Basalt Curtain")
    game.runner.plays("Window of Opportunity")
    game.runner.installs("Toffee Hammer")
    game.runner.runs()
    assert (changed(game), game.copy_of("Basalt Curtain")["faceup"]) == ((-1, -3, -2), False)


@pytest.mark.parametrize("steps", [("success", "end"), ("success",), ("end",)])
@pytest.mark.parametrize("is_derezzed_first", [True, False])
def test_window_of_opportunity_gives_the_ice_back_for_nothing(game, steps, is_derezzed_first):
    behind(game, "Basalt Curtain")
    game.runner.plays("Window of Opportunity")
    if is_derezzed_first:
        game.corp.names("Basalt Curtain", "derez")
    game.runner.runs()
    for step in steps:
        game.step(step)
    game.corp.rezzes("Basalt Curtain")
    assert (game.corp.credits, game.copy_of("Basalt Curtain")["faceup"]) == (50, True)


@pytest.mark.parametrize(("words", "credits"), [("After", 50), ("During", 42)])
def test_window_of_opportunity_with_no_steps_asks_when_the_rez_was(game, words, credits):
    behind(game, "Basalt Curtain")
    game.runner.plays("Window of Opportunity")
    game.runner.runs()
    game.corp.rezzes("Basalt Curtain")
    game.corp.chooses("Window of Opportunity", words)
    assert game.corp.credits == credits
