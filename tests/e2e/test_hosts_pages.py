"""The host's own pages, in a real browser."""

import pytest
from playwright.sync_api import expect

from benchmarks.running import serving
from tests.helpers.drafting import Drafting
from web.common.network import lan_addresses

NAMES = "Bartholomew Featherstonehaugh\nChloé Wojciechowska\nEsperanza Villanueva\nDev"
BROKEN_WORDS = r"""() => {
    const broken = [];
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        for (const word of texts.currentNode.data.matchAll(/\p{L}+/gu)) {
            const range = new Range();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            const lines = new Set([...range.getClientRects()].map((box) => box.top));
            if (lines.size > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""


@pytest.fixture
def host(visit):
    with serving("serve") as (link, _):
        yield visit(link, width=390)


def test_long_names_stay_whole_on_a_phone(host, visit):
    site, form = host.url.rstrip("/"), {"style": "double-sided", "players": NAMES}
    address = site + host.request.post(f"{site}/tournaments", form=form).json()["go_to"]
    host.request.post(f"{address}/rounds", form={"do": "pair"})
    public = visit(address, width=390)
    for page, path in ((public, ""), (public, "/standings"), (host, ""), (host, "/players")):
        page.goto(address + path)
        expect(page.locator("main")).to_contain_text("Featherstonehaugh")
        assert page.evaluate(BROKEN_WORDS) == [], path
        assert page.evaluate("document.documentElement.scrollWidth") == 390, path


@pytest.mark.skipif(not lan_addresses(), reason="this computer is on no network")
def test_a_seats_dialog_lets_phones_in_by_keyboard_and_then_shows_the_code(host, visit):
    site = host.url.rstrip("/")
    table_id = host.request.post(f"{site}/api/v1/tables", data=Drafting().lines[0]).json()["id"]
    host.goto(f"{site}/tables/{table_id}/seats")
    host.get_by_role("button", name="Show the link").first.press("Enter")
    expect(host.locator("dialog").get_by_text("Let phones connect")).to_be_focused()
    host.keyboard.press("Enter")
    expect(host.get_by_alt_text("QR code of the link")).to_be_visible()
    link = host.locator("dialog .link").inner_text()
    assert link.startswith(f"http://{lan_addresses()[0]}:")
    expect(visit(link, width=390).get_by_text("Go on to the secure page")).to_be_visible()
