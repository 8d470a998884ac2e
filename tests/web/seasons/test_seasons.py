"""Making a season, and what its table says as its tournaments change."""

import re
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from assistant.store import Store
from tests.helpers.sortable import exported
from tests.helpers.tournaments import Desk
from tests.web.players.test_players import Club
from web.seasons import race

JSON = {"Accept": "application/json"}


def post(site, path, status=200, **form):
    reply = site.host.post(path, data=form, headers=JSON)
    assert reply.status_code == status, reply.text
    return reply.json["go_to"] if status == 200 else reply.json["message"]


def won_by(site, winner, loser, date="2026-01-10", ends=True):
    desk = Desk(site, players=[winner, loser], date=date)
    (match,) = desk.pair().tables
    outcome = "first" if desk.names(match)[0] == winner else "second"
    desk.post("/result", pairing=match.id, game=0, outcome=outcome)
    if ends:
        desk.post("/rounds", do="end")
    return desk


def season_of(site, *desks, name="Spring"):
    return post(site, "/seasons", name=name, tournament=[desk.id for desk in desks])


def table(site, path):
    columns = "Place", "Player", "Points", "Events", "Events won", "Wins", "Games"
    return [" ".join(map(row.get, columns)) for row in exported(site.public, path, "season")]


def test_only_chosen_tournaments_count_and_an_unfinished_one_has_no_winner(site):
    won_by(site, "Cy", "Ada")
    finished, running = won_by(site, "Bo", "Cy"), won_by(site, "Ada", "Cy", ends=False)
    path = season_of(site, finished, running, Desk(site))
    assert table(site, path) == ["1 Bo 3 1 1 1 1", "2 Ada 3 1 0 1 1", "3 Cy 0 2 0 0 2"]
    states = [(row["State"], row["Champion"]) for row in exported(site.public, path, "events")]
    assert sorted(states) == [("Finished", "Bo"), ("Not begun", ""), ("Not finished", "")]
    running.post("/rounds", do="end")
    running.post("/put-away", on="yes")
    assert table(site, path)[:2] == ["1 Ada 3 1 1 1 1", "1 Bo 3 1 1 1 1"]


def test_players_find_it_from_a_tournament_and_see_no_link_that_they_cannot_open(site):
    desk = won_by(site, "Ada", "Bo")
    path = season_of(site, desk, won_by(site, "Bo", "Ada"))
    assert f'href="{path}"' in desk.page("/standings", site.public)
    assert f'href="{path}"' in site.public.get("/seasons").text
    links = re.findall(r'<a [^>]*href="(/[^"]*)"', site.public.get(path).text)
    assert {site.public.get(link).status_code for link in links} == {200}


def test_merged_and_renamed_players_are_one_row_whose_name_stays_text(site):
    path, club = season_of(site, won_by(site, "Sam", "Bo"), won_by(site, "Sammy", "bo")), Club(site)
    assert len(table(site, path)) == 3
    club.merge("Sammy", "Sam")
    club.post("Sam", "name", name="=<b>Sam")
    assert table(site, path) == ["1 '=<b>Sam 6 2 2 2 2", "2 Bo 0 2 0 0 2"]
    assert "<b>Sam" not in site.public.get(path).text


def test_unnamed_entries_are_not_taken_for_one_person(site):
    path = season_of(site, won_by(site, "Seat 1", "Bo (2)"), won_by(site, "Seat 1", "Bo (2)"))
    assert table(site, path) == ["1 Bo (2) 0 2 0 0 2"]
    page = site.public.get(path).text
    assert "want of a name: 2 entries" in page
    assert "more than one person" in page


def test_a_form_changes_only_what_its_user_changed(site):
    one, two, three = (won_by(site, name, "Bo") for name in "XYZ")
    path = season_of(site, one)
    post(site, path, tournament=two.id, name="Summer")  # while another page stands open
    drawn = {"drawn.name": '["Spring"]', "drawn.tournament": f'["{one.id}"]'}
    post(site, path, name="Spring", tournament=three.id, **drawn)
    assert [row.split()[1] for row in table(site, path)] == ["Y", "Z", "Bo"]
    assert "<h1>Summer</h1>" in site.public.get(path).text


