"""A draft while it runs: registering packs, and entry by hand."""

from typing import Any

from flask import Blueprint, Response, abort, request

from assistant import words
from assistant.audience import HOST, Audience
from assistant.card_lookup import labels_numbered
from assistant.draft import entry, events
from assistant.errors import InputError
from assistant.log import Event
from assistant.table import Table
from web import auth
from web.games.draft import ring
from web.pages import forms
from web.pages.table_page import render_table
from web.services import services

blueprint = Blueprint("draft", __name__)


SCANS = ("pack", "pick", "pile", "packup")


def context(table: Table, audience: Audience) -> dict[str, Any]:
    header = table.header
    return {
        "ring": ring,
        "booster_word": table.state.draft.word,
        "scan_types": SCANS,
        "exports": table.game.pool_exports,
        "cube_titles": lambda: sorted({card.title for card in header.listed_cards}),
        "registration": table.state.draft.settings.registration,
    }


@blueprint.get("/tables/<table_id>/<any(packs, packup):page>")
def host_page(table_id: str, page: str) -> str:
    auth.require_host()
    return render_table(f"draft/{page}.html", table_id, HOST)


def acting_for(table_id: str) -> tuple[int, Audience]:
    """The seat that a form names, and who sends it: that seat, or the host or a judge."""
    seat = forms.whole_number("seat")
    sender = Audience("seat", seat) if seat == auth.own_seat(table_id) else auth.require_staff()
    if not 1 <= seat <= len(services().store.tables.get(table_id).header.seats):
        raise InputError("Choose the seat.")
    return seat, sender


@blueprint.post("/tables/<table_id>/picks")
def typed_pick(table_id: str) -> Response:
    (seat, sender), tables = acting_for(table_id), services().store.tables
    report = tables.get(table_id).state
    typed, blanks = request.form.get("card", ""), services().store.collections.blanks().payloads
    event = entry.typed_pick(report, seat, typed, "missed" in request.form, blanks)
    if sender.seat and set(event.payloads) & set(report.draft.seats[seat].by_label):
        return forms.done(message="That card is recorded already.")
    tables.append(table_id, event.as_json(), sender, request.headers.get("Idempotency-Key"))
    if event.payloads or not report.draft.packs:
        return forms.done(message="Recorded.")
    return forms.done(message="Recorded by title. Only a label's number lets its pack be checked.")


@blueprint.post("/tables/<table_id>/labels")
def typed_labels(table_id: str) -> Response:
    """A pack, a pile or packed-up cards, by the numbers on their labels."""
    auth.require_host()
    report, seat = services().store.tables.get(table_id).state, forms.whole_number("seat")
    blanks = services().store.collections.blanks().payloads
    labels = labels_numbered(report.draft.header, request.form.get("numbers", ""), blanks)
    event: Event
    match request.form.get("kind"):
        case "pack":
            event = entry.pack_event(report, labels, seat or None)
        case "pile" if seat:
            event = events.Pile(seat=seat, labels=labels, ordered="ordered" in request.form)
        case "packup":
            event = events.PackedUp(labels=labels)
        case _:
            abort(422, "Choose the seat whose pile this is.")
    services().store.tables.append(table_id, event.as_json(), HOST)
    return forms.done(message=f"Recorded {words.count(len(labels), 'card')}.")
