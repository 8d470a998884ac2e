"""Finding a player's entries in tournaments, for the judges."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from assistant.common.errors import NotFoundError
from assistant.common.names import is_numbered, is_placeholder
from assistant.decks.checks import DeckList
from assistant.store.damage import UnreadableError
from assistant.store.database import Database
from assistant.store.tournaments import Tournaments
from assistant.tournament.judges.rulings import Penalty
from assistant.tournament.model import Player, Tournament

_NEWEST_FIRST = "ORDER BY t.date DESC, t.rowid DESC"
_OWNERS = f"""
SELECT t.id, e.id FROM entry e JOIN tournament t ON t.id = e.tournament_id
WHERE (t.deck_event = ?1 AND e.player_id = ?2) OR (e.table_id = ?1 AND e.seat = ?3) {_NEWEST_FIRST}
"""
_PENALISED_ELSEWHERE = f"""
SELECT DISTINCT t.id, e.id FROM penalty p
JOIN entry e ON e.tournament_id = p.tournament_id AND e.id = p.player
JOIN tournament t ON t.id = e.tournament_id
WHERE t.id != ?1 AND e.player_id IN (SELECT player_id FROM entry WHERE tournament_id = ?1)
{_NEWEST_FIRST}
"""


class Entry(NamedTuple):
    tournament_id: str
    tournament: Tournament
    player: Player

    @property
    def penalties(self) -> list[Penalty]:
        """Those that stand, newest first."""
        given = reversed(self.tournament.penalties.values())
        return [x for x in given if x.player == self.player.id and x.stands]


class Entries:
    def __init__(self, database: Database, tournaments: Tournaments) -> None:
        self._database, self._tournaments = database, tournaments

    def _found(self, query: str, *values: object) -> Iterator[Entry]:
        """A damaged tournament must not stop the judging of another."""
        for tournament_id, number in self._database.rows(query, *values):
            with suppress(NotFoundError, UnreadableError):
                tournament = self._tournaments.get(tournament_id)
                yield Entry(tournament_id, tournament, tournament.player(number))

    def with_list(self, event_id: str, deck_list: DeckList) -> list[Entry]:
        """Its owner's, newest first. Several tournaments may use one event's lists."""
        return list(self._found(_OWNERS, event_id, deck_list.player_id, deck_list.seat))

    def penalised_elsewhere(self, tournament_id: str) -> dict[str, list[Entry]]:
        """Where else this tournament's players have had penalties: by player id, newest first."""
        found = defaultdict(list)
        for entry in self._found(_PENALISED_ELSEWHERE, tournament_id):
            # "Seat 1" and "Sam (2)" may be someone else at each event.
            if not (is_placeholder(entry.player.name) or is_numbered(entry.player.name)):
                found[entry.player.player_id].append(entry)
        return dict(found)
