"""A tournament as rows of its tables, and back again."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, Select, Table, bindparam, select
from sqlalchemy.dialects.sqlite import Insert, insert

from assistant.store import models
from assistant.store.models import table_of
from assistant.tournament.model import Pairing, Tournament

Values = dict[str, Any]  # by column
Rows = dict[Table, dict[tuple[Any, ...], Values]]  # each table's, by their key in the tournament

TOURNAMENT, POD = table_of(models.TournamentRow), table_of(models.PodRow)
ENTRY, ROUND = table_of(models.EntryRow), table_of(models.RoundRow)
MATCH, GAME = table_of(models.MatchRow), table_of(models.MatchGameRow)
PENALTY, SPOT_CHECK = table_of(models.PenaltyRow), table_of(models.SpotCheckRow)
# The columns that tell a tournament's rows apart. Each table comes after those that it refers to.
KEYS = {
    table: table.primary_key.columns.keys()[1:]  # the first is the tournament's id
    for table in (TOURNAMENT, POD, ENTRY, ROUND, MATCH, GAME, PENALTY, SPOT_CHECK)
}
# The tournament's ordered lists of players, by the column that holds each player's place.
RANKINGS = {
    "seed": "seeds",
    "imported_placing": "imported_placings",
    "seed_at_import": "qualified_at_import",
}


def _link(table: Table) -> str:
    return "id" if table is TOURNAMENT else "tournament_id"


def _query(table: Table) -> Select[Any]:
    link = table.c[_link(table)]
    own = [column for column in table.c if column is not link]
    return select(*own).where(link == bindparam("key")).order_by(*table.primary_key)


def _upsert(table: Table) -> Insert:
    added = insert(table)
    others = {x.name: added.excluded[x.name] for x in table.c if not x.primary_key}
    return added.on_conflict_do_update(table.primary_key, set_=others)


# Building a statement costs more than running it.
_QUERIES = {table: _query(table) for table in KEYS}
_UPSERTS = {table: _upsert(table) for table in KEYS}


def read_rows(connection: Connection, tournament_id: str) -> Rows:
    rows: Rows = {}
    for table, key in KEYS.items():
        found = connection.execute(_QUERIES[table], {"key": tournament_id})
        columns = list(found.keys())
        values = [dict(zip(columns, row, strict=True)) for row in found.all()]
        rows[table] = {tuple(map(row.get, key)): row for row in values}
    return rows


def write_changes(connection: Connection, tournament_id: str, old: Rows, new: Rows) -> None:
    """A result changes one row of thousands, so only what differs is written."""
    for table, key in reversed(KEYS.items()):
        if gone := [old[table][each] for each in old[table].keys() - new[table].keys()]:
            its_own = table.delete().filter_by(tournament_id=tournament_id)
            connection.execute(its_own.filter_by(**{name: bindparam(name) for name in key}), gone)
    for table in KEYS:
        before, link = old[table], {_link(table): tournament_id}
        if changed := [row | link for key, row in new[table].items() if row != before.get(key)]:
            connection.execute(_UPSERTS[table], changed)


def to_rows(tournament: Tournament) -> Rows:
    rows: Rows = {table: {} for table in KEYS}
    rows[TOURNAMENT][()] = tournament.model_dump(include=set(TOURNAMENT.c.keys()))
    for position, table_id in enumerate(tournament.pods):
        rows[POD][position,] = {"position": position, "table_id": table_id}
    rows[ENTRY] = {(entry["id"],): entry for entry in _entries(tournament)}
    for number, round_ in enumerate(tournament.rounds, 1):
        rows[ROUND][number,] = {"number": number} | round_.model_dump(exclude={"pairings"})
        for position, pairing in enumerate(round_.pairings):
            _add_match(rows, pairing, number, position)
    rows[PENALTY] = {(x.id,): x.model_dump(mode="json") for x in tournament.penalties.values()}
    for check in tournament.spot_checks:
        pair = dict(zip(("first_entry", "second_entry"), check.players, strict=True))
        rows[SPOT_CHECK][check.round, *check.players] = check.model_dump(exclude={"players"}) | pair
    return rows


def _entries(tournament: Tournament) -> Iterator[Values]:
    places = {
        column: {player: place for place, player in enumerate(getattr(tournament, field), 1)}
        for column, field in RANKINGS.items()
    }
    for player in tournament.players.values():
        entry, seat = player.model_dump(), player.seat
        entry |= {"table_id": seat and seat.table_id, "seat": seat and seat.number}
        yield entry | {column: ranked.get(player.id) for column, ranked in places.items()}


def _add_match(rows: Rows, pairing: Pairing, round_: int, position: int) -> None:
    first, second = pairing.whole or (None, None)
    rows[MATCH][pairing.id,] = {
        "id": pairing.id,
        "round": round_,
        "position": position,
        "table_number": min(pairing.table, 2**62),  # an imported file may say anything
        "first_entry": pairing.players[0],
        "second_entry": None if pairing.is_bye else pairing.players[1],
        "first_points": first,
        "second_points": second,
        "agreement": pairing.agreement,
        "extra_minutes": pairing.extra_minutes,
        "awarded": pairing.awarded,
        "sides_open": pairing.sides_open,
    }
    for number, game in enumerate(pairing.games):
        first, second = game.points or (None, None)
        rows[GAME][pairing.id, number] = {
            "match_id": pairing.id,
            "number": number,
            "first_points": first,
            "second_points": second,
            "reports": dict(game.reports),
            "table_id": game.table_id,
            "forfeit": game.forfeit and game.forfeit.model_dump(mode="json"),
        }


def from_rows(rows: Rows) -> Tournament:
    """Raises `ValidationError` if a row is damaged."""
    entries, players = list(rows[ENTRY].values()), {}
    for entry in entries:
        seat = entry["table_id"] and {"table_id": entry["table_id"], "number": entry["seat"]}
        players[entry["id"]] = entry | {"seat": seat}
    games, pairings = defaultdict(list), defaultdict(list)
    for game in rows[GAME].values():
        games[game["match_id"]].append(game | {"points": _points(game)})
    for match in sorted(rows[MATCH].values(), key=lambda match: match["position"]):
        paired = [x for x in (match["first_entry"], match["second_entry"]) if x is not None]
        pairing = {"table": match["table_number"], "players": paired, "whole": _points(match)}
        pairings[match["round"]].append(match | pairing | {"games": games[match["id"]]})
    parts = {
        "players": players,
        "pods": [pod["table_id"] for pod in rows[POD].values()],
        "rounds": [each | {"pairings": pairings[each["number"]]} for each in rows[ROUND].values()],
        "penalties": {penalty["id"]: penalty for penalty in rows[PENALTY].values()},
        "spot_checks": [check | {"players": key[1:]} for key, check in rows[SPOT_CHECK].items()],
    }
    rankings = {field: _ranked(entries, column) for column, field in RANKINGS.items()}
    return Tournament.model_validate(rows[TOURNAMENT][()] | parts | rankings)


def _points(row: Values) -> tuple[int, int] | None:
    return None if row["first_points"] is None else (row["first_points"], row["second_points"])


def _ranked(entries: Sequence[Values], column: str) -> list[int]:
    return [number for _, number in sorted((x[column], x["id"]) for x in entries if x[column])]
