"""Cuts that were played elsewhere, from the files that Cobra and Aesop's Tables write."""

import json
import random

import pytest

from assistant.common.errors import InputError
from assistant.games.netrunner.tournament.exporting import always_be_running
from assistant.games.netrunner.tournament.importing import read_results
from assistant.tournament import cut, editing, results, rounds
from tests.helpers.needs import FIXTURES

NAMES = "ABCDEFGH"
# Each game is its winner and its loser. C loses first, and comes back to win both finals.
DOUBLE_TOP_FOUR = ["AD BC", "AB CD", "CB", "CA", "CA"]
SINGLE_TOP_EIGHT = ["HA BG FC DE", "DH FB", "FD"]


def read(document):
    return read_results(json.dumps(document).encode(), "results.json")


def order(tournament):
    return "".join(standing.player.name for standing in cut.placings(tournament))


def champion(tournament):
    return getattr(cut.champion(tournament), "name", None)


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
    ("played", "places", "alive"),
    [(2, "---D", "ABC"), (3, "--BD", "AC"), (4, "--BD", "AC"), (2, "ABCD", "ABC"), (2, "", "ABC")],
)
def test_an_unfinished_double_elimination_cut_has_no_champion(played, places, alive):
    tournament = read(event(4, DOUBLE_TOP_FOUR[:played], places))
    assert champion(tournament) is None
    assert "".join(tournament.players[p].name for p in cut.still_in(tournament)) == alive
    assert order(tournament).startswith(alive)
    assert cut.round_name(tournament, 3) == "Cut, round 2"
    with pytest.raises(InputError, match="double elimination"):
        rounds.pair_next(tournament, random.Random(0))
    identities = {player: {} for player in tournament.players}
    assert champion(read(always_be_running(tournament, identities))) is None


@pytest.mark.parametrize("places", ["CABD", ""])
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
        return [[cut.loser(game) for game in round_.tables] for round_ in tournament.cut_rounds]

    older = read(event(size, games, places, lambda *game: aesops_game(*game, first_number)))
    assert winners(older) == winners(read(event(size, games, places)))


def test_a_final_that_aesops_tables_gives_to_the_runner_unplayed_makes_no_champion():
    tournament = read(event(4, ["AD BC", "BA"], "CD", aesops_game))
    assert champion(tournament) is None and tournament.rounds[-1].unreported
    assert champion(read(event(4, ["AD BC", "BA"], "BACD", aesops_game))) == "B"


def test_an_imported_cut_is_doubted_only_after_a_correction():
    tournament = read(event(2, ["AC"], "AC"))  # B left before the cut, which no file says
    assert editing.seeding_doubt(tournament) == ""
    results.record(tournament, tournament.rounds[0].tables[0].id, 0, "second")
    assert "They now give B and C" in editing.seeding_doubt(tournament)
