import pytest

AGENDA = "Tidal Data Farm"  # 2 points for 3 advancements


def rezzed(game, ice, server="remote1"):
    """As a run would leave it."""
    game.runner.meets(ice, server)
    game.step("end")


def runs_at(game, upgrade, server="remote1"):
    """Changes count from the start of the run."""
    game.corp.sets_up(upgrade, server)
    game.turn_of("runner")
    game.runner.runs(server)
    game.mark()


def has_ended(game):
    return game.view["run"] is None


@pytest.mark.parametrize(
    ("upgrade", "ice", "server", "cost"),
    [
        ("Akitaro Watanabe", "Enigma", "remote1", 1),
        ("Akitaro Watanabe", "Enigma", "hq", 3),
        ("Vovô Ozetti", "Enigma", "remote1", 1),
        ("Vovô Ozetti", "Enigma", "hq", 3),
        ("Breaker Bay Grid", "Enigma", "remote1", 3),
        ("Mahkota Langit Grid", "Enigma", "remote1", 1),
        ("Mahkota Langit Grid", "Enigma", "hq", 3),
    ],
)
def test_the_price_of_ice(game, upgrade, ice, server, cost):
    game.corp.sets_up(upgrade)
    game.runner.meets(ice, server)
    assert game.changes == {"corp credits": -cost}


@pytest.mark.parametrize(
    ("upgrade", "points", "card", "server", "cost"),
    [
        ("Akitaro Watanabe", 0, "Adonis Campaign", "remote1", 4),
        ("Breaker Bay Grid", 0, "Adonis Campaign", "remote1", 0),
        ("Breaker Bay Grid", 0, "Off the Grid", "remote1", 1),
        ("Breaker Bay Grid", 0, "Adonis Campaign", "remote2", 4),
        ("Mahkota Langit Grid", 0, "Adonis Campaign", "remote1", 2),
        ("Mahkota Langit Grid", 0, "Off the Grid", "remote1", 6),
        ("Vovô Ozetti", 3, "Adonis Campaign", "remote1", 4),
        ("Vovô Ozetti", 4, "Adonis Campaign", "remote1", 2),
    ],
)
def test_the_price_of_a_card_in_the_root(game, upgrade, points, card, server, cost):
    game.runner.has(points=points)
    game.corp.sets_up(upgrade)
    credits = game.corp.credits
    game.corp.sets_up(card, server)
    assert game.corp.credits == credits - cost


def test_mahkota_refills_and_guards_assets_even_once_trashed(game):
    game.corp.sets_up("Mahkota Langit Grid")
    game.corp.sets_up("PAD Campaign")
    assert game.counters_on("Mahkota Langit Grid") == {}
    game.pass_rounds()
    assert game.counters_on("Mahkota Langit Grid") == {"hosted_credits": 2}
    game.runner.gets_in("remote1")
    game.mark()
    game.runner.names("Mahkota Langit Grid", "trash")
    game.runner.names("PAD Campaign", "trash")
    assert game.changes == {"runner credits": -2 - 6}


def test_amazon_industrial_zone_rezzes_new_ice_for_less(game):
    game.corp.sets_up("Amazon Industrial Zone")
    game.corp.installs("Enigma", "hq")
    assert game.offers() == []
    game.corp.installs("Tollbooth")
    game.mark()
    game.corp.rezzes("Tollbooth")
    assert (game.changes, game.findings) == ({"corp credits": -5}, [])


@pytest.mark.parametrize(("is_scored", "changes"), [(True, {}), (False, {"corp credits": -6})])
def test_hype_machine_is_free_after_a_score(game, is_scored, changes):
    game.corp.installs("Hype Machine")
    if is_scored:
        game.corp.scores(AGENDA)
    game.mark()
    game.corp.rezzes("Hype Machine")
    assert game.changes == changes


def test_hype_machine_is_trashed_to_advance(game):
    game.corp.sets_up("Hype Machine")
    game.corp.installs(AGENDA)
    game.corp.installs("Pop-Up Embassy", "remote2")
    game.corp.uses("Hype Machine")
    assert (game.counters_on(AGENDA), game.corp.pile) == ({"advancement": 1}, ["Hype Machine"])


