"""The Runner's identities, and those of either side that change no counter."""

import pytest


@pytest.mark.parametrize(
    "identity",
    [
        {"corp": "ampere_cybernetics_for_anyone"},
        {"corp": "the_shadow_pulling_the_strings"},
        {"corp": "the_syndicate_profit_over_principle"},
        {"runner": "hiram_0mission_svensson_shadow_of_the_past"},
        {"runner": "mercury_chrome_libertador"},
        {"runner": "nova_initiumia_catalyst_impetus"},
        {"runner": "tao_salonga_telepresence_magician"},
        {"runner": "the_catalyst_convention_breaker"},
        {"runner": "the_masque_cyber_general"},
    ],
    ids=str,
)
def test_an_identity_that_changes_no_counter(new_game, identity):
    plain, game = new_game(), new_game(**identity)
    for one in (plain, game):
        one.corp.scores("Pop-Up Embassy")
        one.runner.installs("Salvaged RAM")
        one.runner.steals("Tidal Data Farm", "hq")
        one.next_turn()
    assert (game.changes, game.offers()) == (plain.changes, [])
    assert game.corp.unsure == game.runner.unsure == []


@pytest.mark.parametrize(("title", "heap"), [("Dog Whistle", ["Dog Whistle"]), ("Kyuban", [])])
def test_arissana_installs_in_a_run_and_keeps_only_a_trojan(new_game, title, heap):
    game = new_game(runner=(arissana := "arissana_rocha_nahu_street_artist"))
    game.corp.installs("Velvet Rope", "hq")
    game.turn_of("runner")
    assert game.offers(arissana) == []
    game.runner.runs("hq")
    game.runner.uses(arissana)
    game.runner.installs(title)
    assert (game.runner.clicks, game.runner.hand, game.runner.heap) == (3, 4, [])
    game.step("end")
    assert game.runner.heap == heap
    game.runner.runs("hq")
    assert game.offers(arissana) == []


def test_arissana_leaves_a_program_that_has_gone_back_to_the_grip(new_game):
    game = new_game(runner=(arissana := "arissana_rocha_nahu_street_artist"))
    game.runner.runs("hq")
    game.runner.uses(arissana)
    game.runner.installs("Dog Whistle")
    game.runner.names("Dog Whistle", "return")
    game.step("end")
    assert (game.runner.hand, game.runner.heap) == (5, [])


def test_ayla_has_four_cards_set_aside(new_game):
    game = new_game(runner=(ayla := "ayla_bios_rahim_simulant_specialist"))
    game.turn_of("runner")
    for _ in range(4):
        game.runner.uses(ayla)
    assert (game.runner.clicks, game.runner.hand, game.runner.deck) == (0, 9, 60 - 9)
    game.pass_rounds()
    assert game.offers(ayla) == []


@pytest.mark.parametrize(
    ("identity", "titles", "prices"),
    [
        ("az_mccaffrey_mechanical_prodigy", ["Toffee Hammer", "Paper Round", "Decoy"], [2, 0, 1]),
        ("az_mccaffrey_mechanical_prodigy", ["Decoy", "Salvaged RAM"], [0, 1]),
        ("az_mccaffrey_mechanical_prodigy", ["Spare Sofa", "Lunchbox Deck"], [1, 2]),
        ("kate_mac_mccaffrey_digital_tinker", ["Decoy", "Dog Whistle", "Salvaged RAM"], [1, 3, 1]),
        ("kate_mac_mccaffrey_digital_tinker", ["Lunchbox Deck", "Dog Whistle"], [2, 4]),
        ("kate_mac_mccaffrey_digital_tinker", ["Head Cold", "Salvaged RAM"], [0, 1]),
    ],
)
def test_a_turns_first_install_of_some_kinds_costs_one_less(new_game, identity, titles, prices):
    game = new_game(runner=identity)
    for title, price in zip(titles, prices, strict=True):
        before = game.runner.credits
        game.runner.installs(title)
        assert before - game.runner.credits == price


@pytest.mark.parametrize("is_tapped_first", [True, False])
def test_barry_installs_as_ice_is_rezzed(new_game, is_tapped_first):
    game = new_game(runner=(barry := "barry_baz_wong_tri_maf_veteran"))
    game.corp.sets_up("Vending Empire")
    assert game.offers(barry) == []
    game.runner.meets("Velvet Rope")
    if is_tapped_first:
        game.runner.chooses(barry, "install")
    game.runner.installs("Lunchbox Deck")
    if not is_tapped_first:
        game.runner.chooses(barry, "install")
    assert game.changes == {"corp credits": -1, "runner credits": -3, "runner hand": -1}
    assert game.view["run"]


