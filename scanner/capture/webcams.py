"""Cameras on this computer: finding one, and the largest picture that it sends quickly."""

import sys
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from scanner.capture import camera_access
from scanner.capture.frames import Frame, Frames, SourceError

Size = tuple[int, int]  # width and height

PREFIX = "camera:"
BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
FULL_HD = 1920, 1080
SIZES = ((3840, 2160), (2560, 1440), FULL_HD, (1280, 720))  # a driver gives its nearest
LEAST_RATE = 9.0  # frames a second: a label counts after lying still for 0.3 s
WORTH_SHRINKING = 1.5  # times the rate; poor light slows every size alike
RATE_SECONDS, RATE_FRAMES = 1.0, 10  # a measurement ends at whichever comes first
BUSY = (
    "Is it in use? If OBS has it, press Start Virtual Camera there, and add OBS Virtual Camera "
    "here instead."
)


@dataclass(frozen=True)
class Camera:
    name: str
    index: int
    device_name: str
    path: str | None

    @property
    def source(self) -> str:
        return PREFIX + self.name

    @property
    def is_virtual(self) -> bool:
        return "virtual" in self.device_name.lower()


def connected_cameras() -> list[Camera]:
    """Names outlast a replug, where indexes don't. Twins are told apart by their path."""
    found = enumerate_cameras(BACKEND)
    uses = Counter(info.name for info in found)
    return [
        Camera(
            f"{info.name} ({info.path})" if uses[info.name] > 1 else info.name,
            info.index,
            info.name,
            info.path,
        )
        for info in found
    ]


@dataclass(frozen=True)
class Mode:
    """What a camera was measured to give."""

    size: Size
    rate: float  # frames a second

    @property
    def is_slow(self) -> bool:
        return self.rate < LEAST_RATE

    def __str__(self) -> str:
        return f"{self.size[0]} × {self.size[1]} at {self.rate:.0f} frames a second"


class Webcam:
    """`source` is an index, or a `Camera`'s. Any thread may set `chosen`; None is automatic."""

    def __init__(self, source: str, chosen: Size | None = None) -> None:
        self.chosen = chosen
        self.mode: Mode | None = None  # kept up to date while it is open
        self.is_adjusting = False  # it works, but is trying sizes
        self._name = source.removeprefix(PREFIX)
        self._index = int(source) if source.isdigit() else None
        self._found: Size | None = None  # so that a replug needn't wait for the measuring again

    def frames(self) -> Frames:
        """Never ends, except by `SourceError`."""
        chosen = self.chosen
        try:
            camera = self._find()
            if obstacle := camera_access.obstacle():
                raise SourceError(obstacle)
            size = chosen or self._found or self._best_size(camera)
            with _opened(camera, size) as capture:
                for frame, mode in _measured(capture):
                    self.mode, self.is_adjusting = mode, False
                    if not chosen and mode and not mode.is_slow:
                        self._found = size
                    yield frame, None
                    if self.chosen != chosen:
                        break
                else:
                    self._found = None  # another socket may not carry as much
                    cure = "Is it unplugged?" if self.mode or not chosen else "Try another size."
                    raise SourceError(f"stopped sending pictures. {cure}")
        finally:
            self.mode, self.is_adjusting = None, self.chosen != chosen
        raise SourceError("is changing its picture size.")

    def _find(self) -> Camera:
        found = connected_cameras()
        if self._index is not None:
            camera = next((c for c in found if c.index == self._index), None)
            if camera is None:  # the list may lack one that OpenCV can open
                return Camera(self._name, self._index, "", None)
            # Once it is unplugged, its index may pass to a camera that is pointed elsewhere.
            self._name, self._index = camera.name, None
        for camera in found:
            if self._name in (camera.device_name, f"{camera.device_name} ({camera.path})"):
                return camera
        raise SourceError("is not connected. Plug it in.")

    def _best_size(self, camera: Camera) -> Size:
        if camera.is_virtual:  # OBS agrees to any size, and only stretches its picture to it
            return FULL_HD
        rates: dict[Size, float] = {}
        for size in SIZES:
            with _opened(camera, size) as capture:
                self.is_adjusting = True
                mode = next((mode for _, mode in _measured(capture) if mode), None)
            if mode and not mode.is_slow:
                return size
            rates[size] = mode.rate if mode else 0
        if not any(rates.values()):
            raise SourceError(f"sends no pictures. {BUSY}")
        return next(s for s in SIZES if rates[s] * WORTH_SHRINKING > max(rates.values()))


@contextmanager
def _opened(camera: Camera, size: Size) -> Iterator[cv2.VideoCapture]:
    capture = cv2.VideoCapture(camera.index, BACKEND)
    try:
        if not capture.isOpened():
            if not camera.device_name:
                raise SourceError("is not connected. Plug it in.")
            raise SourceError(f"can't be opened. {BUSY} {camera_access.WHERE_TO_ALLOW}".strip())
        # Without MJPG most webcams give 5 frames a second at full size. Linux wants it set before
        # the size, and Windows after. OBS agrees to it, but goes on sending raw frames.
        mjpg = [(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))] * (not camera.is_virtual)
        sides = (cv2.CAP_PROP_FRAME_WIDTH, size[0]), (cv2.CAP_PROP_FRAME_HEIGHT, size[1])
        for setting, value in (*mjpg, *sides, *mjpg):
            capture.set(setting, value)
        yield capture
    finally:
        capture.release()


def _measured(capture: cv2.VideoCapture) -> Iterator[tuple[Frame, Mode | None]]:
    """Each frame, and the rate of the last few once there have been enough to tell."""
    times: deque[float] = deque(maxlen=RATE_FRAMES)
    while (result := capture.read())[0]:
        frame, mode = result[1], None
        times.append(monotonic())
        seconds = max(times[-1] - times[0], 1e-3)
        if len(times) == RATE_FRAMES or (seconds >= RATE_SECONDS and len(times) > 3):
            mode = Mode((frame.shape[1], frame.shape[0]), (len(times) - 1) / seconds)
        yield frame, mode