def test_tournaments_are_chosen_by_date_and_older_ones_stay_chosen(site, monkeypatch):
    monkeypatch.setattr("web.seasons.editing.CHOICES_SHOWN", 1)
    for month in (1, 2, 3):
        won_by(site, "Ada", "Bo", f"2026-0{month}-10")
    path = post(site, "/seasons", name="Spring", first="2026-02-10")
    assert table(site, path)[0] == "1 Ada 6 2 2 2 2"
    assert "keeps 1 older one" in site.host.get(f"{path}/edit").text
    assert site.host.get(f"{path}/edit?all=yes").text.count(" checked") == 2
    assert "No tournament" in post(site, path, 422, first="2026-03-01", last="2026-01-01")


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"name": " "}, "a name"),
        ({"name": "x" * 81}, "at most 80"),
        ({"name": "SPRING"}, "already a season"),
        ({"name": "Fall", "tournament": "gone"}, "no longer there"),
        ({"name": "Fall", "first": "soon"}, "year-month-day"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(site, form, cause):
    season_of(site)
    for path in ("/seasons", season_of(site, name="Other")):
        assert cause in post(site, path, 422, **form)
    assert [x.name for x in site.services.store.seasons.all().values()] == ["Other", "Spring"]


def test_a_removed_season_keeps_its_tournaments_and_a_restore_brings_it_back(
    site, tableside, tmp_path
):
    desk = won_by(site, "Ada", "Bo")
    path = season_of(site, desk)
    before = table(site, path)
    tableside("backup", tmp_path / "backup.zip")
    Club(site).post("Ada", "name", name="Ann")
    post(site, f"{path}/remove")
    assert site.public.get(path).status_code == 404
    assert "Ann" in desk.page("/standings")
    tableside("restore", tmp_path / "backup.zip")
    assert table(site, path) == before


def test_a_discarded_tournament_leaves_its_season(site):
    gone, kept = won_by(site, "Ada", "Bo"), won_by(site, "Cy", "Bo")
    path = season_of(site, gone, kept)
    site.services.store.tournaments.discard(gone.id)
    assert table(site, path) == ["1 Cy 3 1 1 1 1", "2 Bo 0 1 0 0 1"]


def test_tournaments_from_an_earlier_release_count(home):
    home.mkdir()
    sample = Path("fixtures/format-1/season-5249661/tableside.db")
    (home / "tableside.db").write_bytes(sample.read_bytes())
    with closing(Store(home)) as store:
        expected = Counter()
        for key in store.tournaments.all():
            expected.update({x.player.player_id: x.points for x in store.tournaments.placings(key)})
        places = store.seasons.table(store.seasons.add("All", store.tournaments.all())).places
        assert +Counter({x.player_id: x.record.points for x in places}) == +expected != Counter()


def test_a_damaged_tournament_holds_up_no_season(site, home):
    damaged, sound = won_by(site, "Ada", "Bo"), won_by(site, "Cy", "Bo")
    path = season_of(site, damaged, sound)
    with closing(sqlite3.connect(home / "tableside.db")) as database, database:
        database.execute("UPDATE tournament SET rules = '{' WHERE id = ?", [damaged.id])
        database.execute("DELETE FROM finish")
    assert table(site, path) == ["1 Cy 3 1 1 1 1", "2 Bo 0 1 0 0 1"]


def test_the_plot_follows_the_leaders_through_the_latest_tournaments(site, monkeypatch):
    monkeypatch.setattr("web.seasons.race.LATEST_EVENTS", 2)
    days = [("Bo", "Ada", "2026-03-01"), ("Ada", "Bo", "2026-01-01"), ("Ada", "Cy", "2026-02-01")]
    seasons = site.services.store.seasons
    key = seasons.add("Spring", [won_by(site, *day).id for day in days])
    plot = race.plot(seasons.table(key), seasons.running_points)
    assert sorted(plot.events) == [1, 2, 3]
    assert [y for _, y in plot.lines[0].corners] == [100, race.TOP, race.TOP]  # 3, 6 and 6
    assert [y for _, y in plot.lines[1].corners] == [race.BOTTOM, race.BOTTOM, 100]
