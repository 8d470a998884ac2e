"""A seat's private page for building a deck from its pool."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_

from flask import Blueprint, Response, abort

from assistant.common import words
from assistant.decks import building
from assistant.decks.checks import DeckList
from assistant.judging.checker import DeckChecker
from assistant.judging.drafted import draft_event, own_labels, pool_of, seat_deck_id
from assistant.labels.payloads import is_blank
from assistant.recording.consumer import ScanConsumer
from assistant.rules.audience import Audience
from assistant.sightings.sighting import Sighting
from assistant.store import Store
from assistant.store.hub import decks_topic
from web.common import auth, forms
from web.common.forms import Amount, Form, Whole
from web.common.live import follow
from web.common.services import services
from web.decks.events import CameraUse, export_deck
from web.phones.scans import collect
from web.scanning import stills
from web.scanning.camera import Camera
from web.scanning.photos import read_photos
from web.tables.table_page import render_table

blueprint = Blueprint("builder", __name__, url_prefix="/tables/<table_id>/deck")


class DeckChange(Form):
    identity: str = ""
    fill: str = ""  # "all", or anything else to empty the deck
    card: str = ""
    copies: Amount = 0  # 1 adds a copy, and anything else takes one out
    exactly: Whole | None = None


def _open(table_id: str, side: str | None) -> tuple[str, DeckChecker, DeckList]:
    store = services().store
    seat = auth.own_seat(table_id) or abort(403, "Ask the host to show you your seat's link.")
    report = store.tables.get(table_id).state
    if not report.may_review(seat):
        abort(403, "Picks may be looked through only between boosters.")
    _, event = store.decks.events.get(draft_event(store, table_id))
    checker = DeckChecker(store, event, Audience("seat", seat))
    key = seat_deck_id(table_id, seat, side or report.draft.sides[0])
    return key, checker, store.decks.lists.get(key)[1]


def _own_cameras(table_id: str, seat: int | None) -> list[Camera]:
    return [w for w in services().cameras.serving(table_id) if w.settings.seat == seat]


def _scan(store: Store, key: str, checker: DeckChecker, payloads: list[str]) -> int:
    """Gives how many could be used. Nothing says whose the others are."""
    with store.decks.lists.editing(key) as deck_list:
        pool = pool_of(checker, deck_list)
        assert pool
        return building.add_scanned(deck_list, own_labels(checker, deck_list, payloads), pool)


def _picture(store: Store, key: str, checker: DeckChecker, cards: Iterable[str]) -> set[str]:
    """Adds what one picture shows. Gives the cards that the deck may still lack a copy of."""
    with store.decks.lists.editing(key) as deck_list:
        pool = pool_of(checker, deck_list)
        assert pool
        shown = Counter(card for card in cards if not checker.catalog.card(card).is_identity)
        return building.add_pictured(deck_list, shown, pool)


def _pictured(key: str, checker: DeckChecker, spreads: Sequence[Sequence[str]]) -> str:
    """Adds each spread's cards, and gives what to tell the player."""
    store, catalog = services().store, checker.catalog
    unsure = {card for cards in spreads for card in _picture(store, key, checker, cards)}
    deck = Counter(store.decks.lists.get(key)[1].deck.cards)
    read = [card for cards in spreads for card in cards]
    left_out = reduce(or_, map(Counter, spreads), Counter[str]()) - deck
    message = f"Read {words.count(len(read), 'card')}. The deck has {deck.total()}."
    if strangers := {x: n for x, n in left_out.items() if not catalog.card(x).is_identity}:
        message += f" Your recorded pool for this deck lacks {catalog.named(strangers)}."
    if unsure:
        titles = words.join(card.title for card in catalog.in_order(unsure))
        message += f" Check the copies of {titles}: each was in the deck already."
    return message


def _game_by_faces(checker: DeckChecker) -> str:
    table = services().store.tables.get(checker.event.table_id or "")
    return table.game.id if table.rules.wants_faces(table.header) else ""


def _consumer(key: str, checker: DeckChecker, deck_list: DeckList) -> ScanConsumer:
    store = services().store

    def fresh() -> DeckChecker:
        """Sleeves may have been named, and picks added, since the camera was lent."""
        return DeckChecker(store, checker.event, Audience("seat", deck_list.seat))

    def receive(payloads: list[str]) -> bool:
        _scan(store, key, fresh(), payloads)
        return True

    def receive_view(view: Sequence[Sighting]) -> None:
        if any(seen.card and not seen.label for seen in view):
            _picture(store, key, fresh(), filter(None, (seen.card for seen in view)))

    known = list(checker.draft.header.labels if checker.draft else ())
    purpose, game = f"the deck of {deck_list.player}", _game_by_faces(checker)
    return ScanConsumer(key, purpose, known, receive, True, receive_view, game)


