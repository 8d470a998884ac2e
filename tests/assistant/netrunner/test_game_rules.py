"""The core rules, sentence by sentence."""

import pytest

from assistant.audience import PUBLIC, Audience
from assistant.errors import InputError
from tests.playing import DEMO, Playing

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


def test_a_run_step_by_step(game):
    game.corp.installs(server="remote1", slot="ice")
    game.corp.installs(server="remote1", slot="ice")
    game.corp.installs(server="remote1", slot="root")
    game.corp.adjusts(bad_publicity=2)
    game.send("end_turn")

    def now():
        return tuple(game.view["run"][key] for key in ("phase", "ice", "may_jack_out"))

    game.send("run", server="remote1")
    assert now() == ("approach", 1, False)
    game.send("step", step="continue")  # unrezzed, so it is passed
    assert now() == ("approach", 0, True)
    game.send("rez", "Velvet Rope")
    assert now() == ("encounter", 0, False)
    game.runner.send("spend", amount=1)
    game.send("step", step="continue")
    assert now() == ("server", None, True)
    game.send("step", step="continue")
    game.runner.send("trash", "Vending Empire")
    assert (game.runner.credits, game.corp.credits, game.runner.clicks) == (3, 3, 3)
    assert (game.server("remote1")["root"], game.findings) == ([], [])


def test_bad_publicity_credits_end_with_the_run(runners_turn):
    runners_turn.corp.adjusts(bad_publicity=3)
    runners_turn.send("run", server="hq")
    runners_turn.runner.installs("Toffee Hammer")
    assert (runners_turn.view["run"], runners_turn.runner.credits) == (None, 3)


def test_the_runner_cannot_jack_out_at_the_first_ice_nor_the_corp_rez_ice_outside_a_run(game):
    game.corp.installs(server="hq", slot="ice")
    game.next_turn()
    game.send("run", server="hq")
    game.send("step", step="jack_out")
    game.send("rez", "Velvet Rope", server="hq")
    assert game.findings == [("jack-out", WARNING), ("rez-timing", WARNING)]


def test_a_stolen_agenda_is_counted_out_of_its_server():
    game = Playing(settings={"deck_sizes": {"corp": 30}})
    game.corp.does("draw")
    game.corp.installs(server="remote1", slot="root")
    game.next_turn()
    for server in ("hq", "rd", "archives", "remote1"):
        game.runner.steals("Pop-Up Embassy", server)
    assert (game.corp.hand, game.corp.deck, game.corp.unseen_discards) == (4, 22, 0)
    assert (game.runner.points, len(game.view["servers"]), game.findings) == (4, 3, [])


@pytest.mark.parametrize(("runner", "outcome"), [(3, "5 against 4: succ"), (4, "5 against 5: uns")])
def test_a_trace_succeeds_only_above_the_link(runners_turn, runner, outcome):
    runners_turn.runner.installs("Allotment Shed")
    runners_turn.send("trace", base=3, corp=2, runner=runner)
    assert outcome in runners_turn.table.log(PUBLIC)[0]["text"]
    assert (runners_turn.corp.credits, runners_turn.runner.credits) == (3, 5 - runner)


@pytest.mark.parametrize(("kind", "size"), [("net", 5), ("meat", 5), ("core", 0), ("brain", 0)])
def test_only_damage_above_the_grip_flatlines(game, kind, size):
    game.send("damage", kind=kind, amount=5)
    assert (game.runner.hand, game.runner.hand_size, game.view["winner"]) == (0, size, None)
    game.send("damage", kind=kind, amount=1)
    assert (game.view["winner"], game.view["won_by"], game.findings) == ("corp", "flatline", [])


def test_a_negative_hand_size_flatlines_at_the_runners_discard_step(game):
    game.runner.adjusts(hand=1)
    game.send("damage", kind="core", amount=6)
    game.next_turn()
    assert game.view["winner"] is None
    game.next_turn()
    assert game.view["winner"] == "corp"


