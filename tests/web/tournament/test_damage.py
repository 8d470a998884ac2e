"""The rounds go on when one of their tables can't be read."""

import sqlite3
from contextlib import closing

from tests.helpers.tournaments import Desk


def damage_every_table(home):
    with closing(sqlite3.connect(home / "tableside.db")) as database:
        database.executescript("UPDATE game_table SET header = '{'; PRAGMA user_version = 7")


def test_a_damaged_pod_and_tracked_game_stop_no_round(site, home, draft):
    desk = Desk(site, players="", table=site.load(draft.lines))
    tracked, other = desk.pair().tables
    desk.track(tracked)
    phone = desk.phone(desk.names(tracked)[0])
    damage_every_table(home)
    assert "can't be read" in site.host.get("/").text
    assert "Table 1" in desk.page()
    assert "Table 1" in desk.page("/me", by=phone)
    assert "4 players" in desk.page("/players")
    assert "Pods" in desk.page("/pods")
    desk.track(other)
    desk.post("/clock", round=1, do="set", minutes=0)
    assert "at 1 tracked game." in desk.post("/time", round=1)["message"]
    desk.finish_round()
    assert len(desk.pair().tables) == 2
