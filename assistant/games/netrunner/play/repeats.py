"""Moves that the players enter for something that a card has done already."""

from assistant.games.netrunner.cards.script import Pay
from assistant.games.netrunner.play import events, facedown
from assistant.games.netrunner.play.board import (
    Copy,
    Place,
)
from assistant.games.netrunner.play.engine import (
    abilities,
    lines,
    prompts,
)
from assistant.games.netrunner.play.engine.parts import Prompt, Way
from assistant.games.netrunner.play.removal import installed_copy
from assistant.games.netrunner.play.state import GameState

# By the type of an event, where a card may have sent itself.
SAME_MOVES = {
    "trash": ("discard", "elsewhere", "deck"),
    "discard": ("discard",),
    "return": ("hand",),
    "derez": ("derezzed",),
    "forfeit": ("forfeited",),
    "score": ("scored",),
    "steal": ("stolen",),
}


def _named_copy(game: GameState, event: events.CardMove) -> Copy | None:
    if isinstance(event, events.Forfeit):
        return facedown.public_copy(game, event, [Place("scored", event.side)])
    return installed_copy(game, event)


def was_done_already(game: GameState, event: events.Move) -> bool:
    """A card that has trashed itself, say, is often entered too when it is moved on the table."""
    engine = game.engine
    if isinstance(event, events.Play | events.Install) and engine.played_itself:
        return engine.played_itself == (game.card_of(event), engine.last_move)
    if not isinstance(event, events.CardMove) or event.type not in SAME_MOVES:
        return False
    pointed, hows = _named_copy(game, event), SAME_MOVES[event.type]
    if pointed and (
        prompts.answered_by_moving(game, pointed, hows)
        or (_is_its_owners_trash(game, event, pointed) and _may_be_a_cost(game, event, pointed))
    ):
        engine.moved_itself = [one for one in engine.moved_itself if one[0] is not pointed]
        return True
    card = game.card_of(event)
    is_from_hand = event.type == "discard" and not event.scanned
    for moved in engine.moved_itself if card and not is_from_hand else ():
        copy, how, _ = moved
        if copy.public == card and how in hows and _is_that_copy(game, event, copy):
            engine.moved_itself.remove(moved)
            game.board.name(copy, card, event.label or copy.label)
            game.note("counted already")
            return True
    return False


def _is_its_owners_trash(game: GameState, event: events.CardMove, copy: Copy) -> bool:
    if not isinstance(event, events.Trash) or event.uninstalled or event.side != copy.owner:
        return False
    return not any(one[0].public == copy.public for one in game.engine.moved_itself)


def _is_that_copy(game: GameState, event: events.CardMove, copy: Copy) -> bool:
    if event.label and copy.label:
        return event.label == copy.label
    if installed_copy(game, event) in (None, copy):
        return True
    # With another copy in play, it must be the owner's entry, and point at none.
    is_by_the_other = event.type == "trash" and copy.public and event.actor != copy.public.side
    return not is_by_the_other and event.index is None


def _may_be_a_cost(game: GameState, event: events.CardMove, copy: Copy) -> bool:
    """An owner's trash may pay for something. Says whether that has trashed the card already."""
    if prompts.answered_by_trashing(game, event.actor) or (card := copy.public) is None:
        return False
    ways = {}
    for source, number, rule in abilities.trashing_itself(game, copy):
        clicks = (Pay("you", "clicks", rule.clicks),) if rule.clicks else ()
        ways[str(number)] = Way("", source, clicks + rule.effects)
    if not ways:
        return False
    asked = lines.next_id(game, f"{card.id}.cost")
    prompt = Prompt(asked, card.side, card, "Was it used?", ways, optional=True)
    return prompts.put(game, prompt) in ways
