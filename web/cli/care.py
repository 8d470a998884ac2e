"""`tableside doctor`, `backup` and `restore`."""

import zipfile
from collections.abc import Iterator
from pathlib import Path

import click

from assistant.common.errors import InputError
from assistant.store import backups, default_home, restoring
from web.care import health
from web.common.network import DEFAULT_PORT

MARKS = {"good": "ok", "note": "note", "problem": "PROBLEM"}


def _checks(home: Path, port: int) -> Iterator[health.Check]:
    yield from health.storage(home)
    yield from health.decoders()
    yield from health.network()
    if health.is_served(home):
        finding = "Tableside is running, so its port and cameras were left alone."
        yield health.Check("Server", "note", finding, "Its Cameras page says how they are doing.")
    else:
        yield health.port(port)
        yield from health.cameras()


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True)
def doctor(port: int) -> None:
    """Check cameras, decoders, card data and ports. Exits 1 if there is a problem."""
    states = set()
    for check in _checks(default_home(), port):
        states.add(check.state)
        click.echo(f"{MARKS[check.state]:8}{check.subject}: {check.finding}")
        if check.cure:
            click.echo(f"{'':8}{check.cure}")
    click.get_current_context().exit(1 if "problem" in states else 0)


@click.command()
@click.argument("file", type=Path, required=False)
def backup(file: Path | None) -> None:
    """Save everything to FILE, or into a folder. The server may be running."""
    database = default_home() / backups.DATABASE
    usual = backups.next_path(database, "backup")
    target = file / usual.name if file and file.is_dir() else file or usual
    if target.exists() and not zipfile.is_zipfile(target):
        raise InputError(f"{target}: that file is there already, and is no backup")
    backups.make(database, target)
    click.echo(f"Saved to {target}. It holds every hidden card, so keep it from the players.")


@click.command()
@click.argument("file", type=Path)
def restore(file: Path) -> None:
    """Put a backup in place of what is stored. The server may be running."""
    set_aside = restoring.restore(default_home(), file)
    click.echo(f"Restored.{f' What was there before is in {set_aside}.' if set_aside else ''}")