def test_padma_charges_as_the_first_run_on_rd_begins(new_game):
    game = new_game(runner=(padma := "captain_padma_isbister_intrepid_explorer"))
    game.runner.installs("Earthrise Hotel")
    game.runner.makes_a_run("hq")
    assert game.offers(padma) == []
    game.runner.runs("rd")
    game.runner.chooses(padma, "Earthrise")
    game.step("end")
    game.runner.runs("rd")
    assert (game.counters_on("Earthrise Hotel"), game.offers(padma)) == ({"power": 4}, [])


def test_dewi_flips_for_a_credit_with_full_memory_and_for_a_card_without(new_game):
    game = new_game(runner=(dewi := "dewi_subrotoputri_pedagogical_dhalang"))
    game.runner.makes_a_run()
    assert game.offers(dewi) == []
    while game.runner.memory_used < game.runner.memory:
        game.runner.installs("Toffee Hammer")
    game.runner.makes_a_run()
    game.mark()
    game.runner.chooses(dewi, "flip")
    assert game.changes == {"runner credits": 1}
    game.runner.makes_a_run()
    assert game.offers(dewi) == []
    game.runner.names("Toffee Hammer", "trash")
    game.runner.makes_a_run()
    game.mark()
    game.runner.chooses(dewi, "flip")
    assert (game.changes, game.runner.identity_counters) == ({"runner hand": 1}, {})


def test_esa_draws_and_sabotages_at_the_first_core_damage(new_game):
    game = new_game(runner=(esa := "esa_afontov_eco_insurrectionist"))
    game.turn_of("runner")
    game.send("damage", kind="net", amount=1)
    assert game.offers(esa) == []
    game.send("damage", kind="core", amount=1)
    game.mark()
    deck = game.corp.deck
    game.runner.chooses(esa, "draw")
    game.corp.chooses(esa, "−1 card in hand")
    assert (game.changes, game.corp.deck) == ({"runner hand": 1, "corp hand": -1}, deck - 1)
    game.send("damage", kind="core", amount=1)
    assert game.offers(esa) == []


def test_gabriel_gains_two_for_the_first_success_on_hq(new_game):
    game = new_game(runner="gabriel_santiago_consummate_professional")
    game.runner.makes_a_run("rd")
    game.runner.makes_a_run("hq", successful=False)
    assert game.runner.credits == 50
    game.runner.makes_a_run("hq")
    game.runner.makes_a_run("hq")
    assert game.runner.credits == 52


def test_hoshiko_flips_with_an_access_and_back_without(new_game):
    game = new_game(runner="hoshiko_shiro_untold_protagonist")
    game.corp.has(hand=3)
    game.runner.has(hand=2)
    game.runner.makes_a_run("archives")  # it is empty
    game.pass_rounds()
    assert (game.runner.credits, game.runner.hand, game.runner.link) == (50, 2, 0)
    game.runner.makes_a_run("rd")
    game.next_turn()
    assert (game.runner.credits, game.runner.hand, game.runner.link) == (52, 2, 1)
    game.runner.makes_a_run("hq")
    game.pass_rounds()
    assert (game.runner.credits, game.runner.hand, game.runner.link) == (50, 4, 1)
    game.pass_rounds()
    assert (game.runner.credits, game.runner.hand, game.runner.link) == (50, 4, 0)


def test_hoshiko_is_digital_only_on_her_other_side(new_game):
    game = new_game(runner="hoshiko_shiro_untold_protagonist")
    game.runner.installs("DreamNet")
    for gained in (0, 1):
        game.runner.makes_a_run("rd")
        assert game.runner.gained_from("DreamNet") == gained
        game.pass_rounds()


def test_ken_gains_for_the_first_run_event(new_game):
    game = new_game(runner=(ken := "ken_express_tenma_disappeared_clone"))
    game.runner.plays("Found Wallet")
    assert game.runner.gained_from(ken) == 0
    for _ in range(2):
        game.runner.plays("Bin Day")
        game.runner.makes_a_run("archives")
    assert game.runner.gained_from(ken) == 1


