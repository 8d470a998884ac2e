"""Programs that sit on ice, and others that get the Runner past it without being icebreakers."""

import pytest

from tests.helpers.rigs import break_offers, encounter, face, ice, is_sure, protect, rig, strength

WALL, GATE = ice("barrier"), ice("code_gate")


def is_past(game):
    return game.view["run"]["ice_is_dealt_with"]


@pytest.mark.parametrize("title", ["Botulus", "Egret", "Hush", "Saci", "Stowaway"])
def test_a_trojan_is_trashed_with_its_host(game, title):
    protect(game, WALL)
    rig(game, title)
    game.corp.names(WALL, "trash")
    assert (game.runner.rig, game.runner.heap) == ([], [title])
    game.runner.names(title, "trash")  # entered as well, as it is moved on the table
    assert game.runner.heap == [title]


def test_bishop_weakens_the_ice_that_it_is_moved_to(game):
    protect(game, WALL)
    protect(game, GATE, "remote1")
    rig(game, "Bishop")
    game.runner.uses("Bishop")
    game.runner.chooses("Bishop", "HQ")
    assert (strength(game, WALL), strength(game, GATE)) == (4, 6)
    game.runner.uses("Bishop")
    assert (strength(game, WALL), strength(game, GATE), game.runner.clicks) == (6, 4, 2)


def test_botulus_breaks_its_host_with_counters(game):
    protect(game, WALL)
    rig(game, "Botulus")
    game.runner.meets(GATE, "rd")
    assert game.offers("Botulus") == []
    encounter(game)
    game.runner.breaks_with("Botulus", "break 2")
    assert (game.changes, game.counters_on("Botulus"), is_past(game)) == ({}, {}, False)


def test_chisel_wears_its_host_down_and_goes_with_it(game):
    face(game, wall := ice("barrier", 2), "Chisel")
    assert strength(game, wall) == 1
    encounter(game)
    assert strength(game, wall) == 0
    encounter(game)
    assert (game.corp.pile, game.runner.heap) == ([wall.title], ["Chisel"])


@pytest.mark.parametrize("title", ["Chromatophores", "Egret"])
def test_any_breaker_fits_the_host(game, title):
    protect(game, GATE)
    rig(game, title, "Corroder")
    encounter(game)
    game.runner.breaks_with("Corroder")
    assert game.changes == {"runner credits": -7}
    game.runner.meets(ice("sentry"), "rd")
    assert game.offers("Corroder") == []


def test_crescentus_derezzes_ice_that_was_fully_broken(game):
    face(game, WALL, "Crescentus", "Corroder")
    game.runner.breaks_with("Corroder", "break 2")
    assert game.offers("Crescentus") == []
    game.runner.breaks_with("Corroder")
    game.runner.uses("Crescentus")
    assert (game.copy_of(WALL)["faceup"], game.runner.heap) == (False, ["Crescentus"])


@pytest.mark.parametrize("title", ["Datasucker", "Leech"])
def test_central_runs_feed_a_virus_that_weakens_ice(game, title):
    face(game, sentry := ice("sentry", 4), title, "Mimic")
    game.runner.makes_a_run("remote1")
    assert game.counters_on(title) == {}
    game.runner.makes_a_run("rd")
    encounter(game)
    assert game.offers("Mimic") == []
    game.runner.uses(title)
    game.runner.breaks_with("Mimic")
    assert (game.changes, game.counters_on(title)) == ({"runner credits": -3}, {})
    game.step()
    assert strength(game, sentry) == 4


def test_flux_capacitor_charges_once_an_encounter(game):
    face(game, WALL, "Flux Capacitor", "Corroder", "Revolver")
    game.runner.breaks_with("Corroder", "break 1")
    game.runner.chooses("Flux Capacitor", "Revolver")
    game.runner.breaks_with("Corroder")
    assert (game.counters_on("Revolver"), game.offers("Flux Capacitor")) == ({"power": 7}, [])


def test_grappling_hook_leaves_one_subroutine(game):
    face(game, WALL, "Grappling Hook")
    assert game.offers("Grappling Hook")[0] == "break 2 subroutines: trash it"
    game.runner.breaks_with("Grappling Hook")
    assert (game.changes, game.runner.heap, is_past(game)) == ({}, ["Grappling Hook"], False)


