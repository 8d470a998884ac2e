"""Setting up, and the order of turns."""

from itertools import product

from assistant.common import words
from assistant.games.netrunner.cards.text import CORP, RUNNER, SIDES, opponent
from assistant.games.netrunner.play import endings, events, unsure
from assistant.games.netrunner.play.engine import operations, permits, prompts, running, values
from assistant.games.netrunner.play.engine.triggers import happen
from assistant.games.netrunner.play.state import GameState, the


def set_up(game: GameState) -> None:
    for side, player in game.players.items():
        happen(game, "setup", side, player.identity_copy)
    _begin_turn(game)


def mulligan(game: GameState, event: events.Mulligan) -> None:
    side, player = event.side, game.players[event.side]
    player.mulligans += 1
    if player.mulligans > 1:
        message = f"{the(side)} took a second mulligan."
        game.flag(side, "mulligan", "violation", message, "The second hand must be kept.")
    elif game.started:
        game.flag(side, "mulligan", "warning", f"{the(side)} took a mulligan after play began.")
    elif side == CORP and game.runner.mulligans:
        game.flag(side, "mulligan", "warning", "the Corp took a mulligan after the Runner.")


def end_turn(game: GameState, event: events.EndTurn) -> None:
    if event.side in (None, game.active):
        pass_turn(game)


def pass_turn(game: GameState) -> None:
    side, player = game.active, game.players[game.active]
    was_over = game.finished or "time" in game.unconfirmed  # a table that plays on is followed
    running.close(game)
    game.memory_slip = None
    permits.lapse(game)
    game.slips.new_turn()
    is_excused = was_over or game.may_have_no_clicks or game.unconfirmed.keys() - {"points"}
    if player.clicks and not is_excused:
        game.flag(
            side,
            "unspent-clicks",
            "warning",
            f"{the(side)} ended the turn with {words.count(player.clicks, 'click')} unspent.",
            "Every click must be spent. If one went unrecorded, add it in the log.",
        )
        missed_a_click(game, side)
    player.clicks = 0
    prompts.turn_ends(game, side)
    unsure.turn_ends(game, side)
    happen(game, "actions_end", side)
    _discard_down(game, side)
    happen(game, "turn_ends", side)
    operations.end_of(game, "turn")
    operations.end_of(game, "next_turn_ends", side)
    is_time = game.turn == game.last_turn
    if is_time and not game.finished:
        endings.time_is_up(game)
    if was_over or not (game.finished or is_time):
        _begin_turn(game)


def _discard_down(game: GameState, side: str) -> None:
    player, size = game.players[side], game.hand_size(side)
    is_skipped = values.added_for(game, "skips_discard", side)
    over = 0 if is_skipped else max(0, player.hand - max(0, size))
    game.unnamed_discards = over if side == CORP else 0
    if over:
        player.hand -= over
        game.engine.may_be_higher.pop((side, "hand"), None)
        game.board.add_unseen(side, over)
        game.note(f"{over} discarded")
        happen(game, "discard", side, amount=over)
    if side == RUNNER and size < 0:
        endings.lose(game, RUNNER)


def missed_a_click(game: GameState, side: str) -> None:
    """It could have been spent on anything, so nothing that it might have changed is certain."""
    game.slips.short_turns.add(game.turn)
    changeable = ("credits", "hand", "deck", "advancement", "board", "tags")
    sides = SIDES if game.by_camera else [side]  # a camera may have missed a whole turn with it
    game.slips.doubt(product(sides, changeable), "a click that went unrecorded")


def _begin_turn(game: GameState) -> None:
    game.history.append(standing(game))
    game.engine.new_turn(game.turn, was_runners=game.active == RUNNER)
    game.turn, game.active = game.turn + 1, opponent(game.active)
    game.slips.turn, side = game.turn, game.active
    allotted = game.clicks_a_turn(side) + game.engine.next_clicks.pop(side, 0)
    game.players[side].clicks += max(0, allotted)
    unsure.turn_begins(game)
    operations.end_of(game, "next_turn", side)
    happen(game, "turn_begins", side)
    if side == CORP:
        operations.draw(game, CORP, 1)


def standing(game: GameState) -> dict[str, dict[str, int]]:
    return {
        side: {"credits": player.credits, "points": game.points(side)}
        for side, player in game.players.items()
    }


def call_time(game: GameState, event: events.TimeCalled) -> None:
    """This turn is finished, and the opponent takes one more."""
    game.last_turn = game.last_turn or game.turn + 1
