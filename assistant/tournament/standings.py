"""The standings before the cut. Fractions are exact, so equal records really do tie."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from assistant.tournament.model import Pairing, Player, Points, Tournament


@dataclass
class Standing:
    player: Player
    rank: int = 0
    points: int = 0
    rounds: int = 0  # played, a bye included
    opponents: list[int] = field(default_factory=list)  # once for each meeting
    points_against: Counter[int] = field(default_factory=Counter)  # won from each opponent
    sos: Fraction = Fraction(0)
    esos: Fraction = Fraction(0)


def standings(tournament: Tournament) -> list[Standing]:
    """Best first, with dropped players in their places."""
    table = {player.id: Standing(player) for player in tournament.players.values()}
    for pairing, points in results(tournament):
        for player, won in zip(pairing.players, points, strict=False):
            standing = table[player]
            standing.points += won
            standing.rounds += 1
            for opponent in set(pairing.players) - {player}:
                standing.opponents.append(opponent)
                standing.points_against[opponent] += won
    for standing in table.values():
        met = [table[opponent] for opponent in standing.opponents]
        standing.sos = _mean([Fraction(other.points, other.rounds) for other in met])
    for standing in table.values():
        standing.esos = _mean([table[opponent].sos for opponent in standing.opponents])

    ranked = sorted(table.values(), key=lambda s: (-s.points, -s.sos, -s.esos, s.player.draw))
    if tournament.rules.system == "round-robin":
        levels = groupby(ranked, key=lambda standing: standing.points)
        ranked = [standing for _, tied in levels for standing in _head_to_head(list(tied))]
    if tournament.ended:
        ranked.sort(key=lambda standing: standing.player.id not in tournament.imported_placings)
        ranked = with_a_fit_winner(tournament, ranked)
    for rank, standing in enumerate(ranked, 1):
        standing.rank = rank
    return ranked


def with_a_fit_winner(tournament: Tournament, ranked: list[Standing]) -> list[Standing]:
    """The disqualified can't come first. They keep any other place, as whoever drops does."""
    out = tournament.disqualified
    best = [standing for standing in ranked if standing.player.id not in out][:1]
    return best + [standing for standing in ranked if not best or standing is not best[0]]


def results(tournament: Tournament) -> Iterator[tuple[Pairing, Points]]:
    """What has been reported before the cut. A bye waits for its round's first result."""
    for round_ in tournament.preliminaries:
        if not round_.tables or len(round_.unreported) < len(round_.tables):
            yield from ((p, points) for p in round_.pairings if (points := p.points) is not None)


def _mean(values: Sequence[Fraction]) -> Fraction:
    return sum(values, Fraction(0)) / len(values) if values else Fraction(0)


def _head_to_head(tied: list[Standing]) -> list[Standing]:
    """By points won from each other; again among any who are still level; then by the draw."""
    among = {s.player.id: sum(s.points_against[other.player.id] for other in tied) for s in tied}
    levels = sorted(set(among.values()), reverse=True)
    if len(levels) == 1:
        return sorted(tied, key=lambda standing: standing.player.draw)
    groups = ([s for s in tied if among[s.player.id] == level] for level in levels)
    return [standing for group in groups for standing in _head_to_head(group)]
