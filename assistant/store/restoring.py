"""Putting a backup in place of the database, even under a running server."""

import re
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, nullcontext
from pathlib import Path

from assistant.common.errors import InputError, StorageError
from assistant.common.files import write_whole
from assistant.store import backups
from assistant.store.backups import CARDS, DATABASE, connect
from assistant.store.carrying import carry_over
from assistant.store.database import Database, NewerFormatError, new_edition, require_known_format
from assistant.store.lock import serving
from assistant.store.trouble import DamagedError

MAX_UNPACKED_BYTES = 4 * 2**30
NOT_A_BACKUP = "this is not a Tableside backup, or it is damaged"


def restore(home: Path, backup: Path) -> Path | None:
    """Gives the file that now holds what was there before, if anything was."""
    live = home / DATABASE
    try:
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=home) as folder:
            staged = _unpack(backup, Path(folder))
            set_aside = _replace(live, staged)
            for path in (Path(folder) / CARDS).iterdir():
                (home / CARDS).mkdir(exist_ok=True)
                write_whole(home / CARDS / path.name, path.read_bytes())
    except OSError as error:
        raise StorageError(f"{error.filename or home}: {error.strerror}") from error
    return set_aside


def _unpack(backup: Path, folder: Path) -> Path:
    """Only names that we write are read, so nothing can land outside the folder."""
    (folder / CARDS).mkdir()
    try:
        with zipfile.ZipFile(backup) as archive:
            cards = [n for n in archive.namelist() if re.fullmatch(rf"{CARDS}/\w{{1,40}}\.json", n)]
            members = [archive.getinfo(name) for name in (DATABASE, *cards)]
            if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                raise InputError(f"{backup}: it unpacks to over {MAX_UNPACKED_BYTES // 2**30} GB")
            for member in members:
                with archive.open(member) as packed, (folder / member.filename).open("wb") as file:
                    shutil.copyfileobj(packed, file)
        with connect(folder / DATABASE) as staged:
            (verdict,) = staged.execute("PRAGMA integrity_check(1)").fetchone()
            revisions = staged.execute("SELECT version_num FROM alembic_version").fetchall()
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, StorageError) as why:
        raise InputError(f"{backup}: {NOT_A_BACKUP}") from why
    if verdict != "ok" or len(revisions) != 1:
        raise InputError(f"{backup}: {NOT_A_BACKUP}")
    require_known_format(revisions[0][0], backup)
    Database(folder / DATABASE).close()  # brings an older format up to date
    return folder / DATABASE


def _replace(live: Path, staged: Path) -> Path | None:
    if not live.exists():
        _copy(staged, live)
        return None
    set_aside = backups.next_path(live, "before-restore")
    try:
        with _opened(live) as present, closing(Database(staged)) as past:

            def keep_the_present() -> None:
                if present:
                    carry_over(present, past)
                backups.make(live, set_aside)

            _copy(staged, live, keep_the_present)
    except DamagedError:
        set_aside = _move_aside(live, set_aside.with_suffix(".damaged.db"))
        _copy(staged, live)
    return set_aside


def _opened(live: Path) -> AbstractContextManager[Database | None]:
    """None for a database that only a newer Tableside can read."""
    try:
        return closing(Database(live))
    except NewerFormatError:
        return nullcontext()


def _move_aside(live: Path, target: Path) -> Path:
    target.parent.mkdir(exist_ok=True)
    with serving(live.parent):  # a server would go on writing to the file that was moved
        for ending in ("-wal", "-shm", ""):
            if (part := Path(f"{live}{ending}")).exists():
                part.replace(f"{target}{ending}")
    return target


def _copy(staged: Path, live: Path, first: Callable[[], None] = lambda: None) -> None:
    """`first` runs when nobody else can write any more, but the old contents can still be read.

    SQLite holds the lock from its first page to its last, and starts again if the source changes.
    """
    pending = [first]

    def after_page(status: int, remaining: int, total: int) -> None:
        if status == sqlite3.SQLITE_BUSY:  # it has waited already, and would try for ever
            raise StorageError("Another program has locked the database. Close it and try again.")
        if pending:
            pending.pop()()

    with connect(staged) as source, connect(live) as target:
        new_edition(source)
        source.backup(target, pages=1, progress=after_page)
