"""`tableside scan`."""

import json
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import click

from assistant.common.errors import InputError
from scanner import Reader
from scanner.capture import camera_access
from scanner.capture.frames import Frame, SourceError
from scanner.capture.pictures import PictureError, load_picture
from scanner.capture.sources import (
    PICTURE_SUFFIXES,
    folder_pictures,
    frames_of,
    kind_of,
    name_of,
    video_frames,
)
from scanner.capture.supervisor import Capture
from scanner.capture.webcams import Webcam
from web.cameras.sender import Sender
from web.cameras.uplink import Uplink


def _frames(name: str, problems: list[str]) -> Iterator[tuple[str, int, Frame]]:
    """Each picture or video frame, with its file and its number there.

    What can't be read goes into `problems`, since the other files are still worth reading.
    """
    path = Path(name)
    try:
        if path.is_dir():
            for file in folder_pictures(path):
                yield from _frames(str(file), problems)
            return
        try:
            yield name, 0, load_picture(path, grey=True)
        except PictureError:
            if path.suffix.lower() in PICTURE_SUFFIXES:
                raise
            yield from ((name, n, frame) for n, (frame, _) in enumerate(video_frames(path)))
    except PictureError as error:
        problems.append(str(error))
    except SourceError as error:
        problems.append(f"{path} {error}")


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="One JSON line for each picture or frame.")
@click.option(
    "--camera", metavar="SOURCE", help="Read this for a server: an index, as for `serve`."
)
@click.option("--server", metavar="URL", help="The Tableside to send its sightings to.")
@click.option("--token", help="From that server's Phones page.")
def scan(
    files: tuple[str, ...], as_json: bool, camera: str | None, server: str | None, token: str | None
) -> None:
    """Read the QR codes in pictures, videos or folders, or read a camera for another computer."""
    if camera and server and token and not files and not as_json:
        _scan_for(server, token, camera)
    elif files and not (camera or server or token):
        _scan_files(files, as_json)
    else:
        raise click.UsageError("Give either FILE..., or all of --camera, --server and --token.")


def _scan_for(server: str, token: str, source: str) -> None:
    try:
        kind, name = kind_of(source), name_of(source)
    except (OSError, ValueError) as error:
        raise InputError(f"{source[:80]}: this is no camera, file, folder or address") from error
    if kind == "video" and not Path(source).is_file():
        raise InputError(f"{source} is missing: there is no such file or folder.")
    with closing(Uplink(server, token)) as uplink:
        sender = Sender(name, uplink, click.echo)
        click.echo(f'Connected as "{sender.greet()}". Choose its table on the Cameras page.')
        click.echo("Press Ctrl+C to stop.")
        frames = Webcam(source).frames if kind == "camera" else lambda: frames_of(source)
        if kind == "camera":
            camera_access.obstacle()  # here on the main thread, this asks for permission
        capture = Capture(frames, paced=kind != "folder")
        sender.run(capture, is_recording=kind in ("video", "folder"))


def _scan_files(files: tuple[str, ...], as_json: bool) -> None:
    problems: list[str] = []
    for name in files:
        for source, number, frame in _frames(name, problems):
            if number == 0:  # a reader expects each frame to be like the last
                reader = Reader()
            reads = reader.read(frame)
            if as_json:
                labels = [
                    {"payload": r.payload, "corners": r.corners.astype(float).round(1).tolist()}
                    for r in reads
                ]
                click.echo(json.dumps({"source": source, "frame": number, "labels": labels}))
            else:
                found = ", ".join(repr(read.payload) for read in reads) or "no codes"
                click.echo(f"{source}, frame {number}: {found}")
    if problems:
        raise InputError(*problems)
