"""The Corp's identities."""

import pytest


def test_a_teia_follows_the_first_remote_install_with_a_free_one(new_game):
    game = new_game(teia := "a_teia_ip_recovery")
    game.corp.installs("Velvet Rope", "hq")
    assert game.offers(teia) == []
    game.corp.installs("Velvet Rope", "remote2")
    game.turn_of("runner")
    game.turn_of("corp")
    game.mark()
    game.corp.installs()
    game.corp.chooses(teia, "install")
    game.corp.installs("Velvet Rope", "remote2")
    assert game.changes == {"corp clicks": -1, "corp hand": -2}
    assert game.offers(teia) == []


def test_au_co_charges_from_damage_and_hq_and_digs_for_two_counters(new_game):
    game = new_game(au_co := "au_co_the_gold_standard_in_clones")
    game.corp.plays("Hansei Review")
    assert game.corp.identity_counters == {"power": 1}
    game.runner.installs("Ghosttongue")  # damage that the Runner brings about
    game.runner.meets("Piranha Process")
    game.corp.fires("Piranha Process")
    assert game.corp.identity_counters == {"power": 2}
    game.step("end")
    game.next_turn()
    hand, deck = game.corp.hand, game.corp.deck
    game.corp.chooses(au_co, "−2 power")
    assert (game.corp.hand, game.corp.deck) == (hand + 2, deck - 3)
    assert game.corp.identity_counters == {}


def test_au_co_charges_from_a_subroutine_that_the_runner_gave(new_game):
    game = new_game("au_co_the_gold_standard_in_clones")
    game.runner.installs("Stick and Poke")
    game.runner.meets("Velvet Rope")
    game.corp.fires("Velvet Rope")
    assert game.corp.identity_counters == {"power": 1}


@pytest.mark.parametrize(
    ("faceup", "harm"), [(True, {"runner hand": -2, "runner tags": 1}), (False, {})]
)
def test_bangun_punishes_the_access_of_a_faceup_agenda(new_game, faceup, harm):
    game = new_game("bangun_when_disaster_strikes")
    game.corp.installs("Tidal Data Farm", faceup=faceup)
    game.runner.gets_in("remote1")
    game.mark()
    game.runner.names("Tidal Data Farm", "steal")
    assert (game.changes, game.findings) == ({"runner points": 2} | harm, [])
    game.step("end")
    game.runner.steals("Pop-Up Embassy", "rd")
    assert game.runner.tags == faceup


def test_earth_station_charges_for_hq_and_then_for_the_remote(new_game):
    game = new_game(station := "earth_station_sea_headquarters")
    game.corp.installs()

    def toll(server):
        before = game.runner.credits
        game.runner.makes_a_run(server)
        return before - game.runner.credits

    assert [toll("hq"), toll("rd"), toll("remote1")] == [1, 0, 0]
    game.turn_of("corp")
    game.corp.uses(station)
    assert (game.corp.clicks, game.offers(station)) == (2, [])
    assert [toll("remote1"), toll("hq"), toll("remote1"), toll("hq")] == [6, 0, 0, 1]


def test_editorial_division_searches_at_the_first_bad_publicity(new_game):
    game = new_game(division := "editorial_division_ad_nihilum")
    deck = game.corp.deck
    game.corp.adjusts(bad_publicity=1)
    game.corp.chooses(division, "+1 card in hand")
    game.corp.adjusts(bad_publicity=1)
    assert (game.changes["corp hand"], game.corp.deck, game.offers(division)) == (1, deck - 1, [])


def test_epiphany_charges_once_a_turn_and_installs_from_rd(new_game):
    game = new_game(epiphany := "epiphany_analytica_nations_undivided")
    assert game.offers(epiphany) == []
    game.runner.steals("Pop-Up Embassy")
    game.runner.send("trash", "Vending Empire")
    assert game.corp.identity_counters == {"power": 1}
    game.turn_of("corp")
    game.mark()
    deck = game.corp.deck
    game.corp.uses(epiphany)
    game.corp.chooses(epiphany, "install")
    game.corp.installs()
    assert (game.changes, game.corp.deck) == ({"corp clicks": -1}, deck - 1)
    assert game.corp.identity_counters == {}


