"""Cubes and starters: making, editing, printing and moving them."""

from flask import Blueprint, Response, render_template, request, url_for

from assistant import words
from assistant.cards import Card
from assistant.collection import Collection, read_collection
from assistant.decks.lists import read_list
from assistant.game import Game
from assistant.registry import GAMES, game_named
from scanner.paper.sheets import CODE_SIZES_MM, Layout, alignment_page
from scanner.paper.stocks import STOCKS
from web import auth, printing
from web.pages import forms
from web.services import services

blueprint = Blueprint("collections", __name__, url_prefix="/collections")
blueprint.before_request(auth.require_host)


def summary(collection: Collection) -> list[str]:
    return game_named(collection.game).describe(collection)


def _listed_cards(game: Game, own: Collection | None = None) -> tuple[list[Card], list[str]]:
    """The cards of the uploaded list, or else of the pasted one, and the reader's notes."""
    catalog = services().store.cards.catalog(game)
    if own:
        catalog = catalog.including(own.cards.values())
    pasted = request.form.get("list", "").encode(), "The list"
    data, source = forms.upload() if request.files.get("file") else pasted
    listed = read_list(data, source, catalog, game.list_headings)
    return listed.cards(catalog), listed.notes


def _show(collection_id: int, message: str, labels: str | None = None) -> Response:
    return forms.done(url_for(".show", collection_id=collection_id, labels=labels), message)


@blueprint.get("")
def index() -> str:
    collections = services().store.collections.all()
    return render_template(
        "collections.html", collections=collections, summary=summary, games=GAMES
    )


@blueprint.post("")
def create() -> Response:
    game = game_named(request.form.get("game", ""))
    empty = Collection.named(request.form.get("name", ""), game.id)
    cards, notes = _listed_cards(game)
    collection = empty.holding(cards, forms.whole_number("seats"))
    made = f"Made {words.count(len(collection.labels), 'label')}."
    return _show(services().store.collections.add(collection), "\n".join([made, *notes]))


@blueprint.get("/demo-list")
def demo_list() -> Response:
    game = game_named(request.args.get("game", ""))
    return Response(game.demo_cube(), mimetype="text/plain")


@blueprint.post("/import")
def import_file() -> Response:
    collection = read_collection(*forms.upload(), request.form.get("name", "").strip())
    game_named(collection.game)
    return _show(services().store.collections.save(collection), "Imported, with its labels.")


@blueprint.get("/<int:collection_id>")
def show(collection_id: int) -> str:
    collection = services().store.collections.get(collection_id)
    return render_template(
        "collection.html",
        collection=collection,
        collection_id=collection_id,
        summary=summary(collection),
        starter=game_named(collection.game).starter_list(collection.copies),
        stocks=STOCKS,
        code_sizes=CODE_SIZES_MM,
        printed_number=printing.printed_number,
    )


@blueprint.post("/<int:collection_id>")
def edit(collection_id: int) -> Response:
    old = services().store.collections.get(collection_id)
    cards, notes = _listed_cards(game_named(old.game), old)
    new = old.holding(cards, forms.whole_number("seats") or old.seats)
    services().store.collections.save(new)
    message = "\n".join([new.changes_from(old), *notes])
    added = new.labels[len(old.labels) :]
    return _show(collection_id, message, labels=f"{added[0].number}-" if added else None)


@blueprint.get("/<int:collection_id>/export.<any(json, csv):kind>")
def export(collection_id: int, kind: str) -> Response:
    collection = services().store.collections.get(collection_id)
    if kind == "csv":
        return forms.download_csv(collection.as_csv(), f"{collection.name}.csv")
    return forms.download(collection.model_dump_json(indent=1), f"{collection.name}.tableside.json")


def _layout() -> Layout:
    return printing.layout_for(
        request.args.get("stock", printing.DEFAULT_STOCK),
        forms.whole_number("size", CODE_SIZES_MM[0]),
        forms.whole_number("start", 1),
        (forms.number("right"), forms.number("down")),
    )


@blueprint.get("/<int:collection_id>/labels.pdf")
def labels_pdf(collection_id: int) -> Response:
    collection = services().store.collections.get(collection_id)
    which = request.args.get("only") or request.args.get("labels", "")
    pdf = printing.labels_pdf(collection, _layout(), which)
    return forms.download(pdf, f"{collection.name}.pdf", inline=True)


@blueprint.get("/alignment.pdf")
def alignment_pdf() -> Response:
    return forms.download(alignment_page(_layout()), "alignment.pdf", inline=True)


@blueprint.get("/badges.pdf")
def badges_pdf() -> Response:
    pdf = printing.badges_pdf(forms.whole_number("seats", 8), _layout())
    return forms.download(pdf, "badges.pdf", inline=True)
