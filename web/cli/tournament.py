"""`tableside standings`."""

import json
from pathlib import Path
from typing import Any

import click

from assistant.common.files import read_bytes
from assistant.tournament import cut
from assistant.tournament.model import Tournament
from assistant.tournament.standings import Standing, standings
from web.tournament.styles import USUAL_PLAY


@click.command("standings", help=f"Work out the standings from {USUAL_PLAY.results_from} JSON.")
@click.argument("results", type=Path)
@click.option("--final", is_flag=True, help="Give the places after the cut, not the Swiss ranks.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
def print_standings(results: Path, final: bool, as_json: bool) -> None:
    tournament = USUAL_PLAY.read_results(read_bytes(results), str(results))
    rows = _final_rows(tournament) if final else list(map(_row, standings(tournament)))
    if as_json:
        click.echo(json.dumps(rows))
        return
    click.echo("Rank  Points     SoS    eSoS  Name")
    for row in rows:
        note = " (still in the cut)" if row.get("still_in") else ""
        click.echo("{rank:>4}  {points:>6}  {sos:>6.3f}  {esos:>6.3f}  {name}".format(**row) + note)


def _row(standing: Standing) -> dict[str, Any]:
    return {
        "name": standing.player.name,
        "rank": standing.rank,
        "points": standing.points,
        "sos": float(standing.sos),
        "esos": float(standing.esos),
    }


def _final_rows(tournament: Tournament) -> list[dict[str, Any]]:
    playing = set[int]() if cut.champion(tournament) else set(cut.still_in(tournament))
    seeds = {player: seed for seed, player in enumerate(tournament.seeds, 1)}
    return [
        _row(standing)
        | {
            "rank": place,
            "swiss_rank": standing.rank,
            "seed": seeds.get(standing.player.id),
            "still_in": standing.player.id in playing,
        }
        for place, standing in enumerate(cut.placings(tournament), 1)
    ]
