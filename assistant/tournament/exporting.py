"""Standings and games for spreadsheets."""

from collections.abc import Mapping

from assistant.common.files import csv_text
from assistant.tournament.cut import placings, round_name
from assistant.tournament.model import Pairing, Tournament

Identities = Mapping[int, Mapping[str, str]]  # titles by player and side
DECIMALS = 4


def standings_csv(tournament: Tournament, identities: Identities) -> str:
    sides = tournament.rules.sides or ()
    rows: list[list[object]] = [
        ["place", "name", "points", "sos", "esos", "rank before the cut", "dropped"]
    ]
    rows[0] += [f"{side} identity" for side in sides]
    for place, s in enumerate(placings(tournament), 1):
        strengths = (round(float(value), DECIMALS) for value in (s.sos, s.esos))
        dropped = "yes" if s.player.dropped else "no"
        titles = (identities[s.player.id].get(side, "") for side in sides)
        rows.append([place, s.player.name, s.points, *strengths, s.rank, dropped, *titles])
    return csv_text(rows)


def results_csv(tournament: Tournament) -> str:
    """A row for each game, bye, or round that was settled whole."""
    first, second = tournament.rules.sides or ("player", "opponent")
    rows: list[list[object]] = [
        ["round", "table", first, second, f"{first} points", f"{second} points", "note"]
    ]
    for number, round_ in enumerate(tournament.rounds, 1):
        title = round_name(tournament, number)
        for pairing in sorted(round_.pairings, key=lambda p: (p.is_bye, p.table)):
            results = [pairing.whole] if pairing.whole else [g.points for g in pairing.games]
            note = _note(pairing)
            for index, points in enumerate(results):
                names = [tournament.players[player].name for player in pairing.by_side(index)]
                scores = points[:: -1 if index else 1] if points else ("", "")
                rows.append([title, pairing.table or "", *[*names, ""][:2], *scores, note])
    return csv_text(rows)


def _note(pairing: Pairing) -> str:
    if pairing.is_bye:
        return "bye"
    if pairing.sides_open:
        return "sides not recorded"
    return pairing.agreement or ("whole round" if pairing.whole else "")
