"""Moves that the players enter for something that a card has done already."""

from itertools import takewhile

from assistant.games.netrunner.play import events, facedown
from assistant.games.netrunner.play.board import (
    Copy,
    Place,
)
from assistant.games.netrunner.play.engine import (
    lines,
    prompts,
)
from assistant.games.netrunner.play.engine.operations import DAMAGE_KINDS
from assistant.games.netrunner.play.engine.parts import Prompt, Step, Way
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
    if isinstance(event, events.Play | events.Install) and game.engine.played_itself:
        return game.engine.played_itself == (game.card_of(event), game.engine.last_move)
    if not isinstance(event, events.CardMove) or event.type not in SAME_MOVES:
        return False
    pointed = _named_copy(game, event) if game.engine.prompts else None
    if pointed and prompts.answered_by_moving(game, pointed, SAME_MOVES[event.type]):
        game.engine.moved_itself = [
            one for one in game.engine.moved_itself if one[0] is not pointed
        ]
        return True
    card = game.card_of(event)
    is_from_hand = event.type == "discard" and not event.scanned
    for moved in game.engine.moved_itself if card and not is_from_hand else ():
        copy, how, _ = moved
        if (
            copy.public == card
            and how in SAME_MOVES[event.type]
            and _is_that_copy(game, event, copy)
        ):
            game.engine.moved_itself.remove(moved)
            game.board.name(copy, card, event.label or copy.label)
            game.note("counted already")
            return True
    return False


def _is_that_copy(game: GameState, event: events.CardMove, copy: Copy) -> bool:
    if event.label and copy.label:
        return event.label == copy.label
    if installed_copy(game, event) in (None, copy):
        return True
    # With another copy in play, it must be the owner's entry, and point at none.
    is_by_the_other = event.type == "trash" and copy.public and event.actor != copy.public.side
    return not is_by_the_other and event.index is None


def repeats_a_card(game: GameState, side: str, counter: str, by: int) -> bool:
    """A number just like the one that a card has worked out may be that one again.

    Damage is taken to be, and asked about. Anything else is counted, with a tap to take it back.
    """
    engine, is_damage = game.engine, counter in DAMAGE_KINDS
    recent = takewhile(lambda line: line.event == engine.last_number, reversed(engine.lines))
    alike = (x for x in recent if any(step[:3] == (side, counter, by) for step in x.steps))
    if not game.is_full or engine.last_number is None or (line := next(alike, None)) is None:
        return False
    total, back = ("hand", by) if is_damage else (counter, -by)
    ways = {"same": Way("That number was this card's", steps=[Step(side, total, back)])}
    ways |= {"more": Way("It was more besides")} if is_damage else {}
    asked = lines.next_id(game, f"{line.card.id}.again")
    prompt = Prompt(asked, side, line.card, "Was that entered twice?", ways, optional=not is_damage)
    if answer := prompts.answered(game, prompt):
        return answer[1] == "same"
    prompts.leave_open(game, prompt)
    return is_damage
