"""Whole data folders, as two earlier commits wrote them, open in this one."""

import html
import json
import shutil
import sqlite3
import zipfile
from collections import Counter
from contextlib import closing

import pytest

from assistant.common.errors import StorageError
from assistant.rules.audience import JUDGE
from assistant.store import Store, backups
from assistant.store.lock import serving
from assistant.store.tokens import _digest
from assistant.table.records import read_record
from tests.assistant.store.test_stored_data import SAMPLES, run_sql
from tests.assistant.tournament.test_imported_cuts import DOUBLE_TOP_FOUR, event
from tests.conftest import Site
from tests.helpers.tournaments import read
from web.common.services import Services

RELEASE, LATER = SAMPLES / "season-5249661", SAMPLES / "season-ac0ed76"
MOVED = {"event", "list", "check", "tournament", "tournament-table", "put-away"}
KEPT = {"blanks", "broadcast", "feed", "zones", "camera note"}


def query(database, statement):
    with closing(sqlite3.connect(database)) as stored:
        return stored.execute(statement).fetchall()


class Season:
    def __init__(self, folder, home):
        self.folder, self.home, self.database = folder, home, home / backups.DATABASE
        self.seen = json.loads((folder / "seen.json").read_bytes())
        home.mkdir()
        shutil.copy(folder / backups.DATABASE, home)
        self.documents = query(self.database, "SELECT kind, id, body FROM deck_document")
        self.services = None

    def written(self, kind):
        return {key: json.loads(body) for each, key, body in self.documents if each == kind}

    def id_of(self, kind, name):
        return next(key for key, body in self.written(kind).items() if body["name"] == name)

    def open(self):
        self.services = Services.open(self.home)
        self.site, self.store = Site(self.services), self.services.store
        return self

    def get(self, path, who=None):
        visitor = self.site.visitor() if who else self.site.host
        if who:
            visitor.set_cookie(*self.seen["cookies"][who].split("="))
        reply = visitor.get(path)
        assert reply.status_code == 200, (path, reply.text)
        return reply.text


@pytest.fixture(params=[RELEASE, LATER], ids=["release", "later"])
def season(request, home):
    yield (opened := Season(request.param, home))
    if opened.services:
        opened.services.close()


def holds(now, then):
    """Whether everything that was written is still there. Newer fields may have joined it."""
    if isinstance(then, dict) and then:
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def assert_whole(season):
    store = season.store
    for path, exported in season.seen["exports"].items():
        # A check now bears its list's name, which for a seat is the seat's.
        assert season.get(path) == exported.replace("Anne (seat", "Ann (seat"), path
    for key, written in season.written("tournament").items():
        assert holds(store.tournaments.get(key).model_dump(mode="json"), written), written["name"]
    assert list(store.decks.lists.all()) == list(season.written("list"))
    for key, written in season.written("list").items():
        now = store.decks.lists.get(key)[1].model_dump(mode="json")
        assert written.pop("player").lower().replace("anne", "ann") == now["player"].lower()
        assert holds(now, written), key
    for key, written in season.written("check").items():
        now, listed = store.decks.checks.get(key)[1].model_dump(mode="json"), written.pop("entrant")
        if written.get("list_id") not in season.written("list"):
            written.pop("list_id", None)  # its list was removed, and is now a row of its own
        assert holds(now, written) and holds(now["deck_list"]["deck"], listed["deck"])
    assert store.damage.found() == []
    assert query(season.database, "PRAGMA foreign_key_check") == []


def test_everything_opens_whole_after_a_backup(season):
    assert {kind for kind, _, _ in season.documents} >= MOVED | KEPT
    assert_whole(season.open())
    (backup,) = backups.kept(season.home)
    assert backup.name.endswith("before-upgrade.zip")
    with zipfile.ZipFile(backup) as archive:
        before = archive.extract(backups.DATABASE, season.home / "before")
    assert query(before, "SELECT kind, id, body FROM deck_document") == season.documents
    kept = [
        (kind, key, body.replace('"spent"', '"counted"').replace('"glance"', '"frame"'))
        for kind, key, body in season.documents
        if kind not in MOVED
    ]
    (note,) = season.store.camera_notes.all().values()
    assert note.counted == ["10000000000000008"]
    assert query(season.database, "SELECT * FROM document") == kept


def test_tables_match_their_records_and_know_their_cube_and_tournament(season):
    store = season.open().store
    for table_id in store.tables.formats():
        record = read_record((season.folder / f"{table_id}.jsonl").read_bytes(), "record")
        assert store.tables.get(table_id).view(JUDGE) == record.view(JUDGE)
    draft, game, casual = store.tables.formats()
    assert query(season.database, "SELECT * FROM table_cube") == [(draft, 1)]
    assert store.tables.put_away() == {casual}
    ids = [season.id_of("tournament", name) for name in ("Friday", "Open", "Casual")]
    assert list(map(store.tournaments.id_of, (draft, game, casual))) == ids


