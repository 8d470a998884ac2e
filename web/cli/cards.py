"""`tableside cards`."""

import datetime
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from assistant.cards.catalog import Catalog
from assistant.common.downloads import Progress
from assistant.common.errors import InputError
from assistant.games.registry import GAMES, game_named
from assistant.rules.game import Game
from web.cli.home import open_store, warn

STEPS = 100
USUAL_DOWNLOAD_BYTES = 2 * 2**20


@contextmanager
def _progress_bar(label: str) -> Iterator[Progress]:
    with click.progressbar(length=STEPS, label=label, file=sys.stderr, show_eta=False) as bar:

        def report(done: int, total: int | None) -> None:
            # A server that doesn't give the size gets a bar that slows as it nears the end.
            bar.update(STEPS * done // (total or done + USUAL_DOWNLOAD_BYTES) - bar.pos)

        yield report
        report(1, 1)


def _report(game: Game, catalog: Catalog) -> None:
    click.echo(f"{game.title}: {len(catalog.downloaded)} cards")
    if old := game.out_of_date(catalog, datetime.date.today()):
        warn(f"{old.message} {old.advice}")


@click.group()
def cards() -> None:
    """Get card data."""


@cards.command()
@click.argument("game_id", metavar="[GAME]", required=False)
@click.option("--url", help="Download from this address instead of the usual one.")
def update(game_id: str | None, url: str | None) -> None:
    """Download card data, for one game or all. If that fails, the old data stays."""
    # One address holds one game's cards. Without a GAME it has always meant the first.
    named = game_id or (url and next(iter(GAMES)))
    problems: list[str] = []
    for game in [game_named(named)] if named else GAMES.values():
        if not (named or game.data_url):
            click.echo(f"{game.title}: no download; use `tableside cards import {game.id} FILE`")
            continue
        try:
            with _progress_bar(f"Downloading {game.title}") as progress:
                catalog = open_store().cards.update(game, progress, url)
        except InputError as error:
            problems += error.problems
        else:
            _report(game, catalog)
    if problems:
        raise InputError(*problems)


@cards.command("import")
@click.argument("game_id", metavar="GAME")
@click.argument("path", type=Path)
def import_(game_id: str, path: Path) -> None:
    """Read card data from a folder, a .zip, a .tar.gz, a CSV or a JSON file."""
    game = game_named(game_id)
    with _progress_bar(f"Reading {game.title}") as progress:
        catalog = open_store().cards.import_path(game, path, progress)
    _report(game, catalog)
