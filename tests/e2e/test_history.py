"""The host looks through a cube's history, and exports a draft."""

import zipfile

from playwright.sync_api import expect

from assistant.rules.audience import HOST
from tests.e2e.pressing import click
from tests.helpers.cube_nights import Night, add_cube


def test_decks_are_let_in_and_a_dot_is_named_and_a_draft_exported(site, address, visit):
    add_cube(site.services.store)
    nights = [Night(site, name=f"Night {number}").whole() for number in (1, 2, 3)]
    for night in nights:
        night.builds(1, night.pile(1)[:2])
    for night in nights[:2]:
        night.put_away()
    page = visit(f"{address}/signin/{site.services.store.tokens.issue(HOST)}", width=390)
    page.get_by_role("navigation", name="Main").get_by_role("link", name="History").click()
    page.get_by_role("heading", name="Cube").click()
    expect(page.locator("svg.plot")).to_have_count(0)
    click(page, "Its games are over")
    expect(page.locator("#unplayed tbody tr")).to_have_count(1)
    page.locator("svg.plot").click(position={"x": 60, "y": 20})
    expect(page.locator("[data-nearest]")).to_have_text("Orbital Car Park: pick 1.0, 3 of 3")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    click(page, "Drafts", "link")
    click(page, "Night 2", "link")
    with page.expect_download() as download:
        click(page, "Export the draft", "link")
    assert download.value.suggested_filename == "Night 2.zip"
    with zipfile.ZipFile(download.value.path()) as archive:
        assert archive.namelist() == ["picks.csv", "pools.csv", "decks.csv"]
