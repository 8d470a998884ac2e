"""Who has which side in the cut. Only the cut's own games count."""

import random

from assistant.common.errors import InputError, NotAllowedError
from assistant.tournament.editing import swap_sides
from assistant.tournament.history import History
from assistant.tournament.model import Pairing, Player, Round, Tournament


def seated(tournament: Tournament, higher: Player, lower: Player, table: int) -> Pairing:
    """A game for the next round. Whoever has had the first side less takes it."""
    rules, earlier = tournament.rules, tournament.cut_rounds
    players, history = [higher.id, lower.id], History(earlier)
    has_choice = _has_choice(tournament, earlier, players)
    if rules.system == "half-draft":
        players = history.seated(higher, lower, rules)
    elif rules.sides and not has_choice:
        # The toss depends only on the game, so neither unpairing nor exporting gives another.
        toss = random.Random(f"{tournament.date} {len(earlier)} {higher.name} {lower.name}")
        players.sort(key=lambda player: (history.balance(player), toss.random()))
    pairing = tournament.new_pairing(players, table, in_cut=True)
    pairing.sides_open = has_choice
    return pairing


def _has_choice(tournament: Tournament, earlier: list[Round], players: list[int]) -> bool:
    """The higher seed has, if it is the first game in the cut for both."""
    if not tournament.rules.sides or tournament.rules.system == "half-draft":
        return False
    return not any({*players} & {*game.players} for round_ in earlier for game in round_.tables)


def higher_seed(tournament: Tournament, pairing: Pairing) -> int:
    return min(pairing.players, key=tournament.seeds.index)


def may_choose(tournament: Tournament, round_: Round, pairing: Pairing, player: int) -> bool:
    """A choice can be changed until the game is under way."""
    if not round_.in_cut or pairing.is_bye or player != higher_seed(tournament, pairing):
        return False
    game, before = pairing.games[0], tournament.rounds[: tournament.number_of(round_) - 1]
    if pairing.sides_open:
        return round_ is tournament.rounds[-1]
    under_way = round_.clock.has_started or game.points or game.reports or game.table_id
    return not under_way and _has_choice(
        tournament, [r for r in before if r.in_cut], pairing.players
    )


def choose_side(tournament: Tournament, pairing_id: int, player: int, side: str) -> None:
    """What a player does. Staff use `give_side`."""
    round_, pairing = tournament.pairing(pairing_id)
    if not may_choose(tournament, round_, pairing, player):
        raise NotAllowedError("You can't choose a side for this game. Ask the host.")
    give_side(tournament, pairing_id, side)


def give_side(tournament: Tournament, pairing_id: int, side: str) -> None:
    """To the higher seed. What the players have reported still holds."""
    (round_, pairing), sides = tournament.pairing(pairing_id), tournament.rules.sides or ()
    if side not in sides or not round_.in_cut or pairing.is_bye:
        raise InputError(f'This game has no side called "{side}" to choose.')
    if pairing.players[sides.index(side)] != higher_seed(tournament, pairing):
        reports = pairing.games[0].reports
        swap_sides(tournament, pairing)
        pairing.games[0].reports = {by: (second, first) for by, (first, second) in reports.items()}
    pairing.sides_open = False
