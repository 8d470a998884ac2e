"""The judge's round: which table to check next."""

import random
from collections import Counter
from collections.abc import Container

from assistant.common.errors import InputError
from assistant.tournament.judges.rulings import SpotCheck
from assistant.tournament.model import Pairing, Tournament


def at(tournament: Tournament, number: int, pairing: Pairing) -> SpotCheck | None:
    """The check of this table in this round, if a judge has gone there."""
    wanted = number, tuple(sorted(pairing.players))
    return next((x for x in tournament.spot_checks if (x.round, x.players) == wanted), None)


def left(tournament: Tournament) -> list[Pairing]:
    """The latest round's tables that are still playing, and that no judge has gone to."""
    number = len(tournament.rounds)
    playing = tournament.rounds[-1].unreported if number else []
    return [pairing for pairing in playing if not at(tournament, number, pairing)]


def pick(
    tournament: Tournament, with_checked_lists: Container[int], judge: str, rng: random.Random
) -> Pairing:
    """At random among those whose players have been checked least. It is taken at once."""
    if not (tables := left(tournament)):
        if tournament.rounds and tournament.rounds[-1].unreported:
            raise InputError("Every table that is still playing has been checked in this round.")
        raise InputError("No table is playing now.")
    visits = Counter(player for check in tournament.spot_checks for player in check.players)

    def how_checked(pairing: Pairing) -> tuple[int, int]:
        checked = [p for p in pairing.players if visits[p] or p in with_checked_lists]
        return len(checked), sum(visits[player] for player in checked)

    rng.shuffle(tables)
    take(tournament, pairing := min(tables, key=how_checked), judge, picked=True)
    return pairing


def take(tournament: Tournament, pairing: Pairing, judge: str, picked: bool = False) -> None:
    """A table of the latest round. One that is taken stays with its first judge."""
    if not at(tournament, number := len(tournament.rounds), pairing):
        players = min(pairing.players), max(pairing.players)
        check = SpotCheck(round=number, players=players, judge=judge, picked=picked)
        tournament.spot_checks.append(check)


def give_back(tournament: Tournament, number: int, pairing: Pairing) -> None:
    if check := at(tournament, number, pairing):
        tournament.spot_checks.remove(check)
