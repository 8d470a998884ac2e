"""Setting an overhead camera's zones."""

from flask import Blueprint, Response, render_template

from assistant.common.errors import InputError
from assistant.sightings.seating import seated
from assistant.sightings.zones import Box, Layout, Seating, Zone
from web.common import auth, forms
from web.common.forms import Amount, Form, Given
from web.common.live import follow
from web.common.services import services
from web.scanning.camera import Camera

blueprint = Blueprint("zones", __name__, url_prefix="/cameras/<camera_id>/zones")
blueprint.before_request(auth.require_host)

SMALLEST = 0.02  # picture widths; less is a stray click
PLAY_AREA = "play area"  # is drawn as a zone is, and holds them all


class ZoneForm(Form):
    """The edges are percentages of the picture's width."""

    zone: str = ""
    left: Amount = 0
    top: Amount = 0
    right: Amount = 0
    bottom: Amount = 0
    reset: Given = False
    remove: Given = False
    seating: Seating | None = None

    @property
    def box(self) -> Box:
        if min(self.right - self.left, self.bottom - self.top) < 100 * SMALLEST:
            raise InputError("That is too small for a card. Drag from one corner to the other.")
        return self.left / 100, self.top / 100, self.right / 100, self.bottom / 100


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
    if form.seating or form.zone == PLAY_AREA:
        camera.draw_zones(_laid_out(camera, form))
        return forms.done()
    overhead, name = camera.overhead, form.zone
    if overhead is None or name not in overhead.standard:
        raise InputError("Choose the zone to draw.")
    zones = {key: outline for key, outline in overhead.map.outlines.items() if key != name}
    if not form.remove:
        zones[name] = Zone("", form.box).outline
    changes = {"zones": zones, "anchors": dict(overhead.map.markers)}
    camera.draw_zones(overhead.map.layout.model_copy(update=changes))
    return forms.done()


def _laid_out(camera: Camera, form: ZoneForm) -> Layout:
    """A new seating keeps the play area, and a new play area keeps the seating."""
    overhead, preview = camera.overhead, camera.preview
    if overhead is None or preview is None:
        raise InputError("Zones can be set once this camera gives a picture of a game.")
    height, width = preview[0].shape[:2]
    old, whole = overhead.map.layout, (0, 0, 1, height / width)
    if not (seating := form.seating or old.seating):
        raise InputError("First say where the players sit.")
    area = (old.area or whole) if form.seating else whole if form.remove else form.box
    return seated(overhead.standard, seating, area, overhead.map.markers)
