"""The cut, and the places that the tournament ends with.

Only single elimination is paired here. An imported cut may have been double elimination.
"""

from collections import Counter

from assistant.common.errors import InputError
from assistant.tournament.history import History
from assistant.tournament.model import Pairing, Player, Tournament
from assistant.tournament.standings import Standing, standings

ROUND_NAMES = {1: "Final", 2: "Semi-finals", 3: "Quarter-finals"}  # by the rounds left


def qualifiers(tournament: Tournament, size: int) -> list[int]:
    """Best first. In a half draft they are the top player of each side, whatever the size."""
    ranked = (standing.player for standing in standings(tournament))
    field = [p for p in ranked if not p.dropped or p.dropped_in_cut or p.id in tournament.seeds]
    if tournament.rules.system == "half-draft":
        best = {player.side: player.id for player in reversed(field)}
        return [player.id for player in field if player.id in best.values()]
    return [player.id for player in field[:size]]


def seeds_due(tournament: Tournament) -> list[int]:
    """The seeds by today's results, among those who were there when the cut was made."""
    return qualifiers(tournament, len(tournament.seeds))


def bracket(size: int) -> list[int]:
    """Seeds from 0, in an order that keeps the best apart for longest. Its length is a power
    of two: a seed beyond `size` is a bye for its neighbour.
    """
    order = [0]
    while len(order) < size:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order


def loser(pairing: Pairing) -> int | None:
    points = pairing.points
    return None if points is None else pairing.players[points[0] > points[1]]


def is_double_elimination(tournament: Tournament) -> bool:
    """Results files don't say. It shows once a beaten player is paired again."""
    beaten: set[int | None] = set()
    for pairing in (pairing for round_ in tournament.cut_rounds for pairing in round_.tables):
        if beaten.intersection(pairing.players):
            return True
        beaten.add(loser(pairing))
    return False


def may_be_double_elimination(tournament: Tournament) -> bool:
    """Both systems begin with the same round."""
    imported = bool(tournament.qualified_at_import)
    return imported and len(tournament.cut_rounds) == 1 and len(tournament.seeds) >= 4


def knocked_out(tournament: Tournament) -> dict[int, int]:
    """Each player who is out, with the round of the cut in which they went."""
    lives, losses = 2 if is_double_elimination(tournament) else 1, Counter[int]()
    out: dict[int, int] = {}
    for number, round_ in enumerate(tournament.cut_rounds):
        losers = [player for player in map(loser, round_.tables) if player is not None]
        losses.update(losers)
        out |= {player: number for player in losers if losses[player] >= lives}
        out |= dict.fromkeys(round_.withdrawn, number)
    return out


def still_in(tournament: Tournament) -> list[int]:
    """Best seed first. Someone who drops is here until their next round is paired without them."""
    out = knocked_out(tournament)
    return [player for player in tournament.seeds if player not in out]


def pair_cut(tournament: Tournament) -> tuple[list[list[int]], list[int]]:
    """The next round's tables and byes, and the dropped players who leave the cut in it.

    Sides go by the cut's games alone. Where those are level, the higher seed has the first.
    """
    if is_double_elimination(tournament):
        raise InputError(
            "This cut is double elimination, which Tableside can't pair. "
            "Play it out in the program that began it, and import the results again."
        )
    left = still_in(tournament)
    if all(tournament.players[player].dropped for player in left):
        raise InputError("Everyone left in the cut has dropped. Reinstate someone first.")
    history, tables, withdrawn = History(tournament.cut_rounds), [], []
    for meeting in _meetings(tournament.seeds, left):
        higher, lower = map(tournament.player, meeting)
        if higher.dropped or lower.dropped:
            # If both have dropped, the higher seed keeps the place, to give the next round's bye.
            goes, stays = (lower, higher) if lower.dropped else (higher, lower)
            withdrawn.append(goes.id)
            tables += [] if stays.dropped else [[stays.id]]
        else:
            tables.append(history.seated(higher, lower, tournament.rules))
    return sorted(tables, key=len, reverse=True), withdrawn


def _meetings(seeds: list[int], left: list[int]) -> list[list[int]]:
    """Neighbours in the bracket, better seeds first. Short of a power of two, the best rest."""
    order: list[int | None]
    if len(left).bit_count() == 1:
        order = [seeds[n] for n in bracket(len(seeds)) if n < len(seeds) and seeds[n] in left]
    else:
        order = [left[n] if n < len(left) else None for n in bracket(len(left))]
    pairs = zip(order[::2], order[1::2], strict=True)
    meetings = [sorted((a, b), key=seeds.index) for a, b in pairs if a and b]
    return sorted(meetings, key=lambda meeting: seeds.index(meeting[0]))


def round_name(tournament: Tournament, number: int) -> str:
    index = number - 1 - len(tournament.preliminaries)
    if index < 0:
        return f"Round {number}"
    length = (len(tournament.seeds) - 1).bit_length()
    if len(tournament.cut_rounds) > length or is_double_elimination(tournament):
        return f"Cut, round {index + 1}"
    left = length - index
    return ROUND_NAMES.get(left, f"Top {min(2**left, len(tournament.seeds))}")


def placings(tournament: Tournament) -> list[Standing]:
    """The cut's players by how far they got and then by seed, above everyone else."""
    out, never = knocked_out(tournament), len(tournament.rounds)
    top = tournament.imported_placings or sorted(tournament.seeds, key=lambda p: -out.get(p, never))
    place = {player: n for n, player in enumerate(top)}
    return sorted(standings(tournament), key=lambda s: place.get(s.player.id, len(top)))


def champion(tournament: Tournament) -> Player | None:
    ended = tournament.ended and not any(round_.unreported for round_ in tournament.rounds)
    decided = ended or tournament.imported_placings or len(still_in(tournament)) == 1
    return placings(tournament)[0].player if decided else None