@blueprint.get("")
@blueprint.get("/<side>")
def show(table_id: str, side: str | None = None) -> str:
    key, checker, deck_list = _open(table_id, side)
    pool = pool_of(checker, deck_list)
    assert pool
    choices = building.choices(deck_list, pool, checker.catalog)
    identities = checker.identities([card for card, _, _ in choices])
    deck = deck_list.deck
    if identities and not deck.identity:
        deck = deck.model_copy(update={"identity": identities[0].id})
    follow(decks_topic(table_id))
    return render_table(
        "deck.html",
        table_id,
        Audience("seat", deck_list.seat),
        key=key,
        side=deck_list.side or None,
        sides=checker.draft.settings.sides if checker.draft else [],
        deck=deck,
        identities=identities,
        choices=choices,
        legality=checker.legality(deck, pool),
        curve=building.cost_curve(deck, checker.catalog),
        own_cameras=_own_cameras(table_id, deck_list.seat),
    )


@blueprint.post("")
@blueprint.post("/<side>")
def change(table_id: str, side: str | None = None) -> Response:
    key, checker, deck_list = _open(table_id, side)
    form, pool = DeckChange.sent(), pool_of(checker, deck_list)
    assert pool
    available = {card.id: n for card, _, n in building.choices(deck_list, pool, checker.catalog)}
    identity = checker.identity_named(form.identity).id if form.has("identity") else None
    with services().store.decks.lists.editing(key) as stored:
        if identity:
            stored.deck = stored.deck.model_copy(update={"identity": identity})
        elif form.fill == "all":
            whole = checker.game.decks.whole_pool(stored.deck, available, checker.catalog)
            building.set_copies(stored, whole)
        elif form.has("fill"):
            building.set_copies(stored, dict.fromkeys(available, 0))
        elif (card := form.card) in available:
            step = 1 if form.copies == 1 else -1
            copies = stored.deck.cards.get(card, 0) + step
            copies = copies if form.exactly is None else form.exactly
            building.set_copies(stored, {card: min(copies, available[card])})
    return forms.done()


@blueprint.post("/photos")
@blueprint.post("/<side>/photos")
def add_photos(table_id: str, side: str | None = None) -> Response:
    store, (key, checker, deck_list) = services().store, _open(table_id, side)
    files, game = forms.uploads("photos"), _game_by_faces(checker)
    seen = read_photos(store, files, checker.draft, game, services().faces if game else None)
    left_out = len(seen.cards) - _scan(store, key, checker, list(seen.cards))
    if any(x.card and not x.label for photo in seen.photos for x in photo.cards.values()):
        # What another seat's sleeve holds is not this seat's to learn.
        own = own_labels(checker, deck_list, list(seen.cards))
        secret = set(filter(is_blank, seen.cards)) - own.keys()
        spreads = [
            [x.card for x in copies if x.card and x.label not in secret]
            for copies in map(stills.each_card_once, stills.overlapping(seen.photos))
        ]
        return forms.done(message=f"{_pictured(key, checker, spreads)} {seen.note}".strip())
    message = f"Read {words.count(len(seen.cards), 'label')}."
    if left_out:
        message += f" {left_out} of them can't go into this deck from your recorded pool."
    return forms.done(message=f"{message} {seen.note}".strip())


@blueprint.post("/scans")
@blueprint.post("/<side>/scans")
def add_scans(table_id: str, side: str | None = None) -> Response:
    key, checker, deck_list = _open(table_id, side)
    consumer = _consumer(key, checker, deck_list)
    return collect(consumer, lambda cards: _pictured(key, checker, [cards]))


@blueprint.post("/camera")
@blueprint.post("/<side>/camera")
def use_camera(table_id: str, side: str | None = None) -> Response:
    key, checker, deck_list = _open(table_id, side)
    consumer = _consumer(key, checker, deck_list)
    for worker in _own_cameras(table_id, deck_list.seat):
        services().cameras.lend(worker, None if CameraUse.sent().stop else consumer)
    return forms.done()


@blueprint.get("/list.txt")
@blueprint.get("/<side>/list.txt")
def export(table_id: str, side: str | None = None) -> Response:
    return export_deck(*_open(table_id, side)[1:])