def test_a_flatline_by_a_doubtful_count_is_taken_back_if_play_goes_on(runners_turn):
    runners_turn.runner.installs("24-Hour Launderette")
    runners_turn.send("damage", kind="net", amount=5)
    assert runners_turn.view["winner"] == "corp"
    assert runners_turn.findings == [("doubtful-ending", WARNING)]
    runners_turn.runner.does("draw")
    assert (runners_turn.view["winner"], runners_turn.findings) == (None, [])


def test_the_corp_loses_only_when_it_must_draw_from_an_empty_deck():
    game = Playing(settings={"deck_sizes": {"corp": 7, "runner": 5}})
    game.corp.does("draw")
    game.next_turn()
    game.runner.does("draw")
    assert (game.corp.deck, game.runner.hand, game.view["winner"]) == (0, 5, None)
    game.next_turn()
    assert (game.view["winner"], game.view["won_by"]) == ("runner", "empty R&D")


@pytest.mark.parametrize(("settings", "winner"), [({}, None), ({"target": 6}, "runner")])
def test_seven_points_win_or_six_in_a_draft(settings, winner):
    game = Playing(settings=settings)
    game.next_turn()
    game.runner.steals("Second Moon Survey")
    game.runner.steals("Second Moon Survey")
    assert game.view["winner"] == winner
    game.send("steal", "Pop-Up Embassy")
    game.runner.does("credit", 2)
    assert (game.view["winner"], game.findings) == ("runner", [("game-over", WARNING)])


def test_a_forfeited_agenda_is_worth_nothing_and_scores_may_go_below_zero(game):
    game.corp.send("forfeit", label=game.corp.scores("Tidal Data Farm"))
    game.corp.adjusts(points=-1)
    assert (game.corp.points, game.corp.scored, game.findings) == (-1, [], [])


@pytest.mark.parametrize(("stolen", "winner"), [(0, "corp"), (1, "draw"), (2, "runner")])
def test_at_time_the_turn_is_finished_and_the_opponent_takes_one_more(game, stolen, winner):
    game.corp.scores("Pop-Up Embassy")
    game.send("time")
    game.next_turn()
    for _ in range(stolen):
        game.runner.steals("Pop-Up Embassy")
    assert (game.view["winner"], game.view["turns_left"]) == (None, 1)
    game.next_turn()
    assert (game.view["winner"], game.view["won_by"]) == (winner, "time")


def test_a_card_or_a_copy_from_outside_the_registered_deck_is_flagged():
    game = Playing(decks={"corp": {DEMO.require("Petty Invoice").id: 1, "filler": 39}})
    game.corp.adjusts(clicks=2)
    game.corp.plays(None, label=game.corp.plays("Petty Invoice"))
    assert game.findings == []
    game.corp.plays("Petty Invoice")
    game.corp.plays("Brainstorm Retreat")
    assert game.findings == [("not-in-deck", VIOLATION)] * 2


def test_an_unknown_label_is_a_gap_and_nothing_after_it_is_a_violation(game):
    game.corp.plays(None, label="never printed")
    game.corp.does("credit", 3)
    assert game.findings == [("unknown-card", GAP), ("no-clicks", WARNING)]


def test_a_settled_finding_stays_settled_when_the_next_one_comes(game):
    game.corp.does("credit", 4)
    game.send("settle", finding=game.view["findings"][0]["id"])
    game.corp.does("credit")
    assert [finding["settled"] for finding in game.view["findings"]] == [True, False]


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ({"type": "action", "side": "judge", "action": "credit"}, "side"),
        ({"type": "install", "side": "corp", "label": "x"}, "server"),
        ({"type": "install", "side": "corp", "server": "hq"}, "slot"),
        ({"type": "run", "server": "remote0"}, "server"),
        ({"type": "steal"}, "label"),
        ({"type": "damage", "kind": "net", "amount": -1}, "amount"),
        ({"type": "adjust", "side": "corp", "counter": "luck", "by": 1}, "counter"),
        ({"type": "rename", "seat": 3, "name": "C"}, "seat"),
    ],
)
def test_a_malformed_event_is_refused_with_its_cause(game, event, cause):
    game.events.append(event)
    with pytest.raises(InputError, match=cause):
        _ = game.table
