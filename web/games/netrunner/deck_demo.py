"""The demo's deck checks: a drawn photo of a deck with no labels goes through the real reader."""

import datetime
import random
from collections import Counter
from dataclasses import dataclass

from flask import Blueprint, Response, abort, render_template

from assistant.cards.catalog import Card, Catalog
from assistant.decks.checks import DeckEvent, DeckList
from assistant.decks.deck import Deck, Rules
from assistant.games.netrunner import NETRUNNER
from web.common import auth
from web.common.services import services
from web.decks.checks import begin, open_unfinished
from web.decks.events import lists_of
from web.decks.pictures import count_photos
from web.demo.art import card_face
from web.demo.images import install_images
from web.demo.lens import Face, Lens
from web.scanning.stills import jpeg_of

blueprint = Blueprint("deck_demo", __name__, url_prefix="/demo/deck-check")

EVENT_ID = "demo"
IDENTITY = "Halcyon Holdings: Quietly Everywhere"
DECK = Counter({"Second Moon Survey": 1}) + Counter(
    3
    * [
        *("Tidal Data Farm", "Glacier Leaseback", "Weather Patent", "Vending Empire"),
        *("Decoy Boardroom", "Overnight Call Centre", "Quarterly Windfall", "Petty Invoice"),
        *("Long Lunch", "Velvet Rope", "Sea Wall 2.5", "Basalt Curtain"),
        *("Riddle Kiosk", "Hold Music", "Night Heron", "Harbour Free Zone"),
    ]
)
CHANGED = "Night Heron"  # one copy of it


@dataclass(frozen=True)
class Guest:
    story: str
    instead: str = CHANGED
    has_other_art: bool = False


GUESTS = {
    "Iris": Guest("Her deck is just as she listed it."),
    "Jasper": Guest("He has swapped one card for another.", instead="Eviction by Drone"),
    "Kit": Guest("One card is a home-made proxy. Tap it, and name it.", has_other_art=True),
}


@blueprint.before_request
def only_in_the_demo() -> None:
    if not services().is_demo:
        abort(404, "This page is part of `tableside demo`.")
    auth.require_host()


@blueprint.get("")
def index() -> str:
    return render_template("netrunner/deck_demo.html", guests=GUESTS)


def _photo(catalog: Catalog, guest: Guest) -> bytes:
    titles = [IDENTITY, *(DECK - Counter([CHANGED])).elements()]
    last = catalog.require(guest.instead)
    proxy = Card(id="proxy", title="Proxy", side=last.side, type=last.type, facts=last.facts)
    cards = [*map(catalog.require, titles), proxy if guest.has_other_art else last]
    random.Random(0).shuffle(cards)
    faces = [Face("", card.id, card_face(card)) for card in cards]
    return jpeg_of(next(Lens((1600, 1160), 720).film(faces, 1, across=10)))


@blueprint.post("/<name>")
def check(name: str) -> Response:
    guest, store = GUESTS.get(name) or abort(404), services().store
    catalog = store.cards.catalog(NETRUNNER)
    if not services().faces.detectors(NETRUNNER.id):  # the demo is of another game
        install_images(services().faces, NETRUNNER.id, catalog.demo)
    rules = Rules(format="netrunner-draft", on=datetime.date.today())
    store.decks.events.add(DeckEvent(name="Demo deck checks", rules=rules), EVENT_ID)
    cards = {catalog.require(title).id: copies for title, copies in DECK.items()}
    deck, lists = Deck(identity=catalog.require(IDENTITY).id, cards=cards), lists_of(EVENT_ID)
    list_id = lists.find(name, "corp") or lists.add(DeckList(player=name, side="corp", deck=deck))
    check_id = open_unfinished(list_id)
    with store.decks.checks.editing(check_id) as stored:
        stored.restart()
    return begin(list_id, count_photos(check_id, [(_photo(catalog, guest), "The photo")]))
