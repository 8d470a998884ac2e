"""Database format 2: players, deck lists, checks and tournaments leave their JSON documents.

This imports nothing of Tableside's, so that it does the same in every later release. A document
that can't be read becomes a row that can't be read, with all of its text, and is named as damaged.
"""

import datetime
import json
import re
import secrets
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any

from alembic import op
from pydantic_core import from_json
from sqlalchemy.exc import IntegrityError, InterfaceError, ProgrammingError

revision = "2"
down_revision = "1"

Document = dict[str, Any]

SCHEMA = """
CREATE TABLE player (id VARCHAR NOT NULL PRIMARY KEY, name VARCHAR NOT NULL,
    name_key VARCHAR NOT NULL, UNIQUE (name_key));
CREATE TABLE seat (table_id VARCHAR NOT NULL REFERENCES game_table (id), number INTEGER NOT NULL,
    name VARCHAR NOT NULL, player_id VARCHAR REFERENCES player (id),
    PRIMARY KEY (table_id, number));
CREATE TABLE table_cube (table_id VARCHAR NOT NULL REFERENCES game_table (id),
    collection_id INTEGER NOT NULL REFERENCES collection (id),
    PRIMARY KEY (table_id, collection_id));
CREATE TABLE deck_event (id VARCHAR NOT NULL PRIMARY KEY, name VARCHAR NOT NULL,
    rules VARCHAR NOT NULL, table_id VARCHAR REFERENCES game_table (id));
CREATE TABLE deck_list (id VARCHAR NOT NULL PRIMARY KEY, event_id VARCHAR NOT NULL,
    player_id VARCHAR REFERENCES player (id), player_name VARCHAR,
    seat INTEGER, side VARCHAR NOT NULL,
    status VARCHAR NOT NULL, deck VARCHAR NOT NULL, notes VARCHAR NOT NULL, labels VARCHAR NOT NULL,
    collection_id INTEGER REFERENCES collection (id), source VARCHAR NOT NULL,
    FOREIGN KEY (event_id) REFERENCES deck_event (id) ON DELETE CASCADE);
CREATE TABLE deck_check (id VARCHAR NOT NULL PRIMARY KEY, list_id VARCHAR NOT NULL,
    deck VARCHAR NOT NULL, notes VARCHAR NOT NULL, labels VARCHAR NOT NULL, taps VARCHAR NOT NULL,
    ignored VARCHAR NOT NULL, counted INTEGER, time VARCHAR, judge VARCHAR, note VARCHAR,
    verdict VARCHAR, summary VARCHAR, legal BOOLEAN, rules_used VARCHAR, findings VARCHAR NOT NULL,
    lines VARCHAR NOT NULL, FOREIGN KEY (list_id) REFERENCES deck_list (id) ON DELETE CASCADE);
CREATE TABLE tournament (id VARCHAR NOT NULL PRIMARY KEY, name VARCHAR NOT NULL, date DATE NOT NULL,
    rules VARCHAR NOT NULL, deck_event VARCHAR, signing_up BOOLEAN NOT NULL, ended BOOLEAN NOT NULL,
    put_away BOOLEAN NOT NULL, last_id INTEGER NOT NULL, taken_back VARCHAR NOT NULL,
    FOREIGN KEY (deck_event) REFERENCES deck_event (id) ON DELETE SET NULL);
CREATE TABLE pod (tournament_id VARCHAR NOT NULL, position INTEGER NOT NULL,
    table_id VARCHAR NOT NULL REFERENCES game_table (id), PRIMARY KEY (tournament_id, position),
    {of_tournament});
CREATE TABLE entry (tournament_id VARCHAR NOT NULL, id INTEGER NOT NULL,
    player_id VARCHAR NOT NULL REFERENCES player (id), name VARCHAR NOT NULL, draw FLOAT NOT NULL,
    pronouns VARCHAR NOT NULL, side VARCHAR NOT NULL, identities VARCHAR NOT NULL,
    table_id VARCHAR REFERENCES game_table (id), seat INTEGER, on_stream BOOLEAN,
    dropped BOOLEAN NOT NULL, dropped_in_cut BOOLEAN NOT NULL, seed INTEGER,
    imported_placing INTEGER, seed_at_import INTEGER, PRIMARY KEY (tournament_id, id),
    CONSTRAINT one_entry_a_player UNIQUE (player_id, tournament_id), {of_tournament});
CREATE TABLE round (tournament_id VARCHAR NOT NULL, number INTEGER NOT NULL,
    in_cut BOOLEAN NOT NULL, clock VARCHAR NOT NULL, withdrawn VARCHAR NOT NULL,
    PRIMARY KEY (tournament_id, number), {of_tournament});
CREATE TABLE match (tournament_id VARCHAR NOT NULL, id INTEGER NOT NULL, round INTEGER NOT NULL,
    position INTEGER NOT NULL, table_number INTEGER NOT NULL, first_entry INTEGER NOT NULL,
    second_entry INTEGER, first_points INTEGER, second_points INTEGER, agreement VARCHAR,
    extra_minutes INTEGER NOT NULL, awarded BOOLEAN NOT NULL, PRIMARY KEY (tournament_id, id),
    FOREIGN KEY (tournament_id, round) REFERENCES round (tournament_id, number) ON DELETE CASCADE,
    FOREIGN KEY (tournament_id, first_entry) REFERENCES entry (tournament_id, id),
    FOREIGN KEY (tournament_id, second_entry) REFERENCES entry (tournament_id, id),
    {of_tournament});
CREATE TABLE match_game (tournament_id VARCHAR NOT NULL, match_id INTEGER NOT NULL,
    number INTEGER NOT NULL, first_points INTEGER, second_points INTEGER, reports VARCHAR NOT NULL,
    table_id VARCHAR REFERENCES game_table (id), PRIMARY KEY (tournament_id, match_id, number),
    FOREIGN KEY (tournament_id, match_id) REFERENCES match (tournament_id, id) ON DELETE CASCADE,
    {of_tournament});
CREATE TABLE document (kind VARCHAR NOT NULL, id VARCHAR NOT NULL, body VARCHAR NOT NULL,
    PRIMARY KEY (kind, id));
CREATE INDEX ix_seat_player_id ON seat (player_id);
CREATE INDEX ix_deck_list_event_id ON deck_list (event_id);
CREATE INDEX ix_deck_list_player_id ON deck_list (player_id);
CREATE INDEX ix_deck_check_list_id ON deck_check (list_id);
ALTER TABLE station RENAME TO camera;
UPDATE deck_document
    SET body = replace(replace(body, '"spent":', '"counted":'), '"glance":', '"frame":')
    WHERE kind = 'camera note';
ALTER TABLE collection ADD put_away BOOLEAN NOT NULL DEFAULT 0;
ALTER TABLE collection ADD first_name VARCHAR NOT NULL DEFAULT '';
UPDATE collection SET first_name = name;
ALTER TABLE game_table ADD name VARCHAR NOT NULL DEFAULT '';
ALTER TABLE game_table ADD put_away BOOLEAN NOT NULL DEFAULT 0;
ALTER TABLE game_table ADD tournament_id VARCHAR REFERENCES tournament (id)
""".format(of_tournament="FOREIGN KEY (tournament_id) REFERENCES tournament (id) ON DELETE CASCADE")

