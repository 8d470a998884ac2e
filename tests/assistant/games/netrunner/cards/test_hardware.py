"""Hardware other than consoles."""

import pytest

from tests.helpers.rigs import encounter, face, ice, is_sure, protect, rig, strength, trash_accessed

WALL, CENTRALS = ice(), ("hq", "rd", "archives")


def run_every_central(game):
    for server in CENTRALS:
        game.runner.makes_a_run(server)


@pytest.mark.parametrize("title", ["Docklands Pass", "HQ Interface", "MemStrips", "R&D Interface"])
def test_hardware_that_changes_no_counter(game, title):
    rig(game, title)
    run_every_central(game)
    assert (game.changes, game.offers(), is_sure(game)) == ({"runner clicks": -3}, [], True)


@pytest.mark.parametrize(
    ("title", "memory", "hand_size", "link"),
    [
        ("Akamatsu Mem Chip", 1, 0, 0),
        ("Borrowed Goods", 1, 0, 0),
        ("CyberSolutions Mem Chip", 2, 0, 0),
        ("Dyson Mem Chip", 1, 0, 1),
        ("DZMZ Optimizer", 1, 0, 0),
        ("Hippocampic Mechanocytes", 0, 2, 0),
        ("MemStrips", 3, 0, 0),
        ("Q-Coherence Chip", 1, 0, 0),
        ("Rabbit Hole", 0, 0, 1),
        ("T400 Memory Diamond", 1, 1, 0),
    ],
)
def test_what_it_adds(game, title, memory, hand_size, link):
    game.runner.installs(title)
    runner = game.runner
    assert (runner.memory - 4, runner.hand_size - 5, runner.link) == (memory, hand_size, link)


@pytest.mark.parametrize(
    ("title", "damage", "core"),
    [
        ("Basilar Synthgland 2KVJ", 2, 2),
        ("Ghosttongue", 1, 1),
        ("Hippocampic Mechanocytes", 1, 0),
        ("PAN-Weave", 1, 0),
        ("WAKE Implant v2A-JRJ", 1, 0),
        ("Zenit Chip JZ-2MJ", 1, 1),
    ],
)
def test_cybernetics_hurt(game, title, damage, core):
    game.runner.installs(title)
    assert (game.runner.hand, game.runner.core_damage) == (4 - damage, core)


@pytest.mark.parametrize(
    ("title", "breaker", "kind", "paid"),
    [
        ("Cyberfeeder", "Corroder", "barrier", 1),
        ("Dyson Fractal Generator", "Corroder", "barrier", 1),
        ("Dyson Fractal Generator", "Garrote", "sentry", 0),
        ("Lockpick", "Gordian Blade", "code_gate", 1),
        ("Lockpick", "Corroder", "barrier", 0),
        ("Silencer", "Garrote", "sentry", 1),
        ("Silencer", "Corroder", "barrier", 0),
        ("Prepaid VoicePAD", "Corroder", "barrier", 0),
    ],
)
def test_a_recurring_credit_and_a_break_for_seven(game, title, breaker, kind, paid):
    face(game, ice(kind), title, breaker)
    game.runner.breaks_with(breaker)
    assert game.changes == {"runner credits": paid - 7}
    game.pass_rounds()
    assert game.counters_on(title) == {"hosted_credits": 1}


def test_airbladex_prevents_net_damage_in_a_run_until_it_is_empty(game):
    rig(game, "AirbladeX (JSRF Ed.)")
    game.send("damage", kind="net", amount=1)
    assert game.offers() == []
    game.runner.runs()
    for _ in range(3):
        game.send("damage", kind="net", amount=1)
        game.runner.chooses("AirbladeX (JSRF Ed.)", "prevent 1")
    assert (game.runner.hand, game.runner.heap) == (4, ["AirbladeX (JSRF Ed.)"])


def test_airbladex_stops_an_encounter_ability(game):
    face(game, "Tollbooth", "AirbladeX (JSRF Ed.)")
    game.runner.uses("AirbladeX (JSRF Ed.)")
    game.undo_line("Tollbooth")
    assert (game.runner.credits, game.counters_on("AirbladeX (JSRF Ed.)")) == (50, {"power": 2})


