"""Tournaments, and what a table may ask about the one that it belongs to."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property

from pydantic import BaseModel

from assistant.common.errors import NotFoundError, StorageError
from assistant.store.database import Database
from assistant.store.documents import Changed, DocumentStore, UnreadableError
from assistant.tournament.clock import Clock
from assistant.tournament.cut import champion, placings
from assistant.tournament.model import Pairing, Player, Round, Tournament
from assistant.tournament.standings import Standing, results


class TableLink(BaseModel):
    """Filed under a table's id: the tournament that last took it as a pod or a game."""

    tournament_id: str


@dataclass
class _Loaded:
    tournament: Tournament

    @cached_property
    def placings(self) -> list[Standing]:
        return placings(self.tournament)

    @cached_property
    def champion(self) -> Player | None:
        return champion(self.tournament)


class Tournaments:
    """Every phone redraws after every result, so each version is parsed and ranked just once."""

    def __init__(self, database: Database) -> None:
        self.on_change: Changed = lambda document_id: None
        self._shelf = DocumentStore(database, "tournament", Tournament)
        self._links = DocumentStore(
            database, "tournament-table", TableLink, stand_in=self._link_again
        )
        self._loaded: dict[str, _Loaded] = {}
        self._locks: dict[str, threading.Lock] = {}
        database.on_outside_change.append(self._forget)

    def _forget(self) -> None:
        self._loaded = {}  # a new one, as a reader may yet fill the old

    def add(self, tournament: Tournament) -> str:
        tournament_id = self._shelf.add(None, tournament)
        self._link(tournament_id, tournament.table_ids)
        self.on_change(tournament_id)
        return tournament_id

    def _load(self, tournament_id: str) -> _Loaded:
        loaded = self._loaded
        if tournament_id not in loaded:  # an edit that ends meanwhile has the newer one
            loaded.setdefault(tournament_id, _Loaded(self._shelf.get(tournament_id)[1]))
        return loaded[tournament_id]

    def get(self, tournament_id: str) -> Tournament:
        """Shared with other readers: change it only through `editing`."""
        return self._load(tournament_id).tournament

    def placings(self, tournament_id: str) -> list[Standing]:
        return self._load(tournament_id).placings

    def champion(self, tournament_id: str) -> Player | None:
        return self._load(tournament_id).champion

    def all(self) -> dict[str, Tournament]:
        """The one that changed last comes first. One that can't be read is left out."""
        found = {}
        for tournament_id in reversed(self._shelf.ids()):
            with suppress(StorageError):
                found[tournament_id] = self.get(tournament_id)
        return found

    @contextmanager
    def editing(self, tournament_id: str) -> Iterator[Tournament]:
        """An error in the block changes nothing. The block holds only this tournament's lock, so
        that tables and other events go on while a large round is paired.
        """
        with self._locks.setdefault(tournament_id, threading.Lock()):
            tournament = self._shelf.get(tournament_id)[1]
            linked = tournament.table_ids
            yield tournament
            self._link(tournament_id, tournament.table_ids - linked)
            self._shelf.put(tournament_id, tournament)
            self._loaded[tournament_id] = _Loaded(tournament)
        self.on_change(tournament_id)

    def _link(self, tournament_id: str, table_ids: set[str]) -> None:
        for table_id in table_ids:
            self._links.put(table_id, TableLink(tournament_id=tournament_id))

    def _link_again(self, table_id: str) -> TableLink:
        having = (key for key, each in self.all().items() if table_id in each.table_ids)
        return TableLink(tournament_id=next(having, ""))

    def id_of(self, table_id: str) -> str | None:
        """The tournament that has this table as a pod or a tracked game."""
        link, tournament = self._links.find(table_id), self._of(table_id)
        has_it = tournament and table_id in tournament.table_ids
        return link.tournament_id if link and has_it else None

    def _of(self, table_id: str) -> Tournament | None:
        """A table goes on without a tournament that is damaged, or was removed for it."""
        with suppress(NotFoundError, UnreadableError):
            return self._linked(table_id)
        return None

    def _linked(self, table_id: str) -> Tournament | None:
        link = self._links.find(table_id)
        return self.get(link.tournament_id) if link else None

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
        found = _tracked_at(tournament, table_id)
        playing = found[1].players if found else []
        return [
            player.name
            for player in tournament.players.values()
            if player.id in playing or (player.seat and player.seat.table_id == table_id)
            if player.on_stream is False
        ]

    def seat_order(self, table_id: str) -> list[int] | None:
        """A pod's seats, best first. None until its tournament has a result."""
        tournament = self._of(table_id)
        if not tournament or not any(results(tournament)):
            return None
        seats = (standing.player.seat for standing in placings(tournament))
        return [seat.number for seat in seats if seat and seat.table_id == table_id] or None


def _tracked_at(tournament: Tournament, table_id: str) -> tuple[Round, Pairing] | None:
    for round_, pairing in tournament.pairings():
        if any(game.table_id == table_id for game in pairing.games):
            return round_, pairing
    return None
