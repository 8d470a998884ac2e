"""Byes given by hand, results corrected after the cut, and players who leave it."""

from collections import Counter

import pytest

from assistant.common.errors import InputError
from assistant.tournament import cut, editing, results, roster, rounds
from assistant.tournament.doubts import doubts, seeding_doubt
from assistant.tournament.model import Tournament
from tests.helpers.tournaments import Evening, exported, read


def in_name_order(names):
    evening = Evening("single", names)
    for draw, name in enumerate(names):
        evening[name].draw = draw
    return evening


@pytest.mark.parametrize("rules", ["single", "double", "sideless"])
@pytest.mark.parametrize("players", ["ABCDEFGH", "ABCDEFGHI", "ABCDEFGHIJKL"])
@pytest.mark.parametrize("seed", range(4))
def test_four_byes_given_in_turn_all_stay_and_the_rest_play(rules, players, seed):
    evening = Evening(rules, players, seed)
    evening.pair()
    for name in "ABCD":
        editing.give_bye(evening.event, evening.round, evening[name].id)
    byes = set(evening.names(evening.round.byes))
    assert byes >= set("ABCD") and len(byes) == 4 + len(players) % 2
    assert sorted("".join([*evening.tables, *byes])) == list(players)


def test_no_other_change_takes_a_bye_that_was_given():
    evening = Evening("single", "ABCDE")
    evening.pair()
    editing.give_bye(evening.event, evening.round, evening["A"].id)
    editing.leave_out(evening.event, evening.round, evening["B"].id)
    assert evening["A"].id in evening.round.byes
    editing.pair_by_hand(evening.event, evening.round, evening["A"].id, evening["B"].id)
    assert evening["A"].id not in evening.round.byes


def test_imported_first_round_byes_stay_too():
    evening = Evening("single", "ABCDEF")
    evening.pair()
    for name in "AB":
        editing.give_bye(evening.event, evening.round, evening[name].id)
    event = read(exported(evening.event))
    editing.give_bye(event, event.rounds[0], roster.named(event, "C").id)
    assert {event.players[player].name for player in event.rounds[0].byes} >= set("ABC")


def test_a_late_entry_paired_by_hand_leaves_no_two_players_with_byes():
    evening = Evening("single", "ABC")
    playing = evening.pair().tables[0].players[0]
    evening.enters("D")
    editing.pair_by_hand(evening.event, evening.round, evening["D"].id, playing)
    assert (len(evening.round.tables), evening.round.byes) == (2, [])


def test_a_change_of_pairings_finds_no_new_opponent_for_someone_who_dropped():
    evening = Evening("single", "ABCDE")
    stayer, leaver = evening.names(evening.pair().tables[0].players)
    evening.drops(leaver)
    editing.give_bye(evening.event, evening.round, evening[stayer].id)
    assert evening.table_of(leaver) is None and len(evening.round.byes) == 2


@pytest.mark.parametrize("leaver", "ABCD")
def test_wrong_seeds_are_pointed_out_on_every_round_for_as_long_as_they_are_wrong(leaver):
    def warned():
        found = (" ".join(doubts(evening.event, number)) for number in (1, 2))
        return ["no longer give these seeds" in text for text in found]

    evening = in_name_order("ABCD")
    evening.pair()
    editing.pair_by_hand(evening.event, evening.round, evening["A"].id, evening["B"].id)
    evening.wins("A", "C")
    mistaken = evening.table_of("A")
    right, wrong = ("first", "second")[:: 1 if mistaken.points[0] else -1]
    rounds.start_cut(evening.event, 2)
    evening.wins("C")
    results.record(evening.event, mistaken.id, 0, wrong)
    assert warned() == [True, True]
    evening.drops(leaver)
    assert warned() == [True, True]
    results.record(evening.event, mistaken.id, 0, right)
    assert warned() == [False, False]


def test_someone_who_dropped_before_the_cut_casts_no_doubt_on_it_until_reinstated():
    evening = in_name_order("ABC")
    evening.drops("A")
    rounds.start_cut(evening.event, 2)
    evening.drops("A")
    assert seeding_doubt(evening.event) == ""
    evening.drops("A", dropped=False)
    assert "They now give A and B" in seeding_doubt(evening.event)


def test_whoever_drops_from_the_cut_is_not_paired_again():
    evening = in_name_order("ABCDEFGH")
    rounds.start_cut(evening.event, 8)
    evening.wins(*"ABCD")
    evening.drops("A")
    assert "next opponent will have a bye" in " ".join(doubts(evening.event, 1))
    evening.pair()
    assert (evening.meetings, evening.names(evening.round.byes)) == ("BC", ["D"])
    evening.wins("B")
    evening.drops("A", dropped=False)  # too late: the round has been paired
    assert sorted(evening.names(evening.pair().tables[0].players)) == ["B", "D"]
    evening.wins("D")
    assert (evening.champion, evening.order) == ("D", "DBACEFGH")


def test_a_finalist_who_drops_concedes_and_a_champion_who_drops_does_not():
    evening = in_name_order("ABCD")
    rounds.start_cut(evening.event, 4)
    evening.wins("A", "B")
    evening.drops("A", "B")
    with pytest.raises(InputError, match="Everyone left in the cut has dropped"):
        evening.pair()
    evening.drops("B", dropped=False)
    evening.pair()
    evening.drops("B")
    assert (evening.champion, evening.order) == ("B", "BACD")
    rounds.take_back(evening.event)
    assert evening.champion is None


@pytest.mark.parametrize("seed", range(60))
def test_a_cut_of_any_size_ends_with_one_champion_whoever_drops(seed):
    evening = Evening("single", 17, seed)
    rounds.start_cut(evening.event, 2 + seed % 15)
    evening.play_at_random()
    while not evening.champion:
        left = [p for p in cut.still_in(evening.event) if not evening.event.players[p].dropped]
        evening.drops(*evening.names(p for p in left[1:] if evening.rng.random() < 0.3))
        left = [p for p in left if not evening.event.players[p].dropped]
        paired = Counter(p for pairing in evening.pair().pairings for p in pairing.players)
        assert paired == Counter(left)
        evening.play_at_random()
        evening.event = Tournament.model_validate_json(evening.event.model_dump_json())
    assert len(evening.event.rounds) == (len(evening.event.seeds) - 1).bit_length()
    assert cut.champion(read(exported(evening.event))).name == evening.champion
