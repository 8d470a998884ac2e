"""One picture at a time."""

from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks import face_cases
from benchmarks.scenes import _art
from scanner import FaceIndex, FaceReader
from scanner.faces.geometry import cut_out
from tests.helpers.face_tables import KNOWN, STRANGERS, VIEW, laid, marks
from tests.helpers.faces import face_of, image_files
from tests.helpers.needs import shared

EIGHT = [*KNOWN[::10][:6], KNOWN[0], KNOWN[0]]
CLOTH = np.full((9, 16, 3), 60, np.uint8)  # where only edges tell, a card must stand out
ART = np.s_[50:215, 20:280]


@pytest.mark.parametrize(
    "setup",
    [
        VIEW,
        replace(VIEW, size=(640, 360)),
        replace(VIEW, size=(2400, 1350)),
        replace(VIEW, blur_px=0.9, noise=6, glare=0.6, jpeg=60),
        replace(VIEW, tilt_deg=30, fov_mm=620, size=(1280, 720)),
    ],
)
def test_each_copy_is_named_once_at_any_size_and_turn(reader, setup):
    assert marks(reader, laid(EIGHT, setup, seed=1)) == {"right": 8}


def test_corners_run_clockwise_from_the_cards_own_top_left(reader):
    scene = laid(KNOWN[:6], seed=2)
    corners = {read.card: read.corners for read in reader.read(scene.frame)}
    for card, truth in scene.truths:
        assert np.abs(corners[card] - truth).max() < 6


def test_tokens_and_facedown_sleeves_hide_nothing_and_are_no_cards(reader):
    assert marks(reader, laid(KNOWN[5:10], seed=3, tokens=2, backs=3)) == {"right": 5}


@pytest.mark.parametrize("showing", [0.55, 0.36])
def test_cards_in_columns_are_named_and_so_are_copies_on_one_another(reader, showing):
    cards = [*KNOWN[::6][:9], *[KNOWN[1]] * 6]
    scene = laid(cards, replace(VIEW, size=(1280, 720), fov_mm=480), seed=4, showing=showing)
    assert marks(reader, scene) == {"right": 15}


def test_a_card_with_no_image_is_seen_but_not_taken_for_one_with_its_frame(reader):
    assert marks(reader, laid([*STRANGERS[:6], *KNOWN[:2]], seed=5)) == {"right": 2, "unknown": 6}


def test_other_art_is_seen_apart_and_in_a_column(reader):
    proxy = _art(np.random.default_rng(1), 300, 419, 150)
    images = [proxy, *map(face_of, KNOWN[:7])]
    for showing in (1, 0.55):
        seen = Counter()
        for seed in range(6):
            reader.reset()
            scene = laid(
                ["proxy", *KNOWN[:7]], seed=seed, images=images, showing=showing, mat=CLOTH
            )
            seen.update(marks(reader, scene))
        assert seen.pop("unknown") >= (6 if showing == 1 else 5)  # its one free edge may be faint
        assert seen == {"right": 42}


def test_a_card_that_was_cut_out_of_one_picture_is_known_in_another(reader, tmp_path):
    proxy = _art(np.random.default_rng(2), 300, 419, 150)
    cards, images = ["proxy", *KNOWN[:3]], [proxy, *map(face_of, KNOWN[:3])]
    photo = laid(cards, replace(VIEW, size=(1920, 1080)), seed=9, images=images).frame
    (unknown,) = [read for read in reader.read(photo) if read.card is None]
    cv2.imwrite(str(tmp_path / "taught.png"), cut_out(photo, unknown.corners))
    taught = FaceReader(image_files(tmp_path, KNOWN[:3]) | {"proxy": [tmp_path / "taught.png"]})
    assert marks(taught, laid(cards, seed=10, images=images)) == {"right": 4}


def test_an_image_that_is_upside_down_still_finds_its_place_in_a_column(tmp_path):
    files = image_files(tmp_path, KNOWN[:8])
    for card, (path,) in files.items():
        cv2.imwrite(str(path), cv2.rotate(face_of(card), cv2.ROTATE_180))
    assert marks(FaceReader(files), laid(KNOWN[:8], seed=19, showing=0.55)) == {"right": 8}


def test_twins_that_differ_in_their_words_are_told_apart_and_the_very_same_are_not(tmp_path):
    files = image_files(tmp_path, KNOWN[:4])
    twin = face_of(KNOWN[0]).copy()
    twin[290:385, 30:270] = 230
    for y in (315, 345, 375):
        cv2.putText(
            twin, "The other side 123", (34, y), cv2.FONT_HERSHEY_SIMPLEX, 0.75, (0, 0, 0), 2
        )
    cv2.imwrite(str(tmp_path / "twin.png"), twin)
    reader = FaceReader(files | {"twin": [tmp_path / "twin.png"], "double": files[KNOWN[1]]})
    images = [twin, face_of(KNOWN[0]), face_of(KNOWN[1])]
    scene = laid(["twin", *KNOWN[:2]], replace(VIEW, fov_mm=400), seed=11, images=images)
    assert marks(reader, scene) == {"right": 2, "unknown": 1}


def test_the_same_art_in_another_frame_is_known_on_a_table_and_close_up(reader):
    rng = np.random.default_rng(3)
    images = [face_cases.promo(face_of(card)[ART], rng) for card in KNOWN[:4]]
    assert marks(reader, laid(KNOWN[:4], seed=12, images=images)) == {"right": 4}
    reader.reset()
    close_up = replace(VIEW, size=(720, 720), fov_mm=150)
    assert marks(reader, laid(KNOWN[:1], close_up, seed=13, images=images[:1], mat=CLOTH)) == {
        "right": 1
    }


