"""Backups: a zip of the database and the card data, made while a server goes on writing."""

import datetime
import os
import sqlite3
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO

from assistant.common.errors import InputError, StorageError
from assistant.store.trouble import BUSY_TIMEOUT_SECONDS, explaining

DATABASE, CARDS, FOLDER = "tableside.db", "cards", "backups"
DAILY, DAILIES_KEPT = "daily", 7
STAMP = "%Y-%m-%d-%H%M"


@contextmanager
def connect(path: Path) -> Iterator[sqlite3.Connection]:
    with explaining(path), closing(sqlite3.connect(path, BUSY_TIMEOUT_SECONDS)) as connection:
        connection.isolation_level = None
        yield connection


def kept(home: Path) -> list[Path]:
    """Newest first."""
    return sorted((home / FOLDER).glob("*.zip"), key=os.path.getmtime, reverse=True)


def made(backup: Path) -> datetime.datetime:
    """What the computer's clock said. A file that someone has renamed has only its own date."""
    try:
        return datetime.datetime.strptime("-".join(backup.stem.split("-")[:4]), STAMP)
    except ValueError:
        return datetime.datetime.fromtimestamp(backup.stat().st_mtime)


def next_path(database: Path, occasion: str) -> Path:
    stem = f"{datetime.datetime.now():{STAMP}}-{occasion}"
    paths = (database.parent / FOLDER / f"{stem}{f'-{n}' * (n > 1)}.zip" for n in count(1))
    return next(path for path in paths if not path.exists())


def make(database: Path, target: Path) -> None:
    """The target appears whole or not at all."""
    if not database.is_file():
        raise InputError(f"{database.parent}: nothing is stored here yet")
    try:
        target.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            copy, packed = Path(folder) / DATABASE, Path(folder) / "backup"
            with connect(database) as live:
                live.execute("VACUUM INTO ?", (str(copy),))
            with packed.open("wb") as file:
                _pack(file, copy, database.parent)
                os.fsync(file.fileno())
            if target.parent == database.parent / FOLDER:
                _date_after_others(packed, database.parent)
            packed.replace(target)
    except OSError as error:
        raise StorageError(f"{target}: can't be written ({error.strerror})") from error


def _date_after_others(backup: Path, home: Path) -> None:
    """The oldest are deleted, and a new one must not seem so when the clock has been set back."""
    date = max([backup.stat().st_mtime, *(other.stat().st_mtime + 1 for other in kept(home)[:1])])
    os.utime(backup, (date, date))


def _pack(file: BinaryIO, database: Path, home: Path) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.write(database, DATABASE)
        for path in (home / CARDS).glob("*.json"):
            archive.write(path, f"{CARDS}/{path.name}")
    file.flush()


def make_daily(database: Path) -> None:
    """So that a damaged database always has something to go back to."""
    dailies = [path for path in kept(database.parent) if path.stem.endswith(DAILY)]
    if not any(path.name.startswith(str(datetime.date.today())) for path in dailies):
        make(database, next_path(database, DAILY))
        for old in dailies[DAILIES_KEPT - 1 :]:
            old.unlink()
