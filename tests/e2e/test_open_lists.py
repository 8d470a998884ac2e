"""Pages that are open follow the host's choice of who reads the cut's lists."""

from playwright.sync_api import expect

from assistant.rules.audience import HOST
from tests.e2e.pressing import click
from tests.helpers.open_lists import OWN_CARD, ListsDesk, commentators_link


def test_open_pages_gain_and_lose_the_lists(site, address, visit):
    desk = ListsDesk(site)
    desk.cut()
    name, opponent = desk.names(desk.event.rounds[-1].tables[0])
    card = OWN_CARD[opponent]
    host = visit(f"{address}/signin/{site.services.store.tokens.issue(HOST)}")
    host.goto(address + desk.path)
    click(host, "Lists", "link")
    phone = visit(address + desk.link(name), width=390)
    click(phone, "Yes, that's me")
    booth = visit(address + commentators_link(site, desk.swiss_game))
    public = visit(f"{address}{desk.path}/lists/{desk[opponent].id}")

    click(host, "Open to the cut's players")
    click(phone, f"{opponent}'s lists", "link")
    phone.locator("summary", has_text=card).click()
    expect(phone.locator("details[open] .card-face")).to_contain_text(card)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390

    click(host, "Open to the commentators")
    click(booth, "All the cut's lists", "link")
    booth.locator("#cut-lists h2", has_text=f"{opponent} seed").click()
    expect(booth.locator("#corp")).to_contain_text(card)
    click(host, "Close to the cut's players")
    expect(phone.locator("#closed")).to_be_visible()
    expect(public.locator("#closed")).to_be_visible()

    click(host, "Open to everyone")
    for page in (phone, public):
        expect(page.locator("#corp")).to_contain_text(card)
    desk.load(opponent, "3 Revolving Door")
    expect(booth.locator("#corp")).to_contain_text("Revolving Door")
    site.host.post(f"/tables/{desk.swiss_game}/stream/commentary", data={"do": "end"})
    expect(booth.get_by_text("This link has been ended")).to_be_visible()

    desk.post("/rounds", do="take-back")
    for page in (phone, public):
        expect(page.locator("#closed")).to_be_visible()
        assert "Revolving Door" not in page.content()
