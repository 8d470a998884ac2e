"""Keeping penalties in force as the rounds change."""

from itertools import zip_longest

from assistant.common.errors import InputError
from assistant.tournament import results
from assistant.tournament.judges import forfeits
from assistant.tournament.judges.forfeits import Game
from assistant.tournament.judges.rulings import Penalty
from assistant.tournament.model import Pairing, Round, Tournament


def enforce(tournament: Tournament, before: Tournament) -> None:
    """Call it after every edit, so that no way of pairing or recording can miss a penalty."""
    if not tournament.penalties:
        return
    for player in map(tournament.player, tournament.disqualified):
        if not player.dropped:
            raise InputError(
                f"{player.name} is disqualified. To reinstate them, withdraw that under Penalties."
            )
    served = {number: game for game in forfeits.forfeited(before) for number in game.penalties}
    _require_losses_kept(tournament, before)
    _lift_stale(tournament, served)
    serve(tournament, _newly_paired(tournament, before))


def _require_losses_kept(tournament: Tournament, before: Tournament) -> None:
    kept = {_identity(x): x.scores for x in forfeits.forfeited(before)}
    for game in forfeits.forfeited(tournament):
        due = results.outcomes(tournament.rules, game.round)[forfeits.outcome_due(tournament, game)]
        if game.score.points != due and game.scores != kept.get(_identity(game), game.scores):
            raise InputError(
                f"A penalty decided that game at table {game.pairing.table}. "
                "To change its result, first withdraw the penalty under Penalties."
            )


def _identity(game: Game) -> tuple[object, ...]:
    return frozenset(game.pairing.players), game.number, *game.penalties


def _lift_stale(tournament: Tournament, served: dict[int, Game]) -> None:
    """A pairing may come back after its penalty was withdrawn, or was served in another game."""
    for penalty in tournament.penalties.values():
        games = forfeits.lost_by(tournament, penalty)
        if penalty.stands and penalty.kind == "game loss":
            held = served.get(penalty.id)
            games.sort(key=lambda x: not held or x.pairing.id != held.pairing.id)
            games = games[1:]
        elif penalty.stands:
            continue
        for game in games:
            forfeits.lift(tournament, game, penalty)


def _newly_paired(tournament: Tournament, before: Tournament) -> list[Game]:
    """Games that are open. One whose result was only cleared is no next game."""
    set_aside = {game.id for kept in tournament.set_aside for game in kept.games_left}

    def was_there(pairing: Pairing, earlier: Round | None) -> bool:
        """A change of sides gives a new id, but so does pairing the same players afresh."""
        old = earlier and earlier.pairing_of(pairing.players[0])
        if not old or set(old.players) != set(pairing.players) or old.id in set_aside:
            return False
        return old.id == pairing.id or not any(game.forfeit for game in old.games)

    return [
        game
        for round_, earlier in zip_longest(tournament.rounds, before.rounds)
        for game in (forfeits.games_in(round_) if round_ else [])
        if game.is_open and not was_there(game.pairing, earlier)
    ]


def _may_take(tournament: Tournament, penalty: Penalty, game: Game) -> bool:
    if penalty.player not in set(game.pairing.players) - forfeits.losers(tournament, game):
        return False
    if penalty.kind == "disqualification" and game.round is tournament.rounds[-1]:
        return True
    # The cut comes after every round before it, even one that was unpaired to make it.
    is_later = game.round.in_cut and penalty.was_given_before_the_cut
    return is_later or tournament.number_of(game.round) >= penalty.from_round


def serve(tournament: Tournament, games: list[Game]) -> None:
    """A disqualification takes all of its player's among these games, and a waiting loss one."""
    for penalty in (x for x in tournament.penalties.values() if x.stands and x.kind != "warning"):
        player, own = penalty.player, [x for x in games if _may_take(tournament, penalty, x)]
        if penalty.kind == "game loss":
            own.sort(key=lambda game: game.side_of(player) != penalty.side)
            own = [] if forfeits.lost_by(tournament, penalty) else own[:1]
        for game in own:
            forfeits.impose(tournament, game, penalty)
