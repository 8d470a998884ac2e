"""A move from a card's title and a verb, for when no camera reads it."""

from typing import Any

from assistant.cards import Card
from assistant.errors import InputError
from assistant.netrunner.effects import CORP, PLAYED_TYPES, RUNNER, opponent
from assistant.netrunner.play.board import RIG_TYPES, is_installed_faceup
from assistant.netrunner.play.state import Game

VERBS = ("play", "install", "rez", "score", "steal", "trash", "discard", "reveal", "register")


def typed_move(game: Game, card: Card, verb: str, fields: dict[str, Any]) -> dict[str, Any]:
    """The verb "usual" is what showing this card most likely means."""
    verb = _usual_verb(game, card) if verb == "usual" else verb
    if verb not in VERBS:
        raise InputError(f'"{verb}" is nothing to do with a card')
    if verb in ("install", "register") and card.side == CORP and "server" not in fields:
        raise InputError("Choose the server.")
    side = RUNNER if verb == "trash" and game.run else card.side
    move = {"type": verb, "side": side, "card": card.id, **fields}
    if verb == "install" and is_installed_faceup(card):
        move["faceup"] = True
    if verb == "register" and card.type == "ice":
        move["slot"] = "ice"
    starts_a_turn = verb in ("play", "install", "score") and "before" not in fields
    if starts_a_turn and game.active == opponent(side) and not game.players[game.active].clicks:
        move["ends_turn"] = True
    return move


def _usual_verb(game: Game, card: Card) -> str:
    if card.type in PLAYED_TYPES:
        return "play"
    if card.type in RIG_TYPES:
        return "install"
    if card.type == "agenda":
        return "steal" if game.run or (game.active == RUNNER and game.runner.clicks) else "score"
    return "rez"
