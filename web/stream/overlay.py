"""The overlay that OBS shows."""

from flask import Blueprint, Response, current_app, render_template, request

from assistant.rules.audience import PUBLIC
from assistant.store.hub import table_topic
from assistant.store.streams import Broadcast
from assistant.tournament.clock import Clock
from web.common.live import follow
from web.common.services import services
from web.scanning.pop_ups import POP_UPS
from web.stream.cards_in_view import cards_in
from web.stream.delay import delayed, redraw_at
from web.stream.pop_ups_on_air import PopUpsOnAir
from web.tables.table_page import drawing_of

blueprint = Blueprint("overlay", __name__, url_prefix="/overlay")


class Airing:
    """What one table has on air at this moment. `table` is as far behind as the video."""

    def __init__(self, table_id: str, broadcast: Broadcast) -> None:
        follow(table_topic(table_id), "stream", "tournaments")
        store, delay = services().store, broadcast.delay_seconds
        table = delayed(table_id, lambda at: at + delay) if delay else store.tables.get(table_id)
        self.table_id, self.table, self.broadcast = table_id, table, broadcast
        self.drawing = drawing_of(table_id, table, PUBLIC)
        self.feed = store.streams.feed(table_id)
        self.parts_off = broadcast.parts_off.get(table.header.format, [])

    @property
    def public_cards(self) -> list[str]:
        return cards_in(self.drawing["view"], self.table)

    @property
    def spotlight(self) -> str | None:
        """It goes out if an undo hides the card again."""
        card = self.feed.spotlight
        return card if card and card in self.public_cards else None

    @property
    def clock(self) -> Clock | None:
        """The tournament's, or else the table's own, as far behind as the video."""
        store, delay = services().store, self.broadcast.delay_seconds
        clock = store.tournaments.clock_of(self.table_id) or self.feed.clock
        if clock is None or clock.running_since is None or not delay:
            return clock
        if store.time.now() < clock.running_since + delay:
            redraw_at(self.table_id, clock.running_since + delay)
            return Clock(seconds=clock.seconds)
        return clock.extended(delay)


@blueprint.app_template_global()
def broadcast() -> Broadcast:
    """The operator's settings. An overlay that reads them is drawn again when they change."""
    follow("stream")
    return services().store.streams.broadcast()


def _layout(table_id: str, settings: Broadcast) -> str:
    air = Airing(table_id, settings)
    layout = air.drawing["ui"].templates("overlay.html")
    return render_template(layout, **air.drawing, air=air, air_settings=settings)


def _pop_ups(settings: Broadcast) -> str:
    on_air = PopUpsOnAir(settings)
    return render_template("stream/pop_ups_overlay.html", pop_ups=on_air, air_settings=settings)


@blueprint.get("/<table_id>")
def table(table_id: str) -> str:
    return _layout(table_id, broadcast())


@blueprint.get("/featured")
def featured() -> str:
    settings = broadcast()
    return _layout(settings.featured, settings) if settings.featured else _pop_ups(settings)


@blueprint.get("/pop-ups")
def pop_ups() -> str:
    if "monitor" not in request.args and POP_UPS not in opened_overlays():
        opened_overlays().add(POP_UPS)
        services().hub.notify(POP_UPS)
    return _pop_ups(broadcast())


def opened_overlays() -> set[str]:
    """By anything but the operator's own monitor, since the server started."""
    opened: set[str] = current_app.extensions.setdefault("tableside.opened_overlays", set())
    return opened


@blueprint.after_app_request
def keep_errors_off_air(response: Response) -> Response:
    """The status stays, but viewers get an empty stage, which keeps trying."""
    is_error_page = response.status_code >= 400 and response.mimetype == "text/html"
    if is_error_page and request.path.startswith("/overlay/"):
        response.set_data(render_template("stream/overlay_base.html", air_settings=Broadcast()))
    return response
