"""One frame after another."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.scenes import _capture
from scanner.faces.search import Search
from tests.helpers.face_tables import KNOWN, STRANGERS, VIEW, laid, marks


def names(reads):
    return sorted(read.card or "?" for read in reads)


def patched(frame, corners, other):
    """With the other frame's pixels round these corners."""
    mask = cv2.fillConvexPoly(np.zeros(frame.shape[:2], np.uint8), corners.astype(np.int32), 1)
    return np.where(cv2.dilate(mask, np.ones((15, 15), np.uint8))[..., None] > 0, other, frame)


def test_a_still_table_is_not_searched_again_and_keeps_its_reads(reader, monkeypatch):
    frame, rng = laid(KNOWN[:5]).frame, np.random.default_rng(0)
    first = reader.read(frame)
    monkeypatch.delattr(Search, "look_for")
    for _ in range(10):
        assert reader.read(_capture(frame.astype(np.float32), VIEW, rng)) == first


@pytest.mark.parametrize(("other", "name"), [(KNOWN[1], KNOWN[1]), (STRANGERS[0], "?")])
def test_a_card_that_is_taken_laid_or_swapped_changes_only_its_own_read(reader, other, name):
    scene, swapped = laid([KNOWN[0], *KNOWN[10:14]]), laid([other, *KNOWN[10:14]])
    rest = KNOWN[10:14]
    taken = patched(scene.frame, dict(scene.truths)[KNOWN[0]], np.uint8(70))
    assert names(reader.read(taken)) == sorted(rest)
    assert names(reader.read(scene.frame)) == sorted([KNOWN[0], *rest])
    assert names(reader.read(swapped.frame)) == sorted([name, *rest])
    assert names(reader.read(taken)) == sorted(rest)


def test_a_hand_beside_a_card_leaves_its_corners_as_they_were(reader):
    scene = laid(KNOWN[:1])
    (before,) = reader.read(scene.frame)
    reaching = cv2.circle(
        scene.frame.copy(), before.corners[2].astype(int).tolist(), 25, (120, 150, 200), -1
    )
    (after,) = reader.read(reaching)
    assert (after.corners == before.corners).all()


def test_a_new_table_is_read_at_the_same_size_and_at_another(reader):
    for seed, fov_mm in enumerate((540, 540, 300, 700, 600)):
        scene = laid(KNOWN[seed * 2 : seed * 2 + 2], replace(VIEW, fov_mm=fov_mm), seed)
        assert marks(reader, scene) == {"right": 2}


def test_cards_are_found_when_the_camera_slowly_finds_its_focus(reader):
    scene = laid(KNOWN[:6])
    for sigma in np.arange(4, 0.2, -0.1):
        reader.read(cv2.GaussianBlur(scene.frame, (0, 0), sigma))
    assert marks(reader, scene) == {"right": 6}


def test_a_card_that_is_held_up_close_is_found_after_a_table_was(reader):
    scene = laid(KNOWN[:2])
    reader.read(scene.frame)
    close = laid(KNOWN[5:6], replace(VIEW, size=(300, 400), fov_mm=90, spin_deg=5)).frame
    frame = scene.frame.copy()
    frame[:400, :300] = close
    reader.read(frame)
    assert KNOWN[5] in names(reader.read(frame))
