"""Assets that act as a turn begins or ends."""

import pytest

A_NEW_TURN = {"corp clicks": 3, "corp hand": 1}


def begin_turn(game):
    """The Corp's next one. Changes count from the end of the Runner's."""
    game.turn_of("runner")
    game.runner.has(clicks=0)
    game.mark()
    game.next_turn()


def sits_for_a_round(game, title, advancements=0):
    """Changes count from when the new turn has begun."""
    game.corp.sets_up(title)
    game.put_on(title, advancement=advancements)
    begin_turn(game)
    game.mark()


@pytest.mark.parametrize(
    ("title", "each_turn", "turns", "at_the_end"),
    [
        ("Adonis Campaign", 3, 4, {}),
        ("Eve Campaign", 2, 8, {}),
        ("Launch Campaign", 2, 3, {}),
        ("Marilyn Campaign", 2, 4, {}),
        ("Nico Campaign", 3, 3, {"corp hand": 2}),
        ("Otto Campaign", 2, 3, {"corp clicks": 5}),
    ],
)
def test_a_campaign_pays_until_it_is_empty(game, title, each_turn, turns, at_the_end):
    game.corp.sets_up(title)
    game.pass_rounds(turns - 1)
    assert game.counters_on(title) == {"hosted_credits": each_turn}
    begin_turn(game)
    assert game.changes == A_NEW_TURN | {"corp credits": each_turn} | at_the_end
    assert game.corp.gained_from(title) == each_turn * turns
    assert game.corp.pile == [title]


def test_anthill_excavation_contract_pays_and_draws_twice(game):
    game.corp.sets_up("Anthill Excavation Contract")
    for _ in range(2):
        begin_turn(game)
        assert game.changes == A_NEW_TURN | {"corp credits": 4, "corp hand": 2}
    assert game.corp.pile == ["Anthill Excavation Contract"]


def test_a_campaign_that_is_rezzed_as_the_turn_begins_may_pay_at_once(game):
    game.corp.installs("Adonis Campaign")
    begin_turn(game)
    game.corp.rezzes("Adonis Campaign")
    game.corp.chooses("Adonis Campaign", "Before")
    assert game.corp.credits == 50 - 4 + 3


@pytest.mark.parametrize(
    ("title", "advancements", "credits"),
    [
        ("Bladderwort", 0, 1),
        ("Daily Quest", 0, 3),
        ("Mental Health Clinic", 0, 1),
        ("PAD Campaign", 0, 1),
        ("Public Access Plaza", 0, 1),
        ("Public Health Portal", 0, 2),
        ("Refuge Campaign", 0, 2),
        ("Ubiquitous Vig", 3, 3),
    ],
)
def test_an_asset_pays_every_turn(game, title, advancements, credits):
    sits_for_a_round(game, title, advancements)
    begin_turn(game)
    assert game.changes == A_NEW_TURN | {"corp credits": credits}
    assert game.corp.gained_from(title) == 2 * credits
    assert game.offers() == game.corp.unsure == []


@pytest.mark.parametrize(
    ("title", "advancements", "changes", "stays"),
    [
        ("Balanced Coverage", 0, {"corp credits": 2}, True),
        ("Charlotte Caçador", 1, {"corp credits": 4, "corp hand": 1}, True),
        ("Clearinghouse", 3, {"runner hand": -3}, False),
        ("Cohort Guidance Program", 0, {"corp credits": 2}, True),
        ("CSR Campaign", 0, {"corp hand": 1}, True),
        ("Federal Fundraising", 0, {"corp hand": 1}, True),
        ("Gaslight", 0, {"corp hand": 1}, False),
        ("Idiosyncresis", 2, {"corp credits": 6, "runner credits": -4}, False),
        ("Reaper Function", 0, {"runner hand": -2}, False),
    ],
)
def test_a_choice_as_the_turn_begins(game, title, advancements, changes, stays):
    sits_for_a_round(game, title, advancements)
    game.corp.chooses(title)
    assert game.changes == changes
    assert game.corp.pile == ([] if stays else [title])
    assert game.offers() == []


