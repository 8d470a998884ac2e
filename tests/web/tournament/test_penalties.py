"""What each penalty does to a tournament, and how it is withdrawn."""

import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.helpers.judging import NEXT_GAME, THIS_GAME, Judged

LOST, WON, OPEN = (0, 3), (3, 0), None
OVER_A_RESULT = f"{THIS_GAME}, in place of its result"
AS_CORP, AS_RUNNER = (f"Game loss in their game as the {side}" for side in ("Corp", "Runner"))


@pytest.fixture
def desk(site):
    desk = Judged(site)
    desk.pair()
    return desk


@pytest.fixture
def double(site):
    desk = Judged(site, "double-sided")
    desk.pair()
    return desk


def champion(desk):
    return getattr(desk.store.tournaments.champion(desk.id), "name", None)


def test_a_warning_changes_no_result_and_records_who_gave_it_and_when(site, desk):
    desk.form("A", site.judges_phone()).choose("Warning", note=" Slow play ")
    desk.form("B", site.host).choose("Warning")
    desk.gives("C", "Warning", judge="Jo")
    assert [(x["player"], x["round"], x["note"], x["judge"]) for x in desk.log()] == [
        ("A", "Round 1", "Slow play", "Judge 1"),
        ("B", "Round 1", "", "Host"),
        ("C", "Round 1", "", "Jo"),
    ]
    assert desk.log()[0]["time"] == desk.event.penalties[1].time.isoformat()
    assert len(desk.event.rounds[0].unreported) == 2


@pytest.mark.parametrize("title", ["Warning", THIS_GAME, NEXT_GAME, "Disqualification"])
def test_a_double_tap_gives_one(desk, title):
    form = desk.form("A")
    with ThreadPoolExecutor(2) as taps:
        first, second = taps.map(lambda _: form.choose(title), range(2))
    assert first == second and len(desk.log()) == 1


def test_a_second_offence_is_a_second_penalty_even_from_a_page_that_was_gone_back_to(double):
    form = double.form("A")
    for title in (AS_CORP, AS_RUNNER, "Warning"):
        form.choose(title)
    double.gives("A", "Warning")
    assert len(double.log()) == 4 and double.scores("A") == [LOST, LOST]


def test_bad_input_gives_nothing(desk):
    form = desk.form("A")
    assert "at most 2,000" in form.refusal(THIS_GAME, note="x" * 2001)
    assert "Choose the penalty" in form.refusal("Warning", choice="")
    assert "no such table" in form.refusal("Warning", secret_table="nothing")
    desk.post("/penalties/7/withdraw", status=404)
    assert desk.log() == [] and desk.scores("A") == [OPEN]


def test_a_game_loss_stands_against_reports_and_stray_taps(desk):
    pairing, phones = desk.table_of("A"), [desk.phone("A"), desk.phone(desk.opponent("A"))]
    own = ("first", "second")[pairing.players.index(desk["A"].id)]
    desk.post("/me/report", phones[0], pairing=pairing.id, outcome=own)
    desk.gives("A", THIS_GAME)
    for phone in phones:
        desk.post("/me/report", phone, 422, pairing=pairing.id, outcome=own)
    for tap in ({"outcome": own}, {"outcome": "clear"}, {"outcome": "tie", "whole": "yes"}):
        assert "withdraw" in desk.post("/result", status=422, pairing=pairing.id, **tap)["message"]
    desk.post("/pairing", pairing=pairing.id, do="swap-sides")
    assert desk.scores("A") == [LOST]
    assert "Lost by penalty" in desk.page() and "A: 1 game loss" in desk.page()


def test_the_judge_says_which_game_and_both_players_may_lose_it(double):
    corp, runner = double.names(double.event.rounds[0].tables[0])
    first = double.gives(corp, AS_RUNNER)
    assert double.scores(corp) == [OPEN, LOST]
    assert "neither wins" in double.form(runner).text
    double.gives(runner, AS_CORP)
    assert double.scores(corp) == [OPEN, (0, 0)]
    assert "only the opponent loses" in double.withdraws(first)
    assert double.scores(corp) == [OPEN, WON]


def test_a_result_is_replaced_only_by_a_judge_who_has_seen_it(desk):
    stale = desk.form("A")
    desk.wins("A")
    assert "has changed" in stale.refusal(THIS_GAME)
    assert "This replaces what is recorded: A won" in desk.form("A").text
    number = desk.gives("A", OVER_A_RESULT)
    desk.post("/pairing", pairing=desk.table_of("A").id, do="swap-sides")
    assert desk.scores("A") == [LOST]
    desk.finish_round()
    desk.pair()
    assert "earlier result is back" in desk.withdraws(number)
    assert desk.scores("A", 1) == [WON]


