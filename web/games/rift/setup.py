"""Setting up a Dimensional Rift table."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from flask import Blueprint, Response, render_template, url_for

from assistant.cards.catalog import Card
from assistant.common import words
from assistant.common.errors import InputError
from assistant.games.rift import RIFT, card_set
from assistant.games.rift.chance import draw_factions
from assistant.games.rift.events import RiftSettings
from assistant.games.rift.setup import table_line, unlabelled
from assistant.labels.collection import Collection
from assistant.table.table import Table, parse_header
from web.common import auth, forms
from web.common.forms import Form, Trimmed, Whole
from web.common.services import services
from web.labels.choosing import collections_of
from web.tables.table_page import open_new_table

blueprint = Blueprint("rift_setup", __name__, url_prefix="/rift")
blueprint.before_request(auth.require_host)


class NewDuel(Form):
    name: Trimmed = ""
    box: str = ""
    method: str = "draft"
    player1: Trimmed = ""
    player2: Trimmed = ""
    faction1: str = ""
    faction2: str = ""


class Sizes(Form):
    """0 leaves the usual size."""

    piles: Whole = 0
    picks: Whole = 0
    pile_size: Whole = 0
    extra_pile_size: Whole = 0


@dataclass(frozen=True)
class Box:
    """Cards that a table can be made from."""

    name: str
    labels: dict[str, Card]

    @property
    def summary(self) -> str:
        return " · ".join(card_set.describe(list(self.labels.values())))

    @property
    def factions(self) -> list[str]:
        """Only the Unaligned cards need labels, so the factions may come from the card data."""
        return card_set.factions_in(self.labels.values()) or card_set.factions_in(_installed())


def _installed() -> Sequence[Card]:
    catalog = services().store.cards.catalog(RIFT)
    return catalog.downloaded or catalog.demo


def _boxes() -> dict[str, Box]:
    boxes = {
        str(key): Box(each.name, {label.payload: each.cards[label.card] for label in each.active})
        for key, each in collections_of(RIFT).items()
    }
    return boxes | {"none": Box("No labels", unlabelled(_installed()))}


@blueprint.get("/new")
def new() -> str:
    boxes = _boxes()
    return render_template(
        "rift/new.html",
        boxes=boxes,
        factions=dict.fromkeys(faction for box in boxes.values() for faction in box.factions),
        faction_name=card_set.faction_name,
        has_cards=bool(services().store.cards.catalog(RIFT).downloaded),
        usual=RiftSettings(),
    )


@blueprint.post("/new")
def create() -> Response:
    form = NewDuel.sent()
    if (box := _boxes().get(form.box)) is None:
        raise InputError("Choose the cards to play with.")
    factions = draw_factions([form.faction1, form.faction2], box.factions, random.SystemRandom())
    sizes = Sizes.sent().model_dump(exclude_defaults=True)
    settings = {"factions": factions, "method": form.method, **sizes}
    line = table_line(form.name, [form.player1, form.player2], box.labels, settings)
    return open_new_table(Table(parse_header(line)))


@blueprint.post("/labels")
def label_every_card() -> Response:
    collections = services().store.collections
    names = (f"{RIFT.title} {number}".removesuffix(" 1") for number in count(1))
    name = next(name for name in names if name not in collections.names().values())
    cards = card_set.in_a_box(_installed())
    made = Collection.named(name, RIFT.id).holding(cards, others=collections.payloads())
    page = url_for("collections.show", collection_id=collections.add(made))
    return forms.done(page, f"Made {words.count(len(made.labels), 'label')}.")
