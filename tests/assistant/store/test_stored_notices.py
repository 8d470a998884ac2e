"""What a restore and the timeline stored with format 1 must open in every release."""

import shutil
from contextlib import closing

from assistant.store import Store, backups, restoring
from tests.assistant.store.test_stored_data import SAMPLES, run_sql
from tests.helpers.computer import Computer


def test_notices_that_waited_for_their_table_reach_it(home, tmp_path):
    (other := tmp_path / "other").mkdir()
    run_sql(other, (SAMPLES / "tableside.sql").read_text(encoding="utf-8"))
    backups.make(other / backups.DATABASE, tmp_path / "backup.zip")
    home.mkdir()
    run_sql(home, (SAMPLES / "games.sql").read_text(encoding="utf-8"))  # which lacks that table
    run_sql(home, (SAMPLES / "notices.sql").read_text(encoding="utf-8"))
    restoring.restore(home, tmp_path / "backup.zip")
    with closing(Store(home)) as store:
        (table_id,) = store.tables.formats()
        assert store.tables.judge_view(table_id) == (False, 4)
        assert store.streams.feed(table_id).commentary.shortest_seconds == 60
        assert store.damage.found() == []


def test_the_timeline_stays_an_hour_ahead_of_a_clock_that_was_set_back(home, monkeypatch):
    computer = Computer(monkeypatch)
    computer.clock, computer.uptime = 1798220952.5 + 60, 5400 + 60
    home.mkdir()
    shutil.copy(SAMPLES / "time.json", home)
    with closing(Store(home)) as store:
        assert store.time.now() == computer.clock + 3600
