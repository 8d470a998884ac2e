"""Events and offers in words."""

from collections.abc import Container, Iterable

from assistant.common import words
from assistant.games.netrunner.cards.effects import CORP, RUNNER, expend_cost
from assistant.games.netrunner.play import events
from assistant.games.netrunner.play.actions import DOINGS
from assistant.games.netrunner.play.board import server_title, slot_for
from assistant.games.netrunner.play.showing import title_of
from assistant.games.netrunner.play.state import GameState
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
}
STEPS = {
    "continue": "went on",
    "jack_out": "jacked out",
    "success": "got in",
    "end": "came to the end of the run",
}
NOUNS = {
    "clicks": ("click", "clicks"),
    "credits": ("credit", "credits"),
    "points": ("point", "points"),
    "tags": ("tag", "tags"),
    "hand": ("card in hand", "cards in hand"),
    "deck": ("card in the deck", "cards in the deck"),
    "target": ("point needed", "points needed"),
    "clicks_a_turn": ("click a turn", "clicks a turn"),
    "advancement": ("advancement", "advancements"),
    **{kind: (f"{kind} counter", f"{kind} counters") for kind in ("agenda", "virus", "power")},
}


def changes_in_words(changes: Iterable[tuple[str, str, int]], own_side: str) -> str:
    return ", ".join(_change(side, counter, by, own_side) for side, counter, by in changes)


def _change(side: str, counter: str, by: int, own_side: str) -> str:
    if counter in ("net", "meat", "core"):
        return f"{by} {counter} damage"
    whose = "" if side == own_side else f"{side.title()} "
    if counter == "fetch":
        return "not from the hand"
    if counter in ("install", "play", "run"):
        return f"{whose}{words.count(by, counter)} for no click"
    if counter == "draw":
        return f"{whose}draw{'s' * bool(whose)} {by}"
    plain = counter.replace("_", " ")
    noun = words.count(abs(by), *NOUNS.get(counter, (plain, plain)))
    return f"{whose}{'−' if by < 0 else '+'}{noun}"


def describe(game: GameState, number: int, event: Event, seen_sides: Container[str]) -> str:
    """`seen_sides` holds those whose hidden cards the reader may see."""
    if not isinstance(event, events.Move):
        return describe_common(event)
    if isinstance(event, events.CardMove):
        doing = _card_move(game, number, event, seen_sides)
    else:
        doing = _other_move(event)
    line = f"{event.actor.title()} {doing}" if event.actor else doing[0].upper() + doing[1:]
    notes = game.notes.get(number)
    return f"{line} ({'; '.join(notes)})" if notes else line


def _is_hidden(game: GameState, number: int, event: events.CardMove) -> bool:
    """A Corp card is hidden again once the move that showed it is undone."""
    if number in game.moves:
        return number in game.secret_events
    if getattr(event, "facedown", False):
        return True
    card = game.card_of(event)
    is_corps = card is not None and card.side == CORP and not card.is_identity
    return card is not None and is_corps and not game.board.is_public(card)


def _card_move(
    game: GameState, number: int, event: events.CardMove, seen_sides: Container[str]
) -> str:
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
        case events.Forfeit() if event.to_opponent:
            return f"gave {title} to the other score area"
        case events.Advance():
            return f"advanced a card{where}"
        case events.Adjust():
            change = changes_in_words([(event.side, event.counter, event.by)], event.side)
            on = f" on {title}" if event.is_named and with_secrets else ""
            return f"adjusted: {change}{on}{where}"
        case events.Effect():
            changes = [(change.side, change.counter, change.by) for change in event.changes]
            return f"used {title}: {changes_in_words(changes, event.side)}".removesuffix(": ")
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
