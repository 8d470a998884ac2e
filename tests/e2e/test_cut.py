"""Sixteen players, from sign-up to the export, with a top 4 that needs its second final."""

import json

from playwright.sync_api import expect

from benchmarks.running import serving
from tests.e2e.pressing import click

NAMES = [f"Player {letter}" for letter in "ABCDEFGHIJKLMNOP"]


def wins(host, name):
    button = host.locator(".winner", has_text=name)
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")


def pair_next(host, name, button="Pair the next round"):
    with host.expect_navigation():
        click(host, button)
    expect(host.locator("#clock h2")).to_contain_text(name)


def phone_of(visit, host, address, name):
    host.goto(f"{address}/players")
    click(host.locator(".roster li", has_text=name), "Show link")
    phone = visit(host.locator("dialog .link").inner_text(), width=390)
    click(phone, "Yes, that's me")
    host.goto(address)
    return phone


def test_a_top_four_with_a_second_final(visit):
    with serving("serve") as (link, _):
        host = visit(link)
        click(host, "Tournaments", "link")
        click(host, "New tournament", "link")
        host.get_by_label("Players, one").fill("\n".join(NAMES[1:]))
        host.get_by_label("Double-sided Swiss").check()
        click(host, "Create the tournament")
        click(host, "Let players sign up from their phones")
        address = host.url
        wall, phone = visit(f"{address}/wall"), visit(address, width=390)
        phone.get_by_label("Your name").fill(NAMES[0])
        click(phone, "Sign me up")
        expect(wall.locator(".names li")).to_have_count(16)

        # Whoever is earlier in the alphabet wins, so the player with the phone never loses.
        for number, button in enumerate(["Pair round 1", *["Pair the next round"] * 3], 1):
            pair_next(host, f"Round {number}", button)
            expect(host.locator(".game-row")).to_have_count(16)
            for game in host.locator(".game-row").all():
                name = min(text[:8] for text in game.locator(".winner").all_inner_texts())
                wins(game, name)

        host.get_by_label("Elimination").select_option("double")
        pair_next(host, "Cut, round 1", "Make the cut")
        first, fourth, second, third = (t[:8] for t in host.locator(".winner").all_inner_texts())
        overlay = visit(address.replace("/tournaments/", "/overlay/tournament/") + "/bracket")
        other_phone = phone_of(visit, host, address, fourth)
        expect(other_phone.locator("#now")).to_contain_text(f"{first} chooses a side")
        click(phone, "Runner")
        expect(other_phone.locator("#now")).to_contain_text("You are the Corp")
        click(host.locator(".proposal"), "Corp")
        expect(host.locator(".proposal")).to_have_count(0)
        click(phone, "I won")
        click(other_phone, "I lost")
        wins(host, third)

        # That was a slip, and it is found only after the next round is paired.
        pair_next(host, "Cut, round 2")
        click(host, "Cut, round 1", "link")
        expect(host.locator("#earlier")).to_be_visible()
        wins(host, second)
        expect(phone.locator("#now")).to_contain_text(f"Table 3 against {second}")
        expect(phone.locator("#now")).to_contain_text("You are the Corp")
        click(host, "Cut, round 2", "link")
        expect(host.locator("#clock")).to_be_visible()
        wins(host, first)
        wins(host, fourth)
        pair_next(host, "Cut, round 3")
        expect(phone.locator("#now")).to_contain_text("You are still in the cut")
        wins(host, fourth)
        pair_next(host, "Final")
        wins(host, fourth)
        pair_next(host, "Second final")
        for screen in (host, wall, phone, overlay):
            expect(screen.locator("#bracket-7.live")).to_contain_text(fourth)
        assert 0 < phone.locator("#bracket-7").bounding_box()["x"] < 200  # scrolled to it
        click(other_phone, "I won")
        click(phone, "I lost")
        expect(wall.locator(".wall-champion")).to_have_text(f"Champion {fourth}")
        expect(overlay.locator("#bracket-7 .won")).to_contain_text(fourth)

        click(host, "Standings and exports", "link")
        with host.expect_download() as download:
            click(host, "Export for AlwaysBeRunning", "link")
        results = json.loads(download.value.path().read_bytes())
        places = [(each["name"], each["seed"]) for each in results["eliminationPlayers"]]
        assert places == [(fourth, 4), (first, 1), (second, 2), (third, 3)]
        assert [len(games) for games in results["rounds"]] == [8, 8, 8, 8, 2, 2, 1, 1, 1]
