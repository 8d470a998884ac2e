"""Runoff's Runners and the game's end, in the order of the text, and then the rulings."""

from collections import Counter

import pytest

from assistant.rules.audience import PUBLIC
from tests.helpers.runoff import CARDS, LUMEN, MERIDIAN, VERDANT, Playing, ids

ICE = "Container Stack"


@pytest.fixture
def game():
    return Playing()


@pytest.fixture
def turn(game):
    """The Runners' part of the first turn."""
    game.corps_pass()
    return game


def listed(game, deck):
    return Counter({game.header.card(c).title: n for c, n in game.header.decks[deck].items()})


def arrange(game, *servers):
    """Each server gets (ice, property) cards."""
    for number, (ice, held) in enumerate(servers, 1):
        for title in [ICE] * ice + ["Night Shift"] * held:
            drawn_to = game.draws(title)
            game.send("move", corp=MERIDIAN, card=CARDS[title].id, server=drawn_to, to=number)


def test_players_trade_freely_even_before_the_corps_play(game):
    game.holds("Hitchhiker")
    game.send("trade", seat=1, to_seat=2, card=CARDS["Hitchhiker"].id)
    assert (game.seat(1)["hand"], game.seat(2)["hand"]) == ([], ids("Hitchhiker"))
    assert (game.seat(1)["hand_size"], game.seat(2)["hand_size"], game.findings) == (4, 6, [])


def test_actions_are_three_kinds_with_no_budget(turn):
    turn.installs("Night Shift", "Night Shift", "Bolt Cutters")
    turn.send("adjust", seat=1, counter="credits", by=2)
    turn.send("draw", seat=1)
    turn.runs(successful=False)
    turn.installs("Surge Protector")
    assert (turn.seat()["credits"], turn.seat()["hand_size"], turn.findings) == (7, 2, [])


def test_a_successful_run_steals_all_the_property_in_that_server_and_leaves_its_ice(game):
    arrange(game, (1, 2), (0, 1))
    game.runs(successful=True)
    assert game.seat()["stolen"] == ids("Night Shift", "Night Shift")
    assert game.servers()[:2] == [
        {"ice": ids(ICE), "property": []},
        {"ice": [], "property": ids("Night Shift")},
    ]


def test_an_unsuccessful_run_steals_nothing(game):
    arrange(game, (1, 1))
    game.runs(successful=False)
    assert (game.seat()["stolen"], game.servers()[0]["property"]) == ([], ids("Night Shift"))


def test_a_freed_character_joins_the_player_of_its_faction_whoever_ran(game):
    game.frees("Solder", seat=1)
    assert game.runners(1) == {"Juno Marsh": "ran"}
    assert game.runners(2) == {"Odile Farrow": "ready", "Solder": "ready"}
    assert game.seat(1)["stolen"] == []


def test_stolen_cards_are_installed_at_once_for_free_or_kept(game):
    game.draws(ICE)
    game.draws("Hitchhiker")
    game.draws("Night Shift")
    game.runs(successful=True)
    game.installs("Hitchhiker")
    game.send("keep", seat=1)
    seat = game.seat()
    assert (seat["rig"], seat["hand"], seat["stolen"]) == (
        ids("Hitchhiker"),
        ids("Night Shift"),
        [],
    )
    assert (seat["credits"], seat["hand_size"], game.codes) == (5, 6, [])


def test_cards_are_installed_from_the_hand_for_free_during_the_players_turn(turn):
    turn.holds("Hitchhiker", "Night Shift")
    turn.installs("Hitchhiker")
    assert (turn.seat()["credits"], turn.seat()["hand_size"], turn.findings) == (5, 4, [])
    turn.send("end_turn", seat=1)
    turn.installs("Night Shift")
    assert turn.findings == [("out-of-turn", "warning")]
    assert turn.seat()["rig"] == ids("Hitchhiker", "Night Shift")


def test_memory_limits_a_rig_until_it_is_put_right(turn):
    turn.installs("Hitchhiker", "Hitchhiker")
    assert turn.findings == []
    turn.installs("Bolt Cutters")
    assert turn.findings == [("memory", "warning")]
    turn.installs("Piggyback Board")
    assert (turn.seat()["memory"], turn.findings) == ({"used": 5, "limit": 5}, [])
    turn.send("trash", seat=1, card=CARDS["Piggyback Board"].id)
    assert turn.codes == ["memory"]
    turn.send("adjust", seat=1, counter="memory", by=1)
    assert turn.codes == []


def test_a_runners_own_memory_counts_while_they_live(turn):
    assert turn.seat(2)["memory"]["limit"] == 5
    turn.send("damage", seat=2, kind="core")
    assert turn.seat(2)["memory"]["limit"] == 4


