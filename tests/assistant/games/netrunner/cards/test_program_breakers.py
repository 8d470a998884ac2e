"""What else icebreakers do. Unless a test says, the ice has strength 6 and 3 subroutines."""

import pytest

from tests.helpers.rigs import (
    break_offers,
    encounter,
    face,
    ice,
    is_sure,
    protect,
    rig,
    spends,
    strength,
)

WALL, GATE, SENTRY = ice("barrier"), ice("code_gate"), ice("sentry")


def test_abaasy_swaps_a_card_once_a_turn(game):
    face(game, GATE, "Abaasy")
    game.runner.breaks_with("Abaasy")
    deck = game.runner.deck
    game.runner.chooses("Abaasy", "draw 1")
    assert (game.runner.hand, game.runner.deck) == (5, deck - 1)
    encounter(game)
    game.runner.breaks_with("Abaasy")
    assert game.offers("Abaasy") == []


def test_abagnale_is_trashed_to_bypass_a_code_gate(new_game):
    face(game := new_game(), GATE, "Abagnale")
    game.runner.uses("Abagnale")
    assert game.view["run"]["ice_is_dealt_with"]
    assert (game.changes, game.runner.heap) == ({}, ["Abagnale"])
    face(game := new_game(), WALL, "Abagnale")
    assert game.offers("Abagnale") == []


def test_afterimage_bypasses_one_sentry_a_turn(game):
    face(game, SENTRY, "Ghost Runner", "Afterimage")
    game.runner.chooses("Afterimage", "bypass")
    assert game.counters_on("Ghost Runner") == {"hosted_credits": 1}
    assert game.view["run"]["ice_is_dealt_with"]
    encounter(game)
    assert not any("bypass" in label for label in game.offers("Afterimage"))


@pytest.mark.parametrize(("bought", "offers"), [(5, 0), (6, 3), (7, 0)])
def test_atman_must_match_the_ice_exactly(game, bought, offers):
    game.corp.installs(WALL, "hq")
    game.runner.installs("Atman")
    game.runner.chooses("Atman", f"−{bought} credits")
    assert (game.runner.credits, strength(game, "Atman")) == (50 - 3 - bought, bought)
    game.runner.runs()
    game.corp.rezzes(WALL)
    assert len(game.offers("Atman")) == offers
    if offers:
        assert spends(game, "Atman") == 3


def test_audrey_boosts_with_cards_and_breaks_with_what_she_trashed(game):
    game.corp.installs(WALL, "hq")
    rig(game, "Audrey v2")
    for _ in range(2):
        game.runner.gets_in("rd")
        game.runner.send("trash", "Vending Empire")
    game.runner.runs()
    game.corp.rezzes(WALL)
    game.mark()
    game.runner.breaks_with("Audrey v2", "break 3")
    assert (game.changes, game.counters_on("Audrey v2")) == ({"runner hand": -2}, {})


def test_banner_keeps_a_barrier_from_ending_the_run(game):
    face(game, wall := ice("barrier", 5), "Banner")
    game.runner.uses("Banner")
    game.corp.fires(wall)
    assert game.view["run"] is not None
    assert game.changes == {"runner credits": -2}


@pytest.mark.parametrize("other", [WALL, ice("sentry", 1)])
def test_banner_needs_a_barrier_that_it_can_match(game, other):
    face(game, other, "Banner")
    assert game.offers("Banner") == []


def test_begemot_grows_with_core_damage(game):
    game.runner.installs("Begemot")
    assert (game.runner.core_damage, game.runner.hand, strength(game, "Begemot")) == (1, 3, 3)
    game.send("damage", kind="core", amount=2)
    assert strength(game, "Begemot") == 5


def test_boi_tata_is_cheaper_once_you_have_trashed_your_own_card(game):
    face(game, SENTRY, "boi_tata", "“Honest” Ignatius")
    game.runner.uses("“Honest” Ignatius")
    assert spends(game, "boi_tata") == 4 + 2


def test_carmen_costs_less_after_a_successful_run(game):
    game.runner.installs("Carmen")
    assert game.runner.credits == 45
    game.runner.makes_a_run()
    game.runner.installs("Carmen")
    assert game.runner.credits == 42


@pytest.mark.parametrize(("kind", "price"), [("code_gate", 1), ("barrier", 0)])
def test_cats_cradle_taxes_code_gates(game, kind, price):
    face(game, ice(kind), "cats_cradle")
    assert game.corp.credits == 50 - price


def test_chameleon_comes_back_after_the_discard(game):
    rig(game, "Chameleon")
    game.next_turn()
    assert (game.runner.hand, game.runner.rig) == (6, [])


