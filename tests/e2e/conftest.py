import pytest
from playwright.sync_api import expect, sync_playwright

from tests.needs import program

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Only stops a hang: these tests wait on a video that plays at its own pace.
expect.set_options(timeout=120_000)


@pytest.fixture(scope="session")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens an address as a new visitor. A script error on any page fails the test."""
    contexts, errors = [], []

    def new_visitor(url, width=1400):
        contexts.append(browser.new_context(viewport={"width": width, "height": 900}))
        page = contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        return page

    yield new_visitor
    for context in contexts:
        context.close()
    assert errors == []