@pytest.mark.parametrize(
    "title", ["Charlotte Caçador", "Early Premiere", "Luana Campos", "Svyatogor Excavator"]
)
def test_a_choice_with_nothing_to_work_on_is_not_offered(game, title):
    sits_for_a_round(game, title)
    assert game.offers() == []


@pytest.mark.parametrize("title", ["Federal Fundraising", "Hearts and Minds"])
def test_a_political_asset_does_less_behind_ice(game, title):
    game.corp.installs("Enigma")
    sits_for_a_round(game, title)
    assert game.offers() == []


@pytest.mark.parametrize("title", ["Daily Business Show", "Trieste Model Bioroids"])
def test_an_asset_that_changes_no_total(game, title):
    game.corp.sets_up(title)
    deck = game.corp.deck
    begin_turn(game)
    assert (game.changes, game.corp.deck) == (A_NEW_TURN, deck - 1)
    assert game.offers() == game.corp.unsure == game.runner.unsure == []


@pytest.mark.parametrize(("credits", "grip"), [(3, 4), (4, 5)])
def test_bladderwort_hurts_while_the_corp_is_poor(game, credits, grip):
    game.corp.sets_up("Bladderwort")
    game.corp.has(credits=credits)
    begin_turn(game)
    assert (game.runner.hand, game.offers()) == (grip, [])


def test_bladderwort_asks_when_the_order_matters(game):
    game.corp.sets_up("PAD Campaign", "remote2")
    game.corp.sets_up("Bladderwort")
    game.corp.has(credits=3)
    begin_turn(game)
    game.corp.chooses("Bladderwort", "Yes")
    assert (game.corp.credits, game.runner.hand) == (5, 4)


def test_cohort_guidance_program_advances_for_a_facedown_card_in_archives(game):
    title = "Cohort Guidance Program"
    game.corp.installs("Bellona", "remote2")
    sits_for_a_round(game, title)
    assert not any("Archives" in words for words in game.offers())
    game.corp.chooses(title, "+2")
    begin_turn(game)
    game.corp.chooses(title, "Archives")
    game.corp.chooses(title, "Remote 2")
    assert game.counters_on("Bellona") == {"advancement": 1}


def test_daily_quest_pays_nothing_in_the_turn_of_its_rez(game):
    game.corp.installs("Daily Quest")
    begin_turn(game)
    game.corp.rezzes("Daily Quest")
    assert (game.corp.credits, game.offers()) == (49, [])


def test_daily_quest_pays_whoever_holds_its_server(game):
    game.corp.sets_up("Daily Quest")
    game.runner.makes_a_run("remote1")
    game.runner.makes_a_run("remote1")
    begin_turn(game)
    assert (game.runner.credits, game.corp.gained_from("Daily Quest")) == (54, 0)
    game.runner.makes_a_run("hq")
    game.runner.makes_a_run("remote1", successful=False)
    begin_turn(game)
    assert (game.runner.credits, game.corp.gained_from("Daily Quest")) == (54, 3)


@pytest.mark.parametrize(
    ("title", "side", "clicks"), [("Director Haas", "corp", 4), ("Victoria Jenkins", "runner", 3)]
)
class TestAllottedClicks:
    def test_they_change_from_the_next_turn(self, game, title, side, clicks):
        game.corp.sets_up(title)
        assert (game.corp.clicks, game.offers()) == (2, [])
        game.pass_rounds()
        game.turn_of(side)
        assert game.view[side]["clicks"] == clicks

    def test_a_rez_that_is_entered_as_the_turn_begins_is_asked_about(
        self, game, title, side, clicks
    ):
        game.corp.installs(title)
        game.pass_rounds()
        game.turn_of(side)
        game.corp.rezzes(title)
        game.corp.chooses(title, "Yes")
        assert game.view[side]["clicks"] == clicks


