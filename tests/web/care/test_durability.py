"""Nothing that was acknowledged is lost, and trouble with storage is explained."""

import json
import random
import shutil
import socket
import sqlite3
import subprocess
import threading
import zipfile
from contextlib import closing, suppress
from http.client import HTTPException
from urllib.request import Request, urlopen

import pytest
from sqlalchemy import event

from assistant.rules.audience import JUDGE
from assistant.store import Store, backups, database
from benchmarks.running import COMMAND, api, serving
from tests.helpers.playing import Playing
from tests.helpers.waiting import wait_until

CREDIT = {"type": "adjust", "side": "corp", "counter": "credits", "by": 1}


def credits(site, table_id):
    return site.judge.get(f"/api/v1/tables/{table_id}").json["corp"]["credits"]


def run_sql(home, script):
    with closing(sqlite3.connect(home / "tableside.db")) as stored:
        stored.executescript(script)


def test_a_killed_server_loses_no_acknowledged_event_and_stores_a_retried_one_once(tableside):
    token, acknowledged, rng = tableside("token", "judge").output.strip(), [], random.Random(1)

    def send(link, path, number):
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": str(number)}
        url = f"{link.partition('/signin')[0]}/api/v1/{path}/events"
        with urlopen(Request(url, json.dumps(CREDIT).encode(), headers), timeout=60) as reply:
            acknowledged.append(json.load(reply)["event"])

    def keep_sending(link, path):
        with suppress(OSError, HTTPException):
            while True:
                send(link, path, len(acknowledged))

    path = None
    for _ in range(3):
        with serving("serve") as (link, process):
            path = path or f"tables/{json.loads(api(link, token, 'tables', Playing().line))['id']}"
            stored = len(api(link, token, f"{path}/record").splitlines()) - 1
            assert stored - len(acknowledged) in (0, 1)
            sender = threading.Thread(target=keep_sending, args=(link, path))
            sender.start()
            enough = len(acknowledged) + rng.randint(5, 25)
            wait_until(lambda enough=enough: len(acknowledged) >= enough)
            process.kill()
            sender.join()
    with serving("serve") as (link, _):
        send(link, path, len(acknowledged))
        assert json.loads(api(link, token, path))["corp"]["credits"] == 5 + len(acknowledged)
    assert acknowledged == list(range(1, len(acknowledged) + 1))


def test_a_second_server_is_refused_for_the_same_data_or_the_same_port(home, tmp_path, monkeypatch):
    def second(*options):
        command = [*COMMAND, "serve", "--no-browser", *options]
        result = subprocess.run(command, capture_output=True, text=True, timeout=300)
        assert result.returncode == 2
        return result.stderr

    with serving("serve") as (link, _):
        assert f"already running on the data in {home}" in second("--port", "0")
        monkeypatch.setenv("TABLESIDE_HOME", str(tmp_path / "other"))
        port = link.split(":")[2].partition("/")[0]
        assert f"port {port} can't be used" in second("--port", port)


def test_a_full_disk_refuses_the_event_by_name_and_the_table_goes_on_afterwards(site, home):
    table_id = site.load(Playing().lines)
    run_sql(home, "VACUUM")  # the migrations leave free pages in the file
    engine, url = site.services.store._database._engine, f"/api/v1/tables/{table_id}/events"

    def leave_no_room(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")

    event.listen(engine, "checkout", leave_no_room)
    replies = [site.judge.post(url, json=CREDIT) for _ in range(80)]
    stored = sum(reply.status_code == 201 for reply in replies)
    assert (replies[-1].status_code, "disk is full" in replies[-1].text) == (503, True)
    assert credits(site, table_id) == 5 + stored
    event.remove(engine, "checkout", leave_no_room)
    engine.dispose()
    site.send(table_id, CREDIT)
    assert credits(site, table_id) == 6 + stored


def test_a_locked_database_is_named_and_can_still_be_read(monkeypatch, request, home):
    monkeypatch.setattr(database, "BUSY_TIMEOUT_SECONDS", 0.05)
    site = request.getfixturevalue("site")
    table_id = site.load(Playing().lines)
    with backups.connect(home / "tableside.db") as other:
        other.execute("BEGIN IMMEDIATE")
        reply = site.judge.post(f"/api/v1/tables/{table_id}/events", json=CREDIT)
        assert (reply.status_code, "another program has locked" in reply.text) == (503, True)
        with closing(Store(home)) as store:
            assert list(store.tables.formats()) == [table_id]
    assert credits(site, table_id) == 5


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE game_table SET header = '{' WHERE id = '{}'",
        "UPDATE game_table SET header = '{\"format\": \"go\"}', format = 'go' WHERE id = '{}'",
        "UPDATE event SET payload = '[]' WHERE table_id = '{}'",
    ],
)
def test_one_unreadable_table_stops_no_other(site, home, tableside, damage):
    good, bad = site.load(Playing().lines), site.load([Playing().line, CREDIT])
    camera = site.services.cameras.add("Idle camera", frames=lambda: iter(()))
    run_sql(home, damage.replace("'{}'", f"'{bad}'") + "; PRAGMA user_version = 7")
    reply = site.host.get(f"/tables/{bad}")
    assert (reply.status_code, "be read" in reply.text) == (503, True)
    pages = ("/", "/cameras", "/links", "/stream", "/decks", "/tournaments/new", "/care")
    for page in (*pages, f"/tables/{good}", f"/cameras/{camera.id}/setup"):
        assert site.host.get(page).status_code == 200, page
    assert credits(site, site.load([Playing().line, CREDIT])) == 6
    assert f"PROBLEM Table {bad}" in tableside("doctor", "--port", 0, status=1).output


