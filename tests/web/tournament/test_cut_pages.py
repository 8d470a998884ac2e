"""The cut on the host's page, the wall, phones, the overlay and the command line."""

import json
import re

import pytest

from tests.assistant.tournament.test_imported_cuts import DOUBLE_TOP_FOUR, event
from tests.helpers.tournaments import Desk, top
from web.tournament import bracket


@pytest.fixture
def desk(site):
    desk = Desk(site, players=[f"<i>{n}" for n in range(8)])
    desk.post("/rounds", do="cut", size=4, elimination="double")
    return desk


def test_only_the_higher_seeds_phone_chooses_and_no_screen_names_a_side_before(site, desk):
    pairing = desk.event.rounds[0].tables[0]
    higher, lower = map(desk.phone, desk.names(pairing))
    assert "Choose your side" in desk.page("/me", higher)
    assert "chooses a side" in desk.page("/me", lower)
    for page in (desk.path, f"{desk.path}/wall", f"/overlay/tournament/{desk.id}"):
        assert "Corp" not in site.public.get(page).text
    assert "side first" in str(desk.post("/track", pairing=pairing.id, status=422))
    for stranger in (lower, site.public):
        desk.post("/me/side", stranger, 403, pairing=pairing.id, side="runner")
    desk.post("/me/side", higher, 422, pairing=pairing.id, side="judge")
    desk.post("/me/side", higher, pairing=pairing.id, side="runner")
    assert "You are the Corp" in desk.page("/me", lower)
    assert "You are the Runner" in desk.page("/me", higher)


def test_the_host_gives_the_side_for_a_player_with_no_phone(desk):
    pairing = desk.event.rounds[0].tables[0]
    desk.post("/pairing", do="give-side", pairing=pairing.id, side="runner")
    chosen = desk.event.rounds[0].tables[0]
    assert chosen.players == pairing.players[::-1] and desk.track(chosen)


def test_every_screen_draws_the_bracket_at_every_stage_with_names_as_text(site, desk):
    phone = desk.phone(desk.names(desk.event.rounds[0].tables[0])[0])
    screens = [(site.host, desk.path), (phone, f"{desk.path}/me")]
    screens += [(site.public, f"{desk.path}/{page}") for page in ("bracket", "wall")]
    screens += [(site.public, f"/overlay/tournament/{desk.id}/bracket")]
    while not desk.store.tournaments.champion(desk.id):
        if not desk.event.rounds[-1].unreported:
            desk.pair()
        desk.finish_round()
        for viewer, address in screens:
            text = viewer.get(address).text
            assert 'id="bracket-6"' in text and "&lt;i&gt;" in text and "<i>" not in text


def test_an_earlier_result_is_corrected_in_place_and_stays_undoable_after_a_restart(desk):
    desk.finish_round()
    desk.pair()
    desk.finish_round()
    before, opener = desk.event.rounds, desk.event.rounds[0].tables[0]
    assert "will be paired again" in desk.page("/rounds/1")
    assert "2 later games" in desk.post("/result", pairing=opener.id, outcome="second")["message"]
    assert len(desk.event.rounds[1].unreported) == 2
    desk.store.tournaments._forget()
    desk.post("/result", pairing=opener.id, outcome="first")
    assert desk.event.rounds == before


def test_a_round_in_which_both_players_have_dropped_can_be_passed(desk):
    for _ in range(2):
        desk.finish_round()
        desk.pair()
    desk.post("/rounds", do="take-back")
    upper, lower = desk.event.rounds[-1].tables
    for player in (upper.loser, lower.winner):
        desk.post(f"/players/{player}/drop", on="yes")
    for _ in range(2):
        desk.pair()
        assert all(desk.page(page) for page in ("", "/wall", "/bracket", "/results.json"))
    assert desk.store.tournaments.champion(desk.id).id == upper.winner


@pytest.mark.parametrize(("size", "elimination"), [(16, "double"), (6, "single"), (21, "single")])
def test_no_two_games_of_a_bracket_overlap(size, elimination):
    drawing = bracket.draw(top(size, elimination).event)
    for box in drawing.boxes:
        column = [other.middle for other in drawing.boxes if other.left == box.left]
        assert sum(abs(middle - box.middle) < bracket.BOX_HEIGHT for middle in column) == 1
        assert box.middle < drawing.height and box.left < drawing.width


def test_the_seeds_who_rest_are_drawn_in_their_next_games():
    evening = top(6)
    seated = [evening.names(box.game.players) for box in bracket.draw(evening.event).boxes]
    assert seated == [["C", "F"], ["D", "E"], ["A"], ["B"], []]


def test_the_command_gives_the_final_places_from_the_games(tableside, tmp_path):
    def final(document, *options):
        (tmp_path / "results.json").write_text(json.dumps(document))
        return tableside("standings", tmp_path / "results.json", "--final", *options).output

    rows = json.loads(final(event(4, DOUBLE_TOP_FOUR, "ABCD"), "--json"))
    assert [(row["name"], row["rank"]) for row in rows] == [
        *zip("CABDEFGH", range(1, 9), strict=True)
    ]
    assert (rows[0]["seed"], rows[0]["swiss_rank"], rows[0]["still_in"]) == (3, 3, False)
    unfinished = final(event(4, DOUBLE_TOP_FOUR[:3]))
    assert re.findall(r"(\w) \(still in the cut\)", unfinished) == ["A", "C"]
    assert [row["name"] for row in json.loads(final(event(0, []), "--json"))] == list("ABCDEFGH")


def test_a_tie_in_the_cut_is_refused_and_clearing_an_open_game_clears_its_reports(desk):
    pairing = desk.event.rounds[0].tables[0]
    refusal = desk.post("/result", pairing=pairing.id, outcome="tie", status=422)
    assert refusal["message"] == 'This game can\'t end as "tie".'
    desk.post("/me/report", desk.phone(desk.names(pairing)[0]), pairing=pairing.id, outcome="first")
    desk.post("/result", pairing=pairing.id, outcome="clear")
    assert desk.event.rounds[0].tables[0].games[0].reports == {}


def test_a_result_for_a_second_game_of_the_cut_is_refused(desk):
    pairing = desk.event.rounds[0].tables[0]
    desk.post("/result", pairing=pairing.id, game=1, outcome="first", status=422)
    assert desk.event.rounds[0].tables[0].points is None