def test_dr_keeling_shrinks_the_grip_each_turn(game):
    game.corp.sets_up("Dr. Vientiane Keeling")
    assert game.runner.hand_size == 4
    game.pass_rounds(2)
    assert (game.runner.hand_size, game.runner.hand) == (2, 3)
    game.corp.names("Dr. Vientiane Keeling", "trash")
    assert game.runner.hand_size == 5


def test_early_premiere_advances_a_card_in_a_root(game):
    game.corp.installs("Bellona", "remote2")
    game.corp.installs("Ice Wall", "remote2")
    sits_for_a_round(game, "Early Premiere")
    game.corp.chooses("Early Premiere", "−1")
    assert game.changes == {"corp credits": -1}
    assert game.counters_on("Bellona") == {"advancement": 1}


def test_executive_boot_camp_rezzes_ice_for_one_less(game):
    game.corp.installs("Enigma", "hq")
    sits_for_a_round(game, "Executive Boot Camp")
    game.corp.rezzes("Enigma")
    assert (game.changes, game.findings) == ({"corp credits": -2}, [])


def test_hearts_and_minds_moves_one_advancement_and_places_another(game):
    game.corp.installs("Bellona", "remote2")
    game.corp.installs("Ice Wall", "hq")
    game.put_on("Ice Wall", advancement=2)
    sits_for_a_round(game, "Hearts and Minds")
    game.corp.chooses("Hearts and Minds", "HQ")
    game.corp.chooses("Hearts and Minds", "Remote 2")
    assert game.counters_on("Ice Wall") == {"advancement": 1}
    assert game.counters_on("Bellona") == {"advancement": 2}


def test_janaina_saves_up_and_goes_back_to_hq(game):
    title = "janaina_jk_dumont_kindelan"
    game.corp.sets_up(title)
    game.pass_rounds(2)
    game.mark()
    game.corp.uses(title)
    assert game.changes == {"corp clicks": -1, "corp credits": 6, "corp hand": 1}
    game.corp.chooses(title, "install")
    game.corp.installs(title)
    assert game.changes == {"corp clicks": -1, "corp credits": 6}


def test_luana_campos_holds_bad_publicity_until_she_leaves(game):
    game.corp.has(bad_publicity=2)
    sits_for_a_round(game, "Luana Campos")
    game.corp.chooses("Luana Campos", "+3")
    assert game.changes == {"corp bad_publicity": -1, "corp credits": 3, "corp hand": 1}
    begin_turn(game)
    game.corp.chooses("Luana Campos", "+3")
    game.runner.runs("remote1")
    game.runner.names("Luana Campos", "trash")
    assert (game.corp.bad_publicity, game.runner.credits) == (2, 47)


def test_an_empty_marilyn_campaign_may_go_back_to_rd(game):
    game.corp.sets_up("Marilyn Campaign")
    game.pass_rounds(4)
    deck = game.corp.deck
    game.corp.chooses("Marilyn Campaign", "deck")
    assert (game.corp.deck, game.corp.pile) == (deck + 1, [])


def test_marked_accounts_pays_while_it_has_credits_and_stays(game):
    game.corp.sets_up("Marked Accounts")
    game.corp.uses("Marked Accounts")
    game.pass_rounds(4)
    assert (game.corp.credits, game.corp.pile) == (53, [])


def test_nihilo_agent_lends_a_tag_and_bad_publicity_three_times(game):
    game.corp.sets_up("Nihilo Agent")
    for _ in range(2):
        game.next_turn()
        assert (game.runner.tags, game.corp.bad_publicity) == (1, 1)
        game.next_turn()
        assert (game.runner.tags, game.corp.bad_publicity) == (0, 0)
    game.pass_rounds()
    assert (game.runner.tags, game.corp.bad_publicity, game.corp.pile) == (1, 1, ["Nihilo Agent"])