# A full disk or a lock is not among these: it must stop the whole migration.
MALFORMED = (ValueError, TypeError, LookupError, AttributeError, OverflowError)
UNREADABLE = (*MALFORMED, IntegrityError, InterfaceError, ProgrammingError)
PLACEHOLDER = re.compile(r"(?:seat|player|guest|unnamed|deck|list)? ?\d*(?: \(\d+\))?")
IDS_SKIPPED = 1_000_000  # more than a damaged tournament may have given out
RESULT = ("time", "judge", "note", "verdict", "summary", "legal", "rules_used")


def upgrade() -> None:
    for statement in SCHEMA.split(";"):
        sql(statement)
    for role in ("invitation", "judge-phone"):  # a judge with no name was listed as "Judge"
        sql("UPDATE token SET role = ? WHERE role = ? AND seat IS NULL", f"{role}/Judge", role)
    for key, _, body in documents("event"):
        if not moved(add_event, key, body):
            add_damaged_event(key, body)
    for key, _, body in documents("tournament"):
        if not moved(add_tournament, key, body):
            add_damaged_tournament(key, body)
    for table_id, header in sql("SELECT id, header FROM game_table ORDER BY rowid"):
        moved(add_table, table_id, header)
    move_lists_and_checks()
    for kind, add in (("tournament-table", link_table), ("put-away", put_away)):
        for key, _, body in documents(kind):
            if moved(add, key, body):
                sql("DELETE FROM deck_document WHERE kind = ? AND id = ?", kind, key)
    sql("DELETE FROM deck_document WHERE kind IN ('event', 'list', 'check', 'tournament')")
    sql("INSERT INTO document SELECT kind, id, body FROM deck_document ORDER BY rowid")
    sql("DROP TABLE deck_document")


