"""Setting the computer's clock moves no round clock, delay or order."""

import os
import re
import time

import pytest

from assistant.store import backups, timeline
from tests.conftest import Site
from tests.helpers.computer import Computer
from tests.helpers.tournaments import Desk
from tests.web.stream.test_commentary import MINUTE, Booth
from web.common.services import Services

HOUR = 60 * MINUTE


class Laptop(Computer):
    def __init__(self, monkeypatch, home):
        super().__init__(monkeypatch)
        self.home, self.uptime = home, 5 * HOUR
        self.site = Site(Services.open(home))

    def start_again(self):
        """As after a kill: nothing is saved on the way out."""
        self.site.services.close()
        self.site = Site(Services.open(self.home))

    def minutes_left(self, path):
        """As a browser works it out."""
        ends = float(re.search(r'data-ends="([\d.]+)"', self.site.host.get(path).text)[1])
        return round((ends - self.site.public.get("/clock").json["now"]) / MINUTE, 1)

    def seen_by(self, booth):
        booth.site, booth.browser = self.site, self.site.visitor()
        return booth.seen


@pytest.fixture
def laptop(monkeypatch, home):
    laptop = Laptop(monkeypatch, home)
    yield laptop
    laptop.site.services.close()


@pytest.fixture
def booth(laptop, draft):
    booth = Booth(laptop.site, laptop.site.load(draft.lines))
    booth.picks(1)
    return booth


@pytest.fixture
def round_page(laptop):
    desk = Desk(laptop.site)
    desk.pair()
    desk.post("/clock", round=1, do="start")
    return desk.path


@pytest.mark.parametrize("by", [HOUR, -HOUR, 400 * 24 * HOUR, -400 * 24 * HOUR])
@pytest.mark.parametrize("restarts", [False, True])
def test_the_commentators_delay_holds(laptop, booth, by, restarts):
    laptop.wait(4 * MINUTE)
    laptop.set_clock(by)
    if restarts:
        laptop.start_again()
    assert laptop.seen_by(booth) == set()
    laptop.wait(6 * MINUTE - 1)
    assert laptop.seen_by(booth) == set()
    laptop.wait(2)
    assert laptop.seen_by(booth) == {1}


def test_a_pick_made_while_the_clock_is_back_waits_too(laptop, booth):
    laptop.wait(11 * MINUTE)
    laptop.set_clock(-HOUR)
    booth.picks(2)
    laptop.set_clock(HOUR)
    assert booth.seen == {1}


def test_time_while_the_computer_was_off_does_not_count_towards_the_delay(laptop, booth):
    laptop.wait(11 * MINUTE)
    booth.picks(2)
    laptop.restart(off_for=MINUTE)
    laptop.set_clock(HOUR)
    for _ in range(2):
        laptop.start_again()
        assert laptop.seen_by(booth) == {1}
    booth.picks(3)
    laptop.wait(9 * MINUTE + 31)
    assert laptop.seen_by(booth) == {1, 2}
    laptop.wait(30)
    assert laptop.seen_by(booth) == {1, 2, 3}


@pytest.mark.parametrize("by", [HOUR, -HOUR])
@pytest.mark.parametrize("restarts", [False, True])
def test_a_round_keeps_its_minutes(laptop, round_page, by, restarts):
    laptop.set_clock(by)
    if restarts:
        laptop.start_again()
    assert laptop.minutes_left(round_page) == 40
    laptop.wait(15 * MINUTE)
    assert laptop.minutes_left(round_page) == 25


def test_a_round_runs_on_while_the_computer_is_off(laptop, round_page):
    laptop.set_clock(-HOUR)
    laptop.wait(10 * MINUTE)
    assert laptop.minutes_left(round_page) == 30
    laptop.wait(5 * MINUTE)
    laptop.restart(off_for=2 * MINUTE, starts_in=MINUTE)
    laptop.start_again()
    assert laptop.minutes_left(round_page) == 22


def test_a_clock_that_a_flat_battery_reset_gives_no_time_back(laptop, round_page):
    laptop.wait(10 * MINUTE)
    assert laptop.minutes_left(round_page) == 30
    laptop.restart(off_for=0, starts_in=MINUTE)
    laptop.set_clock(-3000 * 24 * HOUR)
    laptop.start_again()
    assert laptop.minutes_left(round_page) == 29


def test_a_damaged_time_file_gives_the_computers_clock(laptop, round_page, home):
    (home / "time.json").write_text('{"now": 1')
    laptop.wait(MINUTE)
    laptop.start_again()
    assert laptop.minutes_left(round_page) == 39


def test_cameras_and_lists_follow_the_newest_table(laptop, draft, home):
    older = laptop.site.load(draft.lines[:1])
    laptop.set_clock(-HOUR)
    (home / "time.json").unlink()  # as for tables that an earlier release stored
    laptop.start_again()
    newer = laptop.site.load(draft.lines[:1])
    laptop.start_again()
    manager = laptop.site.services.cameras
    assert manager.table_of(manager.remote("Laptop", "Webcam", "run").settings) == newer
    listed = laptop.site.public.get("/api/v1/tables").json["tables"]
    assert [table["id"] for table in listed] == [older, newer]


def test_a_draft_under_way_keeps_its_camera_when_the_clock_goes_forward(laptop, draft):
    draft.plays(1)
    under_way, manager = laptop.site.load(draft.lines), laptop.site.services.cameras
    camera = manager.remote("Laptop", "Webcam", "run")
    laptop.set_clock(HOUR)
    laptop.site.load(draft.lines[:1])
    assert manager.table_of(camera.settings) == under_way


def test_documents_keep_their_order(laptop):
    older = Desk(laptop.site).id
    laptop.set_clock(-HOUR)
    newer = Desk(laptop.site).id
    assert list(laptop.site.services.store.tournaments.all()) == [newer, older]


def test_a_backup_made_after_the_clock_went_back_is_the_newest(site, home):
    database, ahead = home / backups.DATABASE, time.time() + 400 * 24 * HOUR
    backups.make(database, earlier := home / "backups/2099-01-01-1200-daily.zip")
    os.utime(earlier, (ahead, ahead))
    backups.make(database, later := home / "backups/2020-01-02-1200-daily.zip")
    assert backups.kept(home) == [later, earlier]
    assert "2020-01-02 12:00" in site.host.get("/care").text


def test_uptime_keeps_pace_with_the_clock():
    began = timeline.uptime()
    time.sleep(0.05)
    assert timeline.uptime() - began >= 0.04
