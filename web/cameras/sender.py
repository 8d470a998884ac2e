"""Reads a camera on this computer for a server on another, and sends only the sightings."""

import math
import secrets
import socket
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count, islice

from assistant.common.errors import InputError
from assistant.common.fields import MAX_NAME_LENGTH
from assistant.games.registry import game_named
from scanner import Detection
from scanner.capture.frames import Frame
from scanner.capture.supervisor import OPENING, Capture, Status
from scanner.qr.advice import Assessment, assess
from web.cameras.uplink import UnreachableError, Uplink
from web.scanning.detectors import Expected, GameObserver
from web.scanning.faces import Faces, how_to_get_images
from web.scanning.reports import FACE_NOTES, MOST_FRAMES, FrameReport, Receipt, Report

POLL_SECONDS, RETRY_SECONDS, HEARTBEAT_SECONDS, MEASURE_SECONDS = 0.2, 1.0, 1.0, 1.0
# The server times how long labels lie still, so frames go often for a while after each change.
BUSY_SECONDS, BUSY_STEP_SECONDS, CALM_STEP_SECONDS = 3.0, 0.09, 1.0
STOPPED = Status("failed", "was stopped on its own computer.")


class FrameQueue:
    """The frames worth telling the server of, kept until it has them."""

    def __init__(self, faces: Faces | None = None) -> None:
        """`faces` are this computer's own, since the server sends none."""
        self.game = ""  # whose faces the server wants read
        self.unsent: deque[FrameReport] = deque()
        self.observer = GameObserver(faces)  # follows hands until the server says that it needn't
        self._numbers = count(1)
        self._in_view: object = None
        self._changed_at = self._kept_at = -math.inf

    def see(self, frame: Frame, seconds: float) -> None:
        observation = self.observer.observe(frame, seconds)
        in_view = {(one.track, one.card) for one in observation.visible}, observation.evidence
        if observation.has_changed or in_view != self._in_view:
            self._in_view, self._changed_at, self._kept_at = in_view, seconds, -math.inf
        is_busy = seconds - self._changed_at < BUSY_SECONDS
        if seconds - self._kept_at >= (BUSY_STEP_SECONDS if is_busy else CALM_STEP_SECONDS):
            self._kept_at = seconds
            self.unsent.append(FrameReport.of(observation, next(self._numbers)))

    def follow(self, receipt: Receipt) -> None:
        if receipt.labels is not None:
            self.game = receipt.game
            self.observer.expect(Expected(receipt.labels, receipt.game))
        self.observer.follows_hands = receipt.wants_hands


class Sender:
    def __init__(
        self, camera: str, uplink: Uplink, say: Callable[[str], None], faces: Faces
    ) -> None:
        self._uplink, self._say, self._faces = uplink, say, faces
        self._report = Report(
            computer=socket.gethostname()[:MAX_NAME_LENGTH],
            camera=camera[:MAX_NAME_LENGTH],
            run=secrets.token_hex(8),
            status=OPENING,
        )
        self._queue = FrameQueue(faces)
        self._latest: tuple[Frame, Sequence[Detection]] | None = None
        self._measured_at = self._looked_at = -math.inf
        self._news, self._stop = threading.Event(), threading.Event()

    def greet(self) -> str:
        """Gives the camera's name on the server."""
        try:
            return self._send().name
        except UnreachableError as error:
            raise InputError(
                f"{self._uplink.server}: no answer ({error}). Is Tableside running there, on "
                "the same network, and has the host pressed Let phones connect?"
            ) from error

    def run(self, capture: Capture, is_recording: bool) -> None:
        """Until a recording is over and the server has all of it. A live camera is never over."""
        ends = ("ended", "failed") if is_recording else ()
        reading = threading.Thread(target=self._read, args=(capture, ends), daemon=True)
        reading.start()
        try:
            while reading.is_alive() or self._queue.unsent:
                self._news.wait(0 if self._queue.unsent else HEARTBEAT_SECONDS)
                self._news.clear()
                self._deliver()
            self._deliver()
            if (status := self._report.status).state != "ended":
                raise InputError(f"{self._report.camera} {status.message or 'could not be read.'}")
        except KeyboardInterrupt:
            self._stop.set()
            reading.join()
            self._send_last()
        finally:
            self._stop.set()
            capture.close()

    def _read(self, capture: Capture, ends: tuple[str, ...]) -> None:
        while not self._stop.is_set():
            if ends and self._queue.observer.awaits_faces(POLL_SECONDS):
                continue
            status = capture.status  # before the frame, so that the last one is never left behind
            if taken := capture.take(POLL_SECONDS):
                self._queue.see(*taken)
                self._latest = taken[0], self._queue.observer.tracker.reads
            if status != self._report.status and not (taken and status.state in ends):
                self._report.status = status
                self._say(f"{self._report.camera} {status.message or 'is working.'}")
            if self._queue.unsent:
                self._news.set()
            if self._report.status.state in ends:
                return

    def _deliver(self) -> None:
        for failures in count():
            try:
                self._send()
            except UnreachableError as error:
                if not failures:
                    self._say(f"The server can't be reached ({error}). Scans are being kept.")
                time.sleep(RETRY_SECONDS)
            else:
                if failures:
                    self._say("The server is back.")
                return

    def _send_last(self) -> None:
        self._uplink.close()  # it may have been stopped in mid-request
        self._report.status = STOPPED
        with suppress(UnreachableError):
            self._send()
            while self._queue.unsent:
                self._send()
        if self._queue.unsent:
            self._say("Stopped with sightings unsent. Check this table's log.")

    def _send(self) -> Receipt:
        report, unsent = self._report, self._queue.unsent
        report.glances = list(islice(unsent.copy(), MOST_FRAMES))
        receipt = self._uplink.send(report)
        for _ in report.glances:
            unsent.popleft()
        self._queue.follow(receipt)
        report.labels_tag = receipt.labels_tag
        self._look_at_faces()
        report.assessment = self._measure() if receipt.wants_assessment else None
        return receipt

    def _look_at_faces(self) -> None:
        """Tells the user here, and the host, whether cards with no label can be read."""
        if not (game := self._queue.game):
            self._report.faces = None
        elif not self._report.faces or time.monotonic() - self._looked_at >= HEARTBEAT_SECONDS:
            self._looked_at = time.monotonic()
            self._faces.look_for_outside_change()
            if (status := self._faces.status(game)).state != self._report.faces:
                self._report.faces = status.state
                cure = how_to_get_images(game_named(game)) if status.state == "none" else ""
                self._say(f"This computer {FACE_NOTES[status.state]} {cure or status.problem}")

    def _measure(self) -> Assessment | None:
        if not self._latest or time.monotonic() - self._measured_at < MEASURE_SECONDS:
            return self._report.assessment
        assessment = assess(*self._latest)
        self._measured_at = time.monotonic()
        return assessment