def test_corsair_weakens_the_barrier(game):
    face(game, WALL, "Cloak", "Corsair")
    game.runner.uses("Corsair")
    assert (strength(game, WALL), game.counters_on("Cloak"), game.changes) == (3, {}, {})
    game.step("end")
    assert strength(game, WALL) == 6


@pytest.mark.parametrize(("clicks", "heap"), [(0, ["Crypsis"]), (1, [])])
def test_crypsis_needs_a_counter_to_survive(game, clicks, heap):
    face(game, WALL, "Crypsis")
    game.step("end")
    for _ in range(clicks):
        game.runner.uses("Crypsis", "virus")
    encounter(game)
    game.runner.breaks_with("Crypsis")
    game.step("success")
    assert (game.runner.heap, game.runner.clicks) == (heap, 2 - clicks)
    assert not any(copy["counters"] for copy in game.runner.rig)


def test_curupira_bypasses_for_three_counters(game):
    face(game, WALL, "Curupira")
    assert not any("bypass" in label for label in game.offers("Curupira"))
    game.put_on("Curupira", power=3)
    encounter(game)
    game.runner.chooses("Curupira", "bypass")
    assert (game.counters_on("Curupira"), game.view["run"]["ice_is_dealt_with"]) == ({}, True)


@pytest.mark.parametrize(("server", "offers"), [("HQ", 3), ("R&D", 0)])
def test_cyber_cypher_works_on_its_server(game, server, offers):
    game.corp.installs(GATE, "hq")
    rig(game, "Cyber-Cypher")
    game.runner.chooses("Cyber-Cypher", server)
    game.runner.runs()
    game.corp.rezzes(GATE)
    assert len(game.offers("Cyber-Cypher")) == offers


def test_d4v1d_needs_strong_ice(game):
    face(game, ice("barrier", 4), "D4v1d")
    assert game.offers("D4v1d") == []


def test_darwin_is_as_strong_as_it_is_fed(game):
    rig(game, "Darwin")
    game.pass_rounds()
    game.runner.chooses("Darwin", "virus")
    assert (game.runner.credits, strength(game, "Darwin")) == (49, 1)
    game.runner.meets(WALL)
    assert break_offers(game, "Darwin") == []
    game.put_on("Darwin", virus=6)
    assert spends(game, "Darwin") == 6


@pytest.mark.parametrize(
    ("title", "kind", "price"), [("Deus X", "ap", 0), ("Sharpshooter", "destroyer", 2)]
)
def test_breakers_that_are_used_up(game, title, kind, price):
    face(game, ice(kind), title)
    assert (spends(game, title), game.runner.heap) == (price, [title])
    assert game.view["run"]["ice_is_dealt_with"]


def test_deus_x_prevents_net_damage(game):
    rig(game, "Deus X")
    game.send("damage", kind="meat", amount=1)
    assert game.offers("Deus X") == []
    game.send("damage", kind="net", amount=6)
    game.runner.chooses("Deus X", "prevent 6")
    assert (game.runner.hand, game.runner.heap, game.view["winner"]) == (4, ["Deus X"], None)


def test_eater_accesses_nothing(game):
    game.corp.sets_up("Decoy Boardroom")
    face(game, WALL, "Eater", server="remote1")
    game.runner.breaks_with("Eater")
    game.step("success")
    assert game.runner.hand == 5


@pytest.mark.parametrize(
    ("title", "kind", "price"), [("Echelon", "sentry", 6 + 3), ("Unity", "code_gate", 2 + 3)]
)
def test_breakers_that_count_icebreakers(game, title, kind, price):
    face(game, ice(kind), "Corroder", "Inti", title)
    assert spends(game, title) == price


def test_endless_hunger_eats_installed_cards(game):
    face(game, WALL, "Endless Hunger")
    assert game.offers("Endless Hunger")[-1] == "break 1 subroutine: trash an installed card"
    assert spends(game, "Endless Hunger") == 0


def test_faerie_goes_after_the_encounter_in_which_it_broke(game):
    face(game, SENTRY, "Faerie")
    encounter(game)
    game.runner.breaks_with("Faerie")
    assert game.runner.heap == []
    game.step()
    assert game.runner.heap == ["Faerie"]


def test_faust_pays_in_cards(game):
    face(game, WALL, "Faust")
    game.runner.breaks_with("Faust")
    assert game.changes == {"runner hand": -5}


def test_femme_fatale_bypasses_her_ice_and_breaks_others(game):
    protect(game, SENTRY, "rd")
    protect(game, WALL)
    game.runner.installs("Femme Fatale")
    game.runner.chooses("Femme Fatale", "HQ")
    encounter(game)
    game.runner.chooses("Femme Fatale", "bypass")
    assert game.changes == {"runner credits": -3}
    encounter(game, "rd")
    assert game.offers("Femme Fatale") == break_offers(game, "Femme Fatale")
    assert spends(game, "Femme Fatale") == 8 + 3


