"""Setting up a game, and printing what it needs."""

from collections import Counter
from typing import Any, Literal, NamedTuple

from flask import Blueprint, Response, render_template

from assistant.cards.catalog import Card, Catalog
from assistant.common.errors import InputError
from assistant.decks.deck import Deck
from assistant.games.netrunner import NETRUNNER
from assistant.games.netrunner.cards.text import SIDES
from assistant.games.netrunner.decks.ban_lists import newest_standard_cards
from assistant.games.netrunner.play.action_cards import ACTION_CARDS
from assistant.games.netrunner.play.by_hand import needing_a_hand
from assistant.games.netrunner.play.format import GAME
from assistant.judging.registered import in_turn
from assistant.labels.collection import Collection
from assistant.sightings.zones import CORNER_OF_MARKER
from assistant.table.table import Table, parse_header
from scanner.paper.sheets import Sticker, badge_sheets
from web.common import auth, forms
from web.common.forms import Form, Given, Trimmed, Whole
from web.common.services import services
from web.labels import printing
from web.labels.choosing import collections_of
from web.tables.table_page import open_new_table

blueprint = Blueprint("game_setup", __name__, url_prefix="/games")
blueprint.before_request(auth.require_host)

FORMAT = GAME.id
CORNER_PLACES = ("Corp's left", "Corp's right", "Runner's left", "Runner's right")
LARGEST_DECK = 99  # the smallest cube, for four, has 160 cards a side
PAPER = {"a4": "L7651", "letter": "OL975"}  # a label stock of each size


class NewGame(Form):
    name: str = ""
    target: Whole = 7
    purge_clicks: Whole = 3
    corp_size: Whole = 0
    effects: Literal["full", "printed"] = "full"
    only_labels: Given = False
    after: str = ""  # a game whose players change sides for this one
    paper: str = ""


class SideForm(Form):
    """One player's fields, whose names begin with their side."""

    name: Trimmed = ""
    pronouns: Trimmed = ""
    identity: Trimmed = ""
    deck: str = ""  # a key of `_registered_decks`


class Offered(NamedTuple):
    title: str
    deck: Deck
    player: str = ""


def _registered_decks(side: str) -> dict[str, Offered]:
    """By a key for the form. A draft's decks are secrets, so they aren't here."""
    decks, found = services().store.decks, {}
    for event_id, event in reversed(decks.events.all().items()):
        lists = {} if event.table_id else decks.lists.all(event_id)
        for key, deck_list in sorted(lists.items(), key=lambda pair: in_turn(pair[1])):
            if deck_list.side == side and deck_list.deck.cards:
                title = f"{deck_list.player}, at {event.name}"
                found[f"list-{key}"] = Offered(title, deck_list.deck, deck_list.player)
    listed = [(offered.deck.identity, offered.deck.cards) for offered in found.values()]
    for number, collection in collections_of(NETRUNNER).items():
        deck = _deck_in(collection, side)
        if deck and (deck.identity, deck.cards) not in listed:
            title = f"{collection.name} ({sum(deck.cards.values())} cards)"
            found[f"labels-{number}"] = Offered(title, deck)
    return found


def _deck_in(collection: Collection, side: str) -> Deck | None:
    """None for a cube, a box of sets, or starters."""
    cards = [card for card in collection.copies if card.side == side]
    identities = [card.id for card in cards if card.is_identity]
    counts = Counter(card.id for card in cards if not card.is_identity)
    if not 0 < counts.total() <= LARGEST_DECK or len(identities) > 1 or collection.seats:
        return None
    return Deck(identity=next(iter(identities), None), cards=counts)


def _is_labelled(deck: Deck, side: str) -> bool:
    """A cube that happens to hold a guest's cards doesn't count."""
    labelled = (_deck_in(collection, side) for collection in collections_of(NETRUNNER).values())
    return any(one and one.cards == deck.cards for one in labelled)


def _catalog() -> Catalog:
    labelled = (
        card for found in collections_of(NETRUNNER).values() for card in found.cards.values()
    )
    return services().store.cards.catalog(NETRUNNER).including(labelled)


