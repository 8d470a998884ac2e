"""The judge's round: which table is picked, and the way from it to the decks and back."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.helpers.forms import Form
from tests.helpers.judging import Judged


@pytest.fixture
def desk(site):
    return Judged.with_lists(site, "double-sided", "ABCDEFGHI")


def refusal(desk):
    return desk.post("/table-check/pick", status=422)["message"]


def test_judges_who_tap_at_once_get_different_tables_until_none_is_left(site, desk):
    assert refusal(desk) == "No table is playing now."
    finished, *playing = desk.pair().tables
    desk.post("/result", pairing=finished.id, outcome="tie", whole="yes")
    judges = [site.host, site.judges_phone(), site.judges_phone()]
    with ThreadPoolExecutor(3) as taps:
        pages = list(taps.map(desk.picks, judges))
    assert sorted(desk.pairing_at(page).table for page in pages) == [x.table for x in playing]
    assert "Table check: Judge 2" in judges[2].get(pages[2]).text
    assert "No Corp list is registered" in site.judge.get(pages[0]).text
    assert "has been checked" in refusal(desk) and "has been checked" in desk.page()


def test_any_table_may_come_first_and_a_pick_can_be_given_back(desk):
    tables, seen = {pairing.table for pairing in desk.pair().tables}, set()
    for _ in range(200):  # missing a table by chance is a 1 in 10^24 event
        pairing = desk.pairing_at(desk.picks())
        desk.post("/table-check/give-back", round=1, player=pairing.players[1])
        if (seen := seen | {pairing.table}) == tables:
            break
    assert seen == tables


def test_players_who_have_not_been_checked_come_first(site, desk):
    site.judge.post(f"{desk.starts_check(desk.load_list('A'))}/finish", data={"judge": "Jo"})
    desk.pair()
    checked = {desk["A"].id, *desk.pairing_at(desk.picks()).players}
    desk.finish_round()
    picked = [desk.pairing_at(desk.picks()) for _ in desk.pair().tables]
    counts = [len(checked.intersection(pairing.players)) for pairing in picked]
    assert counts == sorted(counts) and counts[0] < counts[-1]


def test_a_table_stays_taken_when_its_sides_change_or_its_round_comes_back(site):
    desk = Judged(site, players="AB")
    desk.pair()
    page = desk.picks()
    desk.post("/pairing", pairing=desk.table_of("A").id, do="swap-sides")
    Form(site.judge, page, "minutes").send(minutes="7")
    assert desk.table_of("A").extra_minutes == 7
    desk.post("/rounds", do="take-back")
    assert "that table is gone" in site.judge.get(page).text
    desk.post("/rounds", do="put-back")
    assert "has been checked" in refusal(desk)
    desk.post("/rounds", do="take-back")
    desk.post(f"/players/{desk['A'].id}/remove")


def test_no_judge_is_sent_where_another_has_begun_a_deck_check(site):
    desk = Judged.with_lists(site, "single-sided", "AB")
    desk.pair()
    desk.starts_check(desk.load_list("A"))
    assert "has been checked" in refusal(desk)


def test_a_picked_table_leads_to_the_decks_in_play_and_back(site):
    desk = Judged.with_lists(site, "single-sided", "AB")
    corp, runner = desk.names(desk.pair().tables[0])
    own, unused = desk.load_list(corp), desk.load_list(runner)
    page = desk.picks()
    text = site.judge.get(page).text
    assert f"/checks/of/{own}" in text and f"/checks/of/{unused}" not in text
    check = desk.starts_check(own)
    site.judge.post(f"{check}/finish", data={"judge": "Jo"})
    assert "Back to table 1" in site.judge.get(check).text
    assert "Incomplete" in site.judge.get(page).text
