"""Whether a peek ever goes on air, and how many cards that are laid down need no tap.

python -m benchmarks.peeks [PEEKS LAID [FIRST_SEED]]

Each film goes through the real reader and rules: even seeds on the server's own camera, and odd
ones on another computer's. The card is a program, which would be installed in any zone.
"""

import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from assistant.games.netrunner import NETRUNNER
from assistant.rules.audience import HOST
from assistant.store import Store
from assistant.store.cameras import CameraSettings
from assistant.table.table import Table, parse_header
from benchmarks.peek_scenes import FPS, Film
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


def result(store: Store, frames: Iterable[Frame], is_remote: bool) -> str:
    """How a film ends: "public", "asked" or "nothing"."""
    catalog = NETRUNNER.catalog(None)
    identities = [catalog.require(title) for title in demo.IDENTITIES]
    line = demo.table_line(identities, {LABEL: catalog.require("Toffee Hammer")})
    table_id = store.tables.create(Table(parse_header(line)))
    store.tables.append(table_id, {"type": "end_turn"}, HOST)
    expected = Expected([OTHER, *Expected.at(store.tables.get(table_id)).labels])
    settings, asked = CameraSettings(table_id, "Overhead", job="play"), False
    camera, queue = RemoteCamera(settings, "", store, lambda _: table_id), FrameQueue()
    queue.observer.expect(expected)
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


def results(store: Store, action: str, seeds: Iterable[int]) -> Counter[str]:
    """`action` is "peek" or "lay". Each film that ends wrongly is printed."""
    counts: Counter[str] = Counter()
    for seed in seeds:
        film = Film(seed, LABEL, OTHER)
        ended = result(store, film.peek() if action == "peek" else film.lay(), bool(seed % 2))
        counts[ended] += 1
        if (ended == "public") == (action == "peek"):
            print(f"{action} {seed}: {ended}. {film.case}", flush=True)
    return counts


def run(store: Store, peeks: int = 500, laid: int = 300, first: int = FIRST_SEED) -> bool:
    peeked = results(store, "peek", range(first, first + peeks))
    print(f"{peeks} peeks: {peeked['public']} went public, {peeked['asked']} were asked about")
    lain = results(store, "lay", range(first, first + laid))
    print(
        f"{laid} cards laid down: {lain['public']} needed no tap, {lain['asked']} were asked about"
    )
    return not peeked["public"] and lain["public"] >= LEAST_UNTAPPED * laid


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, closing(Store(Path(scratch))) as opened:
        sys.exit(not run(opened, *map(int, sys.argv[1:])))
