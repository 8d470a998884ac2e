"""Each player's events, wins and favourite cards."""

from collections.abc import Sequence
from typing import Any

from assistant.history.careers import PlayedEvent, Record
from assistant.history.favourites import FIRST_PICK, Favourite
from assistant.store.database import Database
from assistant.store.finishes import RECORD
from assistant.store.history import History
from assistant.store.listing import Listing
from assistant.store.memo import Memo
from assistant.store.tournaments import Tournaments

# Published drafts that led to no rounds. Any other is counted as its tournament.
_LONE_DRAFTS = """
SELECT table_id FROM past_draft INDEXED BY published_drafts
WHERE summary != '' AND table_id NOT IN (
    SELECT table_id FROM pod
    WHERE EXISTS (SELECT 1 FROM round WHERE tournament_id = pod.tournament_id))
"""
_RECORDS = f"SELECT player_id, {RECORD} FROM finish WHERE {{}} GROUP BY 1"
_DRAFTS = f"""
SELECT player_id, count(*) FROM seat WHERE table_id IN ({_LONE_DRAFTS}) AND {{}} GROUP BY 1
"""
_EVENTS = f"""
SELECT date, name, id, TRUE, place, entrants, points, games, wins, draws, byes, t.rowid
FROM finish JOIN tournament t ON id = tournament_id WHERE player_id = ?1
UNION ALL
SELECT date(created, 'unixepoch', 'localtime'), t.name, id, FALSE,
    NULL, NULL, NULL, NULL, NULL, NULL, NULL, t.rowid
FROM seat JOIN game_table t INDEXED BY tables_in_brief ON id = table_id
WHERE player_id = ?1 AND table_id IN ({_LONE_DRAFTS})
"""
# The excess over the usual, as in a chi-squared test: a larger sample makes it count for more.
_FAVOURITES = f"""
SELECT game, card, picked, picked + others_picked,
    1.0 * places / nullif(placed, 0), 1.0 * others_places / nullif(others_placed, 0)
FROM player_total WHERE player_id = ? AND keenness - usual_keenness >= {FIRST_PICK // 2}
ORDER BY 1.0 * (keenness - usual_keenness) * (keenness - usual_keenness)
    / (usual_keenness + {FIRST_PICK}) DESC, picked DESC, card
LIMIT ?
"""


class Careers:
    def __init__(self, database: Database, tournaments: Tournaments, history: History) -> None:
        self._database, self._tournaments, self._history = database, tournaments, history
        self._records = Memo(database, self._read_records, until_any_write=True)
        self.events = Memo(database, self._read_events, until_any_write=True)
        self.favourites = Memo(database, self._read_favourites, until_any_write=True)

    def catch_up(self) -> None:
        """Call this before asking the rest, once for a whole page."""
        self._tournaments.keep_older_finishes()
        self._history.catch_up()

    def records(self) -> dict[str, Record]:
        """By player, without those who have been to no event."""
        return self._records(None)

    def record(self, player_id: str) -> Record:
        return self._records(player_id).get(player_id, Record())

    def _read_records(self, player_id: str | None) -> dict[str, Record]:
        whose, values = ("player_id = ?", [player_id]) if player_id else ("TRUE", [])
        rows = self._database.rows(_RECORDS.format(whose), *values)
        records = {key: Record(*sums) for key, *sums in rows}
        for key, drafts in self._database.rows(_DRAFTS.format(whose), *values):
            record = records.get(key, Record())
            records[key] = record._replace(events=record.events + drafts)
        return records

    def _read_events(self, player_id: str) -> Sequence[PlayedEvent]:
        """Newest first."""

        def event(*columns: Any) -> PlayedEvent:
            return PlayedEvent(*columns[:-1])  # the last only orders those of one day

        return Listing(self._database, event, _EVENTS, "1 DESC, 12 DESC", player_id)

    def _read_favourites(self, player_id: str, most: int) -> list[Favourite]:
        """Best first, from published drafts only."""
        rows = self._database.rows(_FAVOURITES, player_id, most)
        facts = {
            game: self._history.facts(game, [row[1] for row in rows if row[0] == game])
            for game in {row[0] for row in rows}
        }
        return [Favourite(game, facts[game][card], *sums) for game, card, *sums in rows]
