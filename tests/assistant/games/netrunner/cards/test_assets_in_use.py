"""Assets with paid abilities, and those that wait for a player's move."""

import pytest


def has_rezzed(game, title, advancements=0):
    """And the Corp has three clicks."""
    game.corp.sets_up(title)
    game.put_on(title, advancement=advancements)
    game.corp.has(clicks=3)
    game.mark()


@pytest.mark.parametrize(
    ("title", "words", "changes"),
    [
        ("Capital Investors", "", {"corp clicks": -1, "corp credits": 2}),
        ("Jackson Howard", "draw", {"corp clicks": -1, "corp hand": 2}),
        ("Melange Mining Corp.", "", {"corp clicks": -3, "corp credits": 7}),
        ("Roughneck Repair Squad", "", {"corp clicks": -3, "corp credits": 6}),
        ("Shannon Claire", "draw", {"corp clicks": -1, "corp hand": 1}),
        ("Zaibatsu Loyalty", "credit", {"corp credits": -1}),
    ],
)
def test_an_ability_that_can_be_used_again(game, title, words, changes):
    has_rezzed(game, title)
    for _ in range(2):
        game.corp.has(clicks=3)
        game.mark()
        game.corp.uses(title, words)
        assert game.changes == changes


@pytest.mark.parametrize(
    ("title", "changes"),
    [("Calvin B4L3Y", {"corp hand": 2}), ("Nanoetching Matrix", {"corp credits": 2})],
)
def test_an_ability_for_once_a_turn(game, title, changes):
    has_rezzed(game, title)
    game.corp.uses(title)
    assert (game.changes, game.offers()) == ({"corp clicks": -1, **changes}, [])
    game.pass_rounds()
    assert len(game.offers(title)) == 1


@pytest.mark.parametrize(
    ("title", "advancements", "words", "changes"),
    [
        ("Bass CH1R180G4", 0, "", {"corp clicks": 1}),
        ("Charlotte Caçador", 2, "", {"corp credits": 3}),
        ("Contract Killer", 2, "meat", {"corp clicks": -1, "runner hand": -2}),
        ("Contract Killer", 2, "connection", {"corp clicks": -1}),
        ("Executive Boot Camp", 0, "", {"corp credits": -1, "corp hand": 1}),
        ("GRNDL Refinery", 3, "", {"corp clicks": -1, "corp credits": 12}),
        ("Reversed Accounts", 2, "", {"corp clicks": -1, "runner credits": -8}),
        ("Ronin", 4, "", {"corp clicks": -1, "runner hand": -3}),
        ("Shannon Claire", 0, "R&D", {}),
        ("Shannon Claire", 0, "Archives", {}),
        ("Zaibatsu Loyalty", 0, "trash", {}),
    ],
)
def test_an_ability_that_trashes_the_asset(game, title, advancements, words, changes):
    has_rezzed(game, title, advancements)
    game.corp.uses(title, words)
    assert (game.changes, game.corp.pile) == (changes, [title])


@pytest.mark.parametrize(
    ("title", "advancements"),
    [("Contract Killer", 1), ("Drago Ivanov", 1), ("Ronin", 3), ("Security Subcontract", 0)],
)
def test_an_ability_that_is_not_ready_is_not_offered(game, title, advancements):
    has_rezzed(game, title, advancements)
    assert game.offers() == []


@pytest.mark.parametrize(
    ("title", "uses", "credits"), [("Private Contracts", 7, 14), ("Regolith Mining License", 5, 15)]
)
def test_an_asset_is_emptied_by_clicks(game, title, uses, credits):
    has_rezzed(game, title)
    game.corp.has(clicks=uses)
    for _ in range(uses):
        game.corp.uses(title)
    assert (game.corp.gained_from(title), game.corp.clicks) == (credits, 0)
    assert game.corp.pile == [title]


