"""How each player did in a tournament, in a form that can be added up."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from assistant.tournament.cut import champion
from assistant.tournament.model import Pairing, Points, Rules, Tournament
from assistant.tournament.standings import Standing, results


class Finish(NamedTuple):
    player_id: str
    place: int | None  # None until the tournament has a champion
    entrants: int
    points: int  # as in its standings: with byes, and without the cut
    games: int  # that were played, the cut's too
    wins: int
    draws: int
    byes: int


class Record(NamedTuple):
    """The sum of some finishes."""

    events: int = 0
    event_wins: int = 0
    points: int = 0
    games: int = 0
    wins: int = 0
    draws: int = 0
    byes: int = 0

    @property
    def losses(self) -> int:
        return self.games - self.wins - self.draws

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.games if self.games else None


class PlayedEvent(NamedTuple):
    """A tournament, or a draft that led to none."""

    date: str
    title: str
    id: str
    is_tournament: bool
    place: int | None = None
    entrants: int | None = None
    points: int | None = None
    games: int | None = None
    wins: int | None = None
    draws: int | None = None
    byes: int | None = None


def finishes(tournament: Tournament, placings: Sequence[Standing]) -> list[Finish]:
    """One for each player who was paired or drafted. There are none before round 1."""
    sums: dict[int, Counter[str]] = defaultdict(Counter)
    paired = set[int]()
    for _, pairing in tournament.pairings():
        paired.update(pairing.players)
        for points in games_played(pairing, tournament.rules):
            for player, own, other in zip(pairing.players, points, points[::-1], strict=True):
                sums[player].update(games=1, wins=int(own > other), draws=int(own == other))
    for pairing, points in results(tournament):
        if pairing.is_bye and points[0]:  # an imported bye of 0 is a round that was missed
            sums[pairing.players[0]]["byes"] += 1
    is_finished = champion(tournament) is not None
    return [
        Finish(
            standing.player.player_id,
            place if is_finished else None,
            len(placings),
            standing.points,
            *(sums[standing.player.id][name] for name in ("games", "wins", "draws", "byes")),
        )
        for place, standing in enumerate(placings, 1)
        if standing.player.id in paired or (paired and standing.player.seat)
    ]


def games_played(pairing: Pairing, rules: Rules) -> list[Points]:
    """Each game's points. Nobody played a bye, an intentional draw, or a game that neither won."""
    if pairing.is_bye or pairing.agreement == "intentional-draw":
        return []
    if pairing.agreement == "two-for-one":  # one game was played for both
        games = [pairing.points]
    elif pairing.whole:
        games = [*_split(pairing.whole, rules)]
    else:
        games = [game.points for game in pairing.games]
    return [points for points in games if points and max(points) > 0]


def _split(total: Points, rules: Rules) -> Sequence[Points]:
    """An imported round may give only its total. One that no games add up to counts as one game."""
    possible = [(rules.win, 0), (0, rules.win), (rules.tie, rules.tie), (0, 0)]
    rounds = combinations_with_replacement(possible, rules.games)
    fitting = (games for games in rounds if tuple(map(sum, zip(*games, strict=True))) == total)
    return next(fitting, [total])
