"""Changing the winner of a game that later rounds of the cut were paired from."""

from assistant.common.errors import InputError
from assistant.tournament import cut, results, rounds
from assistant.tournament.cut_pairing import opponents_so_far
from assistant.tournament.model import Round, SetAside, Tournament


def is_built_on(tournament: Tournament, round_: Round) -> bool:
    return round_.in_cut and round_ is not tournament.rounds[-1]


def correct(tournament: Tournament, pairing_id: int, outcome: str) -> list[SetAside]:
    """Record any result of the cut. Later rounds are paired again, as far as their results allow.

    A game that the correction doesn't touch keeps its table, sides and result. The others are
    set aside and returned. Correcting the result back restores them.
    """
    round_, pairing = tournament.pairing(pairing_id)
    before, later = pairing.points, tournament.rounds[tournament.number_of(round_) :]
    if results.outcomes(tournament.rules, round_).get(outcome) == before:
        return []
    if later and outcome == "clear":
        raise InputError("Later rounds follow from this game. Tap its winner, or unpair them.")
    undone = [game for _ in later for game in _take_last_round(tournament)]
    tournament.set_aside += undone
    results.record(tournament, pairing_id, 0, outcome)
    reached = len(tournament.rounds) + len(later)
    while (before or later) and _may_go_on(tournament, reached):
        _pair_again(tournament)
    return [game for game in undone if game in tournament.set_aside]


def _take_last_round(tournament: Tournament) -> list[SetAside]:
    round_ = tournament.rounds.pop()
    return [
        SetAside(
            pairing=game,
            clock=round_.clock,
            earlier_opponents=opponents_so_far(tournament, game.players),
        )
        for game in round_.tables
    ]


def _may_go_on(tournament: Tournament, rounds_reached: int) -> bool:
    """As far as the cut had got, before this correction or before the one that it undoes."""
    if tournament.rounds[-1].unreported or cut.champion(tournament):
        return False
    return len(tournament.rounds) < rounds_reached or any(
        kept.earlier_opponents == opponents_so_far(tournament, kept.pairing.players)
        for kept in tournament.set_aside
        if {*kept.pairing.players} <= {*cut.still_in(tournament)}
    )


def _pair_again(tournament: Tournament) -> None:
    """If any of the round's games has been kept, they go on by its clock."""
    waiting = [*tournament.set_aside]
    rounds.add_cut_round(tournament)
    for kept in waiting:
        if kept not in tournament.set_aside:
            tournament.rounds[-1].clock = kept.clock
