"""Making tables, and moving their records in and out."""

from typing import Any

from flask import Blueprint, Response, abort, render_template, request, url_for

from assistant.draft.setup import check_enough_cards, table_line
from assistant.errors import InputError
from assistant.records import read_record, write_record
from assistant.registry import format_named
from assistant.table import Table, parse_header
from web import auth
from web.pages import forms
from web.pages.collections import summary
from web.services import services

blueprint = Blueprint("tables", __name__, url_prefix="/tables")
blueprint.before_request(auth.require_host)

FORMAT = "netrunner-draft"


def _open(table: Table) -> Response:
    return forms.done(url_for("draft.table", table_id=services().store.tables.create(table)))


@blueprint.get("/new")
def new() -> str:
    collections = services().store.collections.all()
    rules = format_named(FORMAT)[1]
    return render_template("new_table.html", collections=collections, summary=summary, rules=rules)


@blueprint.post("")
def create() -> Response:
    form = request.form
    chosen = [services().store.collections.get(n) for n in form.getlist("collection", type=int)]
    if not chosen:
        raise InputError("Choose the cube to draft.")
    sides = form.get("sides", "").split()
    line = table_line(form.get("players", "").splitlines(), chosen, sides, "shuffle" in form)
    settings: dict[str, Any] = {
        "sides": sides,
        "boosters": forms.whole_number("boosters"),
        "pack_size": forms.whole_number("pack_size"),
        "registration": form.get("registration"),
    }
    header = parse_header(
        {"format": FORMAT, "name": form.get("name"), "settings": settings, **line}
    )
    check_enough_cards(line, sides, settings["boosters"] * settings["pack_size"])
    return _open(Table(header))


@blueprint.post("/import")
def import_record() -> Response:
    return _open(read_record(*forms.upload()))


@blueprint.get("/<table_id>/record.jsonl")
def export_record(table_id: str) -> Response:
    tables = services().store.tables
    table = tables.get(table_id)
    if table.state.has_secrets and not tables.judge_view(table_id)[0]:
        abort(403, "The record shows every card. Publish the draft, or open the judge's view.")
    return forms.download(write_record(table), f"{table.header.name or 'table'}.jsonl")
