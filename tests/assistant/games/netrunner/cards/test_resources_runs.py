"""Resources that make runs, or that act during them."""

import pytest


def install(game, *titles):
    """Changes count from here, with a full turn's clicks and a grip of five."""
    for title in titles:
        game.runner.installs(title)
    game.runner.has(clicks=4, hand=5)
    game.mark()


def test_always_be_running_breaks_once_a_turn_for_two_clicks(game):
    install(game, "Always Be Running")
    game.runner.meets("Basalt Curtain")
    game.runner.adjusts(clicks=2)
    game.mark()
    game.runner.breaks_with("Always Be Running", "1 subroutine")
    assert game.changes == {"runner clicks": -2}
    assert game.offers("Always Be Running") == []


def test_amelia_earhart_costs_the_corp_ten_after_three_deep_runs(game):
    install(game, "Amelia Earhart")
    game.runner.makes_a_run("archives")
    assert game.offers("Amelia Earhart") == []
    for server in ("hq", "rd", "rd"):
        game.runner.makes_a_run(server)
        game.runner.chooses("Amelia Earhart", "3 or more")
    game.pass_rounds()
    game.runner.chooses("Amelia Earhart", "10")
    assert (game.corp.credits, game.runner.heap) == (40, ["Amelia Earhart"])


def test_arruaceiras_crew_weakens_ice_and_then_trashes_it(game):
    install(game, "Arruaceiras Crew")
    game.runner.meets("Night Heron")
    game.mark()
    assert len(game.offers("Arruaceiras Crew")) == 1
    game.runner.uses("Arruaceiras Crew", "tag")
    assert game.copy_of("Night Heron")["strength"] == 0
    assert len(game.offers("Arruaceiras Crew")) == 1
    game.runner.uses("Arruaceiras Crew", "trash")
    assert game.changes == {"runner tags": 1, "runner credits": -2}
    assert (game.corp.pile, game.runner.heap) == (["Night Heron"], ["Arruaceiras Crew"])


@pytest.mark.parametrize(("mark", "is_offered"), [("HQ", True), ("R&D", False)])
def test_backstitching_bypasses_ice_on_the_mark(game, mark, is_offered):
    install(game, "Backstitching")
    game.corp.installs("Velvet Rope", "hq")
    game.turn_of("runner")
    game.runner.chooses("Backstitching", mark)
    game.runner.runs("hq")
    game.corp.rezzes("Velvet Rope")
    assert bool(game.offers("Backstitching")) == is_offered
    if is_offered:
        game.runner.chooses("Backstitching", "bypass")
        assert game.view["run"]["ice_is_dealt_with"]
        assert game.runner.heap == ["Backstitching"]


def test_baklan_counts_runs_and_derezzes_ice_that_weak(game):
    install(game, "baklan_bochkin")
    game.runner.meets("Night Heron")
    assert game.counters_on("baklan_bochkin") == {"power": 1}
    assert game.offers("baklan_bochkin") == []
    game.step("end")
    game.runner.runs("hq")
    game.mark()
    game.runner.uses("baklan_bochkin")  # with the counter that this encounter brings
    assert game.changes == {"runner tags": 1}
    assert not game.copy_of("Night Heron")["faceup"]
    assert game.copy_of("baklan_bochkin") is None


def test_bank_job_pays_in_place_of_breaching_a_remote(game):
    game.corp.installs("Vending Empire")
    install(game, "Bank Job")
    game.runner.makes_a_run("hq")
    assert game.offers("Bank Job") == []
    for credits in (3, 5):
        game.runner.gets_in("remote1")
        game.runner.chooses("Bank Job", f"+{credits}")
        game.step("end")
    assert game.changes == {"runner clicks": -3, "runner credits": 8}
    assert game.runner.heap == ["Bank Job"]


@pytest.mark.parametrize(
    ("title", "server", "changes"),
    [
        ("Beatriz Friere Gonzalez", "hq", {"runner clicks": -2}),
        ("Eru Ayase-Pessoa", "archives", {"runner clicks": -1, "runner tags": 1}),
    ],
)
def test_a_run_on_another_server_breaches_rd(game, title, server, changes):
    install(game, title)
    deck = game.corp.deck
    game.runner.uses(title)
    game.runner.gets_in(server)
    game.runner.steals("Tidal Data Farm")
    assert game.changes == changes | {"runner points": 2}
    assert game.corp.deck == deck - 1
    game.step("end")
    assert bool(game.offers(title)) == (server == "hq")  # Eru is once a turn