def test_alarm_clock_runs_hq_and_bypasses_for_two_clicks(game):
    protect(game, WALL)
    rig(game, "Alarm Clock")
    game.pass_rounds()
    game.runner.chooses("Alarm Clock", "run HQ")
    encounter(game)
    game.runner.chooses("Alarm Clock", "bypass")
    assert (game.runner.clicks, game.view["run"]["ice_is_dealt_with"]) == (2, True)


def test_basilar_synthgland_gives_a_click_from_the_next_turn(game):
    game.runner.installs("Basilar Synthgland 2KVJ")
    assert game.runner.clicks == 3
    game.pass_rounds()
    assert game.runner.clicks == 5


@pytest.mark.parametrize("successful", [True, False])
def test_boomerang_breaks_two_and_comes_back_after_a_success(game, successful):
    face(game, WALL, "Boomerang")
    deck = game.runner.deck
    assert game.offers("Boomerang")[0] == "break 2 subroutines: trash it"
    game.runner.breaks_with("Boomerang")
    game.step("success", times=successful)
    game.step("end")
    assert (game.runner.heap, bool(game.offers("Boomerang"))) == (["Boomerang"], successful)
    if successful:
        game.runner.chooses("Boomerang", "deck")
        assert (game.runner.heap, game.runner.deck) == ([], deck + 1)


def test_boomerang_keeps_to_its_ice(game):
    face(game, WALL, "Boomerang")
    game.runner.meets(ice("sentry"), "rd")
    assert game.offers("Boomerang") == []


def test_borrowed_goods_tags_only_the_untagged(game):
    rig(game, "Borrowed Goods", "Borrowed Goods")
    assert game.runner.tags == 1


def test_buffer_drive_puts_cards_back(game):
    rig(game, "Buffer Drive")
    deck = game.runner.deck
    game.send("damage", kind="net", amount=2)
    game.runner.chooses("Buffer Drive", "deck")
    game.send("damage", kind="net", amount=1)
    assert len(game.offers("Buffer Drive")) == 1
    game.runner.uses("Buffer Drive")
    assert (game.runner.deck, game.runner.hand, game.runner.rig) == (deck + 2, 2, [])


def test_capybara_derezzes_bypassed_ice(game):
    face(game, gate := ice("code_gate"), "Capybara", "Abagnale")
    game.runner.uses("Abagnale")
    game.runner.chooses("Capybara", "derez")
    assert (game.copy_of(gate)["faceup"], game.runner.rig) == (False, [])


def test_cataloguer_arranges_rd_and_then_breaches_it(game):
    rig(game, "Cataloguer")
    assert game.offers("Cataloguer") == []
    game.runner.gets_in("rd")
    game.runner.chooses("Cataloguer", "arrange")
    game.runner.uses("Cataloguer")
    game.send("steal", "Pop-Up Embassy")
    assert game.changes == {"runner clicks": -2, "runner points": 1}
    assert (game.runner.heap, game.findings) == (["Cataloguer"], [])


def test_clone_chip_installs_from_the_heap(game):
    rig(game, "Clone Chip", "Corroder")
    assert game.offers("Clone Chip") == []
    game.corp.names("Corroder", "trash")
    game.runner.uses("Clone Chip")
    game.runner.installs("Corroder")
    assert (game.changes, game.runner.heap) == ({"runner credits": -2}, ["Clone Chip"])


def test_clone_chip_may_find_a_program_that_nobody_named(game):
    rig(game, "Clone Chip")
    game.send("damage", kind="net", amount=1)
    assert game.offers("Clone Chip")


def test_cyberfeeder_pays_to_install_a_virus(game):
    rig(game, "Cyberfeeder")
    game.runner.installs("Corroder")
    assert game.runner.credits == 48
    game.runner.installs("Imp")
    assert game.runner.credits == 47


def test_devil_charm_weakens_ice_for_the_run(game):
    face(game, WALL, "Devil Charm", "Corroder")
    game.runner.chooses("Devil Charm", "−6")
    game.runner.breaks_with("Corroder")
    assert (game.changes, game.runner.heap) == ({"runner credits": -3}, [])
    game.step("end")
    assert strength(game, WALL) == 6


