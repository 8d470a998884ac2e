from playwright.sync_api import expect

from assistant.games.rift import RIFT
from benchmarks.running import serving, tableside
from tests.e2e.pressing import click
from tests.helpers.decks import DECK, LabelledDeck


def test_a_judge_gets_each_verdict_from_one_photo_on_a_phone(visit, tmp_path):
    deck = LabelledDeck(tableside, tmp_path)
    with serving("serve") as (link, _):
        host = visit(link)
        click(host, "Decks", "link")
        click(host, "Show a judge's link")
        phone = visit(host.locator("dialog .link").inner_text(), width=390)
        click(phone, "Yes, I am judging")
        phone.get_by_label("Name").fill("Open")
        phone.get_by_label("Format").select_option("netrunner")
        click(phone, "Create, and load its lists")
        phone.get_by_label("Any number of files").set_input_files(DECK)
        click(phone, "Load")
        expect(phone.locator(".entrant")).to_contain_text("✓ Legal")

        for labels, verdict in (
            (deck.whole, "✓ Matches all 49 cards and the identity"),
            (deck.swapped, "✕ Differs missing 1 Hedge Fund, extra 1 Sprint"),
            (deck.short, "… Incomplete 1 unread: 1 Hedge Fund"),
        ):
            phone.locator(".entrant").get_by_role("button", name="Check").click()
            expect(phone.locator("#verdict")).to_contain_text("50 unread")
            phone.get_by_label("Take or choose photos").set_input_files(deck.photo(labels, seed=2))
            expect(phone.locator("#verdict")).to_have_text(verdict)
            expect(phone.locator("img.photo")).to_be_visible()
            expect(phone.get_by_text("✓ Legal")).to_be_visible()
            if labels is deck.short:
                click(phone, "One more Hedge Fund")
                expect(phone.locator("#verdict")).to_contain_text("Matches")
            phone.get_by_label("Judge", exact=True).fill("Head judge")
            click(phone, "Save the check")
            expect(phone.get_by_text("checked by Head judge")).to_be_visible()
            click(phone, "All lists", "link")
        expect(phone.locator(".log li")).to_have_count(3)


def test_a_judge_goes_from_deck_to_deck_by_keyboard_and_an_unconfirmed_count_is_kept(visit):
    with serving("serve") as (link, _):
        page = visit(link)
        click(page, "Decks", "link")
        page.get_by_label("Name").fill("Open")
        page.get_by_label("Format").select_option("rift")
        page.wait_for_load_state()
        click(page, "Create, and load its lists")
        expect(page.locator("main[data-live=connected]")).to_contain_text("Load lists")
        deck = "\n".join(f"2 {card.title}" for card in RIFT.catalog(None).demo[:2])
        files = [{"name": f"{x}.txt", "mimeType": "", "buffer": deck.encode()} for x in "XY"]
        page.get_by_label("Any number of files").set_input_files(files)
        click(page, "Load")
        page.get_by_label("Find a player").fill("y")
        expect(page.locator(".entrant:visible")).to_have_count(1)
        page.keyboard.press("Enter")
        expect(page.locator("main[data-live=connected] h1")).to_have_text("Y")
        for key in ("ArrowDown", "Space") * 2:
            page.keyboard.press(key)
        expect(page.locator("#verdict")).to_contain_text("Matches")
        page.get_by_label("Cards that you counted").fill("9")
        page.get_by_label("Judge", exact=True).fill("Head judge")
        with page.expect_navigation():
            page.keyboard.press("Enter")
        expect(page.locator("main[data-live=connected]")).to_contain_text("9 cards counted")
        expect(page.get_by_role("button", name="Next: X")).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text("X")
        page.evaluate(
            "import('/static/phones/scanner.js').then(() => {})"
        )  # before the server goes
