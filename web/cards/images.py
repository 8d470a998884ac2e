"""Card images, kept for a venue with no internet.

Which are kept would give away a registered deck. So an image's name is a keyed digest of its
card: nobody can ask for one until a page has shown them the card.
"""

import hmac
import io
import secrets
from pathlib import Path

from flask import Blueprint, Response, send_from_directory, url_for
from PIL import Image

from assistant.common.errors import InputError
from assistant.common.files import write_whole
from web.common.services import services

blueprint = Blueprint("card_images", __name__)

LARGEST_PIXELS = (750, 1050)
BROWSER_CACHE_SECONDS = 24 * 3600


class ImageFolder:
    """It holds its own key, so it can be copied to another computer whole."""

    def __init__(self, home: Path) -> None:
        self.path = home.absolute() / "images"
        self._key = self.path / "key"

    def _file(self, game_id: str, card_id: str) -> Path:
        digest = hmac.new(self._key.read_bytes(), f"{game_id}/{card_id}".encode(), "sha256")
        return self.path / f"{digest.hexdigest()[:32]}.jpg"

    def find(self, game_id: str, card_id: str) -> Path | None:
        if not self._key.exists():
            return None
        file = self._file(game_id, card_id)
        return file if file.exists() else None

    def keep(self, game_id: str, card_id: str, downloaded: bytes) -> None:
        jpeg = _as_jpeg(downloaded)
        if not self._key.exists():
            self.path.mkdir(exist_ok=True)
            write_whole(self._key, secrets.token_hex(32).encode())
        write_whole(self._file(game_id, card_id), jpeg)


def _as_jpeg(downloaded: bytes) -> bytes:
    jpeg = io.BytesIO()
    try:
        with Image.open(io.BytesIO(downloaded), formats=("JPEG", "PNG", "WEBP")) as image:
            image.thumbnail(LARGEST_PIXELS)
            image.convert("RGB").save(jpeg, "JPEG", quality=92)
    except (OSError, Image.DecompressionBombError) as error:
        raise InputError(
            "The address gave something that is no image. Does this Wi-Fi want you to sign in?"
        ) from error
    return jpeg.getvalue()


@blueprint.app_template_global()
def card_image(game_id: str, card_id: str) -> str | None:
    """Only for a card that the page's audience may see."""
    file = ImageFolder(services().store.home).find(game_id, card_id)
    return url_for("card_images.image", name=file.stem) if file else None


@blueprint.get("/card-images/<name>.jpg")
def image(name: str) -> Response:
    folder = ImageFolder(services().store.home).path
    return send_from_directory(folder, f"{name}.jpg", max_age=BROWSER_CACHE_SECONDS)
