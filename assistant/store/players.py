"""Everyone who has played, and the two things that reach all of a player's events at once."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Literal, NamedTuple

from sqlmodel import Session, col, select, update

from assistant.common.errors import InputError, NotFoundError
from assistant.common.fields import MAX_NAME_LENGTH
from assistant.common.names import is_placeholder, name_key, tidy
from assistant.common.words import normalise
from assistant.rules.audience import HOST
from assistant.store.database import RESHAPED, Database
from assistant.store.list_owners import give_lists
from assistant.store.memo import Memo
from assistant.store.models import EntryRow, ListRow, PlayerRow, SeatRow
from assistant.store.naming import Named
from assistant.store.tables import NOT_PLAY, Tables

# Each kind of place, with `{when}` around what orders it. No column here holds a card.
_KINDS_OF_PLACE = (
    """SELECT player_id, 'tournament', t.id, e.id, t.name, {when}(t.date)
    FROM entry e JOIN tournament t ON t.id = e.tournament_id WHERE TRUE""",
    """SELECT player_id, 'table', t.id, s.number, t.name,
        date({when}(t.created), 'unixepoch', 'localtime')
    FROM seat s JOIN game_table t INDEXED BY tables_in_brief ON t.id = s.table_id WHERE TRUE""",
    # A removed list counts while it has checks.
    """SELECT DISTINCT player_id, 'lists', e.id, 0, e.name,
        {when}(CASE WHEN json_valid(e.rules) THEN json_extract(e.rules, '$.on') ELSE '' END)
    FROM deck_list l JOIN deck_event e ON e.id = l.event_id
    WHERE (status != 'removed' OR l.id IN (SELECT list_id FROM deck_check))""",
)
_PLACES = " UNION ALL ".join(f"{x} AND player_id = ?1" for x in _KINDS_OF_PLACE).format(when="")
_LATEST_PLACES = " UNION ALL ".join(
    f"{x} AND player_id IS NOT NULL GROUP BY player_id" for x in _KINDS_OF_PLACE
).format(when="max")
_NEWEST_FIRST = " ORDER BY 6 DESC, 2 DESC"


class Place(NamedTuple):
    """Where someone has played."""

    kind: Literal["tournament", "table", "lists"]
    id: str
    number: int  # of their entry or seat
    title: str
    date: str


@dataclass(frozen=True)
class Profile:
    name: str
    latest: Place
    read_places: Callable[[], list[Place]] = field(compare=False)

    @cached_property
    def places(self) -> list[Place]:
        """Newest first. A regular has hundreds, so they are read only if they are wanted."""
        return self.read_places()


class Players:
    def __init__(self, database: Database, tables: Tables) -> None:
        self._database, self._tables = database, tables
        self._all = Memo(database, self._read_all, until_any_write=True)

    def all(self) -> dict[str, Profile]:
        """Without placeholders such as "Seat 1", and names that were corrected everywhere."""
        return self._all()

    def _read_all(self) -> dict[str, Profile]:
        rows = self._database.rows(_LATEST_PLACES + _NEWEST_FIRST)
        latest = {row[0]: Place._make(row[1:]) for row in reversed(rows)}
        names = self._database.rows("SELECT id, name FROM player")
        names.sort(key=lambda row: normalise(row[1]))
        return {
            key: Profile(name, latest[key], partial(self._read_places, key))
            for key, name in names
            if key in latest and not is_placeholder(name)
        }

    def _read_places(self, player_id: str) -> list[Place]:
        rows = self._database.rows(_PLACES + _NEWEST_FIRST, player_id)
        return [Place._make(row[1:]) for row in rows]

    def get(self, player_id: str) -> Profile:
        return _one_of(self.all(), player_id)

    def rename(self, player_id: str, name: str) -> None:
        name = tidy(name)
        if is_placeholder(name) or len(name) > MAX_NAME_LENGTH:
            raise InputError(f"Give a person's name, of at most {MAX_NAME_LENGTH} characters.")
        with self._database.writing() as session:
            _one_of(profiles := self._read_all(), player_id)
            player = session.get_one(PlayerRow, player_id)
            holder = session.exec(select(PlayerRow).filter_by(name_key=name_key(name))).first()
            if holder and holder is not player:
                if holder.id in profiles:
                    raise InputError(
                        f"There is already a player called {holder.name}. If they are one person, "
                        "merge them. If not, add an initial."
                    )
                _absorb(session, holder.id, player)
            player.name, player.name_key = name, name_key(name)
            _spell_everywhere(session, player)
        self._tell_tables(player)

    def merge(self, player_id: str, into: str) -> None:
        """The two are one person, who keeps the second one's name."""
        with self._database.writing() as session:
            profiles = self._read_all()
            one, other = _one_of(profiles, player_id), _one_of(profiles, into)
            if one is other:
                raise InputError("Choose two different players.")
            theirs = {(place.kind, place.id) for place in other.places if place.kind != "lists"}
            if both := next((x for x in one.places if (x.kind, x.id) in theirs), None):
                where = f'the {both.kind} "{both.title}"' if both.title else "one table"
                raise InputError(
                    f"{one.name} and {other.name} both played at {where}, so they can't be one "
                    "person. If one of them is there by mistake, remove or rename them there first."
                )
            _absorb(session, player_id, player := session.get_one(PlayerRow, into))
            _spell_everywhere(session, player)
        self._tell_tables(player)

    def _tell_tables(self, player: PlayerRow) -> None:
        """A table's pages and its record take their names from its log."""
        for seat in self._database.all(select(SeatRow).filter_by(player_id=player.id)):
            if seat.name != player.name and self._tables.find(seat.table_id):
                renamed = {"type": "rename", "seat": seat.number, "name": player.name}
                self._tables.append(seat.table_id, renamed, HOST, NOT_PLAY + secrets.token_hex(8))


def _one_of(profiles: dict[str, Profile], player_id: str) -> Profile:
    if player_id not in profiles:
        raise NotFoundError("There is no such player. They may have been merged with another.")
    return profiles[player_id]


def _absorb(session: Session, old_id: str, player: PlayerRow) -> None:
    give_lists(session, old_id, Named(player.id, player.name))
    for row in (SeatRow, EntryRow):
        session.exec(update(row).where(col(row.player_id) == old_id).values(player_id=player.id))
    session.delete(session.get_one(PlayerRow, old_id))
    session.flush()


def _spell_everywhere(session: Session, player: PlayerRow) -> None:
    session.exec(update(EntryRow).filter_by(player_id=player.id).values(name=player.name))
    session.exec(update(ListRow).filter_by(player_id=player.id).values(player_name=player.name))
    session.info[RESHAPED] = True
