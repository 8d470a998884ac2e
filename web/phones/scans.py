"""Where a phone's scanner sends what it has read, or a photo."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated

from flask import Blueprint, Response, abort, jsonify, request
from pydantic import BaseModel, Field, FiniteFloat

from assistant.common import words
from assistant.common.errors import InputError, explained
from assistant.common.fields import Payload
from assistant.recording.consumer import ScanConsumer
from assistant.recording.phone import Reply, take_scan
from assistant.rules.audience import HOST, JUDGE, Audience
from assistant.sightings.sighting import Sighting
from scanner.capture.pictures import PictureError
from scanner.detection import CODES_A_CARD
from web.common import auth
from web.common.forms import Form
from web.common.services import services
from web.scanning.detectors import Expected, snapshot_of
from web.scanning.photos import read_photo
from web.scanning.reports import Track

blueprint = Blueprint("scans", __name__)

MOST_LABELS = 500
DECODER = "/static/phones/decoder.js"
NO_LABEL = "No label could be read in that photo. Come closer, hold still, and avoid glare."


class Scanned(BaseModel):
    """One thing in a scan, under the names that phones keep in their offline queues."""

    payload: Track  # a number only for a card with no label, which the server found in a photo
    card: Payload | None = None
    x: FiniteFloat = 0
    y: FiniteFloat = 0
    width: Annotated[FiniteFloat, Field(gt=0)] = 1  # of a label's code
    spent: bool = False  # it has counted

    @classmethod
    def of(cls, seen: Sighting) -> "Scanned":
        width = seen.width / CODES_A_CARD
        return cls.model_construct(
            payload=seen.track, card=seen.card, x=seen.x, y=seen.y, width=width
        )

    def sighting(self) -> Sighting:
        label = self.payload if isinstance(self.payload, str) else None
        width = self.width * CODES_A_CARD
        return Sighting(self.payload, self.x, self.y, width, label, self.card, counted=self.spent)


class Scan(BaseModel):
    labels: Annotated[list[Scanned], Field(max_length=MOST_LABELS)] = []
    answer: str | None = None


class ScanForm(Form):
    scan: str = ""  # a `Scan`, as JSON


def _scan(expected: Callable[[], Expected]) -> Scan:
    if "photo" not in request.files:
        with explained("scan"):
            return Scan.model_validate_json(ScanForm.sent().scan)
    try:
        photo = request.files["photo"].read()
        seen = snapshot_of(read_photo(photo, expected(), services().faces)).visible
    except PictureError as error:
        raise InputError(str(error)) from error
    if not (named := [Scanned.of(one) for one in seen if one.name]):
        raise InputError(NO_LABEL)
    return Scan(labels=named[:MOST_LABELS])


def _at_table(table_id: str, sender: Audience) -> Response:
    tables, key = services().store.tables, request.headers.get("Idempotency-Key")
    scan = _scan(lambda: Expected.at(tables.get(table_id)))
    seen = [one.sighting() for one in scan.labels]
    reply = take_scan(tables, table_id, sender, seen, key, scan.answer)
    # With a photo's labels, the phone can go on without sending the photo again.
    labels = [one.model_dump() for one in scan.labels] if reply.question or reply.more else []
    return jsonify(asdict(reply) | {"labels": labels})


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


@blueprint.after_app_request
def _let_decoder_compile(response: Response) -> Response:
    """A worker has the policy of its own script, so no page gains the right to run WebAssembly."""
    if request.path == DECODER:
        response.headers["Content-Security-Policy"] = "default-src 'self' 'wasm-unsafe-eval'"
    return response


def collect(consumer: ScanConsumer) -> Response:
    """The whole of a route that a scanner's `scan_to` names, once it has checked who is asking."""
    seen = [one.sighting() for one in _scan(lambda: Expected(consumer.known)).labels]
    tracks = list(dict.fromkeys(one.track for one in seen))
    if not consumer.take(seen):
        return jsonify(Reply("refused", "This is finished, and takes no more cards.", tracks))
    return jsonify(Reply("recorded", f"Read {words.count(len(tracks), 'label')}.", tracks))