@pytest.mark.parametrize(
    ("title", "drawn", "most"), [("Jackson Howard", 0, 3), ("Spin Doctor", 2, 2)]
)
def test_an_asset_leaves_the_game_to_refill_rd(game, title, drawn, most):
    game.corp.has(hand=9)
    game.pass_rounds()
    game.corp.sets_up(title)
    assert game.corp.hand == 5 + drawn
    deck = game.corp.deck
    game.corp.uses(title, "remove")
    assert len(game.offers(title)) == most + 1
    game.corp.chooses(title, f"+{most}")
    assert (game.corp.deck, game.corp.pile, game.copy_of(title)) == (deck + most, [], None)


@pytest.mark.parametrize(
    ("title", "sizes"), [("Cybernetics Court", (9, 5)), ("Mental Health Clinic", (5, 6))]
)
def test_an_asset_changes_a_hand_size(game, title, sizes):
    has_rezzed(game, title)
    assert (game.corp.hand_size, game.runner.hand_size) == sizes


def test_b_1001_spends_a_tag_to_end_a_run_on_another_server(game):
    has_rezzed(game, "B-1001")
    game.runner.runs("hq")
    assert game.offers() == []
    game.runner.has(tags=1)
    game.runner.runs("remote1")
    assert game.offers() == []
    game.runner.runs("hq")
    game.corp.uses("B-1001")
    assert (game.runner.tags, game.view["run"]) == (0, None)


@pytest.mark.parametrize("entered", ["before", "after", "never"])
def test_corporate_town_costs_one_agenda_however_it_is_entered(game, entered):
    game.corp.scores("Hostile Takeover")
    game.corp.scores("Offworld Office")
    if entered == "before":
        game.corp.names("Hostile Takeover", "forfeit")
    game.corp.sets_up("Corporate Town")
    if entered == "after":
        game.corp.names("Hostile Takeover", "forfeit")
    if entered == "never":
        game.corp.chooses("Corporate Town", "Hostile Takeover")
    assert (game.corp.points, game.offers(), game.corp.unsure) == (2, [], [])


@pytest.mark.parametrize("title", ["Corporate Town", "Plutus"])
def test_a_rez_that_ignores_all_costs_takes_no_agenda(game, title):
    game.corp.scores("Hostile Takeover")
    game.corp.installs(title, "remote2")
    has_rezzed(game, "elizas_toybox")
    game.corp.uses("elizas_toybox")
    game.corp.rezzes(title)
    if title == "Plutus":
        game.corp.chooses(title, "ignored")
    assert (game.changes, game.corp.unsure) == ({"corp clicks": -3}, [])


def test_cybersand_harvester_saves_for_installs(game):
    title = "Cybersand Harvester"
    has_rezzed(game, title)
    game.runner.meets("Enigma")
    game.step("end")
    assert game.counters_on(title) == {"hosted_credits": 2}
    game.corp.installs("Ice Wall", "hq")
    assert (game.corp.credits, game.counters_on(title)) == (45, {"hosted_credits": 1})
    game.corp.uses(title)
    assert (game.corp.credits, game.corp.pile) == (46, [title])


def test_drago_ivanov_tags_only_in_the_corps_turn(game):
    has_rezzed(game, "Drago Ivanov", 4)
    game.corp.uses("Drago Ivanov")
    assert game.changes == {"runner tags": 1}
    assert game.counters_on("Drago Ivanov") == {"advancement": 2}
    game.next_turn()
    assert game.offers() == []


@pytest.mark.parametrize(("is_iced", "grip"), [(False, 3), (True, 5)])
def test_front_company_guards_archives_once_a_turn(game, is_iced, grip):
    has_rezzed(game, "Front Company")
    if is_iced:
        game.corp.installs("Enigma")
    game.runner.makes_a_run("hq")
    assert game.runner.hand == 5
    game.runner.makes_a_run("archives")
    game.runner.makes_a_run("archives")
    assert game.runner.hand == grip


def test_humanoid_resources_is_a_whole_turn(game):
    has_rezzed(game, "Humanoid Resources")
    game.corp.uses("Humanoid Resources")
    game.corp.installs("Enigma", "hq")
    game.corp.installs("Ice Wall", "hq")
    game.corp.send("play", "Hedge Fund")
    assert game.changes == {"corp clicks": -3, "corp credits": 4 - 1 + 4}
    assert game.corp.pile == ["Humanoid Resources", "Hedge Fund"]


