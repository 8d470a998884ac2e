"""`tableside labels`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from assistant.cards.catalog import Card, Catalog
from assistant.cards.lookup import card_meant
from assistant.common import words
from assistant.common.errors import InputError
from assistant.common.files import read_bytes, write_whole
from assistant.decks.lists import read_list
from assistant.games.registry import game_named
from assistant.labels.collection import Collection, read_collection
from assistant.labels.payloads import MAX_SEATS
from assistant.rules.game import Game
from scanner.paper.sheets import alignment_page
from scanner.paper.stocks import STOCKS
from web.cli.home import open_store, warn
from web.labels import printing

SEATS = click.IntRange(1, MAX_SEATS)
pdf_required = click.option("--pdf", type=Path, required=True, help="The file to write.")


def paper_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the arguments of `printing.layout_for`."""
    stocks = click.Choice(list(STOCKS), case_sensitive=False)
    for option in (
        click.option("--shift", type=(float, float), default=(0, 0), help="Right and down, in mm."),
        click.option("--start", default=1, help="First free label on a partly used sheet."),
        click.option("--size", "code_mm", default=20, help="Code width in mm: 20 or 25."),
        click.option("--stock", type=stocks, default=printing.DEFAULT_STOCK, show_default=True),
    ):
        command = option(command)
    return command


def _listed_cards(data: bytes, source: str, game: Game, catalog: Catalog) -> list[Card]:
    listed = read_list(data, source, catalog, game.list_words)
    warn(*listed.notes)
    return listed.cards(catalog)


def _add(collection: Collection, pdf: Path | None, paper: dict[str, Any]) -> None:
    """Either both the collection and its PDF are made, or neither is."""
    store, layout = open_store(), printing.layout_for(**paper)
    with store.collections.adding(collection):
        if pdf:
            write_whole(pdf, printing.labels_pdf(collection, layout))
    _describe(collection)
    if pdf:
        warn(*printing.misprints(collection, layout))


def _describe(collection: Collection) -> None:
    click.echo(f"{collection.name}: {words.count(len(collection.active), 'label')}")
    for line in game_named(collection.game).describe(collection):
        click.echo(line)


@click.group()
def labels() -> None:
    """Make, print and move collections of labels."""


@labels.command()
@click.argument("card_list", metavar="LIST", type=Path)
@click.option("--game", "game_id", required=True)
@click.option("--name", required=True)
@click.option("--pdf", type=Path, help="Also write the labels to this file.")
@paper_options
def new(card_list: Path, game_id: str, name: str, pdf: Path | None, **paper: Any) -> None:
    """Make a collection, with one label for each physical copy."""
    game = game_named(game_id)
    catalog = open_store().cards.catalog(game)
    cards = _listed_cards(read_bytes(card_list), str(card_list), game, catalog)
    others = open_store().collections.payloads()
    _add(Collection.named(name, game.id).holding(cards, others=others), pdf, paper)


@labels.command()
@click.argument("cube")
@click.option("--name", required=True)
@click.option("--seats", type=SEATS, default=8, show_default=True)
@click.option("--list", "card_list", type=Path, help="One seat's starter, if not the usual one.")
@click.option("--pdf", type=Path, help="Also write the labels to this file.")
@paper_options
def starters(
    cube: str, name: str, seats: int, card_list: Path | None, pdf: Path | None, **paper: Any
) -> None:
    """Label each seat's starter and identities, to go with the collection CUBE."""
    store = open_store()
    drafted = store.collections.named(cube)
    game = game_named(drafted.game)
    data = read_bytes(card_list) if card_list else game.starter_list(drafted.copies).encode()
    if not (data or card_list):
        raise InputError(f"{game.title} has no usual starter: give one seat's with --list")
    cards = _listed_cards(data, str(card_list or "The starter"), game, store.cards.catalog(game))
    others = store.collections.payloads()
    _add(Collection.named(name, game.id).holding(cards, seats, others), pdf, paper)


