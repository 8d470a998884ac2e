"""The overlay that OBS shows."""

from flask import Blueprint, Response, render_template, request

from assistant.store.streams import Broadcast
from web.common.services import services
from web.stream.airing import Airing
from web.stream.delay import also_follow

blueprint = Blueprint("overlay", __name__, url_prefix="/overlay")


@blueprint.app_template_global()
def broadcast() -> Broadcast:
    """For the frame. Whichever route draws it follows the operator's changes too."""
    also_follow("stream")
    return services().store.streams.broadcast()


def _layout(table_id: str, settings: Broadcast) -> str:
    air = Airing.of(table_id, settings)
    layout = air.drawing["ui"].templates("overlay.html")
    return render_template(layout, **air.drawing, air=air, air_settings=settings)


def _empty_stage() -> str:
    return render_template("stream/overlay_base.html", air_settings=Broadcast())


@blueprint.get("/<table_id>")
def table(table_id: str) -> str:
    return _layout(table_id, broadcast())


@blueprint.get("/featured")
def featured() -> str:
    settings = broadcast()
    return _layout(settings.featured, settings) if settings.featured else _empty_stage()


@blueprint.after_app_request
def keep_errors_off_air(response: Response) -> Response:
    """The status stays, but viewers get an empty stage, which keeps trying."""
    is_error_page = response.status_code >= 400 and response.mimetype == "text/html"
    if is_error_page and request.path.startswith("/overlay/"):
        response.set_data(_empty_stage())
    return response
