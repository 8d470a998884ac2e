"""A draft while it runs: registering packs, and entry by hand."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from flask import Blueprint, Response, abort, jsonify, render_template, request

from assistant.cards.catalog import Card, Catalog
from assistant.common import words
from assistant.common.errors import InputError
from assistant.draft import packup, typed
from assistant.draft.shown import cube_of
from assistant.draft.state import Draft
from assistant.recording.phone import recorded_under
from assistant.rules.audience import HOST, Audience
from assistant.rules.formats import Outcome, check_exists
from assistant.table.table import Table
from web.common import auth, forms
from web.common.forms import Form, Given, SeatForm, Trimmed, Whole
from web.common.services import services
from web.draft import ring
from web.tables.table_page import render_table
from web.tables.typed_cards import catalog_at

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


class TypedCards(SeatForm):
    kind: str = ""
    numbers: str = ""  # or titles
    ordered: Given = False
    pack: Whole = 0  # the event that registered it, for the rest of its cards
    own: Given = False  # it comes from the seat's page
    answer: str = ""


class Answer(Form):
    question: str = ""
    choice: str = ""


def _typed_from(table: Table) -> Catalog:
    return Catalog(table.header.listed_cards) if cube_of(table.header) else catalog_at(table)


def _titles(table: Table) -> Sequence[Card]:
    catalog = _typed_from(table)
    return catalog.downloaded or catalog.demo


def _short_packs(draft: Draft, audience: Audience) -> list[dict[str, Any]]:
    """A seat has seen only the pack that it is opening."""
    packs = filter(None, [draft.being_opened(audience.seat)]) if audience.seat else draft.packs
    return [
        {"event": pack.event, "seat": pack.seat, "size": pack.size}
        for pack in packs
        if pack in draft.short_packs
    ]


def context(table: Table, audience: Audience) -> dict[str, Any]:
    return {
        "ring": ring,
        "typed_twice": {f.id: f.event for f, _ in table.state.private_findings},
        "booster_word": table.state.draft.word,
        "scan_types": SCANS,
        "exports": table.game.pool_exports,
        "cube_titles": lambda: sorted({card.title for card in _titles(table)}),
        "cube_cards": lambda: [table.header.card(card) for card in cube_of(table.header)],
        "grouped": lambda rows: [(row, len(list(alike))) for row, alike in groupby(rows)],
        "has_starters": bool(table.header.starters),
        "game_id": table.game.id,
        "wants_faces": table.rules.wants_faces(table.header),
        "short_packs": lambda: _short_packs(table.state.draft, audience),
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
    """A pack, a pile or packed-up cards, by their titles or the numbers on their labels."""
    form, store = TypedCards.sent(), services().store
    sender = auth.sender_for(table_id, form.seat) if form.own else _host()
    table, own_seat = store.tables.get(table_id), sender.seat
    draft, blanks = table.state.draft, store.collections.blanks().payloads
    check_exists("seat", form.seat, draft.size)
    # What is asked about a label would tell a seat where that card is, so a seat types titles.
    labelled = [] if own_seat else [*draft.header.labels, *blanks]
    shown = typed.cards(form.numbers, _typed_from(table), labelled)
    match form.kind:
        case "pack":
            outcome = typed.pack(draft, shown, form.seat or None, own=bool(own_seat))
        case "rest":
            outcome = typed.rest_of_pack(draft, shown, form.pack, own_seat)
        case "pile" if form.seat:
            outcome = typed.pile(draft, shown, form.seat, form.ordered)
        case "packup":
            outcome = packup.returned(draft, shown)
        case _:
            abort(422, "Choose the seat whose pile this is.")
    event = outcome.answers.get(form.answer)
    cards = event.card_count if event else len(shown)
    return enter(table_id, outcome, sender, f"Recorded {words.count(cards, 'card')}.")


def _host() -> Audience:
    auth.require_host()
    return HOST


@blueprint.post("/tables/<table_id>/cameras/<camera_id>/answer")
def answer_own_camera(table_id: str, camera_id: str) -> Response:
    """Only the player knows whether a face is a second copy, so the host need not answer."""
    seat = auth.own_seat(table_id) or abort(403, "Ask the host to show you your seat's link.")
    cameras = services().cameras.serving(table_id)
    own = (each for each in cameras if (each.id, each.settings.seat) == (camera_id, seat))
    camera, form = next(own, None) or abort(404, "Your seat has no such camera."), Answer.sent()
    event = camera.question.outcome.answers.get(form.choice) if camera.question else None
    if event and getattr(event, "seat", None) != seat:
        abort(403, "Only the host can record that.")
    camera.answer(form.question, form.choice)
    return forms.done()
