"""Each event of a Runoff table's log, in words."""

from assistant.common import words
from assistant.games.runoff import events
from assistant.games.runoff.cards import faction_name, short_title
from assistant.games.runoff.state import Runoff, copy_named
from assistant.rules.audience import Audience
from assistant.rules.log import Event, MayNameCard, Renamed


def describe(game: Runoff, number: int, event: Event, audience: Audience) -> str:
    """What was done, and then what it led to."""
    if isinstance(event, events.CORP_CHORES):
        deed = f"{faction_name(event.corp)} {_corp_deed(game, event)}"
    elif isinstance(event, events.PLAYER_MOVES) and event.seat:
        deed = f"{game.header.name_of(event.seat)} {_player_deed(game, event, audience)}"
    elif isinstance(event, Renamed):
        deed = f"Seat {event.seat} is now called {event.name or 'by its number'}"
    else:
        deed = {"end_turn": "The players ended the turn", "end_game": "The table stopped"}.get(
            event.type, "A finding was settled"
        )
    return f"{deed}. {game.outcomes.get(number, '')}".strip()


def _title(game: Runoff, event: MayNameCard) -> str:
    return short_title(game.named(event).card)


def _change(by: int, thing: str) -> str:
    return f"{'gained' if by >= 0 else 'lost'} {abs(by)} {thing}"


def _corp_deed(game: Runoff, event: Event) -> str:
    match event:
        case events.CorpDraw():
            return f"drew {_title(game, event)}"
        case events.MegaDraw():
            return f"drew {_title(game, event)} from the mega-deck"
        case events.SkipDraw():
            deck = "the mega-deck" if event.deck == "mega" else "its deck"
            return f"found {deck} empty" if event.empty else f"skipped its draw from {deck}"
        case events.DiscardUpgrade():
            return f"discarded {_title(game, event)} as useless"
        case events.MoveCard() if event.to:
            return f"moved {_title(game, event)} to server {event.to}"
        case events.MoveCard():
            return f"had {_title(game, event)} trashed"
    assert isinstance(event, events.BadPublicity)
    return _change(event.by, "bad publicity")


def _player_deed(game: Runoff, event: Event, audience: Audience) -> str:
    match event:
        case events.Hand():
            cards = [copy_named(game.header, label).card for label in event.labels]
            cards += map(game.header.card, event.card_ids)
            if audience.sees_cards_of(event.seat):
                return f"recorded {words.join(map(short_title, cards))} in their hand"
            return f"recorded {words.count(len(cards), 'card')} in their hand"
        case events.Trade():
            is_party = audience.sees_cards_of(event.seat) or audience.sees_cards_of(event.to_seat)
            card = _title(game, event) if is_party and (event.label or event.card) else "a card"
            return f"gave {card} to {game.header.name_of(event.to_seat)}"
        case events.Install():
            return f"installed {_title(game, event)}"
        case events.Trash():
            return f"trashed {_title(game, event)} from their {event.zone}"
        case events.Run():
            return f"ran on {faction_name(event.corp)} server {event.server}{_lead(game, event)}"
        case events.RunEnd():
            return "got in" if event.successful else "was stopped"
        case events.Damage():
            return f"took {event.amount} {event.kind} damage"
        case events.Adjust():
            unit = event.counter.removesuffix("s") if abs(event.by) == 1 else event.counter
            return _change(event.by, unit)
    plain = {"draw": "drew a card", "keep": "took the stolen cards into their hand"}
    return plain.get(event.type, "ended their turn")


def _lead(game: Runoff, event: events.Run) -> str:
    if event.runner is None:
        return ""
    runner = game.players[event.seat].runner(event.runner)
    return f" with {short_title(runner.card if runner else game.header.card(event.runner))}"