@pytest.mark.parametrize(
    ("upgrade", "words", "changes", "ends"),
    [
        ("Anoetic Void", "end the run", {"corp credits": -2, "corp hand": -2}, True),
        ("Caprice Nisei", "Corp 1, Runner 0", {"corp credits": -1}, True),
        ("Caprice Nisei", "Corp 2, Runner 2", {"corp credits": -2, "runner credits": -2}, False),
        ("Letheia Nisei", "Corp 1, Runner 1", {"corp credits": -1, "runner credits": -1}, False),
        ("Manegarm Skunkworks", "−2 clicks", {"runner clicks": -2}, False),
        ("Manegarm Skunkworks", "−5 credits", {"runner credits": -5}, False),
        ("Manegarm Skunkworks", "end the run", {}, True),
    ],
)
@pytest.mark.parametrize("is_rezzed_in_the_run", [False, True])
def test_approaching_the_server(game, upgrade, words, changes, ends, is_rezzed_in_the_run):
    game.corp.installs(upgrade)
    if not is_rezzed_in_the_run:
        game.corp.rezzes(upgrade)
    game.runner.runs("hq")
    assert game.offers(upgrade) == []
    game.runner.runs("remote1")
    if is_rezzed_in_the_run:
        game.corp.rezzes(upgrade)
    game.mark()
    game.tap(upgrade, words, "runner" if upgrade == "Manegarm Skunkworks" else "corp")
    assert (game.changes, has_ended(game)) == (changes, ends)


def test_manegarm_ends_the_run_of_a_runner_who_cant_pay(game):
    game.corp.sets_up("Manegarm Skunkworks")
    game.turn_of("runner")
    game.runner.has(clicks=2, credits=4)
    game.runner.runs("remote1")
    assert (has_ended(game), game.runner.clicks, game.runner.credits) == (True, 1, 4)


@pytest.mark.parametrize("totals", [{"credits": 1}, {"hand": 2}])
def test_anoetic_void_needs_two_credits_and_two_cards(game, totals):
    game.corp.has(**totals)
    runs_at(game, "Anoetic Void")
    assert game.offers() == []


def test_letheia_sends_the_runner_back(game):
    rezzed(game, "Tollbooth")
    runs_at(game, "Letheia Nisei")
    game.step(times=2)
    game.corp.chooses("Letheia Nisei", "Corp 1, Runner 0")
    game.corp.chooses("Letheia Nisei", "outermost")
    game.step("success")
    assert game.changes == {"corp credits": -1, "runner credits": -6}
    assert game.corp.pile == ["Letheia Nisei"]


def test_cayambe_grid_advances_ice_and_charges_for_it(game):
    game.corp.sets_up("Cayambe Grid")
    game.corp.installs("Enigma")
    game.runner.makes_a_run("remote1")
    assert game.runner.credits == 50
    game.pass_rounds(2)
    assert game.counters_on("Enigma") == {"advancement": 2}
    game.runner.gets_in("remote1")
    assert game.runner.credits == 48


@pytest.mark.parametrize(
    ("upgrade", "words", "changes"),
    [
        ("Adrian Seis", "Corp 2, Runner 1", {"corp credits": -2, "runner credits": -1}),
        ("Ash 2X3ZB9CY", "Nothing spent", {}),
        ("Hokusai Grid", None, {"runner hand": -1}),
        ("Will-o'-the-Wisp", "trash it", {}),
    ],
)
def test_a_successful_run_on_the_server(game, upgrade, words, changes):
    game.corp.sets_up(upgrade)
    game.runner.installs("Dog Whistle")
    game.runner.makes_a_run("hq")
    assert (game.offers(upgrade), game.runner.hand) == ([], 4)
    game.runner.runs("remote1")
    game.mark()
    game.step("success")
    if words:
        game.corp.chooses(upgrade, words)
    assert game.changes == changes


def test_ash_traces_at_four(game):
    runs_at(game, "Ash 2X3ZB9CY")
    game.step("success")
    assert {offer["trace"] for offer in game.view["offers"]} == {4}
    game.send("trace", base=4, corp=2, runner=3)
    assert game.changes == {"corp credits": -2, "runner credits": -3}


@pytest.mark.parametrize("upgrade", ["Crisium Grid", "Flagship"])
@pytest.mark.parametrize(("server", "credits"), [("hq", 0), ("rd", 1)])
def test_a_run_that_is_not_declared_successful(game, upgrade, server, credits):
    game.corp.sets_up(upgrade, "hq")
    game.runner.installs("Desperado")
    game.runner.gets_in(server)
    assert game.runner.gained_from("Desperado") == credits


def test_off_the_grid_is_trashed_by_a_run_on_hq(game):
    game.corp.sets_up("Off the Grid")
    game.runner.makes_a_run("rd")
    assert game.corp.pile == []
    game.runner.makes_a_run("hq")
    assert game.corp.pile == ["Off the Grid"]


