"""`tableside standings`."""

import json
from pathlib import Path
from typing import Any

import click

from assistant.common.files import read_bytes
from assistant.tournament.standings import standings
from web.tournament.styles import USUAL_PLAY


@click.command(
    "standings", help=f"Work out the Swiss standings from {USUAL_PLAY.results_from} JSON."
)
@click.argument("results", type=Path)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
def print_standings(results: Path, as_json: bool) -> None:
    rows: list[dict[str, Any]] = [
        {
            "name": standing.player.name,
            "rank": standing.rank,
            "points": standing.points,
            "sos": float(standing.sos),
            "esos": float(standing.esos),
        }
        for standing in standings(USUAL_PLAY.read_results(read_bytes(results), str(results)))
    ]
    if as_json:
        click.echo(json.dumps(rows))
        return
    click.echo("Rank  Points     SoS    eSoS  Name")
    for row in rows:
        click.echo("{rank:>4}  {points:>6}  {sos:>6.3f}  {esos:>6.3f}  {name}".format(**row))
