"""What several commands need: the data folder, and notes for the user."""

import sys
from contextlib import closing

import click

from assistant.common.errors import StorageError
from assistant.store import Store, default_home
from web.scanning.face_indexing import FaceStatus
from web.scanning.faces import Faces

BAR_SECONDS = 0.2


def open_store() -> Store:
    return click.get_current_context().with_resource(closing(Store(default_home())))


def open_faces(store: Store) -> Faces:
    return click.get_current_context().with_resource(closing(Faces(store)))


def wait_for_faces(faces: Faces, game_id: str) -> FaceStatus:
    """Opens the index, with a progress bar if the images must be prepared first."""
    if faces.status(game_id, prepare=False).state == "preparing":
        with click.progressbar(length=100, label="Preparing images", file=sys.stderr) as bar:
            while not faces.wait(game_id, BAR_SECONDS):
                bar.update(max(0, faces.status(game_id, prepare=False).percent - bar.pos))
            bar.update(100 - bar.pos)
    faces.wait(game_id)
    if (status := faces.status(game_id)).state == "failed":
        raise StorageError(f"Cards with no label can't be read: {status.problem}")
    return status


def warn(*notes: str) -> None:
    """To standard error, so that a command's output can be piped. An empty note is left out."""
    for note in filter(None, notes):
        click.echo(note, err=True)