def sql(statement: str, *values: object) -> list[Any]:
    result = op.get_bind().exec_driver_sql(statement, values)
    return list(result) if result.returns_rows else []


def insert(table: str, *values: object) -> None:
    """The values are in the order of the table's columns."""
    stored = (json.dumps(x) if isinstance(x, dict | list) else x for x in values)
    sql(f"INSERT INTO {table} VALUES ({', '.join('?' * len(values))})", *stored)


def existing(table: str, key: object) -> Any:
    return key if sql(f"SELECT 1 FROM {table} WHERE id = ?", key) else None


def documents(kind: str) -> list[Any]:
    return sql("SELECT id, event_id, body FROM deck_document WHERE kind = ? ORDER BY rowid", kind)


def moved(add: Callable[[str, Document], object], key: str, body: str) -> bool:
    """Adds all of a document, or none of it."""
    with suppress(*UNREADABLE), op.get_bind().begin_nested():
        add(key, from_json(body))
        return True
    return False


def damaged(body: str) -> str:
    """For a JSON column, where it must never pass for JSON."""
    return f"damaged: {body}"


def remains(body: str) -> Document:
    """As much of a document's beginning as still makes sense."""
    with suppress(*MALFORMED):
        return {**from_json(body, allow_partial=True)}
    return {}


def name_in(document: object, field: str) -> str:
    name = document.get(field) if isinstance(document, dict) else None
    return name if isinstance(name, str) else ""


def tidy(name: str) -> str:
    spaced = "".join(" " if unicodedata.category(c) == "Cc" else c for c in name)
    return " ".join(unicodedata.normalize("NFC", spaced).split())


def name_key(name: str) -> str:
    return tidy(name).replace("’", "'").casefold()


def player(name: str) -> str:
    """The first spelling is kept, unless it has no capitals."""
    key = name_key(name)
    sql("INSERT OR IGNORE INTO player VALUES (?, ?, ?)", secrets.token_hex(6), tidy(name), key)
    ((player_id, known),) = sql("SELECT id, name FROM player WHERE name_key = ?", key)
    if known.islower():
        sql("UPDATE player SET name = ? WHERE id = ?", tidy(name), player_id)
    return str(player_id)


def players(names: list[str]) -> Iterator[tuple[str, str]]:
    """Ids and names, all different: a second Sam is "Sam (2)", or the next free number."""
    written, given = set(map(name_key, names)), set[str]()
    for name in names:
        if name_key(name) in given:
            numbered = (f"{name[:70].strip()} ({number})" for number in count(2))
            name = next(x for x in numbered if name_key(x) not in written | given)
        given.add(name_key(name))
        yield player(name), name


def add_event(key: str, event: Document) -> None:
    insert("deck_event", key, event["name"], {**event["rules"]}, event.get("table_id"))
    for question, listed in event.get("waiting", {}).items():
        add_list(key, question, listed, "waiting")
    for listed in event.get("removed", []):
        add_list(key, secrets.token_hex(4), listed, "removed")


def add_damaged_event(key: str, body: str) -> None:
    insert("deck_event", key, name_in(remains(body), "name"), damaged(body), None)


