"""Preparing images once, and keeping the work."""

import shutil

import cv2
import numpy as np
import pytest

from scanner import FaceIndex, FaceReader
from scanner.faces import prepared
from tests.helpers.face_tables import KNOWN, laid, marks
from tests.helpers.faces import demo_cards, face_of, image_files

THREE = KNOWN[:3]


@pytest.fixture
def worked_on(monkeypatch):
    names, prepare = [], prepared.prepare
    monkeypatch.setattr(prepared, "prepare", lambda path: names.append(path.stem) or prepare(path))
    return names


def test_a_missing_damaged_or_blank_image_is_named_and_the_rest_work(tmp_path):
    files = image_files(tmp_path, THREE)
    (tmp_path / "cut.jpg").write_bytes(files[THREE[0]][0].read_bytes()[:900])
    cv2.imwrite(str(tmp_path / "blank.png"), np.full((419, 300), 200, np.uint8))
    cv2.imwrite(
        str(tmp_path / "grey.jpg"),
        np.vstack([face_of(KNOWN[9])[:90], np.full((329, 300, 3), 128, np.uint8)]),
    )
    bad = {
        "grey.jpg": "damaged",
        "cut.jpg": "damaged",
        "gone.jpg": "does not exist",
        "blank.png": "too plain",
    }
    index = FaceIndex(files | {name: [str(tmp_path / name)] for name in bad})
    assert len(index.problems) == 4
    for name, why in bad.items():
        assert name in index.problems[tmp_path / name]
        assert why in index.problems[tmp_path / name]
    assert marks(FaceReader(index), laid(THREE)) == {"right": 3}


def test_only_new_or_changed_images_are_prepared_again_even_in_another_folder(tmp_path, worked_on):
    kept, files = tmp_path / "kept", image_files(tmp_path / "here", THREE)
    FaceIndex(files, kept)
    moved = image_files(tmp_path / "there", KNOWN[:4])
    shutil.copy(image_files(tmp_path, KNOWN[4:5])[KNOWN[4]][0], moved[KNOWN[0]][0])
    worked_on.clear()
    index = FaceIndex(moved, kept)
    assert worked_on == [KNOWN[0], KNOWN[3]]
    assert marks(FaceReader(index), laid(KNOWN[1:4])) == {"right": 3}


def test_what_is_kept_names_no_card_and_forgets_a_removed_image(tmp_path):
    kept, files = tmp_path / "kept", image_files(tmp_path, THREE)
    FaceIndex(files, kept)
    assert not any(card.encode() in kept.read_bytes() for card in THREE)
    FaceIndex({THREE[0]: files[THREE[0]]}, kept)
    assert len(np.load(kept)) == 1


def test_work_that_was_stopped_goes_on_from_there(tmp_path, worked_on):
    def stop_at_two(done, total):
        assert total == 3
        if done == 2:
            raise InterruptedError

    kept, files = tmp_path / "kept", image_files(tmp_path, THREE)
    with pytest.raises(InterruptedError):
        FaceIndex(files, kept, stop_at_two)
    FaceIndex(files, kept)
    assert worked_on == THREE


@pytest.mark.parametrize("length", [0, 5, 200, 50_000])
def test_a_kept_file_that_was_cut_short_is_made_again(tmp_path, length):
    kept, files = tmp_path / "kept", image_files(tmp_path, THREE)
    FaceIndex(files, kept)
    whole = kept.read_bytes()
    kept.write_bytes(whole[:length])
    assert FaceIndex(files, kept).cards == THREE
    assert kept.read_bytes() == whole


def test_two_indexes_hold_one_copy_of_what_they_share(tmp_path):
    images = image_files(tmp_path, list(demo_cards())[:2])
    first, second = (FaceIndex(images, tmp_path / "cache") for _ in range(2))
    assert [id(face) for face in first.faces] == [id(face) for face in second.faces] != []