@blueprint.get("/new")
def new() -> str:
    catalog = _catalog()
    identities = [card for card in catalog.in_order(catalog.by_id) if card.is_identity]
    after = NewGame.sent().after
    last = services().store.tables.get(after).state.header if after else None
    return render_template(
        "netrunner/play/new.html",
        last=last if last and last.format == FORMAT else None,
        identities=identities,
        decks={side: _registered_decks(side) for side in SIDES},
        has_card_data=bool(catalog.downloaded),
        has_labels=bool(collections_of(NETRUNNER)),
    )


def _chosen_deck(side: str, key: str) -> Offered:
    offered = _registered_decks(side).get(key) if key else Offered("", Deck())
    if offered is None:
        raise InputError(f"The {side.title()}'s deck is no longer registered. Reload this page.")
    return offered


def _identity(catalog: Catalog, side: str, typed: str, deck: Deck) -> Card:
    if not (typed or deck.identity):
        raise InputError(f"Choose the {side.title()}'s identity.")
    card = catalog.require(typed) if typed else catalog.card(deck.identity or "")
    if not card.is_identity or card.side != side:
        raise InputError(f'"{card.title}" is not a {side.title()} identity.')
    return card


@blueprint.get("/by-hand")
def by_hand() -> str:
    """The host may be playing, so is told only how many of a registered deck's cards need one."""
    catalog, found = _catalog(), {}
    standard = [catalog.card(card) for card in newest_standard_cards(catalog)]
    for side in SIDES:
        player = SideForm.sent(f"{side}_")
        deck = _chosen_deck(side, player.deck).deck
        identity = catalog.find(player.identity or deck.identity or "")
        pool = [card for card in standard or catalog.demo if card.side == side]
        found[side] = {
            "identity": needing_a_hand([identity] if identity else []),
            "in_deck": len(needing_a_hand(map(catalog.card, deck.cards))) if deck.cards else None,
            "in_pool": {} if deck.cards else needing_a_hand(pool),
        }
    pool_name = "Standard" if standard else "the demo"
    return render_template("netrunner/play/new_by_hand.html", found=found, pool_name=pool_name)


@blueprint.post("")
def create() -> Response:
    form, catalog = NewGame.sent(), _catalog()
    players = {side: SideForm.sent(f"{side}_") for side in SIDES}
    line: dict[str, Any] = {"identities": {}, "decks": {}, "cards": {}}
    seats, are_labelled = [], True
    for side, player in players.items():
        offered = _chosen_deck(side, player.deck)
        seats.append(player.name or offered.player)
        identity = _identity(catalog, side, player.identity, offered.deck)
        line["identities"][side], line["cards"][identity.id] = identity.id, identity
        are_labelled &= _is_labelled(offered.deck, side)
        if player.deck:
            line["decks"][side] = offered.deck.cards
    settings = {
        "target": form.target,
        "purge_clicks": form.purge_clicks,
        "effects": form.effects,
        "pronouns": [player.pronouns for player in players.values()],
        "deck_sizes": {"corp": form.corp_size} if form.corp_size else {},
        "faces": not (form.only_labels or are_labelled),
    }
    line |= {"format": FORMAT, "name": form.name, "seats": seats, "settings": settings}
    return open_new_table(Table(parse_header(line)))


@blueprint.get("/table-cards.pdf")
def table_cards() -> Response:
    corners = [
        Sticker(label, f"Corner {number}", note=f"Lay it at the {CORNER_PLACES[number - 1]} hand.")
        for label, number in CORNER_OF_MARKER.items()
    ]
    actions = [
        Sticker(label, card.title, note=f"{card.side.upper()}. {card.instructions}")
        for label, card in ACTION_CARDS.items()
    ]
    stock = PAPER.get(NewGame.sent().paper, PAPER["a4"])
    pdf = badge_sheets([*corners, *actions], printing.layout_for(stock).stock.page)
    return forms.download(pdf, "action cards and corner markers.pdf", inline=True)
