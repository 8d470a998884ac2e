"""Checks of this computer, each with its cure. For `tableside doctor` and the dashboard."""

import datetime
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import cv2

from assistant import words
from assistant.errors import InputError, StorageError
from assistant.labels import badge
from assistant.registry import GAMES
from assistant.store import Store, backups
from assistant.store.lock import AlreadyServingError, serving
from assistant.store.trouble import DAMAGED, sqlite_trouble
from scanner import Reader
from scanner.reading.libraries import read_zbar
from scanner.sources import SourceError, connected_cameras, frames_of
from web.demo.lens import Face, Lens, texture
from web.network import lan_addresses, listen

LEAST_FREE_BYTES = 200 * 2**20
STALE = datetime.timedelta(days=180)
FULL_HD = 1920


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
            yield from _database(store)
            yield from _card_data(store)
    except StorageError as error:
        yield Check("Database", "problem", str(error))
        return
    free = shutil.disk_usage(home).free
    if free < LEAST_FREE_BYTES:
        yield Check("Disk", "problem", f"Only {free // 2**20} MB is free.", "Delete something.")
    else:
        yield Check("Disk", "good", f"{free / 2**30:.1f} GB is free.")


def _database(store: Store) -> Iterator[Check]:
    path = store.home / backups.DATABASE
    try:
        with backups.connect(path) as database:
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
            database.execute("BEGIN IMMEDIATE")
    except sqlite3.Error as error:
        raise sqlite_trouble(path, error) from error
    if verdict != "ok":
        raise StorageError(f"{path}: {DAMAGED}")
    tables = store.tables.formats()
    yield Check("Database", "good", f"{path} holds {words.count(len(tables), 'table')}.")
    for table_id in tables:
        try:
            store.tables.get(table_id)
        except StorageError as error:
            yield Check(f"Table {table_id}", "problem", str(error))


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
        if not catalog.downloaded or not catalog.date:
            yield Check(subject, "note", "There are only the demo cards.", cure)
            continue
        finding = f"{len(catalog.downloaded):,}, from {catalog.date}."
        is_stale = game.data_url and catalog.date < str(datetime.date.today() - STALE)
        yield Check(subject, "note", finding, cure) if is_stale else Check(subject, "good", finding)


def decoders() -> Iterator[Check]:
    face = Face(badge(1), "Test")
    if [read.payload for read in Reader().read(next(Lens().film([face], 1)))] == [face.payload]:
        yield Check("Label reader", "good", f"It read a test label, with OpenCV {cv2.__version__}.")
    else:
        yield Check(
            "Label reader", "problem", "It missed a test label.", "Install Tableside again."
        )
    if read_zbar(cv2.cvtColor(texture(face), cv2.COLOR_BGR2GRAY)):
        yield Check("Second decoder", "good", "ZBar works.")
    else:
        cure = "If you wish, install it: `apt install libzbar0`, or `brew install zbar`."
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
    for camera in found:
        try:
            height, width = next(frames_of(camera.source))[0].shape[:2]
        except (SourceError, cv2.error) as error:
            cure = "Close programs that use it, and allow it in the system's privacy settings."
            yield Check(camera.name, "problem", f"It {error}", cure)
            continue
        size = f"It gives {width} × {height}."
        cure = "That is enough close up. A whole table needs 1920 × 1080."
        yield (
            Check(camera.name, "good", size)
            if width >= FULL_HD
            else Check(camera.name, "note", size, cure)
        )
