"""Cubes and starters: making, editing and moving them."""

from collections import Counter

from flask import Blueprint, Response, jsonify, render_template, url_for

from assistant.cards.catalog import Card, Catalog
from assistant.cards.lookup import card_meant, choices
from assistant.common import words
from assistant.decks.lists import read_list
from assistant.games.registry import GAMES, game_named
from assistant.labels.collection import Collection, read_collection
from assistant.labels.payloads import is_blank
from assistant.rules.game import Game
from web.common import auth, edits, forms
from web.common.forms import Given, ListForm, Trimmed, Whole
from web.common.live import follow
from web.common.services import services
from web.labels import printing
from web.labels.paper import PAPER
from web.labels.sleeves import Sleeve
from web.tables.format_ui import format_uis

blueprint = Blueprint("collections", __name__, url_prefix="/collections")
blueprint.before_request(auth.require_host)


class CollectionForm(ListForm):
    game: str = ""
    name: Trimmed = ""
    seats: Whole = 0  # of starters; 0 for a cube
    empty: Given = False


def summary(collection: Collection) -> list[str]:
    return game_named(collection.game).describe(collection)


def _catalog(game: Game, own: Collection | None) -> Catalog:
    return services().store.cards.catalog(game).including(own.cards.values() if own else ())


def _listed_cards(game: Game, own: Collection | None = None) -> tuple[list[Card], list[str]]:
    """The cards of the uploaded list, or else of the pasted one, and the reader's notes."""
    catalog = _catalog(game, own)
    listed = read_list(*ListForm.sent().content(), catalog, game.list_words)
    return listed.cards(catalog), listed.notes


def _show(collection_id: int, message: str, labels: str | None = None) -> Response:
    return forms.done(url_for(".show", collection_id=collection_id, labels=labels), message)


@blueprint.get("")
def index() -> str:
    stored = services().store.collections
    return render_template(
        "labels/collections.html",
        collections=stored.all(),
        put_away=stored.put_away(),
        summary=summary,
        games=GAMES,
    )


@blueprint.post("")
def create() -> Response:
    game = game_named((form := CollectionForm.sent()).game)
    empty = Collection.named(form.name, game.id)
    if form.empty:
        return _show(services().store.collections.add(empty), "Now say what each sleeve holds.")
    cards, notes = _listed_cards(game)
    others = services().store.collections.payloads()
    collection = empty.holding(cards, form.seats, others)
    made = f"Made {words.count(len(collection.labels), 'label')}."
    return _show(services().store.collections.add(collection), "\n".join([made, *notes]))


@blueprint.get("/demo-list")
def demo_list() -> Response:
    game = game_named(CollectionForm.sent().game)
    return Response(game.demo_cube(), mimetype="text/plain")


@blueprint.post("/import")
def import_file() -> Response:
    collection = read_collection(*forms.upload(), CollectionForm.sent().name)
    game_named(collection.game)
    collection_id, note = services().store.collections.take_in(collection)
    return _show(collection_id, f"Imported, with its labels. {note}".strip())


@blueprint.get("/<int:collection_id>")
def show(collection_id: int) -> str:
    follow(_topic(collection_id))
    collection = services().store.collections.get(collection_id)
    game, blanks = game_named(collection.game), services().store.collections.blanks()
    return render_template(
        "labels/collection.html",
        collection=collection,
        collection_id=collection_id,
        is_put_away=collection_id in services().store.collections.put_away(),
        summary=summary(collection),
        game=game,
        starter=game.starter_list(collection.copies),
        starters=services().store.collections.starters(game.id),
        format_uis=[format_uis()[rules.id] for rules in game.formats if rules.id in format_uis()],
        printed=[label for label in collection.active if not is_blank(label.payload)],
        printed_number=printing.printed_number,
        sleeve_numbers=blanks.numbers,
        **PAPER,
    )


@blueprint.post("/<int:collection_id>/name")
def rename(collection_id: int) -> Response:
    if edits.changed("name"):
        services().store.collections.rename(collection_id, CollectionForm.sent().name)
    return _show(collection_id, "Saved. Its printed labels work as before.")


@blueprint.post("/<int:collection_id>/put-away")
def put_away(collection_id: int) -> Response:
    is_away = forms.Switch.sent().on
    services().store.collections.set_put_away(collection_id, is_away)
    return _show(collection_id, "Put away. Nothing is deleted." if is_away else "Brought back.")


def _topic(collection_id: int) -> str:
    return f"collection/{collection_id}"


@blueprint.get("/<int:collection_id>/cards")
def card_choices(collection_id: int) -> Response:
    collection = services().store.collections.get(collection_id)
    catalog = _catalog(game_named(collection.game), collection)
    return jsonify(choices(catalog, Sleeve.sent().typed))


@blueprint.post("/<int:collection_id>/sleeves")
def sleeve(collection_id: int) -> Response:
    stored, form = services().store.collections, Sleeve.sent()
    collection = stored.get(collection_id)
    blank = stored.blank_numbered(form.sleeve)
    name = stored.blanks().name_of(blank)
    if form.empty:
        stored.replace(collection.without(blank))
        message = f"{name} is free again."
    else:
        catalog = _catalog(game_named(collection.game), collection)
        card = card_meant(catalog, form.card)
        before = stored.sleeve(collection.name, blank, card, form.seat)
        message = f"{name} holds {card.title}. {before}".strip()
    services().hub.notify(_topic(collection_id))
    return forms.done(message=message)


def _with_others_changes(typed: list[Card], stored: Collection) -> list[Card]:
    """A title whose count the user left as it was drawn keeps the count that it has now."""
    drawn = edits.as_drawn("list")
    if not drawn or drawn == [stored.as_list()] or forms.uploads("file"):
        return typed
    catalog = _catalog(game := game_named(stored.game), stored)
    was = Counter[str]()
    if drawn[0]:
        listed = read_list(drawn[0].encode(), "The list", catalog, game.list_words)
        was.update(card.title for card in listed.cards(catalog))
    asked = Counter(card.title for card in typed)
    held = [stored.cards[label.card] for label in stored.active if label.seat in (None, 1)]
    untouched = [card for card in held if asked[card.title] == was[card.title]]
    return untouched + [card for card in typed if asked[card.title] != was[card.title]]


@blueprint.post("/<int:collection_id>")
def edit(collection_id: int) -> Response:
    old = services().store.collections.get(collection_id)
    cards, notes = _listed_cards(game_named(old.game), old)
    others = services().store.collections.payloads()
    seats = CollectionForm.sent().edited("seats", 0) or old.seats
    new = old.holding(_with_others_changes(cards, old), seats, others)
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
