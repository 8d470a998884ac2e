"""Pictures that a phone aims at its cards, and why one can't be read."""

from collections import Counter

import cv2
import numpy as np
import pytest

from benchmarks.face_cases import promo
from benchmarks.hand_scenes import Hold, shown, spread
from scanner import FaceIndex
from scanner.faces.advice import trouble_with
from scanner.faces.shown import is_aimed_at, read_shown
from tests.helpers.faces import demo_cards, face_of, image_files

*KNOWN, STRANGER = list(demo_cards())[:31]
CARD, OTHER = KNOWN[-2:]
STEADY = {"blur_px": (0.6, 0.8), "motion_px": (0, 0), "glare": (0, 0), "light": (0.9, 1)}


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return FaceIndex(image_files(tmp_path_factory.mktemp("images"), KNOWN))


def names(index, frame):
    return [one.card for one in read_shown(index, frame)]


@pytest.mark.parametrize("seed", range(4))
def test_a_card_in_the_hand_is_read_and_those_on_the_table_behind_it_are_not(index, seed):
    frame = shown(face_of(KNOWN[seed]), seed, behind=[face_of(CARD), face_of(OTHER)])
    assert names(index, frame) == [KNOWN[seed]]


def test_every_copy_in_a_spread_is_read(index):
    pack = [*KNOWN[:8], KNOWN[0], KNOWN[0]]
    assert Counter(names(index, spread([face_of(x) for x in pack], 1))) == Counter(pack)


def test_a_mirrored_picture_is_read_with_the_corners_in_its_own_pixels(index):
    frame = shown(face_of(CARD), 2)
    (plain,), (mirrored,) = read_shown(index, frame), read_shown(index, frame[:, ::-1])
    x, y = plain.corners.mean(axis=0)
    assert mirrored.card == CARD
    assert np.allclose(mirrored.corners.mean(axis=0), (frame.shape[1] - 1 - x, y), atol=2)


@pytest.mark.parametrize("seed", range(4))
def test_a_card_behind_one_with_no_image_is_not_taken_for_it(index, seed):
    frame = shown(face_of(STRANGER), seed, behind=[face_of(CARD)])
    reads = read_shown(index, frame)
    assert not (len(reads) == 1 and reads[0].card and is_aimed_at(reads[0], frame))


def test_art_in_another_frame_is_not_named_since_another_card_may_share_it(index):
    other = promo(face_of(CARD)[49:255, 12:288], np.random.default_rng(0))
    assert not any(names(index, shown(other, 1, Hold(width=(0.3, 0.3), **STEADY))))


@pytest.mark.parametrize(
    ("trouble", "card", "hold"),
    [
        ("dark", CARD, {"light": (0.001, 0.001)}),
        ("blurred", CARD, {"blur_px": (16, 16)}),
        ("glare", CARD, {"glare": (200, 200)}),
        ("far", CARD, {"width": (0.065, 0.065), "tilt_deg": (0, 0)}),
        ("unknown", STRANGER, {}),
    ],
)
def test_a_picture_that_cannot_be_read_has_its_reason(index, trouble, card, hold):
    frame = shown(face_of(card), 1, Hold(**STEADY | hold))
    reads = read_shown(index, frame)
    assert not any(one.card for one in reads)
    assert trouble_with(index, frame, reads) == trouble


@pytest.mark.parametrize("shape", [(720, 1280, 3), (1, 1, 3), (3, 2000), (2000, 2)])
def test_a_plain_picture_of_any_shape_is_empty(index, shape):
    frame = np.full(shape, 128, np.uint8)
    assert read_shown(index, frame) == []
    assert trouble_with(index, frame, []) == "empty"


def test_a_card_that_is_half_hidden_by_one_of_no_known_design_is_not_taken_for_it(index):
    frame = np.full((1280, 720, 3), 90, np.uint8)
    frame[340:620, 250:450] = cv2.resize(face_of(CARD), (200, 280), interpolation=cv2.INTER_AREA)
    frame[540:959, 210:510] = promo(face_of(STRANGER)[49:255, 12:288], np.random.default_rng(0))
    assert names(index, frame) == [None]
