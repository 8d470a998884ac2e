"""The event log. Events are only ever appended, and are on disk before anyone is told."""

import json
import secrets
import threading
from collections.abc import Callable, Collection, Container

from sqlalchemy import bindparam, insert, update
from sqlmodel import Session, col, func, select

from assistant.common.errors import InputError, NotFoundError
from assistant.rules.audience import Audience
from assistant.rules.log import RECORD_VERSION, Event, Published, Renamed, Void, of_kind
from assistant.store.card_data import CardData
from assistant.store.card_facts import CardFacts
from assistant.store.casual_games import link_game
from assistant.store.collections import Collections
from assistant.store.cubes import link_cubes, named_cubes, require_cubes
from assistant.store.damage import UnreadableError
from assistant.store.database import Database
from assistant.store.hub import TABLE_LIST, table_topic
from assistant.store.memo import Memo
from assistant.store.models import EventRow, TableRow
from assistant.store.seats import update_seats
from assistant.store.timeline import Timeline
from assistant.table.table import Table, parse_event, parse_header

CACHED_TABLES = 256
# Starts the key of an event that came from outside its table, such as a rename of a player.
NOT_PLAY = "not-play:"

# Every event runs these, and building a statement costs more than running it.
_OF_TABLE = EventRow.table_id == bindparam("table_id")
_NEWER = (
    select(EventRow.payload)
    .where(_OF_TABLE, col(EventRow.number) > bindparam("known"))
    .order_by(col(EventRow.number))
)
_WITH_KEY = select(EventRow.number).where(_OF_TABLE, EventRow.key == bindparam("key"))
_ADD = insert(EventRow)


