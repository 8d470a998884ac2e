"""Cubes and starters: making, editing, printing and moving them."""

from flask import Blueprint, Response, jsonify, render_template, request, url_for

from assistant import words
from assistant.card_lookup import card_meant, choices
from assistant.cards import Card, Catalog
from assistant.collection import Collection, read_collection
from assistant.decks.lists import read_list
from assistant.game import Game
from assistant.labels import is_blank
from assistant.registry import GAMES, game_named
from scanner.paper.sheets import CODE_SIZES_MM, Layout, alignment_page
from scanner.paper.stocks import STOCKS
from web import auth, printing
from web.kit import kits
from web.live import follow
from web.pages import forms
from web.services import services

blueprint = Blueprint("collections", __name__, url_prefix="/collections")
blueprint.before_request(auth.require_host)


PAPER = {"stocks": STOCKS, "code_sizes": CODE_SIZES_MM}
TABLES_OFFERED = 6


def summary(collection: Collection) -> list[str]:
    return game_named(collection.game).describe(collection)


def _catalog(game: Game, own: Collection | None) -> Catalog:
    return services().store.cards.catalog(game).including(own.cards.values() if own else ())


def _listed_cards(game: Game, own: Collection | None = None) -> tuple[list[Card], list[str]]:
    """The cards of the uploaded list, or else of the pasted one, and the reader's notes."""
    catalog = _catalog(game, own)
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


@blueprint.get("/blanks")
def blanks() -> str:
    store = services().store
    return render_template(
        "blanks.html",
        made=len(store.collections.blanks().payloads),
        collections=store.collections.names(),
        tables={key: table.header for key, table in store.tables.recent(TABLES_OFFERED).items()},
        kits=kits(),
        games=GAMES,
        **PAPER,
    )


@blueprint.post("/blanks")
def make_blanks() -> Response:
    with services().store.collections.editing_blanks() as stored:
        made = stored.add(forms.whole_number("count"))
    message = f"Made {words.count(len(made), 'blank label')}. Now print them."
    return forms.done(url_for(".blanks", labels=f"{made[0]}-{made[-1]}"), message)


@blueprint.get("/blanks.pdf")
def blanks_pdf() -> Response:
    stored = services().store.collections.blanks()
    pdf = printing.blanks_pdf(stored, _layout(), request.args.get("labels", ""))
    return forms.download(pdf, "blank labels.pdf", inline=True)


@blueprint.post("")
def create() -> Response:
    game = game_named(request.form.get("game", ""))
    empty = Collection.named(request.form.get("name", ""), game.id)
    if "empty" in request.form:
        return _show(services().store.collections.add(empty), "Now say what each sleeve holds.")
    cards, notes = _listed_cards(game)
    others = services().store.collections.payloads()
    collection = empty.holding(cards, forms.whole_number("seats"), others)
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
    follow(_topic(collection_id))
    collection = services().store.collections.get(collection_id)
    game, blanks = game_named(collection.game), services().store.collections.blanks()
    return render_template(
        "collection.html",
        collection=collection,
        collection_id=collection_id,
        summary=summary(collection),
        game=game,
        starter=game.starter_list(collection.copies),
        starters=services().store.collections.starters(game.id),
        kits=[kits()[rules.id] for rules in game.formats if rules.id in kits()],
        printed=[label for label in collection.active if not is_blank(label.payload)],
        printed_number=printing.printed_number,
        sleeve_numbers=blanks.numbers,
        **PAPER,
    )


def _topic(collection_id: int) -> str:
    return f"collection/{collection_id}"


@blueprint.get("/<int:collection_id>/cards")
def card_choices(collection_id: int) -> Response:
    collection = services().store.collections.get(collection_id)
    catalog = _catalog(game_named(collection.game), collection)
    return jsonify(choices(catalog, request.args.get("typed", "")))


@blueprint.post("/<int:collection_id>/sleeves")
def sleeve(collection_id: int) -> Response:
    stored = services().store.collections
    collection = stored.get(collection_id)
    blank = stored.blank_numbered(request.values.get("sleeve", ""))
    name = stored.blanks().name_of(blank)
    if "empty" in request.values:
        stored.replace(collection.without(blank))
        message = f"{name} is free again."
    else:
        catalog = _catalog(game_named(collection.game), collection)
        card = card_meant(catalog, request.form.get("card", ""))
        before = stored.sleeve(collection.name, blank, card, forms.whole_number("seat"))
        message = f"{name} holds {card.title}. {before}".strip()
    services().hub.notify(_topic(collection_id))
    return forms.done(message=message)


@blueprint.post("/<int:collection_id>")
def edit(collection_id: int) -> Response:
    old = services().store.collections.get(collection_id)
    cards, notes = _listed_cards(game_named(old.game), old)
    others = services().store.collections.payloads()
    new = old.holding(cards, forms.whole_number("seats") or old.seats, others)
    services().store.collections.replace(new)
    message = "\n".join([new.changes_from(old), *notes])
    added = new.added_since(old)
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
