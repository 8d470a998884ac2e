"""Applies a game's events, each by its own rule."""

from collections.abc import Callable, Mapping
from typing import Any

from assistant.games.netrunner.play import (
    actions,
    counters,
    discarding,
    endings,
    events,
    facedown,
    playing,
    removal,
    repeats,
    revealing,
    runs,
    scoring,
    setup,
    turns,
    unsure,
)
from assistant.games.netrunner.play.engine import (
    abilities,
    breaking,
    operations,
    permits,
    resolving,
    triggers,
)
from assistant.games.netrunner.play.engine.parts import Reply
from assistant.games.netrunner.play.state import GameState
from assistant.rules.log import Event, Header, Log

RULES: Mapping[type[Event], Callable[[GameState, Any], None]] = {
    events.Action: actions.act,
    events.Play: playing.play,
    events.Install: playing.install,
    events.Advance: actions.advance,
    events.Rez: playing.rez,
    events.Derez: removal.derez,
    events.Trash: removal.trash,
    events.Discard: discarding.discard,
    events.Return: removal.take_back,
    events.Reveal: revealing.reveal,
    events.Register: facedown.register,
    events.Score: scoring.score,
    events.Steal: scoring.steal,
    events.Forfeit: scoring.forfeit,
    events.Run: runs.start,
    events.RunStep: runs.step,
    events.Spend: counters.spend,
    events.Trace: counters.trace,
    events.Damage: counters.damage,
    events.Adjust: counters.adjust,
    events.Effect: counters.effect,
    events.Count: counters.count,
    events.Relocate: removal.relocate,
    events.Use: abilities.use,
    events.Break: breaking.break_subroutines,
    events.Fire: breaking.fire,
    events.Mulligan: turns.mulligan,
    events.EndTurn: turns.end_turn,
    events.TimeCalled: turns.call_time,
    events.Result: endings.agree_result,
}
BEFORE_PLAY = (events.Mulligan, events.Register, events.Adjust, events.Count)
PLAY = (events.Action, events.Play, events.Install, events.Advance, events.Run)


def replay(header: Header, log: Log) -> GameState:
    game = GameState(header, resolving.resolve)
    game.engine.answers = {
        (event.prompt, event.side): Reply(position, number, event.option, event.entered_by)
        for position, (number, event) in enumerate(log, 1)
        if type(event) is events.Answer
    }
    turns.set_up(game)
    for number, event in log:
        apply(game, number, event)
    return game


def apply(game: GameState, number: int, event: Event) -> None:
    """Not for an answer that `replay` wasn't given: it belongs earlier in the game."""
    engine = game.engine
    engine.position += 1
    if type(event) is events.Answer:
        game.moves.add(number)
    elif isinstance(event, events.Move):
        game.event_number, engine.work = number, 0
        game.moves.add(number)
        _move(game, event)
        engine.last_move, engine.last_number, engine.last_event = engine.position, number, event
        if type(event) not in (events.Count, events.Adjust):
            engine.just_typed.clear()
    else:
        game.apply_common(event)


def _move(game: GameState, event: events.Move) -> None:
    game.by_camera |= event.scanned
    kind = type(event)
    if isinstance(event, events.Install) and setup.installs(game, event):
        return
    if game.is_full and repeats.was_done_already(game, event):
        return
    side = event.actor or game.active
    if event.ends_turn and side != game.active and not game.is_permitted(side, event.type):
        permits.before_the_turn_passes(game, side, event.type)
        with operations.catching_up(game):
            turns.pass_turn(game)
    if game.finished and kind in PLAY and not game.played_on:
        game.played_on = True
        advice = "If it isn't over, undo or correct what ended it."
        game.flag(side, "game-over", "warning", "play went on after the end.", advice)
    RULES[kind](game, event)
    if action := game.engine.action:
        game.engine.action = None
        triggers.happen(
            game, "action", action.side, action.copy, action.server, details=action.details
        )
    if kind not in BEFORE_PLAY:
        game.started = True
        unsure.after_a_move(game)
    endings.check_points(game)