def test_each_person_is_one_player_and_two_sams_are_two(season):
    players = season.open().store.players.all().values()
    places = {x.name: [(p.kind, p.title) for p in x.places] for x in players}
    names = {"Ann", "Bo", "Dee", "Émile", "Sam", "Sam (2)", "Stray", "Zoë"}
    assert set(places) == names
    for sam in ("Sam", "Sam (2)"):
        assert places[sam].count(("table", "Friday")) == 1
        assert places[sam].count(("tournament", "Friday")) == 1
    assert set(places["Bo"]) >= {
        ("lists", "Open"),
        ("tournament", "Open"),
        ("tournament", "Casual"),
    }


def test_phones_keep_their_pages_and_checks_their_lists(season):
    store, draft = season.open().store, season.id_of("event", "Friday")
    assert "Velvet Rope" in season.get(f"/tables/{draft}/deck", "seat")
    assert "Weather Patent" in season.get(
        f"/tournaments/{season.id_of('tournament', 'Open')}/me", "player"
    )
    event = f"/decks/{season.id_of('event', 'Open')}"
    assert "1 of" in season.get(event, "judge")
    assert ("Whose list is this?" in season.get(event)) == (season.folder == LATER)
    season.site.host.post(f"{event}/lists", data={"list": "3 Tōrō Lantern", "player": "Dee"})
    checked = {check.list_id for check in store.decks.checks.all().values()}
    assert len(checked) == 4 and checked <= store.decks.lists.all().keys()


def test_an_old_backup_restores_into_a_running_server_and_takes_back_no_refusal(season):
    host, path = season.open().site.host, f"/tournaments/{season.id_of('tournament', 'Open')}"
    host.post(f"{path}/players", data={"players": "Late"})
    for restores in range(2):
        reply = host.post("/care/restore", data={"backup": str(season.folder / "backup.zip")})
        assert reply.status_code == 200, reply.text
        host.get("/")
        tournament = season.store.tournaments.get(path.rpartition("/")[2])
        written = season.written("tournament")[path.rpartition("/")[2]]
        assert (len(tournament.players), tournament.last_id) == (5, written["last_id"] + 1)
        assert tournament.players[3].on_stream is (False if restores else None)
        host.post(f"{path}/players/3", data={"on_stream": "no"})


def test_an_old_backup_restores_whole_into_an_empty_folder(season, tableside):
    season.database.unlink()
    tableside("restore", season.folder / "backup.zip")
    assert_whole(season.open())


def test_a_judges_link_with_no_name_still_works(season):
    rows = f"('{_digest('a')}', 'judge-phone', 0), ('{_digest('b')}', 'invitation', 0)"
    run_sql(season.home, f"INSERT INTO token (digest, role, revoked) VALUES {rows}")
    tokens = season.open().store.tokens
    assert tokens.audience("a") == tokens.audience(tokens.claim("b")) == JUDGE
    assert tokens.judge_links() == {"Jo": True, "Judge": True}
    tokens.revoke_judges("Judge")
    assert tokens.audience("a") is None


@pytest.mark.parametrize("body", ["substr(body, 1, length(body) - 9)", "'[]'", "'{\"player\": 7}'"])
@pytest.mark.parametrize(
    ("kind", "title"),
    [
        ("tournament", "tournament"),
        ("event", "deck event"),
        ("list", "deck list"),
        ("check", "deck check"),
        ("tournament-table", "tournament link of table"),
    ],
)
@pytest.mark.parametrize("season", [LATER], indirect=True)
def test_a_damaged_document_is_kept_and_named(season, kind, title, body):
    key = next(iter(season.written(kind)))
    where = f"WHERE kind = '{kind}' AND id = '{key}'"
    run_sql(season.home, f"UPDATE deck_document SET body = {body} {where}")
    ((left,),) = query(season.database, f"SELECT body FROM deck_document {where}")
    store = season.open().store
    assert [(each.kind, each.id) for each in store.damage.found()] == [(kind, key)]
    assert f"The {title} " in html.unescape(season.get("/"))
    with closing(sqlite3.connect(season.database)) as stored:
        assert left.replace("'", "''") in "\n".join(stored.iterdump())
    assert "Stray" in season.get("/players")
    season.site.host.post(f"/care/remove?kind={kind}&id={key}")
    assert store.damage.found() == []
    assert query(season.database, "PRAGMA foreign_key_check") == []