def test_magistrate_revontulet_costs_the_runner_for_every_agenda(game):
    has_rezzed(game, "Magistrate Revontulet")
    game.runner.steals("Offworld Office")
    assert game.runner.credits == 47
    game.runner.has(credits=2)
    game.corp.scores("Above the Law")
    assert game.runner.credits == 0


def test_moon_pool_turns_agendas_from_hq_into_advancements(game):
    game.corp.installs("Bellona", "remote2")
    has_rezzed(game, "Moon Pool")
    deck = game.corp.deck
    game.corp.uses("Moon Pool")
    for words in ("−2 cards in hand", "+2 cards in the deck", "Remote 2", "Remote 2"):
        game.corp.chooses("Moon Pool", words)
    assert (game.changes, game.corp.deck) == ({"corp hand": -2}, deck + 2)
    assert (game.counters_on("Bellona"), game.offers()) == ({"advancement": 2}, [])


def test_phat_gioan_does_damage_for_the_first_agenda_of_a_turn(game):
    title = "phat_gioan_baotixita"
    has_rezzed(game, title)
    game.pass_rounds(2)
    game.runner.steals("Hostile Takeover")
    assert len(game.offers(title)) == 3
    game.corp.chooses(title, "3 net")
    game.runner.steals("Hostile Takeover")
    assert (game.runner.hand, game.counters_on(title), game.offers()) == (2, {"power": 1}, [])


def test_prana_condenser_stores_net_damage(game):
    title = "prana_condenser"
    has_rezzed(game, title)
    game.corp.scores("Azef Protocol")
    assert game.view["offers"] == []
    game.corp.scores("Fujii Asset Retrieval")
    game.corp.chooses(title, "prevent")
    assert game.changes == {"corp points": 3, "corp credits": 3, "runner hand": -1}
    game.corp.has(clicks=2)
    game.mark()
    game.corp.uses(title)
    assert (game.changes, game.offers()) == ({"corp clicks": -2, "runner hand": -1}, [])


def test_roughneck_repair_squad_may_remove_bad_publicity(game):
    game.corp.has(bad_publicity=2)
    has_rezzed(game, "Roughneck Repair Squad")
    game.corp.uses("Roughneck Repair Squad")
    game.corp.chooses("Roughneck Repair Squad", "bad publicity")
    assert game.corp.bad_publicity == 1


def test_security_subcontract_sells_rezzed_ice(game):
    game.runner.meets("Enigma")
    game.step("end")
    has_rezzed(game, "Security Subcontract")
    game.corp.uses("Security Subcontract")
    game.corp.names("Enigma", "trash")
    assert (game.changes, game.offers()) == ({"corp clicks": -1, "corp credits": 4}, [])


def test_storgotic_resonator_charges_once_a_turn(game):
    title = "Storgotic Resonator"
    has_rezzed(game, title)
    game.corp.scores("Sting!")
    game.corp.chooses(title, "faction")
    game.mark()
    game.corp.uses(title)
    assert (game.changes, game.offers()) == ({"corp clicks": -1, "runner hand": -1}, [])


def test_sundew_pays_for_the_runners_first_click_only(game):
    has_rezzed(game, "Sundew")
    game.corp.does("draw")
    game.runner.does("credit")
    game.runner.makes_a_run("remote1")
    assert game.changes["corp credits"] == 2


@pytest.mark.parametrize("by_an_event", [False, True])
@pytest.mark.parametrize(("server", "credits"), [("remote1", 0), ("hq", 2)])
def test_sundew_pays_nothing_if_that_click_runs_on_it(game, by_an_event, server, credits):
    has_rezzed(game, "Sundew")
    if by_an_event:
        game.runner.plays("Dirty Laundry")
    game.runner.makes_a_run(server)
    game.runner.does("credit")
    assert game.changes.get("corp credits", 0) == credits


def test_synchrocyclotron_saves_a_click_on_the_first_double(game):
    has_rezzed(game, "Synchrocyclotron")
    game.corp.plays("Blue Level Clearance")
    assert game.corp.clicks == 2
    game.corp.plays("Blue Level Clearance")
    assert game.corp.clicks == 0


