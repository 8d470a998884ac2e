"""Changing a round's pairings by hand."""

from itertools import count

from assistant.common.errors import InputError
from assistant.tournament.history import History
from assistant.tournament.model import Pairing, Round, Tournament


def pair_by_hand(tournament: Tournament, round_: Round, one: int, other: int) -> None:
    """Their former opponents play each other."""
    if one == other:
        raise InputError("Choose two different players.")
    if not _may_meet(tournament, one, other):
        raise InputError("In a half draft, players meet only the other side.")
    left_over = _unseat(tournament, round_, [one, other])
    _seat(tournament, round_, [one, other])
    _seat_again(tournament, round_, left_over)


def give_bye(tournament: Tournament, round_: Round, player: int) -> None:
    """Changes to other players' pairings never take it away."""
    if tournament.rules.system == "round-robin":
        raise InputError("A round robin has no byes. Leave the player out of the round instead.")
    leave_out(tournament, round_, player)
    bye = tournament.new_bye(player)
    bye.awarded = True
    round_.pairings.append(bye)


def leave_out(tournament: Tournament, round_: Round, player: int) -> None:
    _seat_again(tournament, round_, _unseat(tournament, round_, [player]))


def swap_sides(tournament: Tournament, pairing: Pairing) -> None:
    """Whoever won still has. Tracked games and reports were for the old sides, and are let go."""
    if tournament.rules.system == "half-draft" or len(pairing.games) != 1:
        raise InputError("These players have no sides to swap.")
    game = pairing.games[0]
    pairing.id, pairing.players = tournament.new_id(), pairing.players[::-1]
    pairing.whole = pairing.whole and (pairing.whole[1], pairing.whole[0])
    game.points = game.points and (game.points[1], game.points[0])
    game.table_id, game.reports, pairing.sides_open = None, {}, False


def move_to_table(round_: Round, pairing: Pairing, table: int) -> None:
    """Whoever is there takes this pairing's table."""
    if table < 1 or pairing.is_bye:
        raise InputError("Tables are numbered from 1, and a bye has none.")
    for other in round_.tables:
        if other.table == table:
            other.table = pairing.table
    pairing.table = table


def _may_meet(tournament: Tournament, one: int, other: int) -> bool:
    sides = {tournament.player(one).side, tournament.player(other).side}
    return tournament.rules.system != "half-draft" or sides == set(tournament.rules.sides or ())


def _unseat(tournament: Tournament, round_: Round, players: list[int]) -> list[int]:
    """Gives the opponents that this leaves without a game."""
    if round_.in_cut:
        raise InputError("The cut's pairings follow from its seeds.")
    moved = {tournament.player(player).id for player in players}
    broken = [pairing for pairing in round_.pairings if moved.intersection(pairing.players)]
    for pairing in broken:
        if pairing.has_played_result:
            raise InputError(f"Table {pairing.table} has a result. Clear it first.")
    round_.pairings = [pairing for pairing in round_.pairings if pairing not in broken]
    return [player for pairing in broken for player in pairing.players if player not in moved]


def _seat_again(tournament: Tournament, round_: Round, players: list[int]) -> None:
    """Those who lost their opponents. One alone plays whoever was left over, or else has a bye."""

    def is_playing(player: int) -> bool:
        return round_ is not tournament.rounds[-1] or not tournament.players[player].dropped

    players = list(filter(is_playing, players))
    if len(players) == 1:
        spare = (p.players[0] for p in round_.pairings if p.is_bye and not p.awarded)
        free = [p for p in spare if is_playing(p) and _may_meet(tournament, p, *players)][:1]
        _unseat(tournament, round_, free)
        players += free
    _seat(tournament, round_, players)


def _seat(tournament: Tournament, round_: Round, players: list[int]) -> None:
    if len(players) < 2 or not _may_meet(tournament, *players):
        if tournament.rules.system != "round-robin":
            round_.pairings += map(tournament.new_bye, players)
        return
    one, other = map(tournament.player, players)
    players = History(tournament.preliminaries).seated(one, other, tournament.rules)
    taken = {pairing.table for pairing in round_.pairings}
    table = next(number for number in count(1) if number not in taken)
    round_.pairings.append(tournament.new_pairing(players, table))
