"""What a camera has merely seen reaches nobody, through real pixels."""

import cv2
import numpy as np
import pytest

from assistant.rules.audience import PUBLIC
from scanner import Reader
from tests.helpers import playing, runoff
from tests.helpers.cameras import Camera
from web.demo.lens import Face, Lens
from web.scanning.preview import BLANK


@pytest.fixture
def camera(site):
    camera = Camera(site, lens=Lens((640, 480), 260))
    yield camera
    camera.frames.put(None)


def preview_of(site, camera, face, query):
    """With this card lying just where any other would."""
    frames = list(Lens((640, 480), 260).film([face], 8))
    camera.clears()
    camera.films(frames)
    site.host.get(f"/cameras/{camera.worker.id}/advice")
    url = f"/cameras/{camera.worker.id}/preview.jpg{query}"
    assert site.public.get(url).status_code == 401
    return cv2.imdecode(np.frombuffer(site.host.get(url).data, np.uint8), cv2.IMREAD_COLOR)


@pytest.mark.parametrize("query", ["", "?advice=1"])
@pytest.mark.parametrize("job", ["play", "closeup", "private", "off"])
def test_a_game_cameras_preview_is_the_same_whichever_card_is_hidden(site, camera, job, query):
    titles = {"13571357135713571": "Velvet Rope", "48264826482648264": "Overnight Call Centre"}
    game = playing.Playing(labels={x: playing.DEMO.require(t).id for x, t in titles.items()})
    game.send("action", side="corp", action="credit")
    table_id = site.load(game.lines)
    camera.assign(job=job)
    one, other = (preview_of(site, camera, Face(*card), query) for card in titles.items())
    drawn = [(np.abs(each.astype(int) - BLANK).max(axis=2) > 12) for each in (one, other)]
    # Only the outline is drawn, and its corners are measured to within a pixel.
    outline = np.zeros(one.shape[:2], np.uint8)
    corners = np.rint(camera.worker.preview[1][0].corners * 1.5).astype(np.int32)
    cv2.polylines(outline, [corners], True, 1, 24)
    assert all(each.any() and not each[outline == 0].any() for each in drawn)
    assert np.abs(one.astype(int) - other).mean() < 0.1
    assert Reader(titles).read(one) == Reader(titles).read(other) == []
    site.host.post(f"/tables/{table_id}/judge", data={"open": "yes"})
    shown = preview_of(site, camera, Face(*min(titles.items())), query)
    assert np.abs(shown.astype(int) - one).mean() > 10


@pytest.mark.parametrize("page", ["setup", "zones"])
def test_stopping_a_camera_is_offered_only_while_that_shows_its_picture(site, camera, page):
    table_id, url = site.load(playing.Playing().lines), f"/cameras/{camera.worker.id}/{page}"
    camera.sees()
    assert "Stop reading" in site.host.get(url).text
    site.send(table_id, {"type": "action", "side": "corp", "action": "credit"})
    assert "Stop reading" not in site.host.get(url).text
    camera.assign(job="off")
    assert "Start reading" in site.host.get(url).text


@pytest.mark.parametrize(
    "seen", ["among others", "before the draw was due", "and put away", "alone"]
)
def test_an_unrecorded_runoff_hand_does_not_pass_for_a_draw(site, camera, seen):
    game = runoff.Playing()
    ice, held, beside, drawn = map(game.label, ("Sundew", "Night Shift", "Bolt Cutters", "Pilgrim"))
    table_id = site.load(game.lines)

    def placed():
        view = site.services.store.tables.get(table_id).view(PUBLIC)
        return [each["card"] for each in view["placed"]]

    if seen not in ("among others", "alone"):
        camera.sees(held)
    if seen == "and put away":
        camera.clears()
    camera.sees(*[ice, held][: 1 + (seen == "before the draw was due")])
    if seen == "among others":
        camera.sees(held, beside)
    camera.sees(held, seconds=2.5)
    assert placed() == runoff.ids("Sundew")
    assert "Drawn for Verdant Labs" in camera.worker.question.outcome.answers
    camera.sees(drawn)
    assert placed() == runoff.ids("Sundew")
    camera.worker.answer(camera.worker.question.id, "Drawn for Verdant Labs")
    assert placed() == runoff.ids("Sundew", "Pilgrim")
