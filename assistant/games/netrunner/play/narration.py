"""Events, and what cards did, in words."""

from collections.abc import Container
from typing import Any

from assistant.games.netrunner.cards.text import CORP, RUNNER, expend_cost
from assistant.games.netrunner.play import events
from assistant.games.netrunner.play.actions import DOINGS
from assistant.games.netrunner.play.board import server_title, slot_for
from assistant.games.netrunner.play.engine import lines, wording
from assistant.games.netrunner.play.showing import title_of
from assistant.games.netrunner.play.state import GameState
from assistant.games.netrunner.play.view import sides_seen_by
from assistant.rules.audience import Audience
from assistant.rules.log import Event, describe_common

VERBS = {
    "play": "played",
    "install": "installed",
    "rez": "rezzed",
    "derez": "derezzed",
    "score": "scored",
    "steal": "stole",
    "forfeit": "forfeited",
    "trash": "trashed",
    "discard": "discarded",
    "return": "took back",
    "reveal": "revealed",
    "advance": "advanced",
    "relocate": "moved",
    "use": "used",
    "break": "broke with",
    "fire": "fired",
}
NAME_A_PUBLIC_CARD = (events.Count, events.Relocate, events.Use, events.Break, events.Fire)
STEPS = {
    "continue": "went on",
    "jack_out": "jacked out",
    "success": "got in",
    "end": "came to the end of the run",
}


def consequences(game: GameState, number: int | None) -> list[dict[str, Any]]:
    """What cards did because of an event. None of it is secret."""
    found = []
    for line in game.lines_by_event.get(number, ()):
        side = line.card.side
        undo = None if line.chosen else lines.answer_event(line.id, side, lines.UNDO)
        if said := wording.of_steps(line.steps, side):
            found.append({"text": f"{line.card.title}: {said}", "undo": undo})
    return found


def describe(game: GameState, number: int, event: Event, audience: Audience) -> str:
    if not isinstance(event, events.Move):
        return describe_common(event)
    if isinstance(event, events.Answer):
        stands = number in game.moves
        doing = game.engine.answered.get(
            number, "made a choice" + " that no longer applies" * stands
        )
    elif isinstance(event, events.CardMove):
        doing = _card_move(game, number, event, sides_seen_by(audience))
    else:
        doing = _other_move(event)
    line = f"{event.actor.title()} {doing}" if event.actor else doing[0].upper() + doing[1:]
    notes = game.notes.get(number)
    return f"{line} ({'; '.join(notes)})" if notes else line


def _is_hidden(game: GameState, number: int, event: events.CardMove) -> bool:
    """A Corp card is hidden again once the move that showed it is undone."""
    card = game.card_of(event)
    has_acted = any(line.card == card for line in game.lines_by_event.get(number, ()))
    if number in game.moves and (has_acted or not isinstance(event, NAME_A_PUBLIC_CARD)):
        return number in game.secret_events
    if getattr(event, "facedown", False):
        return True
    if card is None or card.side != CORP or card.is_identity:
        return False
    return not game.board.is_public(card)


def _card_move(
    game: GameState, number: int, event: events.CardMove, seen_sides: Container[str]
) -> str:
    """`seen_sides` holds those whose hidden cards the reader may see."""
    card, with_secrets = game.card_of(event), CORP in seen_sides
    is_told = event.is_named and (with_secrets or not _is_hidden(game, number, event))
    title = title_of(card) if is_told else "a card"
    where = f" in {server_title(event.server)}" if event.server else ""
    match event:
        case events.Action():
            return DOINGS[event.action]
        case events.Install() if event.side == CORP and not event.faceup:
            is_ice = (event.slot or slot_for(card)) == "ice"
            what = title if card and with_secrets else "ice" if is_ice else "a card"
            return f"installed {what}{where.replace(' in ', ' on ') if is_ice else where}"
        case events.Install() if event.side == RUNNER and event.facedown:
            return "installed a card facedown"
        case events.Play() if card and is_told and expend_cost(card) is not None:
            return f"used {title} from HQ"
        case events.Discard() if event.server == "archives" and not event.facedown:
            return f"turned up {title}{where}"
        case events.Trash() | events.Discard() if number in game.secret_events:
            return f"{VERBS[event.type]} {title}{where}, facedown"
        case events.Register():
            public = event.faceup or (with_secrets and event.side in seen_sides)
            return f"registered {title if public else 'a facedown card'}"
    return _plain_card_move(event, title, where, with_secrets)


def _plain_card_move(event: events.CardMove, title: str, where: str, with_secrets: bool) -> str:
    match event:
        case events.Forfeit() if event.to_opponent:
            return f"gave {title} to the other score area"
        case events.Advance():
            return f"advanced a card{where}"
        case events.Adjust():
            change = wording.change(event.side, event.counter, event.by, event.side)
            on = f" on {title}" if event.is_named and with_secrets else ""
            return f"adjusted: {change}{on}{where}"
        case events.Count():
            on = f" on {title}" if event.is_named else ""
            return f"counted {event.counter.replace('_', ' ')}: {event.value}{on}{where}"
        case events.Relocate():
            verb, to = ("swapped", "with one in") if event.swaps else ("moved", "to")
            return f"{verb} {title}{where} {to} {server_title(event.to)}"
        case events.Effect():
            changes = (wording.change(c.side, c.counter, c.by, event.side) for c in event.changes)
            return f"used {title}: {', '.join(changes)}".removesuffix(": ")
    return f"{VERBS[event.type]} {title}{where}"


def _other_move(event: events.Move) -> str:
    match event:
        case events.Run():
            return f"ran on {server_title(event.server)}"
        case events.RunStep():
            return STEPS[event.step]
        case events.Spend():
            return "spent credits"
        case events.Trace():
            return f"trace {event.base}"
        case events.Damage():
            return f"took {event.amount} {event.kind} damage"
        case events.Mulligan():
            return "took a mulligan"
        case events.EndTurn():
            return "ended the turn" if event.side else "the turn ended"
        case events.Result():
            return (
                "a draw was agreed" if event.winner == "draw" else f"{event.winner} given the win"
            )
    return "time was called"
