"""One player across tables, lists and tournaments: renaming, merging, and telling two apart."""

import sqlite3
from contextlib import closing

import pytest

from tests.helpers.forms import Form
from tests.helpers.tournaments import Desk

IDENTITY = "Halcyon Holdings: Quietly Everywhere"
ROPES, LANTERNS = f"{IDENTITY}\n3 Velvet Rope", f"{IDENTITY}\n3 Tōrō Lantern"


class Club:
    def __init__(self, site):
        self.site, self.store = site, site.services.store

    def table(self, *seats):
        return self.site.load([{"format": "netrunner-draft", "name": "Draft", "seats": seats}])

    def seats(self, table_id):
        return self.store.tables.get(table_id).state.header.seats

    def tournament(self, *players, **lists):
        desk = Desk(self.site, players=players, decks="format:netrunner")
        for player, listed in lists.items():
            form = {"list": listed, "player": player}
            assert self.site.host.post(f"/decks/{desk.event.deck_event}/lists", data=form).json
        return desk

    def lists(self, desk):
        return {
            x.player: key for key, x in self.store.decks.lists.all(desk.event.deck_event).items()
        }

    def check(self, list_id):
        check = self.site.host.post(f"/checks/of/{list_id}").json["go_to"]
        self.site.host.post(f"{check}/tap", data={"title": "Weather Patent"})
        self.site.host.post(f"{check}/finish", data={"judge": "Jo"})

    @property
    def places(self):
        return {x.name: sorted(p.kind for p in x.places) for x in self.store.players.all().values()}

    def id(self, name):
        return next(key for key, x in self.store.players.all().items() if x.name == name)

    def post(self, whose, action, status=200, **form):
        path, accept = f"/players/{self.id(whose)}/{action}", {"Accept": "application/json"}
        reply = self.site.host.post(path, data=form, headers=accept)
        assert reply.status_code == status, reply.text
        return reply.json["message"]

    def merge(self, name, into, status=200):
        return self.post(name, "merge", status, into=self.id(into))


@pytest.fixture
def club(site):
    return Club(site)


def test_one_name_is_one_player_and_a_placeholder_is_nobody(club):
    Desk(club.site, players="", table=club.table("ann", "", "Seat 3", "Player 4"))
    club.tournament("Ann", "Bo", ANN=ROPES)
    assert club.places == {
        "Ann": ["lists", "table", "tournament", "tournament"],
        "Bo": ["tournament"],
    }


def test_two_sams_at_one_table_or_in_one_tournament_are_two_players(club):
    first, second = club.table("Sam", "Sam"), club.table("Sam", "Bo")
    Desk(club.site, players="", table=[first, second])
    club.post("Sam (3)", "name", name="Sam K")
    club.post("Sam (2)", "name", name="Sam J")
    assert (club.seats(first), club.seats(second)) == (["Sam", "Sam J"], ["Sam K", "Bo"])


def test_a_rename_reaches_everything_and_loses_nothing(club):
    table_id, desk = club.table("Ann", "Bo"), club.tournament("Ann", "Bo", Ann=ROPES)
    list_id, phone, host = club.lists(desk)["Ann"], desk.phone("Ann"), club.site.host
    labels = host.post(f"/decks/lists/{list_id}/labels").json["go_to"]
    host.post(f"/decks/draft/{table_id}")
    club.check(list_id)
    game = desk.track(desk.pair().tables[0])
    desk.finish_round()
    standings = desk.page("/standings.csv")
    Form(host, f"/players/{club.id('Ann')}", "name").send(name="Anne")
    assert desk.page("/standings.csv") == standings.replace("Ann", "Anne")
    assert club.seats(table_id) == sorted(club.seats(game)) == ["Anne", "Bo"]
    assert club.store.decks.lists.get(f"{table_id}-1-corp")[1].player == "Anne (seat 1)"
    assert ",Anne,corp,Jo,differs" in host.get(f"/decks/{desk.event.deck_event}/checks.csv").text
    assert host.post(f"/decks/lists/{list_id}/labels").json["go_to"] == labels
    assert "Velvet Rope" in desk.page("/me", phone)


@pytest.mark.parametrize(
    ("name", "why"),
    [("bo", "merge them"), ("Seat 2", "person's name"), (" ", "person's"), ("x" * 81, "80")],
)
def test_a_name_that_is_taken_or_names_nobody_is_refused(club, name, why):
    club.table("Ann", "Bo")
    assert why in club.post("Ann", "name", 422, name=name)
    assert list(club.places) == ["Ann", "Bo"]


def test_a_name_that_was_only_a_slip_is_free_again(club):
    table_id = club.table("Cy", "Bo")
    club.site.send(table_id, {"type": "rename", "seat": 1, "name": "Ann"})
    club.post("Bo", "name", name="Cy")
    assert club.seats(table_id) == ["Ann", "Cy"]


def test_a_seat_that_changes_hands_changes_no_other_table_and_can_be_undone(club):
    earlier, tonight = club.table("Ann", "Bo"), club.table("Ann", "Bo")
    club.site.host.post(f"/tables/{tonight}/name", data={"seat": 1, "name": "Cy"})
    assert club.seats(earlier) == ["Ann", "Bo"]
    assert club.places == {"Ann": ["table"], "Bo": ["table", "table"], "Cy": ["table"]}
    club.site.send(tonight, {"type": "void", "event": 1})
    assert club.places == {"Ann": ["table", "table"], "Bo": ["table", "table"]}


