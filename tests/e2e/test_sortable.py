"""Sorting a table in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.helpers.sortable import Score, blueprint_of, scores
from web.server import features


@pytest.fixture
def rows(monkeypatch):
    rows, usual = scores(), list(features.blueprints())
    monkeypatch.setattr(features, "blueprints", lambda: [*usual, blueprint_of(rows)])
    return rows


def test_sorting_by_click_and_key_outlasts_an_update_and_a_reload(rows, site, address, visit):
    page = visit(f"{address}/scores", 390)
    page.wait_for_selector("main[data-live=connected]")
    names = page.locator("#scores td:first-child")

    def heading(title):
        return page.locator("#scores th").get_by_role("button", name=title)

    for title, order in [
        ("Rate", "Émile dana Zed Farah Ada"),
        ("Rate", "dana Émile Zed Farah Ada"),
        ("Name", "Ada dana Émile Farah Zed"),
        ("Average pick", "dana Farah Émile Zed Ada"),
        ("Average pick", "Zed Émile Farah dana Ada"),
    ]:
        heading(title).click()
        assert names.all_inner_texts() == order.split()
    heading("Games").press("Enter")
    assert names.all_inner_texts() == ["Émile", "dana", "Farah", "Zed", "Ada"]

    rows += [Score("Bo", 20, 0.1), *(Score(f"New {n}", 0, None) for n in range(300))]
    site.services.store.hub.notify("scores")
    expect(names).to_have_count(306)
    assert names.all_inner_texts()[:4] == ["Émile", "Bo", "dana", "Farah"]
    expect(heading("Games")).to_be_focused()
    assert page.locator("th[aria-sort]").all_inner_texts() == ["Games"]
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.get_by_role("searchbox").fill("far")
    rows.append(Score("Farouk", 50, 0.5))
    site.services.store.hub.notify("scores")
    expect(names.filter(visible=True)).to_have_text(["Farouk", "Farah"])

    page.reload()
    expect(names.nth(1)).to_have_text("Farouk")
    names.locator("img").first.click()
    expect(page.get_by_role("dialog", name="Émile").locator("img")).to_be_visible()


@pytest.mark.parametrize("by", ["sorting", "searching", "link"])
def test_rows_that_are_not_drawn_yet_are_sorted_and_found(rows, address, visit, by):
    rows += [Score(f"New {n}", 200 + n, None) for n in range(100)]
    page = visit(f"{address}/scores")
    names = page.locator("#scores td:first-child").filter(visible=True)
    expect(names).to_have_count(20)
    if by == "sorting":
        page.get_by_role("button", name="Games").click()
    elif by == "link":
        page.get_by_role("link", name="Show all 105").click()
    else:
        page.get_by_role("searchbox").press_sequentially("new 99")
    expect(names.last if by == "link" else names.first).to_have_text("New 99")
