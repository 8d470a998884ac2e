"""Who is in the cut, how far each has got, and the places that the tournament ends with."""

from collections import Counter

from assistant.tournament.cut import single_elimination
from assistant.tournament.cut.bracket import BracketGame
from assistant.tournament.cut.double_elimination import SEEDING, DoubleElimination
from assistant.tournament.model import Player, Tournament
from assistant.tournament.standings import Standing, standings, with_a_fit_winner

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


def may_change_system(tournament: Tournament) -> bool:
    """Both systems begin with the same round."""
    return len(tournament.cut_rounds) == 1 and len(tournament.seeds) in SEEDING


def double_bracket(tournament: Tournament) -> DoubleElimination | None:
    """None for single elimination, and for an imported cut that is larger than any bracket."""
    if tournament.elimination == "double" and len(tournament.seeds) <= max(SEEDING):
        return DoubleElimination(tournament)
    return None


def games(tournament: Tournament) -> list[BracketGame]:
    """The whole bracket, in the order of play. Empty for an imported cut that fits none."""
    if not tournament.cut_rounds:
        return []
    if tournament.elimination != "double":
        return single_elimination.games(tournament)
    bracket = double_bracket(tournament)
    if not bracket or bracket.misfits:
        return []
    needless = bracket.is_won_in_one_final and not bracket.second_final.pairing
    return list(bracket.games.values())[: -1 if needless else None]


def knocked_out(tournament: Tournament) -> dict[int, int]:
    """Each player who is out, with the round of the cut in which they went.

    In an imported cut that fits no bracket, that is whoever lost their last game.
    """
    bracket = double_bracket(tournament)
    lives = 2 if tournament.elimination == "double" and not (bracket and bracket.misfits) else 1
    losses, out = Counter[int](), dict[int, int]()
    for number, round_ in enumerate(tournament.cut_rounds):
        for pairing in round_.tables:
            if pairing.winner and pairing.loser:
                losses[pairing.loser] += 1
                out.pop(pairing.winner, None)
                if losses[pairing.loser] >= lives:
                    out[pairing.loser] = number
        out |= dict.fromkeys(round_.withdrawn, number)
    return out


def still_in(tournament: Tournament) -> list[int]:
    """Best seed first. Someone who drops is here until their next game is due."""
    out = knocked_out(tournament)
    return [player for player in tournament.seeds if player not in out]


def round_name(tournament: Tournament, number: int) -> str:
    index, size = number - 1 - len(tournament.preliminaries), len(tournament.seeds)
    if index < 0:
        return f"Round {number}"
    rounds_left = single_elimination.length(size) - index
    if tournament.elimination == "double":
        out = knocked_out(tournament).values()
        with_two_left = [n for n in range(index + 1) if size - sum(gone < n for gone in out) <= 2]
        if with_two_left:
            return "Final" if len(with_two_left) == 1 else "Second final"
    elif rounds_left > 0 and tournament.elimination:
        return ROUND_NAMES.get(rounds_left, f"Top {min(2**rounds_left, size)}")
    return f"Cut, round {index + 1}"


def placings(tournament: Tournament) -> list[Standing]:
    """The cut's players by how late they went out and then by seed, above everyone else.

    Those who are still in come first, by how long they stayed unbeaten.
    """
    out = knocked_out(tournament)
    if tournament.elimination == "double":  # by the bracket's rounds, which a file may split
        out |= {p: game.round for game in games(tournament) for p in game.entrants if p in out}
    rounds = tournament.cut_rounds
    last_loss = {game.loser: n for n, round_ in enumerate(rounds) for game in round_.tables}

    def progress(player: int) -> tuple[bool, int]:
        return player in out, -out.get(player, last_loss.get(player, len(rounds)))

    top = tournament.imported_placings or sorted(tournament.seeds, key=progress)
    place = {player: n for n, player in enumerate(top)}
    ranked = sorted(standings(tournament), key=lambda s: place.get(s.player.id, len(top)))
    return with_a_fit_winner(tournament, ranked) if _is_over(tournament) else ranked


def _is_over(tournament: Tournament) -> bool:
    left = still_in(tournament)
    nobody_may_play = bool(left) and tournament.disqualified.issuperset(left)
    return bool(tournament.imported_placings) or len(left) == 1 or nobody_may_play


def champion(tournament: Tournament) -> Player | None:
    ended = tournament.ended and not any(round_.unreported for round_ in tournament.rounds)
    first = placings(tournament)[0].player if ended or _is_over(tournament) else None
    return None if first and first.id in tournament.disqualified else first
