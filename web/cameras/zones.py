"""Setting an overhead camera's zones."""

from flask import Blueprint, Response, render_template

from assistant.common.errors import InputError
from assistant.sightings.zones import Layout, Zone
from web.common import auth, forms
from web.common.forms import Amount, Form, Given
from web.common.live import follow
from web.common.services import services

blueprint = Blueprint("zones", __name__, url_prefix="/cameras/<camera_id>/zones")
blueprint.before_request(auth.require_host)

SMALLEST = 0.02  # picture widths; less is a stray click


class ZoneForm(Form):
    """The edges are percentages of the picture's width."""

    zone: str = ""
    left: Amount = 0
    top: Amount = 0
    right: Amount = 0
    bottom: Amount = 0
    reset: Given = False
    remove: Given = False


@blueprint.get("")
def show(camera_id: str) -> str:
    follow("cameras")
    manager = services().cameras
    return render_template("cameras/zones.html", manager=manager, camera=manager.get(camera_id))


@blueprint.post("")
def draw(camera_id: str) -> Response:
    camera, form = services().cameras.get(camera_id), ZoneForm.sent()
    if form.reset:
        camera.draw_zones(None)
        return forms.done(message="The corner markers now set every zone.")
    overhead, name = camera.overhead, form.zone
    if overhead is None or name not in overhead.standard:
        raise InputError("Choose the zone to draw.")
    zones = {key: outline for key, outline in overhead.map.outlines.items() if key != name}
    if not form.remove:
        left, top, right, bottom = (x / 100 for x in (form.left, form.top, form.right, form.bottom))
        if min(right - left, bottom - top) < SMALLEST:
            raise InputError("That is too small for a card. Drag from one corner to the other.")
        zones[name] = Zone("", (left, top, right, bottom)).outline
    camera.draw_zones(Layout(zones=zones, anchors=overhead.map.markers))
    return forms.done()