def test_dzmz_optimizer_lowers_the_first_program(game):
    rig(game, "DZMZ Optimizer")
    for title, left in (("Salvaged RAM", 49), ("Corroder", 48), ("Corroder", 46)):
        game.runner.installs(title)
        assert game.runner.credits == left


def test_flip_switch_removes_a_tag_in_the_runners_turn(game):
    rig(game, "Flip Switch")
    game.runner.has(tags=1)
    game.next_turn()
    assert game.offers("Flip Switch") == []
    game.next_turn()
    game.runner.uses("Flip Switch", "tag")
    assert (game.runner.tags, game.runner.heap) == (0, ["Flip Switch"])


def test_flip_switch_jacks_out_of_an_encounter(game):
    face(game, WALL, "Flip Switch")
    game.runner.uses("Flip Switch", "jack out")
    assert (game.view["run"], game.findings) == (None, [])


def test_flip_switch_beats_a_trace(game):
    face(game, "Hunter", "Flip Switch")
    game.corp.fires("Hunter")
    game.runner.uses("Flip Switch", "trace")
    game.send("trace", base=0)
    assert (game.changes, is_sure(game)) == ({}, True)


@pytest.mark.parametrize("installs", [True, False])
def test_gachapon_leaves_three_cards_fewer_in_the_stack(game, installs):
    rig(game, "Gachapon")
    deck = game.runner.deck
    game.runner.uses("Gachapon")
    game.runner.chooses("Gachapon", "2 less" if installs else "nothing")
    if installs:
        game.runner.installs("Mimic")
    assert game.changes == ({"runner credits": -1} if installs else {})
    assert game.runner.deck == deck - 3


def test_gamedragon_adds_strength_and_keeps_boosts_for_the_run(game):
    protect(game, WALL)
    game.corp.installs(outer := ice("barrier ap"), "hq")
    rig(game, "Corroder", "Eater", "gamedragon_pro")
    assert game.offers("gamedragon_pro") == ["Corroder", "No"]
    game.runner.chooses("gamedragon_pro", "Corroder")
    game.runner.runs()
    game.corp.rezzes(outer)
    game.runner.breaks_with("Corroder")
    game.runner.breaks_with("Corroder")
    assert game.runner.credits == 50 - 3 - 3 - 3


def test_ghosttongue_lowers_every_event(game):
    rig(game, "Ghosttongue")
    game.runner.plays("Lucky Scratchcard")
    game.runner.plays("Lucky Scratchcard")
    game.runner.plays("Found Wallet")
    assert game.runner.credits == 50 + 5 + 5 + 2


def test_three_jeitinhos_win_the_game(game):
    for _ in range(3):
        assert game.view["winner"] is None
        rig(game, "Jeitinho")
        run_every_central(game)
        game.next_turn()
        game.runner.chooses("Jeitinho", "score area")
    assert (game.view["winner"], game.runner.points) == ("runner", 0)


def test_jeitinho_needs_every_central(game):
    rig(game, "Jeitinho")
    game.runner.makes_a_run("hq")
    game.runner.makes_a_run("rd")
    game.next_turn()
    assert game.offers("Jeitinho") == []


def test_jeitinho_comes_back_with_a_bypass(game):
    face(game, ice("code_gate"), "Jeitinho", "Abagnale")
    game.runner.names("Jeitinho", "trash")
    game.runner.uses("Abagnale")
    assert game.offers("Jeitinho") == []
    game.corp.has(points=3)
    game.mark()
    game.runner.uses("Jeitinho")
    game.runner.installs("Jeitinho")
    assert game.changes == {"runner clicks": -1, "runner credits": -1}
    assert (game.runner.heap, game.view["run"]["server"]) == (["Abagnale"], "hq")


def test_lemuria_codecracker_needs_a_run_on_hq(game):
    rig(game, "Lemuria Codecracker")
    assert game.offers() == []
    game.runner.makes_a_run()
    game.runner.uses("Lemuria Codecracker")
    assert game.changes == {"runner clicks": -2, "runner credits": -1}


def test_lucky_charm_keeps_a_run_going_after_one_on_hq(game):
    face(game, WALL, "Lucky Charm", server="rd")
    game.corp.fires(WALL, 1)
    assert game.offers("Lucky Charm") == []
    game.runner.makes_a_run("hq")
    encounter(game, "rd")
    game.corp.fires(WALL, 1)
    game.runner.chooses("Lucky Charm", "goes on")
    assert (game.view["run"]["server"], game.runner.rig) == ("rd", [])


