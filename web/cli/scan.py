"""`tableside scan`."""

import json
from collections.abc import Iterator
from pathlib import Path

import click

from assistant.errors import InputError
from scanner import Reader
from scanner.pictures import PictureError, load_picture
from scanner.sources import PICTURE_SUFFIXES, Frame, SourceError, folder_pictures, video_frames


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
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="One JSON line for each picture or frame.")
def scan(files: tuple[str, ...], as_json: bool) -> None:
    """Read the QR codes in pictures, videos or folders of pictures."""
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
