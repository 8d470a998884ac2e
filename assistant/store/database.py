"""SQLite, set up so that a committed write survives a killed process or a closed lid."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, event
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlmodel import Session, create_engine

from assistant.errors import StorageError
from assistant.store import backups
from assistant.store.trouble import BUSY_TIMEOUT_SECONDS, sqlite_trouble

MIGRATIONS = Path(__file__).with_name("migrations")


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # we say BEGIN ourselves
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin(connection: Connection) -> None:
    # A writer takes the lock first: upgrading a read lock can fail at once, whatever the timeout.
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _scripts() -> ScriptDirectory:
    return ScriptDirectory.from_config(_config())


def require_known_format(revision: str, path: Path) -> None:
    if revision not in {script.revision for script in _scripts().walk_revisions()}:
        raise StorageError(f"{path}: made by a newer Tableside. Update to open it.")


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.on_restore: list[Callable[[], None]] = []  # for whoever keeps what it has read
        self._edition: int | None = None
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError(f"{path.parent}: no data folder ({error.strerror})") from error
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": BUSY_TIMEOUT_SECONDS},
            max_overflow=-1,
        )
        event.listen(self._engine, "connect", _configure)
        event.listen(self._engine, "begin", _begin)
        try:
            self._migrate()
        except StorageError:
            self.close()
            raise

    def _migrate(self) -> None:
        with self.reading() as session:
            found = MigrationContext.configure(session.connection()).get_current_revision()
        if found == _scripts().get_current_head():
            return
        if found is not None:
            require_known_format(found, self.path)
            backups.make(self.path, backups.next_path(self.path, "before-upgrade"))
        config = _config()
        with self.writing() as session:
            config.attributes["connection"] = session.connection()
            command.upgrade(config, "head")

    @contextmanager
    def _session(self, writes: bool) -> Iterator[Session]:
        engine = self._engine.execution_options(writes=writes)
        try:
            with Session(engine, expire_on_commit=False) as session, session.begin():
                self._notice_restore(session)
                yield session
        except IntegrityError:
            raise
        except DBAPIError as error:
            raise sqlite_trouble(self.path, error.orig) from error
        except sqlite3.Error as error:
            raise sqlite_trouble(self.path, error) from error

    def _notice_restore(self, session: Session) -> None:
        """Another process may have put a backup in place, under a new edition number."""
        connection: Any = session.connection().connection.driver_connection
        (edition,) = connection.execute("PRAGMA user_version").fetchone()
        known, self._edition = self._edition, edition
        if known not in (None, edition):
            for forget in self.on_restore:
                forget()

    def reading(self) -> AbstractContextManager[Session]:
        return self._session(writes=False)

    def writing(self) -> AbstractContextManager[Session]:
        """One transaction, on disk when the block ends."""
        return self._session(writes=True)

    def close(self) -> None:
        self._engine.dispose()
