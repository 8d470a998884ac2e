"""How a game ends. If an unmodelled card could change the result, the players must confirm it."""

from assistant.games.netrunner.cards.text import CORP, RUNNER, SIDES, opponent
from assistant.games.netrunner.play import events
from assistant.games.netrunner.play.state import Ending, GameState, Way, the

ADVICE = "Confirm the result on the host's page or the tablet, or just play on."


def _end(game: GameState, ending: Ending, doubt: str | None) -> None:
    if doubt is None:
        take_back(game, *game.unconfirmed)
        game.ending = ending
    elif ending.by not in game.unconfirmed or game.unconfirmed[ending.by][0] != ending:
        take_back(game, ending.by)
        loser = game.active if ending.winner == "draw" else opponent(ending.winner)
        result = "it is a draw" if ending.winner == "draw" else f"{the(loser)} has lost"
        message = f"by the count {result}, but {doubt} may change that."
        slip = game.flag(loser, "doubtful-ending", "warning", message, ADVICE)
        game.unconfirmed[ending.by] = ending, slip


def take_back(game: GameState, *ways: Way) -> None:
    for way in ways:
        if way in game.unconfirmed:
            game.slips.withdraw(game.unconfirmed.pop(way)[1])


def play_on(game: GameState) -> None:
    """Play went on, so withdraw an unconfirmed loss: the hand or deck was miscounted."""
    take_back(game, "flatline", "empty R&D")


def win_by_card(game: GameState, side: str) -> None:
    if not game.finished:
        _end(game, Ending(side, "a card"), None)


def lose(game: GameState, side: str) -> None:
    """The Runner by a flatline, or the Corp by an empty R&D."""
    if game.is_full:  # the agenda that sets off the damage may have won the game already
        check_points(game)
    if not game.finished:
        ending = Ending(opponent(side), "flatline" if side == RUNNER else "empty R&D")
        what = "hand" if side == RUNNER else "deck"
        doubt = game.slips.in_doubt(side, what) or game.slips.on_offer(side, what)
        # The Runner's draws stop when the stack is counted as empty.
        lacking = (what, "deck") if game.players[side].deck == 0 else (what,)
        untaken = (game.engine.may_be_higher.get((side, one)) for one in lacking)
        _end(game, ending, doubt or next(filter(None, untaken), None))


def check_points(game: GameState) -> None:
    if game.finished:
        return
    if winners := [side for side in SIDES if game.points(side) >= game.target(side)]:
        ending = Ending("draw" if len(winners) > 1 else winners[0], "points")
        _end(game, ending, game.doubt_about_points)
    else:
        take_back(game, "points")
    if "time" in game.unconfirmed:  # the points may have been put right since
        time_is_up(game)


def time_is_up(game: GameState) -> None:
    lead = game.points(CORP) - game.points(RUNNER)
    ending = Ending("draw" if lead == 0 else CORP if lead > 0 else RUNNER, "time")
    earlier = next((way for way in game.unconfirmed if way in ("flatline", "empty R&D")), None)
    _end(game, ending, game.doubt_about_points or (earlier and f"the unconfirmed {earlier}"))


def agree_result(game: GameState, event: events.Result) -> None:
    earlier = [game.ending, *(ending for ending, _ in game.unconfirmed.values())]
    confirmed = (ending for ending in earlier if ending and ending.winner == event.winner)
    _end(game, next(confirmed, Ending(event.winner, "agreement")), None)
