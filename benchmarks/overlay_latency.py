"""How soon a card that lies in its zone is on the overlay, with 50 viewers.

python -m benchmarks.overlay_latency CARD_DATA [SEED]

A whole game is sent to the server as a live 1080p camera stream. A card's time runs from the first
frame in which the hand is clear of it until the last of the viewers has it.
"""

import json
import os
import re
import sys
import tempfile
import threading
import time
import urllib.request
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import cv2
import numpy as np

from assistant.cards.catalog import Card
from benchmarks.game_video import differences, real_cards
from benchmarks.running import api, serving, tableside
from scanner.capture.frames import Frame
from web.demo.stage import Stage
from web.games.netrunner.play.film import Filming
from web.games.netrunner.play.players import Gesture, Players

FPS, VIEWERS, TARGET_S = 30, 50, 0.25
SHOWN = re.compile(rb'id="just-played".*?data-card="([^"]+)" data-count="(\d+)"')


@dataclass
class Film:
    """Frames are kept on disk as JPEG, so that sending them costs next to nothing."""

    folder: Path
    frames: int = 0
    settled: list[tuple[str, float]] = field(default_factory=list)  # card ids, and video times
    began: float = 0.0
    over: threading.Event = field(default_factory=threading.Event)

    def shoot(self, cards: Mapping[str, Card], players: Players) -> None:
        stage = Stage(FPS)

        def steps() -> Iterator[Gesture]:
            for step in players.play():
                yield step
                if step.verb in ("lay", "flip"):
                    self.settled.append((cards[step.label].id, filming.let_go_at))

        filming = Filming(stage, cards)
        self.keep(filming.film(steps()))

    def keep(self, frames: Iterable[Frame]) -> None:
        for frame in frames:
            self.frames += 1
            cv2.imwrite(
                str(self.folder / f"{self.frames}.jpg"), frame, [cv2.IMWRITE_JPEG_QUALITY, 80]
            )

    def camera(self) -> ThreadingHTTPServer:
        film = self

        class Stream(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                if film.over.is_set():
                    self.send_error(410)
                    return
                self.send_response(200)
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                lead_in = 5 * FPS  # the bare table, while the viewers connect
                film.began = time.monotonic() + lead_in / FPS
                for number in range(1 - lead_in, film.frames + 1):
                    jpeg = (film.folder / f"{max(1, number)}.jpg").read_bytes()
                    time.sleep(max(0, film.began + number / FPS - time.monotonic()))
                    head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n"
                    self.wfile.write(head % len(jpeg) + jpeg + b"\r\n")
                film.over.set()

            def log_message(self, format: str, *args: object) -> None:
                pass

        return ThreadingHTTPServer(("127.0.0.1", 0), Stream)


def watch(url: str, arrivals: dict[tuple[int, str], float]) -> None:
    with suppress(OSError), urllib.request.urlopen(url) as stream:
        for line in stream:
            if shown := SHOWN.search(line):
                arrivals.setdefault((int(shown[2]), shown[1].decode()), time.monotonic())


def run(folder: Path, card_data: str, seed: int) -> bool:
    (line, cards), token = real_cards(card_data), tableside("token", "judge").strip()
    players, film = Players(cards, seed), Film(folder)
    film.shoot(cards, players)
    with serving("serve") as (link, _):
        table_id = json.loads(api(link, token, "tables", line))["id"]
    viewers: list[dict[tuple[int, str], float]] = [{} for _ in range(VIEWERS)]
    with film.camera() as camera:
        threading.Thread(target=camera.serve_forever, daemon=True).start()
        with serving("serve", "--camera", f"http://127.0.0.1:{camera.server_port}/") as (link, _):
            url = f"{link.partition('/signin')[0]}/live?page=/overlay/{table_id}"
            for arrivals in viewers:
                threading.Thread(target=watch, args=(url, arrivals), daemon=True).start()
            film.over.wait()
            view = json.loads(api(link, token, f"tables/{table_id}"))
        camera.shutdown()
    delays = []
    for shown in viewers[0]:
        arrived = max(arrivals.get(shown, np.inf) for arrivals in viewers) - film.began
        let_go = [at for card, at in film.settled if card == shown[1]]
        delays.append(min((arrived - at for at in let_go), key=abs))
    middle, high, worst = np.percentile(delays, (50, 95, 100)) * 1000
    print(f"{len(delays)} of {view['shown']['count']} cards reached all {VIEWERS} viewers")
    print(f"Median {middle:.0f} ms, 95th percentile {high:.0f} ms, worst {worst:.0f} ms")
    print(f"That is {high / 1000 / TARGET_S:.2f} of the target. The least was {min(delays):.3f} s")
    print(f"Wrong counts: {differences(view, players)}. Findings: {view['findings']}")
    return bool(high <= 1000 * TARGET_S)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TABLESIDE_HOME"] = scratch
        sys.exit(not run(Path(scratch), sys.argv[1], int([*sys.argv, "1"][2])))
