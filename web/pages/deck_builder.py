"""A seat's private page for building a deck from its pool."""

from flask import Blueprint, Response, abort, request

from assistant import words
from assistant.audience import Audience
from assistant.decks import building
from assistant.decks.checks import Entrant
from assistant.judging import Judging, draft_event, seat_deck_id
from assistant.store import Store
from web import auth
from web.cameras.watcher import Borrower
from web.cameras.worker import Worker
from web.hub import decks_topic
from web.pages import forms
from web.pages.decks import export_deck
from web.pages.table_page import render_table
from web.phones.scans import collect
from web.photos import read_photos
from web.services import services

blueprint = Blueprint("builder", __name__, url_prefix="/tables/<table_id>/deck")


def _open(table_id: str, side: str | None) -> tuple[str, Judging, Entrant]:
    store = services().store
    seat = auth.own_seat(table_id) or abort(403, "Ask the host to show you your seat's link.")
    report = store.tables.get(table_id).state
    if not report.may_review(seat):
        abort(403, "Picks may be looked through only between boosters.")
    _, event = store.decks.events.get(draft_event(store, table_id))
    judging = Judging(store, event, Audience("seat", seat))
    key = seat_deck_id(table_id, seat, side or report.draft.sides[0])
    return key, judging, store.decks.entrants.get(key)[1]


def _own_cameras(table_id: str, seat: int | None) -> list[Worker]:
    return [w for w in services().cameras.serving(table_id) if w.station.seat == seat]


def _scan(store: Store, key: str, judging: Judging, payloads: list[str]) -> int:
    """Gives how many could be used. Nothing says whose the others are."""
    with store.decks.entrants.editing(key) as entrant:
        pool = judging.pool(entrant)
        assert pool
        return building.add_scanned(entrant, judging.own_labels(entrant, payloads), pool)


def _borrower(key: str, judging: Judging, entrant: Entrant) -> Borrower:
    store = services().store

    def receive(payloads: list[str]) -> bool:
        # Sleeves may have been named, and picks added, since the camera was lent.
        _scan(store, key, Judging(store, judging.event, Audience("seat", entrant.seat)), payloads)
        return True

    known = list(judging.draft.header.labels if judging.draft else ())
    return Borrower(key, f"the deck of {entrant.player}", known, receive, private=True)


@blueprint.get("")
@blueprint.get("/<side>")
def show(table_id: str, side: str | None = None) -> str:
    key, judging, entrant = _open(table_id, side)
    pool = judging.pool(entrant)
    assert pool
    choices = building.choices(entrant, pool, judging.catalog)
    identities = judging.identities([card for card, _, _ in choices])
    deck = entrant.deck
    if identities and not deck.identity:
        deck = deck.model_copy(update={"identity": identities[0].id})
    return render_table(
        "{kit}/deck.html",
        table_id,
        Audience("seat", entrant.seat),
        also_follow=decks_topic(table_id),
        key=key,
        side=entrant.side or None,
        sides=judging.draft.settings.sides if judging.draft else [],
        deck=deck,
        identities=identities,
        choices=choices,
        legality=judging.legality(deck, pool),
        curve=building.cost_curve(deck, judging.catalog),
        own_cameras=_own_cameras(table_id, entrant.seat),
    )


@blueprint.post("")
@blueprint.post("/<side>")
def change(table_id: str, side: str | None = None) -> Response:
    key, judging, entrant = _open(table_id, side)
    form, pool = request.form, judging.pool(entrant)
    assert pool
    available = {card.id: n for card, _, n in building.choices(entrant, pool, judging.catalog)}
    identity = judging.identity_named(form["identity"]).id if "identity" in form else None
    with services().store.decks.entrants.editing(key) as stored:
        if identity:
            stored.deck = stored.deck.model_copy(update={"identity": identity})
        elif form.get("fill") == "all":
            whole = judging.game.decks.whole_pool(stored.deck, available, judging.catalog)
            building.set_copies(stored, whole)
        elif "fill" in form:
            building.set_copies(stored, dict.fromkeys(available, 0))
        elif (card := form.get("card", "")) in available:
            step = 1 if form.get("copies") == "1" else -1
            copies = stored.deck.cards.get(card, 0) + step
            copies = forms.whole_number("exactly") if "exactly" in form else copies
            building.set_copies(stored, {card: min(copies, available[card])})
    return forms.done()


@blueprint.post("/photos")
@blueprint.post("/<side>/photos")
def add_photos(table_id: str, side: str | None = None) -> Response:
    store, (key, judging, _) = services().store, _open(table_id, side)
    seen = read_photos(store, forms.uploads("photos"), judging.draft)
    left_out = len(seen.cards) - _scan(store, key, judging, list(seen.cards))
    message = f"Read {words.count(len(seen.cards), 'label')}."
    if left_out:
        message += f" {left_out} of them can't go into this deck from your recorded pool."
    return forms.done(message=f"{message} {seen.note}".strip())


@blueprint.post("/scans")
@blueprint.post("/<side>/scans")
def add_scans(table_id: str, side: str | None = None) -> Response:
    return collect(_borrower(*_open(table_id, side)))


@blueprint.post("/camera")
@blueprint.post("/<side>/camera")
def use_camera(table_id: str, side: str | None = None) -> Response:
    key, judging, entrant = _open(table_id, side)
    borrower = _borrower(key, judging, entrant)
    for worker in _own_cameras(table_id, entrant.seat):
        services().cameras.lend(worker, None if "stop" in request.form else borrower)
    return forms.done()


@blueprint.get("/list.txt")
@blueprint.get("/<side>/list.txt")
def export(table_id: str, side: str | None = None) -> Response:
    return export_deck(*_open(table_id, side)[1:])
