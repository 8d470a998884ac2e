"""The single-elimination cut, and the places that the tournament ends with."""

from collections import defaultdict

from assistant.errors import InputError
from assistant.tournament.history import History
from assistant.tournament.model import Player, Tournament
from assistant.tournament.standings import Standing, standings

ROUND_NAMES = {1: "Final", 2: "Semi-finals", 3: "Quarter-finals"}  # by the rounds left


def qualifiers(tournament: Tournament, size: int) -> list[int]:
    """Best first. In a half draft they are the top player of each side, whatever the size."""
    field = [s.player for s in standings(tournament) if not s.player.dropped]
    if tournament.rules.system == "half-draft":
        best = {player.side: player.id for player in reversed(field)}
        return [player.id for player in field if player.id in best.values()]
    return [player.id for player in field[:size]]


def bracket(size: int) -> list[int]:
    """Seeds from 0, in an order that keeps the best apart for longest. Its length is a power
    of two: a seed beyond `size` is a bye for its neighbour.
    """
    order = [0]
    while len(order) < size:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order


def knocked_out(tournament: Tournament) -> dict[int, int]:
    """Each loser, with the round of the cut in which they lost."""
    return {
        pairing.players[points[0] > points[1]]: number
        for number, round_ in enumerate(tournament.cut_rounds)
        for pairing in round_.tables
        if (points := pairing.points) is not None
    }


def pair_cut(tournament: Tournament) -> list[list[int]]:
    """Sides go by the cut's games alone. Where those are level, the higher seed has the first."""
    seeds, out = tournament.seeds, knocked_out(tournament)
    slots = {seeds[seed]: n for n, seed in enumerate(bracket(len(seeds))) if seed < len(seeds)}
    history = History(tournament.cut_rounds)
    for depth in range(1, len(seeds)):
        branches = defaultdict(list)
        for player in seeds:
            if player not in out:
                branches[slots[player] >> depth].append(tournament.players[player])
        if meetings := [players for players in branches.values() if len(players) == 2]:
            return [history.seated(higher, lower, tournament.rules) for higher, lower in meetings]
    raise InputError("The cut has been played to its end.")


def round_name(tournament: Tournament, number: int) -> str:
    index = number - 1 - len(tournament.preliminaries)
    if index < 0:
        return f"Round {number}"
    length = (len(tournament.seeds) - 1).bit_length()
    if len(tournament.cut_rounds) > length:  # imported from double elimination
        return f"Cut, round {index + 1}"
    return ROUND_NAMES.get(
        length - index, f"Top {min(2 ** (length - index), len(tournament.seeds))}"
    )


def placings(tournament: Tournament) -> list[Standing]:
    """The cut's players by how far they got and then by seed, above everyone else."""
    out, never = knocked_out(tournament), len(tournament.rounds)
    top = tournament.imported_placings or sorted(tournament.seeds, key=lambda p: -out.get(p, never))
    place = {player: n for n, player in enumerate(top)}
    return sorted(standings(tournament), key=lambda s: place.get(s.player.id, len(top)))


def champion(tournament: Tournament) -> Player | None:
    left = set(tournament.seeds) - set(knocked_out(tournament))
    ended = tournament.ended and not any(round_.unreported for round_ in tournament.rounds)
    decided = ended or tournament.imported_placings or len(left) == 1
    return placings(tournament)[0].player if decided else None
