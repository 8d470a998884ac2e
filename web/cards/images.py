"""Showing card images, and saying whether they are ready to be recognised."""

from flask import Blueprint, Response, send_from_directory, url_for

from assistant.store.hub import FACES
from web.common.live import follow
from web.common.services import services
from web.scanning.face_indexing import FaceStatus

blueprint = Blueprint("card_images", __name__)

BROWSER_CACHE_SECONDS = 24 * 3600


@blueprint.app_template_global()
def card_image(game_id: str, card_id: str) -> str | None:
    """Only for a card that the page's audience may see. Never a taught face."""
    file = services().faces.images.find(game_id, card_id)
    if file is None:
        return None
    return url_for("card_images.image", name=file.stem, v=int(file.stat().st_mtime))


@blueprint.app_template_global()
def faces_of(game_id: str, prepare: bool = True) -> FaceStatus:
    """A page that follows nothing else must itself call `follow(FACES)` to be kept live."""
    follow(FACES)
    return services().faces.status(game_id, prepare)


@blueprint.get("/card-images/<name>.jpg")
def image(name: str) -> Response:
    folder = services().faces.images.path
    return send_from_directory(folder, f"{name}.jpg", max_age=BROWSER_CACHE_SECONDS)
