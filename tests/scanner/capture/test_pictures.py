import io

import cv2
import numpy as np
import pytest
from PIL import Image

from scanner import Reader
from scanner.capture.pictures import PictureError, decode_picture, load_picture
from tests.helpers.pixels import drawn, payloads_of

CODE = np.pad(drawn("7"), ((0, 0), (0, 60)), constant_values=255)  # wider than it is high
ORIENTATION_TAG = 0x0112
STORED_AS = {
    1: CODE,
    2: CODE[:, ::-1],
    3: CODE[::-1, ::-1],
    4: CODE[::-1],
    5: CODE.T,
    6: np.rot90(CODE),
    7: CODE[::-1, ::-1].T,
    8: np.rot90(CODE, -1),
}


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


@pytest.mark.parametrize("orientation", STORED_AS)
def test_a_photograph_is_turned_the_way_its_exif_says(orientation):
    exif = Image.Exif()
    exif[ORIENTATION_TAG] = orientation
    picture = decode_picture(saved(Image.fromarray(STORED_AS[orientation]), "JPEG", exif=exif))
    assert ((picture[..., 0] > 128) == (CODE > 128)).all()
    assert payloads_of(Reader().read(picture)) == ["7"]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP"])
@pytest.mark.parametrize("orientation", [1, 3, 6, 7])
def test_a_grey_or_smaller_copy_is_the_same_picture(kind, orientation):
    exif = Image.Exif()
    exif[ORIENTATION_TAG] = orientation
    large = Image.fromarray(STORED_AS[orientation].repeat(6, 0).repeat(6, 1)).convert("RGB")
    photo = saved(large, kind, exif=exif)
    grey = decode_picture(photo, grey=True)
    assert ((grey[3::6, 3::6] > 128) == (CODE > 128)).all()
    small = decode_picture(photo, longest=3 * max(CODE.shape))
    assert small.shape[:2] == (3 * CODE.shape[0], 3 * CODE.shape[1])
    assert ((small[1::3, 1::3, 0] > 128) == (CODE > 128)).all()


def test_a_file_with_a_non_ascii_name_loads_as_bgr(tmp_path):
    path = tmp_path / "Tāo の deck.png"
    path.write_bytes(saved(Image.new("RGB", (3, 2), (10, 20, 30))))
    assert load_picture(path).tolist() == [[[30, 20, 10]] * 3] * 2


@pytest.mark.parametrize("channels", [2, 4])
def test_what_is_transparent_is_white(channels):
    black_ink = np.dstack([np.zeros_like(CODE)] * (channels - 1) + [255 - CODE])
    assert (decode_picture(saved(Image.fromarray(black_ink))) == CODE[..., None]).all()


@pytest.mark.parametrize("shape", [(2, 2), (2, 2, 3)])
def test_sixteen_bits_are_scaled_and_not_clipped(shape):
    data = cv2.imencode(".png", np.full(shape, 100 * 257, np.uint16))[1].tobytes()
    picture = decode_picture(data)
    assert picture.dtype == np.uint8
    assert picture.tolist() == [[[100] * 3] * 2] * 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"3x Sure Gamble\n", "is not a picture"),
        (b"\0\0\0\x18ftypheic" + bytes(30), "HEIC"),
        (saved(Image.fromarray(CODE), "JPEG")[:-300], "damaged or incomplete"),
        (b"P5 60000 60000 255 ", "too many pixels"),
    ],
    ids=["empty", "text", "HEIC", "cut short", "huge"],
)
def test_an_unusable_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(PictureError, match=cause):
        decode_picture(data)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(PictureError, match=r"deck\.jpg does not exist"):
        load_picture(tmp_path / "deck.jpg")
    with pytest.raises(PictureError, match="is a folder"):
        load_picture(tmp_path)
