"""Counters that change by something other than a basic action: damage, traces and adjustments."""

from typing import get_args

from assistant.games.netrunner.cards.doubts import doubts
from assistant.games.netrunner.cards.effects import CORP, RUNNER
from assistant.games.netrunner.cards.guesses import guesses
from assistant.games.netrunner.play import costs, endings, events, facedown, removal, turns
from assistant.games.netrunner.play.board import Copy, Place, server_title
from assistant.games.netrunner.play.showing import title_of
from assistant.games.netrunner.play.state import GameState

DAMAGE_KINDS = ("net", "meat", "core")
OWNERS = {"bad_publicity": CORP} | dict.fromkeys(("tags", "core_damage", "link", "memory"), RUNNER)
NEVER_NEGATIVE = ("tags", "bad_publicity", "core_damage")


def damage(game: GameState, event: events.Damage) -> None:
    _suffer(game, event.kind, event.amount)


def _suffer(game: GameState, kind: str, amount: int) -> None:
    runner = game.runner
    if amount > runner.hand:
        endings.lose(game, RUNNER)
    lost = min(amount, runner.hand)
    runner.hand -= lost
    runner.extra["core_damage" if kind in ("core", "brain") else "damage"] += amount
    game.board.unseen_discards[RUNNER] += lost
    game.damaged_turn = game.turn


def spend(game: GameState, event: events.Spend) -> None:
    costs.pay(game, event.side, event.amount, "to spend")


def trace(game: GameState, event: events.Trace) -> None:
    strength, link = event.base + event.corp, game.link + event.runner
    game.note(f"{strength} against {link}: {'successful' if strength > link else 'unsuccessful'}")
    costs.pay(game, CORP, event.corp, "for a trace")
    costs.pay(game, RUNNER, event.runner, "against a trace")


def adjust(game: GameState, event: events.Adjust) -> None:
    _change(game, event.side, event.counter, event.by, _host(game, event))
    if event.counter in ("hand", "deck", "hand_size"):
        endings.play_on(game)
    if event.counter == "memory":
        removal.recheck_memory(game)
    _withdraw_offer(game, ((event.side, event.counter, event.by),))


def _host(game: GameState, event: events.Adjust | events.Effect) -> Copy | None:
    scored = [Place("scored", event.side)]
    return removal.installed_copy(game, event) or facedown.public_copy(game, event, scored)


def _change(game: GameState, side: str, counter: str, by: int, host: Copy | None) -> None:
    player = game.players[OWNERS.get(counter, side)]
    if counter in get_args(events.CardCounter):
        if host:
            host.counters[counter] = max(0, host.counters[counter] + by)
            # A tap on the counter may stand for an advance.
            if counter == "advancement" and by > 0 and host.place.is_remote_root:
                game.slips.advanced([host])
    elif counter in ("clicks", "credits", "hand", "deck"):
        setattr(player, counter, max(0, (getattr(player, counter) or 0) + by))
    elif (side, counter) == (RUNNER, "run"):
        costs.give_runs(game, max(0, by))
    elif counter in get_args(events.FreeMove):
        game.free[side, counter] += max(0, by)
    elif counter == "draw":
        turns.draw(game, side, max(0, by))
    elif counter in DAMAGE_KINDS:
        _suffer(game, counter, max(0, by))
    else:
        total = player.extra[counter] + by
        player.extra[counter] = max(0, total) if counter in NEVER_NEGATIVE else total


def effect(game: GameState, event: events.Effect) -> None:
    side, host, doing = event.side, _host(game, event), f"used {title_of(game.card_of(event))}"
    if event.clicks:
        costs.spend_clicks(game, side, event.clicks, doing)
    costs.pay(game, side, event.paid, "for an ability")
    for change in event.changes:
        target = _being_advanced(game, change.by) if change.counter == "advancement" else host
        _change(game, change.side, change.counter, change.by, target)
    if event.trashes and host and host.place.is_installed:
        game.board.trash(host, side)
    done = tuple((change.side, change.counter, change.by) for change in event.changes)
    _withdraw_offer(game, done, event.card)
    if card := game.card_of(event):
        game.slips.doubt(doubts(card), card.title)  # it may have been used from a hand or a pile
        more = (g.once_more for g in guesses(card) if g.each and g.changes == done)
        game.offers += [(card, guess) for guess in more if (card, guess) not in game.offers]


def _being_advanced(game: GameState, by: int) -> Copy | None:
    """The most advanced card in a remote's root, or else the newest."""
    roots = game.board.installed("root")
    cards = [copy for copy in roots if copy.place.is_remote_root and copy.may_be_advanced]
    copy = max(cards, key=lambda c: (c.advancements, c.arrival), default=None)
    if copy:
        copy.guessed += max(0, by)
        game.note(f"on a card in {server_title(copy.place.owner)}")
    return copy


def _withdraw_offer(
    game: GameState, done: tuple[tuple[str, str, int], ...], card_id: str | None = None
) -> None:
    for index, (card, guess) in enumerate(game.offers):
        if guess.changes == done and card_id in (None, card.id):
            del game.offers[index]
            return
