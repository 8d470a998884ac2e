"""On a slow network a page shows before its scripts arrive, and people start to use it."""

import pytest
from playwright.sync_api import expect

from assistant.rules.audience import HOST
from tests.web.players.test_players import Club


@pytest.fixture
def slow_page(site, address, visit):
    """Opens a page whose scripts arrive only when the test says so."""
    page, waiting = visit(f"{address}/signin/{site.services.store.tokens.issue(HOST)}"), []
    Club(site).table("Sammy", "Bo", "Émile")

    def open_page(*links):
        page.goto(f"{address}/players")
        for link in links:
            page.get_by_role("link", name=link).click()
            page.wait_for_url("**/players/*")
        page.route("**/static/forms.js*", lambda route: waiting.append(route))
        with page.expect_request("**/static/forms.js*"):
            page.reload(wait_until="commit")
        return page

    def let_them_load():
        waiting.pop().continue_()

    return open_page, let_them_load


def test_a_tap_waits_and_is_then_confirmed_and_answered_once_in_place(slow_page):
    open_page, let_them_load = slow_page
    page, asked = open_page("Sammy"), []
    page.on("dialog", lambda dialog: asked.append(dialog.message))
    page.get_by_label("is the same person as").select_option(label="Bo")
    for _ in range(2):
        page.get_by_role("button", name="Merge").click()
    let_them_load()
    expect(page.get_by_role("alert")).to_contain_text("both played at the table")
    assert len(asked) == 1


def test_what_was_typed_takes_effect(slow_page):
    open_page, let_them_load = slow_page
    page = open_page()
    page.get_by_label("Find a player").fill("sam")
    let_them_load()
    expect(page.locator("#players tbody tr:visible")).to_have_count(1)