def test_a_second_console_or_unique_card_trashes_the_older(turn):
    turn.installs("Rucksack Rig", "Old Man Semaphore", "Biscuit-Tin Cluster")
    assert "Trash the older Rucksack Rig: a rig has one console." in turn.last_line
    turn.installs("Old Man Semaphore")
    turn.installs("Old Man Semaphore", seat=2)
    assert turn.seat()["rig"] == ids("Biscuit-Tin Cluster", "Old Man Semaphore")
    assert turn.view()["heap"] == ids("Rucksack Rig", "Old Man Semaphore")


def test_only_resources_hardware_and_programs_are_installed(turn):
    turn.installs("Pilgrim")
    assert (turn.seat()["rig"], turn.codes) == ([], ["not-installable"])


def test_each_runner_on_a_roster_makes_one_run_a_turn(game):
    game.frees("Pilgrim")
    game.runs("Pilgrim", successful=False)
    assert game.codes == []
    game.next_turn()
    game.runs("Juno Marsh", successful=False)
    assert (game.runners(), game.codes) == ({"Juno Marsh": "ran", "Pilgrim": "ready"}, [])
    game.runs("Juno Marsh", successful=False)
    assert game.codes == ["second-run"]


@pytest.mark.parametrize("runner", ["Pilgrim", "Odile Farrow"])
def test_nobody_else_runs_for_a_player(turn, runner):
    turn.runs(runner, seat=1)
    turn.send("damage", seat=1, kind="net", runner=CARDS[runner].id)
    assert (turn.findings, turn.seat()["run"]) == ([("not-on-roster", "warning")], None)


@pytest.mark.parametrize("kind", ["net", "meat"])
def test_net_and_meat_damage_end_the_run_and_cost_the_lead_runner_as_many_turns(game, kind):
    game.frees("Pilgrim")
    game.runs("Pilgrim")
    game.send("damage", seat=1, kind=kind, amount=2)
    assert game.seat()["run"] is None
    states = []
    for _ in range(3):
        game.next_turn()
        states.append(list(game.runners().values()))
    assert states == [["ready", "offline"], ["ready", "offline"], ["ready", "ready"]]


def test_damage_before_the_corps_have_drawn_costs_this_turn(game):
    game.send("damage", seat=1, kind="net")
    game.corps_pass()
    assert game.runners() == {"Juno Marsh": "offline"}
    game.next_turn()
    assert game.runners() == {"Juno Marsh": "ready"}


def test_a_run_while_offline_is_flagged(turn):
    turn.send("damage", seat=1, kind="net")
    turn.next_turn()
    turn.runs(successful=False)
    assert turn.findings == [("offline", "warning")]


@pytest.mark.parametrize("kind", ["brain", "core"])
def test_brain_damage_kills_the_lead_runner(game, kind):
    game.frees("Pilgrim")
    game.runs("Pilgrim")
    game.send("damage", seat=1, kind=kind)
    game.next_turn()
    assert game.runners() == {"Juno Marsh": "ready", "Pilgrim": "dead"}


@pytest.mark.parametrize(("named", "severity"), [("Juno Marsh", "violation"), (None, "warning")])
def test_a_dead_runners_run_is_a_violation_only_if_the_damage_named_them(game, named, severity):
    game.frees("Pilgrim")  # whose own run may come next, and go unrecorded
    game.send("damage", seat=1, kind="core", runner=named and CARDS[named].id)
    game.next_turn()
    game.runs("Juno Marsh")
    assert game.findings[-1] == ("dead-runner", severity)


def test_a_run_that_two_people_tap_is_one_run(turn):
    turn.runs("Juno Marsh")
    turn.runs("Juno Marsh", successful=False)
    assert turn.findings == []


def test_a_success_whose_run_was_never_recorded_is_a_gap(turn):
    turn.send("run_end", seat=1, successful=True)
    assert turn.findings == [("unseen-run", "gap")]


@pytest.mark.parametrize("players", [1, 2])
def test_an_end_of_turn_that_is_tapped_after_the_next_draw_costs_no_turn(players):
    game = Playing(players)
    game.corps_pass()
    game.draws(ICE)
    game.send("end_turn", seat=1)
    game.corps_pass()
    game.runs(successful=False)
    assert (game.view()["turn"], game.findings) == (2, [])


def test_the_game_ends_when_a_player_has_nobody_left_to_free_and_captives_score_a_quarter(game):
    game.draws("Solder", LUMEN)
    game.frees("Pilgrim")
    assert game.view()["result"] is None
    game.frees("Wren Adeyemi")
    assert game.view()["result"] == {"why": "Amber has no Runner left to free.", "winners": [1]}
    assert [seat["score"] for seat in game.view(PUBLIC)["seats"]] == [3, 1.5]