def add_list(event_id: str, key: str, listed: Document, status: str = "current") -> None:
    seat, collection = listed.get("seat"), existing("collection", listed.get("collection_id"))
    person = (None, None) if seat else (player(listed["player"]), listed["player"])
    owner = *person, seat, listed.get("side", ""), status
    cards = listed.get("deck", {}), listed.get("notes", []), listed.get("labels", {})
    insert("deck_list", key, event_id, *owner, *cards, collection, listed.get("source", ""))


def list_left(key: str, listed: object) -> Document:
    """Whose a damaged list was. A drafted deck's id gives its seat and side."""
    if drafted := re.fullmatch(r"\w+-(\d\d?)-(\w*)", key):
        return {"seat": int(drafted[1]), "side": drafted[2]}
    return {"player": name_in(listed, "player") or "Unnamed", "side": name_in(listed, "side")}


def add_check(event_id: str, key: str, check: Document) -> None:
    """Where its list's id is missing or gone, the name decides, and then the cards."""
    listed, result = check["entrant"], check.get("result") or {}
    seat = listed.get("seat")
    place = event_id, None if seat else player(listed["player"]), seat, listed.get("side", "")
    query = "SELECT id, deck FROM deck_list WHERE (event_id, player_id, seat, side) IS (?, ?, ?, ?)"
    same = sql(f"{query} AND status != 'waiting' ORDER BY status, rowid", *place)
    same.sort(key=lambda row: remains(row[1]).get("cards") != listed.get("deck", {}).get("cards"))
    if not (list_id := existing("deck_list", check.get("list_id")) or (same and same[0][0])):
        gone = listed | {"collection_id": None}
        add_list(event_id, list_id := secrets.token_hex(4), gone, "removed")
    cards = listed.get("deck", {}), listed.get("notes", [])
    found = check.get("labels", {}), check.get("taps", {}), check.get("ignored", [])
    outcome = *map(result.get, RESULT), result.get("findings", []), result.get("lines", [])
    insert("deck_check", key, list_id, *cards, *found, check.get("counted"), *outcome)


def move_lists_and_checks() -> None:
    for _, event_id, _ in documents("list") + documents("check"):
        if not existing("deck_event", event_id):  # it was removed for being damaged
            add_damaged_event(event_id, "")
    for key, event_id, body in documents("list"):
        if not moved(partial(add_list, event_id), key, body):
            add_list(event_id, key, list_left(key, remains(body)) | {"deck": damaged(body)})
    sql(
        "UPDATE deck_list SET collection_id = NULL WHERE status = 'removed' AND collection_id IN "
        "(SELECT collection_id FROM deck_list WHERE status = 'current')"
    )
    for key, event_id, body in documents("check"):
        if not moved(partial(add_check, event_id), key, body):
            listed = list_left("", remains(body).get("entrant"))
            add_check(event_id, key, {"entrant": listed, "taps": damaged(body)})


def add_tournament(key: str, tournament: Document) -> None:
    get, date = tournament.get, str(datetime.date.fromisoformat(tournament["date"]))
    about = tournament["name"], date, tournament["rules"], existing("deck_event", get("deck_event"))
    flags = (get(flag, False) for flag in ("signing_up", "ended", "put_away"))
    insert("tournament", key, *about, *flags, int(get("last_id", 0)), get("taken_back", []))
    for position, table_id in enumerate(get("pods", [])):
        insert("pod", key, position, table_id)
        link_table(table_id, {"tournament_id": key})
    entries = list(get("players", {}).values())
    rankings = [get(field, []) for field in ("seeds", "imported_placings", "qualified_at_import")]
    for entry, person in zip(entries, players([x["name"] for x in entries]), strict=True):
        add_entry(key, entry, person, rankings)
    for number, round_ in enumerate(get("rounds", []), 1):
        about_round = round_.get("in_cut", False), round_["clock"], round_.get("withdrawn", [])
        insert("round", key, number, *about_round)
        for position, pairing in enumerate(round_["pairings"]):
            add_match(key, number, position, pairing)


def add_entry(
    key: str, entry: Document, person: tuple[str, str], rankings: list[list[int]]
) -> None:
    get, number, seat = entry.get, entry["id"], entry.get("seat") or {}
    details = entry["draw"], get("pronouns", ""), get("side", ""), get("identities", {})
    pod = seat.get("table_id"), seat.get("number")
    flags = get("on_stream"), get("dropped", False), get("dropped_in_cut", False)
    places = (ranked.index(number) + 1 if number in ranked else None for ranked in rankings)
    insert("entry", key, number, *person, *details, *pod, *flags, *places)


