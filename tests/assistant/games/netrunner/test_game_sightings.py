"""What cameras make of cards, given the sightings."""

import random

import pytest

from assistant.games.netrunner.play import rules
from assistant.games.netrunner.play.action_cards import ACTION_CARDS, label_of
from assistant.games.netrunner.play.format import GAME
from assistant.rules.audience import JUDGE, PUBLIC
from assistant.rules.formats import CameraRole
from assistant.sightings.sighting import Sighting
from assistant.sightings.zones import CORNERS, Layout, Zone, ZoneMap
from assistant.table.table import Table, parse_header
from benchmarks.game_video import differences
from tests.helpers.playing import DEMO, Playing
from web.games.netrunner.play import demo
from web.games.netrunner.play.players import SLIPS, Players

OVERHEAD, CLOSE_UP, PRIVATE = (
    CameraRole("play", has_zones=True),
    CameraRole("closeup"),
    CameraRole("private"),
)
CARDS = demo.labelled(DEMO, demo.DECKS)


def seen(state, label, zone="", role=OVERHEAD, hand="gone"):
    return GAME.interpret(state, [Sighting.of_label(label, 0, 0, 112, zone=zone, hand=hand)], role)


def followed(players, lost=lambda: False):
    """The view after each step that a camera could see."""
    line = demo.table_line([DEMO.require(title) for title in demo.IDENTITIES], CARDS)
    game = Table(parse_header(line | {"cards": DEMO.by_id})).state
    for number, step in enumerate(players.play(), 1):
        if step.verb in ("show", "lay", "flip") and not lost():
            outcome = seen(game, step.label, step.zone)
            if outcome and outcome.event:
                rules.apply(game, number, outcome.event)
                yield GAME.view(game, JUDGE)


@pytest.mark.parametrize("seed", range(20))
def test_an_honest_game_ends_with_the_players_own_counts_and_no_finding(seed):
    players = Players(CARDS, seed)
    views = list(followed(players))
    assert differences(views[-1], players) == []
    assert [finding for view in views for finding in view["findings"]] == []


@pytest.mark.parametrize("slip", SLIPS)
def test_each_slip_is_flagged_and_nothing_else_is(slip):
    made = 0
    for seed in range(8):
        players = Players(CARDS, seed, slips=[slip])
        *_, view = followed(players)
        made += not players.slips_left
        assert {finding["code"] for finding in view["findings"]} == {slip} - players.slips_left
    assert made >= 3


@pytest.mark.parametrize("share", [0.03, 0.2, 0.5])
def test_lost_scans_never_accuse_an_honest_player_even_for_a_moment(share):
    for seed in range(40):
        rng = random.Random(seed)
        for view in followed(Players(CARDS, seed), lambda rng=rng: rng.random() < share):
            assert [f for f in view["findings"] if f["severity"] == "violation"] == [], seed


def shows(game, card, zone="", role=CLOSE_UP, answer=None, label=None):
    label = label or game.label(card)
    outcome = seen(game.table.state, label, zone, role)
    event = outcome.answers[answer] if answer else outcome and outcome.event
    game.events += [event.as_json()] if event else []
    return game.table.log(PUBLIC)[0]["text"] if event else outcome and outcome.question


def test_a_close_up_camera_follows_a_game():
    game = Playing()
    assert shows(game, "Petty Invoice") == "Corp played Petty Invoice"
    ice, agenda = game.label("Velvet Rope"), game.label("Pop-Up Embassy")
    assert shows(game, None, label=ice, answer="Install in HQ") == "Corp installed ice on HQ"
    shows(game, None, label=agenda, answer="Install in Remote 1")
    assert shows(game, "Head Cold") == "Runner installed Head Cold"
    assert shows(game, None, label=label_of("runner", "Run HQ")) == "Runner ran on HQ"
    assert shows(game, None, label=ice).startswith("Corp rezzed Velvet Rope in HQ")
    shows(game, None, label=label_of("runner", "Run"), answer="Remote 1")
    assert shows(game, None, label=agenda) == "Runner stole Pop-Up Embassy"
    assert (game.findings, game.runner.clicks, game.runner.points) == ([], 1, 1)


@pytest.mark.parametrize("runners_clicks_spent", [False, True])
def test_a_card_that_may_be_secret_gets_the_same_question_whatever_it_is(runners_clicks_spent):
    game = Playing()
    game.corp.installs(server="remote1", slot="root")
    if runners_clicks_spent:
        game.next_turn()
        game.runner.adjusts(clicks=-3)
        game.send("run", server="remote1")
    labels = [game.label(card) for card in ("Velvet Rope", "Pop-Up Embassy", "Vending Empire")]
    for zone, role, hand in (("", CLOSE_UP, "gone"), ("remote1", OVERHEAD, "resting")):
        outcomes = [seen(game.table.state, label, zone, role, hand) for label in labels]
        assert len({(o.event, o.question, tuple(o.answers)) for o in outcomes}) == 1
        assert outcomes[0].question


