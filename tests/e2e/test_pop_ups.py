"""Card pop-ups in a browser, from the home page to the overlay."""

from playwright.sync_api import expect

from assistant.rules.audience import HOST
from benchmarks.running import serving
from tests.helpers.faces import install
from tests.helpers.pop_ups import KNOWN, PROXY, ROPE, Streamer, small_table, title


def press(page, name, role="button"):
    page.get_by_role(role, name=name).click()


def test_a_new_streamer_sets_up_spotlights_a_card_and_names_another(site, address, visit):
    install(site.services, KNOWN)
    with site.services.store.streams.editing_broadcast() as broadcast:
        broadcast.card_seconds = 0
    streamer = Streamer(site, small_table(fps=30))
    streamer.waits(0.2)
    host = visit(f"{address}/signin/{site.services.store.tokens.issue(HOST)}")
    press(host, "Pop up cards as they are played", "link")
    expect(host.locator("#step-1")).to_contain_text("Next")
    press(host, "Use it")
    expect(host.locator("#step-2")).to_contain_text("Next")
    overlay = visit(host.get_by_label("The overlay's address").input_value())
    expect(host.locator("#steps .done")).to_have_count(3)
    press(host, "Start the pop-ups")
    expect(host.locator("h1")).to_contain_text("Running")
    streamer.waits(0.6)
    streamer.lays(ROPE)
    expect(overlay.get_by_alt_text(title(ROPE))).to_be_visible()
    host.keyboard.press("Escape")
    expect(overlay.locator(".air-cards")).to_have_count(0)
    press(host, title(ROPE))
    expect(overlay.locator("#spotlight")).to_have_attribute("data-card", ROPE)
    streamer.lays(PROXY, x=400)
    press(host, "Unknown card")
    host.get_by_label("Its title or number").press_sequentially("dog w")
    expect(host.locator("#names option")).to_have_count(1)  # the first letters match several
    expect(host.locator("#names option")).to_have_attribute("value", title(PROXY))
    host.get_by_label("Its title or number").fill(title(PROXY))
    with host.expect_event("load"):  # closing a page that is still navigating can hang Chromium
        press(host, "Name it and show it")
    expect(overlay.locator("#spotlight")).to_contain_text(title(PROXY))


def test_the_demo_pops_up_cards_with_no_labels(visit):
    with serving("demo") as (link, _):
        host = visit(link)
        press(host, "▶ Card pop-ups", "link")
        press(host, "Watch two simulated players")
        expect(host.locator("h1")).to_contain_text("Running")
        expect(host.frame_locator("#monitor").locator(".pop-up img").first).to_be_visible()