@pytest.mark.parametrize(("successful", "tags"), [(True, 0), (False, 1)])
def test_hannah_runs_for_no_click_at_the_risk_of_a_tag(game, successful, tags):
    game.corp.installs("Vending Empire")
    install(game, "hannah_wheels_pilintra")
    game.runner.uses("hannah_wheels_pilintra", "run")
    game.runner.makes_a_run("remote1", successful)
    assert (game.runner.clicks, game.runner.tags) == (4, tags)
    assert not any("run" in label for label in game.offers("hannah_wheels_pilintra"))
    game.runner.makes_a_run("remote1", successful=False)
    assert (game.runner.clicks, game.runner.tags) == (3, tags)


def test_red_team_pays_for_its_own_successful_runs(game):
    install(game, "Red Team")
    game.runner.makes_a_run("hq")
    game.runner.uses("Red Team")
    game.runner.makes_a_run("rd", successful=False)
    assert game.changes == {"runner clicks": -2}
    for _ in range(4):
        game.pass_rounds()
        game.runner.uses("Red Team")
        game.runner.makes_a_run("archives")
    assert (game.runner.gained_from("Red Team"), game.runner.heap) == (12, ["Red Team"])


def test_light_the_fire_burns_a_root_whose_cards_do_nothing(game):
    game.corp.sets_up("Hokusai Grid")
    game.corp.installs("Tidal Data Farm")
    install(game, "Light the Fire!")
    game.runner.uses("Light the Fire!")
    game.runner.makes_a_run("remote1")
    assert game.changes == {"runner clicks": -1, "runner hand": -1, "runner core_damage": 1}
    assert (game.copy_of("Hokusai Grid"), game.copy_of("Tidal Data Farm")) == (None, None)


@pytest.mark.parametrize(
    ("identity", "links", "credits"),
    [(None, 0, 0), (None, 1, 0), (None, 2, 1), ("nova_initiumia_catalyst_impetus", 0, 1)],
)
def test_dreamnet_rewards_the_first_successful_run(new_game, identity, links, credits):
    game = new_game(runner=identity)
    install(game, "DreamNet", *["Access to Globalsec"] * links)
    game.runner.makes_a_run(successful=False)
    game.runner.makes_a_run()
    game.runner.makes_a_run()
    assert (game.runner.hand, game.runner.gained_from("DreamNet")) == (6, credits)


def test_john_masanori_draws_and_tags_once_each(game):
    install(game, "John Masanori")
    for successful in (True, False, True, False):
        game.runner.makes_a_run(successful=successful)
    assert game.changes == {"runner clicks": -4, "runner hand": 1, "runner tags": 1}


@pytest.mark.parametrize(
    ("runs", "credits"),
    [
        ([("hq", True), ("hq", True)], 2),
        ([("rd", True)], 0),
        ([("rd", False), ("hq", True)], 2),
        ([("hq", False), ("hq", True)], 0),
    ],
)
def test_info_bounty_pays_if_the_first_run_on_the_mark_breaches(game, runs, credits):
    install(game, "Info Bounty")
    game.pass_rounds()
    game.runner.chooses("Info Bounty", "HQ")
    for server, successful in runs:
        game.runner.makes_a_run(server, successful)
    assert game.runner.gained_from("Info Bounty") == credits


@pytest.mark.parametrize("mark", ["HQ", "R&D"])
def test_info_bounty_pays_nothing_for_a_run_on_hq_that_breaches_rd(game, mark):
    install(game, "Info Bounty", "Beatriz Friere Gonzalez")
    game.pass_rounds()
    game.runner.chooses("Info Bounty", mark)
    game.runner.uses("Beatriz Friere Gonzalez")
    game.runner.makes_a_run("hq")
    assert game.runner.gained_from("Info Bounty") == 0


def test_a_mark_that_is_named_late_still_pays(game):
    install(game, "Info Bounty")
    game.pass_rounds()
    game.runner.makes_a_run("hq")
    assert "credits" in game.runner.unsure
    game.runner.chooses("Info Bounty", "HQ")
    assert (game.runner.gained_from("Info Bounty"), game.runner.unsure) == (2, [])


