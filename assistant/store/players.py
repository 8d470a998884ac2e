"""Everyone who has played, and the two things that reach all of a player's events at once."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sqlmodel import Session, select, update

from assistant.common.errors import InputError, NotFoundError
from assistant.common.fields import MAX_NAME_LENGTH
from assistant.common.names import alphabetical, is_placeholder, name_key, tidy
from assistant.rules.audience import HOST
from assistant.store.database import RESHAPED, Database
from assistant.store.list_owners import give_lists
from assistant.store.listing import Listing
from assistant.store.memo import Memo
from assistant.store.models import EntryRow, ListRow, PlayerRow, SeatRow
from assistant.store.naming import Named
from assistant.store.tables import NOT_PLAY, Tables

# Each kind of place, with `{when}` around what orders it. No column here holds a card.
_KINDS_OF_PLACE = (
    """SELECT player_id, 'tournament', t.id, e.id, t.name, {when}(t.date)
    FROM entry e JOIN tournament t ON t.id = e.tournament_id WHERE player_id {whose}""",
    """SELECT player_id, 'table', t.id, s.number, t.name,
        date({when}(t.created), 'unixepoch', 'localtime')
    FROM seat s JOIN game_table t INDEXED BY tables_in_brief ON t.id = s.table_id
    WHERE player_id {whose}""",
    # A removed list counts while it has checks.
    """SELECT DISTINCT player_id, 'lists', e.id, 0, e.name,
        {when}(CASE WHEN json_valid(e.rules) THEN json_extract(e.rules, '$.on') ELSE '' END)
    FROM deck_list l JOIN deck_event e ON e.id = l.event_id
    WHERE (status != 'removed' OR l.id IN (SELECT list_id FROM deck_check))
    AND player_id {whose}""",
)
_PLACES = " UNION ALL ".join(_KINDS_OF_PLACE)
_OWN_PLACES = _PLACES.format(when="", whose="= ?1")
_LATEST_PLACES = _PLACES.format(when="max", whose="NOTNULL GROUP BY player_id")
_NAMES = f"""
SELECT id, name FROM player WHERE EXISTS ({_PLACES.format(when="", whose="= player.id")})
"""
_NEWEST_FIRST = "6 DESC, 2 DESC, 3"


class Place(NamedTuple):
    """Where someone has played."""

    player_id: str
    kind: Literal["tournament", "table", "lists"]
    id: str
    number: int  # of their entry or seat
    title: str
    date: str


@dataclass(frozen=True)
class Profile:
    name: str
    places: Sequence[Place]  # newest first


class Players:
    def __init__(self, database: Database, tables: Tables) -> None:
        self._database, self._tables = database, tables
        self.all = Memo(database, self._read_all, until_any_write=True)
        self.latest_places = Memo(database, self._read_latest_places, until_any_write=True)

    def _read_all(self) -> dict[str, Profile]:
        """Without placeholders such as "Seat 1", and names that were corrected everywhere."""
        names = sorted(self._database.rows(_NAMES), key=lambda row: alphabetical(row[1]))
        return {
            key: Profile(name, Listing(self._database, Place, _OWN_PLACES, _NEWEST_FIRST, key))
            for key, name in names
            if not is_placeholder(name)
        }

    def _read_latest_places(self) -> dict[str, Place]:
        rows = self._database.rows(f"{_LATEST_PLACES} ORDER BY {_NEWEST_FIRST}")
        return {row[0]: Place(*row) for row in reversed(rows)}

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
        session.exec(update(row).filter_by(player_id=old_id).values(player_id=player.id))
    session.delete(session.get_one(PlayerRow, old_id))
    session.flush()


def _spell_everywhere(session: Session, player: PlayerRow) -> None:
    session.exec(update(EntryRow).filter_by(player_id=player.id).values(name=player.name))
    session.exec(update(ListRow).filter_by(player_id=player.id).values(player_name=player.name))
    session.info[RESHAPED] = True
