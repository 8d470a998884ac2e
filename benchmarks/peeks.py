"""Whether a peek ever goes on air, and how many cards that are laid down need no tap.

python -m benchmarks.peeks [--bare IMAGE_FOLDER] [PEEKS LAID [FIRST_SEED]]

Each film goes through the real reader and rules: even seeds on the server's own camera, and odd
ones on another computer's. The card is a program, which would be installed in any zone.
With `--bare`, cards are drawn from that folder's images and have no label, and no marker is laid.
"""

import argparse
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np

from assistant.cards.catalog import Card
from assistant.games.netrunner import NETRUNNER
from assistant.games.netrunner.play.overhead import ZONES
from assistant.rules.audience import HOST
from assistant.sightings.seating import seated
from assistant.store import Store
from assistant.store.cameras import CameraSettings
from assistant.table.table import Table, parse_header
from benchmarks.bare_peek_scenes import BareFilm
from benchmarks.peek_scenes import FPS, SIZE, Film
from scanner import FaceIndex, FaceReader
from scanner.capture.frames import Frame
from scanner.capture.supervisor import Status
from web.cameras.sender import FrameQueue
from web.games.netrunner.play import demo
from web.scanning.detectors import Expected
from web.scanning.remote import RemoteCamera
from web.scanning.reports import Report

LABEL, OTHER = "13571357135713571", "24682468246824682"
FIRST_SEED = 40_000  # lower ones were used while choosing the constants
LEAST_UNTAPPED = 0.95
KNOWN_IMAGES = 300


def result(
    store: Store,
    frames: Iterable[Frame],
    is_remote: bool,
    bare: tuple[FaceIndex, str] | None = None,
) -> str:
    """How a film ends: "public", "asked" or "nothing". `bare` has the card's id in that index."""
    catalog = NETRUNNER.catalog(None)
    identities = [catalog.require(title) for title in demo.IDENTITIES]
    line = demo.table_line(identities, {LABEL: catalog.require("Toffee Hammer")})
    if bare:
        line["cards"] = {bare[1]: Card(id=bare[1], title="Bare", side="runner", type="program")}
    table_id = store.tables.create(Table(parse_header(line)))
    store.tables.append(table_id, {"type": "end_turn"}, HOST)
    expected = Expected([OTHER, *Expected.at(store.tables.get(table_id)).labels])
    settings, asked = CameraSettings(table_id, "Overhead", job="play"), False
    camera, queue = RemoteCamera(settings, "", store, lambda _: table_id), FrameQueue()
    queue.observer.expect(expected)
    if bare:
        queue.observer.tracker.detectors = [FaceReader(bare[0])]
        camera.draw_zones(seated(ZONES, "bottom", (0, 0, 1, SIZE[1] / SIZE[0]), {}))
    with closing(camera):
        for number, frame in enumerate(frames):
            if is_remote:
                queue.see(frame, number / FPS)
                camera.receive(_as_sent(queue))
            else:  # as a camera on this computer does, without its thread
                camera.see(queue.observer.observe(frame, number / FPS))
            if len(store.tables.get(table_id).events) > 1:
                return "public"
            asked |= bool(camera.question)
    return "asked" if asked else "nothing"


def _as_sent(queue: FrameQueue) -> Report:
    unsent, working = list(queue.unsent), Status("working")
    queue.unsent.clear()
    report = Report(computer="laptop", camera="0", run="1", status=working, glances=unsent)
    return Report.model_validate_json(report.model_dump_json())


def results(
    store: Store, action: str, seeds: Iterable[int], images: Sequence[Path] = ()
) -> Counter[str]:
    """`action` is "peek" or "lay". Each film that ends wrongly is printed."""
    counts: Counter[str] = Counter()
    cache = store.home / "peeks.index"
    index = FaceIndex({path.name: [path] for path in images}, cache) if images else None
    for seed in seeds:
        if index:
            drawn = random.Random(seed).sample(images, 4)
            pictures = [np.asarray(cv2.imread(str(path))) for path in drawn]
            film: Film = BareFilm(seed, pictures)
        else:
            film = Film(seed, LABEL, OTHER)
        frames = film.peek() if action == "peek" else film.lay()
        ended = result(store, frames, bool(seed % 2), (index, drawn[0].name) if index else None)
        counts[ended] += 1
        if (ended == "public") == (action == "peek"):
            print(f"{action} {seed}: {ended}. {film.case}", flush=True)
    return counts


def run(
    store: Store, images: Sequence[Path], peeks: int = 500, laid: int = 300, first: int = FIRST_SEED
) -> bool:
    peeked = results(store, "peek", range(first, first + peeks), images)
    print(f"{peeks} peeks: {peeked['public']} went public, {peeked['asked']} were asked about")
    lain = results(store, "lay", range(first, first + laid), images)
    print(
        f"{laid} cards laid down: {lain['public']} needed no tap, {lain['asked']} were asked about"
    )
    return not peeked["public"] and lain["public"] >= LEAST_UNTAPPED * laid


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bare", type=Path, metavar="IMAGE_FOLDER")
    parser.add_argument("numbers", type=int, nargs="*")
    asked = parser.parse_args()
    every = sorted(asked.bare.glob("*.jpg")) if asked.bare else []
    if asked.bare and len(every) < 4:
        parser.error(f"{asked.bare} must hold at least four .jpg files")
    some = random.Random(0).sample(every, min(len(every), KNOWN_IMAGES))
    with tempfile.TemporaryDirectory() as scratch, closing(Store(Path(scratch))) as opened:
        sys.exit(not run(opened, some, *asked.numbers))