@labels.command()
@click.argument("name")
@click.argument("card_list", metavar="LIST", type=Path)
def edit(name: str, card_list: Path) -> None:
    """Change a collection to match LIST, keeping the labels that are already printed."""
    store = open_store()
    old = store.collections.named(name)
    game = game_named(old.game)
    catalog = store.cards.catalog(game).including(old.cards.values())
    cards = _listed_cards(read_bytes(card_list), str(card_list), game, catalog)
    edited = old.holding(cards, old.seats, store.collections.payloads())
    store.collections.replace(edited)
    click.echo(edited.changes_from(old))
    _describe(edited)


@labels.command()
@click.option("--count", type=int, help="Make this many new ones.")
@click.option("--only", default="", help='Or print these again, such as "7" or "40-65".')
@pdf_required
@paper_options
def blanks(count: int | None, only: str, pdf: Path, **paper: Any) -> None:
    """Write blank labels for sleeves, to be told later which card each holds."""
    if (count is None) == (not only):
        raise InputError("give either --count for new blank labels, or --only to reprint some")
    with open_store().collections.editing_blanks() as stored:
        if count is not None:
            made = stored.add(count)
            only = f"{made[0]}-{made[-1]}"
        write_whole(pdf, printing.blanks_pdf(stored, printing.layout_for(**paper), only))
    click.echo(f"Blank labels: sleeves {only}")


@labels.command()
@click.argument("name")
@click.argument("sleeve")
@click.argument("card")
@click.option("--game", "game_id", help="Start the collection NAME, if there is none.")
@click.option("--seat", type=SEATS, help="Whose it is, in a collection of starters.")
def bind(name: str, sleeve: str, card: str, game_id: str | None, seat: int | None) -> None:
    """Add CARD, by title or number, to a collection, in the blank-labelled SLEEVE."""
    store = open_store()
    collections, blank = store.collections, store.collections.blank_numbered(sleeve)
    is_new = game_id and name.strip() not in collections.names().values()
    collection = Collection.named(name, game_id or "") if is_new else collections.named(name)
    catalog = store.cards.catalog(game_named(collection.game))
    meant = card_meant(catalog.including(collection.cards.values()), card)
    if is_new:
        collections.add(collection)
    click.echo(collections.sleeve(name, blank, meant, seat))


@labels.command("list")
def list_() -> None:
    """Name the stored collections."""
    for collection in open_store().collections.all().values():
        _describe(collection)


@labels.command("print")
@click.argument("name")
@pdf_required
@click.option("--only", default="", help='Which labels, such as "7" or "40-" or "1-65,80".')
@paper_options
def print_(name: str, pdf: Path, only: str, **paper: Any) -> None:
    """Write a collection's labels, or some of them, to a PDF."""
    collection, layout = open_store().collections.named(name), printing.layout_for(**paper)
    write_whole(pdf, printing.labels_pdf(collection, layout, only))
    warn(*printing.misprints(collection, layout, only))


@labels.command()
@pdf_required
@paper_options
def alignment(pdf: Path, **paper: Any) -> None:
    """Write a page of outlines, to check the printer on plain paper."""
    write_whole(pdf, alignment_page(printing.layout_for(**paper)))


@labels.command()
@pdf_required
@click.option("--seats", type=SEATS, default=8, show_default=True)
@click.option("--letter", is_flag=True, help="For Letter paper, not A4.")
def badges(pdf: Path, seats: int, letter: bool) -> None:
    """Write seat badges, which are the same on every computer."""
    layout = printing.layout_for("slips-letter" if letter else "slips-a4")
    write_whole(pdf, printing.badges_pdf(seats, layout))


@labels.command()
@click.argument("name")
@click.option("--to", type=Path, help="Write the whole collection here, for `labels import`.")
def export(name: str, to: Path | None) -> None:
    """Print a collection's labels as CSV."""
    collection = open_store().collections.named(name)
    if to:
        write_whole(to, collection.model_dump_json(indent=1).encode())
    else:
        click.echo(collection.as_csv(), nl=False)


@labels.command("import")
@click.argument("file", type=Path)
@click.option("--name", help="Store it under this name, unless its labels are here already.")
def import_(file: Path, name: str | None) -> None:
    """Bring in a collection from another computer, with its labels."""
    collection = read_collection(read_bytes(file), str(file), name)
    game_named(collection.game)
    store = open_store()
    collection_id, note = store.collections.take_in(collection)
    warn(note)
    _describe(store.collections.get(collection_id))
