"""A camera on this computer, and the thread that reads its frames."""

import logging
import threading
from collections.abc import Callable
from functools import partial

from assistant.common.errors import StorageError
from assistant.store import Store
from assistant.store.cameras import CameraSettings
from scanner.capture.frames import Frame, Frames
from scanner.capture.sources import frames_of, kind_of
from scanner.capture.supervisor import Capture, Status
from scanner.capture.webcams import Size, Webcam
from scanner.qr.advice import assess
from web.scanning.camera import HIT_AN_ERROR, Camera, TableOf
from web.scanning.detectors import GameObserver
from web.scanning.faces import Faces

POLL_SECONDS = 0.2
ADJUSTING = Status("opening", "is setting its picture size…")

log = logging.getLogger(__name__)


class LocalCamera(Camera):
    def __init__(
        self,
        settings: CameraSettings,
        frames: Callable[[], Frames] | None,
        store: Store,
        table_of: TableOf,
        faces: Faces,
    ) -> None:
        """Without `frames`, it opens the settings' source."""
        super().__init__(settings, store, table_of)
        kind = kind_of(settings.source)
        self._is_recording = kind in ("video", "folder") and not frames
        if kind == "camera" and not frames:
            self.webcam = Webcam(settings.source, self._view.notes.note.size)
            frames = self.webcam.frames
        self._capture = Capture(frames or partial(frames_of, settings.source), kind != "folder")
        self._observer = GameObserver(faces)
        self._trouble: Status | None = None
        self._thread = threading.Thread(target=self._run, daemon=True, name="camera")
        self._thread.start()

    def close(self) -> None:
        super().close()
        self._capture.close()
        self._thread.join()

    def measure(self) -> None:
        preview = self.preview
        self.assessment = assess(*preview) if preview else None

    def choose_size(self, size: Size | None) -> None:
        """None leaves it to the measuring."""
        assert self.webcam
        with self._lock:
            self._view.notes.keep_size(size)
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
        if expected := self._newly_expected():
            self._observer.expect(expected)
        while self._is_recording and self._observer.awaits_faces(POLL_SECONDS):
            if self._stop.is_set():
                return
        self._observer.follows_hands = self._wants_hands
        observation = self._observer.observe(frame, seconds)
        self.preview = frame, observation.visible
        self.see(observation)
