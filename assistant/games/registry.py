"""The games that Tableside knows."""

from functools import cache
from typing import Any

from assistant.common.errors import InputError
from assistant.games.destiny import DESTINY
from assistant.games.netrunner import NETRUNNER
from assistant.games.netrunner.play.format import GAME
from assistant.games.rift import RIFT
from assistant.games.runoff import RUNOFF
from assistant.rules.formats import TableFormat
from assistant.rules.game import Game

GAMES = {game.id: game for game in (NETRUNNER.with_formats(GAME, RUNOFF), DESTINY, RIFT)}


def game_named(game_id: str) -> Game:
    if game_id not in GAMES:
        raise InputError(f'unknown game "{game_id}": this version knows {", ".join(GAMES)}')
    return GAMES[game_id]


def game_with_side(side: str) -> Game:
    return next(game for game in GAMES.values() if side in game.sides)


@cache
def format_named(format_id: str) -> tuple[Game, TableFormat[Any]]:
    known = {rules.id: (game, rules) for game in GAMES.values() for rules in game.formats}
    if format_id not in known:
        raise InputError(f'unknown format "{format_id}": this version knows {", ".join(known)}')
    return known[format_id]


def game_with_deck_format(format_id: str) -> Game:
    known = {name: game for game in GAMES.values() for name in game.decks.formats}
    if format_id not in known:
        raise InputError(f'unknown format "{format_id}": this version knows {", ".join(known)}')
    return known[format_id]
