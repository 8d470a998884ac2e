"""Numbers that the players enter: damage, traces, adjustments, totals and abilities."""

from typing import get_args

from assistant.games.netrunner.cards.text import CORP, RUNNER
from assistant.games.netrunner.play import (
    costs,
    endings,
    events,
    facedown,
    removal,
    unsure,
)
from assistant.games.netrunner.play.board import Copy, Place, server_title
from assistant.games.netrunner.play.engine import (
    abilities,
    choosing,
    operations,
    payments,
    permits,
    prompts,
    twice,
)
from assistant.games.netrunner.play.engine.parts import OWNERS
from assistant.games.netrunner.play.engine.triggers import happen
from assistant.games.netrunner.play.showing import title_of
from assistant.games.netrunner.play.state import GameState

CARD_COUNTERS = get_args(events.CardCounter)


def _is_news(game: GameState, side: str, counter: str, by: int) -> bool:
    is_an_answer = prompts.entered_by_hand(game, side, counter, by)
    return is_an_answer or not twice.repeats_a_card(game, side, counter, by)


def damage(game: GameState, event: events.Damage) -> None:
    kind = event.kind.replace("brain", "core")
    if _is_news(game, RUNNER, kind, event.amount):
        operations.damage(game, kind, event.amount)


def spend(game: GameState, event: events.Spend) -> None:
    if _is_news(game, event.side, "credits", -event.amount):
        payments.pay(game, event.side, event.amount, "to spend", payments.UNSAID)


def trace(game: GameState, event: events.Trace) -> None:
    strength, link = event.base + event.corp, game.link + event.runner
    result = choosing.TRACE_SUCCEEDS if strength > link else choosing.TRACE_FAILS
    game.note(f"{strength} against {link}: {result}")
    begun = [p for p in game.engine.prompts if p.trace is not None]
    alike = [p for p in begun if p.is_fresh and p.trace == event.base]
    prompt = alike[0] if alike else begun[-1] if begun else None
    if prompt:  # first, so that its own doubt doesn't excuse a payment
        game.engine.prompts.remove(prompt)
    payments.pay(game, CORP, event.corp, "for a trace", "trace")
    payments.pay(game, RUNNER, event.runner, "against a trace", "trace")
    if prompt:
        if event.runner and (source := prompt.ways[result].source):
            happen(game, "credits_lost", RUNNER, source.copy, None, event.runner, (RUNNER,))
        prompts.take(game, prompt, result)


def adjust(game: GameState, event: events.Adjust) -> None:
    side = OWNERS.get(event.counter, event.side)
    if _is_news(game, side, event.counter, event.by):
        _change(game, event.side, event.counter, event.by, _host(game, event))
        game.engine.just_typed[side, event.counter] += event.by
    _recheck(game, event.counter)


def count(game: GameState, event: events.Count) -> None:
    """It sets off no card: it says how things stand, and not that anything has happened."""
    side, counter = OWNERS.get(event.counter, event.side), event.counter
    if counter in CARD_COUNTERS:
        if host := _host(game, event) or facedown.labelled(game, event):
            if counter == "advancement":
                prompts.entered_by_hand(game, CORP, counter, event.value - host.advancements)
            host.counters[counter], host.guessed = max(0, event.value), 0
        elif event.is_named or event.server:
            return
        if host and counter == "advancement" and not _are_all_counted(game, host):
            return
    else:
        by = operations.add(game, side, counter, event.value - game.total(side, counter))
        game.engine.just_typed[side, counter] += by
    game.slips.end_doubt(side, counter)
    prompts.counted(game, side, counter)
    if counter == "points":
        game.point_cards.counted()
    _recheck(game, counter)


def _are_all_counted(game: GameState, copy: Copy) -> bool:
    """The doubt may be about another card."""
    counted = game.engine.counted_copies
    counted[copy] = game.turn
    roots = (one for one in game.board.installed("root") if one.may_be_advanced)
    return all(counted.get(one) == game.turn for one in roots if one.place.is_remote_root)


def _recheck(game: GameState, counter: str) -> None:
    if counter in ("hand", "deck", "hand_size"):
        endings.play_on(game)
    if counter == "memory":
        removal.recheck_memory(game)


def _host(game: GameState, event: events.Adjust | events.Count | events.Effect) -> Copy | None:
    identity = game.players[event.side].identity_copy
    if identity and event.is_named and identity.public == game.card_of(event):
        return identity
    areas = ("scored", "discard") if game.is_full else ("scored",)
    piles = [Place(area, event.side) for area in areas]
    return removal.installed_copy(game, event) or facedown.public_copy(game, event, piles)


def _change(
    game: GameState, side: str, counter: str, by: int, host: Copy | None, cause: Copy | None = None
) -> None:
    if counter in CARD_COUNTERS:
        if host:
            operations.place(game, host, counter, by, side)
            # A tap on the counter may stand for an advance.
            if counter == "advancement" and by > 0 and host.place.is_remote_root:
                game.slips.advanced([host])
    elif counter in get_args(events.FreeMove):
        permits.announce(game, side, counter, by)
    else:
        operations.change(game, side, counter, by, cause)


def effect(game: GameState, event: events.Effect) -> None:
    side, host, card = event.side, _host(game, event), game.card_of(event)
    source = abilities.source_of(game, event)
    cause = source.copy if source else None
    if event.clicks:
        costs.spend_clicks(game, side, event.clicks, f"used {title_of(card)}", "ability", cause)
    paid_for = abilities.announced(game, source, event) if source and game.is_full else set()
    payments.pay(game, side, event.paid, "for an ability", "ability", cause)
    for change in event.changes:
        if change.counter not in paid_for:
            is_advancing = change.counter == "advancement"
            target = _being_advanced(game, change.by) if is_advancing else host
            _change(game, change.side, change.counter, change.by, target, cause)
    if event.trashes and host and host.place.is_installed:
        operations.trash(game, host, side, side)
    if card:
        unsure.card_acts(game, card)  # it may have been used from a hand or a pile


def _being_advanced(game: GameState, by: int) -> Copy | None:
    """The most advanced card in a remote's root, or else the newest."""
    roots = game.board.installed("root")
    cards = [copy for copy in roots if copy.place.is_remote_root and copy.may_be_advanced]
    copy = max(cards, key=lambda c: (c.advancements, c.arrival), default=None)
    if copy:
        copy.guessed += max(0, by)
        game.note(f"on a card in {server_title(copy.place.owner)}")
    return copy