def test_cold_site_server_taxes_runs_for_a_turn(game):
    game.corp.sets_up("Cold Site Server")
    game.corp.uses("Cold Site Server")
    game.corp.uses("Cold Site Server")
    assert game.corp.clicks == 0
    game.runner.makes_a_run("hq")
    game.mark()
    game.runner.runs("remote1")
    assert game.changes == {"runner clicks": -3, "runner credits": -2}
    game.next_turn()
    assert game.counters_on("Cold Site Server") == {}


def test_bad_publicity_comes_too_late_to_pay_for_a_run(game):
    game.corp.has(bad_publicity=1)
    game.corp.sets_up("Reduced Service")
    game.corp.chooses("Reduced Service", "−1 credit")
    game.runner.runs("remote1")
    assert (game.runner.credits, game.view["run"]["credits"]) == (48, 1)


def test_reduced_service_taxes_runs_and_wears_off(game):
    game.corp.sets_up("Reduced Service")
    assert len(game.offers("Reduced Service")) == 5  # one to four, and none
    game.corp.chooses("Reduced Service", "−4 credits")
    game.runner.makes_a_run("remote1")
    game.runner.makes_a_run("archives")
    game.runner.makes_a_run("remote1")
    assert (game.corp.credits, game.runner.credits) == (46, 50 - 8 - 6)


@pytest.mark.parametrize(
    ("upgrade", "changes"),
    [
        ("AMAZE Amusements", {"runner tags": 2}),
        ("Daniela Jorge Inácio", {"runner hand": -2}),
        ("Red Herrings", {"runner credits": -5}),
    ],
)
@pytest.mark.parametrize("is_trashed_first", [False, True])
def test_stealing_from_the_server(game, upgrade, changes, is_trashed_first):
    game.corp.installs(AGENDA)
    runs_at(game, upgrade)
    if is_trashed_first:
        game.runner.names(upgrade, "trash")
        game.mark()
    game.runner.steals(AGENDA)
    game.step("end")
    assert game.changes == {"runner points": 2, **changes}


@pytest.mark.parametrize("upgrade", ["AMAZE Amusements", "Daniela Jorge Inácio", "Red Herrings"])
def test_stealing_from_another_server(game, upgrade):
    runs_at(game, upgrade)
    game.step("success")
    game.step("end")
    game.runner.steals(AGENDA, "rd")
    game.step("end")
    assert game.changes == {"runner points": 2, "runner clicks": -1}


@pytest.mark.parametrize(("is_rezzed", "hand"), [(True, 3), (False, 5)])
def test_trashing_daniela_costs_cards_while_she_is_rezzed(game, is_rezzed, hand):
    (game.corp.sets_up if is_rezzed else game.corp.installs)("Daniela Jorge Inácio")
    game.runner.gets_in("remote1")
    game.runner.names("Daniela Jorge Inácio", "trash")
    assert (game.runner.hand, game.runner.credits) == (hand, 48)


@pytest.mark.parametrize(
    ("upgrade", "words", "changes"),
    [
        ("Djupstad Grid", None, {"runner hand": -1, "runner core_damage": 1}),
        ("Malapert Data Vault", "+1 card", {"corp hand": 1}),
    ],
)
def test_scoring_from_the_server(game, upgrade, words, changes):
    game.corp.sets_up(upgrade)
    game.corp.scores("Pop-Up Embassy", server="remote2")
    assert (game.changes, game.offers()) == ({"corp points": 1}, [])
    game.corp.scores(AGENDA, server="remote1")
    if words:
        game.corp.chooses(upgrade, words)
    assert game.changes == {"corp points": 2, **changes}


@pytest.mark.parametrize(("server", "is_early"), [("remote1", False), ("remote2", True)])
def test_sansan_lowers_the_requirement_in_its_server(game, server, is_early):
    game.corp.sets_up("SanSan City Grid")
    game.corp.scores(AGENDA, 2, server)
    assert game.findings == [("under-advanced", "violation")] * is_early
    game.events.pop()  # the fixture wants honest play


@pytest.mark.parametrize("is_stolen", [False, True])
def test_tucana_takes_three_off_the_install_and_rez_together(game, is_stolen):
    game.corp.installs("Enigma", "hq")
    game.corp.sets_up("Tucana")
    game.corp.installs(AGENDA)
    if is_stolen:
        game.runner.gets_in("remote1")
        game.runner.names("Tucana", "trash")
        game.runner.steals(AGENDA)
    else:
        game.corp.scores(AGENDA)
    game.corp.chooses("Tucana", "install")
    game.mark()
    game.corp.installs("Tollbooth", "hq")
    game.corp.rezzes("Tollbooth")
    assert (game.changes, game.findings) == ({"corp credits": -(1 + 8 - 3)}, [])


