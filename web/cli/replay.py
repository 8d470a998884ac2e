"""`tableside replay`."""

import json
from pathlib import Path

import click

from assistant.common.errors import explained
from assistant.common.files import read_bytes
from assistant.rules.audience import Audience
from assistant.table.records import read_record
from web.cli.home import open_store


@click.command()
@click.argument("records", metavar="RECORD...", nargs=-1, required=True, type=Path)
@click.option("--as", "viewer", default="judge", show_default=True, help="public, judge or seat:N")
def replay(records: tuple[Path, ...], viewer: str) -> None:
    """Print each record's final view as one line of JSON."""
    audience, tables = Audience.parse(viewer), open_store().tables
    for path in records:
        table = tables.with_card_facts(read_record(read_bytes(path), str(path)))
        with explained(str(path)):
            click.echo(json.dumps(table.view(audience)))