def test_security_testing_pays_once_on_the_chosen_server(game):
    install(game, "Security Testing")
    game.pass_rounds()
    game.runner.chooses("Security Testing", "Archives")
    game.runner.makes_a_run("hq")
    assert game.runner.gained_from("Security Testing") == 0
    game.runner.makes_a_run("archives")
    game.runner.makes_a_run("archives")
    game.pass_rounds()
    game.runner.makes_a_run("archives")  # no server was chosen this turn
    assert game.runner.gained_from("Security Testing") == 2


@pytest.mark.parametrize("title", ["Xanadu", "Fransofia Ward"])
def test_ice_costs_one_more_to_rez(game, title):
    install(game, title)
    game.corp.sets_up("Overnight Call Centre")
    game.runner.meets("Sea Wall 2.5")
    assert game.corp.credits == 50 - 3 - 5


@pytest.mark.parametrize(("left", "is_offered"), [(15, True), (14, False)])
def test_fransofia_ward_bypasses_a_rich_corps_ice(game, left, is_offered):
    install(game, "Fransofia Ward")
    game.corp.has(credits=left + 2)
    game.runner.meets("Velvet Rope")
    assert bool(game.offers("Fransofia Ward")) == is_offered
    if is_offered:
        game.runner.chooses("Fransofia Ward", "bypass")
        assert game.view["run"]["ice_is_dealt_with"]
        assert game.runner.heap == ["Fransofia Ward"]


def test_ice_carver_saves_a_boost(game):
    install(game, "Ice Carver", "Toffee Hammer")
    game.runner.meets("Sea Wall 2.5")
    game.runner.breaks_with("Toffee Hammer")
    assert game.changes["runner credits"] == -3
    game.step("end")
    assert game.copy_of("Sea Wall 2.5")["strength"] == 4


def test_cybertrooper_talut_strengthens_a_new_breaker_for_the_turn(game):
    install(game, "Cybertrooper Talut", "Toffee Hammer", "Skeleton Keyring")
    assert game.runner.link == 1
    assert [copy["strength"] for copy in game.runner.rig] == [None, 3, 1]
    game.next_turn()
    assert game.copy_of("Toffee Hammer")["strength"] == 1


def test_stick_and_poke_adds_a_subroutine_to_the_first_ice_of_a_turn(game):
    install(game, "Stick and Poke")
    game.runner.meets("Night Heron")
    deck = game.runner.deck
    game.corp.fires("Night Heron")
    assert (game.runner.damage, game.runner.hand, game.runner.deck) == (2, 4, deck - 1)
    game.step("end")
    game.runner.runs("hq")
    game.corp.fires("Night Heron")
    assert (game.runner.damage, game.runner.hand) == (3, 3)


def test_bankhar_turns_the_first_ices_subroutines_into_damage(game):
    install(game, "tsakhia_bankhar_gantulga")
    game.corp.installs("Revolving Door", "hq")
    game.turn_of("runner")
    game.runner.chooses("tsakhia_bankhar_gantulga", "HQ")
    game.runner.runs("hq")
    game.corp.rezzes("Revolving Door")
    game.mark()
    game.corp.fires("Revolving Door")
    assert game.changes == {"runner hand": -2}
    assert game.view["run"]
    game.step("end")
    game.runner.runs("hq")
    game.mark()
    game.corp.fires("Revolving Door")
    assert (game.changes, game.view["run"]) == ({"corp credits": 1}, None)


@pytest.mark.parametrize(("facedown", "drawn"), [(2, 2), (1, 0)])
def test_nurse_hanh_draws_when_archives_is_turned_up(game, facedown, drawn):
    game.corp.has(hand=5 + facedown)
    install(game, "Nurse Hạnh")
    game.runner.makes_a_run("archives")
    game.runner.makes_a_run("archives")
    assert game.runner.hand == 5 + drawn


def test_the_twinning_charges_once_a_turn_from_installed_cards(game):
    install(game, "The Twinning", "Ghost Runner")
    game.runner.runs("rd")
    game.runner.send("spend", amount=1)
    game.runner.send("spend", amount=1)
    assert game.counters_on("The Twinning") == {"power": 1}
    game.step("success")
    game.runner.chooses("The Twinning", "−1 power")
    assert game.counters_on("The Twinning") == {}


