"""Taking the turn, and paying clicks, credits and cards. A shortfall is flagged, not refused."""

from assistant.cards.catalog import Card
from assistant.common import words
from assistant.common.findings import Severity
from assistant.games.netrunner.cards.effects import RUNNER
from assistant.games.netrunner.play import endings, turns
from assistant.games.netrunner.play.state import GameState, the

PUT_RIGHT = "Take it back, or correct the count."


def take_the_turn(game: GameState, side: str, doing: str) -> bool:
    """For what only the active player may do. Says whether it is, or has now become, their turn."""
    game.run = None
    if side == game.active:
        return True
    message = f"{the(side)} {doing} on {the(game.active)}'s turn."
    if game.players[game.active].clicks:
        advice = "If the turn had ended, add that in the log."
        _flag_click(game, side, "out-of-turn", message, advice)
        return False
    game.flag(side, "out-of-turn", "warning", message, "Its clicks were spent, so it was ended.")
    turns.pass_turn(game)
    return True


def spend_clicks(game: GameState, side: str, clicks: int, doing: str) -> None:
    endings.play_on(game)
    game.memory_slip = game.run_event = None
    game.free.clear()
    if not take_the_turn(game, side, doing):
        return
    game.offers = [offer for offer in game.offers if offer[1].when == "turn"]
    player = game.players[side]
    if clicks > player.clicks:
        left = (
            f"{player.clicks} of the {clicks} clicks it takes" if player.clicks else "no click left"
        )
        message = f"{the(side)} {doing} with {left}."
        _flag_click(game, side, "no-clicks", message, PUT_RIGHT)
    player.clicks = max(0, player.clicks - clicks)


def spend_clicks_on(game: GameState, side: str, move: str, doing: str, clicks: int = 1) -> None:
    """An install, play or run that a card has paid for is no action: a run or a turn goes on."""
    if not game.use_free(side, move):
        spend_clicks(game, side, clicks, doing)


def give_runs(game: GameState, runs: int, run_event: Card | None = None) -> None:
    game.free[RUNNER, "run"] += runs
    game.run_event = run_event
    game.free[RUNNER, "bad_publicity"] = game.corp.extra["bad_publicity"]


def _flag_click(game: GameState, side: str, code: str, message: str, advice: str) -> None:
    """A camera can miss a whole turn of a player who shows it no action card."""
    severity: Severity = "warning" if game.by_camera else "violation"
    game.flag(side, code, severity, message, advice, rests_on="clicks")
    if game.by_camera:
        turns.missed_a_click(game, side)


def pay(game: GameState, side: str, credits: int, what_for: str) -> None:
    player, owed = game.players[side], credits
    if credits:
        game.note(f"{the(side)} paid {credits}" if side != game.active else f"paid {credits}")
    if side == RUNNER and game.run:
        from_bad_publicity = min(owed, game.run.credits)
        game.run.credits -= from_bad_publicity
        owed -= from_bad_publicity
    elif side == RUNNER and game.is_running:  # a run that nobody entered has those credits too
        from_bad_publicity = min(owed, game.free[RUNNER, "bad_publicity"])
        game.free[RUNNER, "bad_publicity"] -= from_bad_publicity
        owed -= from_bad_publicity
    if owed > player.credits:
        had = words.count(player.credits + credits - owed, "credit")
        game.flag(
            side,
            "no-credits",
            "violation",
            f"{the(side)} needed {credits} {what_for}, and had {had}.",
            PUT_RIGHT,
            rests_on="credits",
            missed_click_explains=side == game.active,
        )
    player.credits = max(0, player.credits - owed)


def take_from_hand(game: GameState, side: str) -> None:
    player = game.players[side]
    if game.use_free(side, "fetch"):
        return
    if not player.hand and not game.slips.in_doubt(side, "hand"):
        message = f"{the(side)} used a card from a hand that was counted as empty."
        game.flag(side, "no-cards", "warning", message, "A draw probably went unrecorded.")
        game.slips.doubt([(side, "hand"), (side, "deck")], "a draw that went unrecorded")
    player.hand = max(0, player.hand - 1)
