"""Who won the cut's games in an older file of Aesop's Tables, which gives only a `winner_id`."""

from collections.abc import Mapping
from itertools import chain

from assistant.games.netrunner.tournament.results_file import Match, Seed

Ranks = Mapping[str | None, int]  # by the file's ids


def name_cut_winners(rounds: list[list[Match]], entries: list[Seed], swiss_ranks: Ranks) -> None:
    """Sets each side's `winner`."""
    games = [m for m in chain.from_iterable(rounds) if m.winner_id and len(m.sides) == 2]
    placed: Ranks = {entry.id: entry.rank for entry in entries if entry.id and entry.rank}
    if all({game.winner_id, game.loser_id} <= {None, *_players(game)} for game in games):
        winners = [None if _may_be_open(g, rounds[-1], placed) else g.winner_id for g in games]
    else:
        winners = _by_numbers_in_cut(games, placed, swiss_ranks)
    for game, winner in zip(games, winners, strict=True):
        for side in game.sides:
            side.winner = side.id == winner if winner else None


def _players(game: Match) -> list[str | None]:
    """The Corp first."""
    return [side.id for side in game.sides]


def _may_be_open(game: Match, last_round: list[Match], placed: Ranks) -> bool:
    """These files give a game to the Runner until it is played. Only then is its loser placed."""
    corp, runner = _players(game)
    return bool(placed) and game.winner_id == runner and corp not in placed and game in last_round


def _by_numbers_in_cut(games: list[Match], placed: Ranks, swiss_ranks: Ranks) -> list[str | None]:
    """The earliest files number the cut's players afresh, by seed, and don't list those numbers.

    The places tell who won the final, and each game then tells a number for the games before it.
    """
    players: dict[str | None, str | None] = {}  # by their numbers in the cut
    winners: list[str | None] = []
    for game in reversed(games):
        one, other = sorted(_players(game), key=lambda player: swiss_ranks.get(player, 0))
        won, lost = game.winner_id or "", game.loser_id or ""
        if {players.get(won), players.get(lost)} & {one, other}:
            one_won = players.get(won) == one or players.get(lost) == other
        elif one in placed and other in placed:
            one_won = placed[one] < placed[other]
        elif won.isdecimal() and lost.isdecimal():
            one_won = (len(won), won) < (len(lost), lost)
        else:
            winners.append(None)
            continue
        players[won], players[lost] = (one, other) if one_won else (other, one)
        players.pop("", None)
        winners.append(players[won])
    return winners[::-1]