class Tables:
    def __init__(
        self, database: Database, collections: Collections, cards: CardData, time: Timeline
    ) -> None:
        self._time, self._collections = time, collections
        self._database, self._facts = database, CardFacts(collections, cards)
        self.with_card_facts, self.card_at = self._facts.filled_in, self._facts.card_at
        # With its edition: a table that was being read during a restore must not be built on.
        self._cache: dict[str, tuple[int | None, Table]] = {}
        self.judge_view = Memo(database, self._judge_view)
        self.put_away = Memo(database, self._put_away)
        self._lock = threading.RLock()
        database.on_outside_change.append(self._cache.clear)
        # For the cameras, which must have moved before any page is drawn again.
        self.on_create: Callable[[str], None] = lambda table_id: None
        self.on_put_away: Callable[[], None] = lambda: None  # or brought back
        self.on_publish: Callable[[], None] = lambda: None

    def _changed(self, table_id: str, *topics: str) -> None:
        self._database.hub.notify(table_topic(table_id), "tables", *topics)

    def create(self, table: Table, seconds_ago: float = 0) -> str:
        """Store a new table, with its events if it comes from a record."""
        require_cubes(self._collections, table)
        given, named = table, named_cubes(self._collections, table)
        # A line with `"cubes": []` is of unopened packs, which no stored list describes.
        is_unlisted = "cubes" in table.line.model_fields_set and not table.line.cubes
        if not (table.line.labels or table.events or named or is_unlisted):
            table = self._facts.with_every_label(table)
        header, table_id = self.with_card_facts(table).line, secrets.token_hex(4)
        now = self._time.now() - seconds_ago
        with self._database.writing() as session:
            row = TableRow(
                id=table_id,
                format=header.format,
                name=header.name,
                header=header.model_dump_json(),
                created=now,
            )
            session.add(row)
            session.flush()
            if rows := [_row(table_id, n, event, now) for n, event in enumerate(table.events, 1)]:
                session.connection().execute(_ADD, rows)
            update_seats(session, table_id, table)
            link_cubes(session, table_id, given, named)
            link_game(session, table_id, given)
        self.on_create(table_id)
        self._changed(table_id, TABLE_LIST)
        if of_kind(Published, table.events):
            self.on_publish()
        return table_id

    def published_as(self, record: Table) -> str | None:
        """The stored table that a published draft's record was made from, if it is here."""
        if not of_kind(Published, record.events):
            return None
        query = "SELECT id FROM game_table JOIN past_draft ON table_id = id WHERE name = ?"
        seats, events = record.line.seats, record.events
        for (table_id,) in self._database.rows(query, record.line.name):
            table = self.find(table_id)
            if table and table.line.seats == seats and table.events[: len(events)] == events:
                return str(table_id)
        return None

    def formats(self) -> dict[str, str]:
        """Each table's format by its id, in the order added, which no change of clock upsets."""
        return dict(self._database.rows("SELECT id, format FROM game_table ORDER BY rowid"))

    def in_use(self) -> dict[str, str]:
        """As `formats`, without those that are put away."""
        away = self.put_away()
        return {key: name for key, name in self.formats().items() if key not in away}

    def _put_away(self) -> set[str]:
        """Tables that are kept whole, but offered nowhere."""
        return {key for (key,) in self._database.rows("SELECT id FROM game_table WHERE put_away")}

    def set_put_away(self, table_ids: Collection[str], is_away: bool) -> None:
        """Reads none of them, so that a damaged table can be put away too."""
        chosen = update(TableRow).where(col(TableRow.id).in_(table_ids))
        with self._database.writing() as session:
            session.exec(chosen.values(put_away=is_away))
        self.put_away.forget()
        self.on_put_away()
        self._database.hub.notify(*map(table_topic, table_ids), "tables", TABLE_LIST)

    def find(self, table_id: str | None) -> Table | None:
        """None for one that is gone or can't be read, so that it holds up nothing else."""
        try:
            return self.get(table_id) if table_id else None
        except (NotFoundError, UnreadableError):
            return None

    def recent(self, most: int, formats: Container[str] | None = None) -> dict[str, Table]:
        """Newest first, of those in use."""
        ids = [key for key, name in self.in_use().items() if formats is None or name in formats]
        return {key: table for key in ids[: -most - 1 : -1] if (table := self.find(key))}

    def get(self, table_id: str) -> Table:
        if table := self._cached(table_id, self._database.edition):
            return table
        with self._lock, self._database.reading() as session:
            return self._current(session, table_id)

    def verify(self, table_id: str) -> None:
        """Raises `UnreadableError` if it is damaged. Keeps nothing in memory."""
        with self._database.reading() as session:
            self._caught_up(session, table_id, None)

    def read(self, session: Session, table_id: str) -> Table:
        """As this session has it, or newer. Keeps nothing more in memory."""
        return self._caught_up(session, table_id, self._cached(table_id, session.info["edition"]))

    def _current(self, session: Session, table_id: str) -> Table:
        table = self.read(session, table_id)
        self._remember(table_id, session, table)
        return table

    def _caught_up(self, session: Session, table_id: str, table: Table | None) -> Table:
        """With the events that the log has beyond its own."""
        known = len(table.events) if table else 0
        newer = session.connection().scalars(_NEWER, {"table_id": table_id, "known": known}).all()
        if table is None or newer:
            line = _table_row(session, table_id).header
            try:
                header = parse_header(json.loads(line))
                events = [
                    parse_event(header, json.loads(p), n) for n, p in enumerate(newer, known + 1)
                ]
            except (InputError, ValueError) as error:
                cure = "Restore a backup, or start it again from an exported record."
                raise UnreadableError(f"This table can't be read ({error}). {cure}") from error
            table = Table(header, [*(table.events if table else ()), *events])
        return table

    def _cached(self, table_id: str, edition: int | None) -> Table | None:
        kept = self._cache.get(table_id)
        return kept[1] if kept and kept[0] == edition else None

    def _remember(self, table_id: str, session: Session, table: Table) -> None:
        self._cache.pop(table_id, None)
        self._cache[table_id] = session.info["edition"], table
        if len(self._cache) > CACHED_TABLES:
            del self._cache[next(iter(self._cache))]

    def append(self, table_id: str, raw: object, sender: Audience, key: str | None = None) -> int:
        """Store one event and give its number. A repeated key stores nothing."""
        # Keys are a sender's own, so that one seat can't swallow another's events.
        key = key and f"{sender.seat or 0}:{key}"
        with self._lock:
            with self._database.writing() as session:
                table = self._current(session, table_id)
                asked = {"table_id": table_id, "key": key}
                if key and (repeated := session.connection().scalar(_WITH_KEY, asked)):
                    return int(repeated)
                number = len(table.events) + 1
                event = parse_event(table.line, raw, number)
                event = table.as_sent_by(event, sender)
                header = self._facts.line_for(table, event)
                if header is not table.line:
                    _table_row(session, table_id).header = header.model_dump_json()
                row = _row(table_id, number, event, self._time.now(), key or None)
                session.connection().execute(_ADD, row)
                table = table.followed_by(event, header)
                if type(event) in (Renamed, Void):
                    update_seats(session, table_id, table)
            self._remember(table_id, session, table)
        self._changed(table_id)
        if type(event) is Published:
            self.on_publish()
        return number

    def idle_seconds(self, table_id: str) -> float:
        """Since the table's last event of its own, or since it was made."""
        is_play = ~func.coalesce(EventRow.key, "").startswith(f"0:{NOT_PLAY}")
        latest = select(func.max(EventRow.recorded)).where(EventRow.table_id == table_id, is_play)
        with self._database.reading() as session:
            since = session.exec(latest).one() or _table_row(session, table_id).created
        return self._time.now() - since

    def times(self, table_id: str) -> list[float]:
        """When each event was stored, by the timeline."""
        query = select(EventRow.recorded).filter_by(table_id=table_id)
        return self._database.all(query.order_by(col(EventRow.number)))

    def _judge_view(self, table_id: str) -> tuple[bool, int]:
        """Whether the host has the judge's view open, and how often it has been opened."""
        row = self._database.find(TableRow, table_id)
        return (row.judge_view_open, row.judge_view_openings) if row else (False, 0)

    def set_judge_view(self, table_id: str, is_open: bool) -> None:
        with self._database.writing() as session:
            row = _table_row(session, table_id)
            row.judge_view_openings += is_open and not row.judge_view_open
            row.judge_view_open = is_open
        self.judge_view.forget()
        self._changed(table_id)


def _table_row(session: Session, table_id: str) -> TableRow:
    if row := session.get(TableRow, table_id):
        return row
    raise NotFoundError("There is no such table.")


def _row(
    table_id: str, number: int, event: Event, recorded: float, key: str | None = None
) -> dict[str, object]:
    return {
        "table_id": table_id,
        "number": number,
        "version": RECORD_VERSION,
        "payload": json.dumps(event.as_json()),
        "key": key,
        "recorded": recorded,
    }
