"""Keeps a table's `seat` rows in step with the names in its log."""

from sqlalchemy import bindparam
from sqlmodel import Session

from assistant.common import words
from assistant.common.fields import MAX_NAME_LENGTH
from assistant.common.names import is_placeholder, name_key
from assistant.rules.log import Renamed, corrected
from assistant.store.models import SeatRow, TableRow, table_of
from assistant.store.naming import player_named
from assistant.table.table import Table

_SEAT = table_of(SeatRow)
_AT_TABLE = _SEAT.select().where(_SEAT.c.table_id == bindparam("table_id"))
_PUT = _SEAT.insert().prefix_with("OR REPLACE")


def update_seats(session: Session, table_id: str, table: Table) -> None:
    """A new name moves only this seat to that player, as the seat may have changed hands."""
    names = dict(enumerate(table.line.seats, 1))
    names |= {x.seat: x.name for _, x in corrected(table.events) if type(x) is Renamed}
    rows = session.connection().execute(_AT_TABLE, {"table_id": table_id}).all()
    # When the first Sam gives up the name, a second Sam has it alone. A pod's go by their entries.
    freed = {name_key(row.name) for row in rows if names.get(row.number) != row.name}
    if freed and session.get_one(TableRow, table_id).tournament_id:
        freed = set()
    for row in rows:
        if names.get(row.number) == row.name and name_key(row.name) not in freed:
            del names[row.number]
    seated = {row.player_id for row in rows if row.number not in names}
    for number, name in names.items():
        player_id = None
        if not is_placeholder(name):  # a second Sam at this table is the player "Sam (2)"
            players = (player_named(session, x).id for x in words.namesakes(name, MAX_NAME_LENGTH))
            seated.add(player_id := next(each for each in players if each not in seated))
        seat = {"table_id": table_id, "number": number, "name": name, "player_id": player_id}
        session.connection().execute(_PUT, seat)
