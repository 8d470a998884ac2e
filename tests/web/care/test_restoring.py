"""A restore loses no acknowledged event, and takes back nothing that was seen, said or printed."""

import re
import sqlite3
import threading
import zipfile
from contextlib import closing

import pytest

from assistant.store import Store, backups, restoring
from tests.helpers.computer import Computer
from tests.helpers.playing import Playing
from tests.helpers.tournaments import Desk
from tests.helpers.waiting import wait_until
from tests.web.care.test_durability import CREDIT, credits, run_sql
from tests.web.stream.test_commentary import MINUTE, Booth


@pytest.fixture
def back_up(site, home):
    """Makes a backup, and gives the function that restores it."""

    def make():
        backups.make(database := home / backups.DATABASE, path := backups.next_path(database, "b"))

        def restore():
            reply = site.host.post("/care/restore", data={"backup": str(path)})
            assert reply.status_code == 200, reply.text

        return restore

    return make


def look_as_judge(site, table_id):
    for is_open in (True, False):
        site.services.store.tables.set_judge_view(table_id, is_open)


def test_the_table_stays_told_of_the_judges_view_and_the_commentators(site, draft, back_up):
    table_id = site.load(draft.lines)
    restore = back_up()
    look_as_judge(site, table_id)
    booth = Booth(site, table_id)
    booth.host(do="delay", minutes=2)
    booth.host(do="end")
    for _ in range(2):
        restore()
        assert "The judge's view has been opened 1 time." in booth.notice
        assert "as little as 2 minutes late" in booth.notice
        assert booth.page.status_code == 404


def test_going_back_to_before_the_table_and_forward_again_erases_nothing(site, draft, back_up):
    before_the_table = back_up()
    table_id = site.load(draft.lines)
    lost_phone = site.seat(table_id, 1)
    before_the_look = back_up()
    look_as_judge(site, table_id)
    booth, new_phone = Booth(site, table_id), site.seat(table_id, 1)
    before_the_table()
    before_the_table()
    assert site.public.get(f"/tables/{table_id}").status_code == 404
    before_the_look()
    for told in ("has been opened 1 time", "commentators' link", "gave out a new link"):
        assert told in booth.notice
    seat = f"/tables/{table_id}/seat"
    assert (lost_phone.get(seat).status_code, new_phone.get(seat).status_code) == (403, 200)


def test_a_judges_view_that_was_closed_stays_closed(site, draft, back_up):
    table_id, tables = site.load(draft.lines), site.services.store.tables
    tables.set_judge_view(table_id, True)
    restore = back_up()
    tables.set_judge_view(table_id, False)
    restore()
    site.host.get("/")
    assert tables.judge_view(table_id) == (False, 1)


def test_a_delay_that_was_lengthened_stays_so(site, draft, back_up, monkeypatch):
    computer = Computer(monkeypatch)
    booth = Booth(site, site.load(draft.lines))
    booth.picks(1)
    restore = back_up()
    booth.host(do="delay", minutes=60)
    restore()
    computer.wait(59 * MINUTE)
    assert booth.seen == set()
    computer.wait(MINUTE + 1)
    assert booth.seen == {1}


@pytest.mark.parametrize("is_cut_off", [False, True])
def test_a_refusal_stands_and_no_link_reaches_a_later_player(site, home, back_up, is_cut_off):
    desk = Desk(site)
    desk.post(f"/players/{desk['A'].id}", on_stream="yes")
    restore = back_up()
    desk.post("/me", by=desk.phone("A"), on_stream="no")
    desk.post("/players", players="Late")
    phone = desk.phone("Late")
    if is_cut_off:
        run_sql(home, "UPDATE tournament SET rules = substr(rules, 1, length(rules) - 2)")
    restore()
    desk.post("/players", players="Later")
    assert [desk[name].on_stream for name in "AB"] == [False, None]
    assert phone.get(f"{desk.path}/me").status_code == 403


def test_a_restore_puts_nothing_on_air(site, draft, back_up):
    table_id = site.load(draft.lines)
    site.host.post(f"/tables/{table_id}/stream/feature?on=yes")
    restore = back_up()
    site.host.post(f"/tables/{table_id}/stream/feature?on=no")
    site.host.post("/stream/blank?on=yes")
    site.host.post(f"/tables/{table_id}/stream/timing", data={"card_seconds": 3})
    restore()
    site.host.get("/")
    stored = site.services.store.streams.broadcast()
    assert (stored.featured, stored.blank, stored.card_seconds) == (None, True, 10)


