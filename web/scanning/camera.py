"""A camera of the manager, and the loop of one that is on this computer: frames to sightings."""

import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial

from assistant.common.errors import StorageError
from assistant.recording.consumer import ScanConsumer
from assistant.store import Store
from assistant.store.cameras import CameraSettings
from assistant.store.hub import Hub
from scanner import Read, Tracker
from scanner.capture.frames import Frame, Frames
from scanner.capture.sources import frames_of, kind_of
from scanner.capture.supervisor import Capture, Status
from scanner.capture.webcams import Size, Webcam
from scanner.qr.advice import Assessment, assess
from web.scanning.watcher import TableOf, Watcher, labels_at

POLL_SECONDS = 0.2
HIT_AN_ERROR = Status("failed", "hit an error. The terminal has the details.")
ADJUSTING = Status("opening", "is setting its picture size…")

log = logging.getLogger(__name__)


class Camera(Watcher, ABC):
    has_picture = True
    webcam: Webcam | None = None  # if it is one, and on this computer

    def __init__(self, settings: CameraSettings, store: Store, hub: Hub, table_of: TableOf) -> None:
        super().__init__(settings, store, hub, table_of)
        self.status = Status("opening", "is opening…")
        self.preview: tuple[Frame, list[Read]] | None = None  # what its preview draws
        self.assessment: Assessment | None = None  # kept by the set-up page, while it is open
        self._expected: object = None
        self._stop = threading.Event()

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def measure(self) -> None:
        """Bring `assessment` up to date."""

    def _new_labels(self) -> Sequence[str] | None:
        """The labels that it should know, if they may have changed since it last asked."""
        table = self.table
        wanted = self.consumer or (table.header if table else None)
        if wanted is self._expected:
            return None
        self._expected = wanted
        if isinstance(wanted, ScanConsumer):
            return wanted.known
        return labels_at(table) if table else []

    def _set_status(self, status: Status) -> None:
        if status != self.status:
            self.status = status
            self._hub.notify("cameras")

    def _go_dark(self) -> None:
        self.preview = None
        with self._lock:
            self._drop_question()


class LocalCamera(Camera):
    def __init__(
        self,
        settings: CameraSettings,
        frames: Callable[[], Frames] | None,
        store: Store,
        hub: Hub,
        table_of: TableOf,
    ) -> None:
        """Without `frames`, it opens the settings' source."""
        super().__init__(settings, store, hub, table_of)
        kind = kind_of(settings.source)
        if kind == "camera" and not frames:
            self.webcam = Webcam(settings.source, self._notes.note.size)
            frames = self.webcam.frames
        self._capture = Capture(frames or partial(frames_of, settings.source), kind != "folder")
        self._tracker = Tracker()
        self._trouble: Status | None = None
        self._thread = threading.Thread(target=self._run, daemon=True, name="camera")
        self._thread.start()

    def close(self) -> None:
        self._stop.set()
        self._capture.close()
        self._thread.join()

    def measure(self) -> None:
        sight = self.preview
        self.assessment = assess(*sight) if sight else None

    def choose_size(self, size: Size | None) -> None:
        """None leaves it to the measuring."""
        assert self.webcam
        with self._lock:
            self._notes.keep_size(size)
        self.webcam.chosen = size
        self._hub.notify("cameras")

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
                log.exception("%s could not handle a frame", self.settings.name)
                self._trouble = HIT_AN_ERROR
            is_adjusting = self.webcam and self.webcam.is_adjusting
            self._set_status(ADJUSTING if is_adjusting else self._trouble or self._capture.status)
            if not taken and self.status.state not in ("working", "ended"):
                self._go_dark()
                self._lose_sight()

    def _see(self, frame: Frame, seconds: float) -> None:
        if (labels := self._new_labels()) is not None:
            self._tracker.expect(labels)
        sightings = self._tracker.update(frame, seconds)
        self.preview = frame, self._tracker.reads
        left = [sighting.payload for sighting in sightings if sighting.kind == "left"]
        self.notice(self._tracker.reads, left, seconds, frame.shape[1], frame)
