"""Putting a backup in place of the database, even under a running server."""

import re
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from pathlib import Path

from assistant.errors import InputError, StorageError
from assistant.files import write_whole
from assistant.store import backups
from assistant.store.backups import CARDS, DATABASE, connect
from assistant.store.database import Database, new_edition, require_known_format
from assistant.store.lock import serving
from assistant.store.trouble import is_damage, sqlite_trouble

MAX_UNPACKED_BYTES = 4 * 2**30
NOT_A_BACKUP = "this is not a Tableside backup, or it is damaged"


def restore(home: Path, backup: Path) -> Path | None:
    """Gives the file that now holds what was there before, if anything was."""
    live = home / DATABASE
    try:
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=home) as folder:
            staged = _unpack(backup, Path(folder))
            set_aside = _set_aside(live)
            _put_in_place(staged, live)
            for path in (Path(folder) / CARDS).iterdir():
                (home / CARDS).mkdir(exist_ok=True)
                write_whole(home / CARDS / path.name, path.read_bytes())
    except sqlite3.Error as error:
        raise sqlite_trouble(live, error) from error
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
    except (
        zipfile.BadZipFile,
        zlib.error,
        KeyError,
        EOFError,
        RuntimeError,
        sqlite3.Error,
    ) as error:
        raise InputError(f"{backup}: {NOT_A_BACKUP}") from error
    if verdict != "ok" or len(revisions) != 1:
        raise InputError(f"{backup}: {NOT_A_BACKUP}")
    require_known_format(revisions[0][0], backup)
    Database(folder / DATABASE).close()  # brings an older format up to date
    return folder / DATABASE


def _set_aside(live: Path) -> Path | None:
    if not live.exists():
        return None
    target = backups.next_path(live, "before-restore")
    try:
        backups.make(live, target)
    except StorageError as error:
        if not is_damage(error.__cause__):
            raise
        target = target.with_suffix(".damaged.db")
        with serving(live.parent):  # a server would go on writing to the file that was moved
            for ending in ("-wal", "-shm", ""):
                if (part := Path(f"{live}{ending}")).exists():
                    part.replace(f"{target}{ending}")
    return target


def _put_in_place(staged: Path, live: Path) -> None:
    with connect(staged) as source, connect(live) as target:
        _carry_links_over(target, source)
        new_edition(source)
        source.backup(target, progress=_give_up_if_locked)


def _carry_links_over(live: sqlite3.Connection, staged: sqlite3.Connection) -> None:
    """The host stays signed in, and a link that was ended since the backup stays ended."""
    if not live.execute("SELECT 1 FROM sqlite_master WHERE name = 'token'").fetchone():
        return
    tables = {None, *(row[0] for row in staged.execute("SELECT id FROM game_table"))}
    columns = "digest, role, table_id, seat, revoked"
    rows = [row for row in live.execute(f"SELECT {columns} FROM token") if row[2] in tables]
    staged.execute("BEGIN")
    staged.executemany(f"REPLACE INTO token ({columns}) VALUES (?, ?, ?, ?, ?)", rows)
    staged.execute("COMMIT")


def _give_up_if_locked(status: int, remaining: int, total: int) -> None:
    """Each try has waited already, and Python would go on trying for ever."""
    if status == sqlite3.SQLITE_BUSY:
        raise StorageError("Another program has locked the database. Close it and try again.")
