"""Results: what staff record, and what players report."""

from assistant.common.errors import InputError, NotAllowedError
from assistant.tournament.model import Pairing, Points, Round, Rules, Tournament


def outcomes(rules: Rules, round_: Round) -> dict[str, Points]:
    """The ways a game can end, by name. "first" and "second" are the pairing's players."""
    wins = {"first": (rules.win, 0), "second": (0, rules.win)}
    if round_.in_cut:
        return wins
    ties = {"tie": (rules.tie, rules.tie)} if rules.tie else {}
    return wins | ties | {"neither": (0, 0)}


def _points(rules: Rules, round_: Round, outcome: str) -> Points | None:
    possible = outcomes(rules, round_)
    if outcome != "clear" and outcome not in possible:
        raise InputError(f'This game can\'t end as "{outcome}".')
    return possible.get(outcome)


def record(tournament: Tournament, pairing_id: int, index: int, outcome: str) -> None:
    """Set, correct or "clear" one game's result."""
    round_, pairing = tournament.pairing(pairing_id)
    game, points = pairing.game(index), _points(tournament.rules, round_, outcome)
    if round_.in_cut and points != game.points:
        if round_ is not tournament.rounds[-1]:
            raise InputError("The next round was paired from this result. Unpair that first.")
        tournament.imported_placings, tournament.taken_back = [], []
    game.points, game.reports = points, {}
    pairing.whole = pairing.agreement = None


def agree(tournament: Tournament, pairing_id: int, outcome: str) -> None:
    """Settle a whole round: a "tie" is an intentional draw, and a win is a two-for-one."""
    (round_, pairing), rules = tournament.pairing(pairing_id), tournament.rules
    points = _points(rules, round_, outcome)
    allowed = ("tie", "first", "second") if rules.games > 1 else ("tie",)
    if points is None or outcome not in allowed or round_.in_cut or pairing.is_bye:
        raise InputError("This round can't be settled that way.")
    pairing.whole = points[0] * rules.games, points[1] * rules.games
    pairing.agreement = "intentional-draw" if outcome == "tie" else "two-for-one"
    for game in pairing.games:
        game.points, game.reports = None, {}


def report(tournament: Tournament, pairing_id: int, index: int, player: int, outcome: str) -> None:
    """A player's word becomes the result once their opponent's is the same."""
    round_, pairing = tournament.pairing(pairing_id)
    if player not in pairing.players:
        raise NotAllowedError("You can report only your own games.")
    game, points = pairing.game(index), _points(tournament.rules, round_, outcome)
    if is_settled(pairing, index):
        if points != game.points:
            raise InputError("This result has been recorded. Ask the host to correct it.")
    elif points is None:
        game.reports.pop(player, None)
    else:
        game.reports[player] = points
        if all(game.reports.get(each) == points for each in pairing.players):
            record(tournament, pairing_id, index, outcome)


def is_settled(pairing: Pairing, index: int) -> bool:
    return pairing.whole is not None or pairing.games[index].points is not None
