"""The irregular cards that tables with printed effects know do as much with full effects."""

import pytest

from assistant.games.netrunner.cards import printed
from assistant.games.netrunner.cards.library import script_for
from tests.helpers.real_game import card_called

NUMBERS = ("clicks_a_turn", "credits", "hand", "deck", "points", "target", "bad_publicity")


def numbers(game):
    sides = {side: game.view[side] for side in ("corp", "runner")}
    return {f"{side} {name}": view.get(name) for side, view in sides.items() for name in NUMBERS}


def differences(game, plain):
    now, usual = numbers(game), numbers(plain)
    return {name: now[name] - usual[name] for name in now if now[name] != usual[name]}


@pytest.mark.parametrize("effects", ["printed", "full"])
@pytest.mark.parametrize(
    ("identity", "more"),
    [
        ("andromeda_dispossessed_ristie", {"runner hand": 4, "runner deck": -4}),
        ("cyber_bureau_keeping_the_peace", {"corp hand": 5, "corp deck": -5}),
        ("grndl_power_unleashed", {"corp credits": 5, "corp bad_publicity": 1}),
        ("valencia_estevez_the_angel_of_cayambe", {"corp bad_publicity": 1}),
        ("harmony_medtech_biomedical_pioneer", {"corp target": -1, "runner target": -1}),
    ],
)
def test_an_identity_changes_the_start(new_game, effects, identity, more):
    game = new_game(**{card_called(identity).side: identity}, credits=None, effects=effects)
    assert differences(game, new_game(credits=None, effects=effects)) == more


@pytest.mark.parametrize("effects", ["printed", "full"])
@pytest.mark.parametrize(
    ("title", "clicks"),
    [
        ("Rachel Beckman", (3, 5)),
        ("Akshara Sareen", (4, 5)),
        ("Basilar Synthgland 2KVJ", (3, 5)),
        ("Director Haas", (4, 4)),
        ("Victoria Jenkins", (3, 3)),
        ("Mandatory Upgrades", (4, 4)),
    ],
)
def test_a_card_changes_the_clicks_of_a_turn(new_game, effects, title, clicks):
    game, card = new_game(effects=effects), card_called(title)
    moves = {"asset": game.corp.sets_up, "agenda": game.corp.scores}
    moves.get(card.type, game.runner.installs)(title)
    assert (game.corp.clicks_a_turn, game.runner.clicks_a_turn) == clicks


@pytest.mark.parametrize("effects", ["printed", "full"])
@pytest.mark.parametrize(
    ("agenda", "scored", "stolen"),
    [
        ("global_food_initiative", 3, 2),
        ("evidence_collection_4", 2, 1),
        ("let_them_dream", 2, 1),
        ("merger", 2, 3),
        ("project_vacheron", 3, 0),
    ],
)
def test_an_agenda_has_another_worth_when_stolen(new_game, effects, agenda, scored, stolen):
    game = new_game(effects=effects)
    game.corp.scores(agenda)
    game.runner.steals(agenda)
    assert (game.corp.points, game.runner.points) == (scored, stolen)


@pytest.mark.parametrize("effects", ["printed", "full"])
@pytest.mark.parametrize(
    ("agenda", "play", "points"),
    [
        ("project_beale", lambda game: game.corp.scores("project_beale", 5), 2 + 3),
        ("megaprix_qualifier", lambda game: game.corp.scores("megaprix_qualifier"), 1 + 2),
        ("domestic_sleepers", lambda game: game.put_on("domestic_sleepers", agenda=1), 1),
        (
            "market_research",
            lambda game: (game.runner.has(tags=1), game.corp.scores("market_research")),
            2 + 3,
        ),
    ],
)
def test_an_agenda_counter_is_worth_a_point(new_game, effects, agenda, play, points):
    game = new_game(effects=effects)
    game.corp.scores(agenda)
    play(game)
    assert game.corp.points == points


@pytest.mark.parametrize("card_id", [declared.id for declared in printed.WHOLE])
def test_a_card_that_causes_no_doubt_with_printed_effects_causes_none_with_full(card_id):
    assert script_for(card_called(card_id)).doubts == ()