@pytest.mark.parametrize(("credits", "gained"), [(5, 1), (0, 0)])
def test_gamenet_profits_when_its_cards_cost_the_runner_credits(new_game, credits, gained):
    game = new_game(gamenet := "gamenet_where_dreams_are_real")
    game.runner.installs("Toffee Hammer")
    game.runner.meets("Velvet Rope", "rd")
    game.runner.breaks_with("Toffee Hammer")
    game.runner.send("trash", "Vending Empire")
    game.runner.meets("Terms & Conditions")
    game.runner.has(credits=credits)
    game.corp.fires("Terms & Conditions")
    assert game.corp.gained_from(gamenet) == gained


def test_architects_of_tomorrow_rezzes_a_bioroid_for_four_less(new_game):
    game = new_game(architects := "haas_bioroid_architects_of_tomorrow")
    game.corp.installs("Brân 1.0", "rd")
    game.runner.meets("Eli 1.0")
    assert game.offers(architects) == []
    game.step()
    game.mark()
    game.corp.rezzes("Brân 1.0")
    assert (game.changes, game.findings) == ({"corp credits": -2}, [])
    game.runner.makes_a_run("hq")
    assert game.offers(architects) == []


def test_engineering_the_future_pays_for_the_first_install(new_game):
    game = new_game(future := "haas_bioroid_engineering_the_future")
    game.corp.installs()
    game.corp.installs(server="remote2")
    game.runner.installs("Allotment Shed")
    assert game.corp.gained_from(future) == 1
    game.corp.installs(server="remote3")
    assert game.corp.gained_from(future) == 2


def test_precision_design_takes_a_card_back_after_a_score(new_game):
    game = new_game(design := "haas_bioroid_precision_design")
    assert game.corp.hand_size == 6
    game.corp.scores("Pop-Up Embassy")
    assert game.offers(design) == []  # Archives is empty
    game.corp.plays("Petty Invoice")
    game.corp.scores("Tidal Data Farm")
    game.corp.chooses(design, "+1 card in hand")
    assert game.changes == {"corp points": 2, "corp hand": 1}


def test_hyoubu_pays_for_the_first_reveal_of_a_turn(new_game):
    game = new_game(hyoubu := "hyoubu_institute_absolute_clarity")
    game.corp.uses(hyoubu)
    game.corp.uses(hyoubu)
    assert game.changes == {"corp clicks": -2, "corp credits": 1}


def test_issuaq_needs_a_point_less_for_each_agenda_scored_untouched(new_game):
    game = new_game("issuaq_adaptics_sustaining_diversity")
    game.corp.installs("Tidal Data Farm", "remote1")
    game.corp.installs("Glacier Leaseback", "remote2")
    game.corp.scores("Weather Patent")
    game.pass_rounds()
    game.corp.advances("remote1")
    game.corp.scores("Tidal Data Farm")
    assert game.corp.target == 7
    game.corp.scores("Glacier Leaseback")
    assert (game.corp.points, game.corp.target, game.runner.target) == (6, 6, 7)
    assert game.view["winner"] == "corp"


def test_personal_evolution_does_a_damage_for_each_agenda(new_game):
    game = new_game("jinteki_personal_evolution")
    game.corp.scores("Pop-Up Embassy")
    game.runner.steals("Tidal Data Farm")
    assert (game.runner.hand, game.runner.damage) == (3, 2)


def test_restoring_humanity_pays_while_archives_has_a_facedown_card(new_game):
    game = new_game(humanity := "jinteki_restoring_humanity")
    game.corp.plays("Petty Invoice")
    game.pass_rounds()
    assert game.corp.gained_from(humanity) == 0
    game.next_turn()  # it discards the sixth card
    assert game.corp.gained_from(humanity) == 1
    game.runner.makes_a_run("archives")
    game.corp.plays("Petty Invoice")
    game.next_turn()
    assert game.corp.gained_from(humanity) == 1


def test_leo_construction_trashes_a_bioroid_to_end_a_run(new_game):
    game = new_game(leo := "leo_construction_labor_solutions")
    game.runner.meets("Eli 1.0")
    game.step("end")
    game.runner.runs("rd")
    assert game.offers(leo) == []
    game.step("end")
    game.runner.runs("hq")
    game.corp.uses(leo)
    assert game.view["run"] is None
    game.runner.runs("hq")
    assert game.offers(leo) == []


