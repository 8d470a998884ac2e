"""SQLite, set up so that a committed write survives a killed process or a closed lid."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, event
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlmodel import Session, create_engine

from assistant.errors import StorageError

BUSY_TIMEOUT_SECONDS = 10


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # we say BEGIN ourselves
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin(connection: Connection) -> None:
    # A writer takes the lock first: upgrading a read lock can fail at once, whatever the timeout.
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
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
        config = Config()
        scripts = str(Path(__file__).with_name("migrations"))
        config.set_main_option("script_location", scripts.replace("%", "%%"))
        with self.writing() as session:
            config.attributes["connection"] = session.connection()
            try:
                command.upgrade(config, "head")
            except CommandError as error:
                raise StorageError(f"{self.path}: made by a newer Tableside; update") from error

    @contextmanager
    def _session(self, writes: bool) -> Iterator[Session]:
        engine = self._engine.execution_options(writes=writes)
        try:
            with Session(engine, expire_on_commit=False) as session, session.begin():
                yield session
        except IntegrityError:
            raise
        except DBAPIError as error:
            raise StorageError(f"{self.path}: {error.orig}") from error

    def reading(self) -> AbstractContextManager[Session]:
        return self._session(writes=False)

    def writing(self) -> AbstractContextManager[Session]:
        """One transaction, on disk when the block ends."""
        return self._session(writes=True)

    def close(self) -> None:
        self._engine.dispose()