def test_the_twinning_ignores_an_events_credits(game):
    install(game, "The Twinning")
    game.runner.plays("Overclock")
    game.runner.runs("rd")
    game.runner.send("spend", amount=2)
    assert (game.changes["runner credits"], game.counters_on("The Twinning")) == (-1, {})


def test_the_back_counts_hardware_used_in_runs(game):
    install(game, "The Back", "Endurance", "Flip Switch")
    game.runner.meets("Velvet Rope")
    game.runner.breaks_with("Endurance")
    assert game.counters_on("The Back") == {"power": 1}
    game.runner.uses("Flip Switch", "jack out")
    assert game.counters_on("The Back") == {"power": 1}
    deck = game.runner.deck
    game.runner.uses("The Back")
    game.runner.chooses("The Back", "+1")
    assert (game.runner.deck, game.copy_of("The Back")) == (deck + 1, None)
    assert "The Back" not in game.runner.heap


def test_whistleblower_is_trashed_for_a_free_steal(game):
    install(game, "Whistleblower")
    game.runner.gets_in("rd")
    game.runner.chooses("Whistleblower", "trash")
    game.runner.steals("Bellona")
    assert game.changes == {"runner clicks": -1, "runner points": 3}
    assert game.runner.heap == ["Whistleblower"]
    game.step("end")
    game.runner.steals("Bellona")
    assert game.changes["runner credits"] == -5


def test_cacophony_charges_once_a_turn_and_sabotages_three(game):
    install(game, "Cacophony")
    game.runner.steals("Pop-Up Embassy")
    game.runner.send("trash", "Vending Empire")
    assert game.counters_on("Cacophony") == {"power": 1}
    game.next_turn()
    assert game.offers("Cacophony") == []
    game.runner.gets_in("rd")
    game.runner.send("trash", "Vending Empire")
    game.next_turn()
    hand, deck = game.corp.hand, game.corp.deck
    game.runner.chooses("Cacophony", "−2 power")
    game.corp.chooses("Cacophony", "−1 card in hand")
    assert (game.corp.hand, game.corp.deck) == (hand - 1, deck - 2)
    assert game.counters_on("Cacophony") == {}


@pytest.mark.parametrize(("tags", "after"), [(0, (5, 0)), (1, (3, 0))])
def test_underdome_irregulars_stay_while_ice_is_rezzed(game, tags, after):
    game.corp.installs("Velvet Rope", "hq")
    install(game, "Underdome Irregulars")
    game.runner.has(hand=3, tags=tags)
    game.runner.runs("hq")
    game.corp.rezzes("Velvet Rope")
    game.step("end")
    game.next_turn()
    if tags:
        game.runner.chooses("Underdome Irregulars", "tag")
    assert (game.runner.hand, game.runner.tags) == after
    game.pass_rounds()
    assert game.runner.heap == ["Underdome Irregulars"]


def test_hades_shard_breaches_archives_with_no_run(game):
    game.corp.has(hand=6)
    install(game, "Hades Shard")
    game.runner.uses("Hades Shard")
    game.send("steal", "Tidal Data Farm")
    assert (game.changes, game.findings) == ({"runner points": 2}, [])


def test_utopia_shard_takes_two_cards_from_hq(game):
    install(game, "Utopia Shard")
    game.runner.uses("Utopia Shard")
    assert (game.changes, game.runner.heap) == ({"corp hand": -2}, ["Utopia Shard"])


@pytest.mark.parametrize(("title", "server"), [("Hades Shard", "archives"), ("Utopia Shard", "hq")])
def test_a_shard_that_comes_in_a_run_brings_no_accusation(game, title, server):
    game.runner.gets_in(server)
    game.runner.has(credits=0, clicks=0)
    game.runner.send("install", title)
    assert {"clicks", "credits"} <= set(game.runner.unsure)
    assert "violation" not in dict(game.findings).values()


def test_only_one_security_testing_takes_the_place_of_a_breach(game):
    install(game, "Security Testing", "Security Testing")
    game.pass_rounds()
    for _ in range(2):
        game.runner.chooses("Security Testing", "HQ")
    game.runner.makes_a_run("hq")
    assert game.runner.gained_from("Security Testing") == 2
