"""A seat's private page for building a deck from its pool."""

from flask import Blueprint, Response, abort

from assistant.common import words
from assistant.decks import building
from assistant.decks.checks import DeckList
from assistant.judging.checker import DeckChecker
from assistant.judging.drafted import draft_event, own_labels, pool_of, seat_deck_id
from assistant.recording.consumer import ScanConsumer
from assistant.rules.audience import Audience
from assistant.store import Store
from assistant.store.hub import decks_topic
from web.common import auth, forms
from web.common.forms import Amount, Form, Whole
from web.common.live import follow
from web.common.services import services
from web.decks.events import CameraUse, export_deck
from web.phones.scans import collect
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


def _consumer(key: str, checker: DeckChecker, deck_list: DeckList) -> ScanConsumer:
    store = services().store

    def receive(payloads: list[str]) -> bool:
        # Sleeves may have been named, and picks added, since the camera was lent.
        fresh = DeckChecker(store, checker.event, Audience("seat", deck_list.seat))
        _scan(store, key, fresh, payloads)
        return True

    known = list(checker.draft.header.labels if checker.draft else ())
    return ScanConsumer(key, f"the deck of {deck_list.player}", known, receive, private=True)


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
    store, (key, checker, _) = services().store, _open(table_id, side)
    seen = read_photos(store, forms.uploads("photos"), checker.draft)
    left_out = len(seen.cards) - _scan(store, key, checker, list(seen.cards))
    message = f"Read {words.count(len(seen.cards), 'label')}."
    if left_out:
        message += f" {left_out} of them can't go into this deck from your recorded pool."
    return forms.done(message=f"{message} {seen.note}".strip())


@blueprint.post("/scans")
@blueprint.post("/<side>/scans")
def add_scans(table_id: str, side: str | None = None) -> Response:
    return collect(_consumer(*_open(table_id, side)))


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
