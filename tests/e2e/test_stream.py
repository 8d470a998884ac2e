"""The overlay in a real browser, as OBS and the operator meet it."""

import json
from urllib.parse import urlsplit

import pytest
from flask import get_template_attribute
from playwright.sync_api import expect

from assistant.games.destiny import DESTINY
from assistant.games.netrunner import NETRUNNER
from benchmarks.running import api, serving, tableside
from tests.helpers.drafting import Drafting
from tests.helpers.needs import shared
from tests.helpers.playing import Playing
from web.server.features import FOLDERS

LONG_NAME = "Maximiliana Featherstonehaugh-Cholmondeley of Łódź, Third of That Name"
VIDEO = {"left": 400, "top": 230, "right": 1520, "bottom": 880}
PANELS = ".air-panel, .air-cards, .scored li, .statuses span"
CUT_SHORT = """async () => {
    await document.fonts.ready;
    return [...document.querySelectorAll(".rules, .card-face")]
        .filter((box) => box.scrollHeight > box.clientHeight + 1)
        .map((box) => box.textContent);
}"""


class Studio:
    def __init__(self, link, token):
        self.link, self.token, self.address = link, token, link.partition("/signin")[0]

    def load(self, lines):
        table_id = json.loads(api(self.link, self.token, "tables", lines[0]))["id"]
        for event in lines[1:]:
            self.send(table_id, **event)
        return table_id

    def send(self, table_id, **event):
        api(self.link, self.token, f"tables/{table_id}/events", event)


def overlap(a, b):
    across = min(a["right"], b["right"]) > max(a["left"], b["left"])
    return across and min(a["bottom"], b["bottom"]) > max(a["top"], b["top"])


def assert_fit_for_air(obs):
    obs.wait_for_function("() => document.getAnimations().length == 0")
    panels = obs.locator(PANELS).evaluate_all(
        "all => all.map((x) => x.getBoundingClientRect().toJSON())"
    )
    assert len(panels) > 8
    for index, panel in enumerate(panels):
        assert 0 <= panel["left"] < panel["right"] <= 1920
        assert 0 <= panel["top"] < panel["bottom"] <= 1080
        assert not any(overlap(panel, other) for other in [VIDEO, *panels[:index]]), panel


def crowded_game():
    game = Playing(seats=[LONG_NAME, "Teo"], settings={"target": 20})
    for _ in range(9):
        game.corp.scores("Loyalty Implant Rollout")
    game.corp.installs("Night Heron", server="hq")
    game.next_turn()
    game.runner.adjusts(tags=12, credits=120, clicks=9)
    return game


def test_an_operator_runs_a_game_and_then_a_draft_on_one_address(visit):
    token, draft = tableside("token", "judge").strip(), Drafting(seats=8)
    draft.lines[0] |= {"name": LONG_NAME, "seats": [LONG_NAME] * 8}
    with serving("serve") as (link, _):
        studio = Studio(link, token)
        game_id, draft_id = studio.load(crowded_game().lines), studio.load(draft.lines)
        obs, host = visit(f"{studio.address}/overlay/featured"), visit(link)
        obs.set_viewport_size({"width": 1920, "height": 1080})
        host.goto(f"{studio.address}/tables/{game_id}/stream")
        host.get_by_label("Delay (s)").fill("0.5")
        host.get_by_label("Card stays").fill("600")
        for button in ("Save", "Show a clock", "Feature this table", "Loyalty Implant Rollout"):
            host.get_by_role("button", name=button).click()
        expect(obs.locator("#spotlight")).to_contain_text("Loyalty Implant Rollout")

        studio.send(game_id, type="rez", card="demo_night_heron", server="hq")
        expect(obs.locator("#just-played").get_by_text("Night Heron")).to_be_visible()
        assert_fit_for_air(obs)
        host.keyboard.press("s")
        expect(obs.locator(".swapped")).to_be_visible()
        assert obs.locator("#corp").bounding_box()["x"] > obs.locator("#runner").bounding_box()["x"]
        assert_fit_for_air(obs)
        studio.send(game_id, type="void", event=len(crowded_game().lines))
        expect(obs.locator("#just-played")).to_be_hidden()

        host.get_by_label("Round clock").uncheck()
        expect(obs.locator(".air-clock")).to_be_hidden()
        host.get_by_label("First", exact=True).fill("#ffcc00")
        expect(obs.locator("#corp .points")).to_have_css("background-color", "rgb(255, 204, 0)")
        host.keyboard.press("b")
        expect(obs.locator("#stage")).to_be_hidden()
        host.get_by_role("button", name="Bring the overlay back").click()

        host.goto(f"{studio.address}/stream")
        host.locator(f"#table-{draft_id}").get_by_role("button").click()
        expect(obs.get_by_text("Pass left")).to_be_visible()
        assert_fit_for_air(obs)


def test_the_file_waits_for_the_server_and_the_score_survives_a_crash(visit, tmp_path):
    token, file = tableside("token", "judge").strip(), tmp_path / "overlay.html"
    with serving("serve") as (link, _):
        studio, host = Studio(link, token), visit(link)
        table_id = studio.load(Playing().lines)
        host.goto(f"{studio.address}/tables/{table_id}/stream")
        with host.expect_download() as download:
            host.get_by_role("link", name="File for OBS").click()
        download.value.save_as(file)
        host.close()

    obs = visit(file.as_uri())
    assert obs.locator("body").inner_text() == ""
    for credits in ("6", "7"):
        with serving("serve", "--port", urlsplit(link).port) as (_, process):
            studio.send(table_id, type="action", side="corp", action="credit")
            expect(obs.locator("#corp [data-part=credits] b")).to_have_text(credits)
            expect(obs.locator("main")).to_have_attribute("data-live", "connected")
            process.kill()
        expect(obs.locator("main")).to_have_attribute("data-live", "lost")
        expect(obs.locator("#corp [data-part=credits] b")).to_have_text(credits)


@pytest.mark.parametrize("game", [NETRUNNER, DESTINY], ids=lambda game: game.id)
@pytest.mark.parametrize("which", ["demo", "downloaded"])
def test_every_cards_text_fits_its_face(visit, site, tmp_path, game, which):
    cards, sheet = site.services.store.cards, tmp_path / "faces.html"
    if which == "downloaded":
        cards.import_path(game, shared(f"cards/{game.id}"), lambda *_: None)
    with site.app.test_request_context():
        face = get_template_attribute("stream/card.html", "card_face")
        faces = [face(card, game.id) for card in getattr(cards.catalog(game), which)]
    styles = (("stream", "card"), ("stream", "frame"), (game.id, "card"))
    files = (FOLDERS[folder] / "static" / f"{name}.css" for folder, name in styles)
    links = (f'<link rel="stylesheet" href="{file.as_uri()}">' for file in files)
    sheet.write_text(
        "".join(["<!doctype html>", *links, '<body style="font-size: 20px">', *faces]), "utf-8-sig"
    )
    assert len(faces) > 50
    assert visit(sheet.as_uri()).evaluate(CUT_SHORT) == []
