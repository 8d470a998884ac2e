"""Taught faces are kept, can be taken back, and tell the host nothing of anybody's deck."""

import re
from contextlib import closing

import numpy as np
import pytest

from assistant.common.errors import InputError
from assistant.rules.audience import HOST, JUDGE
from assistant.store import taught
from tests.helpers.faces import face_of, jpeg_of
from tests.helpers.known_faces import ART, CARDS, add_images, import_cards, known
from web.common.services import Services

GAME, PAGE = "netrunner", "/cards/taught"
MOAT, PROXY, OTHER_PROXY = ART["01001"], CARDS[6], CARDS[7]


@pytest.fixture
def faces(site):
    import_cards(site.services.store)
    site.services.faces.add_image(GAME, "moat", "01001", jpeg_of(MOAT))
    add_images(site.services.faces, *CARDS[1:6])
    site.services.faces.wait(GAME)
    return site.services.faces


def test_a_face_is_known_from_then_on_until_it_is_removed(site, faces):
    assert known(faces, MOAT, PROXY) == ["moat"]
    face_id = faces.teach(GAME, "wall", face_of(PROXY))
    assert faces.status(GAME).state == "ready"
    assert known(faces, MOAT, PROXY) == ["moat", "wall"]
    assert site.host.post(f"{PAGE}/{face_id}/remove").status_code == 200
    assert known(faces, MOAT, PROXY) == ["moat"]
    assert "has been removed" in site.judge.post(f"{PAGE}/{face_id}/remove").text


def test_naming_the_same_picture_again_corrects_it(faces):
    for card in ("wall", "wage"):
        faces.teach(GAME, card, face_of(PROXY))
    assert known(faces, PROXY) == ["wage"]


def test_a_backup_carries_them_to_a_running_server_and_to_another_computer(
    site, faces, tableside, tmp_path, monkeypatch
):
    face_id = faces.teach(GAME, "wall", face_of(PROXY))
    tableside("backup", backup := tmp_path / "backup.zip")
    faces.forget(face_id)
    faces.teach(GAME, "wage", face_of(OTHER_PROXY))
    assert known(faces, PROXY, OTHER_PROXY) == ["wage"]
    site.host.post("/care/restore", data={"backup": str(backup)})
    site.host.get("/care")
    assert known(faces, PROXY, OTHER_PROXY) == ["wall"]
    monkeypatch.setenv("TABLESIDE_HOME", str(tmp_path / "other"))
    tableside("restore", backup)
    with closing(Services.open(tmp_path / "other")) as other:
        assert known(other.faces, PROXY) == ["wall"]


def test_what_the_host_sees_is_the_same_whichever_card_a_judge_taught(site, faces, home):
    def seen_with(card, art):
        face_id = faces.teach(GAME, card, face_of(art), JUDGE)
        faces.wait(GAME)
        assert site.host.get(f"{PAGE}/{face_id}.jpg").status_code == 403
        assert site.judge.get(f"{PAGE}/{face_id}.jpg").mimetype == "image/jpeg"
        assert faces.images.find(GAME, "wall") is None
        pages = [site.host.get(path).text for path in (PAGE, "/cards", "/cards/images")]
        pages += re.findall(r"faces:</b>.*", site.host.get("/care").text)
        files = sorted(
            path.name for part in ("images", "faces") for path in (home / part).iterdir()
        )
        title = "Wall 2.0" if card == "wall" else "Moat"
        assert f"<h3>{title}</h3>" in site.judge.get(PAGE).text
        faces.forget(face_id)
        faces.wait(GAME)
        return [re.sub(rf"{face_id}|[\d-]+ at \d\d:\d\d", "", page) for page in pages], files

    assert seen_with("wall", PROXY) == seen_with("moat", OTHER_PROXY)


def test_the_host_sees_what_the_host_taught_and_outsiders_see_nothing(site, faces):
    face_id = faces.teach(GAME, "wall", face_of(PROXY), HOST)
    assert "Wall 2.0" in site.host.get(PAGE).text
    assert site.host.get(f"{PAGE}/{face_id}.jpg").status_code == 200
    seat = site.seat(site.load([{"format": "netrunner-draft", "seats": list("ABCD")}]), 1)
    for browser in (site.public, seat):
        assert browser.get(PAGE).status_code == 401
        assert browser.get(f"{PAGE}/{face_id}.jpg").status_code == 401
        assert browser.post(f"{PAGE}/{face_id}/remove").status_code == 401


def test_a_blank_picture_and_one_past_the_limit_are_refused(faces, services, monkeypatch):
    with pytest.raises(InputError, match="too plain"):
        faces.teach(GAME, "wall", np.full((419, 300, 3), 40, np.uint8))
    monkeypatch.setattr(taught, "MOST_TAUGHT", 1)
    faces.teach(GAME, "wall", face_of(PROXY))
    with pytest.raises(InputError, match="limit"):
        faces.teach(GAME, "wage", face_of(OTHER_PROXY))
    assert len(services.store.taught.all()) == 1