def test_an_intentional_draw_comes_back_with_the_penalty_that_replaced_it_withdrawn(double):
    double.post("/result", pairing=double.table_of("A").id, outcome="tie", whole="yes")
    before = double.table_of("A")
    number = double.gives("A", f"{AS_CORP}, in place of its result")
    assert set(double.scores("A")) == {LOST, OPEN}
    double.withdraws(number)
    assert double.table_of("A") == before


def test_a_loss_waits_through_a_correction_and_a_bye_for_the_next_game(site):
    desk = Judged(site, players="ABCDEF")
    desk.pair()
    desk.finish_round()
    desk.gives("A", NEXT_GAME)
    desk.post("/result", pairing=desk.table_of("A").id, outcome="clear")
    assert desk.scores("A") == [OPEN]
    desk.wins("A")
    assert desk.log()[0]["effect"] == "Waits for their next game."
    desk.pair()
    opponent = desk.opponent("A")
    assert desk.scores("A") == [LOST]
    desk.post("/by-hand", round=2, player=desk["A"].id, opponent="bye")
    assert desk.table_of("A").points == WON and desk.table_of(opponent).is_bye
    desk.finish_round()
    desk.pair()
    assert desk.scores("A") == [LOST] and "Round 3" in desk.log()[0]["effect"]
    desk.finish_round()
    desk.pair()
    assert desk.scores("A") == [OPEN]


def test_the_next_game_is_not_put_off_by_a_page_from_before_the_pairing(desk):
    desk.finish_round()
    stale = desk.form("A")
    desk.pair()
    assert "has changed" in stale.refusal(NEXT_GAME)


def test_each_waiting_loss_takes_one_game_and_two_players_can_share_one(site):
    desk = Judged(site, "double-sided", "AB")
    for name in "AABA":
        desk.gives(name, NEXT_GAME)
    desk.pair()
    assert desk.scores("A") == [(0, 0), LOST]
    desk.pair()
    assert desk.scores("A") == [LOST, OPEN]
    assert desk.log()[0]["round"] == "Before round 1"


def test_a_loss_is_served_once_however_its_round_is_unpaired(double):
    double.gives("A", AS_RUNNER)
    for again in ("put-back", "pair", "pair"):
        double.post("/rounds", do="take-back")
        assert double.log()[0]["effect"] == "Waits for their next game."
        double.post("/rounds", do=again)
        as_runner = double.table_of("A").players.index(double["A"].id) ^ 1
        assert double.scores("A")[as_runner] == LOST and OPEN in double.scores("A")


def test_pairing_the_same_two_by_hand_does_not_undo_a_loss(desk):
    desk.gives("A", THIS_GAME)
    desk.post("/by-hand", round=1, player=desk["A"].id, opponent=desk[desk.opponent("A")].id)
    assert desk.scores("A") == [LOST]


def test_a_game_that_is_reopened_is_lost_by_whoever_was_disqualified_meanwhile(desk):
    number = desk.gives("A", THIS_GAME)
    desk.gives(desk.opponent("A"), "Disqualification")
    desk.withdraws(number)
    assert desk.scores("A") == [WON]


def test_a_round_that_is_put_back_follows_what_judges_did_meanwhile(desk):
    other = next(name for name in "BCD" if name != desk.opponent("A"))
    number = desk.gives("A", THIS_GAME)
    desk.post("/rounds", do="take-back")
    desk.withdraws(number)
    desk.gives(other, "Disqualification")
    desk.post("/rounds", do="put-back")
    assert (desk.scores("A"), desk.scores(other)) == ([OPEN], [LOST])


def test_a_withdrawn_loss_reopens_its_game_unless_play_has_gone_on(desk):
    assert "open again" in desk.withdraws(desk.gives("A", THIS_GAME))
    assert desk.scores("A") == [OPEN]
    number = desk.gives("A", THIS_GAME)
    desk.finish_round()
    desk.pair()
    assert "stays until you correct it" in desk.withdraws(number)
    assert desk.withdraws(number) and desk.scores("A", 1) == [LOST]
    desk.wins("A", number=1)
    assert [(x["status"], x["withdrawn by"]) for x in desk.log()] == [("withdrawn", "A judge")] * 2
    assert "A: " not in desk.page() and "No earlier penalties" in desk.form("A").text


def test_in_the_cut_a_loss_waits_too_and_two_in_one_game_count_as_a_tie(site):
    desk = Judged(site)
    desk.pair()
    desk.finish_round()
    best = desk.store.tournaments.placings(desk.id)[0].player.name
    desk.gives(best, NEXT_GAME)
    desk.post("/rounds", do="cut", size=4)
    assert desk.scores(best) == [LOST]
    assert "the higher seed wins" in desk.form(desk.opponent(best)).text
    desk.gives(desk.opponent(best), THIS_GAME)
    assert desk.scores(best) == [WON]


