"""`tableside standings`."""

import json
from pathlib import Path
from typing import Any

import click

from assistant.common.files import read_bytes
from assistant.tournament.importing import read_results
from assistant.tournament.standings import standings


@click.command("standings")
@click.argument("results", type=Path)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
def print_standings(results: Path, as_json: bool) -> None:
    """Work out the Swiss standings from a Cobra or Aesop's Tables JSON file."""
    rows: list[dict[str, Any]] = [
        {
            "name": standing.player.name,
            "rank": standing.rank,
            "points": standing.points,
            "sos": float(standing.sos),
            "esos": float(standing.esos),
        }
        for standing in standings(read_results(read_bytes(results), str(results)))
    ]
    if as_json:
        click.echo(json.dumps(rows))
        return
    click.echo("Rank  Points     SoS    eSoS  Name")
    for row in rows:
        click.echo("{rank:>4}  {points:>6}  {sos:>6.3f}  {esos:>6.3f}  {name}".format(**row))


COMMANDS: list[click.Command] = [print_standings]
