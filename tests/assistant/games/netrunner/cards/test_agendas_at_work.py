"""Agendas that go on working: their counters, abilities and triggers."""

import pytest


def has_scored(game, title, advancements=None):
    """And the Corp has three clicks."""
    game.corp.scores(title, advancements)
    game.corp.has(clicks=3)
    game.mark()


def counters_left(game, title):
    return game.counters_on(title).get("agenda", 0)


@pytest.mark.parametrize(
    ("title", "advancements", "counters", "changes"),
    [
        ("Efficiency Committee", 4, 3, {"corp clicks": 1}),
        (
            "Geothermal Fracking",
            4,
            2,
            {"corp clicks": -1, "corp credits": 7, "corp bad_publicity": 1},
        ),
        ("High-Risk Investment", 5, 1, {"corp clicks": -1, "corp credits": 50}),
        ("Lotus Haze", 4, 3, {}),
        ("Next Big Thing", 5, 1, {"corp clicks": -1, "corp hand": 4}),
        ("Project Atlas", 5, 2, {"corp hand": 1}),
        ("Project Vitruvius", 4, 1, {"corp hand": 1}),
    ],
)
def test_an_ability_lasts_as_long_as_its_counters(game, title, advancements, counters, changes):
    has_scored(game, title, advancements)
    assert counters_left(game, title) == counters
    for _ in range(counters):
        game.mark()
        game.corp.uses(title)
        assert game.changes == changes
    assert game.corp.abilities == []


@pytest.mark.parametrize(
    ("title", "clicks", "credits"),
    [("Gila Hands Arcology", 2, 3), ("Government Contracts", 2, 4), ("Government Takeover", 1, 3)],
)
def test_an_agenda_turns_clicks_into_credits(game, title, clicks, credits):
    has_scored(game, title)
    game.corp.uses(title)
    assert game.changes == {"corp clicks": -clicks, "corp credits": credits}
    game.corp.has(clicks=clicks - 1)
    assert game.offers() == []


@pytest.mark.parametrize(
    "title",
    [
        *("Braintrust", "Embedded Reporting", "Off the Books", "Project Atlas", "Project Ingatan"),
        *("Project Vitruvius", "Project Yagi-Uda", "Sericulture Expansion"),
    ],
)
def test_no_counter_comes_without_an_extra_advancement(game, title):
    has_scored(game, title, 3)
    game.next_turn()
    assert counters_left(game, title) == 0
    assert game.offers() == []


@pytest.mark.parametrize(
    ("title", "left", "hand", "deck"), [("Flower Sermon", 4, 1, -1), ("The Basalt Spire", 1, 1, -1)]
)
def test_a_counter_that_may_be_spent_once_a_turn(game, title, left, hand, deck):
    has_scored(game, title)
    before = game.corp.deck
    game.corp.uses(title)
    assert game.changes == {"corp hand": hand}
    assert (counters_left(game, title), game.corp.deck) == (left, before + deck)
    assert game.offers() == []
    game.next_turn()
    assert len(game.offers(title)) == 1


def test_the_basalt_spire_returns_a_card_when_it_is_stolen(game):
    game.runner.steals("The Basalt Spire")
    game.mark()
    game.corp.chooses("The Basalt Spire", "+1 card")
    assert game.changes == {"corp hand": 1}
    assert game.offers() == []


def test_aggressive_trendsetting_costs_a_click_or_gives_one(game):
    has_scored(game, "Aggressive Trendsetting")
    for server in ("remote1", "remote2", "remote3"):
        game.corp.installs("PAD Campaign", server)
    game.runner.runs("remote1")
    game.runner.names("PAD Campaign", "trash")
    game.runner.chooses("Aggressive Trendsetting", "−1 click")
    assert game.runner.clicks == 2
    game.runner.runs("remote2")
    game.runner.names("PAD Campaign", "trash")
    assert game.offers() == []
    game.next_turn()
    assert game.corp.clicks == 3
    game.runner.runs("remote3")
    game.runner.names("PAD Campaign", "trash")
    game.runner.chooses("Aggressive Trendsetting", "next turn")
    game.next_turn()
    assert game.corp.clicks == 4


