"""The host tidies up the players, their seasons and the cubes."""

import pytest
from playwright.sync_api import expect

from assistant.rules.audience import HOST
from tests.e2e.pressing import click
from tests.web.players.test_players import ROPES, Club
from tests.web.seasons.test_seasons import won_by


@pytest.mark.parametrize("width", [1366, 390])
def test_a_player_is_found_merged_and_renamed_and_open_pages_follow(site, address, visit, width):
    club = Club(site)
    table_id = club.table("Sammy", "Bo", "Émile")
    desk = club.tournament("Sam", "Bo", Sam=ROPES)
    standings = visit(f"{address}{desk.path}/standings")
    page = visit(f"{address}/signin/{site.services.store.tokens.issue(HOST)}", width=width)
    page.get_by_role("navigation", name="Main").get_by_role("link", name="Players").click()
    page.get_by_label("Find a player").fill("sam")
    expect(page.locator("#players tbody tr:visible")).to_have_count(2)
    click(page, "Sammy", "link")
    page.get_by_label("is the same person as").select_option(label="Bo")
    click(page, "Merge")
    expect(page.get_by_role("alert")).to_contain_text("both played at the table")
    page.get_by_label("is the same person as").select_option(label="Sam")
    click(page, "Merge")
    expect(page.locator("h1")).to_have_text("Sam")
    page.get_by_label("Name", exact=True).fill("Samira")
    click(page, "Rename")
    expect(page.locator("h1")).to_have_text("Samira")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    expect(standings.locator("main")).to_contain_text("Samira")
    assert club.seats(table_id) == ["Samira", "Bo", "Émile"]


def test_a_cube_is_renamed_put_away_and_brought_back(site, address, visit):
    form = {"game": "netrunner", "name": "Cube", "list": "4 Velvet Rope"}
    cube = site.host.post("/collections", data=form).json["go_to"]
    page = visit(f"{address}/signin/{site.services.store.tokens.issue(HOST)}", width=390)
    page.goto(address + cube)
    page.get_by_label("Call it").fill("Old cube")
    click(page, "Rename")
    expect(page.locator("h1")).to_have_text("Old cube")
    click(page, "Put away")
    expect(page.get_by_text("This is put away")).to_be_visible()
    page.goto(f"{address}/collections")
    page.get_by_text("1 put away").click()
    click(page, "Old cube", "link")
    click(page, "Bring back")
    expect(page.get_by_role("button", name="Put away")).to_be_visible()


def test_a_regulars_older_events_are_fetched_to_be_sorted(site, address, visit, monkeypatch):
    monkeypatch.setattr("web.players.pages.EVENTS_SHOWN", 1)
    won_by(site, "Ada", "Bo", "2026-01-10")
    won_by(site, "Bo", "Ada", "2026-02-10")
    page = visit(f"{address}/signin/{site.services.store.tokens.issue(HOST)}")
    page.goto(f"{address}/players/{Club(site).id('Ada')}")
    dates = page.locator("#events td:nth-child(2)")
    expect(dates).to_have_text(["2026-02-10"])
    page.locator("#events").get_by_role("button", name="Place").click()
    expect(dates).to_have_text(["2026-01-10", "2026-02-10"])


def test_a_season_is_made_followed_by_a_player_changed_and_removed(site, address, visit):
    first, second = won_by(site, "Ada", "Bo"), won_by(site, "Cy", "Bo", "2026-02-10")
    host = visit(f"{address}/signin/{site.services.store.tokens.issue(HOST)}", width=390)
    click(host, "Seasons", "link")
    click(host, "New season", "link")
    host.get_by_label("Name").fill("Spring")
    host.get_by_label("2026-01-10").check()
    click(host, "Make the season")
    expect(host.locator("h1 + .chips")).to_have_text("1 tournament")

    phone = visit(address + first.path, width=390)
    phone.get_by_role("link", name="Season", exact=True).click()
    names = phone.locator("#season td:nth-child(2)")
    expect(names).to_have_text(["Ada", "Bo"])
    host.goto(f"{address}{second.path}/standings")
    click(host, "Add it to Spring")
    expect(names).to_have_text(["Ada", "Cy", "Bo"])
    expect(phone.locator("#race")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == 390

    click(host, "Change this season", "link")
    host.get_by_label("2026-01-10").uncheck()
    click(host, "Save")
    expect(names).to_have_text(["Cy", "Bo"])
    click(host, "Change this season", "link")
    click(host, "Remove the season")
    expect(host.get_by_text("There is no season yet")).to_be_visible()
