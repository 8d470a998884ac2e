"""The core rules, sentence by sentence: turns, actions and installs."""

import pytest

from assistant.rules.audience import PUBLIC, Audience
from tests.helpers.playing import Playing

VIOLATION, WARNING, GAP = "violation", "warning", "gap"


@pytest.fixture
def game():
    return Playing()


@pytest.fixture
def runners_turn(game):
    game.next_turn()
    return game


def test_the_corp_starts_with_its_mandatory_draw_made(game):
    assert (game.corp.clicks, game.corp.credits, game.corp.hand) == (3, 5, 6)
    assert (game.runner.clicks, game.runner.credits, game.runner.hand) == (0, 5, 5)
    assert (game.view["active"], game.view["winner"], game.findings) == ("corp", None, [])


def test_each_player_may_mulligan_once_and_the_corp_goes_first(game):
    game.corp.send("mulligan")
    game.runner.send("mulligan")
    assert (game.findings, game.corp.hand) == ([], 6)
    game.runner.send("mulligan")
    assert game.findings == [("mulligan", VIOLATION)]
    late, reversed_order = Playing(), Playing()
    late.corp.does("credit")
    late.runner.send("mulligan")
    reversed_order.runner.send("mulligan")
    reversed_order.corp.send("mulligan")
    assert late.findings == reversed_order.findings == [("mulligan", WARNING)]


def test_turns_alternate_with_three_and_four_clicks_and_discards_to_hand_size(game):
    game.corp.does("draw", 3)
    game.send("end_turn")
    assert (game.corp.hand, game.corp.unseen_discards, game.runner.clicks) == (5, 4, 4)
    game.runner.does("credit", 3)
    game.runner.does("draw")
    game.send("end_turn")
    assert (game.runner.credits, game.runner.hand, game.corp.hand) == (8, 5, 6)
    assert (game.view["turn"], game.corp.clicks, game.findings) == (2, 3, [])


def test_a_fourth_corp_action_is_flagged_and_still_recorded(game):
    game.corp.does("credit", 4)
    assert game.findings == [("no-clicks", VIOLATION)]
    assert (game.corp.credits, game.corp.clicks) == (9, 0)


def test_unspent_clicks_are_a_warning_and_put_the_credits_in_doubt(game):
    game.corp.does("credit", 2)
    game.send("end_turn")
    game.corp.send("spend", amount=11)
    assert game.findings == [("unspent-clicks", WARNING), ("no-credits", WARNING)]


def test_overspending_is_a_violation_unless_a_click_of_that_turn_went_unseen(game):
    game.corp.adjusts(credits=-2)
    game.corp.plays("Quarterly Windfall")
    assert (game.findings, game.corp.credits) == ([("no-credits", VIOLATION)], 8)
    game.send("end_turn")
    assert game.findings == [("no-credits", WARNING), ("unspent-clicks", WARNING)]


def test_with_a_camera_a_shortfall_is_proved_only_once_every_click_is_seen(game):
    game.next_turn()
    game.next_turn()
    game.corp.adjusts(credits=-2)
    game.corp.plays("Quarterly Windfall", scanned=True)
    assert game.findings == [("no-credits", WARNING)]
    game.corp.does("credit", 2)
    assert game.findings == [("no-credits", VIOLATION)]


def test_acting_out_of_turn_is_flagged_and_still_recorded(game):
    game.runner.does("credit")
    assert game.findings == [("out-of-turn", VIOLATION)]
    assert (game.runner.credits, game.view["active"], game.corp.clicks) == (6, "corp", 3)


def test_a_missed_end_of_turn_accuses_nobody_and_the_count_goes_on(game):
    game.corp.does("credit", 3)
    game.runner.does("credit", 4)
    game.corp.does("credit", ends_turn=True)
    assert game.findings == [("out-of-turn", WARNING)]
    assert (game.view["turn"], game.corp.clicks, game.corp.hand) == (2, 2, 6)