def test_maglectric_rapid_needs_a_card_to_derez(game):
    rig(game, "maglectric_rapid_748_mod")
    game.runner.gets_in()
    assert game.offers() == []
    game.corp.sets_up("Vending Empire")
    game.runner.gets_in()
    game.runner.chooses("maglectric_rapid_748_mod", "derez")
    assert game.runner.rig == []


@pytest.mark.parametrize(("server", "left"), [("hq", 2), ("rd", 1)])
def test_mu_safecracker_spends_stealth_credits(game, server, left):
    rig(game, "Mu Safecracker")
    game.runner.gets_in(server)
    assert game.offers() == []
    rig(game, "Ghost Runner")
    game.runner.gets_in(server)
    game.runner.chooses("Mu Safecracker", "access 1 more")
    assert (game.counters_on("Ghost Runner"), game.runner.credits) == ({"hosted_credits": left}, 50)


@pytest.mark.parametrize(("answer", "memory", "price"), [("host", 0, 6), ("No", 1, 7)])
def test_omni_drive_serves_the_program_on_it(game, answer, memory, price):
    protect(game, WALL)
    rig(game, "Omni-drive", "Corroder")
    game.runner.chooses("Omni-drive", answer)
    encounter(game)
    game.runner.breaks_with("Corroder")
    assert (game.runner.memory_used, game.changes) == (memory, {"runner credits": -price})


@pytest.mark.parametrize(("credits", "taken"), [(5, 1), (0, 0)])
def test_pan_weave_takes_a_credit_once_a_turn(game, credits, taken):
    rig(game, "PAN-Weave")
    game.corp.has(credits=credits)
    for server in ("rd", "hq", "hq"):
        game.runner.makes_a_run(server)
    assert (game.corp.credits, game.runner.credits) == (credits - taken, 50 + taken)


def test_poison_vial_finishes_a_break(game):
    face(game, ice(subroutines=7), "Poison Vial", "Corroder")
    assert game.offers("Poison Vial") == []
    game.runner.breaks_with("Corroder", "break 1")
    game.runner.breaks_with("Poison Vial", "break 6")
    assert (game.changes, game.runner.heap) == ({"runner credits": -5}, ["Poison Vial"])


def test_prepaid_voicepad_pays_for_events(game):
    rig(game, "Prepaid VoicePAD")
    game.runner.plays("Lucky Scratchcard")
    game.runner.plays("Lucky Scratchcard")
    assert game.runner.credits == 50 + 5 + 4


def test_prognostic_q_loop_installs_the_top_card(game):
    rig(game, "Prognostic Q-Loop")
    game.runner.uses("Prognostic Q-Loop")
    game.runner.chooses("Prognostic Q-Loop", "install")
    game.runner.installs("Corroder")
    assert (game.changes, game.offers()) == ({"runner credits": -3}, [])


def test_q_coherence_chip_goes_with_any_installed_program(game):
    rig(game, "Q-Coherence Chip", "Corroder", "Salvaged RAM")
    game.corp.names("Salvaged RAM", "trash")
    assert game.runner.heap == ["Salvaged RAM"]
    game.corp.names("Corroder", "trash")
    assert game.runner.rig == []


def test_rabbit_hole_fetches_its_copies(game):
    game.runner.installs("Rabbit Hole")
    for _ in range(2):
        game.runner.chooses("Rabbit Hole", "install")
        game.runner.installs("Rabbit Hole")
    runner = game.runner
    assert (runner.link, runner.credits, runner.clicks, runner.hand) == (3, 44, 3, 4)


@pytest.mark.parametrize("trashes_first", [True, False])
def test_simulchip_reinstalls_for_three_less(game, trashes_first):
    rig(game, "Simulchip")
    assert game.offers() == []
    rig(game, "Gordian Blade")
    steps = [
        lambda: game.runner.uses("Simulchip"),
        lambda: game.runner.names("Gordian Blade", "trash"),
    ]
    for step in reversed(steps) if trashes_first else steps:
        step()
    game.runner.installs("Gordian Blade")
    assert (game.changes, game.runner.heap) == ({"runner credits": -1}, ["Simulchip"])


