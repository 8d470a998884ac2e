"""Photographs and screenshots, loaded the right way up as the reader wants them."""

import io
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from scanner.pixels import LONGEST_SIDE_PX, Array, resized, zoomed

HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftypmif1")  # at byte 4 of an iPhone's photographs
SIXTEEN_TO_EIGHT_BITS = 255 / 65535
MAX_PIXELS = Image.MAX_IMAGE_PIXELS = 120_000_000  # above a 108-megapixel phone
MAX_BYTES = 200 * 2**20
STRIP_ROWS = 128  # converted at a time: each whole copy of a 48-megapixel photo is up to 200 MB
# By EXIF orientation, a view of an upright picture that lies as the file stores it.
AS_STORED: dict[object, Callable[[Array], Array]] = {
    2: np.fliplr,
    3: lambda picture: np.rot90(picture, 2),
    4: np.flipud,
    5: lambda picture: picture.swapaxes(0, 1),
    6: np.rot90,
    7: lambda picture: np.rot90(picture, 2).swapaxes(0, 1),
    8: lambda picture: np.rot90(picture, -1),
}
SIDEWAYS = (5, 6, 7, 8)


class PictureError(ValueError):
    """A picture that can't be used. The message is fit to show to the user."""


def load_picture(path: str | PathLike[str], grey: bool = False, longest: int = 0) -> Array:
    """The picture in a file, as for `decode_picture`."""
    file = Path(path)
    if file.is_dir():
        raise PictureError(f"{file} is a folder, not a picture.")
    with open_picture(file) as opened:
        content = opened if opened.seekable() else io.BytesIO(opened.read(MAX_BYTES + 1))
        return _decode(content, str(file), grey, longest)


@contextmanager
def open_picture(file: Path) -> Iterator[io.BufferedReader]:
    try:
        with file.open("rb") as opened:
            yield opened
    except FileNotFoundError:
        raise PictureError(f"{file} does not exist.") from None
    except OSError as error:
        raise PictureError(f"{file} can't be opened: {error.strerror}.") from error


def decode_picture(data: bytes, grey: bool = False, longest: int = 0) -> Array:
    """The picture in a file's bytes, as (height, width, 3) BGR uint8.

    To save memory, `grey` gives (height, width), which is all that the reader needs; and `longest`
    shrinks it by a whole factor, to at most that many pixels a side.
    """
    return _decode(io.BytesIO(data), "The file", grey, longest)


def encode_jpeg(picture: Array, quality: int, longest: int = LONGEST_SIDE_PX) -> bytes:
    """Shrunk first, if it has more than `longest` pixels a side."""
    if (zoom := longest / max(picture.shape)) < 1:
        picture = zoomed(picture, zoom)
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def _decode(file: BinaryIO, name: str, grey: bool, longest: int) -> Array:
    brand, size = file.read(12)[4:], file.seek(0, io.SEEK_END)
    if not size:
        raise PictureError(f"{name} is empty.")
    if size > MAX_BYTES:
        raise PictureError(f"{name} is over {MAX_BYTES // 2**20} MB. Save it as a JPEG.")
    try:
        with Image.open(file) as image:
            if image.width * image.height > MAX_PIXELS:  # Pillow only warns, up to twice as many
                raise Image.DecompressionBombError
            return _upright(image, file, grey, longest or max(image.size))
    except UnidentifiedImageError:
        if brand in HEIC_BRANDS:
            raise PictureError(f"{name} is a HEIC photograph. Save it as a JPEG.") from None
        raise PictureError(f"{name} is not a picture. Use a JPEG, PNG or WebP file.") from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise PictureError(f"{name} has too many pixels. Save it at a smaller size.") from None
    except (OSError, SyntaxError, ValueError) as error:  # Pillow's formats differ in what they use
        raise PictureError(f"{name} is damaged or incomplete.") from error


def _upright(image: Image.Image, file: BinaryIO, grey: bool, longest: int) -> Array:
    factor = math.ceil(max(image.size) / longest)
    wanted = max(1, image.width // factor), max(1, image.height // factor)
    image.draft("L" if grey else None, wanted)  # a JPEG is then decoded with no more than that
    if image.format == "TIFF":
        image.load()  # which turns it, and drops its tag
    turn = image.getexif().get(ExifTags.Base.Orientation)
    if image.format == "WEBP" and image.mode == "RGB" and not getattr(image, "is_animated", False):
        image = _webp(file, grey, wanted)
    factor = math.ceil(max(image.size) / longest)
    width, height = (math.ceil(side / factor) for side in image.size)
    shape = (width, height) if turn in SIDEWAYS else (height, width)
    picture = np.empty(shape if grey else (*shape, 3), np.uint8)
    stored = AS_STORED.get(turn, np.asarray)(picture)
    for top in range(0, height, STRIP_ROWS):
        bottom = min((top + STRIP_ROWS) * factor, image.height)
        strip = _opaque(image.crop((0, top * factor, image.width, bottom)))
        pixels = np.asarray(strip.convert("L" if grey else "RGB").reduce(factor))
        stored[top : top + STRIP_ROWS] = pixels if grey else pixels[..., ::-1]
    return picture


def _webp(file: BinaryIO, grey: bool, size: tuple[int, int]) -> Image.Image:
    """Pillow holds four copies of one while decoding it."""
    file.seek(0)
    mode = cv2.IMREAD_GRAYSCALE if grey else cv2.IMREAD_COLOR
    pixels = cv2.imdecode(
        np.frombuffer(file.read(), np.uint8), mode | cv2.IMREAD_IGNORE_ORIENTATION
    )
    if pixels is None:
        raise OSError("not decoded")
    pixels = resized(pixels, size)
    return Image.fromarray(pixels if grey else pixels[..., ::-1])


def _opaque(image: Image.Image) -> Image.Image:
    """With 8 bits a channel, on white paper."""
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip and not scale
        levels = np.asarray(image, np.float32)
        return Image.fromarray(cv2.convertScaleAbs(levels, alpha=SIXTEEN_TO_EIGHT_BITS))
    if image.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image
