"""Cuts that were played elsewhere, from the files that Cobra and Aesop's Tables write."""

import random

import pytest

from assistant.common.errors import InputError
from assistant.games.netrunner.tournament.importing import read_results
from assistant.tournament import cut, results, rounds
from assistant.tournament.cut import corrections
from assistant.tournament.doubts import doubts, seeding_doubt
from tests.helpers.needs import FIXTURES
from tests.helpers.tournaments import exported, read

NAMES = "ABCDEFGH"
# Each game is its winner and its loser. C loses first, and comes back to win both finals.
DOUBLE_TOP_FOUR = ["AD BC", "AB CD", "CB", "CA", "CA"]
SINGLE_TOP_EIGHT = ["HA BG FC DE", "DH FB", "FD"]


def order(tournament):
    return "".join(standing.player.name for standing in cut.placings(tournament))


def champion(tournament):
    return getattr(cut.champion(tournament), "name", None)


def paired_next(tournament):
    rounds.pair_next(tournament, random.Random(0))
    tables = (game.players for game in tournament.rounds[-1].tables)
    return " ".join("".join(sorted(tournament.players[p].name for p in each)) for each in tables)


def number(name):
    return NAMES.index(name) + 1


def cobra_game(winner, loser, played=True):
    one, other = ({"id": number(name), "winner": None} for name in (winner, loser))
    if played:
        one["winner"], other["winner"] = True, False
    return {"player1": one, "player2": other, "eliminationGame": True}


def aesops_game(winner, loser, first_number=0):
    """The better seed is the Corp. `first_number` shifts the ids, as in the earliest files."""
    corp, runner = sorted(map(number, (winner, loser)))
    won, lost = (number(name) + first_number for name in (winner, loser))
    return {"corpPlayer": corp, "runnerPlayer": runner, "winner_id": won, "loser_id": lost}


def event(size, cut_rounds, places="", game=cobra_game):
    """A, B, C and D have won the Swiss round. A "-" is a place that nobody has taken yet."""
    swiss = [
        {
            "player1": {"id": n, "role": "corp", "combinedScore": 3},
            "player2": {"id": n + 4, "role": "runner", "combinedScore": 0},
        }
        for n in range(1, 5)
    ]
    return {
        "cutToTop": size,
        "preliminaryRounds": 1,
        "players": [{"id": number(n), "name": n, "rank": number(n)} for n in NAMES],
        "eliminationPlayers": [
            {"rank": rank} | ({} if name == "-" else {"id": number(name), "seed": number(name)})
            for rank, name in enumerate(places, 1)
        ],
        "rounds": [swiss, *([game(*each) for each in games.split()] for games in cut_rounds)],
    }


@pytest.mark.parametrize(
    ("played", "places", "alive", "next_game"),
    [
        (2, "---D", "ABC", "BC"),
        (3, "--BD", "AC", "AC"),
        (4, "--BD", "AC", "AC"),
        (2, "ABCD", "ABC", "BC"),
        (2, "", "ABC", "BC"),
    ],
)
def test_an_unfinished_double_elimination_cut_goes_on(played, places, alive, next_game):
    tournament = read(event(4, DOUBLE_TOP_FOUR[:played], places))
    assert champion(tournament) is None
    assert "".join(tournament.players[p].name for p in cut.still_in(tournament)) == alive
    assert order(tournament).startswith(alive)
    assert cut.round_name(tournament, 3) == "Cut, round 2"
    assert champion(read(exported(tournament))) is None
    assert paired_next(tournament) == next_game


@pytest.mark.parametrize("places", ["CABD", "", "DCBA"])
def test_a_finished_double_elimination_cut_has_its_champion(places):
    tournament = read(event(4, DOUBLE_TOP_FOUR, places))
    assert (champion(tournament), order(tournament)) == ("C", "CABDEFGH")


def test_the_last_game_of_double_elimination_can_be_recorded_here():
    document = event(4, DOUBLE_TOP_FOUR[:3], "--BD")
    document["rounds"].append([cobra_game("A", "C", played=False)])
    tournament = read(document)
    final = tournament.rounds[-1].tables[0]
    results.record(tournament, final.id, 0, "second")
    assert champion(tournament) is None  # that is A's first loss
    results.record(tournament, final.id, 0, "first")
    assert order(tournament)[:4] == "ACBD" and champion(tournament) == "A"


