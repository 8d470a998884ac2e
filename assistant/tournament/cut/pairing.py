"""Pairing the cut's next round."""

from collections.abc import Collection

from assistant.common.errors import InputError
from assistant.tournament import cut
from assistant.tournament.cut import set_aside, single_elimination
from assistant.tournament.cut.sides import seated
from assistant.tournament.model import Pairing, Tournament

Meeting = tuple[int, list[int]]  # a table and its players


def pair_cut(tournament: Tournament, absent: Collection[int]) -> tuple[list[Pairing], list[int]]:
    """The round's games and byes, and those who leave the cut in it.

    They are the players who have dropped, and any who are `absent` though reinstated since.
    """
    meetings = _meetings(tournament)
    kept = [set_aside.take_game(tournament, players) for _, players in meetings]
    gone = {*absent, *(player for player in tournament.seeds if tournament.players[player].dropped)}
    games, byes, withdrawn = [], [], []
    for (table, players), pairing in zip(meetings, kept, strict=True):
        higher, lower = sorted(players, key=tournament.seeds.index)
        if pairing:
            games.append(pairing)
        elif gone.intersection(players):
            # If both have dropped, the higher seed keeps the place, to give the next round's bye.
            goes, stays = (lower, higher) if lower in gone else (higher, lower)
            withdrawn.append(goes)
            byes += [] if stays in gone else [tournament.new_bye(stays)]
        else:
            games.append(
                seated(tournament, tournament.player(higher), tournament.player(lower), table)
            )
    if not (games or byes) and gone.issuperset(cut.still_in(tournament)):
        raise InputError("Everyone left in the cut has dropped. Reinstate someone first.")
    set_aside.share_out_tables(sorted(games, key=lambda game: game not in kept))
    return games + byes, withdrawn


def _meetings(tournament: Tournament) -> list[Meeting]:
    """In double elimination, a game's table is its number in the bracket."""
    if tournament.elimination is None:
        raise InputError("Say first whether this cut is single or double elimination.")
    if tournament.elimination == "single":
        return list(enumerate(single_elimination.meetings(cut.still_in(tournament)), 1))
    bracket = cut.double_bracket(tournament)
    if not bracket or bracket.misfits:
        raise InputError(
            "This cut's games fit none of Tableside's brackets. "
            "Play it out in the program that began it, and import the results again."
        )
    return [(game.number, game.entrants) for game in bracket.next_games()]
