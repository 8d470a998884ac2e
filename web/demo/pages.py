"""What only the demo has: links to its tables, and labels to hold up to a real webcam."""

from dataclasses import replace
from functools import partial

from flask import Blueprint, Response, abort, render_template, request, url_for

from assistant.games.registry import game_named
from assistant.labels.payloads import badge
from assistant.store.pop_ups import PopUps
from assistant.table.table import Table, parse_header
from scanner.paper.page import label_code
from web.common import auth, forms
from web.common.services import services
from web.demo.camera import SIMULATED_CAMERA, simulate_camera
from web.demo.pop_ups import FPS, endless_film
from web.labels.printing import printed_number
from web.scanning.pop_ups import POP_UPS
from web.tables.format_ui import format_uis

blueprint = Blueprint("demo", __name__, url_prefix="/demo")

PRACTICE_SEATS = 4


@blueprint.before_request
def only_in_the_demo() -> None:
    if not (services().is_demo if request.endpoint == "demo.pop_ups" else services().demo_labels):
        abort(404, "This page is part of `tableside demo`.")


@blueprint.app_template_global()
def demo_pages() -> dict[str, str]:
    """The first table of each kind is the one that the demo plays at."""
    first: dict[str, str] = {}
    for table_id, kind in services().store.tables.formats().items():
        first.setdefault(kind, table_id)
    opening = format_uis()[next(iter(first))].demo if first else None
    return {
        url_for("tables.table", table_id=table_id): format_uis()[kind].title
        for kind, table_id in first.items()
        if format_uis()[kind].demo == opening
    } | {url_for("deck_demo.index"): "Deck check", url_for("pop_ups.index"): "Card pop-ups"}


def _picture(payload: str) -> str:
    return label_code(payload).svg_data_uri(scale=6, border=2, light="#fff")


@blueprint.get("/labels")
def labels() -> str:
    pairs = [
        (seat, _picture(badge(seat)), title, _picture(payload), printed_number(payload))
        for index, (payload, title) in enumerate(services().demo_labels.items())
        for seat in [index % PRACTICE_SEATS + 1]
    ]
    return render_template("demo/labels.html", pairs=pairs)


@blueprint.post("/practice")
def practice() -> Response:
    """A table for these labels, with its pictures on show since it has nothing to hide."""
    auth.require_host()
    store = services().store
    cards = store.collections.cards_labelled(services().demo_labels)
    line = {
        "format": services().demo_format,
        "name": "Practice table",
        "seats": [""] * PRACTICE_SEATS,
        "settings": {"registration": "none"},
        "labels": {payload: card.id for payload, card in cards.items()},
    }
    table_id = store.tables.create(Table(parse_header(line)))
    store.tables.set_judge_view(table_id, True)
    for camera in services().cameras.all:
        if not camera.settings.name.startswith(SIMULATED_CAMERA):
            services().cameras.assign(camera, replace(camera.settings, table_id=table_id))
            camera.tables_served.clear()
    return forms.done(url_for("cameras.index"), "Now add your webcam, and hold a pair up to it.")


@blueprint.post("/pop-ups")
def pop_ups() -> Response:
    """These players start only when asked, to leave the computer to the tables until then."""
    auth.require_host()
    running, store = services(), services().store
    if not any(camera.job == POP_UPS for camera in running.cameras.all):
        with store.streams.editing_broadcast() as broadcast:
            broadcast.pop_ups = PopUps(
                game=running.demo_game, is_running=True, used_at=store.time.now()
            )
        cards = store.cards.catalog(game_named(running.demo_game)).demo
        running.faces.wait(running.demo_game, 0)  # makes a start
        film = partial(endless_film, cards, partial(running.faces.is_current, running.demo_game))
        simulate_camera(running, None, film, FPS, POP_UPS)
    return forms.done()
