"""Things that give frames: a camera, a stream, a video file or a folder of pictures."""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

import cv2
from cv2_enumerate_cameras import enumerate_cameras
from numpy.typing import NDArray

from scanner.pictures import PictureError, load_picture

Frame = NDArray[Any]
Frames = Iterator[tuple[Frame, float | None]]  # a recording says when; live frames are now
Kind = Literal["camera", "stream", "video", "folder"]

CAMERA_PREFIX = "camera:"
STREAM_SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp")
PICTURE_SUFFIXES = {".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp"}
BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
LARGER_THAN_ANY_SENSOR_PX = 10_000  # drivers answer with the nearest size they have
STREAM_TIMEOUT_MS = 5000
USUAL_FPS = 30.0
# Each picture in a folder is held this long, so that the one before has left the tracker.
PICTURE_FRAMES, PICTURE_FRAME_SECONDS = 10, 0.25


class SourceError(Exception):
    """A source that gives no picture. The message is fit to show to the user."""


@dataclass(frozen=True)
class Camera:
    name: str
    index: int
    device_name: str

    @property
    def source(self) -> str:
        return CAMERA_PREFIX + self.name


def connected_cameras() -> list[Camera]:
    """Names outlast a replug, where indexes don't. Twins are told apart by their path."""
    found = enumerate_cameras(BACKEND)
    uses = Counter(info.name for info in found)
    return [
        Camera(
            f"{info.name} ({info.path})" if uses[info.name] > 1 else info.name,
            info.index,
            info.name,
        )
        for info in found
    ]


def kind_of(source: str) -> Kind:
    if re.fullmatch(r"[0-9]{1,4}", source) or source.startswith(CAMERA_PREFIX):
        return "camera"
    if source.lower().startswith(tuple(f"{scheme}://" for scheme in STREAM_SCHEMES)):
        return "stream"
    return "folder" if Path(source).is_dir() else "video"


def name_of(source: str) -> str:
    """Fit to show: a stream's password is left out."""
    match kind_of(source):
        case "camera":
            return f"Camera {source}" if source.isdigit() else source.removeprefix(CAMERA_PREFIX)
        case "stream":
            return f"Stream from {urlsplit(source).netloc.rpartition('@')[2]}"
    return (Path(source).name or source).encode(errors="replace").decode()


def frames_of(source: str) -> Frames:
    """Opens the source at the first frame. A live one never ends, except by `SourceError`."""
    match kind_of(source):
        case "camera":
            with _opened(
                _open_camera(source), "can't be opened. Is it plugged in, and not in use?"
            ) as c:
                yield from _live_frames(c, "stopped sending pictures. Is it unplugged?")
        case "stream":
            timeouts = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, STREAM_TIMEOUT_MS]
            timeouts += [cv2.CAP_PROP_READ_TIMEOUT_MSEC, STREAM_TIMEOUT_MS]
            with _opened(_ffmpeg(source, timeouts), "doesn't answer.") as c:
                yield from _live_frames(c, "stopped sending pictures.")
        case "folder":
            yield from _folder_frames(Path(source))
        case "video":
            yield from video_frames(Path(source))


@contextmanager
def _opened(capture: cv2.VideoCapture, complaint: str) -> Iterator[cv2.VideoCapture]:
    try:
        if not capture.isOpened():
            raise SourceError(complaint)
        yield capture
    finally:
        capture.release()


def _ffmpeg(source: str | Path, settings: Sequence[int] = ()) -> cv2.VideoCapture:
    """OpenCV takes text for UTF-8 in any locale, and crashes on a name that is no text."""
    name: Any = os.fsencode(source)
    with suppress(UnicodeDecodeError):
        name = name.decode()
    try:
        return cv2.VideoCapture(name, cv2.CAP_FFMPEG, settings)
    except cv2.error as error:  # OpenCV 4.10 takes no bytes
        raise SourceError("has a name that can't be read here. Rename it.") from error


def _open_camera(source: str) -> cv2.VideoCapture:
    name = source.removeprefix(CAMERA_PREFIX)
    named = (c.index for c in connected_cameras() if name in (c.name, c.device_name))
    index = int(source) if source.isdigit() else next(named, None)
    if index is None:
        raise SourceError("is not connected. Plug it in.")
    capture = cv2.VideoCapture(index, BACKEND)
    # Without MJPG most webcams give 5 frames a second at full size. Linux wants it set before
    # the size, and Windows after.
    mjpg = cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")
    width = cv2.CAP_PROP_FRAME_WIDTH, LARGER_THAN_ANY_SENSOR_PX
    height = cv2.CAP_PROP_FRAME_HEIGHT, LARGER_THAN_ANY_SENSOR_PX
    for setting, value in (mjpg, width, height, mjpg):
        capture.set(setting, value)
    return capture


def _live_frames(capture: cv2.VideoCapture, complaint: str) -> Frames:
    while (result := capture.read())[0]:
        yield result[1], None
    raise SourceError(complaint)


def video_frames(path: Path) -> Frames:
    if not path.is_file():
        raise SourceError("is missing: there is no such file or folder.")
    complaint = "is not a video that can be read."
    with _opened(_ffmpeg(path.resolve()), complaint) as capture:
        fps = capture.get(cv2.CAP_PROP_FPS)
        step, seconds = 1 / (fps if 0 < fps <= 240 else USUAL_FPS), None
        while (result := capture.read())[0]:
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            seconds = 0.0 if seconds is None else stamp if stamp > seconds else seconds + step
            yield result[1], seconds
        if seconds is None:
            raise SourceError(complaint)


def folder_pictures(folder: Path) -> list[Path]:
    """In the order that a person would expect: 2 before 10."""

    def natural(path: Path) -> list[str]:
        return [p.zfill(20) if p.isdigit() else p for p in re.split(r"(\d+)", path.name.lower())]

    pictures = [
        path
        for path in folder.iterdir()
        if path.suffix.lower() in PICTURE_SUFFIXES and not path.name.startswith(".")
    ]
    if not pictures:
        raise SourceError("holds no pictures.")
    return sorted(pictures, key=natural)


def _folder_frames(folder: Path) -> Frames:
    clock, unreadable = count(0, PICTURE_FRAME_SECONDS), []
    for path in folder_pictures(folder):
        try:
            picture = load_picture(path)
        except PictureError:
            unreadable.append(path.name)
            continue
        for _ in range(PICTURE_FRAMES):
            yield picture, next(clock)
    if unreadable:
        raise SourceError(f"has pictures that can't be read: {', '.join(unreadable[:5])}.")