def test_two_people_who_were_taken_for_one_see_only_their_own_and_can_be_parted(club):
    north, south = club.tournament("Sam", Sam=ROPES), club.tournament("Sam", Sam=LANTERNS)
    phone = south.phone("Sam")
    for _ in range(2):
        page = south.page("/me", phone)
        assert "Lantern" in page and "Velvet Rope" not in page
        assert phone.get(f"{north.path}/me").status_code == 403
        south.post("/players/1", name="Sam K")
    assert club.places == {"Sam": ["lists", "tournament"], "Sam K": ["lists", "tournament"]}
    assert (north.event.players[1].name, list(club.lists(north))) == ("Sam", ["Sam"])


def test_a_merge_joins_seats_entries_lists_and_checks(club):
    table_id = club.table("Sammy", "Bo")
    earlier, desk = club.tournament("Sammy"), club.tournament("Sam", Sam=ROPES, Sammy=ROPES)
    club.check(club.lists(desk)["Sam"])
    gone = club.id("Sammy")
    club.merge("Sammy", "Sam")
    assert club.places == {"Bo": ["table"], "Sam": ["lists", "table", "tournament", "tournament"]}
    assert (club.seats(table_id), earlier.event.players[1].name) == (["Sam", "Bo"], "Sam")
    assert len(club.store.decks.lists.all()) == 1 and "✕ Differs" in desk.page("/players")
    assert club.site.host.get(f"/players/{gone}").status_code == 404


def test_a_merge_that_would_have_someone_play_themself_or_hold_two_lists_changes_nothing(club):
    club.table("Ann", "Bo")
    club.tournament("Cy", "Dee", Eve=ROPES, Flo=LANTERNS)
    before = club.places
    assert 'both played at the table "Draft"' in club.merge("Ann", "Bo", 422)
    assert 'both played at the tournament "Night"' in club.merge("Cy", "Dee", 422)
    assert 'two different Corp lists at "Night"' in club.merge("Eve", "Flo", 422)
    assert "two different players" in club.merge("Ann", "Ann", 422)
    assert club.places == before


def test_a_rename_during_an_edit_is_not_undone_by_it(club):
    desk = club.tournament("Ann", "Bo")
    with club.store.tournaments.editing(desk.id) as tournament:
        club.store.players.rename(club.id("Ann"), "Anne")
        tournament.players[1].dropped = True
    assert (desk["Anne"].dropped, list(club.places)) == (True, ["Anne", "Bo"])


def test_a_better_spelling_at_a_new_table_takes_no_camera_from_a_draft(club, site, draft):
    club.table("zoe", "Bo")
    under_way = site.load([*draft.lines, {"type": "pick", "seat": 1, "label": "b1s1c1"}])
    camera = site.services.cameras.add("Idle camera", frames=lambda: iter(()))
    club.table("Zoe", "Bo")
    assert site.services.cameras.serving(under_way) == [camera]
    assert club.places["Zoe"] == ["table", "table"]


def test_the_pages_show_no_card(club):
    club.tournament("Ann", Ann=ROPES)
    for path in ("/players", f"/players/{club.id('Ann')}"):
        page = club.site.host.get(path).text
        assert "Night" in page and "velvet" not in page.lower() and "halcyon" not in page.lower()
    assert 'href="/players"' in club.site.host.get("/").text
    assert 'href="/players"' not in club.site.judge.get("/decks").text


def test_a_draft_knows_its_cube_but_not_its_starters_and_a_game_has_none(site, home):
    for name, seats in (("Other", 0), ("Cube", 0), ("Starters", 2)):
        form = {"game": "netrunner", "name": name, "list": "4 Velvet Rope", "seats": seats}
        site.host.post("/collections", data=form)
    form = {"players": "A\nB", "sides": "corp", "boosters": 1, "pack_size": 2, "collection": [2, 3]}
    draft = site.host.post("/tables", data=form).json["go_to"].rpartition("/")[2]
    desk = Desk(site, players="", table=draft)
    desk.track(desk.pair().tables[0])
    with closing(sqlite3.connect(home / "tableside.db")) as stored:
        assert stored.execute("SELECT * FROM table_cube").fetchall() == [(draft, 2)]


def test_each_event_keeps_its_own_spelling_until_the_host_renames_the_player(club):
    north, south = club.tournament("kiwi", kiwi=ROPES), club.tournament("KIWI", Kiwi=LANTERNS)

    def spellings():
        return [(desk.event.players[1].name, *club.lists(desk)) for desk in (north, south)]

    assert spellings() == [("kiwi", "kiwi"), ("KIWI", "Kiwi")]
    north.post("/players/1", name="kIwI")
    assert spellings() == [("kIwI", "kIwI"), ("KIWI", "Kiwi")]
    (name,) = club.places
    club.post(name, "name", name="KiWi")
    assert spellings() == [("KiWi", "KiWi")] * 2


def test_swapping_two_seats_names_makes_no_third_player(club):
    table_id = club.table("Ann", "Bo")
    for seat, name in ((1, "Bo"), (2, "Ann")):
        club.site.send(table_id, {"type": "rename", "seat": seat, "name": name})
    seats = {x.name: x.places[0].number for x in club.store.players.all().values()}
    assert seats == {"Bo": 1, "Ann": 2}


def test_a_rename_keeps_no_camera_at_last_weeks_unfinished_draft(wait, club, site, draft):
    abandoned = site.load([*draft.lines, {"type": "pick", "seat": 1, "label": "b1s1c1"}])
    camera = site.services.cameras.add("Idle camera", frames=lambda: iter(()))
    wait(week := 7 * 24 * 3600)
    club.post("A", "name", name="Ann")
    assert club.store.tables.idle_seconds(abandoned) == pytest.approx(week)
    assert site.services.cameras.serving(club.table("Ann", "Bo")) == [camera]