@pytest.mark.parametrize(("grip", "is_offered"), [(4, False), (5, True), (7, True)])
def test_lat_draws_when_the_hands_match_after_discarding(new_game, grip, is_offered):
    game = new_game(runner=(lat := "lat_ethical_freelancer"))
    game.turn_of("runner")
    game.runner.has(hand=grip)
    game.next_turn()
    assert bool(game.offers(lat)) == is_offered
    if is_offered:
        game.runner.chooses(lat, "draw")
        assert game.runner.hand == 6


def test_magdalene_installs_a_card_that_she_discards(new_game):
    game = new_game(runner=(magdalene := "magdalene_keino_chemutai_cryptarchitect"))
    game.pass_rounds()
    assert game.offers(magdalene) == []
    game.runner.does("draw", times=2)
    game.next_turn()
    game.mark()
    game.runner.send("install", "Dog Whistle")
    assert (game.changes, game.findings) == ({"runner credits": -4}, [])
    assert game.runner.unseen_discards == 1


def test_muslihat_may_take_the_top_card(new_game):
    game = new_game(runner=(muslihat := "muslihat_multifarious_marketeer"))
    game.turn_of("runner")
    game.runner.chooses(muslihat, "+1 card in hand")
    assert (game.runner.hand, game.runner.deck) == (6, 54)


def test_noise_trashes_from_rd_for_each_virus(new_game):
    game = new_game(runner="noise_hacker_extraordinaire")
    deck = game.corp.deck
    for title in ("Head Cold", "Toffee Hammer", "Head Cold"):
        game.runner.installs(title)
    assert game.corp.deck == deck - 2


def test_sable_gains_a_click_for_the_first_success_on_her_mark(new_game):
    game = new_game(runner=(sable := "nyusha_sable_sintashta_symphonic_prodigy"))
    game.turn_of("runner")
    game.runner.chooses(sable, "R&D")
    for server, clicks in (("hq", 3), ("rd", 3), ("rd", 2)):
        game.runner.makes_a_run(server)
        assert game.runner.clicks == clicks


def test_sables_fifth_click_is_no_violation_while_her_mark_is_unnamed(new_game):
    game = new_game(runner=(sable := "nyusha_sable_sintashta_symphonic_prodigy"))
    game.runner.makes_a_run("rd")
    for _ in range(4):
        game.runner.send("action", action="credit")
    assert "violation" not in dict(game.findings).values()
    game.runner.chooses(sable, "R&D")
    assert game.findings == []


def test_quetzal_breaks_one_barrier_subroutine_a_turn(new_game):
    game = new_game(runner=(quetzal := "quetzal_free_spirit"))
    game.runner.meets("Riddle Kiosk", "rd")
    assert game.offers(quetzal) == []
    game.step("end")
    game.runner.meets("Basalt Curtain")
    assert game.offers(quetzal) == ["break 1 subroutine: free"]
    game.runner.breaks_with(quetzal)
    assert (game.runner.credits, game.offers(quetzal)) == (50, [])


def test_reina_taxes_the_first_ice_of_a_turn(new_game):
    game = new_game(runner="reina_roja_freedom_fighter")
    game.corp.installs("Vending Empire")
    game.corp.installs("Velvet Rope", "hq")
    game.corp.installs("Riddle Kiosk", "rd")
    game.runner.runs("hq")
    game.corp.rezzes("Vending Empire")
    game.corp.rezzes("Velvet Rope")
    assert game.corp.credits == 50 - 2 - 2
    game.runner.runs("rd")
    game.corp.rezzes("Riddle Kiosk")
    assert game.corp.credits == 50 - 2 - 2 - 2


def test_loup_is_rewarded_for_the_first_accessed_card_that_he_trashes(new_game):
    game = new_game(runner="rene_loup_arcemont_party_animal")
    game.runner.installs("No Free Lunch")
    game.runner.uses("No Free Lunch", "+3")
    game.runner.gets_in("rd")
    game.mark()
    game.runner.send("trash", "Vending Empire")
    game.runner.send("trash", "Vending Empire")
    assert game.changes == {"runner credits": -6 + 1, "runner hand": 1}


def test_kit_breaks_a_turns_first_ice_with_a_decoder(new_game):
    game = new_game(runner="rielle_kit_peddler_transhuman")
    game.runner.installs("Crossword Solver")
    game.runner.installs("Dog Whistle")
    game.runner.meets("Velvet Rope")
    assert game.offers("Dog Whistle") == []
    game.runner.breaks_with("Crossword Solver")
    assert game.changes["runner credits"] == -1
    game.step("end")
    game.runner.runs("hq")
    assert game.offers("Crossword Solver") == []