def test_leo_construction_is_still_offered_if_the_trash_is_entered_first(new_game):
    game = new_game(leo := "leo_construction_labor_solutions")
    game.runner.meets("Eli 1.0")
    game.corp.names("Eli 1.0", "trash")
    game.corp.uses(leo)
    assert game.view["run"] is None


def test_melies_pays_for_a_turn_in_which_no_central_is_reached(new_game):
    game = new_game(melies := "melies_u_only_the_brightest")
    game.corp.installs()
    game.corp.plays("Petty Invoice")
    game.runner.makes_a_run("remote1")
    game.next_turn()
    assert game.corp.gained_from(melies) == 1
    game.runner.gets_in("rd")
    hand, deck = game.corp.hand, game.corp.deck
    game.corp.chooses(melies, "+1 card in hand")
    assert (game.corp.hand, game.corp.deck) == (hand + 1, deck - 1)
    game.runner.makes_a_run("hq")
    assert (game.offers(melies), game.corp.identity_counters) == ([], {"flipped": 1})
    game.next_turn()
    assert (game.corp.gained_from(melies), game.corp.identity_counters) == (1, {})


@pytest.mark.parametrize(("words", "clicks", "credits"), [("+1", 0, 52), ("action", 1, 51)])
def test_mirrormorph_rewards_three_different_actions(new_game, words, clicks, credits):
    game = new_game(mirror := "mirrormorph_endless_iteration")
    game.corp.does("credit")
    game.corp.does("draw")
    game.corp.installs()
    game.corp.chooses(mirror, words)
    assert (game.corp.clicks, game.corp.credits) == (clicks, credits)
    if clicks:
        game.corp.advances()
    assert (game.offers(mirror), game.findings) == ([], [])


def test_mirrormorph_counts_two_operations_as_one_kind_of_action(new_game):
    game = new_game(mirror := "mirrormorph_endless_iteration")
    game.corp.plays("Petty Invoice")
    game.corp.plays("Quarterly Windfall")
    game.corp.does("draw")
    assert game.offers(mirror) == []


def test_making_news_has_two_credits_a_turn_for_traces(new_game):
    game = new_game("nbn_making_news")
    game.runner.meets("Paparazzo Swarm")
    game.corp.fires("Paparazzo Swarm")
    game.send("trace", base=3, corp=3)
    assert game.changes == {"corp credits": -2 - 1, "runner tags": 1}
    game.step("end")
    game.next_turn()
    assert game.corp.identity_counters == {"hosted_credits": 2}


@pytest.mark.parametrize(("words", "total"), [("+2", "corp credits"), ("draw", "corp hand")])
def test_reality_plus_profits_from_the_first_tag_of_a_turn(new_game, words, total):
    game = new_game(reality := "nbn_reality_plus")
    game.runner.adjusts(tags=1)
    game.corp.chooses(reality, words)
    game.runner.adjusts(tags=1)
    assert (game.changes, game.offers(reality)) == ({"runner tags": 2, total: 2}, [])


def test_near_earth_hub_draws_for_the_first_new_remote(new_game):
    game = new_game("near_earth_hub_broadcast_center")
    game.corp.installs("Velvet Rope", "hq")
    game.corp.installs("Velvet Rope", "remote1")
    game.corp.installs(server="remote2")
    assert game.changes["corp hand"] == -2
    game.pass_rounds()
    game.mark()
    game.corp.installs(server="remote1")
    assert game.changes["corp hand"] == -1


def test_nebula_flips_after_an_operation_and_back_after_a_run(new_game):
    game = new_game(nebula := "nebula_talent_management_making_stars")
    game.pass_rounds()
    game.corp.plays("Petty Invoice")
    assert (game.corp.clicks, game.corp.gained_from(nebula)) == (2, 0)
    game.runner.makes_a_run("archives")
    game.corp.plays("Petty Invoice")
    game.corp.plays("Petty Invoice")
    assert game.corp.clicks == 2
    game.runner.makes_a_run("rd")
    game.corp.plays("Petty Invoice")
    assert (game.corp.clicks, game.corp.gained_from(nebula)) == (2, 1)


