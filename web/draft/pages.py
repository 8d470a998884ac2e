"""A draft while it runs: registering packs, and entry by hand."""

from typing import Any

from flask import Blueprint, Response, abort, jsonify, render_template, request

from assistant.common import words
from assistant.common.errors import InputError
from assistant.draft import events, typed
from assistant.labels.typed import labels_numbered
from assistant.recording.phone import recorded_under
from assistant.rules.audience import HOST, Audience
from assistant.rules.formats import Outcome, check_exists
from assistant.table.table import Table
from web.common import auth, forms
from web.common.forms import Given, SeatForm, Trimmed
from web.common.services import services
from web.draft import ring
from web.tables.table_page import render_table

blueprint = Blueprint("draft", __name__)

OVERLAY_PARTS = {
    "title": "Title",
    "booster": "Booster and direction",
    "seats": "Players",
    "picks": "Picks made",
    "packs": "Packs in hand",
}
SCANS = ("pack", "pick", "pile", "packup")


class TypedCard(SeatForm):
    card: Trimmed = ""
    missed: Given = False  # it was picked earlier, and its scan was lost
    answer: str = ""  # to the question that the same fields raised


class TypedLabels(SeatForm):
    kind: str = ""
    numbers: str = ""
    ordered: Given = False


def context(table: Table, audience: Audience) -> dict[str, Any]:
    return {
        "ring": ring,
        "typed_twice": {f.id: f.event for f, _ in table.state.private_findings},
        "booster_word": table.state.draft.word,
        "scan_types": SCANS,
        "exports": table.game.pool_exports,
        "cube_titles": lambda: sorted({card.title for card in table.header.listed_cards}),
        "registration": table.state.draft.settings.registration,
    }


@blueprint.get("/tables/<table_id>/<any(packs, packup):page>")
def host_page(table_id: str, page: str) -> str:
    auth.require_host()
    return render_table(f"draft/{page}.html", table_id, HOST)


def acting_for(table_id: str) -> tuple[int, Audience]:
    """The seat that a form names, and who sends it: that seat, or the host or a judge."""
    seat = SeatForm.sent().seat
    sender = auth.sender_for(table_id, seat)
    if not 1 <= seat <= len(services().store.tables.get(table_id).header.seats):
        raise InputError("Choose the seat.")
    return seat, sender


def enter(table_id: str, outcome: Outcome, sender: Audience, done: str) -> Response:
    """Record what was typed, or ask. The same fields then come again, with an `answer`."""
    event = outcome.event or outcome.answers.get(TypedCard.sent().answer)
    if event:
        key = request.headers.get("Idempotency-Key")
        services().store.tables.append(table_id, event.as_json(), sender, key)
        return forms.done(message=done)
    if not outcome.question:
        return forms.done(message="That card is recorded already.")
    dialog = render_template("draft/entry_question.html", outcome=outcome)
    return jsonify(question=outcome.question, answers=list(outcome.answers), dialog=dialog)


@blueprint.post("/tables/<table_id>/picks")
def typed_pick(table_id: str) -> Response:
    (seat, sender), store = acting_for(table_id), services().store
    if recorded_under(store.tables, table_id, sender, request.headers.get("Idempotency-Key")):
        return forms.done(message="Recorded.")
    report, blanks = store.tables.get(table_id).state, store.collections.blanks().payloads
    form = TypedCard.sent()
    outcome = typed.pick(report, seat, form.card, form.missed, blanks)
    return enter(table_id, outcome, sender, "Recorded.")


@blueprint.post("/tables/<table_id>/labels")
def typed_labels(table_id: str) -> Response:
    """A pack, a pile or packed-up cards, by the numbers on their labels."""
    auth.require_host()
    report, form = services().store.tables.get(table_id).state, TypedLabels.sent()
    check_exists("seat", form.seat, report.draft.size)
    blanks = services().store.collections.blanks().payloads
    labels = list(dict.fromkeys(labels_numbered(report.draft.header.labels, form.numbers, blanks)))
    match form.kind:
        case "pack":
            outcome = typed.pack(report, labels, form.seat)
        case "pile" if form.seat:
            outcome = typed.pile(report, labels, form.seat, form.ordered)
        case "packup":
            outcome = Outcome((), events.PackedUp(labels=labels))
        case _:
            abort(422, "Choose the seat whose pile this is.")
    return enter(table_id, outcome, HOST, f"Recorded {words.count(len(labels), 'card')}.")
