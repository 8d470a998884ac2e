"""Recording a result of the cut, even one that later rounds were paired from."""

from assistant.common.errors import InputError
from assistant.tournament import cut, results, rounds
from assistant.tournament.cut import set_aside
from assistant.tournament.model import MOST_MINUTES, Pairing, Round, Tournament


def is_built_on(tournament: Tournament, round_: Round) -> bool:
    return round_.in_cut and round_ is not tournament.rounds[-1]


def record(tournament: Tournament, pairing_id: int, outcome: str, now: float) -> list[Pairing]:
    """Later rounds are paired again, as far as their results allow.

    A game that the change doesn't touch keeps its table, sides and result. The others are set
    aside and returned. Changing the result back restores them.
    """
    round_, pairing = tournament.pairing(pairing_id)
    if results.outcomes(tournament.rules, round_).get(outcome) == pairing.points:
        results.record(tournament, pairing_id, 0, outcome)  # which refuses an unknown outcome
        return []
    if outcome == "clear" and is_built_on(tournament, round_):
        raise InputError("Later rounds follow from this game. Tap its winner, or unpair them.")
    later = tournament.rounds[tournament.number_of(round_) :]
    while tournament.taken_back:  # unpaired rounds follow from the old result too
        rounds.put_back(tournament)
    while tournament.rounds[-1] is not round_:
        set_aside.take_last_round(tournament)
    results.record(tournament, pairing_id, 0, outcome)
    to_replace = [*later]
    while not (tournament.rounds[-1].unreported or cut.champion(tournament)):
        old = to_replace.pop(0) if to_replace else None
        if kept := set_aside.next_round(tournament):
            set_aside.restore(tournament, kept)
        elif old:
            rounds.add_cut_round(tournament, absent=old.withdrawn)
            _keep_the_clock(tournament.rounds[-1], old, now)
        else:
            break
    paired = {each.id for _, each in tournament.pairings()}
    return [game for each in later for game in each.tables if game.id not in paired]


def _keep_the_clock(new: Round, old: Round, now: float) -> None:
    """Only if a game is still going by it. New games are given the minutes that have passed."""
    going = {game.id for game in old.unreported}
    if not going.isdisjoint(game.id for game in new.tables):
        passed = round((new.clock.seconds - old.clock.seconds_left(now)) / 60)
        new.clock = old.clock
        for game in new.unreported:
            if game.id not in going:
                game.extra_minutes = min(max(passed, 0), MOST_MINUTES)
