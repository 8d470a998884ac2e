"""Choosing cameras, aiming them, and answering their questions."""

from dataclasses import replace

from flask import Blueprint, Response, abort, jsonify, render_template

from assistant.common.errors import InputError
from scanner.capture.webcams import SIZES, connected_cameras
from web.common import auth, forms
from web.common.forms import Form, Given, Trimmed, Whole
from web.common.live import follow
from web.common.services import services
from web.scanning.camera import OFF
from web.scanning.local import LocalCamera
from web.scanning.preview import preview_jpeg

blueprint = Blueprint("cameras", __name__, url_prefix="/cameras")
blueprint.before_request(auth.require_host)

TABLES_OFFERED = 12
SIZES_OFFERED = {f"{width} × {height}": (width, height) for width, height in SIZES}


class SourceForm(Form):
    source: str = ""  # chosen from the list
    other: Trimmed = ""  # typed


class SettingsForm(Form):
    table: str = ""
    seat: Whole = 0
    job: str = ""
    size: str = ""


class AnswerForm(Form):
    question: str = ""
    choice: str = ""


class PreviewForm(Form):
    advice: Given = False


@blueprint.get("")
def index() -> str:
    follow("cameras", "tables")
    manager, tables = services().cameras, services().store.tables
    offered = tables.recent(TABLES_OFFERED)
    offered |= {manager.table_of(c.settings) or "": c.table for c in manager.all if c.table}
    return render_template(
        "cameras/index.html",
        manager=manager,
        tables={table_id: table.state.header for table_id, table in offered.items()},
    )


@blueprint.get("/connected")
def connected() -> Response:
    """Apart from the page, since listing cameras can take a second."""
    used = {camera.settings.source for camera in services().cameras.all}
    return jsonify(
        [{"name": c.name, "source": c.source} for c in connected_cameras() if c.source not in used]
    )


@blueprint.post("")
def add() -> Response:
    form = SourceForm.sent()
    services().cameras.add(form.other or form.source, remember=True)
    return forms.done("/cameras")


@blueprint.post("/<camera_id>")
def assign(camera_id: str) -> Response:
    camera = services().cameras.get(camera_id)
    old, form = camera.settings, SettingsForm.sent()
    settings = replace(
        old,
        table_id=form.edited("table", old.table_id) or None,
        seat=form.edited("seat", old.seat) or None,
        job=form.edited("job", old.job),
    )
    services().cameras.assign(camera, settings)
    return forms.done(message="Saved.")


@blueprint.post("/<camera_id>/size")
def choose_size(camera_id: str) -> Response:
    camera, size = services().cameras.get(camera_id), SettingsForm.sent().size
    if not isinstance(camera, LocalCamera) or not camera.webcam:
        raise InputError("Only a webcam on this computer has a size to choose.")
    if size and size not in SIZES_OFFERED:
        raise InputError(f"A picture's size is one of {', '.join(SIZES_OFFERED)}.")
    camera.choose_size(SIZES_OFFERED.get(size))
    return forms.done(message="Saved.")


@blueprint.post("/job")
def set_job() -> Response:
    """Give all of a table's cameras the same job."""
    manager, form = services().cameras, SettingsForm.sent()
    cameras = [c for c in manager.serving(form.table) if c.settings.job != OFF]
    if not cameras:
        raise InputError("No camera is reading for this table. Add one on the Cameras page.")
    for camera in cameras:
        manager.assign(camera, replace(camera.settings, job=form.job))
    return forms.done()


@blueprint.post("/<camera_id>/remove")
def remove(camera_id: str) -> Response:
    services().cameras.remove(services().cameras.get(camera_id))
    return forms.done("/cameras")


@blueprint.post("/<camera_id>/answer")
def answer(camera_id: str) -> Response:
    form = AnswerForm.sent()
    services().cameras.get(camera_id).answer(form.question, form.choice)
    return forms.done()


@blueprint.get("/<camera_id>/preview.jpg")
def preview(camera_id: str) -> Response:
    manager = services().cameras
    camera = manager.get(camera_id)
    frame, reads = camera.preview or abort(404, "There is no picture yet.")
    advice = camera.assessment.advice if PreviewForm.sent().advice and camera.assessment else []
    jpeg = preview_jpeg(frame, reads, manager.may_show_picture(camera), advice)
    return Response(jpeg, mimetype="image/jpeg")


@blueprint.get("/<camera_id>/setup")
def setup(camera_id: str) -> str:
    follow("cameras")
    manager = services().cameras
    return render_template(
        "cameras/setup.html", manager=manager, camera=manager.get(camera_id), sizes=SIZES_OFFERED
    )


@blueprint.get("/<camera_id>/advice")
def advice(camera_id: str) -> str:
    """Measured only while the set-up page asks, since it costs several whole reads."""
    camera = services().cameras.get(camera_id)
    camera.measure()
    return render_template(
        "cameras/advice.html", camera=camera, latest=camera.preview, assessment=camera.assessment
    )
