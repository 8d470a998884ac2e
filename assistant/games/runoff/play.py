"""Replays a game of Runoff, applying each event by its own rule."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from assistant.common import words
from assistant.common.findings import Finding
from assistant.games.runoff import corps, ending, events, hands, rig, runs, turns
from assistant.games.runoff.setup import PLAYERS
from assistant.games.runoff.state import Runoff
from assistant.rules.log import Event, Header, Log

RULES: Mapping[type[Event], Callable[[Runoff, Any], None]] = {
    events.CorpDraw: corps.corp_draw,
    events.MegaDraw: corps.mega_draw,
    events.SkipDraw: corps.skip_draw,
    events.DiscardUpgrade: corps.discard_upgrade,
    events.BadPublicity: corps.bad_publicity,
    events.MoveCard: corps.move,
    events.Hand: hands.record_hand,
    events.Draw: hands.draw,
    events.Trade: hands.trade,
    events.Keep: hands.keep,
    events.Install: rig.install,
    events.Trash: rig.trash,
    events.Adjust: rig.adjust,
    events.Run: runs.run,
    events.RunEnd: runs.run_end,
    events.Damage: runs.damage,
    events.EndTurn: turns.end_turn,
    events.EndGame: ending.end_game,
}
MAY_END_THE_GAME = (events.RunEnd, events.Damage, events.MoveCard)
MAY_BREAK_A_LIMIT = (events.Install, events.Trash, events.Adjust, events.Damage)
PLAYING_ON = (events.CorpDraw, events.MegaDraw, events.Run)


def replay(header: Header, log: Log) -> Runoff:
    game = Runoff(header)
    for game.event, event in log:
        if game.result and isinstance(event, PLAYING_ON):
            _flag_playing_on(game)
        RULES.get(type(event), Runoff.apply_common)(game, event)
        if isinstance(event, MAY_END_THE_GAME):
            ending.check_for_end(game)
        if isinstance(event, MAY_BREAK_A_LIMIT) or game.over_limits:
            rig.check_limits(game)
    rig.check_limits(game)
    game.findings = [*_line_up(game), *game.findings, *game.over_limits]
    return game


def _flag_playing_on(game: Runoff) -> None:
    if not any(finding.code == "game-over" for finding in game.findings):
        advice = "The score stays as it was. If the game isn't over, undo what ended it."
        game.flag("game-over", "warning", "Play went on after the game had ended.", advice)


def _line_up(game: Runoff) -> Iterator[Finding]:
    players, runners, corporations = len(game.players), len(game.contenders), len(game.corps)
    if players not in PLAYERS or runners != players or corporations != players + 1:
        yield Finding(
            "line-up",
            "warning",
            f"This table has {words.count(players, 'player')}, "
            f"{words.count(runners, 'Runner faction')} and {words.count(corporations, 'Corp')}.",
            "Runoff is for one to three players, with a faction each and one Corp more.",
        )