@pytest.mark.parametrize(
    "title", ["GS Sherman M3", "GS Shrike M2", "GS Striker M1", "ZU.13 Key Master"]
)
def test_cloud_breakers_take_no_memory_with_two_link(game, title):
    rig(game, title, "Crisp-Tube Antenna")
    assert game.runner.memory_used == 1
    rig(game, "Crisp-Tube Antenna")
    assert game.runner.memory_used == 0


@pytest.mark.parametrize(("title", "after"), [("Hyperbaric", 2), ("Study Guide", 1)])
def test_strength_can_be_bought_outside_a_run(game, title, after):
    rig(game, title)
    game.runner.uses(title)
    assert (game.changes, strength(game, title)) == ({"runner credits": -2}, after)


def test_knight_breaks_the_ice_that_it_is_moved_to(game):
    face(game, WALL, "Knight")
    assert break_offers(game, "Knight") == []
    game.runner.uses("Knight")
    encounter(game)
    assert (spends(game, "Knight"), game.runner.clicks) == (6, 1)


def test_living_mural_keeps_to_its_server(game):
    protect(game, SENTRY)
    rig(game, "Living Mural")
    game.runner.meets(ice("sentry", 1), "rd")
    assert game.offers("Living Mural") == []


@pytest.mark.parametrize(("points", "at_first"), [(3, 1), (4, 4)])
def test_living_mural_starts_strong_if_the_threat_is_high(game, points, at_first):
    game.corp.has(points=points)
    rig(game, "Living Mural")
    game.runner.has(points=4)
    assert strength(game, "Living Mural") == at_first
    game.next_turn()
    assert strength(game, "Living Mural") == 1


def test_marjanah_is_cheaper_after_a_successful_run(game):
    face(game, WALL, "Marjanah")
    game.runner.makes_a_run("rd")
    encounter(game)
    assert spends(game, "Marjanah") == 5 + 3


def test_matryoshka_breaks_once_a_turn_for_each_copy(game):
    face(game, WALL, "Matryoshka")
    assert break_offers(game, "Matryoshka") == []
    game.runner.uses("Matryoshka")
    assert game.changes == {"runner clicks": -1, "runner hand": -1}
    encounter(game)
    assert spends(game, "Matryoshka") == 4 + 3
    encounter(game)
    assert break_offers(game, "Matryoshka") == []
    game.pass_rounds()
    encounter(game)
    assert spends(game, "Matryoshka") == 4 + 3


def test_mayfly_goes_at_the_end_of_a_run_in_which_it_broke(game):
    face(game, WALL, "Mayfly")
    encounter(game)
    game.runner.breaks_with("Mayfly")
    game.step("success")
    assert game.runner.heap == []
    game.step("end")
    assert game.runner.heap == ["Mayfly"]


@pytest.mark.parametrize(
    "happens",
    [
        lambda game: game.corp.scores("Pop-Up Embassy"),
        lambda game: game.runner.steals("Pop-Up Embassy"),
        lambda game: game.corp.names("Nanuq", "trash"),
    ],
)
def test_nanuq_leaves_the_game(game, happens):
    rig(game, "Nanuq")
    happens(game)
    assert game.runner.rig == game.runner.heap == []


def test_odore_breaks_for_nothing_with_three_virtual_resources(game):
    face(game, SENTRY, "Odore", *["Pirate Radio Slot"] * 3)
    assert spends(game, "Odore") == 6


@pytest.mark.parametrize(("resources", "price"), [(2, None), (3, 2)])
def test_utae_breaks_again_in_a_run_only_with_three_virtual_resources(game, resources, price):
    face(game, GATE, "Utae", *["Pirate Radio Slot"] * resources)
    game.runner.breaks_with("Utae", "break 1")
    assert (spends(game, "Utae") if game.offers("Utae") else None) == price


def test_orca_charges_once_a_turn(game):
    face(game, SENTRY, "Orca", "Propeller")
    game.runner.breaks_with("Orca")
    game.runner.chooses("Orca", "Propeller")
    assert game.counters_on("Propeller") == {"power": 5}
    encounter(game)
    game.runner.breaks_with("Orca")
    assert game.offers("Orca") == []


@pytest.mark.parametrize(("ice_strength", "boosts"), [(10, 2), (11, 4)])
def test_pressure_spike_has_one_big_boost_a_run(game, ice_strength, boosts):
    game.corp.has(points=4)
    protect(game, WALL)
    face(game, ice("barrier", ice_strength), "Pressure Spike")
    assert spends(game, "Pressure Spike") == boosts + 3
    assert spends(game, "Pressure Spike") == 4 + 3


