"""Seasons: a name, and the tournaments that count towards it."""

import datetime
import secrets
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlmodel import Session, col, delete, select

from assistant.common.errors import InputError, NotFoundError
from assistant.common.fields import MAX_NAME_LENGTH
from assistant.common.names import is_numbered, is_placeholder, name_key, tidy
from assistant.history.careers import Record
from assistant.history.seasons import SeasonEvent, SeasonPlace, ranked, running_points
from assistant.store.database import Database
from assistant.store.finishes import RECORD
from assistant.store.hub import SEASONS
from assistant.store.listing import Listing
from assistant.store.memo import Memo
from assistant.store.models import SeasonRow, SeasonTournamentRow, TournamentRow
from assistant.store.tournaments import Tournaments

_CHOSEN = "SELECT tournament_id FROM season_tournament WHERE season_id = ?"
_SEASONS = """
SELECT s.id, s.name, count(t.id), min(date), max(date) FROM season s
LEFT JOIN season_tournament ON season_id = s.id LEFT JOIN tournament t ON t.id = tournament_id
GROUP BY s.rowid ORDER BY s.rowid DESC
"""
_OF_TOURNAMENT = """
SELECT id, name FROM season JOIN season_tournament ON season_id = id WHERE tournament_id = ?
ORDER BY season.rowid DESC
"""
# The + has SQLite go through the finishes in their players' order, and so sort nothing.
_RECORDS = f"""
SELECT player_id, (SELECT name FROM player WHERE id = player_id), {RECORD}
FROM finish WHERE +tournament_id IN ({_CHOSEN}) GROUP BY player_id
"""
_EVENTS = f"""
SELECT id, date, name,
    coalesce((SELECT entrants FROM finish WHERE tournament_id = t.id LIMIT 1), 0),
    (SELECT name FROM finish JOIN player ON id = player_id WHERE tournament_id = t.id AND place = 1)
FROM tournament t WHERE id IN ({_CHOSEN})
"""
_BEGUN = f"{_EVENTS} AND EXISTS (SELECT 1 FROM finish WHERE tournament_id = t.id)"
_UNFINISHED = """
SELECT count(*) FROM season_tournament s WHERE season_id = ?
AND NOT EXISTS (SELECT 1 FROM finish WHERE tournament_id = s.tournament_id AND place = 1)
"""
_NEWEST_FIRST = "date DESC, rowid DESC"
_CHOICES = f"SELECT id, date, name FROM tournament ORDER BY {_NEWEST_FIRST} LIMIT ?"
_POINTS = "SELECT tournament_id, points FROM finish WHERE player_id = ? AND tournament_id IN ({})"


class Season(NamedTuple):
    id: str
    name: str
    tournaments: int
    first_date: str | None
    last_date: str | None


class SeasonTable(NamedTuple):
    places: list[SeasonPlace]
    events: Sequence[SeasonEvent]  # newest first
    begun: Sequence[SeasonEvent]  # those of them that have had a round
    unfinished: int
    unnamed: int  # entries such as "Seat 1", who may be someone else at each tournament
    namesakes: list[str]  # such as "Sam (2)" at several, who may be too


class Seasons:
    def __init__(self, database: Database, tournaments: Tournaments) -> None:
        self._database, self._tournaments = database, tournaments
        self.all = Memo(database, self._read_all, until_any_write=True)
        self._table = Memo(database, self._read_table, until_any_write=True)

    def _read_all(self) -> dict[str, Season]:
        """Newest first."""
        return {row[0]: Season(*row) for row in self._database.rows(_SEASONS)}

    def name(self, season_id: str) -> str:
        with self._database.reading() as session:
            return _row(session, season_id).name

    def of_tournament(self, tournament_id: str) -> dict[str, str]:
        """Their names, by id."""
        return dict(self._database.rows(_OF_TOURNAMENT, tournament_id))

    def tournament_ids(self, season_id: str) -> set[str]:
        return {key for (key,) in self._database.rows(_CHOSEN, season_id)}

    def choices(self, most: int | None = None) -> list[tuple[str, str, str]]:
        """The newest tournaments' ids, dates and names."""
        return self._database.rows(_CHOICES, -1 if most is None else most)

    def held_between(self, first: datetime.date, last: datetime.date) -> list[str]:
        dated = col(TournamentRow.date).between(first, last)
        return self._database.all(select(TournamentRow.id).where(dated))

    def table(self, season_id: str) -> SeasonTable:
        self._tournaments.keep_older_finishes()
        return self._table(season_id)

    def _read_table(self, season_id: str) -> SeasonTable:
        rows = self._database.rows(_RECORDS, season_id)
        records = [(key, name, Record(*sums)) for key, name, *sums in rows]
        places = ranked(each for each in records if not is_placeholder(each[1]))
        return SeasonTable(
            places=places,
            events=Listing(self._database, SeasonEvent, _EVENTS, _NEWEST_FIRST, season_id),
            begun=Listing(self._database, SeasonEvent, _BEGUN, _NEWEST_FIRST, season_id),
            unfinished=self._database.rows(_UNFINISHED, season_id)[0][0],
            unnamed=sum(record.events for _, name, record in records if is_placeholder(name)),
            namesakes=[x.name for x in places if x.record.events > 1 and is_numbered(x.name)],
        )

    def running_points(self, player: SeasonPlace, latest: Sequence[str]) -> list[int]:
        """Before these tournaments, which are the season's last, and after each."""
        query = _POINTS.format(", ".join("?" * len(latest)))
        won = dict(self._database.rows(query, player.player_id, *latest))
        return running_points(player.record.points, latest, won)

    def add(self, name: str, tournament_ids: Collection[str] = ()) -> str:
        season_id = secrets.token_hex(4)
        with self._database.writing(SEASONS) as session:
            session.add(SeasonRow(id=season_id, name=_usable(session, name, season_id)))
            session.flush()
            _choose(session, season_id, tournament_ids)
        return season_id

    def change(
        self,
        season_id: str,
        name: str | None = None,
        add: Collection[str] = (),
        drop: Collection[str] = (),
    ) -> None:
        with self._database.writing(SEASONS) as session:
            season = _row(session, season_id)
            if name is not None:
                season.name = _usable(session, name, season_id)
            dropped = col(SeasonTournamentRow.tournament_id).in_(drop)
            session.exec(delete(SeasonTournamentRow).filter_by(season_id=season_id).where(dropped))
            _choose(session, season_id, add)

    def remove(self, season_id: str) -> None:
        """Its tournaments stay."""
        with self._database.writing(SEASONS) as session:
            session.delete(_row(session, season_id))


def _row(session: Session, season_id: str) -> SeasonRow:
    if row := session.get(SeasonRow, season_id):
        return row
    raise NotFoundError("There is no such season. It may have been removed.")


def _usable(session: Session, name: str, season_id: str) -> str:
    name = tidy(name)
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InputError(f"Give the season a name, of at most {MAX_NAME_LENGTH} characters.")
    for other in session.exec(select(SeasonRow.name).where(SeasonRow.id != season_id)):
        if name_key(other) == name_key(name):
            raise InputError(f'There is already a season called "{other}".')
    return name


def _choose(session: Session, season_id: str, tournament_ids: Collection[str]) -> None:
    if not set(tournament_ids) <= set(session.exec(select(TournamentRow.id))):
        raise InputError("One of those tournaments is no longer there. Reload the page.")
    chosen = select(SeasonTournamentRow.tournament_id).filter_by(season_id=season_id)
    session.add_all(
        SeasonTournamentRow(season_id=season_id, tournament_id=key)
        for key in set(tournament_ids) - set(session.exec(chosen))
    )
