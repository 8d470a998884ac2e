"""Pairing the cut's next round."""

from itertools import count

from assistant.common.errors import InputError
from assistant.tournament import cut, single_elimination
from assistant.tournament.cut_sides import seated
from assistant.tournament.model import Pairing, Tournament


def pair_cut(tournament: Tournament) -> tuple[list[Pairing], list[int]]:
    """The round's games and byes, and the dropped players who leave the cut in it."""
    meetings = _meetings(tournament)
    kept = {table: _take_set_aside(tournament, players) for table, players in meetings.items()}
    taken = {pairing.table for pairing in kept.values() if pairing}
    games, byes, withdrawn = [], [], []
    for table, players in meetings.items():
        higher, lower = map(tournament.player, sorted(players, key=tournament.seeds.index))
        if pairing := kept[table]:
            games.append(pairing)
        elif higher.dropped or lower.dropped:
            # If both have dropped, the higher seed keeps the place, to give the next round's bye.
            goes, stays = (lower, higher) if lower.dropped else (higher, lower)
            withdrawn.append(goes.id)
            byes += [] if stays.dropped else [tournament.new_bye(stays.id)]
        else:
            free = next(number for number in count(table) if number not in taken)
            taken.add(free)
            games.append(seated(tournament, higher, lower, free))
    if (
        not games
        and not byes
        and all(tournament.players[p].dropped for p in cut.still_in(tournament))
    ):
        raise InputError("Everyone left in the cut has dropped. Reinstate someone first.")
    return games + byes, withdrawn


def _meetings(tournament: Tournament) -> dict[int, list[int]]:
    """By table. In double elimination that is the game's number in the bracket."""
    if cut.system_is_unknown(tournament):
        raise InputError("Say first whether this cut is single or double elimination.")
    if not cut.is_double_elimination(tournament):
        return dict(enumerate(single_elimination.meetings(cut.still_in(tournament)), 1))
    bracket = cut.double_bracket(tournament)
    if not bracket or bracket.misfits:
        raise InputError(
            "This cut's games fit none of Tableside's brackets. "
            "Play it out in the program that began it, and import the results again."
        )
    return {game.number: game.entrants for game in bracket.next_games()}


def opponents_so_far(tournament: Tournament, players: list[int]) -> dict[int, list[int]]:
    """Whom each has played in the cut, in order."""
    games = [pairing.players for round_ in tournament.cut_rounds for pairing in round_.tables]
    return {p: [game[game[0] == p] for game in games if p in game] for p in players}


def _take_set_aside(tournament: Tournament, players: list[int]) -> Pairing | None:
    """Their game, if they were paired before a correction and got here by the same games."""
    opponents = opponents_so_far(tournament, players)
    for index, kept in enumerate(tournament.set_aside):
        if kept.earlier_opponents == opponents:
            return tournament.set_aside.pop(index).pairing
    return None
