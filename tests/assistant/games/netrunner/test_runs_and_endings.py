"""The core rules, sentence by sentence: runs, damage, and how a game ends."""

import pytest

from assistant.common.errors import InputError
from assistant.rules.audience import PUBLIC
from tests.helpers.playing import DEMO, Playing

VIOLATION, WARNING, GAP = "violation", "warning", "gap"


@pytest.fixture
def game():
    return Playing()


@pytest.fixture
def runners_turn(game):
    game.next_turn()
    return game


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
    assert runners_turn.view["winner"] is None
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
