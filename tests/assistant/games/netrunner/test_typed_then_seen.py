"""A move that was typed counts once, whenever and wherever a camera then finds its card."""

import pytest

from assistant.games.netrunner import NETRUNNER
from assistant.games.netrunner.play.format import GAME
from assistant.rules.formats import CameraRole
from assistant.sightings.sighting import Sighting
from tests.helpers.needs import shared
from tests.helpers.playing import DEMO, Playing

OVERHEAD, CLOSE_UP = CameraRole("play", has_zones=True), CameraRole("closeup")
EVENT, PROGRAM, OTHER = "Found Wallet", "Toffee Hammer", "Head Cold"
ICE, ASSET, AGENDA = "Velvet Rope", "Overnight Call Centre", "Pop-Up Embassy"
SAME = "It is the one that was typed"


def types(game, kind, title, **fields):
    card = DEMO.require(title) if isinstance(title, str) else title
    game.line["cards"][card.id] = card.model_dump()
    side = {"side": card.side} if kind in ("play", "install", "trash", "discard") else {}
    game.send(kind, card=card.id, **side | fields)


def finds(game, title, zone, role=OVERHEAD, answer=None):
    """Gives the question that is left, if any."""
    seen = Sighting.of_label(game.label(title), 0, 0, 112, zone=zone, hand="gone")
    outcome = GAME.interpret(game.table.state, [seen], role)
    if event := outcome and (outcome.answers[answer] if answer else outcome.event):
        game.events.append(event.as_json())
        return None
    return outcome and outcome.question


def counts(game):
    view = game.view
    sides = [view[side][x] for side in ("corp", "runner") for x in ("clicks", "credits", "points")]
    return sides, view["runner"]["hand"], len(view["runner"]["rig"]), view["active"], game.findings


@pytest.fixture
def game():
    game = Playing()
    game.corp.installs(server="hq", slot="ice")
    game.corp.installs(server="remote1", slot="root")
    game.next_turn()
    return game


@pytest.mark.parametrize(
    ("zone", "role"), [("middle", OVERHEAD), ("runner_discard", OVERHEAD), ("", CLOSE_UP)]
)
@pytest.mark.parametrize("turn_has_passed", [False, True])
def test_an_event_is_played_once_though_other_moves_came_between(game, zone, role, turn_has_passed):
    types(game, "play", EVENT)
    types(game, "install", OTHER)
    if turn_has_passed:
        game.next_turn()
    before = counts(game)
    assert finds(game, EVENT, zone, role) is None
    assert counts(game) == before


def test_sure_gamble_is_played_once_though_daily_casts_was_typed_after_it(
    game, tableside, services
):
    tableside("cards", "import", "netrunner", shared("cards/netrunner"))
    gamble, casts = map(
        services.store.cards.catalog(NETRUNNER).require, ("Sure Gamble", "Daily Casts")
    )
    types(game, "play", gamble)
    types(game, "install", casts)
    assert finds(game, gamble, "middle") is None
    assert (game.runner.credits, game.runner.clicks) == (6, 2)


def test_a_second_copy_is_played_once_the_first_has_been_found(game):
    types(game, "play", EVENT)
    for clicks in (3, 2):
        finds(game, EVENT, "middle")
        assert game.runner.clicks == clicks


@pytest.mark.parametrize(("answer", "clicks"), [(SAME, 4), ("It is another copy", 3)])
def test_a_turn_later_it_may_be_either_copy(game, answer, clicks):
    types(game, "play", EVENT)
    game.next_turn()
    game.next_turn()
    assert "typed earlier" in finds(game, EVENT, "middle")
    finds(game, EVENT, "middle", answer=answer)
    assert game.runner.clicks == clicks


def test_the_only_copy_in_the_list_needs_no_question():
    game = Playing(decks={"runner": {DEMO.require(EVENT).id: 1, DEMO.require(OTHER).id: 30}})
    game.next_turn()
    types(game, "play", EVENT)
    game.next_turn()
    game.next_turn()
    assert (finds(game, EVENT, "middle"), game.runner.clicks) == (None, 4)


RUN = ("run", None, {"server": "remote1"})
TYPED = {
    "install": ([("install", PROGRAM, {})], "rig"),
    "install, trash": ([("install", PROGRAM, {}), ("trash", PROGRAM, {})], "runner_discard"),
    "discard": ([("discard", PROGRAM, {})], "runner_discard"),
    "rez": ([("run", None, {"server": "hq"}), ("rez", ICE, {"server": "hq"})], "hq"),
    "steal": ([RUN, ("steal", AGENDA, {})], "runner_score"),
    "trash": ([RUN, ("trash", ASSET, {"side": "runner"})], "corp_discard"),
    "score": ([("score", AGENDA, {"server": "remote1", "ends_turn": True})], "corp_score"),
}


@pytest.mark.parametrize(("moves", "zone"), TYPED.values(), ids=TYPED)
def test_any_typed_move_counts_once_turns_later(game, moves, zone):
    for kind, title, fields in moves:
        types(game, kind, title, **fields) if title else game.send(kind, **fields)
    for _ in range(3):
        game.next_turn()
    before = counts(game)
    assert finds(game, title, zone) is None
    assert (counts(game), game.events[-1]["type"]) == (before, "register")


@pytest.mark.parametrize(
    ("name", "zone", "role"),
    [
        ("install, trash", "rig", OVERHEAD),
        ("rez", "rd", OVERHEAD),
        ("trash", "remote1", OVERHEAD),
        ("steal", "corp_score", OVERHEAD),
        ("steal", "", CLOSE_UP),
    ],
)
def test_a_typed_card_that_is_seen_somewhere_else_is_asked_about(game, name, zone, role):
    for kind, title, fields in TYPED[name][0]:
        types(game, kind, title, **fields) if title else game.send(kind, **fields)
    before = counts(game)
    assert "typed earlier" in finds(game, title, zone, role)
    finds(game, title, zone, role, answer=SAME)
    assert counts(game) == before


def test_an_install_that_is_typed_and_then_shown_is_paid_for_once(game):
    types(game, "install", PROGRAM)
    game.runner.does("credit")
    before = counts(game)
    assert (finds(game, PROGRAM, "", CLOSE_UP), counts(game)) == (None, before)


def test_typed_copies_in_the_rig_and_the_heap_each_get_their_own_label(game):
    types(game, "install", PROGRAM)
    types(game, "discard", PROGRAM)
    before = counts(game)
    assert finds(game, PROGRAM, "runner_discard") is finds(game, PROGRAM, "rig") is None
    assert counts(game) == before


def test_a_typed_program_that_turns_up_in_the_heap_can_be_the_installed_one(game):
    types(game, "install", PROGRAM)
    hand = game.runner.hand
    finds(game, PROGRAM, "runner_discard", answer="The installed one was trashed")
    assert (game.runner.rig, game.runner.hand) == ([], hand)
