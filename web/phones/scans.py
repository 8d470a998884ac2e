"""Where a phone's scanner sends what it has read, or a photo."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Annotated

from flask import Blueprint, Response, abort, jsonify, request
from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from assistant.common import words
from assistant.common.errors import InputError, explain
from assistant.common.fields import Payload
from assistant.recording.consumer import ScanConsumer
from assistant.recording.phone import Reply, take_scan
from assistant.rules.audience import HOST, JUDGE, Audience
from assistant.sightings.sighting import Sighting
from scanner.capture.pictures import PictureError
from scanner.qr.types import centre, side
from web.common import auth
from web.common.forms import Form
from web.common.services import services
from web.scanning.photos import read_photo
from web.scanning.watcher import labels_at

blueprint = Blueprint("scans", __name__)

MOST_LABELS = 500
NO_LABEL = "No label could be read in that photo. Come closer, hold still, and avoid glare."


class Label(BaseModel):
    payload: Payload
    x: FiniteFloat = 0
    y: FiniteFloat = 0
    width: Annotated[FiniteFloat, Field(gt=0)] = 1
    spent: bool = False


class Scan(BaseModel):
    labels: Annotated[list[Label], Field(max_length=MOST_LABELS)] = []
    answer: str | None = None


class ScanForm(Form):
    scan: str = ""  # a `Scan`, as JSON


def _scan(known: Callable[[], Iterable[str]]) -> Scan:
    if "photo" in request.files:
        return Scan(labels=_photographed(request.files["photo"].read(), known())[:MOST_LABELS])
    try:
        return Scan.model_validate_json(ScanForm.sent().scan)
    except ValidationError as error:
        raise explain(error).at("scan") from error


def _photographed(photo: bytes, known: Iterable[str]) -> list[Label]:
    try:
        reads, _ = read_photo(photo, known)
    except PictureError as error:
        raise InputError(str(error)) from error
    labels = [
        Label.model_construct(payload=read.payload, x=x, y=y, width=float(side(read.corners)))
        for read in reads
        for x, y in [centre(read.corners).tolist()]
    ]
    if not labels:
        raise InputError(NO_LABEL)
    return labels


def _at_table(table_id: str, sender: Audience) -> Response:
    tables = services().store.tables
    scan = _scan(lambda: labels_at(tables.get(table_id)))
    seen = [Sighting(**label.model_dump()) for label in scan.labels]
    key = request.headers.get("Idempotency-Key")
    reply = take_scan(tables, table_id, sender, seen, key, scan.answer)
    # With a photo's labels, the phone can go on without sending the photo again.
    return jsonify(asdict(reply) | {"labels": seen if reply.question or reply.more else []})


@blueprint.post("/tables/<table_id>/seats/<int:seat>/scans")
def by_seat(table_id: str, seat: int) -> Response:
    """The address names the seat, so that a phone which changes hands sends nothing as another."""
    if auth.own_seat(table_id) != seat:
        abort(401, "This seat's link has been ended. Ask the host for a new one.")
    return _at_table(table_id, Audience("seat", seat))


@blueprint.post("/tables/<table_id>/judge/scans")
def by_judge(table_id: str) -> Response:
    who = auth.require_staff()
    is_open = who == JUDGE or services().store.tables.judge_view(table_id)[0]
    return _at_table(table_id, JUDGE if is_open else HOST)


def collect(consumer: ScanConsumer) -> Response:
    """The whole of a route that a scanner's `scan_to` names, once it has checked who is asking."""
    payloads = list(dict.fromkeys(x.payload for x in _scan(lambda: consumer.known).labels))
    if not consumer.receive(payloads):
        return jsonify(Reply("refused", "This is finished, and takes no more cards.", payloads))
    return jsonify(Reply("recorded", f"Read {words.count(len(payloads), 'label')}.", payloads))
