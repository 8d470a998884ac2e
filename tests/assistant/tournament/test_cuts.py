"""The cut under each system: its brackets, its sides, its corrections and its file."""

from collections import Counter

import pytest

from assistant.common.errors import InputError, NotAllowedError
from assistant.tournament import cut, editing, results, rounds
from assistant.tournament.cut import corrections
from assistant.tournament.doubts import doubts
from assistant.tournament.history import History
from tests.helpers.tournaments import exported, top


def plays(evening, *winners):
    """Each argument is one round's winners. The round after is paired, if there is one."""
    for names in winners:
        evening.wins(*names)
        if not evening.champion:
            evening.pair()
    return evening


def by_seed_to_the_end(evening):
    played = []
    while not evening.champion:
        numbers = [pairing.table for pairing in evening.round.tables]
        played.append(dict(zip(numbers, evening.meetings.split(), strict=True)))
        plays(evening, [meeting[0] for meeting in evening.meetings.split()])
    return played


def test_a_top_eight_by_seed():
    assert by_seed_to_the_end(top(8, "double")) == [
        {1: "AH", 2: "DE", 3: "BG", 4: "CF"},
        {5: "AD", 6: "BC", 7: "EH", 8: "FG"},
        {9: "AB", 10: "CE", 11: "DF"},
        {12: "CD"},
        {13: "BC"},
        {14: "AB"},
    ]


def test_a_top_sixteen_by_seed():
    evening = top(16, "double")
    assert by_seed_to_the_end(evening) == [
        {1: "AP", 2: "HI", 3: "EL", 4: "DM", 5: "CN", 6: "FK", 7: "GJ", 8: "BO"},
        {9: "IP", 10: "LM", 11: "KN", 12: "JO", 13: "AH", 14: "DE", 15: "CF", 16: "BG"},
        {17: "GI", 18: "FL", 19: "EK", 20: "HJ", 21: "AD", 22: "BC"},
        {23: "FG", 24: "EH", 27: "AB"},
        {25: "DF", 26: "CE"},
        {28: "CD"},
        {29: "BC"},
        {30: "AB"},
    ]
    assert evening.order == "ABCDEFGHIJKLMNOPQ"


@pytest.mark.parametrize(("winner", "order"), [("A", "ADBCE"), ("D", "DABCE")])
def test_whoever_comes_from_the_lower_bracket_must_win_two_finals(winner, order):
    evening = plays(top(4, "double"), "AB", "AD", "D", "D")
    assert (evening.champion, evening.meetings) == (None, "AD")
    evening.wins(winner)
    assert (evening.champion, evening.order) == (winner, order)
    names = [cut.round_name(evening.event, number) for number in (3, 4, 5)]
    assert names == ["Cut, round 3", "Final", "Second final"]


def test_when_the_eighth_seed_wins_it_meets_the_best_seed_left():
    assert plays(top(8), "HBCD").meetings == "BH CD"


def test_in_a_top_three_the_first_seed_waits_for_the_other_two():
    evening = top(3)
    assert evening.meetings == "BC"
    evening.chooses(B="runner")
    assert plays(evening, "C").tables == ["AC"]  # C has been the Corp
    assert plays(evening, "C").order == "CABD"


@pytest.mark.parametrize(("rules", "size"), [("single", 6), ("single", 2), ("half", 4)])
def test_double_elimination_is_refused_where_there_is_no_bracket(rules, size):
    with pytest.raises(InputError, match="top 4, 8 or 16"):
        top(size, "double", rules)


def test_the_system_can_change_until_the_second_round_is_paired():
    evening = top(8)
    evening.wins(*"ABCD")
    rounds.set_elimination(evening.event, "double")
    evening.pair()
    assert evening.meetings == "AD BC EH FG"
    with pytest.raises(InputError, match="only in the first round"):
        rounds.set_elimination(evening.event, "single")


def test_a_stored_cut_keeps_semi_finals_that_were_not_reseeded():
    evening = plays(top(8), "HBCD")
    for pairing, names in zip(evening.round.tables, ("BC", "DH"), strict=True):
        pairing.players = [evening[name].id for name in names]
    assert len(cut.games(evening.event)) == 7 and evening.meetings == "BC DH"
    assert plays(evening, "CH", "H").order == "HCBDAEFGI"
    evening.really_won("E", round_=1)
    assert evening.meetings == "BH CE"
    evening.really_won("D", round_=1)
    assert (evening.champion, evening.order) == ("H", "HCBDAEFGI")


def test_the_higher_seed_chooses_first_and_then_each_plays_the_side_played_less():
    evening = top(4, "double")
    with pytest.raises(NotAllowedError):
        evening.chooses(D="corp")
    evening.chooses(A="corp", B="corp")
    evening.chooses(A="runner")
    assert evening.tables == ["DA", "BC"]
    assert plays(evening, "AB").tables == ["AB", "CD"]
    with pytest.raises(NotAllowedError):
        evening.chooses(A="runner")


def test_level_sides_are_tossed_for_and_unpairing_gives_no_new_toss():
    tosses = Counter()
    for day in range(1, 29):
        evening = top(4)
        evening.event.date = evening.event.date.replace(day=day)
        evening.chooses(A="corp", B="corp")
        first = plays(evening, "AB").tables
        rounds.take_back(evening.event)
        evening.pair()
        assert evening.tables == first
        tosses.update(first)
    assert set(tosses) == {"AB", "BA"}


