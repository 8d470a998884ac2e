"""Setting up a Dimensional Rift table."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from flask import Blueprint, Response, render_template, request, url_for

from assistant.cards.catalog import Card
from assistant.common import words
from assistant.common.errors import InputError
from assistant.games.rift import RIFT, card_set
from assistant.games.rift.chance import draw_factions
from assistant.games.rift.events import SEATS, RiftSettings
from assistant.games.rift.setup import table_line, unlabelled
from assistant.labels.collection import Collection
from assistant.table.table import Table, parse_header
from web.common import auth, forms
from web.common.services import services
from web.labels.choosing import collections_of
from web.tables.table_page import open_new_table

blueprint = Blueprint("rift_setup", __name__, url_prefix="/rift")
blueprint.before_request(auth.require_host)

NUMBERS = ("piles", "picks", "pile_size", "extra_pile_size")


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
    return boxes | {"none": Box("No labels: type the titles", unlabelled(_installed()))}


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
    form, box = request.form, _boxes().get(request.form.get("box", ""))
    if box is None:
        raise InputError("Choose the cards to play with.")
    chosen = [form.get(f"faction{seat}", "") for seat in SEATS]
    settings = {name: number for name in NUMBERS if (number := forms.whole_number(name))}
    line = table_line(
        form.get("name", "").strip(),
        [form.get(f"player{seat}", "").strip() for seat in SEATS],
        box.labels,
        {
            "factions": draw_factions(chosen, box.factions, random.SystemRandom()),
            "method": form.get("method", "draft"),
            **settings,
        },
    )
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
