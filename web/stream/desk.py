"""The operator's pages: what is on air, and the controls for it."""

from flask import Blueprint, Response, render_template, request

from assistant.common import words
from assistant.common.errors import InputError
from assistant.rules.audience import HOST
from assistant.tournament.clock import Clock
from assistant.tournament.model import MOST_MINUTES
from web.common import auth, forms
from web.common.addresses import shared_link
from web.common.forms import Amount, Switch, Yes
from web.common.live import follow
from web.common.services import services
from web.stream.commentary import DEFAULT_MINUTES
from web.stream.look import THEMES, parts_of
from web.stream.overlay import Airing
from web.tables.format_ui import format_uis
from web.tables.table_page import render_table

blueprint = Blueprint("stream", __name__)
blueprint.before_request(auth.require_host)

TABLES_OFFERED = 64  # an older one is featured from its own Stream tab


class Control(Switch):
    anyway: Yes = False  # feature a table whose player asked not to be on stream
    card: str = ""
    do: str = ""
    minutes: Amount = 0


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


@blueprint.get("/stream/file/<path:overlay>")
def starter_file(overlay: str) -> Response:
    """OBS gives up on an address that fails once, so this file waits for the server."""
    # OBS would refuse our own certificate.
    here = [] if request.is_secure else [request.host_url.rstrip("/")]
    servers = dict.fromkeys([*here, shared_link("")])
    page = render_template("stream/starter.html", servers=list(servers), path=f"/overlay/{overlay}")
    return forms.download(page, f"tableside-{overlay}.html")