def test_hush_silences_its_host_until_it_is_moved(game):
    face(game, "Tollbooth", "Hush")
    assert game.runner.credits == 50
    protect(game, WALL, "rd")
    game.runner.uses("Hush")
    encounter(game)
    assert game.changes == {"runner credits": -3}


def test_k2cp_turbine_strengthens_all_but_an_ai(game):
    rig(game, "K2CP Turbine", "Cleaver", "Eater")
    assert (strength(game, "Cleaver"), strength(game, "Eater")) == (5, 2)


@pytest.mark.parametrize("kind", ["ap", "destroyer", "observer"])
def test_laser_pointer_bypasses(game, kind):
    face(game, WALL, "Laser Pointer")
    assert game.offers("Laser Pointer") == []
    game.runner.meets(ice(kind), "rd")
    game.runner.chooses("Laser Pointer", "bypass")
    assert (game.runner.heap, is_past(game)) == (["Laser Pointer"], True)


def test_malandragem_bypasses_weak_ice_once_a_turn_until_it_is_empty(game):
    face(game, ice("barrier", 3), "Malandragem")
    game.runner.chooses("Malandragem", "bypass")
    assert (game.counters_on("Malandragem"), is_past(game)) == ({"power": 1}, True)
    encounter(game)
    assert game.offers("Malandragem") == []
    game.pass_rounds()
    encounter(game)
    game.runner.chooses("Malandragem", "bypass")
    assert (game.runner.rig, game.runner.heap, is_past(game)) == ([], [], True)


def test_malandragem_bypasses_strong_ice_only_at_a_high_threat(game):
    face(game, WALL, "Malandragem")
    assert game.offers("Malandragem") == []
    game.corp.has(points=4)
    encounter(game)
    game.runner.chooses("Malandragem", "bypass")
    assert (game.runner.rig, is_past(game)) == ([], True)


def test_monkeywrench_weakens_its_whole_server(game):
    protect(game, WALL)
    rig(game, "Monkeywrench")
    protect(game, GATE)
    protect(game, sentry := ice("sentry"), "rd")
    assert [strength(game, one) for one in (WALL, GATE, sentry)] == [4, 5, 6]


def test_paintbrush_lasts_for_the_next_run(game):
    protect(game, GATE)
    rig(game, "Paintbrush", "Corroder")
    game.runner.uses("Paintbrush")
    assert game.changes == {"runner clicks": -1}
    encounter(game)
    assert game.offers("Corroder")
    encounter(game)
    assert game.offers("Corroder") == []


def test_parasite_eats_its_host(game):
    protect(game, wall := ice("barrier", 2))
    rig(game, "Parasite")
    game.pass_rounds()
    assert strength(game, wall) == 1
    game.pass_rounds()
    assert (game.corp.pile, game.runner.heap) == ([wall.title], ["Parasite"])


def test_datasucker_finishes_what_parasite_began(game):
    protect(game, wall := ice("barrier", 1))
    rig(game, "Parasite", "Datasucker")
    game.runner.makes_a_run("rd")
    encounter(game)
    game.runner.uses("Datasucker")
    assert game.corp.pile == [wall.title]
    game.step("success")
    assert game.counters_on("Datasucker") == {"virus": 1}


def test_pelangi_paints_one_piece_of_ice_a_turn(game):
    face(game, GATE, "Pelangi", "Corroder")
    game.runner.uses("Pelangi")
    game.runner.breaks_with("Corroder")
    assert (game.changes, game.counters_on("Pelangi")) == ({"runner credits": -7}, {"virus": 1})
    encounter(game)
    assert game.offers("Pelangi") == break_offers(game, "Corroder") == []


def test_physarum_entangler_bypasses_all_but_a_barrier(new_game):
    face(game := new_game(), GATE, "Physarum Entangler")
    game.runner.chooses("Physarum Entangler", "bypass")
    assert (game.changes, is_past(game)) == ({"runner credits": -3}, True)
    face(game := new_game(), WALL, "Physarum Entangler")
    assert game.offers("Physarum Entangler") == []
    game.corp.does("purge")
    assert game.runner.heap == ["Physarum Entangler"]


def test_pichacao_gives_a_click_and_comes_back_with_the_second(game):
    game.corp.installs(WALL, "hq")
    rig(game, "pichacao")
    game.runner.gets_in()
    game.runner.chooses("pichacao", "+1 click")
    assert game.changes == {}
    game.runner.gets_in()
    game.runner.chooses("pichacao", "back to hand")
    assert (game.changes, game.runner.rig) == ({"runner hand": 1}, [])


