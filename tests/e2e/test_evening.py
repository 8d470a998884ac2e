"""The product as its users meet it: a real server, a real browser, a video for a camera."""

import json
import math
import random
import urllib.request
from urllib.parse import urlsplit

from playwright.sync_api import expect

from assistant.table.records import read_record
from benchmarks.draft_video import write_video
from benchmarks.running import api, serving, tableside
from tests.e2e.pressing import click
from tests.helpers.drafting import Drafting
from tests.web.server.test_access import swapped, troubled_draft
from web.draft import players

COUNT_CUES = """() => {
    window.cues = [];
    const play = playCue;
    playCue = (cue) => { cues.push(cue.notes.length); play(cue); };
}"""


def make_cube_and_table(host):
    click(host, "Paste your cube's list", "link")
    host.get_by_label("Name", exact=True).fill("Test cube")
    host.get_by_label("Paste its list").fill("20 Velvet Rope\n20 Night Herron\n5 Nonsense")
    click(host, "Add the list")
    expect(host.locator(".problems p").first).to_contain_text('Did you mean "Night Heron"?')
    expect(host.get_by_label("Paste its list")).to_have_value(
        "20 Velvet Rope\n20 Night Herron\n5 Nonsense"
    )
    click(host, "Fill in the demo cube")
    expect(host.get_by_label("Paste its list")).not_to_have_value(
        "20 Velvet Rope\n20 Night Herron\n5 Nonsense"
    )
    click(host, "Add the list")
    expect(host.get_by_text("Corp cards: 8 players")).to_be_visible()
    click(host, "Start: Netrunner draft", "link")
    host.get_by_label("Players, one").fill("North\nEast\nSouth\nWest")
    host.get_by_label("Each player, on opening one").check()
    host.get_by_text("House rules").click()
    host.get_by_label("Boosters a side").fill("1")
    host.get_by_label("Cards a pack").fill("5")
    click(host, "Seat the players")
    expect(host.get_by_text("Take your seats")).to_be_visible()
    return host.url


def claim_seat(host, visit):
    click(host, "Seats", "link")
    click(host, "Show the link")
    phone = visit(host.locator("dialog .link").inner_text(), width=390)
    click(phone, "Yes, this is my seat")
    expect(phone.get_by_text("Your pool")).to_be_visible()
    expect(host.get_by_text("Claimed", exact=False).last).to_be_visible()
    return phone


def test_a_draft_from_a_pasted_list_through_a_video_to_the_published_pools(visit, tmp_path):
    token = tableside("token", "judge").strip()
    with serving("serve") as (link, _):
        host = visit(link)
        table_url = make_cube_and_table(host)
        path = f"tables/{table_url.rpartition('/')[2]}"
        phone, watcher = claim_seat(host, visit), visit(table_url)
        watcher.evaluate(COUNT_CUES)

        draft = read_record(api(link, token, f"{path}/record"), "record").state.draft
        titles = {x: draft.header.card(card).title for x, card in draft.header.labels.items()}
        showings = list(players.play(draft, random.Random(2)))
        write_video(tmp_path / "draft.avi", showings, titles)
        host.goto(table_url)
        click(host, "Add one", "link")
        host.get_by_label("Or a stream's address").fill(str(tmp_path / "draft.avi"))
        click(host, "Add")
        click(host, "Go to its table", "link")
        host.get_by_label("Title or label number").fill("half typed")

        expect(watcher.get_by_text("The draft is over")).to_be_visible()
        expect(watcher.get_by_text("Pass order verified")).to_be_visible()
        expect(host.get_by_label("Title or label number")).to_have_value("half typed")
        assert set(watcher.evaluate("cues")) == {2}
        picks = [(s.seat, s.labels[0]) for s in showings if len(s.labels) == 1]
        events = map(json.loads, api(link, token, f"{path}/record").splitlines())
        assert [(e["seat"], e["label"]) for e in events if e["type"] == "pick"] == picks
        assert len(picks) == 40

        own = [titles[label] for seat, label in picks if seat == 1]
        expect(phone.locator("#pool")).to_contain_text(own[-1])
        assert not any(
            title in page.inner_text("main") for title in own for page in (host, watcher)
        )
        click(host, "Pools", "link")
        click(host, "Publish the draft")
        click(watcher, "Replay", "link")
        expect(watcher.locator(".picked").first).to_have_text(own[0])
        click(watcher, "Pools", "link")
        with watcher.expect_download() as download:
            click(watcher, "NetrunnerDB text", "link")
        assert own[0] in download.value.path().read_text(encoding="utf-8")


