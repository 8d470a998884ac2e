"""Reading cards by their faces: each game's images and taught faces, and detectors for them."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from assistant.common.errors import InputError
from assistant.games.registry import GAMES, game_named
from assistant.rules.audience import JUDGE, Audience
from assistant.rules.game import Game
from assistant.store import Store
from assistant.store.hub import FACES
from scanner import Detection, Detector, FaceIndex, FaceReader
from scanner.capture.pictures import PictureError
from scanner.pixels import Array
from web.scanning.face_indexing import FaceStatus, Indexer
from web.scanning.image_folder import ImageFolder, as_jpeg, picture_of

FIRST_SECONDS, NEWER_SECONDS = 5.0, 0.5  # waits for an index


class Faces:
    """Costs nothing until it is asked. Only `wait` and `index` wait."""

    def __init__(self, store: Store) -> None:
        self._store, self.images = store, ImageFolder(store.home)
        self._indexers = {game.id: Indexer(store, self.images, game) for game in GAMES.values()}
        self.look_for_outside_change = store.look_for_outside_change

    def _indexer(self, game_id: str) -> Indexer:
        return self._indexers[game_named(game_id).id]

    def detector(self, game_id: str) -> Detector:
        """For one camera. It finds nothing until there is an index, and then follows the newest."""
        indexer = self._indexer(game_id)
        indexer.open()
        return _Following(indexer)

    def detectors(self, game_id: str) -> list[Detector]:
        """Empty with no game or no images. For a photo, `wait` before reading it."""
        has_faces = game_id and self._indexer(game_id).status().state != "none"
        return [self.detector(game_id)] if has_faces else []

    def get_ready(self, game_id: str) -> bool:
        """Open the index in the background, so that no picture waits. False with no images."""
        indexer = self._indexer(game_id)
        if indexer.index is None and indexer.status().state == "none":
            return False
        if not indexer.is_open:
            indexer.open()
        return True

    def index(self, game_id: str) -> FaceIndex | None:
        """For a player who is waiting: the newest there is, after a short wait for a newer one."""
        if not self.get_ready(game_id):
            return None
        indexer = self._indexer(game_id)
        indexer.wait(NEWER_SECONDS if indexer.index else FIRST_SECONDS)
        return indexer.index

    def status(self, game_id: str, prepare: bool = True) -> FaceStatus:
        """With `prepare`, a start is made on images that need it. Pages follow "faces"."""
        indexer = self._indexer(game_id)
        status = indexer.status()
        if prepare and status.state == "preparing":
            indexer.start()
        return status

    def damaged(self, game_id: str) -> set[str]:
        """The names of the image files that could not be used when they were last prepared."""
        return set(self._indexer(game_id).prepared().damaged)

    def wait(self, game_id: str, seconds: float | None = None) -> bool:
        """Until detectors know all that has been added or taught. False if the time ran out."""
        self._indexer(game_id).open()
        return self.is_current(game_id, seconds)

    def is_current(self, game_id: str, seconds: float | None = 0) -> bool:
        """As `wait`, but starts nothing, so it is cheap enough for every frame."""
        return self._indexer(game_id).wait(seconds)

    def refresh(self, game_id: str) -> None:
        """Prepare whatever is new, in the background."""
        indexer = self._indexer(game_id)
        indexer.mark_stale()
        indexer.start()
        self._store.hub.notify(FACES)

    def add_image(self, game_id: str, card_id: str, code: str, data: bytes) -> None:
        """`data` is an image file's content. Call `refresh` after the last one."""
        try:
            self.images.keep(game_id, card_id, code, picture_of(data))
        except PictureError as error:
            raise InputError(str(error)) from error
        self._indexer(game_id).mark_stale()

    def teach(self, game_id: str, card_id: str, picture: Array, by: Audience = JUDGE) -> str:
        """Know this picture of a card from now on. Gives the id that `forget` takes.

        Pass `auth.audience()` as `by`: the host is shown only the faces that the host taught.
        """
        indexer, jpeg = self._indexer(game_id), as_jpeg(picture)
        if _index_of(card_id, jpeg).problems:
            raise InputError("That picture is too plain to know a card by. Take a sharper one.")
        face_id = self._store.taught.add(game_id, card_id, jpeg, by)
        indexer.refresh()
        return face_id

    def forget(self, face_id: str) -> None:
        self._indexer(self._store.taught.remove(face_id).game).refresh()

    def taught_like(self, game_id: str, card_id: str, picture: Array) -> list[str]:
        """The ids of the card's taught faces by which this cut-out would be read as that card."""
        taught, margin = self._store.taught, picture.shape[1] // 2
        on_a_table = np.pad(picture, ((margin,), (margin,), (0,)))
        return [
            face.id
            for face in taught.all(game_id)
            if face.card == card_id and (jpeg := taught.jpeg(face.id))
            if any(read.card for read in FaceReader(_index_of(card_id, jpeg)).read(on_a_table))
        ]

    def close(self) -> None:
        for indexer in self._indexers.values():
            indexer.close()


def _index_of(card_id: str, jpeg: bytes) -> FaceIndex:
    with TemporaryDirectory(prefix="tableside-") as folder:
        (file := Path(folder) / "face").write_bytes(jpeg)
        return FaceIndex({card_id: [file]})


def how_to_get_images(game: Game) -> str:
    command = f"tableside cards images {game.id}{'' if game.image_url else ' --from FOLDER'}"
    return f"Get them on the Cards page, or with `{command}`."


class _Following:
    def __init__(self, indexer: Indexer) -> None:
        self._indexer = indexer
        self._index: FaceIndex | None = None
        self._reader: FaceReader | None = None

    def read(self, frame: Array, seconds: float = 0, /) -> Sequence[Detection]:
        if (index := self._indexer.index) is not self._index:
            self._index, self._reader = index, None if index is None else FaceReader(index)
        return self._reader.read(frame, seconds) if self._reader else []