def test_a_disqualification_loses_the_open_games_and_only_withdrawing_it_reinstates(double):
    double.wins("A")
    stale, number = double.form("A"), double.gives("A", "Disqualification")
    assert double.scores("A") == [WON, LOST] and double["A"].dropped
    stale.refusal("Disqualification")
    refusal = double.post(f"/players/{double['A'].id}/drop", status=422, on="no")
    assert "disqualified" in refusal["message"] and "Reinstate" not in double.page("/players")
    assert "Reinstated" in double.withdraws(number)
    assert double.scores("A") == [WON, OPEN] and not double["A"].dropped


def test_someone_who_had_dropped_is_not_brought_back_by_a_withdrawal(desk):
    desk.post(f"/players/{desk['A'].id}/drop", on="yes")
    desk.withdraws(desk.gives("A", "Disqualification"))
    assert desk["A"].dropped


@pytest.mark.parametrize("when", ["before", "after"])
def test_the_disqualified_leader_does_not_win_on_the_standings(site, when):
    desk = Judged(site, players="AB")
    desk.pair()
    desk.wins("A")
    steps = [lambda: desk.gives("A", "Disqualification"), lambda: desk.post("/rounds", do="end")]
    for step in steps if when == "before" else reversed(steps):
        step()
    ranks = {
        x["name"]: x["rank"] for x in site.host.get(f"{desk.path}/results.json").json["players"]
    }
    assert champion(desk) == "B" and ranks == {"B": 1, "A": 2}
    desk.withdraws(1)
    assert champion(desk) == "A"


def test_the_runner_up_is_champion_if_the_winner_of_the_final_is_disqualified(site):
    desk = Judged(site)
    first, second = desk.cut_to(2)
    desk.wins(first)
    desk.gives(first, "Disqualification")
    exported = site.host.get(f"{desk.path}/results.json").json["eliminationPlayers"]
    assert champion(desk) == second and [x["name"] for x in exported] == [second, first]


def test_with_both_finalists_disqualified_the_next_player_is_champion(site):
    desk = Judged(site)
    first, second, third, _ = desk.cut_to(4)
    for finalist in (first, second):
        desk.wins(finalist)
        desk.gives(finalist, "Disqualification")
    assert champion(desk) == third


def test_an_unbeaten_finalist_who_is_disqualified_gets_no_second_final(site):
    desk = Judged(site)
    best = desk.cut_to(4, "double")[0]
    for _ in range(3):
        if desk.table_of(best):
            desk.wins(best)
        desk.finish_round()
        desk.pair()
    opponent = desk.opponent(best)
    desk.gives(best, "Disqualification")
    assert desk.pair().tables == [] and champion(desk) == opponent


def test_a_loss_follows_its_player_through_a_correction_of_the_cut_and_back(site):
    desk = Judged(site)
    first, second, third, _ = desk.cut_to(4)
    desk.wins(first)
    desk.wins(second)
    desk.pair()
    desk.gives(first, THIS_GAME)
    for finalist in (third, second):
        desk.wins(finalist, number=2)
        assert (desk.opponent(first), desk.scores(first)) == (finalist, [LOST])
        assert desk.log()[0]["effect"] == "Lost: Final, table 1."


def test_a_loss_for_the_next_game_never_takes_this_rounds(desk):
    desk.gives("A", NEXT_GAME)
    other = next(name for name in "BCD" if name != desk.opponent("A"))
    desk.post("/by-hand", round=1, player=desk["A"].id, opponent=desk[other].id)
    assert desk.scores("A") == [OPEN]
    for again in ("put-back", "pair"):
        desk.post("/rounds", do="take-back")
        assert desk.log()[0]["effect"] == "Waits for their game after Round 1."
        desk.post("/rounds", do=again)
        assert desk.scores("A") == [OPEN]
    desk.finish_round()
    desk.pair()
    assert desk.scores("A") == [LOST]


def test_a_stray_correction_of_the_cut_does_not_bring_a_waiting_loss_forward(site):
    desk = Judged(site)
    first, second, third, _ = desk.cut_to(4)
    desk.wins(first)
    desk.wins(second)
    desk.pair()
    desk.gives(first, NEXT_GAME)
    for finalist in (third, second):
        desk.wins(finalist, number=2)
        assert desk.scores(first) == [OPEN]


