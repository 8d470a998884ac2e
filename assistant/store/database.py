"""SQLite, set up so that a committed write survives a killed process or a closed lid."""

import secrets
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, event
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session, create_engine
from sqlmodel.sql.expression import SelectOfScalar

from assistant.common.errors import StorageError
from assistant.store import backups
from assistant.store.hub import Hub
from assistant.store.lock import serving
from assistant.store.trouble import BUSY_TIMEOUT_SECONDS, explaining

if TYPE_CHECKING:
    from assistant.store.documents import DocumentStore

MIGRATIONS = Path(__file__).with_name("migrations")
# Set in a session's `info` by a rare write that reaches across stores, such as renaming a player.
RESHAPED = "reshaped"

Row = TypeVar("Row")


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # `_begin` starts each transaction
    # One document that is cut off in mid-letter would otherwise fail every query that meets it.
    connection.text_factory = lambda text: text.decode(errors="replace")
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin(connection: Connection) -> None:
    # A writer takes the lock first: upgrading a read lock can fail at once, whatever the timeout.
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")


def new_edition(connection: sqlite3.Connection) -> int:
    edition = secrets.randbits(31)
    connection.execute(f"PRAGMA user_version = {edition}")
    return edition


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _scripts() -> ScriptDirectory:
    return ScriptDirectory.from_config(_config())


class NewerFormatError(StorageError):
    pass


def require_known_format(revision: str, path: Path) -> None:
    if revision not in {script.revision for script in _scripts().walk_revisions()}:
        raise NewerFormatError(f"{path}: made by a newer Tableside. Update to open it.")


class Database:
    """The server keeps much in memory, so any other writer gives the file a new edition number.

    SQLite's `data_version` won't do: it also counts the writes of our own other connections.
    """

    def __init__(self, path: Path, is_server: bool = False) -> None:
        self.path, self._is_server = path, is_server
        self.on_stale: list[Callable[[], None]] = []  # after an outside or a RESHAPED write
        self.on_outside_change: list[Callable[[], None]] = []  # which may change tables' logs too
        self.on_write: list[Callable[[], None]] = []  # after each of our own
        self.documents: dict[str, DocumentStore[Any]] = {}  # by kind
        self.hub = Hub()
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
        self._writer = self._engine.execution_options(writes=True)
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
        if found is None:
            self._upgrade()
            return
        require_known_format(found, self.path)
        # A server of the earlier release would fail at every page once its tables had changed.
        with nullcontext() if self._is_server else serving(self.path.parent):
            backups.make(self.path, backups.next_path(self.path, "before-upgrade"))
            self._upgrade()

    def _upgrade(self) -> None:
        config = _config()
        try:
            with self.writing() as session:
                config.attributes["connection"] = session.connection()
                command.upgrade(config, "head")
        except IntegrityError as error:
            why = f"can't be brought up to date ({error.orig}). Nothing was changed."
            raise StorageError(f"{self.path}: {why}") from error

    @contextmanager
    def _session(self, writes: bool) -> Iterator[Session]:
        engine = self._writer if writes else self._engine
        with (
            explaining(self.path),
            Session(engine, expire_on_commit=False) as session,
            session.begin(),
        ):
            connection: Any = session.connection().connection.driver_connection
            edition = self._follow_edition(connection)
            session.info["edition"] = edition if self._is_server else None
            if writes and not self._is_server:
                self._edition = new_edition(connection)
            yield session

    def _follow_edition(self, connection: sqlite3.Connection) -> int:
        (edition,) = connection.execute("PRAGMA user_version").fetchone()
        known, self._edition = self._edition, edition
        if known not in (None, edition):
            for forget in (*self.on_stale, *self.on_outside_change):
                forget()
        return int(edition)

    @property
    def edition(self) -> int | None:
        """The latest that the server has seen. A session's own is in its `info`."""
        return self._edition if self._is_server else None

    @contextmanager
    def _bare(self) -> Iterator[sqlite3.Connection]:
        with explaining(self.path), closing(self._engine.raw_connection()) as pooled:
            yield cast(sqlite3.Connection, pooled.driver_connection)

    def look_for_outside_change(self) -> None:
        """What is kept in memory would otherwise outlast what a command has changed."""
        with self._bare() as connection:
            self._follow_edition(connection)

    def rows(self, query: str, *values: object) -> list[Any]:
        """For what every request asks, at a small part of a session's cost."""
        with self._bare() as connection:
            return connection.execute(query, values).fetchall()

    def all(self, query: SelectOfScalar[Row]) -> list[Row]:
        with self.reading() as session:
            return list(session.exec(query))

    def find(self, table: type[Row], key: object) -> Row | None:
        with self.reading() as session:
            return session.get(table, key)

    def reading(self) -> AbstractContextManager[Session]:
        return self._session(writes=False)

    @contextmanager
    def writing(self, *topics: str, then: Iterable[Callable[[], None]] = ()) -> Iterator[Session]:
        """One transaction, on disk when the block ends.

        `then` is for forgetting what it has outdated, which is done before `topics` are announced.
        """
        with self._session(writes=True) as session:
            yield session
        stale = self.on_stale if session.info.get(RESHAPED) else ()
        for call in (*self.on_write, *stale, *then):
            call()
        if topics:
            self.hub.notify(*topics)

    def close(self) -> None:
        self._engine.dispose()
