import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from assistant.rules.audience import HOST
from tests.helpers.needs import program
from tests.helpers.waiting import wait_until
from web.common.network import listen, port_of
from web.server.asgi import Server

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


@pytest.fixture
def address(site):
    """The test's own services, served, so that it can draw a camera's frames too."""
    with listen(0, lan=False) as listener:
        server = Server(site.services)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        wait_until(lambda: server.started)
        # The host's cookie is named after the port, which there now is.
        site.host.get(f"/signin/{site.services.store.tokens.issue(HOST)}")
        yield f"http://127.0.0.1:{port_of(listener)}"
        server.should_exit = True
        thread.join()
