"""Moves made by a tap, a key or a typed title."""

import re
from itertools import takewhile
from typing import Any

from flask import Blueprint, Response, abort, jsonify, render_template, request

from assistant.common.errors import InputError, NotAllowedError
from assistant.common.files import parse_json
from assistant.games.netrunner.cards.text import SIDES
from assistant.games.netrunner.play import events
from assistant.games.netrunner.play.format import GAME
from assistant.games.netrunner.play.interpret import PRIVATE
from assistant.games.netrunner.play.state import GameState
from assistant.games.netrunner.play.typed import Meaning, TypedCard
from assistant.games.netrunner.play.undoing import last_entry
from assistant.rules.audience import HOST, PUBLIC, Audience
from assistant.rules.log import Event, corrected
from assistant.table.table import Table, parse_event
from web.common import auth, forms
from web.common.forms import Form, Whole
from web.common.services import services
from web.scanning.camera import Camera
from web.tables.typed_cards import catalog_at

blueprint = Blueprint("moves", __name__, url_prefix="/tables/<table_id>")

TABLET = "tablet"


class Tablet(Form):
    key: str = ""  # from the tablet's link
    question: str = ""
    choice: str = ""


class MoveNumbers(Form):
    """A move's other fields are text, and its own event model checks them."""

    amount: Whole = 0
    base: Whole = 0
    corp: Whole = 0
    runner: Whole = 0
    paid: Whole = 0
    index: Whole = 0
    before: Whole = 0


def tablet_scope(table_id: str) -> str:
    return f"touch-{table_id}"


def is_tablet(table_id: str) -> bool:
    token = Tablet.sent().key
    if token and not services().store.passes.holder(tablet_scope(table_id), token):
        abort(403, "This link has been replaced. Ask the host for the new one.")
    return bool(token)


@blueprint.post("/moves")
def send(table_id: str) -> Response:
    """The shared tablet may move for both players, and can do nothing else that a host can."""
    sender = HOST if is_tablet(table_id) else auth.audience(table_id)
    if sender == PUBLIC:
        abort(401, auth.SIGN_IN)
    tables = services().store.tables
    table = tables.get(table_id)
    if "verb" in request.form:
        readings = _readings(table, sender)
        if len(readings) > 1:
            return _ask(table, sender, readings)
        raw: object = readings[0].move
    elif "total" in request.form:
        raw = _typed_total()
    else:
        raw = _form_fields() if request.form else parse_json(request.data)
    if raw == {"type": "undo"}:
        if not (last := last_entry(table.events)):
            raise InputError("There is nothing to undo.")
        raw = {"type": "void", "event": last}
    elif not isinstance(_parsed(table, raw), events.Move):
        raise NotAllowedError("That is not a move in the game.")
    number = tables.append(table_id, raw, sender)
    return jsonify(message="", event=number)


def _typed_total() -> dict[str, Any]:
    """A bare number is the true total. With a sign it is a change, and with "=" a total again."""
    fields = _form_fields()
    typed = re.fullmatch(r"(=-|[-+=]?)([0-9]{1,4})", "".join(fields.pop("total", "").split()))
    if typed is None:
        raise InputError("Type the total, such as 7, or a change, such as +2 or -3.")
    sign, size = typed[1], int(typed[2])
    if sign == "-" and fields.get("counter") == "credits":
        return fields | {"type": "spend", "amount": size}
    amount = -size if "-" in sign else size
    if sign in ("+", "-"):
        return fields | {"type": "adjust", "by": amount}
    return fields | {"type": "count", "value": amount}


def questioning_cameras(table_id: str) -> list[Camera]:
    """Those with a question that both players may answer."""
    cameras = services().cameras.serving(table_id)
    return [camera for camera in cameras if camera.question and camera.job != PRIVATE]


@blueprint.post("/answer")
def answer(table_id: str) -> Response:
    if not is_tablet(table_id):
        auth.require_host()
    form = Tablet.sent()
    for camera in questioning_cameras(table_id):
        if camera.question and camera.question.id == form.question:
            camera.answer(form.question, form.choice)
    return forms.done()


def _parsed(table: Table, raw: object) -> Event:
    return parse_event(table.header, raw, len(table.events) + 1)


def _form_fields() -> dict[str, Any]:
    given = {name: value for name, value in request.form.items() if value.strip()}
    return given | MoveNumbers.sent().model_dump(exclude_unset=True)


def game_before(table: Table, number: int) -> GameState:
    """As it stood where a correction before that event would go, even if the event is undone."""
    stand_in = len(table.events) + 1
    if number >= stand_in:
        raise InputError(f"there is no event {number} before this one")
    order = corrected([*table.events, Event(type="correction", before=number)])
    return GAME.replay(table.header, list(takewhile(lambda pair: pair[0] != stand_in, order)))


def _readings(table: Table, sender: Audience) -> list[Meaning]:
    fields = _form_fields()
    if "title" not in fields:
        raise InputError("Type the card's title first.")
    card, verb = catalog_at(table).require(fields.pop("title")), fields.pop("verb", "")
    half = fields.pop("typist", None)
    typist = SIDES[sender.seat - 1] if sender.seat else half if half in SIDES else None
    game = game_before(table, fields["before"]) if fields.get("before") else table.state
    return TypedCard(game, card, typist, fields).readings(verb)


def _ask(table: Table, sender: Audience, readings: list[Meaning]) -> Response:
    """A seat is offered only its own moves, but none is taken for granted."""
    moves = [(reading, _parsed(table, reading.move)) for reading in readings]
    own = [r for r, move in moves if not sender.seat or GAME.seat_may_send(sender.seat, move)]
    if not own:
        raise NotAllowedError("That is the other player's move.")
    only_where = len({reading.what for reading in readings}) == 1
    servers = {reading.move.get("server") for reading in readings}
    where = "Which server?" if len(servers) > 1 else "Which card?"
    dialog = render_template(
        "netrunner/play/question.html",
        question=where if only_where else "What happened?",
        answers={r.where if only_where else r.words: r.move for r in own},
    )
    return jsonify(dialog=dialog)
