"""Lists change while judges have their pages open."""

from playwright.sync_api import expect

from assistant.rules.audience import HOST
from tests.e2e.pressing import click
from tests.web.decks.test_event_lists import (
    CORP,
    MENDED,
    OTHER_CORP,
    Event,
    bring,  # noqa: F401
)


def test_a_judge_is_told_of_a_replaced_list_and_asked_whose_another_is(site, bring, address, visit):  # noqa: F811
    event = Event(site, format="netrunner-standard", on="2025-06-01")
    event.load(("Ann.txt", CORP), ("Sam.txt", CORP + " (proxy)"))
    page = visit(f"{address}/signin/{site.services.store.tokens.issue(HOST)}", width=390)
    page.goto(address + event.begin("Ann"))
    expect(page.locator("#verdict")).to_contain_text("Matches")
    event.load(("Ann.txt", MENDED), ("Sam.txt", OTHER_CORP))
    expect(page.get_by_text("This list has been replaced")).to_be_visible()
    click(page, "Check against the new list")
    expect(page.locator("#verdict")).to_contain_text("missing 1 Wall, extra 1 Filler")

    click(page, "All lists", "link")
    page.get_by_label("Or it is another player's").fill("Sam B")
    click(page, "Add it")
    expect(page.locator(".entrant")).to_have_count(3)
    expect(page.get_by_text("Whose list is this?")).to_have_count(0)

    for name in ("standard_2021", ""):
        page.get_by_label("Ban list").select_option(name)
        expect(page.locator("main > .hint, #live > .hint").first).to_contain_text(
            f"List {name[-4:] or 2025}"
        )
