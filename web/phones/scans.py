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
from assistant.recording.phone import Reply, recorded_under, take_scan
from assistant.rules.audience import HOST, JUDGE, Audience
from assistant.sightings.sighting import Sighting, new_faces
from assistant.store.hub import FACES
from scanner.capture.pictures import PictureError
from scanner.detection import CODES_A_CARD, Detection
from scanner.faces.geometry import corners_of
from web.common import auth, live
from web.common.forms import Form
from web.common.services import services
from web.phones.modes import Mode, mode_at
from web.scanning.detectors import Expected
from web.scanning.reports import Track
from web.scanning.shown import UnreadError, read_picture

blueprint = Blueprint("scans", __name__)

MOST_LABELS = 500
DECODER = "/static/phones/decoder.js"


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

    def code(self) -> Detection:
        corners = corners_of((1, 1)).astype(float) * self.width + (self.x, self.y)
        return Detection(str(self.payload), corners)

    def sighting(self) -> Sighting:
        label = self.payload if isinstance(self.payload, str) else None
        width = self.width * CODES_A_CARD
        return Sighting(self.payload, self.x, self.y, width, label, self.card, counted=self.spent)


class Scan(BaseModel):
    labels: Annotated[list[Scanned], Field(max_length=MOST_LABELS)] = []
    answer: str | None = None
    decoded: bool = False  # beside a photo: `labels` are those that the phone found in it


class ScanForm(Form):
    scan: str = ""  # a `Scan`, as JSON


def _scan(expected: Callable[[], Expected]) -> Scan:
    photo, sent = request.files.get("photo"), ScanForm.sent().scan
    with explained("scan"):
        scan = Scan() if photo is not None and not sent else Scan.model_validate_json(sent)
    if photo is None:
        return scan
    labels = [one.code() for one in scan.labels if isinstance(one.payload, str)]
    try:
        seen = read_picture(
            photo.read(), expected(), services().faces, labels if scan.decoded else None
        )
    except PictureError as error:
        raise InputError(str(error)) from error
    return Scan(labels=[Scanned.of(one) for one in seen[:MOST_LABELS]])


def _at_table(table_id: str, sender: Audience) -> Response:
    tables, key = services().store.tables, request.headers.get("Idempotency-Key")
    try:
        scan = _scan(lambda: Expected.at(tables.get(table_id)))
    except UnreadError:
        if not recorded_under(tables, table_id, sender, key):
            raise
        scan = Scan()  # it was read, or typed for, and only the reply was lost
    seen = [one.sighting() for one in scan.labels]
    reply = take_scan(tables, table_id, sender, seen, key, scan.answer)
    # With a photo's labels, the phone can go on without sending the photo again.
    labels = [one.model_dump() for one in scan.labels] if reply.question or reply.more else []
    return jsonify(asdict(reply) | {"labels": labels})


@blueprint.app_template_global()
def scanner_mode(table_id: str) -> Mode:
    live.follow(FACES)
    return mode_at(services().store.tables.get(table_id), services().faces)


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


def collect(
    consumer: ScanConsumer, take_faces: Callable[[list[str]], str] | None = None
) -> Response:
    """The whole of a route that a scanner's `scan_to` names, once it has checked who is asking.

    `take_faces` gets a card's id for each copy with no label in a picture, and says what it did.
    """
    scan = _scan(lambda: Expected(consumer.known, consumer.game if take_faces else ""))
    seen = [one.sighting() for one in scan.labels]
    tracks = list(dict.fromkeys(one.track for one in seen))
    if not consumer.take(seen):
        return jsonify(Reply("refused", "This is finished, and takes no more cards.", tracks))
    labels, faces = {one.label for one in seen if one.label}, new_faces(seen)
    said = [f"Read {words.count(len(labels), 'label')}."] if labels or not faces else []
    if take_faces and faces:
        said.append(take_faces([one.card for one in faces if one.card]))
    return jsonify(Reply("recorded", " ".join(said), tracks))