@pytest.mark.parametrize("title", ["Team Sponsorship", "The Powers That Be"])
@pytest.mark.parametrize(("source", "changes"), [("hand", {"corp hand": -1}), ("discard", {})])
def test_a_score_brings_a_free_install(game, title, source, changes):
    game.corp.installs("Ice Wall", "hq")
    has_rezzed(game, title)
    game.corp.scores("Above the Law")
    game.corp.chooses(title, "install")
    game.corp.installs("Enigma", "hq", source=source)
    assert game.changes == {"corp points": 2, **changes}


def test_the_board_lowers_each_stolen_agenda_until_it_is_trashed(game):
    game.corp.scores("Hostile Takeover")
    has_rezzed(game, "The Board")
    game.runner.steals("Offworld Office")
    game.runner.steals("Offworld Office")
    assert (game.corp.points, game.runner.points) == (1, 2)
    game.runner.runs("remote1")
    game.runner.names("The Board", "trash")
    assert game.runner.points == 6


def test_tiered_subscription_pays_for_the_first_run_of_a_turn(game):
    has_rezzed(game, "Tiered Subscription")
    game.runner.makes_a_run("hq", successful=False)
    game.runner.makes_a_run("rd")
    assert game.changes["corp credits"] == 1


def test_turtlebacks_pays_for_new_remotes_only(game):
    has_rezzed(game, "Turtlebacks")
    game.corp.installs("Enigma", "remote2")
    game.corp.installs("PAD Campaign", "remote2")
    game.corp.installs("Ice Wall", "hq")
    assert game.changes["corp credits"] == 1


def test_vaporframe_fabricator_installs_for_nothing_once_a_turn(game):
    game.corp.installs("Ice Wall", "hq")
    has_rezzed(game, "Vaporframe Fabricator")
    game.corp.uses("Vaporframe Fabricator")
    game.corp.installs("Enigma", "hq")
    assert (game.changes, game.offers()) == ({"corp clicks": -1, "corp hand": -1}, [])


def test_vera_trashes_from_the_grip_and_never_flatlines(game):
    title = "Vera Ivanovna Shuyskaya"
    has_rezzed(game, title)
    game.runner.has(hand=1)
    game.runner.steals("Hostile Takeover")
    game.corp.chooses(title, "card")
    assert (game.runner.hand, game.runner.damage) == (0, 0)
    game.corp.scores("Above the Law")
    assert game.offers() == []


def test_wage_workers_gives_a_click_for_the_third_action_of_a_kind(game):
    has_rezzed(game, "Wage Workers")
    game.corp.does("credit", 2)
    game.corp.does("draw")
    assert game.corp.clicks == 0
    game.corp.does("credit", 3)
    assert game.corp.clicks == 1
    game.corp.does("credit")
    assert game.corp.clicks == 0


def test_working_prototype_counts_every_rez(game):
    title = "Working Prototype"
    has_rezzed(game, title)
    game.corp.sets_up("PAD Campaign", "remote2")
    assert (game.counters_on(title), len(game.offers())) == ({"power": 2}, 1)
    game.put_on(title, power=6)
    game.mark()
    game.corp.uses(title, "+3")
    game.corp.uses(title, "+6")
    assert (game.changes, game.counters_on(title)) == ({"corp clicks": -2, "corp credits": 9}, {})


def test_worlds_plaza_installs_an_asset_and_rezzes_it_for_two_less(game):
    has_rezzed(game, "Worlds Plaza")
    game.corp.uses("Worlds Plaza")
    game.corp.sets_up("Adonis Campaign")
    assert game.changes == {"corp clicks": -1, "corp hand": -1, "corp credits": -2}
    assert game.findings == []


def test_rashida_is_trashed_for_credits_and_cards(game):
    game.corp.sets_up("Rashida Jaheem")
    game.pass_rounds()
    game.mark()
    game.corp.chooses("Rashida Jaheem")
    assert (game.changes, game.corp.pile) == (
        {"corp credits": 3, "corp hand": 3},
        ["Rashida Jaheem"],
    )
