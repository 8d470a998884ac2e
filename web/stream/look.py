"""How every overlay looks, and how far behind the table it runs."""

from flask import Blueprint, Response, url_for
from pydantic import ValidationError

from assistant.common.errors import InputError
from assistant.store.streams import Colours
from web.common import auth, edits, forms
from web.common.forms import Amount, Form, Whole
from web.common.services import services
from web.tables.format_ui import FormatUI, format_uis

blueprint = Blueprint("stream_look", __name__)
blueprint.before_request(auth.require_host)

LONGEST_DELAY_SECONDS = 1800
LONGEST_CARD_SECONDS = 600
FRAME_PARTS = {"card": "Card just played", "clock": "Round clock"}  # every layout has these
THEMES = {
    "Night": Colours(),
    "Neon": Colours(first="#2ff3e0", second="#ff5fc4", panel="#170b2e", text="#fdf6ff"),
    "Brass": Colours(first="#f2c14e", second="#7fd1ae", panel="#1b1813", text="#fbf5e6"),
    "Paper": Colours(first="#1259b0", second="#bd2c1c", panel="#f6f3ec", text="#15191f"),
}


class ColourForm(Form):
    theme: str = ""
    first: str = ""
    second: str = ""
    panel: str = ""
    text: str = ""


class Timing(Form):
    delay: Amount = 0
    card_seconds: Whole = 0


def parts_of(ui: FormatUI) -> dict[str, str]:
    return {**ui.overlay_parts, **FRAME_PARTS}


@blueprint.post("/tables/<table_id>/stream/parts")
def set_parts(table_id: str) -> Response:
    store = services().store
    ui = format_uis()[store.tables.get(table_id).header.format]
    with store.streams.editing_broadcast() as broadcast:
        off = broadcast.parts_off.get(ui.format, [])
        broadcast.parts_off[ui.format] = [
            part for part in parts_of(ui) if not edits.ticked("part", part not in off, part)
        ]
    return forms.done()


@blueprint.post("/tables/<table_id>/stream/colours")
def set_colours(table_id: str) -> Response:
    theme = THEMES.get((form := ColourForm.sent()).theme)
    with services().store.streams.editing_broadcast() as broadcast:
        chosen = {name: form.edited(name, colour) for name, colour in broadcast.colours}
        try:
            broadcast.colours = theme or Colours.model_validate(chosen)
        except ValidationError as error:
            raise InputError("A colour is written like #3db4ff.") from error
    return forms.done(url_for("stream.table", table_id=table_id) if theme else None)


@blueprint.post("/tables/<table_id>/stream/timing")
@blueprint.post("/stream/timing")
def set_timing(table_id: str = "") -> Response:
    form = Timing.sent()
    if not 0 <= form.delay <= LONGEST_DELAY_SECONDS:
        raise InputError(f"The delay is from 0 to {LONGEST_DELAY_SECONDS} seconds.")
    if form.card_seconds > LONGEST_CARD_SECONDS:
        raise InputError(f"A card stays up for {LONGEST_CARD_SECONDS} seconds at most.")
    with services().store.streams.editing_broadcast() as broadcast:
        broadcast.delay_seconds = form.edited("delay", broadcast.delay_seconds)
        broadcast.card_seconds = form.edited("card_seconds", broadcast.card_seconds)
    return forms.done(message="Saved.")
