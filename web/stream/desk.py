"""The operator's pages: what is on air, and the controls for it."""

from flask import Blueprint, Response, render_template, request, url_for
from pydantic import ValidationError

from assistant.common import words
from assistant.common.errors import InputError
from assistant.rules.audience import HOST
from assistant.store.streams import Colours
from assistant.tournament.clock import Clock
from assistant.tournament.model import MOST_MINUTES
from web.common import auth, edits, forms
from web.common.addresses import shared_link
from web.common.forms import Amount, Form, Switch, Whole, Yes
from web.common.live import follow
from web.common.services import services
from web.stream.commentary import DEFAULT_MINUTES
from web.stream.overlay import Airing
from web.tables.format_ui import FormatUI, format_uis
from web.tables.table_page import render_table

blueprint = Blueprint("stream", __name__)
blueprint.before_request(auth.require_host)

TABLES_OFFERED = 64  # an older one is featured from its own Stream tab
LONGEST_DELAY_SECONDS = 1800
LONGEST_CARD_SECONDS = 600
FRAME_PARTS = {"card": "Card just played", "clock": "Round clock"}  # every layout has these
THEMES = {
    "Night": Colours(),
    "Neon": Colours(first="#2ff3e0", second="#ff5fc4", panel="#170b2e", text="#fdf6ff"),
    "Brass": Colours(first="#f2c14e", second="#7fd1ae", panel="#1b1813", text="#fbf5e6"),
    "Paper": Colours(first="#1259b0", second="#bd2c1c", panel="#f6f3ec", text="#15191f"),
}


class Control(Switch):
    anyway: Yes = False  # feature a table whose player asked not to be on stream
    card: str = ""
    do: str = ""
    minutes: Amount = 0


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


@blueprint.get("/stream")
def index() -> str:
    follow("stream", "tables", "tournaments")
    store = services().store
    tables = store.tables.recent(TABLES_OFFERED)
    return render_template(
        "stream/index.html",
        settings=store.streams.broadcast(),
        tables=tables,
        format_uis=format_uis(),
        declined=store.tournaments.declined_stream,
        tournaments={key: t for key, t in store.tournaments.all().items() if not t.put_away},
    )


@blueprint.get("/tables/<table_id>/stream")
def table(table_id: str) -> str:
    store = services().store
    air = Airing(table_id, store.streams.broadcast())
    return render_table(
        "stream/table.html",
        table_id,
        HOST,
        air=air,
        public_cards=sorted(map(air.table.header.card, air.public_cards), key=lambda c: c.title),
        parts=parts_of(air.drawing["ui"]),
        themes=THEMES,
        declined=store.tournaments.declined_stream(table_id),
        default_minutes=DEFAULT_MINUTES,
    )


@blueprint.post("/stream/blank")
def blank() -> Response:
    with services().store.streams.editing_broadcast() as broadcast:
        broadcast.blank = Switch.sent().on
    return forms.done()


@blueprint.post("/tables/<table_id>/stream/feature")
def feature(table_id: str) -> Response:
    store, form = services().store, Control.sent()
    store.tables.get(table_id)
    declined = store.tournaments.declined_stream(table_id)
    if form.on and declined and not form.anyway:
        raise InputError(f"{words.join(declined)} asked not to be on stream.")
    with store.streams.editing_broadcast() as broadcast:
        if form.on or broadcast.featured == table_id:
            broadcast.featured = table_id if form.on else None
    return forms.done()


@blueprint.post("/tables/<table_id>/stream/swap")
def swap(table_id: str) -> Response:
    with services().store.streams.editing_feed(table_id) as feed:
        feed.swapped = Switch.sent().on
    return forms.done()


@blueprint.post("/tables/<table_id>/stream/spotlight")
def spotlight(table_id: str) -> Response:
    streams, card = services().store.streams, Control.sent().card or None
    if card and card not in Airing(table_id, streams.broadcast()).public_cards:
        raise InputError("Only a card that is public at this table can go in the spotlight.")
    with streams.editing_feed(table_id) as feed:
        feed.spotlight = card
    return forms.done()


@blueprint.post("/tables/<table_id>/stream/clock")
def clock(table_id: str) -> Response:
    store = services().store
    with store.streams.editing_feed(table_id) as feed:
        form = Control.sent()
        match form.do:
            case "set":
                if not 0 < form.minutes <= MOST_MINUTES:
                    raise InputError(f"A round lasts up to {MOST_MINUTES} minutes.")
                feed.clock = Clock.of_minutes(form.minutes)
            case "start" if feed.clock:
                feed.clock = feed.clock.started(store.time.now())
            case "pause" if feed.clock:
                feed.clock = feed.clock.paused(store.time.now())
            case "extend" if feed.clock:
                feed.clock = feed.clock.extended(60 * form.minutes)
            case "remove":
                feed.clock = None
            case _:
                raise InputError("Set the clock first.")
    return forms.done()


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
def set_timing(table_id: str) -> Response:
    form = Timing.sent()
    if not 0 <= form.delay <= LONGEST_DELAY_SECONDS:
        raise InputError(f"The delay is from 0 to {LONGEST_DELAY_SECONDS} seconds.")
    if form.card_seconds > LONGEST_CARD_SECONDS:
        raise InputError(f"A card stays up for {LONGEST_CARD_SECONDS} seconds at most.")
    with services().store.streams.editing_broadcast() as broadcast:
        broadcast.delay_seconds = form.edited("delay", broadcast.delay_seconds)
        broadcast.card_seconds = form.edited("card_seconds", broadcast.card_seconds)
    return forms.done(message="Saved.")


@blueprint.get("/stream/file/<path:overlay>")
def starter_file(overlay: str) -> Response:
    """OBS gives up on an address that fails once, so this file waits for the server."""
    # OBS would refuse our own certificate.
    here = [] if request.is_secure else [request.host_url.rstrip("/")]
    servers = dict.fromkeys([*here, shared_link("")])
    page = render_template("stream/starter.html", servers=list(servers), path=f"/overlay/{overlay}")
    return forms.download(page, f"tableside-{overlay}.html")
