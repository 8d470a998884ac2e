"""Games that are lost by penalty. To everyone but the judges, each is an ordinary result."""

from typing import NamedTuple

from assistant.tournament import results
from assistant.tournament.judges.rulings import Forfeit, Penalty, Scores
from assistant.tournament.model import GameScore, Pairing, Points, Round, Tournament


class Game(NamedTuple):
    round: Round
    pairing: Pairing
    number: int  # from 0

    @property
    def score(self) -> GameScore:
        return self.pairing.games[self.number]

    @property
    def penalties(self) -> list[int]:
        return self.score.forfeit.penalties if self.score.forfeit else []

    @property
    def is_open(self) -> bool:
        return not results.is_settled(self.pairing, self.number)

    @property
    def is_unplayed(self) -> bool:
        """Open, or decided by nothing but a penalty."""
        forfeit = self.score.forfeit
        return not forfeit.replaced_a_result if forfeit else self.is_open

    @property
    def scores(self) -> Scores | None:
        return _by_player(self.pairing, self.score.points)

    def side_of(self, player: int) -> int:
        return self.pairing.by_side(self.number).index(player)


def games_in(round_: Round, player: int | None = None) -> list[Game]:
    """Everyone's, or one player's. A bye has none."""
    return [
        Game(round_, pairing, number)
        for pairing in round_.pairings
        if player is None or player in pairing.players
        for number in range(len(pairing.games))
    ]


def forfeited(tournament: Tournament) -> list[Game]:
    return [game for round_ in tournament.rounds for game in games_in(round_) if game.penalties]


def lost_by(tournament: Tournament, penalty: Penalty) -> list[Game]:
    games = (game for round_ in tournament.rounds for game in games_in(round_, penalty.player))
    return [game for game in games if penalty.id in game.penalties]


def losers(tournament: Tournament, game: Game) -> set[int]:
    return {tournament.penalties[number].player for number in game.penalties}


def outcome_due(tournament: Tournament, game: Game) -> str:
    """Someone must win in the cut. As with a tie it is the higher seed, unless disqualified."""
    players = game.pairing.players
    winners = [player for player in players if player not in losers(tournament, game)]
    if not winners and game.round.in_cut:
        out = tournament.disqualified
        winners = sorted(players, key=lambda p: (p in out, tournament.seeds.index(p)))
    return ("first", "second")[players.index(winners[0])] if winners else "neither"


def impose(tournament: Tournament, game: Game, penalty: Penalty) -> None:
    pairing = game.pairing
    game.score.forfeit = game.score.forfeit or Forfeit(
        game=game.scores,
        whole=_by_player(pairing, pairing.whole),
        agreement=pairing.agreement,
    )
    game.score.forfeit.penalties.append(penalty.id)
    results.record(tournament, pairing.id, game.number, outcome_due(tournament, game))


def lift(tournament: Tournament, game: Game, penalty: Penalty) -> bool:
    """Take a penalty off a game. Says whether it was safe to undo its result too."""
    pairing, score, forfeit = game.pairing, game.score, game.score.forfeit
    assert forfeit
    forfeit.penalties.remove(penalty.id)
    if not forfeit.penalties:
        score.forfeit = None
    # A later round can't wait for this game to be played, and the cut rests on all before it.
    has_a_result = bool(forfeit.penalties) or forfeit.replaced_a_result
    is_latest = game.round is tournament.rounds[-1] and not tournament.ended
    if not (is_latest or (has_a_result and not tournament.seeds)):
        return False
    if forfeit.penalties:
        results.record(tournament, pairing.id, game.number, outcome_due(tournament, game))
    elif forfeit.whole and not any(other.points for other in pairing.games if other is not score):
        _agree_again(pairing, forfeit)
    elif forfeit.whole and not is_latest:  # its other game has been decided since
        return False
    else:
        results.record(tournament, pairing.id, game.number, "clear")
        score.points = _in_order(pairing, forfeit.game)
        # A result for the whole round now waits for the other game's penalty to be withdrawn.
        for other in (each.forfeit for each in pairing.games if each.forfeit and forfeit.whole):
            if not other.replaced_a_result:
                other.whole, other.agreement = forfeit.whole, forfeit.agreement
    return True


def _agree_again(pairing: Pairing, forfeit: Forfeit) -> None:
    pairing.whole, pairing.agreement = _in_order(pairing, forfeit.whole), forfeit.agreement
    for game in pairing.games:
        game.points, game.reports = None, {}


def _by_player(pairing: Pairing, points: Points | None) -> Scores | None:
    return None if points is None else dict(zip(pairing.players, points, strict=True))


def _in_order(pairing: Pairing, scores: Scores | None) -> Points | None:
    return None if scores is None else (scores[pairing.players[0]], scores[pairing.players[1]])
