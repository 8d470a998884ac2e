"""Setting up a Destiny draft or sealed table, and labelling the Rivals sets."""

from typing import Annotated, Any

from flask import Blueprint, Response, render_template, request, url_for

from assistant.common.errors import InputError
from assistant.decks.lists import read_list
from assistant.draft.setup import check_enough_cards, table_line
from assistant.games.destiny import DESTINY, rivals
from assistant.games.destiny.deck_rules import DRAFT, SEALED
from assistant.labels.collection import Collection
from assistant.table.table import Table, parse_header
from web.common import auth, forms
from web.common.forms import NOT_EMPTY, Form, Given, Whole
from web.common.services import services
from web.labels.choosing import NewTable, collections_of
from web.tables.table_page import open_new_table

blueprint = Blueprint("destiny_setup", __name__, url_prefix="/destiny")
blueprint.before_request(auth.require_host)


class DestinyTable(NewTable):
    packs: Annotated[Whole | None, NOT_EMPTY] = None  # only a sealed table has them
    redraft: Given = False


class RivalsSets(Form):
    seats: Whole = 0


@blueprint.get("/new/draft")
@blueprint.get("/new/sealed")
def new() -> str:
    store = services().store
    return render_template(
        "destiny/new.html",
        sealed=request.path.endswith("/sealed"),
        rivals=rivals,
        collections=collections_of(DESTINY),
        summary=DESTINY.describe,
        has_cards=bool(store.cards.catalog(DESTINY).downloaded),
        blanks=len(store.collections.blanks().payloads),
    )


@blueprint.post("/tables")
def create() -> Response:
    form = DestinyTable.sent()
    chosen, sealed = form.collections(DESTINY), form.packs is not None
    line = table_line(form.players.splitlines(), chosen, [""], form.shuffle)
    drafted = draft_pod_settings("", True) | {"pack_size": rivals.HAND_SIZE}
    settings = {"packs": form.packs} if sealed else drafted
    given = {"format": SEALED if sealed else DRAFT, "name": form.name, "settings": settings}
    table = Table(parse_header(given | line))
    if any(not collection.seats for collection in chosen):
        check_enough_cards(line, [""], table.state.draft.pool_size)
    elif settings.get("registration") == "before":
        raise InputError("Choose the cube whose packs will be shown beforehand.")
    return open_new_table(table)


def draft_pod_settings(side: str, from_a_cube: bool) -> dict[str, Any]:
    return DestinyTable.sent().model_dump(include={"registration", "redraft"})


@blueprint.post("/rivals")
def label_rivals_sets() -> Response:
    store, seats = services().store, RivalsSets.sent().seats
    if not seats:
        raise InputError("Say how many Rivals sets to label.")
    catalog = store.cards.catalog(DESTINY)
    text = rivals.starter_list(catalog.downloaded or catalog.demo).encode()
    cards = read_list(text, "The Rivals set", catalog, DESTINY.list_words).cards(catalog)
    name = "Rivals sets" if catalog.downloaded else "Demo Rivals sets"
    old = store.collections.known_as(name, DESTINY.id)
    # Labels that were printed for an earlier, larger table stay good.
    sets = (old or Collection.named(name, DESTINY.id)).holding(
        cards, max(seats, old.seats if old else 0), store.collections.payloads()
    )
    store.collections.set_put_away(key := store.collections.save(sets), False)
    page = url_for("collections.show", collection_id=key)
    return forms.done(page, "Print these, and give each seat the set with its number.")
