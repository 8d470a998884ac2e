"""How long a new streamer waits, from the home page and an empty data folder, for a first pop-up.

python -m benchmarks.first_pop_up

Chromium presses the buttons. A local server gives the card data and images of `../shared`, each
after a delay. Once the cards now played are known, a rendered film lays some of them down.
"""

import io
import os
import random
import re
import shutil
import sys
import tarfile
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import chain
from pathlib import Path
from unittest.mock import patch

import cv2
from playwright.sync_api import Page, expect, sync_playwright

from assistant.games.netrunner import NETRUNNER
from assistant.store import Store
from benchmarks import running
from benchmarks.face_cases import SHARED, real_images
from benchmarks.live_film import LiveFilm
from benchmarks.pop_up_latency import watch
from benchmarks.report import print_table
from web.demo.lens import Face
from web.demo.pop_ups import Guests
from web.demo.stage import Stage

DELAY_S, TARGET_S, CARDS, FPS = 0.06, 300, 6, 10
WITH_ADDRESSES = """
import runpy
from assistant.games.registry import GAMES
vars(GAMES["netrunner"]).update(data_url="{0}/cards", image_url="{0}/large/{{code}}.jpg")
runpy.run_module("web.cli", run_name="__main__")
"""


def card_archive() -> bytes:
    with tarfile.open(fileobj=(archive := io.BytesIO()), mode="w:gz") as files:
        files.add(SHARED / "cards/netrunner/v2", "v2")
    return archive.getvalue()


@contextmanager
def publisher(archive: bytes) -> Iterator[str]:
    images = {f"/large/{file.name}": file for files in real_images().values() for file in files}

    class Publisher(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            time.sleep(DELAY_S)
            if self.path not in images and self.path != "/cards":
                self.send_error(404)
                return
            self.send_response(200)
            self.end_headers()
            self.wfile.write(images[self.path].read_bytes() if self.path in images else archive)

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def set_up(page: Page, camera: str) -> None:
    page.get_by_role("link", name="Pop up cards as they are played").click()
    page.get_by_role("button", name="Download card data").click()
    page.get_by_text("Another source").click()
    page.get_by_label("A stream's address").fill(camera)
    page.get_by_role("button", name="Use this camera").click()
    page.get_by_role("button", name="Start the pop-ups").click()
    expect(page.locator("h1")).to_contain_text("Running")


def wait_until_known(page: Page, cards: int) -> None:
    said = re.compile(r"([\d,]+) (can be read so far|cards are known)")
    while True:
        known = said.search(page.locator("#step-0").inner_text())
        if known and int(known[1].replace(",", "")) >= cards:
            return
        page.wait_for_timeout(500)


def run(folder: Path) -> bool:
    archive, images = card_archive(), real_images()
    with closing(Store(folder / "other")) as store:
        catalog = store.cards.import_archive(NETRUNNER, archive, "cards", lambda *_: None)
    played = sorted(images.keys() & NETRUNNER.played_now(catalog))
    laid = random.Random(1).sample(played, CARDS)
    guests = Guests(Stage(FPS), pause_s=2)
    faces = (Face("", card, cv2.imread(str(images[card][0]))) for card in laid)
    film = LiveFilm(folder, chain(guests.stage.wait(1), guests.film(faces)), FPS)
    arrivals: dict[bytes, tuple[str, float]] = {}
    with (
        publisher(archive) as site,
        patch.object(running, "COMMAND", (sys.executable, "-c", WITH_ADDRESSES.format(site))),
        film.camera() as camera,
        running.serving("serve") as (link, _),
        sync_playwright() as playwright,
    ):
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(link)
        began, times = time.monotonic(), {}
        set_up(page, camera)
        times["The pop-ups are running"] = time.monotonic()
        overlay = f"{link.partition('/signin')[0]}/live?page=/overlay/pop-ups"
        threading.Thread(target=watch, args=(overlay, arrivals), daemon=True).start()
        wait_until_known(page, 1)
        times["The first cards are known"] = time.monotonic()
        wait_until_known(page, len(played))
        times[f"The {len(played)} cards now played are known"] = time.monotonic()
        film.play()
        times["A card has popped up"] = first = min(at for _, at in arrivals.values())
        expect(page.locator("#step-0.done")).to_be_visible(timeout=900_000)
        times["Every image has come and is known"] = time.monotonic()
    rows = [(what, f"{at - began:.0f} s") for what, at in times.items()]
    print_table("From the home page", ("Until", "Time"), rows)
    aired = [card for card, _ in arrivals.values()]
    print(f"Laid: {', '.join(laid)}\nPopped up: {', '.join(aired)}")
    return first - began < TARGET_S and aired == laid


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TABLESIDE_HOME"] = str(Path(scratch, "home"))
        sys.exit(not run(Path(scratch)))
