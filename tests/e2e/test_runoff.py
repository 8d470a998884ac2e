"""A game of Runoff from set-up to its score: drawn frames, a real server and a real browser."""

from playwright.sync_api import expect

from assistant.labels.payloads import badge
from assistant.rules.audience import HOST
from tests.helpers.cameras import Camera
from tests.helpers.runoff import CARDS
from web.demo.lens import Lens


def press(place, name):
    place.get_by_role("button", name=name).first.click()


def set_up(host, address):
    host.goto(f"{address}/runoff/new")
    host.get_by_label("2 players against 3 Corps").check()
    press(host, "Choose the line-up")
    host.get_by_label("Player 1", exact=True).fill("Amber")
    host.get_by_label("Player 2", exact=True).fill("Blue")
    host.get_by_label("First Runner of player 2").select_option(CARDS["Odile Farrow"].id)
    host.get_by_label("Verdant Labs").check()
    press(host, "List the decks")
    expect(host.locator(".problems")).to_have_text("Choose 3 Corps for 2 players.")
    host.get_by_label("Bastion Mutual").uncheck()
    press(host, "List the decks")
    expect(host.locator(".ro-lists")).to_contain_text("1× Pilgrim: Always Leaving")
    host.get_by_role("link", name="Go to the table").click()
    expect(host.locator("#next")).to_contain_text("Each player draws 5 cards")
    return host.url.rpartition("/")[2]


def test_a_game_from_set_up_to_its_score(site, address, visit):
    host = visit(f"{address}/signin/{site.services.store.tokens.issue(HOST)}")
    table_id = set_up(host, address)
    phone = visit(address + site.link(table_id, 1), width=390)
    press(phone, "Yes, this is my seat")
    overlay, page = visit(f"{address}/overlay/{table_id}", width=1920), host.locator("#next")
    camera = Camera(site, lens=Lens((960, 540), view_mm=440))
    unused = dict(site.services.store.tables.get(table_id).header.labels)

    def shows(*titles, beside=()):
        labels = [next(x for x in unused if unused[x] == CARDS[title].id) for title in titles]
        for label in labels:
            del unused[label]
        camera.sees(*labels, *beside)

    def drawn(*titles):
        """The hands aren't all scanned, so the table is asked about each Runner card."""
        shows(*titles)
        press(host.locator(".question"), "Drawn for")
        expect(page).to_contain_text(f"{titles[-1]} goes into")

    shows("Hitchhiker", "Bolt Cutters", "Tam Okoro", beside=[badge(1)])
    expect(phone.locator("#player-1")).to_contain_text("Shuffle Tam Okoro back")
    phone.get_by_label("Type a card").fill("Rucksack Rig")
    phone.keyboard.press("Enter")
    expect(phone.locator("#hand-1")).to_contain_text("Rucksack Rig")
    phone.locator("#hand-1 li", has_text="Bolt Cutters").get_by_text("Trade or trash").click()
    press(phone.locator("#hand-1 li", has_text="Bolt Cutters"), "Give to Blue")
    expect(page).to_contain_text("Amber gave a card to Blue.")
    assert "Hitchhiker" not in host.inner_text("main") + overlay.inner_text("main")

    shows("Cookie Banner")
    expect(page).to_contain_text("Cookie Banner goes outermost on Lumen Media server 1.")
    expect(page).to_contain_text("Draw from the mega-deck for Lumen Media")
    drawn("Pilgrim")
    expect(page).to_contain_text("Server 1 is the only one with ice.")
    host.locator("#correct-meridian_freight summary").click()
    press(host.locator("#correct-meridian_freight"), "Add 1")
    drawn("Bigger In-Tray", "Night Shift")
    press(page, "Discard it, with 1 bad publicity")
    expect(page).to_contain_text("Bigger In-Tray is discarded.")
    drawn("Sundew", "Solder")
    expect(host.locator("#turns-draws li")).to_have_count(6)
    expect(overlay.locator(".captives")).to_contain_text(["Pilgrim", "Solder"])
    site.host.post(f"/tables/{table_id}/stream/swap?on=yes")
    expect(overlay.locator(".crews")).to_have_css("right", "40px")
    expect(overlay.locator(".news")).to_have_css("left", "40px")

    press(phone.locator("#hand-1"), "Install")
    expect(host.locator("#rig-1")).to_contain_text("Hitchhiker")
    # The second half of a double tap, which has landed on the next card's button.
    phone.locator("#hand-1").get_by_text("Install").dispatch_event("click", {"detail": 2})
    phone.locator("#player-1").get_by_label("Credits").get_by_text("+").dblclick()
    expect(host.locator("#player-1").get_by_label("Credits")).to_contain_text("7")
    expect(host.locator("#rig-1")).not_to_contain_text("Rucksack Rig")
    press(phone.locator("#next"), "Verdant Labs 1")
    phone.locator("#run-1").get_by_label("Net damage").get_by_text("1").click()
    expect(host.locator("#player-1")).to_contain_text("Offline until turn 3")
    press(host.locator("#turn-2"), "Lumen Media 1")
    press(page, "Successful")
    expect(page).to_contain_text("Pilgrim is freed, and joins Amber.")
    press(phone.locator("#next"), "Meridian Freight 1")
    press(phone, "Successful")
    press(phone, "Install Night Shift")
    expect(host.locator("#rig-1")).to_contain_text("Night Shift")

    drawn("Runaway Forklift", "Wren Adeyemi")  # nobody ended the turn
    drawn("Chain-Link Filter", "Repair Café")
    host.get_by_label("Drawn for a Corp").fill("Cortex Orchid")
    host.keyboard.press("Enter")
    expect(page).to_contain_text("Server 1 has the most Runner property (1).")
    drawn("Surge Protector")
    press(host.locator("#turn-2"), "Verdant Labs 1")
    press(host.locator("#run-2"), "Core damage")
    expect(host.locator("#player-2")).to_contain_text("Dead")
    press(phone.locator("#next"), "Meridian Freight 1")
    press(phone, "Successful")

    expect(page).to_contain_text("Amber wins with 3.")
    expect(host.locator("#player-2 .figure")).to_have_text("0.5 points")
    expect(overlay.locator(".news")).to_contain_text("Amber wins")
    expect(host.locator("#findings")).to_have_count(0)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    press(page, "Undo")
    expect(page).to_contain_text("Pilgrim is running on Meridian Freight server 1.")