def test_a_second_final_that_was_paired_and_not_needed_is_left_out():
    document = event(4, [*DOUBLE_TOP_FOUR[:3], "AC"], "ACBD")
    document["rounds"].append([cobra_game("A", "C", played=False)])
    tournament = read(document)
    assert (champion(tournament), tournament.rounds[-1].unreported) == ("A", [])


def test_the_top_seed_of_three_is_still_in_while_the_others_play():
    tournament = read(event(3, ["CB"], "--B"))
    assert champion(tournament) is None
    rounds.pair_next(tournament, random.Random(0))
    (final,) = tournament.rounds[-1].tables
    assert sorted(tournament.players[p].name for p in final.players) == ["A", "C"]


def test_an_early_file_of_aesops_tables_keeps_its_cut():
    tournament = read_results((FIXTURES / "faults/cut-winner-id.json").read_bytes(), "early.json")
    assert order(tournament).replace("Player ", "") == "BACD"
    assert champion(tournament) == "Player B"
    assert tournament.rounds[-1].tables[0].points == (0, 3)


@pytest.mark.parametrize("first_number", [0, 1, 50, 97])
@pytest.mark.parametrize(
    ("size", "games", "places"),
    [(4, DOUBLE_TOP_FOUR, "CABD"), (8, SINGLE_TOP_EIGHT, "FDBHACEG"), (4, ["AD CB"], "BD")],
)
def test_every_game_has_its_winner_however_aesops_tables_numbered_the_cut(
    first_number, size, games, places
):
    def winners(tournament):
        return [[game.loser for game in round_.tables] for round_ in tournament.cut_rounds]

    older = read(event(size, games, places, lambda *game: aesops_game(*game, first_number)))
    assert winners(older) == winners(read(event(size, games, places)))


def test_a_final_that_aesops_tables_gives_to_the_runner_unplayed_makes_no_champion():
    tournament = read(event(4, ["AD BC", "BA"], "CD", aesops_game))
    assert champion(tournament) is None and tournament.rounds[-1].unreported
    assert champion(read(event(4, ["AD BC", "BA"], "BACD", aesops_game))) == "B"


def test_an_imported_cut_is_doubted_only_after_a_correction():
    tournament = read(event(2, ["AC"], "AC"))  # B left before the cut, which no file says
    assert seeding_doubt(tournament) == ""
    results.record(tournament, tournament.rounds[0].tables[0].id, 0, "second")
    assert "They now give B and C" in seeding_doubt(tournament)


@pytest.mark.parametrize(("system", "next_games"), [("single", "AB"), ("double", "AB CD")])
def test_a_top_four_that_could_be_either_system_is_asked_about(system, next_games):
    tournament = read(event(4, ["AD BC"], "----") | {"uploadedFrom": "Cobra"})
    with pytest.raises(InputError, match="single or double"):
        paired_next(tournament)
    assert read(exported(tournament)).elimination is None
    rounds.set_elimination(tournament, system)
    assert paired_next(tournament) == next_games


@pytest.mark.parametrize(
    ("size", "games", "places", "next_games"),
    [
        (4, "AD BC", "--CD", "AB"),
        (8, "HA BG CF DE", "--------", "BH CD"),
        (8, "HA DE BG CF", "--------", "DH BC AE FG"),
    ],
)
def test_cobras_first_round_can_tell_the_system(size, games, places, next_games):
    assert paired_next(read(event(size, [games], places) | {"uploadedFrom": "Cobra"})) == next_games


def test_a_bracket_that_is_crossed_otherwise_goes_on_and_ends():
    games = ["AH DE BG CF", "AD BC EH FG", "AB DE CF"]  # Cobra would have C meet E
    tournament = read(event(8, games))
    assert paired_next(tournament) == "CD"
    tournament = read(event(8, [*games, "DC", "DB", "AD"]))
    assert (champion(tournament), order(tournament)) == ("A", "ADBCEFGH")


def test_a_cut_that_fits_no_bracket_has_its_places_but_is_not_paired():
    assert order(read(event(4, ["DC", "DB", "DA", "AD"])))[:4] == "ADBC"
    with pytest.raises(InputError, match="fit none"):
        paired_next(read(event(4, ["AD BC", "CA"])))


def test_both_finals_may_be_in_one_round_of_the_file():
    tournament = read(event(4, [*DOUBLE_TOP_FOUR[:3], "CA AC"]))
    assert (champion(tournament), order(tournament)[:4]) == ("A", "ACBD")
    assert [cut.round_name(tournament, n) for n in (5, 6)] == ["Final", "Second final"]