@pytest.mark.parametrize(
    ("words", "change"), [("draw", {"runner hand": 1}), ("tag", {"runner tags": -1})]
)
def test_solidarity_badge_earns_one_counter_a_turn(game, words, change):
    rig(game, "Solidarity Badge")
    game.runner.has(tags=1)
    trash_accessed(game)
    trash_accessed(game)
    game.pass_rounds()
    game.mark()
    game.runner.chooses("Solidarity Badge", words)
    assert (game.changes, game.counters_on("Solidarity Badge")) == (change, {})


def test_the_personal_touch_strengthens_its_host_and_goes_with_it(game):
    rig(game, "Corroder", "Mimic", "The Personal Touch")
    game.runner.chooses("The Personal Touch", "Mimic")
    assert (strength(game, "Mimic"), strength(game, "Corroder")) == (4, 2)
    game.corp.names("Mimic", "trash")
    assert game.runner.heap == ["Mimic", "The Personal Touch"]


@pytest.mark.parametrize(("ice_strength", "gained"), [(1, 1), (2, 0)])
def test_the_tungsten_tailor_pays_once_a_turn_for_the_weakest_ice(game, ice_strength, gained):
    face(game, wall := ice("barrier", ice_strength), "The Tungsten Tailor", "Corroder")
    assert strength(game, wall) == ice_strength - 1
    game.runner.breaks_with("Corroder", "break 1")
    game.runner.breaks_with("Corroder")
    assert game.changes == {"runner credits": gained - 3}


def test_the_tungsten_tailor_pays_for_ice_that_corsair_has_weakened(game):
    face(game, ice("barrier", 4), "The Tungsten Tailor", "Cloak", "Corsair")
    game.runner.breaks_with("Corsair")
    assert game.changes == {"runner credits": 1 - 3}


def test_the_wizards_chest_installs_for_nothing_after_every_central(game):
    rig(game, "the_wizards_chest")
    assert game.offers() == []
    run_every_central(game)
    game.mark()
    game.runner.uses("the_wizards_chest")
    game.runner.chooses("the_wizards_chest", "install")
    game.runner.installs("Torch")
    assert (game.changes, len(game.runner.heap)) == ({}, 1)


def test_time_bomb_goes_off_in_the_third_turn_after(game):
    rig(game, "Time Bomb")
    game.pass_rounds(2)
    assert game.counters_on("Time Bomb") == {"power": 3}
    game.pass_rounds()
    hand, deck = game.corp.hand, game.corp.deck
    game.corp.chooses("Time Bomb", "−1 card in hand")
    assert (game.corp.hand, game.corp.deck, game.runner.heap) == (hand - 1, deck - 2, ["Time Bomb"])


def test_touchstone_earns_a_credit_a_turn_for_runs(game):
    rig(game, "Touchstone")
    game.runner.plays("Found Wallet")
    game.runner.plays("Lucky Scratchcard")
    assert game.counters_on("Touchstone") == {"hosted_credits": 1}
    trash_accessed(game)
    assert game.changes == {"runner credits": -2}


def test_wake_implant_saves_up_runs_on_hq(game):
    rig(game, "WAKE Implant v2A-JRJ")
    for server in ("hq", "hq", "rd"):
        game.runner.gets_in(server)
    assert game.offers() == ["−1 power counter", "−2 power counters", "No"]
    game.runner.chooses("WAKE Implant v2A-JRJ", "−2")
    assert game.counters_on("WAKE Implant v2A-JRJ") == {}


def test_zenit_chip_draws_for_the_first_central(game):
    rig(game, "Zenit Chip JZ-2MJ")
    for server, hand in (("remote1", 5), ("rd", 6), ("hq", 6)):
        game.runner.makes_a_run(server)
        assert game.runner.hand == hand


def test_cataloguer_cannot_replace_a_breach_that_is_replaced_already(game):
    rig(game, "Cataloguer", "Stargate")
    game.runner.uses("Stargate")
    game.runner.gets_in("rd")
    assert not any("arrange" in label for label in game.offers("Cataloguer"))
