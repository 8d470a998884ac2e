"""A draft's questions about typed cards, answered in a browser."""

from playwright.sync_api import expect

from assistant.rules.audience import HOST
from tests.helpers.drafting import Drafting
from tests.helpers.waiting import wait_until
from tests.web.draft.test_entry import cards, with_sides


def as_host(site, address, visit, path):
    page = visit(f"{address}/signin/{site.services.store.tokens.issue(HOST)}")
    page.goto(address + path)
    return page


def as_seat(site, address, visit, table_id, seat):
    page = visit(address + site.link(table_id, seat), width=390)
    page.locator("main form button").click()
    expect(page.get_by_role("heading", name="Type a pick")).to_be_visible()
    return page


def test_the_host_registers_a_short_pack_only_by_answering(site, address, visit):
    table_id = site.load(with_sides().lines)
    page = as_host(site, address, visit, f"/tables/{table_id}/packs")
    page.get_by_text("Type a pack instead").click()
    page.get_by_label("Titles or label numbers").fill(" ".join(cards(1, 1, 9)))
    page.get_by_role("button", name="Register pack").click()
    expect(page.get_by_text("9 of 10 cards were typed.")).to_be_visible()
    expect(page.get_by_label("Titles or label numbers")).to_have_value(" ".join(cards(1, 1, 9)))
    page.get_by_role("button", name="Register 9 cards as a pack").click()
    expect(page.locator(".figure")).to_contain_text("1 of 8 packs")
    expect(page.get_by_label("Titles or label numbers")).to_have_value("")


def test_a_question_about_a_queued_title_loses_neither_it_nor_the_next(site, address, visit):
    table_id = site.load(with_sides().lines)
    page = as_seat(site, address, visit, table_id, 1)
    expect(page.locator("#scanner")).to_have_attribute("data-waiting", "0")
    page.context.set_offline(True)
    for title in ("card_b2s1c0", "card_b1s4c0"):
        page.get_by_label("Title or label number").fill(title)
        page.keyboard.press("Enter")
    page.context.set_offline(False)
    expect(page.get_by_text("is a Runner card, and this is a Corp booster")).to_be_visible()
    page.get_by_role("button", name="It is a pick").click()
    tables = site.services.store.tables
    wait_until(lambda: len(tables.get(table_id).events) == 2)
    assert [event.card for event in tables.get(table_id).events] == ["card_b2s1c0", "card_b1s4c0"]


def test_a_seat_says_that_two_entries_are_one_card(site, address, visit):
    draft = Drafting(said=None)
    draft.copies("Velvet Rope", "b1s1c9", "b1s4c9")
    draft.send(type="pick", seat=1, label=draft.types(1, opener=1), own=True)
    page = as_seat(site, address, visit, site.load(draft.lines), 1)
    expect(page.get_by_text("2 in all")).to_be_visible()
    page.get_by_role("button", name="One card").click()
    expect(page.get_by_text("1 in all")).to_be_visible()


def test_the_host_says_that_a_booster_went_unscanned(site, address, visit):
    draft = Drafting(said=(), boosters=3)
    draft.lines[1:] = draft.lines[:0:-1]
    draft.plays(), draft.plays(1, 2, 3, booster=3)
    page = as_host(site, address, visit, f"/tables/{site.load(draft.lines)}")
    expect(page.get_by_text("Is this really booster 3?")).to_be_visible()
    page.get_by_role("button", name="Booster 2 went unscanned").click()
    expect(page.get_by_text("Nothing to put right.")).to_be_visible()
    expect(page.locator(".middle")).to_contain_text("3/8")
