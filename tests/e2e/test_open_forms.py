"""A form that stays open while it, and others, change what it shows."""

import pytest
from playwright.sync_api import expect

from assistant.rules.audience import HOST
from tests.helpers.tournaments import Desk
from tests.helpers.waiting import wait_until


@pytest.fixture
def host(site, visit, address):
    def at(path):
        page = visit(f"{address}/signin/{site.services.store.tokens.issue(HOST)}")
        page.goto(address + path)
        expect(page.locator("main")).to_have_attribute("data-live", "connected")
        return page

    return at


def test_two_stream_tabs(site, host, draft):
    path, streams = f"/tables/{site.load(draft.lines)}/stream", site.services.store.streams
    first, second = host(path), host(path)

    def save(page, expected):
        with page.expect_response("**/timing"):
            page.locator("#timing button").click()
        expect(page.locator("#timing")).not_to_have_attribute("aria-busy", "true")
        assert (streams.broadcast().delay_seconds, streams.broadcast().card_seconds) == expected

    second.locator("[name=card_seconds]").fill("3")
    first.locator("[name=delay]").fill("5")
    first.locator("[name=card_seconds]").fill("7")
    save(first, (5, 7))
    expect(second.locator("[name=delay]")).to_have_value("5")
    expect(second.locator("[name=card_seconds]")).to_have_value("3")
    save(second, (5, 3))
    first.locator("[name=delay]").fill("0")  # back to what it was drawn with
    save(first, (0, 3))

    box = first.locator("[name=part][value=clock]")
    box.uncheck()
    expect(second.locator("[name=part][value=clock]")).not_to_be_checked()
    box.check()
    wait_until(lambda: streams.broadcast().parts_off == {"netrunner-draft": []})


def test_a_refusal_by_phone_shows_on_the_hosts_open_page_and_outlasts_a_rename(site, host):
    desk = Desk(site)
    desk.post(f"/players/{desk['A'].id}", on_stream="yes")
    page = host(f"{desk.path}/players/{desk['A'].id}")
    page.get_by_label("Name", exact=True).fill("Ann")
    desk.post("/me", by=desk.phone("A"), on_stream="no", pronouns="she/her")
    expect(page.locator("[name=on_stream]")).to_have_value("no")
    page.get_by_role("button", name="Save").click()
    page.wait_for_url("**/players")
    assert (desk["Ann"].on_stream, desk["Ann"].pronouns) == (False, "she/her")