def test_a_private_camera_registers_for_the_judge_alone():
    game = Playing()
    game.corp.installs(server="remote1", slot="root")
    assert shows(game, "Pop-Up Embassy", role=PRIVATE) == "Corp registered a facedown card"
    assert game.server("remote1")["root"][0]["card"] == "demo_popup_embassy"
    assert seen(game.table.state, game.label("Velvet Rope"), role=CameraRole("private", 2)) is None


def test_a_card_that_was_typed_is_not_charged_again_when_the_camera_finds_it():
    game = Playing()
    game.next_turn()
    label = game.label("Toffee Hammer")
    game.runner.installs(card=None)
    game.events[-1]["card"] = "demo_toffee_hammer"
    shows(game, None, "rig", OVERHEAD, label=label)
    assert (game.runner.credits, len(game.runner.rig)) == (3, 1)
    shows(game, "Toffee Hammer", "rig", OVERHEAD)
    assert (game.runner.credits, len(game.runner.rig)) == (1, 2)


def test_a_card_accessed_from_hq_and_laid_down_is_not_played():
    game = Playing()
    game.next_turn()
    game.runner.does("credit", 3)
    game.send("run", server="hq")
    assert "on the other's turn" in shows(game, "Quarterly Windfall", "middle", OVERHEAD)
    assert shows(game, "Vending Empire", "middle", OVERHEAD) is None


def test_printed_action_cards_keep_their_meaning():
    assert (ACTION_CARDS["40000000000000014"].side, len(ACTION_CARDS)) == ("corp", 20)
    titles = {int(label[1:-1]): card.title for label, card in ACTION_CARDS.items()}
    assert [titles[n] for n in range(1, 10)] == [
        *("Credit", "Draw", "Advance", "Install ice", "Install card", "End turn", "Undo"),
        *("Purge", "Trash resource"),
    ]
    assert [titles[n] for n in range(11, 22)] == [
        *("Credit", "Draw", "Run", "Run HQ", "Run R&D", "Run Archives", "End turn", "Undo"),
        *("Remove tag", "Successful run", "Run ends"),
    ]


@pytest.mark.parametrize("role", [CLOSE_UP, PRIVATE, CameraRole("private", 1), CameraRole("play")])
def test_a_card_that_may_be_secret_does_not_stand_out_for_having_no_card_data(role):
    game = Playing(labels={"old label": "a_card_from_lost_data"})
    labels = "old label", game.label("Velvet Rope")
    lost, known = (seen(game.table.state, label, role=role) for label in labels)
    assert (lost.question, list(lost.answers)) == (known.question, list(known.answers))
    assert (lost.event and lost.event.type) == (known.event and known.event.type)
    game.events.append((lost.event or lost.answers["Install in Remote 1"]).as_json())
    assert "lost_data" not in str([game.table.view(PUBLIC), game.table.log(PUBLIC)])


@pytest.mark.parametrize("role", [CLOSE_UP, CameraRole("play")])
def test_in_a_run_a_shown_card_with_no_card_data_is_left_to_the_operator(role):
    game = Playing(labels={"old label": "a_card_from_lost_data"})
    game.next_turn()
    game.send("run", server="hq")
    outcome = seen(game.table.state, "old label", role=role)
    assert "Enter it by hand" in outcome.question
    assert (outcome.event, outcome.answers) == (None, {})


HALVES = {"left": Zone("", (0, 0, 0.5, 1)), "right": Zone("", (0.5, 0, 1, 1))}
SLANTED = {1: (0.1, 0.5), 2: (0.9, 0.5), 3: (0.7, 0.1), 4: (0.3, 0.1)}


def lay(zones, markers, seconds):
    for moment in (seconds, seconds + 1):
        zones.observe(markers, moment)


def test_markers_place_the_zones_in_perspective_and_two_are_enough_after_a_bump():
    zones = ZoneMap(HALVES)
    lay(zones, {n: SLANTED[n] for n in (1, 2, 3)}, 0)
    assert zones.outlines == {}
    lay(zones, SLANTED, 2)
    points = [(0.48, 0.2), (0.52, 0.2), (0.2, 0.15)]
    assert list(map(zones.zone_at, points)) == ["left", "right", ""]
    lay(zones, {n: (SLANTED[n][0] + 0.05, SLANTED[n][1]) for n in (1, 3)}, 4)
    assert [zones.zone_at((x, 0.2)) for x in (0.53, 0.57)] == ["left", "right"]


def test_drawn_zones_follow_the_markers_too_and_crossed_markers_place_none():
    drawn = Layout(zones={"left": HALVES["left"].outline}, anchors={1: (0, 0), 2: (1, 0)})
    zones = ZoneMap(HALVES, drawn)
    lay(zones, {1: (0.1, 0), 2: (1.1, 0)}, 0)
    assert [zones.zone_at((x, 0.5)) for x in (0.05, 0.55)] == ["", "left"]
    crossed = ZoneMap(HALVES)
    lay(crossed, CORNERS | {3: CORNERS[4], 4: CORNERS[3]}, 0)
    assert (crossed.markers_are_crossed, crossed.outlines) == (True, {})