def test_aggressive_trendsetting_ignores_a_card_trashed_from_hq(game):
    has_scored(game, "Aggressive Trendsetting")
    game.runner.runs("hq")
    game.runner.names("PAD Campaign", "trash")
    assert game.offers() == []


def test_astroscript_advances_only_what_can_be_advanced(game):
    game.corp.sets_up("PAD Campaign", "remote2")
    game.corp.installs("Bellona")
    has_scored(game, "AstroScript Pilot Program")
    game.corp.uses("AstroScript Pilot Program")
    assert game.counters_on("Bellona") == {"advancement": 1}
    assert game.changes == {}
    assert game.offers() == []


def test_remastered_edition_advances_any_card(game):
    game.corp.sets_up("PAD Campaign", "remote2")
    game.corp.installs("Bellona")
    has_scored(game, "Remastered Edition")
    game.corp.uses("Remastered Edition")
    game.corp.chooses("Remastered Edition", "PAD Campaign")
    assert game.counters_on("PAD Campaign") == {"advancement": 1}
    assert game.offers() == []


def test_braintrust_lowers_the_price_of_ice_only(game):
    has_scored(game, "Braintrust", 8)
    game.corp.sets_up("PAD Campaign")
    assert game.changes["corp credits"] == -2
    game.runner.meets("Wall of Static")
    assert game.changes == {"corp credits": -1}


def test_divested_trust_takes_a_stolen_agenda_back(game):
    has_scored(game, "Divested Trust")
    game.runner.runs("rd")
    game.mark()
    game.runner.steals("Offworld Office")
    game.corp.chooses("Divested Trust", "forfeit")
    assert game.changes == {"corp points": -1, "corp credits": 5, "corp hand": 1}


def test_embedded_reporting_spends_a_counter_as_the_turn_ends(game):
    has_scored(game, "Embedded Reporting", 5)
    game.next_turn()
    game.mark()
    game.corp.chooses("Embedded Reporting", "operation")
    assert counters_left(game, "Embedded Reporting") == 3
    assert game.changes == {}


def test_false_lead_needs_two_clicks_to_take(game):
    has_scored(game, "False Lead")
    game.runner.does("credit", 3)
    assert game.offers() == []
    game.pass_rounds()
    game.mark()
    game.corp.uses("False Lead")
    assert game.changes == {"corp points": -1, "runner clicks": -2}


def test_house_of_knives_works_once_a_run(game):
    has_scored(game, "House of Knives")
    assert game.offers() == []
    for _ in range(3):
        game.runner.runs()
        game.corp.uses("House of Knives")
        assert game.offers() == []
    game.runner.runs()
    assert (game.runner.hand, game.offers()) == (2, [])


def test_lightning_laboratory_rezzes_two_ice_for_nothing(game):
    has_scored(game, "Lightning Laboratory")
    game.corp.installs("Wall of Static", "hq")
    game.corp.installs("Enigma", "hq")
    game.runner.runs("hq")
    game.mark()
    game.corp.chooses("Lightning Laboratory", "rez")
    game.corp.rezzes("Enigma")
    game.corp.rezzes("Wall of Static")
    assert game.changes == {}
    assert counters_left(game, "Lightning Laboratory") == 0
    game.next_turn()
    assert "derez" in game.card_lines[-1]


def test_lightning_laboratory_keeps_its_counter_through_an_ordinary_rez(game):
    has_scored(game, "Lightning Laboratory")
    game.runner.meets("Enigma")
    assert game.changes == {"corp credits": -3}
    assert counters_left(game, "Lightning Laboratory") == 1
    game.corp.chooses("Lightning Laboratory", "rez")
    assert game.changes == {}