def test_plutus_costs_three_cards_and_replays_a_transaction(game):
    game.corp.plays("Hedge Fund")
    game.corp.sets_up("Plutus")
    assert game.corp.hand == 1
    begin_turn(game)
    game.mark()
    game.corp.chooses("Plutus", "play")
    game.corp.plays("Hedge Fund")
    assert (game.changes, game.corp.pile) == ({"corp credits": 4}, [])


def test_a_forfeit_that_was_entered_first_pays_for_plutus(game):
    game.corp.scores("Hostile Takeover")
    game.corp.names("Hostile Takeover", "forfeit")
    game.corp.sets_up("Plutus")
    assert (game.corp.points, game.corp.hand, game.offers()) == (0, 4, [])


def test_plutus_may_cost_an_agenda(game):
    game.corp.scores("Hostile Takeover")
    game.corp.sets_up("Plutus")
    game.corp.chooses("Plutus", "Forfeit")
    assert (game.corp.points, game.corp.hand) == (0, 4)


@pytest.mark.parametrize(
    ("words", "changes"), [("+5", {"corp credits": 5}), ("bad", {"corp bad_publicity": -1})]
)
def test_rex_campaign_ends_after_three_turns(game, words, changes):
    game.corp.has(bad_publicity=1)
    game.corp.sets_up("Rex Campaign")
    game.pass_rounds(3)
    game.mark()
    game.corp.chooses("Rex Campaign", words)
    assert (game.changes, game.corp.pile) == (changes, ["Rex Campaign"])


def test_superdeep_borehole_wins_on_the_sixth_turn(game):
    game.corp.sets_up("Superdeep Borehole")
    game.pass_rounds(5)
    assert (game.corp.bad_publicity, game.view["winner"]) == (5, None)
    game.pass_rounds()
    assert (game.view["winner"], game.view["won_by"]) == ("corp", "a card")


def test_a_trashed_superdeep_borehole_wins_nothing(game):
    sits_for_a_round(game, "Superdeep Borehole")
    game.runner.runs("remote1")
    game.runner.names("Superdeep Borehole", "trash")
    assert (game.corp.bad_publicity, game.view["winner"]) == (1, None)


def test_svyatogor_excavator_sells_another_card(game):
    game.corp.installs("Enigma", "hq")
    sits_for_a_round(game, "Svyatogor Excavator")
    game.corp.send("trash", server="hq", slot="ice")
    assert game.changes == {"corp credits": 3}


def test_tech_startup_installs_an_asset_from_rd(game):
    sits_for_a_round(game, "Tech Startup")
    deck = game.corp.deck
    game.corp.chooses("Tech Startup", "install")
    game.corp.installs("PAD Campaign")
    assert (game.changes, game.corp.deck, game.corp.pile) == ({}, deck - 1, ["Tech Startup"])


def test_wall_to_wall_gives_three_things_when_it_is_alone(game):
    game.corp.installs("Enigma", "hq")
    sits_for_a_round(game, "Wall to Wall")
    for words in ("draw", "advancement", "credit"):
        game.corp.chooses("Wall to Wall", words)
    assert game.changes == {"corp hand": 1, "corp credits": 1}
    assert (game.counters_on("Enigma"), game.offers()) == ({"advancement": 1}, [])


def test_wall_to_wall_gives_one_thing_beside_another_asset(game):
    game.corp.sets_up("PAD Campaign", "remote2")
    sits_for_a_round(game, "Wall to Wall")
    assert not any("advancement" in words for words in game.offers())
    game.corp.chooses("Wall to Wall", "hand")
    assert (game.changes, game.offers()) == ({"corp hand": 1}, [])
    assert game.copy_of("Wall to Wall") is None


def test_warm_reception_installs_a_card_and_may_derez_itself(game):
    sits_for_a_round(game, "Warm Reception")
    game.corp.chooses("Warm Reception", "install")
    game.corp.installs("Enigma", "hq")
    game.corp.chooses("Warm Reception", "derez")
    assert game.changes == {"corp hand": -1}
    assert not game.copy_of("Warm Reception")["faceup"]
