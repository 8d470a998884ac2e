"""A season's table, which adds up the tournaments that the host chose."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from assistant.common.names import alphabetical
from assistant.history.careers import Record


class SeasonPlace(NamedTuple):
    place: int
    player_id: str
    name: str
    record: Record


class SeasonEvent(NamedTuple):
    id: str  # of the tournament
    date: str
    name: str
    players: int  # 0 before round 1
    champion: str | None


def ranked(records: Iterable[tuple[str, str, Record]]) -> list[SeasonPlace]:
    """By points, then events won, then games won. Those who are still level share a place."""

    def merit(record: Record) -> tuple[int, int, int]:
        return -record.points, -record.event_wins, -record.wins

    table: list[SeasonPlace] = []
    for player_id, name, record in sorted(records, key=lambda x: (merit(x[2]), alphabetical(x[1]))):
        is_level = table and merit(table[-1].record) == merit(record)
        place = table[-1].place if is_level else len(table) + 1
        table.append(SeasonPlace(place, player_id, name, record))
    return table


def running_points(total: int, events: Sequence[str], won: Mapping[str, int]) -> list[int]:
    """A player's points before the season's last few `events`, and after each of them."""
    points = [total]
    for event in reversed(events):
        points.append(points[-1] - won.get(event, 0))
    return points[::-1]
