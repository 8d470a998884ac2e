"""Each player's finish in each tournament, kept so that no page has to rank them all again."""

from collections.abc import Sequence

from sqlalchemy import Connection

from assistant.history.careers import finishes
from assistant.store.models import FinishRow, table_of
from assistant.tournament.model import Tournament
from assistant.tournament.standings import Standing

FINISH = table_of(FinishRow)
# A `Record`'s fields, over rows of `finish`.
RECORD = """count(*), count(place = 1 OR NULL), sum(points), sum(games), sum(wins), sum(draws),
    sum(byes)"""


def write_finishes(
    connection: Connection, tournament_id: str, tournament: Tournament, placings: Sequence[Standing]
) -> None:
    connection.execute(FINISH.delete().filter_by(tournament_id=tournament_id))
    link = {"tournament_id": tournament_id}
    if rows := [finish._asdict() | link for finish in finishes(tournament, placings)]:
        connection.execute(FINISH.insert(), rows)
