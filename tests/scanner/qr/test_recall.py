"""The recall targets on a few seeds. `python -m benchmarks.reading` measures them on many."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from benchmarks import cases
from benchmarks.cases import HARSH, TABLE, at_scale
from tests.helpers.needs import shared
from tests.helpers.pixels import recall, small_table


@cache
def tables(setup, px_per_module, known=0):
    return [cases.table(at_scale(setup, px_per_module), seed, known) for seed in (1, 2)]


@pytest.mark.parametrize(
    ("setup", "px_per_module", "known", "target"),
    [
        pytest.param(TABLE, 1.5, 0, 0.99, id="any label at 1.5"),
        pytest.param(TABLE, 1.2, 0, 0.80, id="any label at 1.2"),
        pytest.param(HARSH, 2.0, 0, 0.95, id="any label, harsh, at 2.0"),
        pytest.param(TABLE, 1.0, 1000, 0.97, id="known labels at 1.0"),
        pytest.param(HARSH, 1.5, 1000, 0.90, id="known labels, harsh, at 1.5"),
    ],
)
def test_a_table_of_45_labels_is_read(setup, px_per_module, known, target):
    assert recall(tables(setup, px_per_module, known)) >= target


@pytest.mark.parametrize("effect", [cases.sharpened, cases.mirrored, cases.distorted])
def test_what_a_camera_does_to_its_picture_costs_few_labels(effect):
    assert recall(map(effect, tables(TABLE, 1.5, 0))) >= 0.97


def test_known_labels_are_recognised_in_a_mirror():
    assert recall(map(cases.mirrored, tables(TABLE, 1.0, 1000))) >= 0.97


def test_a_table_is_read_from_40_degrees():
    tilted = at_scale(replace(TABLE, tilt_deg=40), 2.2)
    assert recall([cases.table(tilted, seed=3, count=30)]) >= 0.95


@pytest.mark.parametrize("level", "LMQ")
def test_every_error_level_is_read_where_libraries_fail(level):
    setup = small_table(1.4, replace(TABLE, error=level))
    assert recall([cases.table(setup, seed=4, count=8)]) == 1


@pytest.mark.parametrize("px_per_module", [2, 3, 5, 8, 12])
def test_a_blurred_close_up_is_read(px_per_module):
    setup = replace(TABLE, size=(1280, 1280), label_mm=40, spin_deg=20, supersample=1)
    setup = replace(setup, fov_mm=1280 * 40 / 25 / px_per_module, blur_px=0.55 * px_per_module)
    assert recall([cases.table(setup, seed=5, count=1)]) == 1


def test_labels_under_the_edge_of_a_shadow_are_read():
    scene = cases.table(small_table(3), seed=6, count=8)
    light = np.ones(scene.frame.shape, np.float32)
    for truth in scene.truths:
        cv2.circle(light, truth.corners[2].astype(int).tolist(), 42, (0.45,) * 3, -1)
    shaded = scene.frame * cv2.GaussianBlur(light, (0, 0), 3)
    assert recall([replace(scene, frame=shaded.astype(np.uint8))]) == 1


@pytest.mark.parametrize(("setup", "px_per_module"), [(TABLE, 1.0), (HARSH, 1.5)])
def test_a_foreign_label_is_never_taken_for_any_of_its_twins(setup, px_per_module):
    for scene in tables(setup, px_per_module, 1000):
        shown = {truth.payload for truth in scene.truths}
        changed = {p[:i] + d + p[i + 1 :] for p in shown for i in range(17) for d in "0123456789"}
        twins = sorted(changed - shown)
        assert recall([replace(scene, known=twins)]) < 0.9  # so the rest went to the matcher
        assert recall([replace(scene, known=[*twins, *shown])]) >= 0.9


def test_real_photographs_are_read_as_they_are_and_at_webcam_size():
    shared("photos")
    photos = list(cases.photographs())
    assert recall(photos) == 1
    assert recall(cases.shrunk(photo, 1.5, seed=7) for photo in photos) >= 0.97
