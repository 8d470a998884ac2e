"""Builds one game's `FaceIndex` in the background, and keeps the slow part of that on disk."""

import hashlib
import logging
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from pydantic import BaseModel, ValidationError

from assistant.cards.catalog import Catalog
from assistant.common.errors import InputError, StorageError
from assistant.common.files import write_whole
from assistant.rules.game import Game
from assistant.store import Store
from assistant.store.hub import FACES
from assistant.store.taught import TaughtFace
from scanner import FaceIndex
from scanner.faces.prepared import METHOD
from web.scanning.image_folder import ImageFolder

FOLDER = "faces"

State = Literal["none", "preparing", "ready", "failed"]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class FaceStatus:
    """Names no card, so anyone may see it."""

    state: State
    percent: int = 0  # while preparing
    cards: int = 0  # that are known by an image, so far
    damaged: int = 0  # images
    problem: str = ""  # if it has failed


class Prepared(BaseModel):
    """Which images the cache was made from, so that "ready" can be said without opening it."""

    mark: str = ""
    cards: int = 0  # with an image that can be used
    damaged: list[str] = []  # file names


@dataclass(frozen=True)
class Sources:
    images: dict[str, list[Path]]  # by card
    mark: str  # changes when any of those does
    taught: list[TaughtFace]


class _StoppedError(Exception):
    pass


class Indexer:
    """The index is held in memory only after `open`. Only `status` reads the disk at once."""

    def __init__(self, store: Store, images: ImageFolder, game: Game) -> None:
        self._store, self._images, self._game = store, images, game
        self._cache = store.home / FOLDER / f"{game.id}.index"
        self._note = self._cache.with_suffix(".json")
        self.index: FaceIndex | None = None
        self._indexed: Sources | None = None
        self._changes = 0  # counts what may have changed the sources
        self._looked: tuple[int, Catalog, Sources] | None = None
        self.is_open = self._is_due = self._is_closed = False
        self._percent, self._problem = 0, ""
        self._lock, self._idle = threading.Lock(), threading.Event()
        self._idle.set()
        store.on_outside_change.append(self.refresh)  # a restore, or a command's new images

    def open(self) -> None:
        """Also catches up with anything that has changed since."""
        self.is_open = True
        self.start()

    def mark_stale(self) -> None:
        self._changes += 1

    def refresh(self) -> None:
        """An index that nobody has opened can wait."""
        self.mark_stale()
        if self.is_open:
            self.start()

    def start(self) -> None:
        with self._lock:
            self._is_due = True
            if self._idle.is_set():
                self._idle.clear()
                threading.Thread(target=self._run, daemon=True, name="faces").start()

    def wait(self, seconds: float | None = None) -> bool:
        return self._idle.wait(seconds)

    def close(self) -> None:
        self._is_closed = True
        self.wait()

    def prepared(self) -> Prepared:
        with suppress(OSError, ValidationError):
            if self._cache.exists():
                return Prepared.model_validate_json(self._note.read_bytes())
        return Prepared()

    def status(self) -> FaceStatus:
        sources, prepared = self._sources(), self.prepared()
        if not (sources.images or sources.taught):
            return FaceStatus("none")
        if self._problem:
            return FaceStatus("failed", problem=self._problem)
        if sources.images and prepared.mark != sources.mark:
            return FaceStatus("preparing", self._percent, prepared.cards)
        if not sources.images:
            return FaceStatus("ready", 100)
        return FaceStatus("ready", 100, prepared.cards, len(prepared.damaged))

    def _sources(self) -> Sources:
        changes, looked = self._changes, self._looked
        if not self._images.path.exists():  # spares reading the card data
            return Sources({}, "", self._store.taught.all(self._game.id))
        catalog = self._store.cards.readable(self._game)
        if looked and looked[0] == changes and looked[1] is catalog:
            return looked[2]
        images = self._images.to_recognise(self._game.id, catalog)
        sources = Sources(images, _mark(images), self._store.taught.all(self._game.id))
        self._looked = changes, catalog, sources
        return sources

    def _run(self) -> None:
        while self._take_turn():
            problem = ""
            try:
                self._update()
            except _StoppedError:
                pass
            except OSError as error:
                problem = f"{self._cache.parent} can't be written ({error.strerror})."
            except (InputError, StorageError) as error:
                problem = str(error)
            except Exception:  # whoever waits must be told
                log.exception("The card images could not be prepared")
                problem = "preparing the images hit an error. The terminal has the details."
            if problem != self._problem:
                self._problem = problem
                self._store.hub.notify(FACES)

    def _take_turn(self) -> bool:
        with self._lock:
            is_due, self._is_due = self._is_due and not self._is_closed, False
            if not is_due:
                self._idle.set()
            return is_due

    def _update(self) -> None:
        sources = self._sources()
        is_prepared = not sources.images or self.prepared().mark == sources.mark
        if is_prepared and (sources == self._indexed or not self.is_open):
            return
        index = self._build(sources) if sources.images or sources.taught else None
        if self.is_open:
            self.index, self._indexed = index, sources
        self._percent = 0
        self._store.hub.notify(FACES)

    def _build(self, sources: Sources) -> FaceIndex:
        self._cache.parent.mkdir(exist_ok=True)
        images = {card: [*files] for card, files in sources.images.items()}
        # Taught faces stay out of the image folder, which the host may browse and pass on.
        with TemporaryDirectory(prefix="tableside-") as folder:
            for face in sources.taught:
                if jpeg := self._store.taught.jpeg(face.id):
                    (file := Path(folder) / face.id).write_bytes(jpeg)
                    images.setdefault(face.card, []).append(file)
            index = FaceIndex(images, self._cache, self._progress)
        self._cache.touch()  # none is written if no image can be used
        note = Prepared(mark=sources.mark)
        for files in sources.images.values():  # anyone may read the note, so taught faces stay out
            damaged = [file.name for file in files if file in index.problems]
            note.damaged += damaged
            note.cards += len(damaged) < len(files)
        write_whole(self._note, note.model_dump_json().encode())
        return index

    def _progress(self, done: int, total: int) -> None:
        if self._is_closed:
            raise _StoppedError
        if (percent := 100 * done // total) != self._percent:
            self._percent = percent
            self._store.hub.notify(FACES)


def _mark(images: dict[str, list[Path]]) -> str:
    digest = hashlib.sha256(f"method {METHOD}".encode())
    for file in sorted(file for files in images.values() for file in files):
        with suppress(FileNotFoundError):
            facts = file.stat()
            digest.update(f"{file.name} {facts.st_size} {facts.st_mtime_ns}".encode())
    return digest.hexdigest()