def test_principia_costs_less_for_each_other_icebreaker(game):
    rig(game, "Corroder", "Mimic")
    game.runner.installs("Principia")
    assert game.runner.credits == 48


def test_revolver_is_thrown_when_it_is_empty(game):
    face(game, SENTRY, "Revolver")
    game.put_on("Revolver", power=2)
    assert spends(game, "Revolver", "break 2") == 4
    assert (spends(game, "Revolver"), game.runner.heap) == (0, ["Revolver"])


def test_rising_tide_counts_fracters_in_the_heap(game):
    rig(game, "Rising Tide", "Corroder", "Mimic")
    game.runner.names("Corroder", "trash")
    game.runner.names("Mimic", "trash")
    assert strength(game, "Rising Tide") == 2


def test_sang_kancil_boosts_cheaply_in_a_run_event(game):
    protect(game, GATE)
    rig(game, "Sang Kancil")
    game.runner.plays("Fire Drill")
    encounter(game)
    assert spends(game, "Sang Kancil") == 2 + 3


def test_shibboleth_weakens_as_the_threat_rises(game):
    face(game, GATE, "Shibboleth")
    game.runner.has(points=4)
    assert spends(game, "Shibboleth") == 6 + 3


def test_slap_vandal_breaks_one_subroutine_an_encounter(game):
    face(game, WALL, "Slap Vandal")
    assert game.offers("Slap Vandal") == ["break 1 subroutine: −1 credit"]
    assert spends(game, "Slap Vandal") == 1
    assert game.offers("Slap Vandal") == []
    encounter(game)
    assert spends(game, "Slap Vandal") == 1


def test_tremolo_is_cheaper_with_cybernetics(game):
    face(game, WALL, "Tremolo", "Ghosttongue", "pan_weave")
    assert spends(game, "Tremolo") == 4 + 2


@pytest.mark.parametrize(("mark", "offers"), [("HQ", 3), ("R&D", 0)])
def test_tunnel_vision_breaks_on_the_mark(game, mark, offers):
    protect(game, WALL)
    rig(game, "Tunnel Vision")
    game.pass_rounds()
    game.runner.chooses("Tunnel Vision", mark)
    encounter(game)
    assert len(game.offers("Tunnel Vision")) == offers


def test_umbrella_needs_a_trojan_and_lets_both_players_draw(game):
    face(game, ice("code_gate", 5), "Umbrella")
    assert game.offers("Umbrella") == []
    rig(game, "Stowaway")
    encounter(game)
    game.runner.breaks_with("Umbrella")
    game.runner.chooses("Umbrella", "draw")
    game.corp.chooses("Umbrella", "draw")
    assert game.changes == {"runner credits": -2, "runner hand": 1, "corp hand": 1}


def test_wyrm_matches_the_ice_before_it_weakens_it(game):
    face(game, WALL, "Wyrm")
    game.runner.uses("Wyrm")
    game.runner.uses("Wyrm")
    assert (game.changes, strength(game, WALL)) == ({"runner credits": -7}, 4)
    assert spends(game, "Wyrm", "break 1") == 4 + 3
    assert spends(game, "Wyrm") == 6


def test_marjanahs_price_is_unsure_after_a_run_with_no_outcome(game):
    protect(game, WALL)
    rig(game, "Marjanah")
    game.runner.runs("rd")
    encounter(game)
    game.runner.breaks_with("Marjanah")
    assert game.runner.unsure == ["credits"]
    game.tap(None, "Successful on R&D")
    assert (game.runner.credits, is_sure(game)) == (50 - 5 - 3, True)


def test_rising_tides_price_is_unsure_with_unnamed_cards_in_the_heap(game):
    face(game, WALL, "Rising Tide")
    game.send("damage", kind="net", amount=1)
    game.runner.breaks_with("Rising Tide")
    assert game.runner.unsure == ["credits"]


def test_bukhgalter_pays_only_if_it_broke_them_all(game):
    face(game, SENTRY, "Bukhgalter", "Boomerang")
    game.runner.breaks_with("Boomerang")
    game.runner.breaks_with("Bukhgalter")
    assert game.changes == {"runner credits": -5 - 1}


def test_faust_is_offered_what_the_grip_can_pay_for(game):
    face(game, WALL, "Faust")
    game.runner.has(hand=3)
    assert game.offers("Faust") == ["break 1 subroutine: −3 cards in hand"]


def test_hyperbarics_counters_are_all_the_strength_that_it_gains(game):
    face(game, GATE, "Hyperbaric")
    game.runner.breaks_with("Hyperbaric", "break 1")
    assert strength(game, "Hyperbaric") == 6
