"""Everyone plays everyone once. Whoever is left over sits the round out, and wins nothing."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from assistant.tournament.history import History
from assistant.tournament.model import Tournament
from assistant.tournament.swiss import cheapest_matching

Pair = tuple[int, int]


def still_to_meet(tournament: Tournament) -> list[Pair]:
    history = History(tournament.preliminaries)
    players = [player.id for player in tournament.active]
    return [pair for pair in combinations(players, 2) if not history.met(*pair)]


def pair_round_robin(tournament: Tournament) -> list[list[int]]:
    """The fullest round left in the schedule. Drops, late entries and edits leave holes in it,
    which are filled from whoever else has yet to meet, those with most games left first.
    """
    waiting = still_to_meet(tournament)
    unmet = {*waiting, *((b, a) for a, b in waiting)}
    players = tournament.drawn_order
    scheduled = max(([p for p in round_ if p in unmet] for round_ in _schedule(players)), key=len)
    busy = {player for pair in scheduled for player in pair}
    games_left = Counter(player for pair in waiting for player in pair)
    spare = {(a, b): -games_left[a] - games_left[b] for a, b in waiting if not busy & {a, b}}
    history = History(tournament.preliminaries)
    return [list(pair) for pair in scheduled] + [
        history.seated(tournament.players[a], tournament.players[b], tournament.rules)
        for a, b in cheapest_matching(spare)
    ]


def _schedule(players: list[int]) -> Iterator[list[Pair]]:
    """The circle method, turned so that everyone's sides come out within one of even."""
    circle, pivot = (players, None) if len(players) % 2 else (players[:-1], players[-1])
    size = len(circle)
    for turn in range(size):
        pairs = [] if pivot is None else [(circle[turn], pivot)[:: 1 if turn % 2 else -1]]
        for step in range(1, size // 2 + 1):
            pair = circle[(turn + step) % size], circle[(turn - step) % size]
            pairs.append(pair[:: 1 if step % 2 else -1])
        yield [(first, second) for first, second in pairs]