@pytest.mark.parametrize("last", ["AC", "CA"])
def test_a_needless_second_final_that_has_a_result_counts_as_in_cobra(last):
    assert champion(read(event(4, [*DOUBLE_TOP_FOUR[:3], "AC", last]))) == last[0]


def test_a_seat_that_awaits_its_opponent_is_no_bye():
    document = event(3, [], "---")
    waiting = {"player1": {"id": 1}, "player2": {"id": None}, "eliminationGame": True}
    document["rounds"] += [[cobra_game("B", "C", played=False)], [waiting]]
    tournament = read(document)
    assert len(cut.still_in(tournament)) == 3 and not any(r.byes for r in tournament.rounds)


def test_a_bye_in_another_programs_cut_means_that_the_opponent_left():
    document = event(4, ["AD BC"])
    document["rounds"].append([cobra_game("B", "A") | {"player2": None}])
    assert (champion(read(document)), order(read(document))[:4]) == ("B", "BACD")


def test_the_seeds_that_a_file_gives_outrank_the_swiss_order():
    document = event(4, ["BC AD"], "--DC")
    document["eliminationPlayers"][2]["seed"], document["eliminationPlayers"][3]["seed"] = 3, 4
    assert order(read(document))[:4] == "ABDC"


def test_someone_who_sat_out_the_last_swiss_round_is_not_dropped_from_the_cut():
    document = event(4, DOUBLE_TOP_FOUR[:2])
    document["rounds"].insert(1, document["rounds"][0][:2])
    assert paired_next(read(document | {"preliminaryRounds": 2})) == "BC"


def test_the_files_places_stand_where_its_games_do_not_tell():
    assert (champion(read(event(4, [], "CABD"))), champion(read(event(4, [], "ABCD")))) == (
        "C",
        None,
    )
    only_seeded = event(2, [], "BA")
    only_seeded["eliminationPlayers"] = [{"id": 3 - n, "rank": n, "seed": n} for n in (1, 2)]
    assert champion(read(only_seeded)) is None
    document = event(4, ["AD BC", "BA"], "BACD")
    document["rounds"][1][0] = cobra_game("A", "D", played=False)
    assert (champion(read(document)), order(read(document))[:4]) == ("B", "BACD")


@pytest.mark.parametrize(
    ("size", "games"),
    [
        (4, DOUBLE_TOP_FOUR),
        (8, SINGLE_TOP_EIGHT),  # which was not reseeded
        (8, ["AH DE BG CF", "AD BC EH FG", "AB DE CF", "DC", "DB", "AD"]),
    ],
)
def test_any_result_of_an_imported_cut_can_be_changed_and_changed_back(size, games):
    tournament = read(event(size, games))
    before = tournament.model_copy(deep=True)
    for game in (game for round_ in before.cut_rounds for game in round_.tables):
        for outcome in ("second", "first"):  # the file names each winner first
            corrections.record(tournament, game.id, outcome, now=0)
            assert tournament.elimination == before.elimination
        assert tournament.rounds == before.rounds


def test_a_winner_that_the_file_lacks_can_be_filled_in():
    document = event(4, DOUBLE_TOP_FOUR[:3])
    document["rounds"][1][0] = cobra_game("A", "D", played=False)
    tournament = read(document)
    assert corrections.record(tournament, tournament.rounds[1].tables[0].id, "first", 0) == []
    assert paired_next(tournament) == "AC"


def test_games_that_a_file_lists_one_a_round_still_tie_by_seed():
    games = ["AH", "DE", "BG", "CF", "AD", "BC", "EH", "FG", "AB", "EC", "FD", "EF", "BE", "AB"]
    assert order(read(event(8, games))) == "ABEFCDGH"


def test_the_host_is_told_when_the_file_leaves_open_who_rests():
    assert "who skips" not in " ".join(doubts(read(event(3, ["BC"])), 2))
    assert "It is taken to be A. If not" in " ".join(doubts(read(event(3, ["CD"])), 2))


def test_the_winner_of_a_game_for_third_place_is_below_the_beaten_finalist():
    assert order(read(event(4, ["DA BC", "BD AC"])))[:4] == "BDAC"


def test_with_neither_seeds_nor_ranks_the_swiss_games_give_the_seeds():
    document = event(4, ["AF BC", "AB"])  # F lost its Swiss game, and C won its own
    document["players"] = [player | {"rank": None} for player in reversed(document["players"])]
    assert order(read(document))[:4] == "ABCF"