def test_the_demo_catches_a_pack_going_the_wrong_way(visit, home):
    with serving("demo") as (link, _):
        host = visit(link)
        expect(host.locator("#findings .violation")).to_contain_text("passed right")
        expect(host.locator(".seat.accused")).to_have_count(2)
        click(host, "Mark as settled")
        expect(host.get_by_text("Nothing to put right")).to_be_visible()
        click(host, "▶ Netrunner game", "link")
        expect(host.locator("h1")).to_have_text("Demo game")
        click(host, "Try your webcam", "link")
        expect(host.locator(".pairs img")).to_have_count(24)
        click(host, "Start a practice table")
        expect(host.get_by_text("hold a pair up")).to_be_visible()
    assert not home.exists()


def load(link, token, lines):
    table_id = json.loads(api(link, token, "tables", lines[0]))["id"]
    for event in lines[1:]:
        api(link, token, f"tables/{table_id}/events", event)
    return table_id


def centre(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_arrows_point_clockwise_for_left_and_at_the_seat_that_the_checker_expects(visit):
    token, draft = tableside("token", "judge").strip(), Drafting(seats=5)
    ends = """arrow => [0, arrow.getTotalLength()].map(length => {
        const point = arrow.getPointAtLength(length).matrixTransform(arrow.getScreenCTM());
        return [point.x, point.y];
    })"""
    with serving("serve") as (link, _):
        for booster, receiver in ((1, 2), (2, 5)):
            table_id = load(link, token, draft.lines)
            page = visit(f"{link.partition('/signin')[0]}/tables/{table_id}")
            seats = {seat: centre(page.locator(f"#seat-{seat}")) for seat in range(1, 6)}
            nearest = [
                min(seats, key=lambda seat, end=end: math.dist(seats[seat], end))
                for end in page.locator('.arrow[data-from="1"]').evaluate(ends)
            ]
            assert nearest == [1, receiver]
            assert seats[2][0] < seats[1][0] < seats[5][0]  # seat 1 sits at the bottom, facing up
            draft.plays(booster=booster)


def test_swapping_the_hidden_cards_changes_no_byte_of_a_stream():
    token, lines = tableside("token", "judge").strip(), troubled_draft().lines

    def next_message(stream):
        return b"".join(iter(stream.readline, b"\n"))

    def heard(link, lines):
        table_id = load(link, token, lines[:-8])
        paths = [f"live?page=/{page}/{table_id}" for page in ("tables", "overlay")]
        paths.append(f"api/v1/tables/{table_id}/stream")
        streams = [
            urllib.request.urlopen(f"{link.partition('signin')[0]}{p}", timeout=30) for p in paths
        ]
        messages = [next_message(stream) for stream in streams]
        for event in lines[-8:-4]:  # each is a pick, which shows on all three
            api(link, token, f"tables/{table_id}/events", event)
            messages += map(next_message, streams)
        for stream in streams:
            stream.close()
        return [message.replace(table_id.encode(), b"ID") for message in messages]

    with serving("serve") as (link, _):
        first, second = heard(link, lines), heard(link, swapped(lines))
    assert first == second
    assert len(set(first)) == 15
    assert not any(b"card_" in message for message in first)


def test_a_killed_server_loses_nothing_and_the_page_finds_it_again(visit):
    token, draft = tableside("token", "judge").strip(), Drafting()
    draft.plays(1)
    with serving("serve") as (link, process):
        table_id = load(link, token, draft.lines)
        host = visit(link)
        host.locator(f'a[href$="{table_id}"]').click()
        expect(host.locator("main")).to_have_attribute("data-live", "connected")
        process.kill()
    expect(host.locator("#offline")).to_be_visible()
    with serving("serve", "--port", urlsplit(link).port):
        expect(host.locator("#offline")).to_be_hidden()
        expect(host.locator('.seat[data-picks="1"]')).to_have_count(4)
        click(host, "Undo")
        expect(host.locator("#seat-4")).to_contain_text("0 picks")