@pytest.mark.parametrize("before", [0, 3])
def test_a_sleeves_number_is_never_given_again(site, back_up, before):
    collections = site.services.store.collections

    def make(count):
        with collections.editing_blanks() as blanks:
            return blanks.add(count), list(blanks.payloads)

    if before:
        make(before)
    restore = back_up()
    _, printed = make(5)
    restore()
    numbers, payloads = make(2)
    assert (list(numbers), payloads[:-2]) == ([before + 6, before + 7], printed)


def test_printed_labels_keep_their_numbers_and_codes(site, back_up):
    stored = site.services.store.collections
    listed = site.host.get("/collections/demo-list?game=netrunner").text
    one, two, three = re.findall(r"(?m)^\d+x? (.+)$", listed)[:3]

    def labels(name):
        site.host.get("/")
        return {label.number: label.payload for label in stored.named(name).active}

    def make(name, cards):
        form = {"game": "netrunner", "name": name, "list": cards}
        return site.host.post("/collections", data=form).json["go_to"]

    cube = make("Cube", one)
    restore = back_up()
    site.host.post(cube, data={"list": f"{one}\n{two}"})
    make("Newer", f"2 {three}")
    printed, newer = labels("Cube"), labels("Newer")
    restore()
    restore()
    assert (labels("Cube"), labels("Newer")) == ({1: printed[1]}, newer)
    site.host.post(cube, data={"list": f"{one}\n{three}"})
    assert set(labels("Cube")) == {1, 3}
    site.host.post(cube, data={"list": f"{one}\n{two}"})
    assert labels("Cube") == printed
    assert sorted(stored.names().values()) == ["Cube", "Newer"]


def test_every_event_acknowledged_during_a_restore_is_kept_somewhere(site, home, tmp_path):
    table_id, acknowledged, stop = site.load([Playing().line]), [], threading.Event()
    backups.make(home / backups.DATABASE, backup := tmp_path / "backup.zip")

    def write(name):
        client = site.visitor()
        client.environ_base.update(site.judge.environ_base)
        while not stop.is_set():
            headers = {"Idempotency-Key": (key := f"{name}{len(acknowledged)}")}
            reply = client.post(f"/api/v1/tables/{table_id}/events", json=CREDIT, headers=headers)
            acknowledged.extend([f"0:{key}"] * (reply.status_code == 201))
            stop.wait(0.005)

    def keys(database):
        with closing(sqlite3.connect(database)) as stored:
            return dict(stored.execute("SELECT key, number FROM event"))

    writers = [threading.Thread(target=write, args=[name]) for name in "ab"]
    for writer in writers:
        writer.start()
    try:
        wait_until(lambda: len(acknowledged) > 5)
        set_aside, then = restoring.restore(home, backup), len(acknowledged)
        wait_until(lambda: len(acknowledged) > then + 5)
    finally:
        stop.set()
        for writer in writers:
            writer.join()
    with zipfile.ZipFile(set_aside) as archive:
        before, after = (
            keys(archive.extract(backups.DATABASE, tmp_path)),
            keys(home / "tableside.db"),
        )
    assert sorted([*before, *after]) == sorted(acknowledged)
    assert sorted(after.values()) == list(range(1, len(after) + 1))
    assert credits(site, table_id) == 5 + len(after)


def test_a_backup_replaces_a_database_of_a_newer_release(home, tableside, tmp_path):
    with closing(Store(home)) as store:
        table_id = store.tables.create(Playing().table)
    tableside("backup", tmp_path / "saved.zip")
    run_sql(home, "UPDATE alembic_version SET version_num = '999'")
    assert "before-restore.zip" in tableside("restore", tmp_path / "saved.zip").output
    with closing(Store(home)) as store:
        assert list(store.tables.formats()) == [table_id]


def test_what_can_be_read_of_a_damaged_database_is_carried_over(home, tableside, tmp_path):
    with closing(Store(home)) as store:
        table_id = store.tables.create(Playing().table)
        link = store.passes.issue("spectators", "Room")
        tableside("backup", tmp_path / "saved.zip")
        store.passes.revoke("spectators", "Room")
        store.tables.set_judge_view(table_id, True)
    with closing(sqlite3.connect(path := home / "tableside.db")) as stored:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name='event'"
        page, size = stored.execute(query).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    assert ".damaged.db" in tableside("restore", tmp_path / "saved.zip").output
    with closing(Store(home)) as store:
        assert store.passes.holder("spectators", link) is None
        assert store.tables.judge_view(table_id) == (True, 1)
