"""Moves that a card has paid for: an install, play or run for no click, or a cheaper rez."""

from typing import Any

from assistant.games.netrunner.cards.script import Permit
from assistant.games.netrunner.cards.text import RUNNER
from assistant.games.netrunner.play.board import Copy
from assistant.games.netrunner.play.engine import lines, live, prompts, values, wording
from assistant.games.netrunner.play.engine.parts import ACTIONS, Granted, Prompt, Source, Step, Way
from assistant.games.netrunner.play.state import GameState

MOST_AT_ONCE = 99


def grant(game: GameState, side: str, permit: Permit, source: Source | None = None) -> None:
    engine = game.engine
    discount = values.value(game, permit.discount, source) if source else 0
    times = values.value(game, permit.times, source) if source else 1
    if (side, permit.move) == (RUNNER, "run"):
        if source:  # it is the run that an `effect` event has announced, if one has
            engine.granted = [g for g in engine.granted if g.source or g.permit.move != "run"]
        game.run_event = source.card if source and source.card.type == "event" else None
        game.waiting_run_credits = game.corp.extra["bad_publicity"]
    engine.granted += [
        Granted(side, permit, source, discount) for _ in range(min(times, MOST_AT_ONCE))
    ]
    live.run_or_permit_changed(game, *engine.granted)


def announce(game: GameState, side: str, move: Any, times: int) -> None:
    for _ in range(min(times, MOST_AT_ONCE)):
        grant(game, side, Permit(move))


def lapse(game: GameState) -> None:
    """An install that a card has paid for may have been entered just before that card."""
    before = game.engine.history["action"][-2:-1]
    for granted in game.engine.granted if before and before[0].details == ("install",) else ():
        side, source = granted.side, granted.source
        is_unused = granted.permit.move == "install" and not granted.is_spare
        if is_unused and source and _fits(game, granted.permit, source, before[0].copy):
            game.slips.short_turns.add(game.turn)
            unsure = [(side, "clicks")] + [(side, "credits")] * (granted.discount > 0)
            game.slips.doubt(unsure, f"{source.card.title}, whose install was not entered after it")
    if game.engine.granted:
        live.run_or_permit_changed(game, *game.engine.granted)
        game.engine.granted = []


def drop_spares(game: GameState) -> None:
    """Of "up to 3", say, once the moment for them has passed."""
    game.engine.granted = [granted for granted in game.engine.granted if not granted.is_spare]


def _fits(game: GameState, permit: Permit, source: Source | None, copy: Copy | None) -> bool:
    return (
        source is None or copy is None or bool(values.value(game, permit.test, source.about(copy)))
    )


def use(game: GameState, side: str, move: str, copy: Copy | None = None) -> Granted | None:
    """A card's own permit is used before one that was only announced, and the newest first."""
    engine = game.engine
    newest_first = engine.granted[::-1]
    for granted in sorted(newest_first, key=lambda one: one.source is None):
        permit, source = granted.permit, granted.source
        if (granted.side, permit.move) != (side, move) or not _fits(game, permit, source, copy):
            continue
        engine.granted.remove(granted)
        engine.maybe_clicks += granted.is_spare and side == game.active and move in ACTIONS
        for other in engine.granted:
            other.is_spare |= other.permit is permit
        live.run_or_permit_changed(game, granted)
        said = wording.of_discount(granted.discount) or "for no click" * (move in ACTIONS)
        step = Step(side, "", 0, f"{move} {said}".strip())
        if source is None or move == "run" or lines.remark(game, source.card, step):
            return granted
    return None


def lends(game: GameState, ice: Copy) -> bool:
    """Whether another card may have one of its subroutines resolve."""
    lenders = (g for g in game.engine.granted if g.source and g.source.copy is not ice)
    return any(g.permit.move == "fire" and _fits(game, g.permit, g.source, ice) for g in lenders)


def use_or_assume(game: GameState, side: str, move: str, copy: Copy | None) -> Granted | None:
    """A move that an open choice allows takes that choice, unless it could be an action too."""
    if granted := use(game, side, move, copy):
        return granted
    if found := _offering(game, side, move, copy):
        # No action can come between a card's choice and the run that it goes on to.
        is_midway = any(g.source and g.source.card == found[0].card for g in game.engine.granted)
        if move in ACTIONS and side == game.active and game.players[side].clicks and not is_midway:
            _ask_if_it_was(*found, move)
        else:
            prompts.take(game, *found)
            return use(game, side, move, copy)
    return None


def is_offered(game: GameState, side: str, move: str, copy: Copy | None) -> bool:
    return _offering(game, side, move, copy) is not None


def before_the_turn_passes(game: GameState, side: str, move: str) -> None:
    if found := _offering(game, side, move, None):
        _ask_if_it_was(*found, move)


def _offering(
    game: GameState, side: str, move: str, copy: Copy | None
) -> tuple[Prompt, str] | None:
    """The newest open choice that has just one way to allow the move."""

    def allows(way: Way) -> bool:
        if not ((source := way.source) and way.is_open):
            return False
        own = (one for one in way.effects if isinstance(one, Permit) and one.move == move)
        theirs = (permit for permit in own if values.side_of(permit.whose, source) == side)
        return any(_fits(game, permit, source, copy) for permit in theirs)

    for prompt in reversed(game.engine.prompts):
        keys = [key for key, way in prompt.ways.items() if allows(way)] if prompt.is_fresh else []
        if len(keys) == 1:
            return prompt, keys[0]
    return None


def _ask_if_it_was(prompt: Prompt, key: str, move: str) -> None:
    """It is counted as an action until someone says."""
    if prompt.optional:
        prompt.question = f"Was the {move} by this card?"
        prompt.ways = {key: prompt.ways[key], prompts.DECLINE: Way("No, it took a click")}
    prompt.optional = prompt.is_fresh = False


def finish(game: GameState, granted: Granted | None, copy: Copy) -> None:
    """What the card goes on to do with the card that it moved."""
    if granted and (source := granted.source) and granted.permit.then:
        with lines.writing(game, lines.chosen(game, source.card)):
            game.resolve(game, granted.permit.then, source.about(copy).counting(granted.discount))


def zone_left(game: GameState, granted: Granted | None, said: str | None) -> str | None:
    """Where the card came from. None if that has had to be asked."""
    if said or granted is None or granted.source is None:
        return said or "hand"
    zones, card = granted.permit.zones, granted.source.card
    ways = {str(zone): Way(f"From {wording.ZONES[zone]}") for zone in zones}
    if len(zones) == 1:
        return zones[0]
    prompt = Prompt(lines.next_id(game, card.id), granted.side, card, "Where was it?", ways)
    prompt.touches = {(granted.side, zone) for zone in zones if zone in ("hand", "deck")}
    return prompts.put(game, prompt)
