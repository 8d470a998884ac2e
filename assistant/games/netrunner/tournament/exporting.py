"""Results for AlwaysBeRunning, in the shape that Cobra gives it."""

from typing import Any

from assistant.tournament.cut import placings
from assistant.tournament.exporting import Identities
from assistant.tournament.model import Pairing, Round, Tournament
from assistant.tournament.standings import standings

STRAIGHT_QUOTES = str.maketrans("“”", '""')  # as AlwaysBeRunning spells identities


def always_be_running(tournament: Tournament, identities: Identities) -> dict[str, Any]:
    def identity(player: int, side: str) -> str | None:
        return identities[player].get(side, "").translate(STRAIGHT_QUOTES) or None

    seeds = tournament.seeds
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
            {"id": p.id, "name": p.name, "rank": rank, "seed": seeds.index(p.id) + 1}
            for rank, p in enumerate((s.player for s in placings(tournament)[: len(seeds)]), 1)
        ],
        "rounds": [_matches(tournament, round_) for round_ in tournament.rounds],
        "uploadedFrom": "Tableside",
        "links": [],
    }


def _matches(tournament: Tournament, round_: Round) -> list[dict[str, Any]]:
    last_table = max((pairing.table for pairing in round_.pairings), default=0)
    byes = enumerate((pairing for pairing in round_.pairings if pairing.is_bye), last_table + 1)
    return [
        {
            "table": table,
            "player1": _side(tournament, round_, pairing, 0),
            "player2": _side(tournament, round_, pairing, 1),
            "intentionalDraw": pairing.agreement == "intentional-draw",
            "twoForOne": pairing.agreement == "two-for-one",
            "eliminationGame": round_.in_cut,
        }
        for table, pairing in (*((pairing.table, pairing) for pairing in round_.tables), *byes)
    ]


def _side(tournament: Tournament, round_: Round, pairing: Pairing, n: int) -> dict[str, Any]:
    """What the pairing's first (0) or second (1) player did."""
    role, other_role = ("runner", "corp") if n else ("corp", "runner")
    player, points = [*pairing.players, None][n], pairing.points
    if round_.in_cut:
        return {"id": player, "role": role, "winner": points and points[n] > points[1 - n]}
    side = {"id": player, "corpScore": None, "runnerScore": None}
    side["combinedScore"] = points[n] if points else None
    if tournament.rules.games == 1 and pairing.is_bye:
        return side | {"role": None}
    if tournament.rules.games == 1:
        return side | {"role": role, f"{role}Score": side["combinedScore"]}
    for game, played_as in zip(pairing.games, (role, other_role), strict=False):
        side[f"{played_as}Score"] = game.points[n] if points and game.points else None
    return side
