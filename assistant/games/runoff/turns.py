"""The order of play: every Corp draws, and then the players act."""

from assistant.common import words
from assistant.games.runoff import events
from assistant.games.runoff.pieces import DrawStep, Player
from assistant.games.runoff.state import Runoff


def note_draw(game: Runoff, step: DrawStep) -> None:
    """Nobody has to say that a turn is over: a Corp's second draw from a deck begins the next."""
    if step in game.drawn:
        next_turn(game)
    game.drawn.append(step)
    game.in_progress = True


def end_turn(game: Runoff, event: events.EndTurn) -> None:
    if event.seat and _is_for_the_last_turn(game, game.players[event.seat]):
        game.tell("It was over already.")
        return
    game.in_progress = True
    for player in [game.players[event.seat]] if event.seat else game.contenders:
        _finish(game, player)
    if all(player.done or not player.living for player in game.contenders):
        next_turn(game)


def _is_for_the_last_turn(game: Runoff, player: Player) -> bool:
    """A tap that comes late, or twice, must not cost a player the turn that has just begun."""
    has_run = any(runner.last_ran == game.turn for runner in player.roster)
    return game.turn > 1 and bool(game.due) and not has_run


def next_turn(game: Runoff) -> None:
    if missed := list(dict.fromkeys(game.corps[step.corp].name for step in game.due)):
        game.flag(
            "missed-draw",
            "gap",
            f"Not every draw of {words.join(missed)} was seen in turn {game.turn}.",
            "If a card was placed that isn't on this page, compare the servers with the table.",
        )
    for player in game.contenders:
        _finish(game, player)
        player.done = False
        player.counters["credits"] += game.settings.income
    game.turn += 1
    game.drawn, game.placements = [], {}


def _finish(game: Runoff, player: Player) -> None:
    abandon_run(game, player)
    player.keep_stolen()
    player.shuffled_back, player.done = [], True


def abandon_run(game: Runoff, player: Player) -> None:
    if run := player.run:
        player.run = None
        game.flag(
            "open-run",
            "gap",
            f"{game.name_of(player)}'s run on {run.corp.name} server {run.server.number} "
            f"in turn {game.turn} has no result, so nothing was stolen.",
            "If it succeeded, undo back to the run and say so.",
            player,
        )


def check_own_turn(game: Runoff, player: Player, deed: str) -> None:
    """Only ever a warning: the Corps' draws may have gone unscanned, or the tap come late."""
    if game.result:
        return
    if player.done:
        when = f"after ending turn {game.turn}"
    elif game.due and not game.drawn:
        when = f"before any Corp's draw was recorded in turn {game.turn}"
    else:
        return
    advice = "The Corps play first. If this was only recorded out of order, mark it as settled."
    game.flag("out-of-turn", "warning", f"{game.name_of(player)} {deed} {when}.", advice, player)
