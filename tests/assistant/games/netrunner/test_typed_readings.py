"""What holds for the readings of any typed card."""

import random

import pytest

from assistant.common.errors import InputError
from assistant.games.netrunner.play import rules
from assistant.games.netrunner.play.typed import VERBS, TypedCard
from assistant.table.table import parse_event, parse_header
from tests.assistant.games.netrunner.test_game_properties import CARDS, any_game, with_hidden_cards
from tests.helpers import published


@pytest.mark.parametrize("seed", range(30))
def test_readings_are_distinct_moves_that_do_not_depend_on_facedown_cards(seed):
    first, second = (with_hidden_cards(any_game(seed, 60), swap) for swap in (1, 2))
    rng = random.Random(seed)
    for card in CARDS.values():
        verb, typist = rng.choice([*VERBS, *["usual"] * 5]), rng.choice([None, "corp", "runner"])
        fields = rng.choice([{}, {}, {"server": "remote1"}, {"server": "hq"}])
        try:
            readings = TypedCard(first.state, card, typist, fields).readings(verb)
        except InputError:
            assert (verb in ("install", "register"), fields) == (True, {})
            continue
        assert readings == TypedCard(second.state, card, typist, fields).readings(verb)
        assert len({reading.words for reading in readings}) == len(readings) > 0
        for reading in readings:
            assert parse_event(first.header, reading.move, 61).card == card.id


def test_in_whole_games_a_title_typed_by_its_player_offers_what_really_happened():
    typed = asked = 0
    for (line, *events), _ in published.whole_games():
        header = parse_header(line)
        game = rules.replay(header, [])
        for number, raw in enumerate(events, 1):
            event = parse_event(header, raw, number)
            card = game.card_of(event) if event.type in ("rez", "score", "steal") else None
            if card and (event.type == "rez" or card.type == "agenda"):
                moves = [r.move for r in TypedCard(game, card, event.actor, {}).readings("usual")]
                places = [move.get("server") for move in moves if move["type"] == event.type]
                assert {event.server, None} & set(places), (raw, moves)
                typed, asked = typed + 1, asked + (len(moves) > 1)
            rules.apply(game, number, event)
    assert asked < typed / 4
