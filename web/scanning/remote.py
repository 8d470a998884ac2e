"""A camera on another computer, as the manager knows it."""

import logging
import secrets
import threading
import time

import numpy as np

from assistant.common.errors import StorageError
from assistant.store import Store
from assistant.store.cameras import CameraSettings
from assistant.store.hub import Hub
from scanner import Read
from scanner.capture.supervisor import Status
from scanner.tracking.hands import Evidence
from web.scanning.camera import HIT_AN_ERROR, Camera
from web.scanning.reports import FrameReport, Receipt, Report
from web.scanning.watcher import TableOf, role_at

SILENT_SECONDS = 5.0
MEASURING_SECONDS = 3.0  # after the set-up page last asked
SEEING = ("working", "black", "ended")
SILENT = Status("slow", "can't be heard. If it is still running, its scans will arrive later.")

log = logging.getLogger(__name__)


class RemoteCamera(Camera):
    has_picture = False

    def __init__(
        self, settings: CameraSettings, computer: str, store: Store, hub: Hub, table_of: TableOf
    ) -> None:
        super().__init__(settings, store, hub, table_of)
        self.computer, self.run = computer, ""
        self._number = 0
        self._clock = 0.0
        self._clock_offset: float | None = None  # each run has a clock of its own
        self._heard_at, self._measure_until = time.monotonic(), 0.0
        self._labels: list[str] = []
        self._labels_tag = ""
        self._receiving = threading.Lock()
        threading.Thread(target=self._mind_silence, daemon=True, name="remote camera").start()

    def close(self) -> None:
        self._stop.set()

    def measure(self) -> None:
        self._measure_until = time.monotonic() + MEASURING_SECONDS

    def receive(self, report: Report) -> Receipt:
        with self._receiving:
            self._heard_at, status = time.monotonic(), report.status
            if report.run != self.run:
                self._begin(report.run)
            for glance in report.glances:
                try:
                    self._take(glance)
                except StorageError:
                    raise  # it will be sent again
                except Exception:  # or it would be sent again for ever
                    log.exception("%s could not handle a frame", self.settings.name)
                    status = HIT_AN_ERROR
            self._set_status(status)
            if status.state not in SEEING:
                self._go_dark()
                self._lose_sight()
            self.assessment = report.assessment
            return self._receipt(report)

    def _begin(self, run: str) -> None:
        """A run that is new here may be one that the server heard before it was restarted."""
        note = self._notes.note
        self.run, self._clock_offset = run, None
        self._number = note.glance if note.run == run else 0
        self._lose_sight()

    def _take(self, glance: FrameReport) -> None:
        if glance.number <= self._number:
            return
        if self._clock_offset is None:
            self._clock_offset = self._clock - glance.seconds
        self._clock = max(self._clock, glance.seconds + self._clock_offset)
        reads = [Read(payload, np.array(corners)) for payload, corners in glance.reads]
        self._notes.run, self._notes.glance = self.run, glance.number
        evidence = None if glance.hands is None else Evidence(glance.hands, glance.covered)
        self.notice(reads, glance.left, self._clock, glance.size[0], evidence)
        self._number = glance.number
        self.preview = np.broadcast_to(np.uint8(0), (*glance.size[::-1], 3)), reads

    def _receipt(self, report: Report) -> Receipt:
        labels = self._new_labels()
        # Sorted, since a record may list its labels pack by pack.
        if labels is not None and sorted(labels) != self._labels:
            self._labels, self._labels_tag = sorted(labels), secrets.token_hex(4)
        table = self.table
        return Receipt(
            name=self.settings.name,
            labels_tag=self._labels_tag,
            labels=None if report.labels_tag == self._labels_tag else self._labels,
            wants_assessment=time.monotonic() < self._measure_until,
            wants_hands=bool(table and table.rules.zones(role_at(table, self.settings))),
        )

    def _mind_silence(self) -> None:
        while not self._stop.wait(SILENT_SECONDS / 4):
            with self._receiving:
                is_silent = time.monotonic() - self._heard_at > SILENT_SECONDS
                if is_silent and self.status.state != "ended":
                    self._set_status(SILENT)
                    self._go_dark()