def test_perfect_recall_gathers_counters_to_spend_in_runs(game):
    game.corp.sets_up("Perfect Recall")
    game.corp.scores(AGENDA, server="remote1")
    game.corp.scores("Pop-Up Embassy", server="remote2")
    assert (game.counters_on("Perfect Recall"), game.offers()) == ({"power": 2}, [])
    game.runner.runs("hq")
    game.corp.uses("Perfect Recall")
    assert game.counters_on("Perfect Recall") == {"power": 1}


def test_the_red_room_ends_a_run_on_another_server(game):
    game.corp.sets_up("The Red Room", "hq")
    game.corp.scores(AGENDA)
    game.corp.scores("Pop-Up Embassy")
    assert game.counters_on("The Red Room") == {"power": 1}
    game.runner.runs("hq")
    assert game.offers("The Red Room") == []
    game.runner.runs("rd")
    game.corp.uses("The Red Room")
    assert (has_ended(game), game.counters_on("The Red Room")) == (True, {})


def test_angelique_from_hq(game):
    game.corp.has(points=3)
    game.mark()
    game.corp.plays("Angelique Garza Correa")
    spent = {"corp clicks": -1, "corp credits": -1, "corp hand": -1}
    assert game.changes == {**spent, "runner hand": -1}


def test_angelique_hurts_when_accessed_rezzed(game):
    runs_at(game, "Angelique Garza Correa")
    game.step("success")
    game.corp.chooses("Angelique Garza Correa", "2 meat")
    assert game.changes == {"corp credits": -2, "runner hand": -2}


@pytest.mark.parametrize(
    ("upgrade", "server"), [("Angelique Garza Correa", "remote1"), ("Mr. Hendrik", "rd")]
)
def test_an_ambush_that_is_not_set(game, upgrade, server):
    game.corp.installs(upgrade)
    game.runner.gets_in(server)
    game.runner.accesses(upgrade)
    assert game.offers(upgrade) == []


@pytest.mark.parametrize(
    ("words", "changes"),
    [("core", {"runner hand": -1, "runner core_damage": 1}), ("click", {"runner clicks": -3})],
)
def test_mr_hendrik_takes_a_core_damage_or_all_clicks(game, words, changes):
    game.corp.installs("Mr. Hendrik")
    game.runner.gets_in("remote1")
    game.mark()
    game.runner.accesses("Mr. Hendrik")
    game.corp.chooses("Mr. Hendrik", "−2 credits")
    game.runner.chooses("Mr. Hendrik", words)
    assert game.changes == {"corp credits": -2, **changes}


def test_mr_hendrik_cant_be_stopped_on_the_last_click(game):
    runs_at(game, "Mr. Hendrik")
    game.runner.has(clicks=0)
    game.step("success")
    game.corp.chooses("Mr. Hendrik", "−2 credits")
    assert game.runner.core_damage == 1


@pytest.mark.parametrize(
    ("words", "changes"), [("tag", {"runner tags": 1}), ("bad", {"corp bad_publicity": -1})]
)
def test_increased_drop_rates(game, words, changes):
    game.corp.has(bad_publicity=1)
    game.runner.gets_in("rd")
    game.mark()
    game.runner.accesses("Increased Drop Rates")
    game.runner.chooses("Increased Drop Rates", words)
    assert game.changes == changes


@pytest.mark.parametrize(("server", "credits"), [("rd", 52), ("hq", 52), ("archives", 50)])
def test_product_placement_pays_unless_it_is_in_archives(game, server, credits):
    game.runner.gets_in(server)
    game.runner.accesses("Product Placement")
    assert game.corp.credits == credits


def test_product_placement_pays_in_the_root_of_archives(game):
    runs_at(game, "Product Placement", "archives")
    game.step("success")
    game.runner.names("Product Placement", "trash")
    assert game.changes == {"corp credits": 2, "runner credits": -2}


@pytest.mark.parametrize(("is_rezzed", "hand"), [(True, 4), (False, 5)])
def test_mavirus_purges_when_accessed_and_hurts_if_rezzed(game, is_rezzed, hand):
    rezzed(game, "Sandstone", "hq")
    (game.corp.sets_up if is_rezzed else game.corp.installs)("Mavirus")
    game.runner.gets_in("remote1")
    game.runner.accesses("Mavirus")
    game.corp.chooses("Mavirus", "purge")
    assert (game.counters_on("Sandstone"), game.runner.hand) == ({}, hand)


def test_mavirus_is_trashed_to_purge(game):
    rezzed(game, "Sandstone", "hq")
    game.corp.sets_up("Mavirus")
    game.mark()
    game.corp.uses("Mavirus")
    assert (game.counters_on("Sandstone"), game.corp.pile, game.changes) == ({}, ["Mavirus"], {})