def test_a_promo_that_its_art_fills_is_known(reader):
    promo = cv2.resize(face_of(KNOWN[0])[45:280, 60:228], (300, 419), interpolation=cv2.INTER_CUBIC)
    scene = laid(KNOWN[:4], seed=17, images=[promo, *map(face_of, KNOWN[1:4])], mat=CLOTH)
    assert marks(reader, scene) == {"right": 4}


def test_far_cards_in_a_tilted_photo_are_found_after_near_ones(reader):
    cards, setup = KNOWN[::2][:26], replace(VIEW, size=(1000, 1300), fov_mm=400, tilt_deg=20)
    counted = marks(reader, laid(cards, setup, seed=18, showing=0.5))
    assert counted["right"] >= 24
    assert "wrong" not in counted


@pytest.mark.parametrize("cards", [[], KNOWN[1:5]])
@pytest.mark.parametrize("size", [(960, 540), (800, 600)])
def test_a_playmat_of_a_cards_art_is_no_card(reader, cards, size):
    scene = laid(cards, replace(VIEW, size=size), seed=14, backs=2, mat=face_of(KNOWN[0])[ART])
    assert sorted(read.card for read in reader.read(scene.frame) if read.card) == sorted(cards)


def test_a_playmat_of_a_whole_card_is_no_card_while_cards_lie_on_it(reader):
    mat = cv2.rotate(face_of(KNOWN[0]), cv2.ROTATE_90_CLOCKWISE)
    scene = laid(KNOWN[1:3], replace(VIEW, size=(840, 600)), seed=15, mat=mat)
    assert marks(reader, scene) == {"right": 2}


def test_the_boxes_that_a_playmat_has_for_cards_are_no_cards(reader):
    mat = _art(np.random.default_rng(4), 960, 540, 0)
    for left in (30, 800):
        cv2.rectangle(mat, (left, 190), (left + 116, 352), (255, 255, 255), 3)
        for y in range(225, 340, 30):
            cv2.putText(
                mat, "DECK", (left + 16, y), cv2.FONT_HERSHEY_SIMPLEX, 1, (255, 255, 255), 2
            )
    assert marks(reader, laid(KNOWN[:2], mat=mat)) == {"right": 2}


def test_a_sideways_image_keeps_its_own_top_left(tmp_path):
    sideways = cv2.rotate(face_of(KNOWN[0]), cv2.ROTATE_90_COUNTERCLOCKWISE)
    cv2.imwrite(str(tmp_path / "battlefield.png"), sideways)
    frame = cv2.copyMakeBorder(sideways, 60, 60, 60, 60, cv2.BORDER_CONSTANT, value=(90, 90, 90))
    (read,) = FaceReader({"battlefield": [tmp_path / "battlefield.png"]}).read(frame)
    assert np.abs(read.corners - [(60, 60), (479, 60), (479, 360), (60, 360)]).max() < 4


def test_a_cards_image_is_itself_a_picture_of_it(reader):
    assert [read.card for read in reader.read(face_of(KNOWN[3]))] == [KNOWN[3]]


def test_grey_frames_are_read_and_empty_or_tiny_ones_hold_nothing(reader):
    scene = laid(KNOWN[:3], seed=16)
    assert marks(reader, replace(scene, frame=scene.frame[..., 1])) == {"right": 3}
    noise = np.random.default_rng(0).integers(0, 256, (300, 400, 3), np.uint8)
    for frame in (
        np.zeros((480, 640, 3), np.uint8),
        noise,
        noise[:1, :1],
        noise[:2],
        noise[:, :40],
    ):
        assert reader.read(frame) == []
    assert FaceReader({}).read(scene.frame) == []
    with pytest.raises(ValueError, match="uint8"):
        reader.read(scene.frame.astype(float))


@pytest.fixture(scope="module")
def real_index():
    shared("cards/netrunner-images")
    images = face_cases.real_images()
    wanted = {*list(images)[::5], *(x for cards in face_cases.REAL_PHOTOS.values() for x in cards)}
    return FaceIndex({card: images[card] for card in sorted(wanted)})


@pytest.mark.parametrize(
    ("shown", "twin", "showing"),
    [
        ("viktor_1_0", "heimdall_1_0", 0.33),
        ("ichi_1_0", "ichi_2_0", 0.55),
        ("merlin", "galahad", 0.55),
    ],
)
def test_ice_that_shows_only_the_same_words_as_another_is_not_taken_for_it(shown, twin, showing):
    shared("cards/netrunner-images")
    images, setup = face_cases.real_images(), replace(VIEW, size=(1080, 900), fov_mm=380)
    scene = laid(
        [shown] * 12, setup, images=[cv2.imread(str(images[shown][0]))] * 12, showing=showing
    )
    assert not any(read.card for read in FaceReader({twin: images[twin]}).read(scene.frame))
    counted = marks(FaceReader({card: images[card] for card in (shown, twin)}), scene)
    assert counted["right"] >= 10
    assert "wrong" not in counted


def test_real_photographs(real_index):
    for photo, cards in face_cases.real_photos():
        reads = FaceReader(real_index).read(photo)
        assert sorted(read.card for read in reads if read.card) == cards
        assert len(reads) == (7 if len(cards) > 1 else 1)  # the table has three with no image


@pytest.mark.parametrize("case", face_cases.CASES[2:6], ids=lambda case: case.name)
def test_real_cards_with_no_image_get_no_name(real_index, case):
    others = [card for card in face_cases.real_images() if card not in real_index.cards]
    scene = face_cases.table(case, 1, face_cases.printings(others))
    counted = marks(FaceReader(real_index), scene)
    assert "wrong" not in counted
    assert counted["unknown"] > case.count / 4