def test_next_big_thing_works_from_the_runners_score_area(game):
    game.runner.steals("Next Big Thing")
    game.next_turn()
    game.mark()
    game.corp.uses("Next Big Thing")
    game.corp.chooses("Next Big Thing", "−6 cards")
    assert game.changes == {"corp clicks": -1, "corp hand": -2}
    assert game.offers() == []


def test_nisei_mk_ii_ends_one_run(game):
    has_scored(game, "Nisei MK II")
    assert game.offers() == []
    game.runner.runs()
    game.corp.uses("Nisei MK II")
    assert game.view["run"] is None
    assert counters_left(game, "Nisei MK II") == 0


def test_oaktown_renovation_pays_more_from_the_fifth_advancement(game):
    game.corp.installs("Oaktown Renovation", faceup=True)
    game.corp.advances(times=4)
    assert game.corp.credits == 50 - 4 + 8
    game.corp.advances(times=2)
    assert game.corp.credits == 50 - 6 + 8 + 6


def test_off_the_books_finds_a_card_for_hq_or_installs_it(game):
    game.corp.installs("Ice Wall", "hq")
    has_scored(game, "Off the Books", 5)
    game.next_turn()
    game.mark()
    game.corp.chooses("Off the Books", "HQ")
    assert game.changes == {"corp hand": 1}
    game.pass_rounds()
    game.mark()
    game.corp.chooses("Off the Books", "Install")
    game.corp.installs("Enigma", "hq")
    assert game.changes == {}
    assert counters_left(game, "Off the Books") == 0


def test_oracle_thinktank_goes_back_for_a_click_and_a_tag(game):
    game.runner.steals("Oracle Thinktank")
    game.runner.steals("Oracle Thinktank")
    game.runner.does("remove_tag")
    game.next_turn()
    game.mark()
    deck = game.corp.deck
    game.corp.uses("Oracle Thinktank")
    assert game.changes == {"corp clicks": -1, "runner tags": -1, "runner points": -1}
    assert (game.corp.deck, game.offers()) == (deck + 1, [])


def test_private_security_force_needs_a_tag(game):
    has_scored(game, "Private Security Force")
    assert game.offers() == []
    game.runner.has(tags=1)
    game.corp.uses("Private Security Force")
    assert game.changes == {"corp clicks": -1, "runner tags": 1, "runner hand": -1}


def test_project_ingatan_installs_from_archives_as_the_turn_ends(game):
    game.corp.installs("Ice Wall", "hq")
    has_scored(game, "Project Ingatan", 4)
    game.next_turn()
    game.mark()
    game.corp.chooses("Project Ingatan", "install")
    game.corp.installs("Enigma", "hq")
    assert game.changes == {}
    assert counters_left(game, "Project Ingatan") == 0


def test_project_yagi_uda_swaps_only_during_a_run(game):
    has_scored(game, "Project Yagi-Uda", 5)
    assert game.offers() == []
    game.runner.runs()
    game.mark()
    game.corp.uses("Project Yagi-Uda")
    assert (game.changes, counters_left(game, "Project Yagi-Uda")) == ({}, 1)


def test_proprionegation_sends_the_runner_to_the_outside_of_archives(game):
    has_scored(game, "Proprionegation")
    game.corp.installs("Ice Wall", "archives")
    game.corp.installs("Enigma", "archives")
    assert game.offers() == []
    game.runner.runs("hq")
    game.corp.uses("Proprionegation")
    assert (game.view["run"]["server"], game.view["run"]["ice"]) == ("archives", 1)
    assert counters_left(game, "Proprionegation") == 0


