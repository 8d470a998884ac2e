"""A film that `tableside serve` takes as a live camera, and an operator who taps along with it."""

import json
import re
import threading
import time
import urllib.request
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import cv2

from benchmarks.running import api, serving, tableside
from scanner.capture.frames import Frame

PATIENCE_S = 3.0  # how long the operator waits for a card to reach the log before tapping on
LEAD_IN_S = 5.0  # the first frame, while viewers connect and the faces are opened


@dataclass(frozen=True)
class Tap:
    event: dict[str, Any]
    after: int  # how many events should be in the log by then


@dataclass(frozen=True)
class Served:
    base: str
    table_id: str
    link: str
    token: str

    def ask(self, path: str = "", body: object = None) -> bytes:
        return api(self.link, self.token, f"tables/{self.table_id}{path}", body)

    @property
    def events(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.ask("/record").splitlines()[1:]]


class LiveFilm:
    """Frames are kept on disk as JPEG, so that sending them costs next to nothing."""

    def __init__(self, folder: Path, shots: Iterable[Frame | Tap], fps: float) -> None:
        self._sent_at: list[float] = []
        self._fps, self._reel = fps, list[Path | Tap]()
        for number, shot in enumerate(shots):
            self._reel.append(shot if isinstance(shot, Tap) else folder / f"{number}.jpg")
            if not isinstance(shot, Tap):
                cv2.imwrite(str(self._reel[-1]), shot, [cv2.IMWRITE_JPEG_QUALITY, 80])
        self._served: Served | None = None
        self._rolling, self._over = threading.Event(), threading.Event()

    @contextmanager
    def served(self, line: dict[str, Any], seating: str = "") -> Iterator[Served]:
        """A server with this table, whose camera sees the first frame until `play`."""
        token = tableside("token", "judge").strip()
        with serving("serve") as (link, _):
            table_id = json.loads(api(link, token, "tables", line))["id"]
        with self.camera() as address, serving("serve", "--camera", address) as (link, _):
            self._served = Served(link.partition("/signin")[0], table_id, link, token)
            if seating:
                _seat_the_players(self._served, seating)
            yield self._served

    @contextmanager
    def camera(self) -> Iterator[str]:
        """Gives the stream's address."""
        with self._camera() as camera:
            threading.Thread(target=camera.serve_forever, daemon=True).start()
            yield f"http://127.0.0.1:{camera.server_port}/"
            camera.shutdown()

    def sent(self, seconds: float) -> float:
        """When the frame at this time of the film went out, by `time.monotonic`."""
        return self._sent_at[round(seconds * self._fps) - 1]

    def play(self) -> None:
        time.sleep(LEAD_IN_S)
        self._rolling.set()
        self._over.wait()

    def _frames(self) -> Iterator[Path]:
        last = next(shot for shot in self._reel if isinstance(shot, Path))
        while not self._rolling.is_set():
            yield last
        for shot in self._reel:
            if isinstance(shot, Path):
                self._sent_at.append(time.monotonic())
                yield (last := shot)
                continue
            assert self._served
            until = time.monotonic() + PATIENCE_S
            while len(self._served.events) < shot.after and time.monotonic() < until:
                yield last
            self._served.ask("/events", shot.event)
        yield from [last] * round(PATIENCE_S * self._fps)

    def _camera(self) -> ThreadingHTTPServer:
        film = self

        class Stream(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                if film._over.is_set():
                    self.send_error(410)
                    return
                self.send_response(200)
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                due = time.monotonic()
                try:
                    for path in film._frames():
                        jpeg = path.read_bytes()
                        head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n"
                        self.wfile.write(head % len(jpeg) + jpeg + b"\r\n")
                        due = max(due + 1 / film._fps, time.monotonic())
                        time.sleep(max(0, due - time.monotonic()))
                finally:
                    film._over.set()

            def log_message(self, format: str, *args: object) -> None:
                pass

        return ThreadingHTTPServer(("127.0.0.1", 0), Stream)


def _seat_the_players(served: Served, seating: str) -> None:
    """As the host does on the game's page, once it has a picture and knows the cards' faces."""
    host = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())
    host.open(served.link).close()
    while True:
        with host.open(f"{served.base}/tables/{served.table_id}") as reply:
            page = reply.read().decode()
        form = re.search(r'id="seating-\w+" method="post" action="([^"]+)"', page)
        if form and 'data-faces="preparing"' not in page:
            break
        time.sleep(0.5)
    body, headers = f"seating={seating}".encode(), {"Origin": served.base}
    host.open(urllib.request.Request(served.base + form[1], body, headers)).close()