def test_a_second_tap_on_end_turn_does_not_end_the_opponents(game):
    game.corp.does("credit", 3)
    game.corp.send("end_turn")
    game.corp.send("end_turn")
    assert (game.view["active"], game.findings) == ("runner", [])


def test_ice_costs_one_for_each_piece_already_there_and_trashing_one_lowers_that(game):
    for _ in range(3):
        game.corp.installs(server="hq", slot="ice")
    assert (game.corp.credits, game.corp.hand) == (2, 3)
    game.corp.adjusts(clicks=1)
    game.corp.send("trash", server="hq", slot="ice", index=0)
    game.corp.installs("Velvet Rope", server="hq")
    assert (game.corp.credits, len(game.server("hq")["ice"]), game.findings) == (0, 3, [])


def test_advancing_costs_a_click_and_a_credit_and_scoring_is_free(game):
    game.corp.installs(server="remote1", slot="root")
    game.corp.advances("remote1", 2)
    game.send("score", "Pop-Up Embassy", server="remote1")
    assert (game.corp.points, game.corp.credits, game.corp.clicks, game.findings) == (1, 3, 0, [])
    assert [server["id"] for server in game.view["servers"]] == ["archives", "rd", "hq"]


def test_an_agenda_scored_too_soon_is_flagged(game):
    game.corp.installs(server="remote1", slot="root")
    game.corp.advances("remote1", 2)
    game.send("score", "Tidal Data Farm", server="remote1")
    assert (game.findings, game.corp.points) == ([("under-advanced", VIOLATION)], 2)


@pytest.mark.parametrize("order", [("Pop-Up Embassy", "Backup Generator Room"), (None, None)])
@pytest.mark.parametrize("rez_first", [True, False])
def test_advancements_find_the_agenda_beside_an_upgrade(game, order, rez_first):
    game.corp.adjusts(clicks=1)
    labels = [game.corp.installs(card, server="remote1", slot="root") for card in order]
    game.corp.advances("remote1", 2)
    if rez_first:
        game.send("rez", label=labels[1] or game.label("Backup Generator Room"), server="remote1")
    game.send("score", label=labels[0] or game.label("Pop-Up Embassy"), server="remote1")
    assert (game.findings, len(game.server("remote1")["root"])) == ([], 1)


def test_the_corp_scores_only_on_its_own_turn(runners_turn):
    runners_turn.corp.scores("Pop-Up Embassy")
    assert ("out-of-turn", VIOLATION) in runners_turn.findings


def test_only_a_card_that_says_so_may_be_advanced(game):
    game.corp.installs(server="remote1", slot="root")
    game.corp.advances("remote1")
    game.send("rez", "Overnight Call Centre", server="remote1")
    assert (game.findings, game.corp.credits) == ([("not-advanceable", WARNING)], 1)


@pytest.mark.parametrize(
    ("slot", "server", "turns_up", "card"),
    [
        ("root", "hq", "score", "Pop-Up Embassy"),
        ("root", "rd", "rez", "Vending Empire"),
        ("ice", "hq", "rez", "Petty Invoice"),
        ("ice", "remote1", "rez", "Vending Empire"),
        ("root", "remote1", "reveal", "Velvet Rope"),
    ],
)
def test_a_facedown_card_is_checked_when_it_turns_up(game, slot, server, turns_up, card):
    game.corp.installs(server=server, slot=slot)
    assert game.findings == []
    game.send(turns_up, card, server=server)
    assert ("illegal-install", VIOLATION) in game.findings


def test_after_a_missed_click_a_card_from_nowhere_is_only_a_gap(game):
    game.corp.installs(server="remote1", slot="ice")
    game.send("end_turn")
    game.send("rez", "Vending Empire", server="remote1")
    assert game.findings == [("unspent-clicks", WARNING), ("unseen-install", GAP)]