def test_a_loss_that_was_given_during_a_bye_takes_the_game_that_replaces_it(site):
    desk = Judged(site, players="ABC")
    resting = desk.event.players[1].name
    desk.pair()
    desk.post("/by-hand", round=1, player=desk[resting].id, opponent="bye")
    desk.gives(resting, NEXT_GAME)
    desk.post("/by-hand", round=1, player=desk[resting].id, opponent=desk["B"].id)
    assert desk.scores(resting) == [LOST]


def test_a_loss_stays_in_its_round_when_that_is_corrected_later(desk):
    other = next(name for name in "BCD" if name != desk.opponent("A"))
    desk.gives("A", THIS_GAME)
    desk.finish_round()
    desk.pair()
    desk.post("/result", pairing=desk.table_of(other, 1).id, outcome="clear")
    desk.post("/by-hand", round=1, player=desk["A"].id, opponent=desk[other].id)
    assert (desk.scores("A", 1), desk.scores("A", 2)) == ([LOST], [OPEN])
    assert desk.log()[0]["effect"].startswith("Lost: Round 1")


def test_when_one_of_two_judges_withdraws_the_same_loss_the_others_takes_the_game(desk):
    desk.finish_round()
    first, _ = (desk.gives("A", NEXT_GAME, judge=judge) for judge in ("Jo", "Kim"))
    desk.pair()
    assert "by another penalty" in desk.withdraws(first)
    assert desk.scores("A") == [LOST] and desk.log()[1]["effect"].startswith("Lost: Round 2")


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_an_intentional_draw_comes_back_once_both_losses_are_withdrawn(double, order):
    double.post("/result", pairing=double.table_of("A").id, outcome="tie", whole="yes")
    before = double.table_of("A")
    double.gives("A", f"{AS_CORP}, in place of its result")
    double.gives("A", AS_RUNNER)
    double.withdraws(order[0])
    assert set(double.scores("A")) == {LOST, OPEN}
    double.withdraws(order[1])
    assert double.table_of("A") == before


def test_two_who_are_disqualified_at_one_table_both_score_nothing(double):
    opponent = double.opponent("A")
    double.gives("A", "Disqualification")
    second = double.gives(opponent, "Disqualification")
    assert double.scores(opponent) == [(0, 0), (0, 0)]
    double.withdraws(second)
    assert double.scores(opponent) == [WON, WON]


@pytest.mark.parametrize(("size", "out"), [(0, 1), (2, 1), (2, 2), (4, 1), (4, 2)])
def test_an_export_imports_with_the_same_places_though_its_winner_was_disqualified(site, size, out):
    desk = Judged(site, players="ABCDEF")
    desk.pair()
    desk.finish_round()
    desk.post("/rounds", **({"do": "cut", "size": size} if size else {"do": "end"}))
    while not champion(desk):
        if not desk.event.rounds[-1].unreported:
            desk.pair()
        desk.finish_round()
    for _ in range(out):
        desk.gives(champion(desk), "Disqualification")
    exported, tournaments = site.host.get(f"{desk.path}/results.json"), desk.store.tournaments
    assert not size or exported.json["eliminationPlayers"][0]["name"] == champion(desk)
    assert "isqualif" not in exported.text
    sent = {"file": (io.BytesIO(exported.data), "results.json")}
    key = site.host.post("/tournaments/import", data=sent).json["go_to"].split("/")[-1]
    places = [[x.player.name for x in tournaments.placings(each)] for each in (desk.id, key)]
    assert places[0] == places[1] and tournaments.champion(key).name == champion(desk)
    assert len(tournaments.get(key).seeds) == size
    assert (
        site.host.get(f"/tournaments/{key}/results.json").json["players"][0]["name"]
        == (exported.json["players"][0]["name"])
    )
    if not size:
        site.host.post(f"/tournaments/{key}/rounds", data={"do": "reopen"})
        assert tournaments.champion(key) is None


def test_a_disqualification_loses_an_earlier_rounds_game_that_was_left_open(desk):
    desk.finish_round()
    desk.pair()
    desk.post("/result", pairing=desk.table_of("A", 1).id, outcome="clear")
    desk.gives("A", "Disqualification")
    assert desk.scores("A", 1) == desk.scores("A", 2) == [LOST]


def test_a_disqualification_loses_a_game_that_was_lost_at_the_table_and_won_by_penalty(desk):
    opponent = desk.opponent("A")
    desk.wins("A")
    desk.gives("A", OVER_A_RESULT)
    desk.gives(opponent, "Disqualification")
    assert desk.scores(opponent) == [(0, 0)]


def test_a_loss_from_a_round_that_was_unpaired_to_make_the_cut_takes_its_first_game(desk):
    desk.finish_round()
    desk.pair()
    desk.gives("A", NEXT_GAME)
    desk.post("/rounds", do="take-back")
    desk.post("/rounds", do="cut", size=4)
    assert desk.scores("A") == [LOST]
