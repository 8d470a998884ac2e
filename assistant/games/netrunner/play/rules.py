"""Applies a game's events, each by its own rule."""

from collections.abc import Callable, Mapping
from typing import Any

from assistant.games.netrunner.play import (
    actions,
    counters,
    endings,
    events,
    facedown,
    removal,
    runs,
    scoring,
    setup,
    turns,
)
from assistant.games.netrunner.play.state import GameState
from assistant.rules.log import Event, Header, Log

RULES: Mapping[type[Event], Callable[[GameState, Any], None]] = {
    events.Action: actions.act,
    events.Play: actions.play,
    events.Install: actions.install,
    events.Advance: actions.advance,
    events.Rez: actions.rez,
    events.Derez: removal.derez,
    events.Trash: removal.trash,
    events.Discard: removal.discard,
    events.Return: removal.take_back,
    events.Reveal: removal.reveal,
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
    events.Mulligan: turns.mulligan,
    events.EndTurn: turns.end_turn,
    events.TimeCalled: turns.call_time,
    events.Result: endings.agree_result,
}
BEFORE_PLAY = (events.Mulligan, events.Register, events.Adjust)
PLAY = (events.Action, events.Play, events.Install, events.Advance, events.Run)


def replay(header: Header, log: Log) -> GameState:
    game = GameState(header)
    turns.set_up(game)
    for number, event in log:
        apply(game, number, event)
    return game


def apply(game: GameState, number: int, event: Event) -> None:
    if isinstance(event, events.Move):
        game.event_number = number
        game.moves.add(number)
        _move(game, event)
    else:
        game.apply_common(event)


def _move(game: GameState, event: events.Move) -> None:
    game.by_camera |= event.scanned
    if isinstance(event, events.Install) and setup.installs(game, event):
        return
    is_free = game.free[event.actor or "", event.type] > 0
    if event.ends_turn and event.actor not in (None, game.active) and not is_free:
        turns.pass_turn(game)
    if game.finished and isinstance(event, PLAY) and not game.played_on:
        game.played_on = True
        advice = "If it isn't over, undo or correct what ended it."
        side = event.actor or game.active
        game.flag(side, "game-over", "warning", "play went on after the end.", advice)
    RULES[type(event)](game, event)
    game.started |= not isinstance(event, BEFORE_PLAY)
    endings.check_points(game)