def test_a_slip_with_a_registered_card_is_told_only_to_the_corp_and_the_judge(game):
    game.corp.installs("Pop-Up Embassy", server="hq")
    assert game.findings == [("illegal-install", VIOLATION)]
    assert game.table.view(Audience("seat", 1))["findings"]
    assert game.table.view(Audience("seat", 2)) == game.table.view(PUBLIC)
    assert game.table.view(PUBLIC)["findings"] == []


def test_a_card_is_registered_just_before_or_just_after_its_install(game):
    game.send("register", "Pop-Up Embassy")
    game.corp.installs(server="remote1", slot="root")
    game.corp.installs(server="remote1", slot="ice")
    game.send("register", "Velvet Rope")
    server = game.server("remote1")
    assert server["root"][0]["card"] == "demo_popup_embassy"
    assert server["ice"][0]["card"] == "demo_velvet_rope"


def test_a_remote_holds_one_agenda_or_asset_and_any_number_of_upgrades(game):
    for card in ("Backup Generator Room", "Vending Empire", "The Janitor’s Keys"):
        game.corp.rezzes(card, "remote1")
    assert game.findings == []
    game.corp.installs(server="remote1", slot="root")
    game.send("rez", "Overnight Call Centre", server="remote1")
    assert game.findings == [("crowded-remote", WARNING)]


def test_a_second_region_in_a_server_or_a_second_unique_card_trashes_the_first(game):
    for server in ("hq", "rd", "hq"):
        game.corp.rezzes("Harbour Free Zone", server)
    for server in ("remote1", "remote2"):
        game.corp.rezzes("Auditor Okonkwo-Lind", server)
    assert game.corp.discard == ["demo_harbour_free_zone", "demo_auditor_okonkwolind"]
    assert (game.corp.hand_size, game.findings) == (7, [])


def test_a_second_console_trashes_the_first(runners_turn):
    runner = runners_turn.runner
    runner.adjusts(credits=4)
    runner.installs("Attic Mainframe")
    assert runner.memory == 7
    runner.installs("Lunchbox Deck")
    assert (runner.memory, runner.discard, runner.credits) == (5, ["demo_attic_mainframe"], 0)


def test_programs_must_fit_in_memory_by_the_next_click(runners_turn):
    runner = runners_turn.runner
    runner.adjusts(credits=9)
    first = runner.installs("Tunnel Borer")
    runner.installs("Rounding Error Farm")
    runner.installs("Head Cold")
    assert runners_turn.findings == [("memory", WARNING)]
    runner.send("trash", label=first)
    assert (runners_turn.findings, runner.memory_used) == ([], 3)


@pytest.mark.parametrize(("settings", "left"), [({}, 0), ({"purge_clicks": 1}, 2)])
def test_purging_removes_virus_counters(settings, left):
    game = Playing(settings=settings)
    game.next_turn()
    virus = game.runner.installs("Head Cold")
    game.runner.send("adjust", counter="virus", by=2, label=virus)
    game.next_turn()
    assert game.runner.rig[0]["counters"] == {"virus": 2}
    game.corp.does("purge")
    assert (game.runner.rig[0]["counters"], game.corp.clicks, game.findings) == ({}, left, [])


def test_a_tag_lets_the_corp_trash_a_resource_and_costs_two_to_remove(runners_turn):
    game = runners_turn
    resource = game.runner.installs("Allotment Shed")
    game.runner.adjusts(tags=2)
    game.runner.does("remove_tag")
    assert (game.runner.tags, game.runner.credits, game.runner.clicks) == (1, 3, 2)
    game.next_turn()
    game.corp.does("trash_resource", label=resource)
    assert (game.runner.rig, game.corp.credits, game.corp.clicks, game.findings) == ([], 3, 2, [])
    game.runner.adjusts(tags=-1)
    game.corp.does("trash_resource")
    assert game.findings == [("not-tagged", WARNING)]
