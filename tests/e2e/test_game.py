"""A game of Netrunner in a real browser: by video, and by keys and taps."""

import json
import re

import cv2
from playwright.sync_api import expect

from benchmarks.game_video import differences, write_game
from benchmarks.running import api, serving
from tests.helpers.playing import DEMO, Playing
from web.demo.stage import Stage
from web.games.netrunner.play import demo
from web.games.netrunner.play.players import Players


def counter(page, side, name):
    return page.locator(f"#{side}-totals [data-counter={name}]")


def test_a_whole_game_on_video_reaches_the_overlay_with_the_right_score(tableside, tmp_path, visit):
    cards, token = demo.labelled(DEMO, demo.DECKS), tableside("token", "judge").output.strip()
    players, line = (
        Players(cards, seed=12),
        demo.table_line([*map(DEMO.require, demo.IDENTITIES)], cards),
    )
    write_game(tmp_path / "game.avi", cards, players, seed=12)
    with serving("serve") as (link, _):
        table_id = json.loads(api(link, token, "tables", line))["id"]
    with serving("serve", "--camera", tmp_path / "game.avi") as (link, _):
        overlay = visit(f"{link.partition('/signin')[0]}/overlay/{table_id}", width=1920)
        expect(overlay.locator("#winner")).to_contain_text("Garnet", timeout=900_000)
        view = json.loads(api(link, token, f"tables/{table_id}"))
    assert (differences(view, players), view["findings"]) == ([], [])
    expect(overlay.locator("#runner .points b")).to_have_text(str(players.runner.points))


def test_a_game_by_keys_and_taps_with_a_correction_and_a_replay(visit):
    with serving("serve") as (link, _):
        host = visit(link)
        host.get_by_role("link", name="Netrunner game").click()
        for side, title in zip(("corp", "runner"), demo.IDENTITIES, strict=True):
            host.locator(f"[name={side}_identity]").fill(title)
        host.get_by_role("button", name="Start the game").click()
        expect(host.locator("main[data-live=connected] .desk")).to_be_visible()
        for key, clicks in (("n", "2"), ("1", "1")):
            host.keyboard.press(key)
            expect(counter(host, "corp", "clicks")).to_have_text(clicks)
        host.keyboard.press("/")
        host.keyboard.type("pop-up embassy\n")
        expect(host.locator("#findings")).to_contain_text("with 1 advancement, and needs 2")

        host.get_by_role("link", name="Add what was missed").click()
        expect(counter(host, "corp", "points")).to_have_text("0")
        host.locator('[data-at="remote1 root 0"]').click()
        host.locator("#menu").get_by_role("button", name="Advance").click()
        expect(host.locator("#findings")).to_contain_text("Nothing to put right")
        host.get_by_role("link", name="Back to the present").click()
        expect(counter(host, "corp", "credits")).to_have_text("3")

        host.get_by_text("Tablet, cameras, keys").click()
        host.get_by_role("button", name="Link for a tablet").click()
        tablet = visit(host.locator("dialog .link").inner_text(), width=820)
        runner = tablet.locator("#runner-controls")
        runner.get_by_role("button", name="Run HQ").click()
        runner.get_by_role("button", name="Jack out").click()
        runner.get_by_role("button", name="Credit", exact=True).click()
        expect(counter(host, "runner", "clicks")).to_have_text("2")
        runner.get_by_role("button", name="Undo").dblclick()  # a double tap takes back one move
        expect(counter(host, "runner", "credits")).to_have_text("5")

        host.get_by_role("button", name="Close").click()
        host.get_by_role("link", name="Replay").click()
        expect(host.locator("#step")).to_contain_text("6 of 6")
        host.wait_for_load_state()
        host.keyboard.press("ArrowLeft")
        expect(host.locator("#step")).to_contain_text("Runner ran on HQ")
        expect(host.locator(".plot")).to_have_count(2)


def test_a_zone_and_the_play_area_are_drawn_by_dragging_on_the_preview(tableside, tmp_path, visit):
    (tmp_path / "table").mkdir()
    cv2.imwrite(str(tmp_path / "table/1.png"), next(Stage(10).wait(1)))
    token = tableside("token", "judge").output.strip()
    with serving("serve") as (link, _):
        table_id = json.loads(api(link, token, "tables", Playing().line))["id"]
    with serving("serve", "--camera", tmp_path / "table") as (link, _):
        host = visit(link)
        host.goto(f"{link.partition('/signin')[0]}/tables/{table_id}")
        host.get_by_role("link", name="Set its zones").click()
        expect(host.locator("main[data-live=connected] .zones")).to_be_visible()
        box = host.locator(".zones").bounding_box()
        host.mouse.move(box["x"] + box["width"] / 10, box["y"] + box["width"] / 10)
        host.mouse.down()
        host.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["width"] * 0.3)
        host.mouse.up()
        expect(host.locator(".zones text")).to_have_text("Corp's score area")
        expect(host.locator("[name=zone]")).to_have_value("archives")
        x, y = (int(float(host.locator(".zones text").get_attribute(axis))) for axis in "xy")
        assert (abs(x - 300) < 5, abs(y - 200) < 5) == (True, True)

        host.on("dialog", lambda dialog: dialog.accept())
        host.get_by_role("button", name="Left").click()
        expect(host.locator("[name=zone]")).to_have_value("play area")
        middle = host.locator(".zones text", has_text="Middle")
        expect(middle).to_have_attribute("x", re.compile(r"^500\b"))
        host.mouse.move(box["x"] + box["width"] / 10, box["y"] + box["width"] / 10)
        host.mouse.down()
        host.mouse.move(box["x"] + box["width"] * 0.7, box["y"] + box["width"] / 2)
        host.mouse.up()
        expect(middle).to_have_attribute("x", re.compile(r"^(39|40)\d\b"))
