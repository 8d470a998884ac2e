"""Keeps one source open on a thread of its own, and says how it is doing."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import cv2

from scanner.capture.frames import Frame, Frames, SourceError

RETRY_SECONDS = 2.0
SLOW_SECONDS = 4.0  # without a frame, before the user is told
BLACK_LEVEL = 20  # brightest grey level of a picture that counts as black
BLACK_SECONDS, BLACK_RETRY_SECONDS = 2.0, 10.0

State = Literal["opening", "working", "slow", "black", "failed", "ended"]


@dataclass(frozen=True)
class Status:
    state: State
    message: str = ""  # follows the camera's name

    @property
    def gives_frames(self) -> bool:
        """Or gave them all, if it is a recording."""
        return self.state in ("working", "black", "ended")


OPENING = Status("opening", "is opening…")
BLACK = Status("black", "shows only black. Is it covered, or blocked by a privacy setting?")


class Capture:
    """A live source's older frames are dropped. A recording waits, so that it loses none.

    With `paced`, a recording plays no faster than it was made.
    """

    def __init__(self, open_frames: Callable[[], Frames], paced: bool = True) -> None:
        self._open_frames, self._paced = open_frames, paced
        self._changed = threading.Condition()
        self._newest: tuple[Frame, float] | None = None
        self._status = OPENING
        self._heard_at = time.monotonic()
        self._is_recording = False
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True, name="capture")
        self._thread.start()

    @property
    def status(self) -> Status:
        silent = self._newest is None and time.monotonic() - self._heard_at > SLOW_SECONDS
        if silent and self._status.state == "opening":
            return Status("slow", "is slow to open. Is it waiting for permission, or in use?")
        if silent and self._status.state == "working":
            return Status("slow", "has stopped sending pictures.")
        return self._status

    def take(self, timeout: float) -> tuple[Frame, float] | None:
        """The newest frame not yet taken, with its time in seconds."""
        with self._changed:
            self._changed.wait_for(lambda: self._newest is not None, timeout)
            frame, self._newest = self._newest, None
            self._changed.notify_all()
        return frame

    def close(self) -> None:
        self._stop.set()
        with self._changed:
            self._changed.notify_all()
        self._thread.join(timeout=1)  # a driver that hangs must not hang us

    def _run(self) -> None:
        while not self._stop.is_set():
            try:
                self._play(self._open_frames())
            except SourceError as error:
                self._status = Status("failed", str(error))
            except (OSError, cv2.error) as error:
                self._status = Status("failed", f"can't be read ({error}).")
            if self._is_recording:  # playing a recording again would repeat its scans
                return
            self._stop.wait(RETRY_SECONDS)

    def _play(self, frames: Frames) -> None:
        began = lit_at = time.monotonic()
        for frame, recorded_at in frames:
            now = time.monotonic()
            if frame[::16, ::16].max() > BLACK_LEVEL:
                lit_at = now
                self._status = Status("working")
            elif now - lit_at > BLACK_SECONDS:
                self._status = BLACK
            if recorded_at is None and now - lit_at > BLACK_RETRY_SECONDS:
                return  # some drivers stay black until they are opened again
            if recorded_at is not None:
                self._is_recording = True
                self._stop.wait(began + recorded_at - now if self._paced else 0)
            self._offer(frame, now if recorded_at is None else recorded_at, recorded_at is not None)
            if self._stop.is_set():
                return
        self._status = Status("ended", "has played to its end.")
        self._is_recording = True

    def _offer(self, frame: Frame, seconds: float, wait: bool) -> None:
        with self._changed:
            if wait:
                self._changed.wait_for(lambda: self._newest is None or self._stop.is_set())
            self._newest, self._heard_at = (frame, seconds), time.monotonic()
            self._changed.notify_all()
