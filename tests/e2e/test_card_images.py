"""A folder of images from the dashboard, and faces on another computer's camera."""

from contextlib import closing

import cv2
import pytest
from playwright.sync_api import expect

from assistant.rules.audience import HOST
from assistant.rules.formats import TableFormat
from tests.helpers.faces import face_of, jpeg_of
from tests.helpers.known_faces import ART, CARDS, add_images, import_cards, known, table_of
from web.common.services import Services


def test_the_host_adds_a_folder_and_removes_a_taught_face(site, address, visit, tmp_path):
    store, faces = site.services.store, site.services.faces
    import_cards(store)
    files = {f"set {n}/01001.JPG": jpeg_of(ART["01001"]) for n in range(41)}  # over one request
    files |= {"Wall 2.0.jpg": jpeg_of(ART["01004"]), "._01002.jpg": b"x", "&amp;.jpg": b"x"}
    for name, data in files.items():
        (file := tmp_path / "cards" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
    page = visit(f"{address}/signin/{store.tokens.issue(HOST)}", width=390)
    page.get_by_role("link", name="Cards", exact=True).click()
    page.get_by_role("link", name="Get the images").click()
    page.get_by_label("Or add a folder").set_input_files(tmp_path / "cards")
    expect(page.get_by_text("Took 42 images. 1 could not be used:")).to_be_visible()
    expect(page.get_by_text("&amp;.jpg: no card is called")).to_be_visible()
    expect(page.get_by_text("2 cards are known by their faces")).to_be_visible()
    expect(page.get_by_text("2 cards with no image")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    faces.teach("netrunner", "wage", face_of(CARDS[7]), HOST)
    assert known(faces, ART["01001"], ART["01004"], CARDS[7]) == ["moat", "wall", "wage"]
    page.get_by_role("link", name="Taught faces").click()
    expect(page.get_by_role("heading", name="Déjà Wage")).to_be_visible()
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_text("None has been taught")).to_be_visible()
    assert known(faces, CARDS[7]) == []


@pytest.mark.parametrize("has_images", [True, False])
def test_another_computer_reads_faces_with_its_own_images_or_says_that_it_has_none(
    site, address, tableside, tmp_path, monkeypatch, has_images
):
    monkeypatch.setattr(TableFormat, "wants_faces", lambda *_: True)
    site.load([{"format": "netrunner-draft", "seats": list("ABCD")}])
    monkeypatch.setenv("TABLESIDE_HOME", str(tmp_path / "other"))
    with closing(Services.open(tmp_path / "other")) as other:
        add_images(other.faces, *CARDS[: 2 * has_images])
    (folder := tmp_path / "film").mkdir()
    for number in range(3):
        cv2.imwrite(str(folder / f"{number}.png"), table_of(CARDS[0]))
    token = site.services.store.passes.issue("computers", "Back room")
    said = tableside("scan", "--camera", folder, "--server", address, "--token", token).stdout
    (camera,) = site.services.cameras.all
    assert [seen.card for seen in camera.preview[1]] == CARDS[:has_images]
    assert ("`tableside cards images netrunner`" in said) != has_images
    assert ("Back room has no card images" in site.host.get("/cameras").text) != has_images