def test_a_backup_is_made_and_restored_under_a_running_server(site, tableside, tmp_path):
    table_id = site.load([Playing().line, CREDIT])
    phone = site.seat(table_id, 1)
    tableside("backup", tmp_path / "saved.zip")
    site.send(table_id, CREDIT | {"by": 10})
    later, new_phone = site.load(Playing().lines), site.seat(table_id, 1)
    set_aside = tableside("restore", tmp_path / "saved.zip").output.split(" is in ")[1].strip()[:-1]
    site.send(table_id, CREDIT)
    assert credits(site, table_id) == 7
    assert site.host.get(f"/tables/{later}").status_code == 404
    assert site.host.get("/cameras").status_code == 200
    page = f"/tables/{table_id}/seat"
    assert (phone.get(page).status_code, new_phone.get(page).status_code) == (403, 200)
    assert site.host.post("/care/restore", data={"backup": set_aside}).status_code == 200
    assert (credits(site, table_id), credits(site, later)) == (16, 5)


def test_a_damaged_database_is_kept_beside_the_backup_that_replaces_it(home, tableside, tmp_path):
    with closing(Store(home)) as store:
        table_id = store.tables.create(Playing().table)
    tableside("backup", tmp_path)
    (home / "tableside.db").write_bytes(b"ruined" * 999)
    assert "tableside restore" in tableside("doctor", status=1).output
    tableside("restore", *tmp_path.glob("*.zip"))
    assert [path.read_bytes()[:6] for path in home.glob("backups/*.db")] == [b"ruined"]
    with closing(Store(home)) as store:
        assert store.tables.get(table_id).view(JUDGE)["active"] == "corp"


def test_what_is_no_usable_backup_changes_nothing(site, home, tableside, tmp_path):
    table_id, path = site.load([Playing().line, CREDIT]), tmp_path / "backup.zip"
    tableside("backup", path)
    whole = path.read_bytes()
    for content in (b"", b"notes", whole[:-200], whole[:60] + bytes(40) + whole[100:]):
        path.write_bytes(content)
        assert "not a Tableside backup" in tableside("restore", path, status=2).stderr
    path.write_bytes(b"notes")
    assert "is no backup" in tableside("backup", path, status=2).stderr
    run_sql(home, "UPDATE alembic_version SET version_num = '999'")
    tableside("backup", path := tmp_path / "newer.zip")
    run_sql(home, "UPDATE alembic_version SET version_num = '6'")
    assert "newer Tableside" in tableside("restore", path, status=2).stderr
    tableside("backup", path)
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("cards/../../../escaped.json", "{}")
    tableside("restore", path)
    assert (list(tmp_path.rglob("escaped.json")), credits(site, table_id)) == ([], 6)


def test_a_migration_takes_a_backup_first(home, tmp_path, monkeypatch):
    Store(home).close()
    shutil.copytree(database.MIGRATIONS, tmp_path / "migrations")
    (tmp_path / "migrations/versions/next.py").write_text(
        "from alembic import op\nrevision, down_revision = 'next', '6'\n"
        "def upgrade(): op.execute('CREATE TABLE added (x)')\n"
    )
    monkeypatch.setattr(database, "MIGRATIONS", tmp_path / "migrations")
    for _ in range(2):
        Store(home).close()
    (backup,) = backups.kept(home)
    with zipfile.ZipFile(backup) as archive:
        assert b"CREATE TABLE added" not in archive.read("tableside.db")
    run_sql(home, "SELECT x FROM added")


def test_only_the_last_seven_daily_backups_are_kept_and_no_other_is_removed(home, tableside):
    tableside("token", "judge")
    tableside("backup")
    for day in range(1, 10):
        (home / f"backups/2020-01-0{day}-1200-daily.zip").touch()
    for _ in range(2):
        backups.make_daily(home / "tableside.db")
    assert sorted(path.stem[16:] for path in backups.kept(home)) == ["backup", *["daily"] * 7]


def test_the_doctor_names_each_lack_with_its_cure(tableside, home):
    report = tableside("doctor", "--port", 0).output
    assert "ok      Label reader" in report
    assert "tableside cards update netrunner" in report
    (home / "cards").mkdir(exist_ok=True)
    (home / "cards/netrunner.json").write_text("{")
    with socket.create_server(("127.0.0.1", 0)) as busy:
        report = tableside("doctor", "--port", port := busy.getsockname()[1], status=1).output
    assert "PROBLEM Android: Netrunner cards" in report
    assert f"PROBLEM Port {port}: Another program is using it.\n        Close that" in report
