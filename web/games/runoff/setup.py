"""Setting up a game: first the cards, then the line-up."""

from flask import Blueprint, Response, render_template, url_for
from pydantic import Field

from assistant.common.errors import InputError
from assistant.games.netrunner import NETRUNNER
from assistant.games.runoff.cards import faction_name
from assistant.games.runoff.events import RunoffSettings
from assistant.games.runoff.setup import PLAYERS, Box, copies_in_sets, sets_by_cycle
from assistant.labels.collection import Collection
from assistant.table.table import Table, parse_header
from web.common import auth, forms
from web.common.forms import Form, Given, Trimmed, Whole
from web.common.services import services
from web.games.runoff.labelling import labelled, own_collection, with_labels_for

blueprint = Blueprint("runoff_setup", __name__, url_prefix="/runoff")
blueprint.before_request(auth.require_host)

USUAL = RunoffSettings.model_construct()  # only the fields that have defaults


class NewGame(Form):
    sets: list[str] = Field(alias="set")
    collection: Whole = 0
    players: Whole = 2
    change: Given = False  # back to choosing the cards
    name: Trimmed = ""
    player: list[Trimmed]
    character: list[str]
    corp: list[str]
    label: Given = False


class HouseRules(Form):
    servers: Whole = USUAL.servers
    opening_hand: Whole = USUAL.opening_hand
    credits: Whole = USUAL.credits
    income: Whole = USUAL.income


def _chosen(form: NewGame) -> tuple[Box, Collection | None]:
    """A collection, or else sets."""
    store = services().store
    collection = store.collections.get(form.collection) if form.collection else None
    if collection and collection.game != NETRUNNER.id:
        raise InputError("Runoff is played with Netrunner cards.")
    copies = copies_in_sets(store.cards.catalog(NETRUNNER), form.sets)
    return Box(collection.copies if collection else copies), collection


@blueprint.get("/new")
def new() -> str:
    store, form = services().store, NewGame.sent()
    box, _ = _chosen(form)
    players = min(max(form.players, PLAYERS[0]), PLAYERS[-1])
    catalog = store.cards.catalog(NETRUNNER)
    is_ready = players <= box.most_players and not form.change
    return render_template(
        "runoff/line_up.html" if is_ready else "runoff/new.html",
        box=box,
        players=players,
        player_counts=PLAYERS,
        has_card_data=bool(catalog.downloaded),
        cycles=sets_by_cycle(catalog),
        collections=store.collections.offered(NETRUNNER.id),
        usual=USUAL,
        faction_name=faction_name,
    )


@blueprint.post("")
def create() -> Response:
    store, form = services().store, NewGame.sent()
    box, collection = _chosen(form)
    line = box.table_line(form.character, form.corp, **HouseRules.sent().model_dump())
    line |= {"name": form.name, "seats": form.player[: len(line["identities"])]}
    header = parse_header(line)
    first_new = None
    if collection is None and form.label:
        old = own_collection(store.collections, NETRUNNER.id)
        collection = with_labels_for(header, old, store.collections.payloads())
        store.collections.save(collection)
        is_partly_labelled = not header.card_ids.isdisjoint(card.id for card in old.copies)
        if is_partly_labelled and (added := collection.added_since(old)):
            first_new = added[0].number
    table_id = store.tables.create(Table(labelled(header, collection) if collection else header))
    return forms.done(url_for("runoff.lists", table_id=table_id, new=first_new))
