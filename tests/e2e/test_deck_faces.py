from playwright.sync_api import expect

from assistant.rules.audience import HOST
from tests.e2e.pressing import click
from tests.helpers import bare_decks
from tests.helpers.bare_decks import NO_IMAGE, SHORT, STRAY, SWAPPED, WHOLE, frame


def send(phone, picture):
    file = {"name": "deck.jpg", "mimeType": "image/jpeg", "buffer": bare_decks.jpeg(picture)}
    phone.get_by_label("Take or choose photos").set_input_files(file)


def test_a_judge_gets_each_verdict_on_a_phone_from_a_deck_with_no_labels(site, address, visit):
    bare_decks.add_images(site.services.faces)
    event = site.host.post("/decks", data={"name": "Open", "format": "netrunner-draft"}).json[
        "go_to"
    ]
    site.host.post(f"{event}/lists", data={"list": bare_decks.LIST, "player": "Ada"})
    phone = visit(f"{address}/signin/{site.services.store.tokens.issue(HOST)}", width=390)
    for titles, verdict in (
        (WHOLE, "✓ Matches all 49 cards and the identity"),
        (SWAPPED, f"✕ Differs missing 1 Night Heron, extra 1 {STRAY}"),
        (SHORT, "… Incomplete 1 unread: 1 Night Heron"),
    ):
        phone.goto(address + event)
        phone.locator(".entrant").get_by_role("button", name="Check").click()
        expect(phone.locator("main[data-live=connected] #verdict")).to_contain_text("50 unread")
        send(phone, frame(titles))
        expect(phone.locator("#verdict")).to_have_text(verdict)
        assert sorted(phone.locator(".marks button").all_text_contents()) == sorted(titles)
        assert phone.evaluate("document.documentElement.scrollWidth") == 390
        if titles is not SHORT:
            phone.get_by_label("Judge", exact=True).fill("Head judge")
            with phone.expect_navigation():  # a live update may show the result before it
                click(phone, "Save the check")
            expect(phone.get_by_text("checked by Head judge")).to_be_visible()

    click(phone, "Take it back")
    expect(phone.locator("#verdict")).to_contain_text("50 unread")
    phone.route("**/photos", lambda route: None)
    with phone.expect_request("**/photos"):
        send(phone, frame((*SHORT, NO_IMAGE)))  # the last Night Heron is a proxy
    expect(phone.locator("#photo-form")).to_have_css("pointer-events", "none")
    phone.unroute("**/photos")  # which lets the photo through
    phone.locator(".marks").get_by_role("button", name="Unknown").click()
    phone.locator("dialog").get_by_role("button", name="Night Heron").click()
    expect(phone.locator("#verdict")).to_contain_text("Matches")
    expect(phone.locator("#toast")).to_contain_text("Its face is known from now on.")
