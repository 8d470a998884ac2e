"""The record of penalties: whose they are, and how they are kept and exported."""

from contextlib import closing

import pytest

from assistant.store import Store
from tests.assistant.store.test_stored_data import run_sql
from tests.helpers.judging import NEXT_GAME, THIS_GAME, Judged
from tests.web.tournament.test_penalties import LOST


@pytest.fixture
def desk(site):
    desk = Judged(site)
    desk.pair()
    return desk


def test_judges_see_this_tournaments_penalties_and_then_other_events(site):
    old = Judged(site, players=["Anne", "B"], date="2020-01-01")
    old.gives("Anne", "Warning", note="Long ago")
    old.withdraws(old.gives("Anne", "Warning", note="A mistake"))
    old.gives("B", "Warning", note="Someone else's")
    desk = Judged(site, players=["Ann", "C"])
    desk.pair()
    desk.gives("Ann", "Warning", note="Today")
    assert "Long ago" not in desk.form("Ann").text
    site.host.post(f"/players/{old['Anne'].player_id}/merge", data={"into": desk["Ann"].player_id})
    site.host.post(f"/players/{desk['Ann'].player_id}/name", data={"name": "Annie"})
    text = desk.form("Annie").text
    assert text.index("Today") < text.index("at Night, 2020-01-01") < text.index("Long ago")
    assert "A mistake" not in text and "Someone else's" not in text
    assert "Annie: 1 warning; 1 warning at other events" in desk.page(by=site.judge)
    desk.post(f"/players/{desk['Annie'].id}", name="Nan")
    assert [x["player"] for x in (old.log()[0], *desk.log())] == ["Annie", "Nan"]


def test_a_player_in_the_log_cannot_be_removed_from_it(site):
    desk = Judged(site)
    desk.gives("A", "Warning")
    assert "penalty log" in desk.post(f"/players/{desk['A'].id}/remove", status=422)["message"]


def test_a_restored_backup_has_the_log_and_its_waiting_loss(desk, tableside, tmp_path):
    desk.withdraws(desk.gives("B", "Warning"))
    desk.finish_round()
    number, log = desk.gives("A", NEXT_GAME), desk.log()
    tableside("backup", tmp_path / "backup.zip")
    desk.withdraws(number)
    tableside("restore", tmp_path / "backup.zip")
    assert desk.log() == log
    desk.pair()
    assert desk.scores("A") == [LOST]


def test_what_people_type_stays_text_in_the_spreadsheet_and_the_pages(site):
    name, note = "=Ann<img src=x>", '@SUM(1), "two"\r\n<img src=x>'
    desk = Judged(site, players=[name, "B"])
    desk.pair()
    desk.gives(name, "Warning", note=f"\t{note}", judge="+<img src=x>")
    (row,) = desk.log(site.judges_phone())
    assert (row["player"], row["judge"]) == (f"'{name}", "'+<img src=x>")
    assert row["note"] == "'" + note.replace("\r", "")
    table = desk.picks().removeprefix(desk.path)
    for page in ("", "/players", "/penalties", "/penalties/new", "/penalties/new?player=1", table):
        assert "<img src=x>" not in desk.page(page)


@pytest.mark.parametrize("name", ["Seat 1", "Sam (2)"])
def test_a_name_that_may_be_someone_elses_brings_no_record_from_another_event(site, name):
    old = Judged(site, players=[name, "B"])
    old.gives(name, "Disqualification", note="Marked cards")
    assert "Marked cards" in old.form(name).text
    desk = Judged(site, players=[name, "B"])
    assert "No earlier penalties" in desk.form(name).text
    assert "at other events" not in desk.page("/players")


def test_penalties_that_were_stored_without_their_earliest_round_are_given_it(desk, home):
    desk.gives("A", NEXT_GAME)
    desk.gives("B", THIS_GAME)
    desk.gives("C", "Warning")
    given = desk.event.penalties
    run_sql(home, "ALTER TABLE penalty DROP COLUMN from_round")
    run_sql(home, "UPDATE alembic_version SET version_num = '5'")
    desk.site.services.close()
    with closing(Store(home)) as store:
        assert store.tournaments.get(desk.id).penalties == given
    assert [penalty.from_round for penalty in given.values()] == [2, 1, 1]
