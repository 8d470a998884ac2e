"""Scoring, the cut, and putting mistakes right."""

from fractions import Fraction

import pytest

from assistant.common.errors import InputError
from assistant.tournament import cut, editing, results, roster, rounds
from assistant.tournament.doubts import doubts as doubts_about
from assistant.tournament.standings import standings
from tests.helpers.tournaments import Evening


def plays(evening, *tables):
    """A round paired by hand, in which the first named at each table wins."""
    evening.pair()
    for winner, loser in tables:
        editing.pair_by_hand(evening.event, evening.round, evening[winner].id, evening[loser].id)
    evening.wins(*(winner for winner, _ in tables))


def standing(evening, name):
    return next(s for s in standings(evening.event) if s.player.name == name)


def doubts(evening):
    return list(doubts_about(evening.event, len(evening.event.rounds)))


def in_name_order(rules, names):
    evening = Evening(rules, names)
    for draw, name in enumerate(names):
        evening[name].draw = draw
    return evening


@pytest.mark.parametrize(("rules", "worth"), [("double", 6), ("single", 3), ("sideless", 1)])
def test_a_bye_is_worth_a_whole_round_and_is_no_opponent(rules, worth):
    evening = Evening(rules, "ABC")
    plays(evening, "AB")
    assert (standing(evening, "C").points, standing(evening, "C").sos) == (worth, 0)
    assert evening.names(evening.pair().byes) == ["B"]


def test_strength_of_schedule_is_by_rounds_played_so_drops_and_late_entries_do_no_harm():
    evening = Evening("single", "ABCD")
    plays(evening, "AB", "CD")
    evening["A"].dropped = True
    evening.enters("E")
    plays(evening, "BC", "ED")
    assert standing(evening, "B").sos == (3 + Fraction(3, 2)) / 2
    assert standing(evening, "D").sos == (Fraction(3, 2) + 3) / 2
    assert standing(evening, "E").points == 3


def test_a_round_robin_tie_breaks_on_the_game_between_them():
    evening = in_name_order("robin", "ABCD")
    plays(evening, "BA", "DC")
    plays(evening, "AC", "BD")
    plays(evening, "AD", "CB")
    assert [s.points for s in standings(evening.event)] == [2, 2, 1, 1]
    assert evening.order == "BADC"


def test_three_who_beat_each_other_in_a_ring_go_by_the_stored_draw():
    evening = in_name_order("robin", "BAC")
    for game in ("AB", "BC", "CA"):
        plays(evening, game)
    assert evening.order == "BAC"


def test_a_corrected_result_changes_the_standings_and_not_the_later_pairings():
    evening = Evening("single", "ABCD")
    plays(evening, "AB", "CD")
    mistaken = evening.table_of("A")
    evening.pair()
    second_round = evening.tables
    results.record(evening.event, mistaken.id, 0, "tie")
    assert [standing(evening, name).points for name in "ABCD"] == [1, 1, 3, 0]
    assert evening.tables == second_round


def test_the_next_round_waits_for_both_games_at_every_table():
    evening = Evening("double", "AB")
    results.record(evening.event, evening.pair().tables[0].id, 0, "first")
    with pytest.raises(InputError, match="Round 1 has no result for table 1"):
        evening.pair()


@pytest.mark.parametrize(("outcome", "points"), [("tie", (2, 2)), ("second", (0, 6))])
def test_a_round_can_be_settled_whole_and_cleared_again(outcome, points):
    evening = Evening("double", "AB")
    (pairing,) = evening.pair().tables
    results.agree(evening.event, pairing.id, outcome)
    assert pairing.points == points
    results.record(evening.event, pairing.id, 0, "clear")
    assert (pairing.points, pairing.agreement) == (None, None)


def test_pairing_by_hand_pairs_the_two_left_over_and_mentions_a_rematch():
    evening = Evening("double", "ABCD")
    plays(evening, "AB", "CD")
    evening.pair()
    assert doubts(evening) == []
    editing.pair_by_hand(evening.event, evening.round, evening["A"].id, evening["B"].id)
    assert sorted(map(sorted, evening.tables)) == [["A", "B"], ["C", "D"]]
    assert [pairing.table for pairing in evening.round.tables] == [1, 2]
    assert len(doubts(evening)) == 2


def test_a_late_entry_can_take_on_the_player_with_the_bye():
    evening = Evening("single", "ABC")
    (resting,) = evening.pair().byes
    evening.enters("D")
    editing.pair_by_hand(evening.event, evening.round, evening["D"].id, resting)
    assert (len(evening.round.tables), evening.round.byes) == (2, [])