def test_phoenix_profits_once_a_turn_from_getting_in_after_a_subroutine(new_game):
    game = new_game(runner="ryo_phoenix_ono_out_of_the_ashes")
    game.runner.meets("Night Heron")
    game.step("end")
    game.runner.makes_a_run("hq")
    assert game.runner.credits == 50
    game.mark()
    for _ in range(2):
        game.runner.runs("hq")
        game.corp.fires("Night Heron")
        game.step("success")
    changes = {"runner clicks": -2, "runner hand": -2, "runner credits": 1, "corp hand": -1}
    assert game.changes == changes


def test_sebastiao_installs_a_connection_with_his_first_tag(new_game):
    game = new_game(runner=(sebastiao := "sebastiao_souza_pessoa_activist_organizer"))
    game.runner.adjusts(tags=2)
    game.runner.chooses(sebastiao, "install")
    game.runner.installs("Mr. Li")
    assert game.changes == {"runner tags": 2, "runner credits": -1, "runner hand": -1}
    game.runner.adjusts(tags=1)
    assert game.offers(sebastiao) == []


@pytest.mark.parametrize(("card", "lost"), [("mr_li", 1), ("daily_casts", 0)])
def test_sebastiaos_connections_cost_a_card_to_trash(new_game, card, lost):
    game = new_game(runner="sebastiao_souza_pessoa_activist_organizer")
    game.runner.installs(card)
    game.runner.has(tags=1)
    game.turn_of("corp")
    hand = game.corp.hand
    game.corp.does("trash_resource", card=card)
    assert game.corp.hand == hand - lost


def test_steve_gets_back_one_of_two_cards(new_game):
    game = new_game(runner=(steve := "steve_cambridge_master_grifter"))
    game.runner.plays("Found Wallet")
    game.runner.makes_a_run("hq")
    assert game.offers(steve) == []
    game.pass_rounds()
    game.runner.plays("Found Wallet")
    game.runner.makes_a_run("hq")
    game.runner.chooses(steve, "+1 card in hand")
    assert (game.runner.hand, game.runner.heap) == (4, [])


def test_topan_installs_for_two_less_and_a_meat_damage(new_game):
    game = new_game(runner=(topan := "topan_ormas_leader"))
    game.turn_of("runner")
    game.mark()
    game.runner.uses(topan)
    game.runner.installs("Dog Whistle")
    assert game.changes == {"runner clicks": -1, "runner credits": -2, "runner hand": -2}
    assert game.offers(topan) == []


def test_vic_draws_and_removes_a_tag_once_a_turn(new_game):
    game = new_game(runner=(vic := "virtual_intelligence_p_i_you_can_call_me_vic"))
    game.turn_of("runner")
    game.runner.has(tags=2)
    game.mark()
    game.runner.uses(vic)
    changes = {"runner clicks": -1, "runner credits": -1, "runner hand": 1, "runner tags": -1}
    assert (game.changes, game.offers(vic)) == (changes, [])


def test_zahya_is_paid_for_the_accesses_of_one_run_a_turn(new_game):
    game = new_game(runner=(zahya := "zahya_sadeghi_versatile_smuggler"))
    game.runner.makes_a_run("hq", successful=False)
    assert game.offers(zahya) == []
    game.runner.makes_a_run("hq")  # she waits for a better run
    game.runner.makes_a_run("rd")
    game.runner.chooses(zahya, "+3")
    game.runner.makes_a_run("rd")
    assert (game.runner.credits, game.offers(zahya)) == (53, [])


def test_zahya_can_be_paid_for_a_deep_dig(new_game):
    game = new_game(runner=(zahya := "zahya_sadeghi_versatile_smuggler"))
    game.runner.installs("Conduit")
    game.put_on("Conduit", virus=7)
    game.runner.uses("Conduit")
    game.runner.makes_a_run("rd")
    game.runner.chooses(zahya, "+8")
    assert game.runner.gained_from(zahya) == 8


def test_hoshikos_credits_are_unsure_until_a_runs_outcome_is_known(new_game):
    game = new_game(runner="hoshiko_shiro_untold_protagonist")
    game.runner.runs("rd")
    game.next_turn()
    assert "credits" in game.runner.unsure
    game.tap(None, "Successful")
    assert (game.runner.credits, game.runner.unsure) == (52, [])
