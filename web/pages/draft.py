"""A draft while it runs: the table, registering packs, entry by hand, and the judge's view."""

from flask import Blueprint, Response, abort, request, url_for

from assistant import words
from assistant.audience import HOST, JUDGE, PUBLIC, Audience
from assistant.draft import entry, events
from assistant.errors import InputError
from assistant.log import Event
from web import auth
from web.pages import forms
from web.pages.table_page import render_table
from web.services import services

blueprint = Blueprint("draft", __name__)


@blueprint.get("/tables/<table_id>")
def table(table_id: str) -> str:
    return render_table("table.html", table_id, HOST if auth.audience() == HOST else PUBLIC)


@blueprint.get("/overlay/<table_id>")
def overlay(table_id: str) -> str:
    return render_table("overlay.html", table_id, PUBLIC)


@blueprint.get("/tables/<table_id>/<any(packs, log, packup):page>")
def host_page(table_id: str, page: str) -> str:
    auth.require_host()
    return render_table(f"{page}.html", table_id, HOST)


@blueprint.get("/tables/<table_id>/judge")
def judge(table_id: str) -> str:
    who = auth.require_staff()
    is_open = who == JUDGE or services().store.tables.judge_view(table_id)[0]
    return render_table("judge.html", table_id, JUDGE if is_open else HOST, is_open=is_open)


@blueprint.post("/tables/<table_id>/judge")
def set_judge_view(table_id: str) -> Response:
    auth.require_host()
    is_open = request.form.get("open") == "yes"
    services().store.tables.set_judge_view(table_id, is_open)
    return forms.done(url_for(".judge" if is_open else ".table", table_id=table_id))


@blueprint.post("/tables/<table_id>/picks")
def typed_pick(table_id: str) -> Response:
    seat, tables = forms.whole_number("seat"), services().store.tables
    own = seat == auth.own_seat(table_id)
    sender = Audience("seat", seat) if own else auth.require_staff()
    report = tables.get(table_id).state
    if seat not in report.draft.seats:
        raise InputError("Choose the seat that picked.")
    event = entry.typed_pick(report, seat, request.form.get("card", ""), "missed" in request.form)
    if own and set(event.payloads) & set(report.draft.seats[seat].by_label):
        return forms.done(message="That card is recorded already.")
    tables.append(table_id, event.as_json(), sender)
    if event.payloads or not report.draft.packs:
        return forms.done(message="Recorded.")
    return forms.done(message="Recorded by title. Only a label's number lets its pack be checked.")


@blueprint.post("/tables/<table_id>/labels")
def typed_labels(table_id: str) -> Response:
    """A pack, a pile or packed-up cards, by the numbers on their labels."""
    auth.require_host()
    report, seat = services().store.tables.get(table_id).state, forms.whole_number("seat")
    labels = entry.labels_numbered(report.draft.header, request.form.get("numbers", ""))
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


@blueprint.post("/tables/<table_id>/name")
def rename(table_id: str) -> Response:
    auth.require_host()
    name = request.form.get("name", "").strip()
    event = {"type": "rename", "seat": forms.whole_number("seat"), "name": name}
    services().store.tables.append(table_id, event, HOST)
    return forms.done(message="Renamed.")
