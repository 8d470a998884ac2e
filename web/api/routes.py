"""The HTTP API, as described in docs/api.md."""

from typing import Any

from flask import Blueprint, Response, abort, request

from assistant.common.files import parse_json
from assistant.rules.audience import JUDGE, PUBLIC, Audience
from assistant.store.hub import table_topic
from assistant.table.records import write_record
from assistant.table.table import Table, parse_header
from web.common import auth
from web.common.live import follow
from web.common.services import services

blueprint = Blueprint("api", __name__, url_prefix="/api/v1")

Json = dict[str, Any]


def _body() -> object:
    return parse_json(request.get_data())


def _known_audience(table_id: str) -> Audience:
    who = auth.audience(table_id)
    if who == PUBLIC:
        abort(401, "This needs a token: `tableside token judge` prints one.")
    return who


@blueprint.get("/tables")
def tables() -> Json:
    formats = services().store.tables.formats()
    return {"tables": [{"id": table_id, "format": name} for table_id, name in formats.items()]}


@blueprint.post("/tables")
def create_table() -> tuple[Json, int]:
    auth.require_staff()
    return {"id": services().store.tables.create(Table(parse_header(_body())))}, 201


@blueprint.get("/tables/<table_id>")
def view(table_id: str) -> Json:
    follow(table_topic(table_id))
    return services().store.tables.get(table_id).view(auth.audience(table_id))


@blueprint.post("/tables/<table_id>/events")
def add_event(table_id: str) -> tuple[Json, int]:
    sender, key = _known_audience(table_id), request.headers.get("Idempotency-Key")
    return {"event": services().store.tables.append(table_id, _body(), sender, key)}, 201


@blueprint.get("/tables/<table_id>/record")
def record(table_id: str) -> Response:
    if _known_audience(table_id) != JUDGE:
        abort(403, "The record holds every hidden card, so only a judge may read it.")
    text = write_record(services().store.tables.get(table_id))
    return Response(text, mimetype="application/x-ndjson")
