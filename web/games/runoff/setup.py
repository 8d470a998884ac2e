"""Setting up a game: first the cards, then the line-up."""

from flask import Blueprint, Response, render_template, request, url_for

from assistant.common.errors import InputError
from assistant.games.netrunner import NETRUNNER
from assistant.games.runoff.cards import faction_name
from assistant.games.runoff.events import RunoffSettings
from assistant.games.runoff.setup import PLAYERS, Box, copies_in_sets, sets_by_cycle
from assistant.labels.collection import Collection
from assistant.table.table import Table, parse_header
from web.common import auth, forms
from web.common.services import services
from web.games.runoff.labelling import labelled, own_collection, with_labels_for

blueprint = Blueprint("runoff_setup", __name__, url_prefix="/runoff")
blueprint.before_request(auth.require_host)

HOUSE_RULES = {
    name: RunoffSettings.model_fields[name].default
    for name in ("servers", "opening_hand", "credits", "income")
}


def _chosen() -> tuple[Box, Collection | None]:
    """A collection, or else sets."""
    store, sets = services().store, request.values.getlist("set")
    number = forms.whole_number("collection")
    collection = store.collections.get(number) if number else None
    if collection and collection.game != NETRUNNER.id:
        raise InputError("Runoff is played with Netrunner cards.")
    copies = copies_in_sets(store.cards.catalog(NETRUNNER), sets)
    return Box(collection.copies if collection else copies), collection


@blueprint.get("/new")
def new() -> str:
    store, (box, _) = services().store, _chosen()
    players = min(max(forms.whole_number("players", 2), PLAYERS[0]), PLAYERS[-1])
    catalog = store.cards.catalog(NETRUNNER)
    is_ready = players <= box.most_players and "change" not in request.args
    return render_template(
        "runoff/line_up.html" if is_ready else "runoff/new.html",
        box=box,
        players=players,
        player_counts=PLAYERS,
        has_card_data=bool(catalog.downloaded),
        cycles=sets_by_cycle(catalog),
        collections=store.collections.of_game(NETRUNNER.id),
        house_rules=HOUSE_RULES,
        faction_name=faction_name,
    )


@blueprint.post("")
def create() -> Response:
    form, store, (box, collection) = request.form, services().store, _chosen()
    settings = {name: forms.whole_number(name, usual) for name, usual in HOUSE_RULES.items()}
    line = box.table_line(form.getlist("character"), form.getlist("corp"), **settings)
    seats = [name.strip() for name in form.getlist("player")][: len(line["identities"])]
    line |= {"name": form.get("name", "").strip(), "seats": seats}
    header = parse_header(line)
    first_new = None
    if collection is None and "label" in form:
        old = own_collection(store.collections, NETRUNNER.id)
        collection = with_labels_for(header, old, store.collections.payloads())
        store.collections.save(collection)
        is_partly_labelled = not header.card_ids.isdisjoint(card.id for card in old.copies)
        if is_partly_labelled and (added := collection.added_since(old)):
            first_new = added[0].number
    table_id = store.tables.create(Table(labelled(header, collection) if collection else header))
    return forms.done(url_for("runoff.lists", table_id=table_id, new=first_new))
