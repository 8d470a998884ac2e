"""Photographs and screenshots, loaded the right way up as the reader wants them."""

import io
from os import PathLike
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from scanner.reading.types import Array

HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftypmif1")  # at byte 4 of an iPhone's photographs
SIXTEEN_TO_EIGHT_BITS = 255 / 65535
MAX_PIXELS = Image.MAX_IMAGE_PIXELS = 120_000_000  # above a 108-megapixel phone
MAX_BYTES = 200 * 2**20


class PictureError(ValueError):
    """A picture that can't be used. The message is fit to show to the user."""


def load_picture(path: str | PathLike[str]) -> Array:
    """The picture in a file, as (height, width, 3) BGR uint8."""
    file = Path(path)
    if file.is_dir():
        raise PictureError(f"{file} is a folder, not a picture.")
    try:
        with file.open("rb") as opened:
            data = opened.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise PictureError(f"{file} does not exist.") from None
    except OSError as error:
        raise PictureError(f"{file} can't be opened: {error.strerror}.") from error
    return _decode(data, str(file))


def decode_picture(data: bytes) -> Array:
    """The picture in a file's bytes, as (height, width, 3) BGR uint8."""
    return _decode(data, "The file")


def _decode(data: bytes, name: str) -> Array:
    if not data:
        raise PictureError(f"{name} is empty.")
    if len(data) > MAX_BYTES:
        raise PictureError(f"{name} is over {MAX_BYTES // 2**20} MB. Save it as a JPEG.")
    try:
        with Image.open(io.BytesIO(data)) as image:
            if image.width * image.height > MAX_PIXELS:  # Pillow only warns, up to twice as many
                raise Image.DecompressionBombError
            return _to_bgr(ImageOps.exif_transpose(image) or image)
    except UnidentifiedImageError:
        if data[4:12] in HEIC_BRANDS:
            raise PictureError(f"{name} is a HEIC photograph. Save it as a JPEG.") from None
        raise PictureError(f"{name} is not a picture. Use a JPEG, PNG or WebP file.") from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise PictureError(f"{name} has too many pixels. Save it at a smaller size.") from None
    except (OSError, SyntaxError, ValueError) as error:  # Pillow's formats differ in what they use
        raise PictureError(f"{name} is damaged or incomplete.") from error


def _to_bgr(image: Image.Image) -> Array:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip and not scale
        grey = cv2.convertScaleAbs(np.asarray(image, np.float32), alpha=SIXTEEN_TO_EIGHT_BITS)
        return cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)
    if image.has_transparency_data:
        paper = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(paper, image.convert("RGBA"))
    return cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR)
