"""Each player's events, wins and favourite cards, as the pages and their CSV give them."""

import pytest

from tests.helpers.cube_nights import CORP, Night, add_cube
from tests.helpers.sortable import exported
from tests.helpers.tournaments import Desk
from tests.web.players.test_players import Club

PET, BOMB, FILLER, CHAFF, *OTHERS = CORP


@pytest.fixture
def club(site):
    add_cube(site.services.store)
    return Club(site)


def listed(club, *columns):
    rows = exported(club.site.host, "/players", "players")
    return {row["Name"]: " ".join(row[column] for column in columns) for row in rows}


def favourites(club, name):
    return [
        (each.card.id, each.picked) for each in club.store.careers.favourites(club.id(name), 10)
    ]


def draft(club, seats, *packs):
    """Each of two seats takes the first and third cards of its own pack."""
    night = Night(club.site, seats=seats, cards=CORP[:8], size=4)
    night.packs = [list(pack) for pack in packs]
    return night.registers().picks()


def usual_draft(club, seats="AB"):
    return draft(club, seats, [PET, BOMB, FILLER, CHAFF], [BOMB, FILLER, FILLER, OTHERS[0]])


def test_a_favourite_is_taken_sooner_than_others_take_it_and_is_not_just_plentiful(club):
    for _ in range(2):
        usual_draft(club).publish()
    draft(club, "AB", [BOMB, FILLER, FILLER, CHAFF], [FILLER, BOMB, PET, FILLER]).publish()
    rows = exported(club.site.host, f"/players/{club.id('A')}", "favourites")
    pet = club.store.collections.get(1).cards[PET].title
    assert [list(row.values()) for row in rows] == [[pet, "2", "3", "1.0", "3.0"]]
    assert listed(club, "Favourite card", "Times picked")["A"] == f"{pet} 2"
    assert CHAFF not in dict(favourites(club, "B"))  # three times, but only as the last card


def test_a_live_pick_changes_no_byte_and_an_undone_publish_takes_its_picks_back(club):
    usual_draft(club).publish()
    night = Night(club.site, seats="AB", cards=CORP[:8], size=4)
    own = f"/players/{club.id('A')}"
    paths = ["/players", "/players?csv=players", own, f"{own}?csv=favourites", f"{own}?csv=events"]

    def pages():
        return [club.site.host.get(path).data for path in paths]

    before = pages()
    night.registers().picks()
    assert pages() == before
    published = night.publish()
    assert all(new != old for new, old in zip(pages(), before, strict=True))
    night.send(type="void", event=published)
    assert pages() == before


def test_favourites_follow_merges_renames_and_changes_of_seat(club):
    usual_draft(club).publish()
    (other := usual_draft(club, "ZY")).publish()
    club.merge("Z", "A")
    club.post("A", "name", name="Ann")
    assert listed(club, "Events")["Ann"] == "2"
    assert favourites(club, "Ann")[0] == (PET, 2)
    other.send(type="rename", seat=1, name="Gus")
    assert listed(club, "Events")["Ann"] == "1"
    assert favourites(club, "Ann")[0] == favourites(club, "Gus")[0] == (PET, 1)


def test_a_draft_and_its_tournament_are_one_event_and_corrections_count(club):
    (night := usual_draft(club)).publish()
    desk = night.tournament("single-sided")
    columns = "Events", "Events won", "Wins", "Games"
    assert listed(club, *columns) == {"A": "1 0 0 0", "B": "1 0 0 0"}
    (match,) = desk.pair().tables
    first, second = desk.names(match)
    desk.finish_round()
    assert listed(club, *columns) == {first: "1 0 1 1", second: "1 0 0 1"}
    desk.post("/rounds", do="end")
    desk.post("/result", pairing=match.id, game=0, outcome="second")
    assert listed(club, *columns) == {first: "1 0 0 1", second: "1 1 1 1"}
    (event,) = exported(club.site.host, f"/players/{club.id(first)}", "events")
    assert (event["Event"], event["Place"], event["Players"]) == ("Night", "2", "2")


def test_results_go_with_an_entry_that_is_given_to_someone_else(club):
    desk = Desk(club.site, players="AB")
    winner, loser = desk.names(desk.pair().tables[0])
    desk.finish_round()
    desk.post(f"/players/{desk[winner].id}", name="Cy")
    assert listed(club, "Wins") == {"Cy": "1", loser: "0"}
