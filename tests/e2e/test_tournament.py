"""An evening from sign-up to champion, on one laptop, a wall and two phones."""

import json
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from benchmarks.running import api, serving
from tests.e2e.pressing import click

A_DAY_FAST = "const now = Date.now; Date.now = () => now() + 86400000;"


def wins(host, name):
    host.locator(".winner", has_text=name).click()
    expect(host.locator(".table-card .chip.good")).to_contain_text(f"{name} won")


def test_an_evening_from_sign_up_to_champion(visit, tableside):
    token = tableside("token", "judge").output.strip()
    with serving("serve") as (link, process):
        host = visit(link)
        click(host, "Tournaments", "link")
        click(host, "New tournament", "link")
        host.get_by_label("Name", exact=True).fill("Club night")
        host.get_by_label("Players, one").fill("Ann")
        host.get_by_label("Single-sided Swiss").check()
        click(host, "Create the tournament")
        click(host, "Let players sign up from their phones")
        address = host.url
        wall = visit(f"{address}/wall")

        phones = {"Bea": visit(address, width=390)}
        phones["Bea"].get_by_label("Your name").fill("Bea")
        phones["Bea"].get_by_label("on stream?").select_option("no")
        click(phones["Bea"], "Sign me up")
        expect(wall.locator(".names")).to_contain_text("Bea")
        host.get_by_label("This tournament").get_by_role("link", name="Players").click()
        click(host, "Show link")
        phones["Ann"] = visit(host.locator("dialog .link").inner_text(), width=390)
        phones["Ann"].add_init_script(A_DAY_FAST)
        click(phones["Ann"], "Yes, that's me")
        expect(phones["Ann"].locator("#now")).to_contain_text("You're in, Ann")
        host.goto(address)
        click(host, "Pair round 1")

        # Two arrive late, and are given a table of their own.
        expect(host.get_by_text("Bea declined to be on stream")).to_be_visible()
        host.get_by_label("This tournament").get_by_role("link", name="Players").click()
        host.get_by_label("Names, one").fill("Cal\nDev")
        click(host, "Add")
        expect(host.locator(".roster li")).to_have_count(4)
        host.goto(address)
        host.locator("select[name=player]").select_option(label="Cal")
        host.locator("select[name=opponent]").select_option(label="Dev")
        click(host, "Change")
        expect(wall.locator(".pairings tbody tr")).to_have_count(2)

        host.get_by_text("Deck check, extra time and more").first.click()
        host.get_by_label("Extra minutes").first.fill("20")
        click(host, "Extend")
        expect(phones["Ann"].locator(".clock")).to_have_text("60:00")
        click(host, "Start the clock")
        expect(phones["Ann"].locator(".clock")).to_have_text(re.compile(r"^5\d:\d\d"))
        process.kill()

    with serving("serve", "--port", urlsplit(link).port):
        click(phones["Ann"], "I won")
        expect(phones["Bea"].locator("#now")).to_contain_text("Ann says: Ann won")
        expect(wall.locator(".wall-top .clock")).to_have_text(re.compile(r"^3\d:\d\d"))
        click(phones["Bea"], "I lost")
        expect(wall.locator(".standings tbody tr").first).to_contain_text("Ann 3")

        # The other table is tracked, and is still playing at time.
        other_table = host.locator(".table-card").last
        runner = other_table.locator(".winner").last.inner_text().split()[0]
        click(other_table, "Track this game")
        host.wait_for_url(re.compile("/tables/"))
        events = f"tables/{host.url.rpartition('/')[2]}/events"
        api(link, token, events, {"type": "adjust", "side": "runner", "counter": "points", "by": 2})
        host.goto(address)
        expect(wall.locator(".at-time")).to_be_hidden()
        host.get_by_text("Set the clock").click()
        host.get_by_label("Minutes left").fill("0")
        click(host, "Set")
        expect(wall.locator(".at-time")).to_be_visible()
        click(host, "Call time at the tracked games")
        expect(host.get_by_text("Tracked, 0–2, time called")).to_be_visible()
        for _ in range(2):
            api(link, token, events, {"type": "end_turn"})
        expect(host.locator(".proposal")).to_contain_text(f"Tracked: {runner} won")
        click(host, "Accept")

        click(host, "Make the cut")
        expect(host.locator(".table-card")).to_have_count(1)
        overlay = visit(address.replace("/tournaments/", "/overlay/tournament/"))
        wins(host, runner)
        wins(host, "Ann")  # the first tap was a slip
        expect(wall.locator(".wall-champion")).to_have_text("Champion Ann")
        expect(overlay.locator(".event-champion")).to_contain_text("Ann")
        click(host, "Standings and exports", "link")
        with host.expect_download() as download:
            click(host, "Export for AlwaysBeRunning", "link")
        results = json.loads(download.value.path().read_bytes())
        assert [player["name"] for player in results["eliminationPlayers"]] == ["Ann", runner]


def test_a_crowded_wall_shows_everyone_a_page_at_a_time(visit):
    names = [f"Player {number:03}" for number in range(100)]
    with serving("serve") as (link, _):
        wall, site = visit(link), link.partition("/signin")[0]
        form = {"style": "single-sided", "players": "\n".join(names)}
        address = site + wall.request.post(f"{site}/tournaments", form=form).json()["go_to"]
        wall.request.post(f"{address}/rounds", form={"do": "pair"})
        wall.clock.install()
        wall.goto(f"{address}/wall")
        seen = set()
        for _ in names:  # there can't be more pages than that
            shown = wall.locator(".seating li:not([hidden]) span").all_inner_texts()
            assert len(shown) < len(names)
            seen.update(shown)
            if len(seen) == len(names):
                break
            wall.clock.fast_forward(8000)
        assert seen == set(names)