def test_nuvem_pays_for_the_first_card_trashed_from_rd(new_game):
    game = new_game(nuvem := "nuvem_sa_law_of_the_land", "noise_hacker_extraordinaire")
    deck = game.corp.deck
    for _ in range(2):
        game.corp.plays("Petty Invoice")
        game.corp.chooses(nuvem, "deck")
    assert (game.corp.deck, game.corp.gained_from(nuvem)) == (deck - 2, 2)
    game.runner.installs("Head Cold")
    assert game.corp.gained_from(nuvem) == 2
    game.corp.plays("Tree Line")
    game.corp.chooses(nuvem, "deck")
    assert game.corp.gained_from(nuvem) == 4


def test_ob_replaces_a_trashed_card_from_rd_once_a_turn(new_game):
    game = new_game(ob := "ob_superheavy_logistics_extract_export_excel")
    game.corp.sets_up("Backup Generator Room")
    game.corp.sets_up("Overnight Call Centre")
    game.corp.names("Backup Generator Room", "trash")
    assert game.offers(ob) == []  # nothing costs less than nothing
    game.mark()
    deck = game.corp.deck
    game.corp.names("Overnight Call Centre", "trash")
    game.corp.chooses(ob, "install")
    game.corp.sets_up("Vending Empire")
    assert (game.changes, game.corp.deck) == ({}, deck - 1)
    game.corp.names("Vending Empire", "trash")
    assert game.offers(ob) == []
    game.corp.sets_up("Vending Empire")
    game.runner.gets_in("remote1")
    game.runner.names("Vending Empire", "trash")
    assert game.offers(ob) == []


def test_poetri_installs_from_rd_after_a_score_and_from_hq_after_a_steal(new_game):
    game = new_game(poetri := "poetri_luxury_brands_all_the_rage")
    game.corp.scores("Pop-Up Embassy")
    deck = game.corp.deck
    game.corp.chooses(poetri, "install")
    game.corp.installs()
    assert (game.changes, game.corp.deck) == ({"corp points": 1}, deck - 1)
    game.runner.steals("Pop-Up Embassy")
    game.mark()
    game.corp.send("install", server="remote2", slot="root")
    assert (game.changes, game.findings) == ({"corp hand": -1}, [])


def test_pravdivost_advances_at_the_first_successful_run(new_game):
    game = new_game(pravdivost := "pravdivost_consulting_political_solutions")
    game.corp.sets_up("Vending Empire", "remote2")
    game.corp.installs("Tidal Data Farm")
    game.runner.gets_in("hq")
    assert game.offers(pravdivost) == ["facedown card, Remote 1", "No"]
    game.corp.chooses(pravdivost, "Remote 1")
    game.runner.makes_a_run("rd")
    assert game.counters_on("Tidal Data Farm") == {"advancement": 1}
    assert game.offers(pravdivost) == []


def test_pt_untaian_buys_an_advancement_with_a_small_hand(new_game):
    game = new_game(untaian := "pt_untaian_lifes_building_blocks")
    game.corp.has(hand=3)
    game.next_turn()
    assert game.offers(untaian) == []  # there is nothing to advance
    game.corp.installs("Tidal Data Farm")
    game.next_turn()
    game.corp.chooses(untaian, "−1 credit")
    assert (game.corp.credits, game.counters_on("Tidal Data Farm")) == (49, {"advancement": 1})
    game.pass_rounds()
    assert (game.corp.hand, game.offers(untaian)) == (4, [])


def test_synapse_sells_tags_and_installs_for_the_first(new_game):
    game = new_game(synapse := "synapse_global_faster_than_thought")
    assert game.offers(synapse) == []
    game.corp.installs("Velvet Rope", "hq")
    game.runner.has(tags=2)
    game.mark()
    game.corp.uses(synapse)
    game.corp.chooses(synapse, "install")
    game.corp.installs("Velvet Rope", "hq")
    game.corp.uses(synapse)
    changes = {"corp clicks": -2, "corp credits": 4, "corp hand": -1, "runner tags": -2}
    assert (game.changes, game.offers(synapse)) == (changes, [])


