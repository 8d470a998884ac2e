"""Setting up a simulated webcam, in the browser."""

from playwright.sync_api import expect

from assistant.rules.audience import HOST
from tests.helpers.webcams import Computer, c920


def test_the_host_adds_a_webcam_and_chooses_its_size(site, address, visit, monkeypatch):
    Computer(monkeypatch, c920())
    page = visit(f"{address}/signin/{site.services.store.tokens.issue(HOST)}")
    page.goto(f"{address}/cameras")
    page.get_by_text("If OBS needs the same webcam").click()
    expect(page.locator("#obs")).to_contain_text("Start Virtual Camera")
    expect(page.locator("#add-camera select")).to_contain_text("C920")
    page.get_by_role("button", name="Add", exact=True).click()
    page.get_by_role("link", name="Check the picture").click()
    expect(page.locator("#advice")).to_contain_text("1920 × 1080 at 30 frames a second")
    page.get_by_label("Picture size").select_option("1280 × 720")
    expect(page.locator("#advice")).to_contain_text("1280 × 720 at 30 frames a second")
