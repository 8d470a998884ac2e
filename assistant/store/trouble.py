"""SQLite's errors, with their cause and cure in plain words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError, IntegrityError

from assistant.common.errors import StorageError

BUSY_TIMEOUT_SECONDS = 10
DAMAGED = (
    "the database is damaged. Put a backup in its place with `tableside restore`, which keeps "
    "this file too. Backups are in the folder `backups` beside it."
)
FULL = "the disk is full or failing, so that was not saved. Free some space and try again."
UNWRITABLE = "this can't be opened for writing. Check the folder's permissions and free space."
CAUSES = {
    sqlite3.SQLITE_BUSY: "another program has locked the database. Close it and try again.",
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: FULL,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_READONLY: UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: UNWRITABLE,
}


class DamagedError(StorageError):
    pass


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except IntegrityError:
        raise
    except (DBAPIError, sqlite3.Error) as error:
        own = error.orig if isinstance(error, DBAPIError) else error
        cause = CAUSES.get(getattr(own, "sqlite_errorcode", 0) & 0xFF, str(own))
        raise (DamagedError if cause == DAMAGED else StorageError)(f"{path}: {cause}") from error
