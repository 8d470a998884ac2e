"""Cubes and starters: making, editing and moving them."""

from collections import Counter
from collections.abc import Iterable

from flask import Blueprint, Response, jsonify, render_template, url_for

from assistant.cards.catalog import Card, Catalog
from assistant.cards.lookup import card_meant, choices
from assistant.common import words
from assistant.decks.lists import read_list
from assistant.games.registry import GAMES, game_named
from assistant.labels.collection import Collection, read_collection
from assistant.rules.audience import HOST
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


@blueprint.app_template_global()
def without_images(game_id: str, cards: Iterable[Card]) -> list[str]:
    """The titles that can't be known by their faces. Only for cards that are no secret."""
    titles = {card.id: card.title for card in cards}
    known = services().faces.images.of_cards(game_id, titles).keys()
    # Which faces a judge or a seat has taught would tell what their decks hold.
    taught = {x.card for x in services().store.taught.all(game_id) if x.is_shown_to(HOST)}
    return sorted(titles[card] for card in titles.keys() - known - taught)


def _catalog(collection: Collection) -> Catalog:
    catalog = services().store.cards.catalog(game_named(collection.game))
    return catalog.including(collection.cards.values())


def _read_for(collection: Collection, data: bytes, source: str) -> tuple[list[Card], list[str]]:
    """A list's cards, and the reader's notes."""
    catalog = _catalog(collection)
    listed = read_list(data, source, catalog, game_named(collection.game).list_words)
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
    stored, form = services().store.collections, CollectionForm.sent()
    empty = Collection.named(form.name, game_named(form.game).id)
    if form.empty:
        return _show(stored.add(empty), "Now say what each sleeve holds.")
    cards, notes = _read_for(empty, *form.content())
    collection = empty.holding(cards, form.seats, stored.payloads())
    made = f"Added {words.count(len(collection.labels), 'card')}. Printing labels is optional."
    return _show(stored.add(collection), "\n".join([made, *notes]))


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
    stored = services().store.collections
    collection = stored.get(collection_id)
    game = game_named(collection.game)
    lacking = set(without_images(game.id, collection.copies))
    return render_template(
        "labels/collection.html",
        collection=collection,
        collection_id=collection_id,
        is_put_away=collection_id in stored.put_away(),
        summary=summary(collection),
        game=game,
        starter=game.starter_list(collection.copies),
        starters=stored.starters(game.id),
        format_uis=[format_uis()[rules.id] for rules in game.formats if rules.id in format_uis()],
        printed=collection.printed,
        no_image=[
            x.number for x in collection.printed if collection.cards[x.card].title in lacking
        ],
        printed_number=printing.printed_number,
        sleeve_numbers=stored.blanks().numbers,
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
    catalog = _catalog(services().store.collections.get(collection_id))
    return jsonify(choices(catalog, Sleeve.sent().typed))


@blueprint.post("/<int:collection_id>/sleeves")
def sleeve(collection_id: int) -> Response:
    stored, form = services().store.collections, Sleeve.sent()
    collection = stored.get(collection_id)
    blank = stored.blank_numbered(form.sleeve)
    if form.empty:
        stored.replace(collection.without(blank))
        message = f"{stored.blanks().name_of(blank)} is free again."
    else:
        card = card_meant(_catalog(collection), form.card)
        message = stored.sleeve(collection.name, blank, card, form.seat)
    services().hub.notify(_topic(collection_id))
    return forms.done(message=message)


def _with_others_changes(typed: list[Card], stored: Collection) -> list[Card]:
    """A title whose count the user left as it was drawn keeps the count that it has now."""
    drawn = edits.as_drawn("list")
    if not drawn or drawn == [stored.as_list()] or forms.uploads("file"):
        return typed
    drawn_cards = _read_for(stored, drawn[0].encode(), "The list")[0] if drawn[0] else []
    was = Counter(card.title for card in drawn_cards)
    asked = Counter(card.title for card in typed)
    held = [stored.cards[label.card] for label in stored.active if label.seat in (None, 1)]
    untouched = [card for card in held if asked[card.title] == was[card.title]]
    return untouched + [card for card in typed if asked[card.title] != was[card.title]]


@blueprint.post("/<int:collection_id>")
def edit(collection_id: int) -> Response:
    stored = services().store.collections
    old = stored.get(collection_id)
    cards, notes = _read_for(old, *ListForm.sent().content())
    seats = CollectionForm.sent().edited("seats", 0) or old.seats
    new = old.holding(_with_others_changes(cards, old), seats, stored.payloads())
    stored.replace(new)
    message = "\n".join([new.changes_from(old), *notes])
    added = new.added_since(old)
    return _show(collection_id, message, labels=f"{added[0].number}-" if added else None)


@blueprint.get("/<int:collection_id>/export.<any(json, csv):kind>")
def export(collection_id: int, kind: str) -> Response:
    collection = services().store.collections.get(collection_id)
    if kind == "csv":
        return forms.download_csv(collection.as_csv(), f"{collection.name}.csv")
    return forms.download(collection.model_dump_json(indent=1), f"{collection.name}.tableside.json")
