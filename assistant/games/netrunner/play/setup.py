"""Cards that an identity starts the game with in play, as Adam does with three directives."""

import re

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.text import RUNNER, subtypes, text
from assistant.games.netrunner.play import events
from assistant.games.netrunner.play.board import RIG, Copy
from assistant.games.netrunner.play.showing import show
from assistant.games.netrunner.play.state import GameState

_STARTS_WITH = re.compile(r"start the game with (\d+) (?:different )?(\w+) cards installed")


def starts_installed(game: GameState, card: Card | None) -> bool:
    """Whether installing it now only records the setup, which may be entered late."""
    identity = game.runner.identity
    says = _STARTS_WITH.search(text(identity)) if identity else None
    if card is None or says is None or card.id in game.starting_cards:
        return False
    return says[2] in subtypes(card) and len(game.starting_cards) < int(says[1])


def installs(game: GameState, event: events.Install) -> bool:
    """Put the card in the rig for no click, credit or card, if it is one of those."""
    card = game.card_of(event)
    if card is None or event.side != RUNNER or not starts_installed(game, card):
        return False
    game.starting_cards.add(card.id)
    game.board.put(game.board.name(Copy(), card, event.label), RIG)
    show(game, event, RUNNER, "installed")
    game.note("at setup")
    return True
