"""`tableside scan`."""

import json
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import click

from assistant.errors import InputError
from scanner import Reader
from scanner.capture import Capture
from scanner.pictures import PictureError, load_picture
from scanner.sources import (
    PICTURE_SUFFIXES,
    Frame,
    SourceError,
    folder_pictures,
    frames_of,
    kind_of,
    name_of,
    video_frames,
)
from web.cameras.outpost import Outpost
from web.cameras.uplink import Uplink


def _frames(path: Path) -> Iterator[tuple[Path, int, Frame]]:
    """Each picture or video frame, with its file and its number there."""
    try:
        if path.is_dir():
            yield from ((file, 0, load_picture(file)) for file in folder_pictures(path))
            return
        try:
            yield path, 0, load_picture(path)
        except PictureError:
            if path.suffix.lower() in PICTURE_SUFFIXES:
                raise
            yield from ((path, n, frame) for n, (frame, _) in enumerate(video_frames(path)))
    except PictureError as error:
        raise InputError(str(error)) from error
    except SourceError as error:
        raise InputError(f"{path} {error}") from error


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
        outpost = Outpost(name, uplink, click.echo)
        click.echo(f'Connected as "{outpost.greet()}". Choose its table on the Cameras page.')
        click.echo("Press Ctrl+C to stop.")
        capture = Capture(partial(frames_of, source), paced=kind != "folder")
        outpost.run(capture, is_recording=kind in ("video", "folder"))


def _scan_files(files: tuple[str, ...], as_json: bool) -> None:
    problems: list[str] = []
    for name in files:
        try:
            for path, number, frame in _frames(Path(name)):
                source = name if path == Path(name) else str(path)
                if number == 0:  # a reader expects each frame to be like the last
                    reader = Reader()
                reads = reader.read(frame)
                if as_json:
                    labels = [
                        {
                            "payload": read.payload,
                            "corners": read.corners.astype(float).round(1).tolist(),
                        }
                        for read in reads
                    ]
                    click.echo(json.dumps({"source": source, "frame": number, "labels": labels}))
                else:
                    found = ", ".join(repr(read.payload) for read in reads) or "no codes"
                    click.echo(f"{source}, frame {number}: {found}")
        except InputError as error:  # the other files are still worth reading
            problems += error.problems
    if problems:
        raise InputError(*problems)
