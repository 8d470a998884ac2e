"""How soon a card with no label pops up on the overlay, after it is laid down.

python -m benchmarks.pop_up_latency [CARD_DATA IMAGES]

With a game's card data and a folder of its images, all of those are known. Without, the demo cards
are. A rendered film goes to `tableside serve` as a live 1080p camera. A card's time runs from the
first frame in which the hand is clear of it until an overlay has it.
"""

import os
import random
import re
import sys
import tempfile
import threading
import time
import urllib.parse
import urllib.request
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path

import cv2
import numpy as np

from assistant.games.netrunner import NETRUNNER
from benchmarks.live_film import LiveFilm
from benchmarks.overlay_latency import FPS
from benchmarks.report import print_table
from benchmarks.running import serving, tableside
from web.common.services import Services
from web.demo.images import install_images
from web.demo.lens import Face
from web.demo.pop_ups import Guests
from web.demo.stage import Stage

CARDS, PAUSE_S, TARGET_S = 40, 1.0, 0.4
POP_UP = re.compile(rb'id="turn-(\w+)".*?data-card="([^"]+)"')


def known_faces(home: Path, card_data: str = "", images: str = "") -> list[Face]:
    """Some of the cards, once all have been installed."""
    if card_data:
        tableside("cards", "import", NETRUNNER.id, card_data)
        tableside("cards", "images", NETRUNNER.id, "--from", images)
    with closing(Services.open(home)) as services:
        catalog = services.store.cards.catalog(NETRUNNER)
        if not card_data:
            install_images(services.faces, NETRUNNER.id, catalog.demo)
        services.faces.wait(NETRUNNER.id)
        files = {card: services.faces.images.find(NETRUNNER.id, card) for card in catalog.by_id}
    chosen = random.Random(1).sample(sorted(card for card in files if files[card]), CARDS)
    return [Face("", card, cv2.imread(str(files[card]))) for card in chosen]


def watch(url: str, arrivals: dict[bytes, tuple[str, float]]) -> None:
    with suppress(OSError), urllib.request.urlopen(url) as stream:
        for line in stream:
            if turn := POP_UP.search(line):
                arrivals.setdefault(turn[1], (turn[2].decode(), time.monotonic()))


def run(folder: Path, faces: list[Face]) -> bool:
    guests = Guests(Stage(FPS), PAUSE_S)
    film = LiveFilm(folder, chain(guests.stage.wait(1), guests.film(iter(faces))), FPS)
    arrivals: dict[bytes, tuple[str, float]] = {}
    with film.camera() as address, serving("serve") as (link, _):
        site = link.partition("/signin")[0]
        host = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())
        source = urllib.parse.urlencode({"other": address})
        host.open(link).close()
        host.open(f"{site}/stream/pop-ups/cameras", source.encode()).close()
        host.open(f"{site}/stream/pop-ups/run", b"on=yes").close()
        overlay = f"{site}/live?page=/overlay/pop-ups"
        threading.Thread(target=watch, args=(overlay, arrivals), daemon=True).start()
        film.play()
    laid, aired = {face.title: at for face, at in guests.laid}, dict(reversed(arrivals.values()))
    delays = [aired[card] - film.sent(at) for card, at in laid.items() if card in aired]
    others = len(arrivals) - len(delays)
    least, middle, high, worst = np.percentile(delays, (0, 50, 95, 100))
    figures = [f"{1000 * seconds:.0f} ms" for seconds in (least, middle, high, worst)]
    print_table(
        "From laid down to on the overlay",
        ("Popped up", "Wrong or again", "Least", "Median", "95th", "Worst", "95th of target"),
        [(f"{len(delays)} of {len(laid)}", others, *figures, f"{high / TARGET_S:.2f}")],
    )
    return bool(high <= TARGET_S and len(delays) == len(laid) and not others)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TABLESIDE_HOME"] = scratch
        sys.exit(not run(Path(scratch), known_faces(Path(scratch), *sys.argv[1:])))
