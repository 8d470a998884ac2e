"""The end of the game, and its score."""

from assistant.games.runoff import events
from assistant.games.runoff.cards import faction_of
from assistant.games.runoff.pieces import Player
from assistant.games.runoff.state import FinalScore, Runoff

CAPTIVE_WORTH = 0.25


def score(game: Runoff, player: Player) -> float:
    """One for each free living Runner, and a quarter for each in a server or the mega-deck."""
    return len(player.living) + CAPTIVE_WORTH * len(game.captives(player))


def end_game(game: Runoff, event: events.EndGame) -> None:
    _finish(game, "The table ended the game.")


def check_for_end(game: Runoff) -> None:
    """Without a list of the mega-deck, only the players can know that it holds no Runner."""
    with_captives = set(map(faction_of, game.to_be_freed))
    for player in game.contenders:
        if player.faction in with_captives and not game.captives(player):
            _finish(game, f"{game.name_of(player)} has no Runner left to free.")
    if not any(player.living for player in game.contenders):
        _finish(game, "Nobody has a Runner left to run with.")


def _finish(game: Runoff, why: str) -> None:
    if game.result is None:
        scores = {player.seat: score(game, player) for player in game.contenders}
        game.result = FinalScore(why, scores)
        game.tell("The game is over.")
