"""One camera's loop: frames to sightings."""

import logging
import threading
from collections.abc import Callable

from assistant.errors import StorageError
from assistant.store import Store
from assistant.store.stations import Station
from scanner import Read, Tracker
from scanner.advice import Assessment
from scanner.capture import Capture, Status
from scanner.sources import Frame
from web.cameras.watcher import Borrower, Watcher, labels_at
from web.hub import Hub

POLL_SECONDS = 0.2

log = logging.getLogger(__name__)


class Worker(Watcher):
    def __init__(
        self,
        station: Station,
        capture: Capture,
        store: Store,
        hub: Hub,
        table_of: Callable[[Station], str | None],
    ) -> None:
        super().__init__(station, store, hub, table_of)
        self.status = capture.status
        self.latest: tuple[Frame, list[Read]] | None = None
        self.assessment: Assessment | None = None  # kept by the set-up page, while it is open
        self._capture, self._tracker = capture, Tracker()
        self._expected: object = None
        self._trouble: Status | None = None
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True, name="camera")
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        self._capture.close()
        self._thread.join()

    def _run(self) -> None:
        while not self._stop.is_set():
            taken = self._capture.take(POLL_SECONDS)
            try:
                if taken:
                    self._see(*taken)
                    self._trouble = None
            except StorageError as error:
                self._trouble = Status("failed", f"can't record its scans: {error}")
            except Exception:  # one bad frame must not end a camera's evening
                log.exception("%s could not handle a frame", self.station.name)
                self._trouble = Status("failed", "hit an error. The terminal has the details.")
            status = self._trouble or self._capture.status
            if status != self.status:
                self.status = status
                self._hub.notify("cameras")
            if not taken and status.state not in ("working", "ended"):
                self.latest = None
                self._ask(None)

    def _see(self, frame: Frame, seconds: float) -> None:
        table = self.table
        wanted = self.borrower or (table.header if table else None)
        if wanted is not self._expected:
            self._expected = wanted
            own = labels_at(table) if table else []
            self._tracker.expect(wanted.known if isinstance(wanted, Borrower) else own)
        sightings = self._tracker.update(frame, seconds)
        self.latest = frame, self._tracker.reads
        left = [sighting.payload for sighting in sightings if sighting.kind == "left"]
        self.notice(self._tracker.reads, left, seconds, (frame.shape[1], frame.shape[0]))
