"""Things that give frames: a camera, a stream, a video file or a folder of pictures."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

import cv2

from scanner.capture import containers, webcams
from scanner.capture.frames import Frames, SourceError
from scanner.capture.pictures import PictureError, load_picture

Kind = Literal["camera", "stream", "video", "folder"]

STREAM_SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp")
PICTURE_SUFFIXES = {".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp", ".heic"}
STREAM_TIMEOUT_MS = 5000
USUAL_FPS = 30.0
TRIES_PAST_DAMAGE = 50  # packets
# Each picture in a folder is held this long, so that the one before has left the tracker.
PICTURE_FRAMES, PICTURE_FRAME_SECONDS = 10, 0.25
FOLDER_LONGEST_PX = 6000  # a picture is then tracked as a frame, which takes many copies


def kind_of(source: str) -> Kind:
    if re.fullmatch(r"[0-9]{1,4}", source) or source.startswith(webcams.PREFIX):
        return "camera"
    if source.lower().startswith(tuple(f"{scheme}://" for scheme in STREAM_SCHEMES)):
        return "stream"
    return "folder" if Path(source).is_dir() else "video"


def name_of(source: str) -> str:
    """Fit to show: a stream's password is left out."""
    match kind_of(source):
        case "camera":
            return f"Camera {source}" if source.isdigit() else source.removeprefix(webcams.PREFIX)
        case "stream":
            return f"Stream from {urlsplit(source).netloc.rpartition('@')[2]}"
    return (Path(source).name or source).encode(errors="replace").decode()


def frames_of(source: str) -> Frames:
    """Opens the source at the first frame. A live one never ends, except by `SourceError`."""
    match kind_of(source):
        case "camera":
            yield from webcams.Webcam(source).frames()
        case "stream":
            timeouts = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, STREAM_TIMEOUT_MS]
            timeouts += [cv2.CAP_PROP_READ_TIMEOUT_MSEC, STREAM_TIMEOUT_MS]
            with _opened(source, "doesn't answer.", timeouts) as capture:
                while (result := capture.read())[0]:
                    yield result[1], None
            raise SourceError("stopped sending pictures.")
        case "folder":
            yield from _folder_frames(Path(source))
        case "video":
            yield from video_frames(Path(source))


@contextmanager
def _opened(
    source: str | Path, complaint: str, settings: Sequence[int] = ()
) -> Iterator[cv2.VideoCapture]:
    """OpenCV takes text for UTF-8 in any locale, and crashes on a name that is no text."""
    name: Any = os.fsencode(source)
    with suppress(UnicodeDecodeError):
        name = name.decode()
    try:
        capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG, settings)
    except cv2.error as error:  # OpenCV 4.10 takes no bytes
        raise SourceError("has a name that can't be read here. Rename it.") from error
    try:
        if not capture.isOpened():
            raise SourceError(complaint)
        yield capture
    finally:
        capture.release()


def video_frames(path: Path) -> Frames:
    if not path.is_file():
        raise SourceError("is missing: there is no such file or folder.")
    complaint = "is not a video that can be read."
    with _opened(path.resolve(), complaint) as capture:
        fps = capture.get(cv2.CAP_PROP_FPS)
        step, seconds = 1 / (fps if 0 < fps <= 240 else USUAL_FPS), None
        while (result := capture.read())[0]:
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            seconds = 0.0 if seconds is None else stamp if stamp > seconds else seconds + step
            yield result[1], seconds
        if seconds is None:
            raise SourceError(complaint)
        if containers.is_cut_short(path) or any(capture.grab() for _ in range(TRIES_PAST_DAMAGE)):
            raise SourceError(f"is damaged or incomplete. It was read as far as {seconds:.1f} s.")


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
            picture = load_picture(path, longest=FOLDER_LONGEST_PX)
        except PictureError:
            unreadable.append(path.name)
            continue
        for _ in range(PICTURE_FRAMES):
            yield picture, next(clock)
    if unreadable:
        raise SourceError(f"has pictures that can't be read: {', '.join(unreadable[:5])}.")