def test_the_opponent_of_a_player_who_is_left_out_plays_whoever_had_the_bye():
    evening = Evening("single", "ABC")
    leaver, stayer = evening.pair().tables[0].players
    (resting,) = evening.round.byes
    editing.leave_out(evening.event, evening.round, leaver)
    assert [set(pairing.players) for pairing in evening.round.pairings] == [{stayer, resting}]


def test_no_edit_loses_a_result_or_pairs_within_a_half_drafts_side():
    evening = Evening("half", "ABCD")
    evening.pair()
    with pytest.raises(InputError, match="only the other side"):
        editing.pair_by_hand(evening.event, evening.round, evening["A"].id, evening["C"].id)
    evening.wins("A")
    with pytest.raises(InputError, match="has a result"):
        editing.give_bye(evening.event, evening.round, evening["A"].id)
    with pytest.raises(InputError, match="can drop"):
        roster.remove(evening.event, evening["A"])


def test_swapping_sides_keeps_the_winner():
    evening = Evening("single", "AB")
    plays(evening, "AB")
    before = evening.tables[0]
    editing.swap_sides(evening.event, evening.round.tables[0])
    assert (evening.tables[0], evening.order) == (before[::-1], "AB")


def test_unpaired_rounds_can_be_put_back_with_their_results():
    evening = Evening("single", "ABCD")
    plays(evening, "AB", "CD")
    rounds.start_cut(evening.event, 2)
    evening.wins("C")
    before = evening.event.model_copy(deep=True)
    for step in (rounds.take_back, rounds.take_back):
        step(evening.event)
    assert (evening.event.rounds, evening.event.seeds, evening.champion) == ([], [], None)
    for step in (rounds.put_back, rounds.put_back):
        step(evening.event)
    assert evening.event == before


def test_the_cut_is_reseeded_and_places_losers_by_seed():
    evening = in_name_order("single", "ABCDEFGHI")
    evening["C"].dropped = True
    rounds.start_cut(evening.event, 8)
    assert evening.tables == ["AI", "BH", "DG", "EF"]
    evening.wins("I", "B", "D", "E")
    evening.pair()
    assert evening.meetings == "BI DE"
    evening.wins("I", "D")
    assert cut.round_name(evening.event, 2) == "Semi-finals"
    assert evening.champion is None
    evening.pair()
    evening.wins("I")
    assert (evening.champion, evening.order) == ("I", "IDBEAFGHC")


def test_a_cut_to_six_rests_its_top_two_and_plays_single_games():
    evening = in_name_order("double", "ABCDEF")
    rounds.start_cut(evening.event, 6)
    assert evening.tables == ["CF", "DE"]
    assert [len(pairing.games) for pairing in evening.round.tables] == [1, 1]
    with pytest.raises(InputError, match="can't end as"):
        results.record(evening.event, evening.table_of("C").id, 0, "tie")
    evening.wins("C", "E")
    opener = evening.table_of("C")
    evening.pair()
    assert list(map(sorted, evening.tables)) == [["A", "E"], ["B", "C"]]
    assert {s.points for s in standings(evening.event)} == {0}
    with pytest.raises(InputError, match="Unpair that first"):
        results.record(evening.event, opener.id, 0, "second")


def test_a_correction_that_changes_the_seeds_is_pointed_out():
    evening = Evening("single", "ABCD")
    plays(evening, "AB", "CD")
    mistaken = evening.table_of("A")
    rounds.start_cut(evening.event, 2)
    assert doubts(evening) == []
    results.record(evening.event, mistaken.id, 0, "second" if mistaken.points[0] else "first")
    assert "no longer give these seeds" in doubts(evening)[0]


def test_a_half_drafts_final_is_the_top_corp_against_the_top_runner():
    evening = Evening("half", "AWBXCYDZ")
    plays(evening, "AW", "BX", "CY", "ZD")
    plays(evening, "AX", "BW", "YD", "CZ")
    plays(evening, "AY", "ZB", "WC", "DX")
    rounds.start_cut(evening.event, 2)
    assert evening.tables == ["AZ"]
    evening.wins("Z")
    assert evening.champion == "Z"


def test_there_is_no_champion_while_a_cleared_result_is_missing():
    evening = Evening("robin", "AB")
    plays(evening, "AB")
    rounds.end_without_cut(evening.event)
    results.record(evening.event, evening.round.tables[0].id, 0, "clear")
    assert evening.champion is None
    evening.wins("B")
    assert evening.champion == "B"


def test_a_pods_blank_and_repeated_names_become_different_players():
    evening = Evening("double", ["ann"])
    roster.add_pod(evening.event, "pod", ["Sam", "", "Ann", "Sam"], "", evening.rng)
    seats = {player.name: player.seat.number for player in evening.event.active}
    assert seats == {"Sam": 1, "Seat 2": 2, "ann": 3, "Sam (2)": 4}