def test_a_damaged_tournament_keeps_its_refusals_for_a_restore(season):
    key = season.id_of("tournament", "Open")
    refusing = "json_set(body, '$.players.3.on_stream', json('false'))"
    cut_off = f"substr({refusing}, 1, length(body) - 50)"
    run_sql(season.home, f"UPDATE deck_document SET body = {cut_off} WHERE kind = 'tournament'")
    store = season.open().store
    assert {each.name for each in store.damage.found()} == {"Friday", "Open", "Casual"}
    assert "can't be read" in store.tournaments.declined_stream(season.id_of("event", "Friday"))[0]
    season.site.host.post("/care/restore", data={"backup": str(season.folder / "backup.zip")})
    season.get("/")
    assert store.tournaments.get(key).players[3].on_stream is False


def test_a_damaged_list_of_tables_that_are_put_away_is_named_and_brings_them_back(season):
    run_sql(season.home, "UPDATE deck_document SET body = '{' WHERE kind = 'put-away'")
    assert "tables that are put away can" in season.open().get("/")
    tables = season.store.tables
    assert tables.in_use() == tables.formats()
    tables.set_put_away(tables.formats(), True)
    assert tables.in_use() == {}


def test_a_migration_that_fails_changes_nothing(season):
    """Its very last step is to drop the old table, which a row that refers to it prevents."""
    run_sql(
        season.home,
        "CREATE TABLE pin (kind, id, FOREIGN KEY (kind, id) REFERENCES deck_document (kind, id));"
        "INSERT INTO pin VALUES ('blanks', 'all')",
    )
    with closing(sqlite3.connect(season.database)) as stored:
        before = list(stored.iterdump())
        with pytest.raises(StorageError, match="Nothing was changed"):
            Store(season.home)
        assert list(stored.iterdump()) == before


@pytest.mark.parametrize("season", [RELEASE], indirect=True)
def test_a_check_stays_with_its_own_list_where_two_names_differ_only_in_capitals(season):
    lists = {body["player"]: key for key, body in season.written("list").items()}
    (check,) = (k for k, x in season.written("check").items() if x["entrant"]["player"] == "Sam")
    for key, path, value in (
        (lists["Sam (2)"], "player", "'sam'"),
        (
            check,
            "entrant",
            f"json((SELECT body FROM deck_document WHERE id = '{lists['Sam (2)']}'))",
        ),
    ):
        changed = f"json_set(body, '$.{path}', {value})"
        run_sql(season.home, f"UPDATE deck_document SET body = {changed} WHERE id = '{key}'")
    stored = season.open().store.decks.checks.get(check)[1]
    assert (stored.list_id, stored.deck_list.player) == (lists["Sam (2)"], "sam")


def test_a_command_upgrades_nothing_under_a_server_that_is_still_running(season, tableside):
    with serving(season.home):
        assert "already running" in tableside("labels", "list", status=2).output
    assert query(season.database, "SELECT * FROM alembic_version") == [("1",)]
    tableside("labels", "list")
    assert query(season.database, "SELECT * FROM alembic_version") == [("6",)]


def test_a_draft_that_was_published_before_the_upgrade_is_in_its_cubes_history(season):
    with closing(sqlite3.connect(season.database)) as stored, stored:
        stored.execute(
            "INSERT INTO event SELECT table_id, max(number) + 1, version, ?, NULL, recorded"
            " FROM event WHERE table_id = (SELECT id FROM game_table ORDER BY rowid)",
            ['{"type": "publish"}'],
        )
    store = season.open().store
    draft = store.tables.get(next(iter(store.tables.formats())))
    pools = Counter(card for seat in draft.view(JUDGE)["seats"] for card in seat["pool"])
    assert {x.card.id: x.picked for x in store.history.cards(1) if x.picked} == pools != {}
    assert "1 published draft" in season.get("/history/1")


@pytest.mark.parametrize(
    ("games", "system"), [(DOUBLE_TOP_FOUR, "double"), (["AD BC", "BA"], "single")]
)
def test_a_stored_cut_is_given_the_system_that_its_games_show(season, games, system):
    stored = read(event(4, games)).model_dump(mode="json", exclude={"elimination"})
    with closing(sqlite3.connect(season.database)) as database, database:
        row = "tournament", "cafe0123", json.dumps(stored)
        database.execute("INSERT INTO deck_document VALUES (?, ?, '', 1, ?, 0)", row)
    tournaments = season.open().store.tournaments
    assert tournaments.get("cafe0123").elimination == system
    assert tournaments.champion("cafe0123").name == games[-1][0]
