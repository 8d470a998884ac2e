"""Tournaments, and what a table may ask about the one that it belongs to."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property

from pydantic import ValidationError
from sqlmodel import Session, col, delete, update

from assistant.common.errors import NotFoundError, StorageError
from assistant.store.damage import Unreadable, UnreadableError
from assistant.store.database import RESHAPED, Database
from assistant.store.finishes import write_finishes
from assistant.store.hub import decks_topic, tournament_topic
from assistant.store.list_owners import give_lists
from assistant.store.memo import Memo
from assistant.store.models import SeatRow, TableRow, TournamentRow
from assistant.store.naming import player_named
from assistant.store.tournament_rows import (
    ENTRY,
    TOURNAMENT,
    Rows,
    from_rows,
    read_rows,
    to_rows,
    write_changes,
)
from assistant.tournament.clock import Clock
from assistant.tournament.cut import champion, placings
from assistant.tournament.judges.enforcing import enforce
from assistant.tournament.model import Pairing, Player, Round, Tournament
from assistant.tournament.standings import Standing, results

_WITHOUT_FINISHES = """
SELECT tournament_id FROM round WHERE number = 1
AND NOT EXISTS (SELECT 1 FROM finish WHERE tournament_id = round.tournament_id)
"""


@dataclass
class _Loaded:
    tournament: Tournament
    rows: Rows

    @cached_property
    def placings(self) -> list[Standing]:
        return placings(self.tournament)

    @cached_property
    def champion(self) -> Player | None:
        return champion(self.tournament)


class Tournaments:
    """Every phone redraws after every result, so each version is read and ranked just once."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._link = Memo(database, self._read_link)  # a table's pages ask at every event
        self.keep_older_finishes = Memo(database, self._keep_older_finishes)
        self._loaded: dict[str, _Loaded] = {}
        self._locks: dict[str, threading.Lock] = {}
        database.on_stale.append(self._forget)

    def _forget(self) -> None:
        self._loaded = {}  # a new one, as a reader may yet fill the old

    def _keep_older_finishes(self) -> None:
        """Those of tournaments that an earlier release stored."""
        for (tournament_id,) in self._database.rows(_WITHOUT_FINISHES):
            with suppress(UnreadableError), self._database.writing() as session:
                read = _read(session, tournament_id)
                write_finishes(session.connection(), tournament_id, read.tournament, read.placings)

    def add(self, tournament: Tournament) -> str:
        tournament_id = secrets.token_hex(4)
        self._save(tournament_id, tournament, None)
        return tournament_id

    def _load(self, tournament_id: str) -> _Loaded:
        loaded = self._loaded
        if tournament_id not in loaded:
            with self._database.reading() as session:
                read = _read(session, tournament_id)
            loaded.setdefault(tournament_id, read)  # an edit that ends meanwhile has the newer one
        return loaded[tournament_id]

    def get(self, tournament_id: str) -> Tournament:
        """Shared with other readers: change it only through `editing`."""
        return self._load(tournament_id).tournament

    def placings(self, tournament_id: str) -> list[Standing]:
        return self._load(tournament_id).placings

    def champion(self, tournament_id: str) -> Player | None:
        return self._load(tournament_id).champion

    def all(self) -> dict[str, Tournament]:
        """Newest first. One that can't be read is left out."""
        found = {}
        for tournament_id in self._names():
            with suppress(StorageError):
                found[tournament_id] = self.get(tournament_id)
        return found

    def _names(self) -> dict[str, str]:
        return dict(self._database.rows("SELECT id, name FROM tournament ORDER BY rowid DESC"))

    def unreadable(self) -> list[Unreadable]:
        names, sound = self._names(), self.all()
        return [Unreadable("tournament", k, name) for k, name in names.items() if k not in sound]

    def discard(self, tournament_id: str) -> None:
        """Drop one that can't be read. Its tables stay."""
        with self._database.writing() as session:
            its_tables = update(TableRow).filter_by(tournament_id=tournament_id)
            session.exec(its_tables.values(tournament_id=None))
            session.exec(delete(TournamentRow).filter_by(id=tournament_id))
            session.info[RESHAPED] = True

    @contextmanager
    def editing(self, tournament_id: str) -> Iterator[Tournament]:
        """An error in the block changes nothing. The block holds only this tournament's lock, so
        that tables and other events go on while a large round is paired.
        """
        with self._locks.setdefault(tournament_id, threading.Lock()):
            self._database.look_for_outside_change()
            before = self._load(tournament_id)
            tournament = from_rows(before.rows)
            yield tournament
            enforce(tournament, before.tournament)
            self._save(tournament_id, tournament, before)

    def _save(self, tournament_id: str, tournament: Tournament, before: _Loaded | None) -> None:
        with self._database.writing() as session:
            loaded = self._loaded
            if before and loaded.get(tournament_id) is before:
                old = before.rows
            else:  # it is new, or was changed from elsewhere during the edit
                old = read_rows(session.connection(), tournament_id)
                _take_renames(tournament, old, before)
                if before:
                    loaded = {}  # its names may be out of date, so it will be read again
            moved = _identify(session, tournament, before.tournament if before else None)
            saved = _Loaded(tournament, to_rows(tournament))
            write_changes(session.connection(), tournament_id, old, saved.rows)
            write_finishes(session.connection(), tournament_id, tournament, saved.placings)
            if new := tournament.table_ids - (before.tournament.table_ids if before else set()):
                linked = update(TableRow).where(col(TableRow.id).in_(new))
                session.exec(linked.values(tournament_id=tournament_id))
        loaded[tournament_id] = saved
        if loaded is not self._loaded:  # what was read since may lack this edit
            self._forget()
        self._link.forget()
        lists = [decks_topic(tournament.deck_event)] if moved and tournament.deck_event else []
        self._database.hub.notify(tournament_topic(tournament_id), "tournaments", *lists)

    def _read_link(self, table_id: str) -> str | None:
        row = self._database.rows("SELECT tournament_id FROM game_table WHERE id = ?", table_id)
        return row[0][0] if row else None

    def id_of(self, table_id: str) -> str | None:
        """The tournament that has this table as a pod or a tracked game."""
        tournament = self._of(table_id)
        return self._link(table_id) if tournament and table_id in tournament.table_ids else None

    def _of(self, table_id: str) -> Tournament | None:
        """A table goes on without a tournament that is damaged, or was removed for it."""
        with suppress(NotFoundError, UnreadableError):
            return self._linked(table_id)
        return None

    def _linked(self, table_id: str) -> Tournament | None:
        tournament_id = self._link(table_id)
        return self.get(tournament_id) if tournament_id else None

    def clock_of(self, table_id: str) -> Clock | None:
        """A tracked game's round clock, with its table's extension."""
        tournament = self._of(table_id)
        found = _tracked_at(tournament, table_id) if tournament else None
        return found[0].clock_at(found[1]) if found else None

    def declined_stream(self, table_id: str) -> list[str]:
        """The names of those at a game or a pod who said no to being on stream."""
        try:
            tournament = self._linked(table_id)
        except UnreadableError:  # so the host is still asked before it goes on air
            return ["Its tournament can't be read, so someone here may have"]
        except NotFoundError:
            return []
        if not tournament:
            return []
        seated = tournament.seated_at(table_id).values()
        return [
            player.name
            for player in tournament.players.values()
            if player.id in seated and player.on_stream is False
        ]

    def seat_order(self, table_id: str) -> list[int] | None:
        """A pod's seats, best first. None until its tournament has a result."""
        tournament = self._of(table_id)
        if not tournament or not any(results(tournament)):
            return None
        seats = (standing.player.seat for standing in placings(tournament))
        return [seat.number for seat in seats if seat and seat.table_id == table_id] or None


