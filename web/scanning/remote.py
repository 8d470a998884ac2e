"""A camera on another computer, as the manager knows it."""

import logging
import secrets
import threading
import time

import numpy as np

from assistant.common.errors import StorageError
from assistant.store import Store
from assistant.store.cameras import CameraSettings
from scanner.capture.supervisor import Status
from web.scanning.camera import HIT_AN_ERROR, Camera, TableOf
from web.scanning.detectors import Expected
from web.scanning.face_indexing import State
from web.scanning.reports import FACE_NOTES, FrameReport, Receipt, Report

SILENT_SECONDS = 5.0
MEASURING_SECONDS = 3.0  # after the set-up page last asked
SILENT = Status("slow", "can't be heard. If it is still running, its scans will arrive later.")

log = logging.getLogger(__name__)


class RemoteCamera(Camera):
    has_picture = False

    def __init__(
        self, settings: CameraSettings, computer: str, store: Store, table_of: TableOf
    ) -> None:
        super().__init__(settings, store, table_of)
        self.computer, self.run = computer, ""
        self.faces_note = ""  # why it can't read the faces that are wanted
        self._number = 0
        self._clock = 0.0
        self._clock_offset: float | None = None  # each run has a clock of its own
        self._heard_at, self._measure_until = time.monotonic(), 0.0
        self._expected = Expected()
        self._labels_tag = ""
        self._receiving = threading.Lock()
        threading.Thread(target=self._watch_for_silence, daemon=True, name="remote camera").start()

    def measure(self) -> None:
        self._measure_until = time.monotonic() + MEASURING_SECONDS

    def receive(self, report: Report) -> Receipt:
        with self._receiving:
            self._heard_at, status = time.monotonic(), report.status
            if report.run != self.run:
                self._begin(report.run)
            for frame in report.glances:
                try:
                    self._take(frame)
                except StorageError:
                    raise  # the sender keeps the frame, and tries again
                except Exception:  # skip the frame, or the sender would repeat it for ever
                    log.exception("%s could not handle a frame", self.settings.name)
                    status = HIT_AN_ERROR
            self._set_status(status)
            if not status.gives_frames:
                self._go_dark()
                self._lose_sight()
            self.assessment = report.assessment
            self._note_faces(report.faces)
            return self._receipt(report)

    def _note_faces(self, state: State | None) -> None:
        note = f"{self.computer} {FACE_NOTES[state]}" if state and state != "ready" else ""
        if note != self.faces_note:
            self.faces_note = note
            self._hub.notify("cameras")

    def _begin(self, run: str) -> None:
        """A run that is new here may be one that the server heard before it was restarted."""
        note = self._view.notes.note
        self.run, self._clock_offset = run, None
        self._number = note.frame if note.run == run else 0
        self._lose_sight()

    def _take(self, frame: FrameReport) -> None:
        if frame.number <= self._number:
            return
        if self._clock_offset is None:
            self._clock_offset = self._clock - frame.seconds
        self._clock = max(self._clock, frame.seconds + self._clock_offset)
        self._view.notes.run, self._view.notes.frame = self.run, frame.number
        observation = frame.observation(self._clock)
        self.see(observation)
        self._number = frame.number
        self.preview = np.broadcast_to(np.uint8(0), (*frame.size[::-1], 3)), observation.visible

    def _receipt(self, report: Report) -> Receipt:
        if expected := self._newly_expected():
            # Sorted, since a record may list its labels pack by pack.
            expected = Expected(sorted(expected.labels), expected.game)
            if expected != self._expected:
                self._expected, self._labels_tag = expected, secrets.token_hex(4)
        return Receipt(
            name=self.settings.name,
            labels_tag=self._labels_tag,
            labels=None if report.labels_tag == self._labels_tag else [*self._expected.labels],
            game=self._expected.game,
            wants_assessment=time.monotonic() < self._measure_until,
            wants_hands=self._wants_hands,
        )

    def _watch_for_silence(self) -> None:
        while not self._stop.wait(SILENT_SECONDS / 4):
            with self._receiving:
                is_silent = time.monotonic() - self._heard_at > SILENT_SECONDS
                if is_silent and self.status.state != "ended":
                    self._set_status(SILENT)
                    self._go_dark()
