"""What the pages say and allow as a tournament reaches its cut and its end."""

import io
import json
import threading

import pytest

from tests.assistant.tournament.test_imported_cuts import DOUBLE_TOP_FOUR, event
from tests.helpers.tournaments import Desk


def upload(document):
    return io.BytesIO(json.dumps(document).encode()), "results.json"


def imported(site, document):
    return site.host.post("/tournaments/import", data={"file": upload(document)}).json["go_to"]


@pytest.fixture
def desk(site):
    desk = Desk(site)
    desk.pair()
    desk.finish_round()
    return desk


@pytest.mark.parametrize(("step", "cause"), [("end", "is finished"), ("cut", "cut has been made")])
def test_nobody_joins_once_there_is_no_round_left_for_them(site, desk, step, cause):
    desk.post("/players/sign-up", on="yes")
    desk.post("/rounds", do=step)
    assert cause in desk.post("/players", status=422, players="E")["message"]
    desk.post("/players/import", status=422, file=upload({"players": [{"id": 1, "name": "E"}]}))
    desk.post("/players/sign-up", status=422, on="yes")
    desk.post("/join", site.visitor(), 403, name="E")
    assert len(desk.event.players) == 4 and "Late entry" not in desk.page("/players")
    desk.post("/rounds", do="reopen" if step == "end" else "take-back")
    assert "paired from the next round" in desk.post("/players", players="E")["message"]


def test_a_player_who_drops_by_phone_during_the_cut_gives_a_bye(desk):
    desk.post("/rounds", do="cut", size=4)
    desk.finish_round()
    leaver, stayer = (desk.names(table)[0] for table in desk.event.rounds[-1].tables)
    phone = desk.phone(leaver)
    desk.post("/me/drop", phone)
    assert desk.pair().tables == []
    assert "Thanks for playing" in desk.page("/me", phone)
    assert "Your opponent has dropped" in desk.page("/me", desk.phone(stayer))
    for page in ("", "/standings"):
        assert f"<b>{stayer}</b> is the champion" in desk.page(page)
    assert f"Final,,{stayer}," in desk.page("/games.csv") and stayer in desk.page("/wall")


def test_a_correction_that_changes_the_seeds_says_so_where_it_is_made(site, desk):
    mistaken, warning = desk.event.rounds[0].tables[0], "no longer give these seeds"
    desk.post("/rounds", do="cut")
    assert warning in desk.post("/result", pairing=mistaken.id, outcome="second")["message"]
    desk.finish_round()
    desk.post(f"/players/{desk.event.rounds[1].tables[0].players[1]}/drop", on="yes")
    for page in ("", "/rounds/1", "/standings"):
        assert warning in desk.page(page) and warning not in desk.page(page, site.public)


def test_an_imported_cut_goes_on_once_its_system_is_known(site):
    path = imported(site, event(4, DOUBLE_TOP_FOUR[:1], "----"))
    assert "single or double elimination?" in site.host.get(path).text
    assert site.host.post(f"{path}/rounds", data={"do": "pair"}).status_code == 422
    for step in ({"do": "elimination", "elimination": "double"}, {"do": "pair"}):
        assert site.host.post(f"{path}/rounds", data=step).status_code == 200
    assert "Lower bracket" in site.public.get(f"{path}/bracket").text
    for page in (path, f"{path}/standings", f"{path}/wall", "/tournaments"):
        text = site.public.get(page).text
        assert not any(word in text for word in ("the champion", "Champion", "Won by", "Finished"))


def test_more_imported_players_than_can_be_paired_are_refused(site):
    path = imported(site, {"players": [{"id": n} for n in range(1000)]})
    reply = site.host.post(f"{path}/rounds", data={"do": "pair"})
    assert reply.status_code == 422 and "at most 256 players, and 1,000" in reply.text


def test_one_tournament_never_waits_for_another(site, desk):
    other = Desk(site)
    pairing = threading.Thread(target=other.pair)
    with desk.store.tournaments.editing(desk.id):
        pairing.start()
        pairing.join(30)
        assert len(other.event.rounds) == 1


def test_the_host_is_told_whose_identities_the_export_lacks(site):
    desk = Desk(site, players="AB")
    desk.post(
        f"/players/{desk['A'].id}",
        **{"identity-corp": "Some Corp", "identity-runner": "Some Runner"},
    )
    desk.post(f"/players/{desk['B'].id}", **{"identity-corp": "Some Corp"})
    page = desk.page("/standings")
    assert "The Shadow or The Masque" in page and ">B</a> (Runner)" in page
    assert ">A</a>" not in page and "The Shadow" not in desk.page("/standings", site.public)
    desk.post(f"/players/{desk['B'].id}", **{"identity-runner": "Some Runner"})
    assert "The Shadow" not in desk.page("/standings")


def test_the_import_form_says_how_aesops_tables_differs(site):
    page = site.host.get("/tournaments").text
    assert "counts byes otherwise" in page and "closing" in page