def add_match(key: str, round_: int, position: int, pairing: Document) -> None:
    get, paired = pairing.get, [*pairing["players"], None][:2]  # a bye has no second player
    place = round_, position, min(pairing["table"], 2**62)
    terms = get("agreement"), get("extra_minutes", 0), get("awarded", False)
    insert("match", key, pairing["id"], *place, *paired, *points(get("whole")), *terms)
    for number, game in enumerate(get("games", [])):
        played = *points(game.get("points")), game.get("reports", {}), game.get("table_id")
        insert("match_game", key, pairing["id"], number, *played)
        if game.get("table_id"):
            link_table(game["table_id"], {"tournament_id": key})


def points(pair: list[int] | None) -> tuple[int | None, int | None]:
    first, second = pair or (None, None)
    return first, second


def add_damaged_tournament(key: str, body: str) -> None:
    """A restore must still find who refused to be on stream, and give no number twice."""
    left, today = remains(body), str(datetime.date.today())
    stand_in = {"name": name_in(left, "name"), "date": today, "rules": damaged(body)}
    add_tournament(key, stand_in | {"last_id": IDS_SKIPPED})
    with suppress(*UNREADABLE):
        refused = [x for x in left["players"].values() if x.get("on_stream") is False]
        for entry, person in zip(refused, players([x["name"] for x in refused]), strict=True):
            add_entry(key, entry | {"seat": None}, person, [[], [], []])


def seat_names(table_id: str, header: Document) -> dict[int, str]:
    """With each seat's last rename that was not undone."""
    undone, renames = set(), dict[int, str]()
    query = "SELECT number, payload FROM event WHERE table_id = ? ORDER BY number DESC"
    for number, payload in sql(query, table_id):
        event = {} if number in undone else remains(payload)
        if event.get("type") == "void":
            undone.add(event["event"])
        elif event.get("type") == "rename":
            renames.setdefault(event["seat"], event["name"])
    return dict(enumerate(header["seats"], 1)) | renames


def add_table(table_id: str, header: Document) -> None:
    """Its name, its seats and its cubes."""
    sql("UPDATE game_table SET name = ? WHERE id = ?", header.get("name", ""), table_id)
    names = seat_names(table_id, header)
    named = {n: name for n, name in names.items() if not PLACEHOLDER.fullmatch(name_key(name))}
    ids = {n: x for n, (x, _) in zip(named, players(list(named.values())), strict=True)}
    # In a tournament, a second pod's Sam is "Sam (2)".
    query = "SELECT seat, player_id FROM entry WHERE table_id = ? ORDER BY rowid"
    ids |= {seat: player_id for seat, player_id in sql(query, table_id) if seat in ids}
    for number, name in names.items():
        insert("seat", table_id, number, name, ids.get(number))
    if not header.get("identities") and not header.get("decks"):  # or else it is a game
        add_cubes(table_id, header.get("labels", {}).keys() - header.get("starters", {}).keys())


def add_cubes(table_id: str, labels: set[str]) -> None:
    """A table that chose no cube took every label. So of several, only those in its log count."""
    query = "SELECT DISTINCT collection_id FROM label JOIN json_each(?) ON payload = value"
    if len(owners := sql(query, json.dumps(list(labels)))) > 1:
        log = sql("SELECT payload FROM event WHERE table_id = ?", table_id)
        used = labels & {text for (payload,) in log for text in payload.split('"')}
        owners = sql(query, json.dumps(list(used)))
    for (collection_id,) in owners:
        insert("table_cube", table_id, collection_id)


def link_table(table_id: str, link: Document) -> None:
    tournament_id = existing("tournament", link["tournament_id"])
    sql("UPDATE game_table SET tournament_id = ? WHERE id = ?", tournament_id, table_id)


def put_away(_: str, away: Document) -> None:
    for table_id in away.get("tables", []):
        sql("UPDATE game_table SET put_away = 1 WHERE id = ?", table_id)
