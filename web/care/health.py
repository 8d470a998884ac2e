"""Checks of this computer, each with its cure. For `tableside doctor` and the dashboard."""

import datetime
import shutil
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import cv2

from assistant.common import words
from assistant.common.errors import InputError, StorageError
from assistant.games.registry import GAMES
from assistant.labels.payloads import badge
from assistant.store import Store, backups
from assistant.store.lock import AlreadyServingError, serving
from assistant.store.trouble import DAMAGED
from scanner import Reader
from scanner.capture import camera_access
from scanner.capture.frames import SourceError
from scanner.capture.webcams import FULL_HD, Camera, Webcam, connected_cameras
from scanner.qr.libraries import read_zbar
from web.common.network import lan_addresses, listen
from web.demo.lens import Face, Lens, texture
from web.scanning.faces import Faces, how_to_get_images

LEAST_FREE_BYTES = 200 * 2**20
ZBAR_CURES = {
    # pyzbar brings ZBar along there, but not the runtime that it was built with.
    "win32": "install Microsoft's Visual C++ 2013 Redistributable, vcredist_x64.exe",
    "darwin": "install it with `brew install zbar`",
}
LINUX_ZBAR_CURE = "install it, as with `sudo apt install libzbar0`"


@dataclass(frozen=True)
class Check:
    """A `note` limits what can be done. A `problem` stops Tableside from working."""

    subject: str
    state: Literal["good", "note", "problem"]
    finding: str
    cure: str = ""


def storage(home: Path) -> Iterator[Check]:
    try:
        with closing(Store(home)) as store:
            yield from stored(store, Faces(store))
    except StorageError as error:
        yield Check("Database", "problem", str(error))


def stored(store: Store, faces: Faces) -> Iterator[Check]:
    """A server gives its own store, so that no second copy of the card data is loaded."""
    try:
        yield from _database(store)
        yield from _card_data(store)
        yield from _faces(store, faces)
    except StorageError as error:
        yield Check("Database", "problem", str(error))
        return
    free = shutil.disk_usage(store.home).free
    if free < LEAST_FREE_BYTES:
        yield Check("Disk", "problem", f"Only {free // 2**20} MB is free.", "Delete something.")
    else:
        yield Check("Disk", "good", f"{free / 2**30:.1f} GB is free.")


def _database(store: Store) -> Iterator[Check]:
    path = store.home / backups.DATABASE
    with backups.connect(path) as database:
        (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
        database.execute("BEGIN IMMEDIATE")
    if verdict != "ok":
        raise StorageError(f"{path}: {DAMAGED}")
    tables = store.tables.formats()
    problems = [
        Check("Database", "problem", str(each), "Restore a backup.")
        for each in store.damage.found()
    ]
    for table_id in tables:
        try:
            store.tables.verify(table_id)
        except StorageError as error:
            problems.append(Check(f"Table {table_id}", "problem", str(error)))
    good = Check("Database", "good", f"{path} holds {words.count(len(tables), 'table')}.")
    yield from problems or [good]


def _card_data(store: Store) -> Iterator[Check]:
    for game in GAMES.values():
        subject = f"{game.title} cards"
        fetch = f"cards update {game.id}" if game.data_url else f"cards import {game.id} FILE"
        cure = f"Get them on the Cards page, or with `tableside {fetch}`."
        try:
            catalog = store.cards.catalog(game)
        except StorageError as error:
            yield Check(subject, "problem", str(error), cure)
            continue
        if not catalog.downloaded:
            yield Check(subject, "note", "There are only the demo cards.", cure)
            continue
        finding = f"{len(catalog.downloaded):,} cards."
        if old := game.out_of_date(catalog, datetime.date.today()):
            yield Check(subject, "note", f"{finding} {old.message}", old.advice)
        else:
            yield Check(subject, "good", f"{finding} {catalog.provenance}.")


def _faces(store: Store, faces: Faces) -> Iterator[Check]:
    """Only looks: preparing images would slow a table that is being played."""
    for game in GAMES.values():
        subject, status = f"{game.title} faces", faces.status(game.id, prepare=False)
        cure = "Open Card images, from the Cards page."
        if status.state == "failed":
            yield Check(subject, "problem", f"They can't be read: {status.problem}", cure)
        elif status.state == "preparing":
            cure = "Open the Cards page, and wait for its progress bar."
            yield Check(subject, "note", "Not ready: the images are still to be prepared.", cure)
        elif status.damaged:
            finding = f"Ready, but {words.count(status.damaged, 'image')} can't be used."
            yield Check(subject, "note", finding, cure)
        elif status.cards:
            yield Check(subject, "good", f"Ready, for {words.count(status.cards, 'card')}.")
        elif store.cards.readable(game).downloaded:
            finding = "There are no card images, so only labels are read."
            yield Check(subject, "note", finding, how_to_get_images(game))


def decoders() -> Iterator[Check]:
    face = Face(badge(1), "Test")
    if [read.payload for read in Reader().read(next(Lens().film([face], 1)))] == [face.payload]:
        yield Check("Label reader", "good", f"It read a test label, with OpenCV {cv2.__version__}.")
    else:
        cure = "Install Tableside again."
        yield Check("Label reader", "problem", "It missed a test label.", cure)
    if read_zbar(cv2.cvtColor(texture(face), cv2.COLOR_BGR2GRAY)):
        yield Check("Second decoder", "good", "ZBar works.")
    else:
        cure = f"If you wish, {ZBAR_CURES.get(sys.platform, LINUX_ZBAR_CURE)}."
        yield Check("Second decoder", "note", "ZBar is absent. Labels are read without it.", cure)


def network() -> Iterator[Check]:
    if found := lan_addresses():
        yield Check("Network", "good", f"Phones can use {found[0]}, once you let them connect.")
    else:
        cure = "For phones, join a Wi-Fi network or a phone's hotspot. It needs no internet."
        yield Check("Network", "note", "This computer is on no network.", cure)


def is_served(home: Path) -> bool:
    try:
        with serving(home):
            return False
    except StorageError as error:
        return isinstance(error, AlreadyServingError)


def port(number: int) -> Check:
    try:
        listen(number, lan=False).close()
    except InputError:
        cure = "Close that program, or choose another port with `serve --port`."
        return Check(f"Port {number}", "problem", "Another program is using it.", cure)
    return Check(f"Port {number}", "good", "It is free.")


def cameras() -> Iterator[Check]:
    """Opens each one, so it is not for a server that is using them."""
    found = connected_cameras()
    if not found:
        cure = "Plug one in, or use phones. Everything can also be typed."
        yield Check("Cameras", "note", "None is connected.", cure)
    yield from map(_camera, found)


def _camera(camera: Camera) -> Check:
    webcam = Webcam(camera.source)
    try:
        mode = next(webcam.mode for _ in webcam.frames() if webcam.mode)
    except (SourceError, cv2.error) as error:
        cure = "Then run this again." if str(error) == camera_access.WAITING else ""
        return Check(camera.name, "problem", f"It {error}", cure)
    finding = f"It gives {mode}."
    if mode.is_slow:
        cure = "A card shown briefly may be missed. Add light, or give it a USB socket of its own."
        return Check(camera.name, "note", finding, cure)
    if mode.size[0] < FULL_HD[0]:
        cure = "That is enough close up. A whole table needs 1920 × 1080."
        return Check(camera.name, "note", finding, cure)
    return Check(camera.name, "good", finding)
