"""The operator's page for card pop-ups: setting them up, and choosing what is on air."""

import base64
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import cv2
from flask import Blueprint, Response, jsonify, render_template, url_for

from assistant.cards.lookup import card_meant, choices
from assistant.common.errors import InputError
from assistant.games.registry import GAMES, game_named
from assistant.rules.audience import HOST
from assistant.store.cameras import CameraSettings
from assistant.store.pop_ups import PopUps
from scanner.capture.frames import Frame
from web.cards.image_jobs import TOPIC as DOWNLOADS
from web.cards.image_jobs import fetcher
from web.common import auth, forms
from web.common.forms import Form, Switch, Trimmed
from web.common.live import follow
from web.common.services import services
from web.scanning.pop_ups import POP_UPS
from web.scanning.unknown_faces import UNKNOWN
from web.stream.overlay import opened_overlays
from web.stream.pop_ups_on_air import PopUpsOnAir, game_of

blueprint = Blueprint("pop_ups", __name__, url_prefix="/stream/pop-ups")
blueprint.before_request(auth.require_host)


class Control(Form):
    game: str = ""
    source: str = ""  # a camera that was chosen from the list
    other: Trimmed = ""  # or typed
    laid: str = ""
    card: str = ""  # as typed
    turn: list[str]
    outline: list[str]


@contextmanager
def _editing() -> Iterator[PopUps]:
    """Any control settles the game, if none was chosen."""
    store = services().store
    game, now = game_of(store.streams.broadcast().pop_ups), store.time.now()
    with store.streams.editing_broadcast() as broadcast:
        broadcast.pop_ups.game, broadcast.pop_ups.used_at = game.id, now
        yield broadcast.pop_ups


def _on_air() -> PopUpsOnAir:
    return PopUpsOnAir(services().store.streams.broadcast())


@blueprint.get("")
def index() -> str:
    follow("cameras", "cards", DOWNLOADS, POP_UPS)
    manager, air, fetch = services().cameras, _on_air(), fetcher().latest
    return render_template(
        "stream/pop_ups.html",
        settings=services().store.streams.broadcast(),
        air=air,
        card_job=services().card_jobs.jobs.get(air.game.id),
        fetch=fetch if fetch and fetch.game_id == air.game.id else None,
        games=GAMES.values(),
        manager=manager,
        cameras=[camera for camera in manager.all if camera.job == POP_UPS],
        is_opened=POP_UPS in opened_overlays(),
        unknown=UNKNOWN,
    )


@blueprint.post("/game")
def choose_game() -> Response:
    game = game_named(Control.sent().game)
    with _editing() as pop_ups:
        if game.id != pop_ups.game:
            pop_ups.game, pop_ups.turns, pop_ups.spotlight, pop_ups.lying = game.id, [], None, {}
    return forms.done()


@blueprint.post("/cameras")
def add_camera() -> Response:
    manager, form = services().cameras, Control.sent()
    _pause_unless_in_use()
    camera = manager.add(form.other or form.source, remember=True, job=POP_UPS)
    if camera.job != POP_UPS:  # it had been added already
        manager.assign(camera, replace(camera.settings, job=POP_UPS))
    return forms.done(url_for(".index"))


@blueprint.post("/cameras/<camera_id>")
def use_camera(camera_id: str) -> Response:
    manager = services().cameras
    camera, job = manager.get(camera_id), POP_UPS if Switch.sent().on else CameraSettings.job
    _pause_unless_in_use()
    manager.assign(camera, replace(camera.settings, job=job))
    return forms.done()


def _pause_unless_in_use() -> None:
    """A first camera is aimed before it puts anything on air."""
    is_in_use = any(camera.settings.job == POP_UPS for camera in services().cameras.all)
    with _editing() as pop_ups:
        pop_ups.is_running &= is_in_use


@blueprint.post("/run")
def run() -> Response:
    with _editing() as pop_ups:
        pop_ups.is_running = Switch.sent().on
    return forms.done()


@blueprint.post("/take-off")
def take_off() -> Response:
    """The named turns, or else all that is on air."""
    turn_ids = set(Control.sent().turn) or {turn.id for turn in _on_air().showing}
    with _editing() as pop_ups:
        pop_ups.take_off(turn_ids)
    return forms.done()


@blueprint.get("/titles")
def titles() -> Response:
    return jsonify(choices(_on_air().catalog, Control.sent().card))


@blueprint.post("/spotlight")
def spotlight_typed() -> Response:
    """Any card of the game: a title that the operator types tells nothing of the table."""
    card = card_meant(_on_air().catalog, Control.sent().card)
    with _editing() as pop_ups:
        pop_ups.hold_up(card.id, public_since=0)
    return forms.done()


@blueprint.post("/cameras/<camera_id>/click")
def click(camera_id: str) -> Response:
    """On a card in the preview. An unknown one is asked about."""
    laid = services().cameras.get(camera_id).pop_ups.laid(Control.sent().laid)
    if laid.place.card == UNKNOWN:
        jpeg = cv2.imencode(".jpg", _teachable(laid.picture))[1].tobytes()
        page, picture = "stream/name_card.html", base64.b64encode(jpeg).decode()
        return jsonify(
            dialog=render_template(page, camera_id=camera_id, laid=laid, picture=picture)
        )
    with _editing() as pop_ups:
        pop_ups.hold_up(laid.place.card, laid.since)
    return forms.done()


def _teachable(picture: Frame | None) -> Frame:
    if picture is None:
        raise InputError("There is no picture of that card to learn from. Type its title instead.")
    return picture


@blueprint.post("/cameras/<camera_id>/name")
def name(camera_id: str) -> Response:
    watch, form, air = services().cameras.get(camera_id).pop_ups, Control.sent(), _on_air()
    laid, card = watch.laid(form.laid), card_meant(air.catalog, form.card)
    services().faces.teach(air.game.id, card.id, _teachable(laid.picture), HOST)
    watch.name(laid, card.id)
    with _editing() as pop_ups:
        pop_ups.hold_up(card.id, laid.since)
    return forms.done(url_for(".index"), f"{card.title} is known from now on.")


@blueprint.post("/cameras/<camera_id>/lying")
def vouch(camera_id: str) -> Response:
    if services().store.streams.broadcast().pop_ups.is_running:
        raise InputError("Pause the pop-ups first, and look at the picture.")
    services().cameras.get(camera_id).pop_ups.vouch_for(Control.sent().outline)
    return forms.done()