def _read(session: Session, tournament_id: str) -> _Loaded:
    rows = read_rows(session.connection(), tournament_id)
    if not rows[TOURNAMENT]:
        raise NotFoundError("There is no such tournament.")
    try:
        return _Loaded(from_rows(rows), rows)
    except ValidationError as error:
        name = rows[TOURNAMENT][()]["name"]
        raise Unreadable("tournament", tournament_id, name).error() from error


def _take_renames(tournament: Tournament, stored: Rows, before: _Loaded | None) -> None:
    """Keep what the Players page did to its entries while it was being edited."""
    for number, entry in tournament.players.items():
        row = stored[ENTRY].get((number,))
        entry.player_id = row["player_id"] if row else ""
        if row and before and before.rows[ENTRY].get((number,), {}).get("name") == entry.name:
            entry.name = row["name"]


def _identify(session: Session, tournament: Tournament, before: Tournament | None) -> bool:
    """Give each new or renamed entry the player of its name. Says whether any was renamed.

    The place may have gone to someone else, so the old player's other events are left alone. The
    entry keeps its matches, and takes its lists and its seat along.
    """
    renamed = False
    for entry in tournament.players.values():
        old = before.players.get(entry.id) if before else None
        if not (old and entry.player_id) or old.name != entry.name:
            player = player_named(session, entry.name)
            if old and tournament.deck_event:
                give_lists(session, entry.player_id, player, tournament.deck_event)
                renamed = True
            entry.player_id, entry.name = player.id, player.name
        if entry.seat and (not old or old.seat != entry.seat):
            seat = session.get(SeatRow, (entry.seat.table_id, entry.seat.number))
            if seat and seat.player_id:  # a second pod's Sam is "Sam (2)" here
                seat.player_id = entry.player_id
    return renamed


def _tracked_at(tournament: Tournament, table_id: str) -> tuple[Round, Pairing] | None:
    for round_, pairing in tournament.pairings():
        if any(game.table_id == table_id for game in pairing.games):
            return round_, pairing
    return None