def test_pichacao_gives_its_click_though_nobody_named_its_host(game):
    game.corp.installs(WALL, "hq")
    game.corp.installs(GATE, "rd")
    rig(game, "pichacao")
    game.pass_rounds()
    game.runner.gets_in()
    game.runner.chooses("pichacao", "+1 click")
    assert game.runner.clicks == 4


@pytest.mark.parametrize(("server", "price"), [("hq", 2), ("rd", 0)])
def test_rook_taxes_its_server(game, server, price):
    protect(game, WALL)
    rig(game, "Rook")
    game.runner.uses("Rook")
    game.runner.meets(GATE, server)
    assert game.changes.get("corp credits", 0) == -price


def test_saci_pays_for_each_rez_and_derez_of_its_host(game):
    face(game, WALL, "Saci")
    game.corp.names(WALL, "derez")
    game.runner.meets(GATE)
    assert game.runner.credits == 56


def test_snitch_lets_the_runner_leave_before_the_first_ice(game):
    game.corp.installs(WALL, "hq")
    rig(game, "Snitch")
    game.runner.runs()
    game.runner.chooses("Snitch", "jack out")
    assert (game.view["run"], game.changes, game.findings) == (None, {"runner clicks": -1}, [])


def test_stowaway_pays_for_runs_on_its_server(game):
    game.corp.installs(WALL, "hq")
    rig(game, "Stowaway")
    game.runner.makes_a_run("hq")
    game.runner.makes_a_run("rd")
    game.runner.makes_a_run("hq", successful=False)
    assert (game.runner.credits, is_sure(game)) == (52, True)


def test_stowaway_leaves_credits_unsure_until_its_host_is_named(game):
    game.corp.installs(WALL, "hq")
    game.corp.installs(GATE, "rd")
    game.runner.installs("Stowaway")
    game.runner.makes_a_run("hq")
    assert game.runner.unsure == ["credits"]
    game.runner.chooses("Stowaway", "HQ")
    assert (game.runner.credits, is_sure(game)) == (52, True)


def test_surfer_pays_to_move_a_barrier(game):
    face(game, GATE, "Surfer")
    assert game.offers("Surfer") == []
    game.runner.meets(WALL)
    game.runner.uses("Surfer")
    assert game.changes == {"runner credits": -2}


def test_tranquilizer_derezzes_from_its_third_counter(game):
    protect(game, WALL)
    rig(game, "Tranquilizer")
    game.pass_rounds()
    assert game.copy_of(WALL)["faceup"]
    game.pass_rounds()
    assert (game.copy_of(WALL)["faceup"], game.counters_on("Tranquilizer")) == (False, {"virus": 3})


def test_hush_takes_away_strength_and_bioroid_abilities(new_game):
    face(game := new_game(), "Ice Wall", "Hush")
    game.put_on("Ice Wall", advancement=3)
    assert strength(game, "Ice Wall") == 1
    face(game := new_game(), "Eli 1.0", "Hush")
    assert not [label for label in game.offers() if label.startswith("break")]


def test_egret_adds_only_the_three_main_subtypes(game):
    protect(game, GATE)
    rig(game, "Egret", "Gingerbread")
    encounter(game)
    assert game.offers("Gingerbread") == []


def test_a_typed_total_leaves_the_host_to_be_named(game):
    game.corp.installs(WALL, "hq")
    game.corp.installs(GATE, "rd")
    rig(game, "Stowaway")
    game.runner.makes_a_run("hq")
    assert game.runner.unsure == ["credits"]
    game.runner.chooses("Stowaway", "HQ")
    assert (game.runner.credits, is_sure(game)) == (52, True)


def test_a_break_is_unsure_until_monkeywrenchs_host_is_named(game):
    protect(game, WALL)
    protect(game, GATE, "rd")
    rig(game, "Corroder", "Monkeywrench")
    game.pass_rounds(2)
    encounter(game)
    game.runner.breaks_with("Corroder")
    assert game.runner.unsure == ["credits"]
    game.runner.chooses("Monkeywrench", "HQ")
    assert (game.runner.credits, is_sure(game)) == (50 - 2 - 3, True)