def test_the_zwicky_group_draws_for_the_first_gain_from_an_operation_or_agenda(new_game):
    game = new_game(zwicky := "the_zwicky_group_invisible_hands")
    game.corp.does("credit")
    assert game.offers(zwicky) == []
    game.corp.plays("Petty Invoice")
    game.corp.chooses(zwicky, "draw")
    game.corp.plays("Petty Invoice")
    assert (game.changes["corp hand"], game.offers(zwicky)) == (-1, [])
    game.corp.scores("Subscription Oxygen")
    game.corp.chooses(zwicky, "draw")
    assert game.changes == {"corp points": 2, "corp credits": 5, "corp hand": 1}


@pytest.mark.parametrize(
    ("has", "words", "cost"),
    [
        ({}, "−1 click", {"runner clicks": -1, "runner credits": -2}),
        ({}, "core", {"runner hand": -1, "runner core_damage": 1}),
        ({"clicks": 0}, None, {"runner hand": -1, "runner core_damage": 1}),
        ({"credits": 1}, None, {"runner hand": -1, "runner core_damage": 1}),
    ],
)
def test_thule_makes_the_runner_pay_for_a_steal(new_game, has, words, cost):
    game = new_game(thule := "thule_subsea_safety_below")
    game.runner.runs("rd")
    game.runner.has(**has)
    game.mark()
    game.runner.steals("Tidal Data Farm")
    if words:
        game.runner.chooses(thule, words)
    assert game.changes == {"runner points": 2} | cost


@pytest.mark.parametrize(("ice", "more"), [("Rototurret", 1), ("Tithe", 1), ("Hold Music", 0)])
def test_thunderbolt_arms_ap_and_destroyers_for_the_run(new_game, ice, more):
    game = new_game("thunderbolt_armaments_peace_through_power")
    game.runner.meets(ice)
    strength = game.copy_of(ice)["strength"]
    assert sum("↳" in label for label in game.offers(ice)) == 2 + more
    game.step("end")
    game.runner.runs("hq")
    assert sum("↳" in label for label in game.offers(ice)) == 2
    assert game.copy_of(ice)["strength"] == strength - more


def test_building_a_better_world_pays_for_each_transaction(new_game):
    game = new_game(world := "weyland_consortium_building_a_better_world")
    for title in ("Petty Invoice", "Brainstorm Retreat", "Petty Invoice"):
        game.corp.plays(title)
    assert game.corp.gained_from(world) == 2


def test_built_to_last_pays_for_each_cards_first_advance(new_game):
    game = new_game("weyland_consortium_built_to_last")
    game.corp.installs(server="remote1")
    game.corp.installs(server="remote2")
    game.corp.advances("remote1", times=2)
    game.corp.advances("remote2")
    assert game.corp.credits == 50 - 3 + 4


@pytest.mark.parametrize(("spent", "gained"), [(3, 1), (0, 0)])
def test_gamenet_profits_from_credits_spent_against_a_trace(new_game, spent, gained):
    game = new_game(gamenet := "gamenet_where_dreams_are_real")
    game.runner.meets("Paparazzo Swarm")
    game.corp.fires("Paparazzo Swarm")
    game.send("trace", base=3, runner=spent)
    assert game.corp.gained_from(gamenet) == gained


def test_architects_of_tomorrow_needs_no_step_between_two_bioroids(new_game):
    game = new_game("haas_bioroid_architects_of_tomorrow")
    game.corp.installs("Brân 1.0", "hq")
    game.runner.meets("Eli 1.0")
    game.corp.rezzes("Brân 1.0")
    assert game.changes == {"corp credits": -3 - 2}
    assert any("↳" in label for label in game.offers("Brân 1.0"))


def test_ob_installs_and_rezzes_in_the_runners_turn(new_game):
    game = new_game("ob_superheavy_logistics_extract_export_excel")
    game.runner.meets("Event Horizon")
    game.mark()
    game.corp.uses("Event Horizon")
    game.corp.send("install", "Night Heron", server="hq")
    game.corp.rezzes("Night Heron")
    assert (game.changes, game.findings, game.view["active"]) == ({}, [], "runner")


def test_earth_stations_toll_is_paid_before_the_runs_own_credits_come(new_game):
    game = new_game("earth_station_sea_headquarters")
    game.corp.has(bad_publicity=1)
    game.runner.runs("hq")
    assert (game.runner.credits, game.view["run"]["credits"]) == (49, 1)
