"""Typing the titles of cards that have no label, in a browser."""

from playwright.sync_api import expect

from tests.e2e.test_draft_questions import as_host
from tests.helpers.bare_drafts import TITLES, BareDraft


def test_a_pack_is_typed_title_by_title_and_finished_later(site, address, visit):
    draft = BareDraft(site, with_images=False)
    page = as_host(site, address, visit, f"{draft.url}/packs")
    page.get_by_text("Type a pack instead").click()
    for title in TITLES[:3]:
        page.get_by_label("Find a title").fill(title)
        page.keyboard.press("Enter")
    page.get_by_label("Find a title").fill(TITLES[0])
    page.get_by_role("button", name="Register pack").click()
    page.get_by_role("button", name="Register 4 cards as a pack").click()
    page.get_by_label("A card that was not read").fill(TITLES[3])
    expect(page.locator("#rest-titles option")).to_have_count(len(TITLES))
    page.get_by_role("button", name="Add to the pack").click()
    expect(page.get_by_text("gained 1 card")).to_be_visible()
    assert draft.packs == [sorted([TITLES[0], *TITLES[:4]])]
