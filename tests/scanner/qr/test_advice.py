from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from benchmarks import cases
from scanner import Reader
from scanner.qr.advice import assess
from tests.helpers.needs import shared
from tests.helpers.pixels import drawn, small_table


@cache
def scene(px_per_module=1.6, count=8, **changes):
    return cases.table(small_table(px_per_module, replace(cases.TABLE, **changes)), 1, count=count)


def assessed(frame):
    return assess(frame, Reader().read(frame))


def codes(frame):
    return [advice.code for advice in assessed(frame).advice]


def holds(region, point):
    x, y, width, height = region
    return x <= point[0] <= x + width and y <= point[1] <= y + height


@pytest.mark.parametrize("px_per_module", [1.5, 2, 3.5])
def test_a_good_picture_is_measured_and_gets_no_advice(px_per_module):
    assessment = assessed(scene(px_per_module).frame)
    assert assessment.pixels_per_module == pytest.approx(px_per_module, rel=0.05)
    assert assessment.advice == []


def test_white_paper_and_a_larger_code_get_no_advice():
    for code in (drawn("1"), *(drawn(p, 7, error="H", version=2) for p in cases.payloads(5, 1))):
        assert codes(np.pad(np.pad(code, 40, constant_values=255), 200, constant_values=70)) == []


def test_real_photographs_get_no_advice():
    shared("photos")
    assert [codes(cases.shrunk(photo, 2, seed=0).frame) for photo in cases.photographs()] == [
        []
    ] * 3


@pytest.mark.parametrize("px_per_module", [0.8, 1.1])
def test_labels_too_small_to_read_are_still_measured(px_per_module):
    assessment = assessed(scene(px_per_module).frame)
    assert assessment.pixels_per_module == pytest.approx(px_per_module, rel=0.08)
    assert [advice.message for advice in assessment.advice] == [
        "Labels are too small: lower the camera or print them at 25 mm."
    ]


@pytest.mark.parametrize("blur_px", [1.3, 2.5, 5])
def test_blur_is_named_even_when_it_hides_the_labels(blur_px):
    assert codes(scene(blur_px=blur_px).frame)[0] == "out-of-focus"


@pytest.mark.parametrize("gain", [0, 0.05, 0.2])
def test_a_dark_picture_is_named(gain):
    assert codes(cv2.convertScaleAbs(scene().frame, alpha=gain)) == ["too-dark"]


def test_a_washed_out_picture_is_named():
    assert codes(cv2.convertScaleAbs(scene().frame, beta=240))[0] == "too-bright"


def test_a_reflection_is_pointed_out():
    x, y = scene().truths[0].centre
    rows, columns = np.indices(scene().frame.shape[:2])
    lamp = 400 * np.exp(-((columns - x) ** 2 + (rows - y) ** 2) / (2 * 45**2))
    advice = assessed(np.clip(scene().frame + lamp[..., None], 0, 255).astype(np.uint8)).advice
    assert {item.code for item in advice} == {"glare"}
    assert holds(advice[0].region, (x, y))


def test_a_damaged_label_is_pointed_out():
    frame, truth = scene(3).frame.copy(), scene(3).truths[0]
    for end in (truth.corners[2], *(truth.corners + np.roll(truth.corners, 1, axis=0)) / 2):
        ends = np.array([truth.centre, (end * 4 + truth.centre) / 5]).astype(int).tolist()
        cv2.line(frame, *ends, (128, 128, 128), 13)
    [advice] = assessed(frame).advice
    assert advice.code == "unreadable"
    assert holds(advice.region, truth.centre)


def test_an_empty_table_has_no_labels_and_no_scale():
    assessment = assessed(scene(count=0).frame)
    assert assessment.pixels_per_module is None
    assert [advice.code for advice in assessment.advice] == ["no-labels"]