def test_a_choice_is_final_once_the_clock_has_started():
    evening = top(4)
    evening.chooses(A="corp")
    evening.round.clock = evening.round.clock.started(0)
    evening.chooses(B="runner")
    with pytest.raises(NotAllowedError):
        evening.chooses(A="runner")


def test_a_late_choice_keeps_the_reports_and_the_winner():
    evening = top(4)
    results.report(evening.event, evening.table_of("A").id, 0, evening["D"].id, "first")
    evening.wins("B")
    assert "Give the sides at table 2" in next(doubts(evening.event, 1))
    assert not History(evening.event.rounds).games
    evening.chooses(A="runner", B="runner")
    results.report(evening.event, evening.table_of("A").id, 0, evening["A"].id, "second")
    assert evening.names(game.winner for game in evening.round.tables) == ["A", "B"]


@pytest.mark.parametrize("rules", ["half", "sideless"])
def test_nobody_chooses_where_sides_are_fixed_or_there_are_none(rules):
    assert not top(2, rules=rules).round.tables[0].sides_open


def test_a_correction_pairs_again_only_what_follows_from_it():
    evening = plays(top(8, "double"), "ABCD")
    evening.round.clock = evening.round.clock.started(5)
    evening.wins("A", "B")
    before = evening.round.model_copy(deep=True)
    assert evening.really_won("H", round_=1, now=5 + 12 * 60) == ["AD", "EH"]
    assert [game.extra_minutes for game in evening.round.tables] == [12, 0, 12, 0]
    assert evening.meetings == "DH BC AE FG"
    assert evening.table_of("B").winner == evening["B"].id and evening.round.clock == before.clock
    evening.wins("F")
    evening.really_won("A", round_=1)
    assert evening.round.tables[:3] == before.tables[:3] and evening.table_of("F").winner


def test_a_game_that_a_correction_leaves_for_later_comes_back_with_its_result():
    evening = plays(top(16, "double"), "ABCDEFGH", "ABCDIJKL")
    evening.wins("B")
    assert "BC" in evening.really_won("P", round_=1)
    evening.wins("P", "A")
    assert len(evening.event.rounds) == 2
    evening.pair()
    assert evening.table_of("C").winner == evening["B"].id


def test_correcting_the_first_final_takes_away_the_second_and_can_be_undone():
    evening = plays(top(4, "double"), "AB", "AD", "D", "D", "D")
    assert (evening.really_won("A", round_=4), evening.champion) == (["AD"], "A")
    evening.really_won("D", round_=4)
    assert evening.champion == "D"


def test_a_correction_keeps_the_game_of_someone_who_has_since_dropped():
    evening = plays(top(8, "double"), "ABCD")
    evening.wins("F")
    evening.drops("G")
    evening.really_won("H", round_=1)
    assert evening.table_of("G").winner == evening["F"].id


def test_new_games_have_a_new_clock_if_no_other_is_still_going():
    evening = plays(top(8, "double"), "ABCD")
    evening.round.clock = evening.round.clock.started(0)
    evening.wins(*"ABEF")
    evening.really_won("H", round_=1, now=9000)
    assert not evening.round.clock.has_started and len(evening.round.unreported) == 2


def test_a_correction_keeps_the_bye_that_a_reinstated_player_gave():
    evening = top(8, "double")
    evening.wins(*"ABCD")
    evening.drops("A")
    evening.pair()
    plays(evening, "BEF", "BC")
    evening.drops("A", dropped=False)
    before = evening.event.model_copy(deep=True)
    evening.really_won("F", round_=1)
    assert evening.names(evening.round.byes) == ["D"]
    evening.really_won("C", round_=1)
    assert evening.event.rounds == before.rounds


def test_a_slip_does_not_lose_a_round_that_was_unpaired():
    evening = plays(top(4), "AB", "B")
    rounds.take_back(evening.event)
    evening.really_won("D", round_=1)
    assert len(evening.event.rounds) == 1
    evening.really_won("A", round_=1)
    assert evening.champion == "B"


def test_a_result_that_later_rounds_follow_from_is_not_cleared():
    evening = plays(top(4), "AB")
    with pytest.raises(InputError, match="Tap its winner"):
        corrections.record(evening.event, evening.event.rounds[0].tables[0].id, "clear", 0)


def test_whoever_drops_from_the_upper_bracket_gives_a_bye_in_both():
    evening = top(4, "double")
    evening.wins("A", "B")
    evening.drops("B")
    evening.pair()
    assert (evening.meetings, evening.names(evening.round.byes)) == ("CD", ["A"])
    assert plays(evening, "D").meetings == "AD"
    assert plays(evening, "A").order == "ADBCE"


def test_each_game_of_an_exported_cut_has_two_players_in_the_brackets_order():
    evening = plays(top(8, "double"), "ABCD")
    rounds.take_back(evening.event)
    evening.drops("D")
    evening.pair()
    editing.move_to_table(evening.round, evening.table_of("F"), 1)
    games = exported(evening.event)["rounds"][1]
    pairs = (evening.names(game[key]["id"] for key in ("player1", "player2")) for game in games)
    assert ["".join(sorted(pair)) for pair in pairs] == ["AD", "BC", "EH", "FG"]