def test_sacrifice_zone_expansion_pays_and_does_damage_once_a_turn(game):
    title = "Sacrifice Zone Expansion"
    game.corp.installs(title, faceup=True)
    game.corp.advances(times=2)
    assert game.corp.credits == 50 - 2 + 3
    game.runner.gets_in("remote1")
    assert game.offers() == []
    game.runner.gets_in("hq")
    game.corp.chooses(title, "meat")
    assert (game.runner.hand, game.counters_on(title)) == (4, {"advancement": 1})
    game.runner.gets_in("rd")
    assert game.offers() == []
    game.corp.scores(title)
    game.runner.gets_in("hq")
    assert game.offers() == []


def test_sericulture_expansion_places_two_advancements(game):
    game.corp.installs("Bellona")
    has_scored(game, "Sericulture Expansion", 4)
    game.next_turn()
    game.corp.chooses("Sericulture Expansion", "advancement")
    assert game.counters_on("Bellona") == {"advancement": 2}
    assert counters_left(game, "Sericulture Expansion") == 0


@pytest.mark.parametrize(("words", "total"), [("credit", "credits"), ("card", "hand")])
def test_sisyphus_protocol_repeats_one_encounter_a_turn(game, words, total):
    has_scored(game, "Sisyphus Protocol")
    game.runner.meets("Enigma")
    game.step()
    game.mark()
    game.corp.chooses("Sisyphus Protocol", words)
    assert game.changes == {f"corp {total}": -1}
    assert game.view["run"]["phase"] == "encounter"
    game.step()
    assert game.offers("Sisyphus Protocol") == []


def test_sisyphus_protocol_ignores_a_barrier(game):
    has_scored(game, "Sisyphus Protocol")
    game.runner.meets("Wall of Static")
    game.step()
    assert game.offers("Sisyphus Protocol") == []


def test_stegodon_derezzes_other_ice_and_weakens_breakers_for_the_run(game):
    has_scored(game, "Stegodon MK IV")
    game.runner.installs("Corroder")
    game.runner.meets("Enigma")
    game.step("end")
    game.runner.makes_a_run("hq", successful=False)
    assert game.offers("Stegodon MK IV") == []
    game.runner.runs("rd")
    game.mark()
    game.corp.chooses("Stegodon MK IV", "derez")
    game.corp.names("Enigma", "derez")
    assert game.changes == {"corp credits": 1}
    assert game.copy_of("Corroder")["strength"] == 0
    game.step("end")
    assert game.copy_of("Corroder")["strength"] == 2


def test_transport_monopoly_denies_one_success_a_turn(game):
    has_scored(game, "Transport Monopoly")
    game.runner.installs("Desperado")
    game.runner.runs()
    game.corp.uses("Transport Monopoly")
    game.step("success")
    assert game.runner.gained_from("Desperado") == 0
    game.runner.gets_in()
    assert game.runner.gained_from("Desperado") == 1
    assert (game.offers(), counters_left(game, "Transport Monopoly")) == ([], 1)


def test_underway_renovation_trashes_more_from_the_fourth_advancement(game):
    deck = game.runner.deck
    game.corp.installs("Underway Renovation", faceup=True)
    game.corp.advances(times=3)
    assert game.runner.deck == deck - 3
    game.corp.advances()
    assert game.runner.deck == deck - 5


@pytest.mark.parametrize(
    ("title", "counters"),
    [
        ("Embedded Reporting", 2),
        ("Off the Books", 1),
        ("Project Ingatan", 1),
        ("Sericulture Expansion", 1),
        ("Project Atlas", 0),
    ],
)
def test_only_dividends_count_from_a_lowered_requirement(game, title, counters):
    game.corp.sets_up("SanSan City Grid", "remote9")
    game.corp.scores(title, 3)
    assert counters_left(game, title) == counters


def test_forfeiting_divested_trust_takes_its_choice(game):
    has_scored(game, "Divested Trust")
    game.runner.steals("Offworld Office")
    game.corp.names("Divested Trust", "forfeit")
    assert (game.corp.points, game.runner.points, game.corp.credits) == (0, 0, 55)
