"""`tableside scan`."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import click

from assistant.cards.catalog import Catalog
from assistant.common import words
from assistant.common.errors import InputError
from assistant.games.registry import game_named
from assistant.rules.game import Game
from scanner import Detection, Detector, Reader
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
from web.cards.wanting import cards_wanting
from web.cli.home import open_faces, open_store, wait_for_faces, warn
from web.scanning.faces import how_to_get_images


def _frames(name: str, problems: list[str], grey: bool) -> Iterator[tuple[str, int, Frame, float]]:
    """Each picture or video frame, with its file, and its number and time there.

    What can't be read goes into `problems`, since the other files are still worth reading.
    """
    path = Path(name)
    try:
        if path.is_dir():
            for file in folder_pictures(path):
                yield from _frames(str(file), problems, grey)
            return
        try:
            yield name, 0, load_picture(path, grey), 0
        except PictureError:
            if path.suffix.lower() in PICTURE_SUFFIXES:
                raise
            yield from ((name, n, x, at or 0) for n, (x, at) in enumerate(video_frames(path)))
    except PictureError as error:
        problems.append(str(error))
    except SourceError as error:
        problems.append(f"{path} {error}")


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="One JSON line for each picture or frame.")
@click.option("--game", "game_id", metavar="GAME", help="Name its cards by their faces too.")
@click.option(
    "--camera", metavar="SOURCE", help="Read this for a server: an index, as for `serve`."
)
@click.option("--server", metavar="URL", help="The Tableside to send its sightings to.")
@click.option("--token", help="From that server's Phones page.")
def scan(
    files: tuple[str, ...],
    as_json: bool,
    game_id: str | None,
    camera: str | None,
    server: str | None,
    token: str | None,
) -> None:
    """Read labels and cards in pictures, videos or folders, or a camera for another computer."""
    if camera and server and token and not (files or as_json or game_id):
        _scan_for(server, token, camera)
    elif files and not (camera or server or token):
        _scan_files(files, as_json, game_named(game_id) if game_id is not None else None)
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
        sender = Sender(name, uplink, click.echo, open_faces(open_store()))
        click.echo(f'Connected as "{sender.greet()}". Choose its table on the Cameras page.')
        click.echo("Press Ctrl+C to stop.")
        frames = Webcam(source).frames if kind == "camera" else lambda: frames_of(source)
        if kind == "camera":
            camera_access.obstacle()  # here on the main thread, this asks for permission
        capture = Capture(frames, paced=kind != "folder")
        sender.run(capture, is_recording=kind in ("video", "folder"))


def _scan_files(files: tuple[str, ...], as_json: bool, game: Game | None) -> None:
    problems: list[str] = []
    new_detector, catalog = _faces(game) if game else (None, Catalog())
    for name in files:
        for source, number, frame, seconds in _frames(name, problems, grey=game is None):
            if number == 0:  # a reader expects each frame to be like the last
                reader, detector = Reader(), new_detector and new_detector()
            labels, cards = reader.read(frame), detector.read(frame, seconds) if detector else None
            if as_json:
                click.echo(json.dumps({"source": source, "frame": number, **_found(labels, cards)}))
            else:
                click.echo(f"{source}, frame {number}: {_in_words(labels, cards, catalog)}")
    if problems:
        raise InputError(*problems)


def _faces(game: Game) -> tuple[Callable[[], Detector], Catalog]:
    faces = open_faces(store := open_store())
    catalog = store.cards.catalog(game)
    if wait_for_faces(faces, game.id).state == "none":
        raise InputError(f"There are no {game.title} card images. {how_to_get_images(game)}")
    for card in cards_wanting(faces, game, catalog).damaged:
        warn(f"{card}: an image is damaged, or too plain to recognise.")
    return partial(faces.detector, game.id), catalog


def _found(labels: Sequence[Detection], cards: Sequence[Detection] | None) -> dict[str, object]:
    def corners(read: Detection) -> object:
        return read.corners.astype(float).round(1).tolist()

    found: dict[str, object] = {
        "labels": [{"payload": read.payload, "corners": corners(read)} for read in labels]
    }
    if cards is not None:
        found["cards"] = [{"card": read.card, "corners": corners(read)} for read in cards]
    return found


def _in_words(
    labels: Sequence[Detection], cards: Sequence[Detection] | None, catalog: Catalog
) -> str:
    codes = ", ".join(repr(read.payload) for read in labels)
    if cards is None:
        return codes or "no codes"
    known = Counter(read.card for read in cards if read.card)
    unknown = len(cards) - known.total()
    parts = known and catalog.named(known), unknown and words.count(unknown, "unknown card"), codes
    return "; ".join(str(part) for part in parts if part) or "no cards or codes"
