"""The overlay that OBS shows."""

from flask import Blueprint, g, render_template

from assistant.audience import PUBLIC
from assistant.store.streams import Broadcast
from web.hub import table_topic
from web.live import follow
from web.pages.table_page import drawing_of
from web.services import services

blueprint = Blueprint("overlay", __name__)


@blueprint.app_template_global()
def broadcast() -> Broadcast:
    """For the frame. Whichever route draws it follows the operator's changes too."""
    follow(*g.get("topics", ()), "stream")
    return services().store.streams.broadcast()


@blueprint.get("/overlay/<table_id>")
def table(table_id: str) -> str:
    follow(table_topic(table_id))
    drawing = drawing_of(table_id, services().store.tables.get(table_id), PUBLIC)
    return render_template(f"{drawing['kit'].folder}/overlay.html", **drawing)
