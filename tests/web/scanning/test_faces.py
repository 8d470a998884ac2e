"""The index is built in the background, kept, and opened only for those who want faces."""

import threading
from contextlib import closing

import pytest

from assistant.common.errors import InputError
from assistant.rules.formats import TableFormat
from tests.helpers.cameras import Camera
from tests.helpers.faces import jpeg_of
from tests.helpers.known_faces import CARDS, add_images, names, table_of
from tests.helpers.waiting import wait_until
from web.scanning import face_indexing
from web.scanning.faces import Faces

GAME = "netrunner"
DRAFT = {"format": "netrunner-draft", "seats": list("ABCD")}
A, B, C = CARDS[:3]


class Builds:
    """Counts the real index's builds, and can hold one up half way."""

    def __init__(self, monkeypatch):
        self.count, self.go_on, real = 0, threading.Event(), face_indexing.FaceIndex
        self.go_on.set()

        def build(images, cache, progress):
            def slowly(done, total):
                progress(done, total)
                assert self.go_on.wait(120)

            self.count += 1
            return real(images, cache, slowly)

        monkeypatch.setattr(face_indexing, "FaceIndex", build)


@pytest.fixture
def builds(monkeypatch, services):
    yield (made := Builds(monkeypatch))
    made.go_on.set()


def test_with_no_images_there_is_nothing_to_wait_for(services, builds):
    faces = services.faces
    assert (faces.status(GAME).state, faces.detectors(GAME), faces.detectors("")) == (
        "none",
        [],
        [],
    )
    assert faces.wait(GAME)
    assert builds.count == 0


def test_a_detector_finds_nothing_while_it_is_prepared_and_then_follows_new_images(
    services, builds
):
    faces, frame = services.faces, table_of(A, B, C)
    builds.go_on.clear()
    add_images(faces, A, B)
    (detector,) = faces.detectors(GAME)
    wait_until(lambda: faces.status(GAME).percent == 50)
    assert (faces.status(GAME).state, detector.read(frame, 0)) == ("preparing", [])
    assert not faces.wait(GAME, 0)
    builds.go_on.set()
    faces.wait(GAME)
    assert (faces.status(GAME).state, names(detector, frame)) == ("ready", [A, B])
    add_images(faces, C)
    faces.wait(GAME)
    assert names(detector, frame) == [A, B, C]


def test_what_was_prepared_is_kept_and_is_ready_without_being_opened(services, builds):
    add_images(services.faces, A, B)
    wait_until(lambda: services.faces.status(GAME).state == "ready")
    with closing(Faces(services.store)) as later:
        status = later.status(GAME)
        assert (status.state, status.cards, builds.count) == ("ready", 2, 1)
        for _ in range(3):
            later.refresh(GAME)
            later.wait(GAME)
        assert builds.count == 2


def test_a_release_that_prepares_images_in_another_way_does_not_claim_to_be_ready(
    services, monkeypatch
):
    add_images(services.faces, A)
    services.faces.wait(GAME)
    monkeypatch.setattr(face_indexing, "METHOD", -1)
    assert Faces(services.store).status(GAME, prepare=False).state == "preparing"


def test_a_table_with_only_labels_opens_no_index(site, builds):
    site.services.faces.add_image(GAME, A, "1", jpeg_of(A))
    table_id = site.load([DRAFT | {"settings": {"faces": False}}])
    camera = Camera(site)
    camera.films([table_of(A)])
    for page in ("/", "/care", "/cameras", f"/tables/{table_id}", f"/overlay/{table_id}"):
        assert site.host.get(page).status_code == 200
    camera.frames.put(None)
    assert (camera.worker.preview[1], builds.count) == ([], 0)


def test_a_camera_carries_on_while_images_arrive_and_are_prepared(site, builds, monkeypatch):
    monkeypatch.setattr(TableFormat, "wants_faces", lambda *_: True)
    site.load([DRAFT])
    camera, faces = Camera(site), site.services.faces
    camera.films([table_of(A)])
    builds.go_on.clear()
    add_images(faces, A, B)
    wait_until(lambda: builds.count)
    camera.films([table_of(A)])
    assert camera.worker.preview[1] == []
    assert 'max="100" value="50"' in wait_until(
        lambda: faces.status(GAME).percent and site.host.get("/cards/images").text
    )
    builds.go_on.set()
    faces.wait(GAME)
    camera.films([table_of(A)] * 3)
    camera.frames.put(None)
    assert [read.card for read in camera.worker.preview[1]] == [A]


def test_a_folder_that_cannot_be_written_is_named_and_tried_again(services, home):
    (home / "faces").write_text("in the way")
    add_images(services.faces, A)
    services.faces.wait(GAME)
    status = services.faces.status(GAME)
    assert status.state == "failed" and str(home / "faces") in status.problem
    (home / "faces").unlink()
    services.faces.wait(GAME)
    assert services.faces.status(GAME).state == "ready"


@pytest.mark.parametrize("name", ["netrunner.index", "netrunner.json"])
def test_damage_to_what_was_prepared_costs_only_the_work(services, home, name):
    add_images(services.faces, A)
    services.faces.wait(GAME)
    (home / "faces" / name).write_bytes(b"\x93NUM")
    with closing(Faces(services.store)) as later:
        later.wait(GAME)
        assert names(later.detector(GAME), table_of(A)) == [A]


def test_a_file_that_is_no_image_is_refused(services):
    with pytest.raises(InputError, match="not a picture"):
        services.faces.add_image(GAME, A, "1", b"<html>")
