"""`tableside cards`."""

import datetime
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from assistant.cards.catalog import Catalog
from assistant.common import words
from assistant.common.downloads import Progress
from assistant.common.errors import InputError
from assistant.games.registry import GAMES, game_named
from assistant.rules.game import Game
from assistant.store import Store
from web.cards.bundles import IMAGE_ADDRESSES, everything
from web.cards.downloading import ImageDownload, Outcome, check_address
from web.cards.folders import files_in, take_files
from web.cards.wanting import cards_wanting
from web.cli.home import open_faces, open_store, wait_for_faces, warn
from web.scanning.faces import Faces
from web.scanning.image_folder import ImageFolder

STEPS = 100
NAMED = 20  # of the cards with no image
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


def _offer_images(store: Store, game: Game, catalog: Catalog) -> None:
    if game.id in IMAGE_ADDRESSES and not ImageFolder(store.home).of_cards(game.id, catalog.by_id):
        warn(f"To read cards with no labels, get their images: `tableside cards images {game.id}`")


@click.group()
def cards() -> None:
    """Get card data and images."""


@cards.command()
@click.argument("game_id", metavar="[GAME]", required=False)
@click.option("--url", help="Download from this address instead of the usual one.")
@click.option("--images", "with_images", is_flag=True, help="Then download the card images too.")
def update(game_id: str | None, url: str | None, with_images: bool) -> None:
    """Download card data, for one game or all. If that fails, the old data stays."""
    # One address holds one game's cards. Without a GAME it has always meant the first.
    named = game_id or (url and next(iter(GAMES)))
    problems: list[str] = []
    store = open_store()
    for game in [game_named(named)] if named else GAMES.values():
        if not (named or game.data_url):
            click.echo(f"{game.title}: no download; use `tableside cards import {game.id} FILE`")
            continue
        try:
            with _progress_bar(f"Downloading {game.title}") as progress:
                catalog = store.cards.update(game, progress, url)
            _report(game, catalog)
            if with_images and game.id in IMAGE_ADDRESSES:
                get_images(store, game)
            else:
                _offer_images(store, game, catalog)
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*problems)


@cards.command("import")
@click.argument("game_id", metavar="GAME")
@click.argument("path", type=Path)
def import_(game_id: str, path: Path) -> None:
    """Read card data from a folder, a .zip, a .tar.gz, a CSV or a JSON file."""
    game, store = game_named(game_id), open_store()
    with _progress_bar(f"Reading {game.title}") as progress:
        catalog = store.cards.import_path(game, path, progress)
    _report(game, catalog)


@cards.command()
@click.argument("game_id", metavar="GAME")
@click.option("--from", "folder", metavar="FOLDER", type=Path, help="Named by code or by title.")
@click.option("--url", help="Download from this address, with {code} for a printing's code.")
def images(game_id: str, folder: Path | None, url: str | None) -> None:
    """Download the card images, or take a folder of them, and prepare them for recognition."""
    if folder and url:
        raise click.UsageError("Give either --from or --url.")
    get_images(open_store(), game_named(game_id), folder, url)


def get_images(
    store: Store, game: Game, folder: Path | None = None, url: str | None = None
) -> None:
    faces, catalog = open_faces(store), store.cards.catalog(game)
    outcome = _take(faces, game, catalog, folder) if folder else _fetch(faces, game, catalog, url)
    if not (outcome.kept or catalog.downloaded):  # every file would be listed as no card's
        raise _needs_card_data(game)
    warn(*outcome.problems)
    if folder and not outcome.kept:
        raise InputError(f"{folder}: none of its images could be used.")
    title = f"A folder of {game.title} images" if folder else everything(game, catalog).title
    status, wanting = wait_for_faces(faces, game.id), cards_wanting(faces, game, catalog)
    store.streams.note_images(title)  # a running server notices this, and takes the new images
    warn(*(f"{card}: an image is damaged, or too plain to recognise." for card in wanting.damaged))
    click.echo(
        f"{game.title}: took {words.count(outcome.kept, 'image')}. "
        f"Cards known by their faces: {status.cards}. With no image: {len(wanting.missing)}."
    )
    if wanting.missing:
        more = " and more. The Card images page lists them all" * (len(wanting.missing) > NAMED)
        warn(f"No image: {'; '.join(wanting.missing[:NAMED])}{more}.")


def _needs_card_data(game: Game) -> InputError:
    command = f"update {game.id}" if game.data_url else f"import {game.id} FILE"
    return InputError(
        f"Images are matched to cards. Get the card data first: `tableside cards {command}`"
    )


def _take(faces: Faces, game: Game, catalog: Catalog, folder: Path) -> Outcome:
    files = files_in(folder)
    with _progress_bar("Reading images") as progress:
        return take_files(faces.images, game.id, catalog, files, progress)


def _fetch(faces: Faces, game: Game, catalog: Catalog, url: str | None) -> Outcome:
    if not (address := url or IMAGE_ADDRESSES.get(game.id)):
        raise InputError(f"{game.title} has no images to download. Give a folder, with --from.")
    check_address(address)
    if not catalog.codes:
        raise _needs_card_data(game)
    download = ImageDownload(faces, game, catalog, address, threading.Event())
    try:
        with _progress_bar("Downloading images") as progress:
            return download.run(catalog.printings, progress)
    except InputError as error:
        raise InputError(f"{error} What was fetched is kept.") from error
