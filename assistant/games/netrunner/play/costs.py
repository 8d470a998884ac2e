"""Taking the turn, and paying clicks and cards. A shortfall is flagged, not refused."""

from assistant.common.findings import Severity
from assistant.games.netrunner.cards.script import leads_to
from assistant.games.netrunner.play import archives, endings, turns
from assistant.games.netrunner.play.board import Copy
from assistant.games.netrunner.play.engine import (
    live,
    operations,
    permits,
    prompts,
    running,
    triggers,
)
from assistant.games.netrunner.play.engine.parts import Granted, Happening
from assistant.games.netrunner.play.engine.payments import PUT_RIGHT
from assistant.games.netrunner.play.state import GameState, the


def take_the_turn(game: GameState, side: str, doing: str) -> bool:
    """For what only the active player may do. Says whether it is, or has now become, their turn."""
    running.close(game)
    if side == game.active:
        return True
    message = f"{the(side)} {doing} on {the(game.active)}'s turn."
    if game.players[game.active].clicks and not game.may_have_no_clicks:
        advice = "If the turn had ended, add that in the log."
        _flag_click(game, side, "out-of-turn", message, advice)
        return False
    game.flag(side, "out-of-turn", "warning", message, "Its clicks were spent, so it was ended.")
    turns.pass_turn(game)
    return True


def spend_clicks(
    game: GameState, side: str, clicks: int, doing: str, action: str, copy: Copy | None = None
) -> None:
    """For an action, which ends whatever was going on."""
    endings.play_on(game)
    running.close(game)
    game.memory_slip = game.run_event = None
    permits.lapse(game)
    prompts.play_goes_on(game)
    if take_the_turn(game, side, doing):
        take_clicks(game, side, clicks, doing)
        game.engine.action = Happening("action", side, copy, details=(action,))


def take_clicks(game: GameState, side: str, clicks: int, doing: str) -> None:
    player = game.players[side]
    if clicks > player.clicks:
        prompts.ask_about_untaken(game, side, "clicks", clicks - player.clicks)
        left = (
            f"{player.clicks} of the {clicks} clicks it takes" if player.clicks else "no click left"
        )
        message = f"{the(side)} {doing} with {left}."
        _flag_click(game, side, "no-clicks", message, PUT_RIGHT)
    player.clicks = max(0, player.clicks - clicks)


def permit_for(game: GameState, side: str, move: str, copy: Copy | None = None) -> Granted | None:
    """An install, play or run that a card has paid for is no action: a run or a turn goes on."""
    if granted := permits.use(game, side, move, copy):
        return granted
    if game.run and game.run.stepped and game.run.phase != "access":
        _doubt_if_an_ability_allows(game, side, move)
    if not permits.is_offered(game, side, move, copy) and game.is_running:
        running.close(game)  # how it ended may be what pays for the move
    if game.is_done(side) and not permits.is_offered(game, side, move, copy):
        triggers.before_the_turn_is_ended(game, side, move)
    return permits.use_or_assume(game, side, move, copy)


def _doubt_if_an_ability_allows(game: GameState, side: str, move: str) -> None:
    """In the midst of a run, it is likelier that nobody tapped the card."""
    for source, rule in live.rules(game, "ability rules"):
        if source.side == side and not rule.clicks and leads_to(rule.effects, move):
            game.slips.doubt([(side, "clicks")], f"{source.card.title}, which may have been used")


def _flag_click(game: GameState, side: str, code: str, message: str, advice: str) -> None:
    """A camera can miss a whole turn of a player who shows it no action card."""
    severity: Severity = "warning" if game.by_camera else "violation"
    game.flag(side, code, severity, message, advice, rests_on="clicks")
    if game.by_camera:
        turns.missed_a_click(game, side)


def take_card(game: GameState, side: str, copy: Copy, zone: str | None) -> None:
    """Counts a card that is played or installed out of the zone that it was in."""
    player = game.players[side]
    if permits.use(game, side, "fetch") and zone == "hand":
        return
    if zone == "deck" and player.deck is not None:
        operations.add(game, side, "deck", -1)
    elif zone == "discard":
        archives.leaves_pile(game, side, copy)
    elif zone == "hand":
        if not player.hand and not game.slips.in_doubt(side, "hand"):
            message = f"{the(side)} used a card from a hand that was counted as empty."
            game.flag(side, "no-cards", "warning", message, "A draw probably went unrecorded.")
            game.slips.doubt([(side, "hand"), (side, "deck")], "a draw that went unrecorded")
        player.hand = max(0, player.hand - 1)
