"""One server to a data folder. Two would each show the other's changes late or never."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from assistant.common.errors import StorageError
from assistant.store.trouble import explaining


class AlreadyServingError(StorageError):
    pass


@contextmanager
def serving(home: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and goes when its process does, however it ends."""
    path = home / "server.lock"
    with ExitStack() as stack:
        with explaining(path):
            try:
                home.mkdir(parents=True, exist_ok=True)
                lock = stack.enter_context(closing(sqlite3.connect(path, timeout=1)))
                lock.execute("PRAGMA journal_mode=OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except OSError as error:
                raise StorageError(f"{home}: no data folder ({error.strerror})") from error
            except sqlite3.Error as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                raise AlreadyServingError(
                    f"Tableside is already running on the data in {home}. Use that window, or "
                    "stop it first with Ctrl+C."
                ) from error
        yield