def test_killed_runners_count_towards_the_end_but_not_the_score(game):
    game.frees("Pilgrim")
    game.send("damage", seat=1, kind="core", runner=CARDS["Pilgrim"].id)
    game.send("damage", seat=1, kind="core", runner=CARDS["Juno Marsh"].id)
    assert game.view()["result"] is None  # Blue can still free Amber's last Runner
    game.frees("Wren Adeyemi", seat=2)
    assert [seat["score"] for seat in game.view()["seats"]] == [1, 1.5]
    assert game.view()["result"]["winners"] == [2]


def test_the_game_ends_when_nobody_can_run_again_and_a_tie_is_shared(turn):
    turn.send("damage", seat=1, kind="core")
    turn.send("damage", seat=2, kind="net", amount=9)
    assert turn.view()["result"] is None
    turn.send("damage", seat=2, kind="core")
    assert turn.view()["result"]["winners"] == [1, 2]
    assert [seat["score"] for seat in turn.view()["seats"]] == [0.5, 0.5]


def test_play_after_the_end_changes_no_score(turn):
    turn.send("end_game")
    turn.frees("Pilgrim")
    assert ([seat["score"] for seat in turn.view()["seats"]], turn.codes) == (
        [1.5, 1.5],
        ["game-over"],
    )


def test_an_empty_deck_skips_its_draw(game):
    for _ in range(listed(game, MERIDIAN).total()):
        game.draws(ICE)
    game.send("skip_draw", corp=LUMEN, deck="own", empty=True)
    game.send("end_turn")
    own = [step["corp"] for step in game.view()["due"] if step["deck"] == "own"]
    assert (own, len(game.view()["due"])) == ([VERDANT], 4)


def test_players_start_with_five_credits_and_income_is_a_setting():
    game = Playing(income=3)
    assert game.seat()["credits"] == 5
    game.next_turn()
    assert game.seat()["credits"] == 8
    game.send("adjust", seat=1, counter="credits", by=-9)
    assert game.codes == ["no-credits"]


def test_the_turn_passes_when_every_player_with_a_runner_has_ended_it():
    game = Playing(3)
    game.corps_pass()
    game.send("damage", seat=3, kind="core")
    game.send("end_turn", seat=2)
    assert game.state.stage == "Turn 1: Runners"
    game.send("end_turn", seat=1)
    assert game.state.stage == "Turn 2: Corps"


def test_the_next_draw_begins_a_turn_that_nobody_ended(turn):
    turn.runs()
    turn.draws(ICE)
    assert (turn.state.stage, turn.runners()) == ("Turn 2: Corps", {"Juno Marsh": "ready"})
    assert turn.findings == [("open-run", "gap")]


def test_a_draw_that_was_never_seen_is_only_a_gap(game):
    game.draws(ICE)
    game.runs(successful=False)
    game.send("end_turn")
    assert game.findings == [("missed-draw", "gap")]


def test_a_card_scanned_twice_is_placed_once(game):
    label = game.label(ICE)
    game.send("corp_draw", corp=MERIDIAN, label=label)
    game.send("corp_draw", corp=MERIDIAN, label=label)
    game.send("mega_draw", corp=MERIDIAN, card=CARDS["Juno Marsh"].id)
    assert game.servers()[0] == {"ice": ids(ICE), "property": []}
    assert (game.view()["turn"], game.codes) == (1, ["drawn-twice"] * 2)


@pytest.mark.parametrize(
    ("kind", "title", "placed"),
    [
        ("corp_draw", "Sundew", 1),
        ("corp_draw", "Night Shift", 0),
        ("mega_draw", "Soapbox", 1),
        ("mega_draw", "Klaxon", 1),
        ("mega_draw", ICE, 0),
    ],
)
def test_a_card_from_the_wrong_deck_is_flagged(game, kind, title, placed):
    game.send(kind, corp=MERIDIAN, label=game.label(title))
    assert (game.codes, len(game.view()["placed"])) == (["wrong-deck"], placed)


def test_a_card_follows_its_label_when_a_trade_or_a_run_went_unrecorded(turn):
    (traded,) = turn.holds("Hitchhiker")
    turn.send("install", seat=2, label=traded)
    turn.send("mega_draw", corp=MERIDIAN, label=(stolen := turn.label("Night Shift")))
    turn.send("install", seat=2, label=stolen)
    assert (turn.seat(1)["hand"], turn.servers()[0]["property"]) == ([], [])
    assert (turn.seat(2)["rig"], turn.codes) == (ids("Hitchhiker", "Night Shift"), [])


def test_a_trade_of_an_unnamed_card_leaves_the_givers_hand_unknown(game):
    game.holds("Hitchhiker", "Night Shift")
    game.send("trade", seat=1, to_seat=2)
    assert [(s["hand"], s["hand_size"]) for s in game.view()["seats"]] == [([], 4), ([], 6)]
