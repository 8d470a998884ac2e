"""Swiss pairing, as the matching of players to opponents and byes that costs least."""

import random
from collections.abc import Mapping
from itertools import combinations

import networkx

from assistant.tournament.history import History
from assistant.tournament.model import Rules, Tournament
from assistant.tournament.standings import Standing, standings

# What is worth avoiding, worst first. No amount of one outweighs a little of the one above.
TIER = 10**9
SECOND_BYE = TIER**4
REPEAT = TIER**3
BYE_A_PLACE_HIGHER = TIER**2
WRONG_SIDE = TIER  # a rematch must swap sides, even against the players' balance

# These trade against the gap in points, squared: one win apart costs 9, and two wins 36.
SWAPPED_REMATCH = 10
LOPSIDED = 40  # for each game, squared, that a player's sides would be over one apart


def pair_swiss(tournament: Tournament, rng: random.Random) -> list[list[int]]:
    """The players at each table, top table first and in the order of the sides; then byes."""
    rules, history = tournament.rules, History(tournament.preliminaries)
    field = [standing for standing in standings(tournament) if not standing.player.dropped]
    place = {standing.player.id: n for n, standing in enumerate(field)}
    costs: dict[tuple[int, int], int] = {}
    # Between pairings that cost the same, the order of the players decides.
    for pair in combinations(rng.sample(field, len(field)), 2):
        one, other = rng.sample(pair, 2)
        if rules.system != "half-draft" or one.player.side != other.player.side:
            first, second = history.seated(one.player, other.player, rules)
            gap = (one.points - other.points) ** 2
            costs[first, second] = gap + _cost_of_meeting(rules, history, first, second)
    candidates, byes = _needing_byes(rules, field)
    for bye in range(-byes, 0):  # no player has a negative id
        for higher, player in enumerate(reversed(candidates)):
            costs[player, bye] = history.byes[player] * SECOND_BYE + higher * BYE_A_PLACE_HIGHER
    tables = [[player for player in pair if player in place] for pair in cheapest_matching(costs)]
    return sorted(tables, key=lambda table: (-len(table), min(map(place.__getitem__, table))))


def cheapest_matching(costs: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    """As many of these pairs as can be had with nobody in two, at the least cost."""
    ceiling, graph = max(costs.values(), default=0) + 1, networkx.Graph()
    graph.add_weighted_edges_from((*pair, ceiling - cost) for pair, cost in costs.items())
    matched = networkx.max_weight_matching(graph, maxcardinality=True)
    return sorted((a, b) if (a, b) in costs else (b, a) for a, b in matched)


def _needing_byes(rules: Rules, field: list[Standing]) -> tuple[list[int], int]:
    """Who might get a bye, best first, and how many must."""
    if rules.system != "half-draft" or not rules.sides:
        return [standing.player.id for standing in field], len(field) % 2
    sides = ([s.player.id for s in field if s.player.side == side] for side in rules.sides)
    smaller, larger = sorted(sides, key=len)
    return larger, len(larger) - len(smaller)


def _cost_of_meeting(rules: Rules, history: History, first: int, second: int) -> int:
    if rules.system == "half-draft" or not rules.has_one_side_a_round:
        return history.met(first, second) ** 2 * REPEAT
    cost = history.games[first, second] ** 2 * REPEAT
    cost += history.games[second, first] * SWAPPED_REMATCH
    cost += (history.balance(first) > history.balance(second)) * WRONG_SIDE
    for balance in (history.balance(first) + 1, history.balance(second) - 1):
        cost += max(abs(balance) - 1, 0) ** 2 * LOPSIDED
    return cost
