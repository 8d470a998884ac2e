"""Results for AlwaysBeRunning, in the shape that Cobra gives it."""

from itertools import count
from typing import Any

from assistant.games.netrunner.tournament.styles import STYLES
from assistant.tournament import cut
from assistant.tournament.cut.bracket import BracketGame
from assistant.tournament.exporting import Identities
from assistant.tournament.model import Pairing, Round, Tournament
from assistant.tournament.standings import standings
from assistant.tournament.styles import style_among

STRAIGHT_QUOTES = str.maketrans("“”", '""')  # as AlwaysBeRunning spells identities


def always_be_running(tournament: Tournament, identities: Identities) -> dict[str, Any]:
    def identity(player: int, side: str) -> str | None:
        return identities[player].get(side, "").translate(STRAIGHT_QUOTES) or None

    seeds, bracket, champion = tournament.seeds, cut.games(tournament), cut.champion(tournament)
    # If everyone in the cut is disqualified, the champion comes from below it.
    top = [*seeds, champion.id] if seeds and champion else seeds
    placed = [s.player for s in cut.placings(tournament) if s.player.id in top]
    return {
        "name": tournament.name,
        "date": tournament.date.isoformat(),
        "cutToTop": len(seeds),
        "preliminaryRounds": len(tournament.preliminaries),
        "players": [
            {
                "id": s.player.id,
                "name": s.player.name,
                "rank": s.rank,
                "corpIdentity": identity(s.player.id, "corp"),
                "runnerIdentity": identity(s.player.id, "runner"),
                "matchPoints": s.points,
                "strengthOfSchedule": float(s.sos),
                "extendedStrengthOfSchedule": float(s.esos),
            }
            for s in standings(tournament)
        ],
        "eliminationPlayers": [
            {"id": p.id, "name": p.name, "rank": rank, "seed": top.index(p.id) + 1}
            for rank, p in enumerate(placed, 1)
        ],
        "rounds": [_matches(tournament, round_, bracket) for round_ in tournament.rounds],
        "uploadedFrom": "Tableside",
        "links": [],
        "tableside": {
            "style": style_among(STYLES, tournament.rules),
            "sides": {str(p.id): p.side for p in tournament.players.values() if p.side},
            "draw": tournament.drawn_order,
            "elimination": tournament.elimination if seeds else None,
            "champion": champion and champion.id,
            "dropped": [player.id for player in tournament.players.values() if player.dropped],
        },
    }


def _matches(
    tournament: Tournament, round_: Round, bracket: list[BracketGame]
) -> list[dict[str, Any]]:
    spare_tables = count(max((pairing.table for pairing in round_.pairings), default=0) + 1)
    if round_.in_cut and bracket:
        ids = {pairing.id for pairing in round_.pairings}
        # AlwaysBeRunning draws the games in this order, whichever tables they were played at.
        return [
            _match(tournament, round_, game.pairing, game.pairing.table)
            if game.pairing
            else _walkover(game, next(spare_tables))
            for game in bracket
            if (game.pairing and game.pairing.id in ids) or game.withdrawn in round_.withdrawn
        ]
    games = [_match(tournament, round_, pairing, pairing.table) for pairing in round_.tables]
    byes = (pairing for pairing in round_.pairings if pairing.is_bye)
    return games + [_match(tournament, round_, bye, next(spare_tables)) for bye in byes]


def _match(tournament: Tournament, round_: Round, pairing: Pairing, table: int) -> dict[str, Any]:
    return {
        "table": table,
        "player1": _side(tournament, round_, pairing, 0),
        "player2": _side(tournament, round_, pairing, 1),
        "intentionalDraw": pairing.agreement == "intentional-draw",
        "twoForOne": pairing.agreement == "two-for-one",
        "eliminationGame": round_.in_cut,
    }


def _walkover(game: BracketGame, table: int) -> dict[str, Any]:
    """A bye in the cut. AlwaysBeRunning needs two players in each of the cut's games."""
    return {
        "table": table,
        "player1": {"id": game.winner, "role": None, "winner": True},
        "player2": {"id": game.withdrawn, "role": None, "winner": False},
        "intentionalDraw": False,
        "twoForOne": False,
        "eliminationGame": True,
        "walkover": True,
    }


def _side(tournament: Tournament, round_: Round, pairing: Pairing, n: int) -> dict[str, Any]:
    """What the pairing's first (0) or second (1) player did."""
    role, other_role = ("runner", "corp") if n else ("corp", "runner")
    player, points = [*pairing.players, None][n], pairing.points
    if round_.in_cut:
        won = points and points[n] > points[1 - n]
        return {"id": player, "role": None if pairing.sides_open else role, "winner": won}
    side = {"id": player, "corpScore": None, "runnerScore": None}
    side["combinedScore"] = points[n] if points else None
    if tournament.rules.games == 1 and pairing.is_bye:
        return side | {"role": None}
    if tournament.rules.games == 1:
        return side | {"role": role, f"{role}Score": side["combinedScore"]}
    for game, played_as in zip(pairing.games, (role, other_role), strict=False):
        side[f"{played_as}Score"] = game.points[n] if points and game.points else None
    return side
