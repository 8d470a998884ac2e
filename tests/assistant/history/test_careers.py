"""What a tournament counts for, for each of its players."""

from pathlib import Path

import pytest

from assistant.games.netrunner import NETRUNNER
from assistant.history.careers import Record, finishes, games_played
from assistant.history.seasons import ranked
from assistant.tournament import results, roster, rounds
from assistant.tournament.cut import placings
from assistant.tournament.model import GameScore, Pairing
from tests.helpers.tournaments import RULES, Evening


def by_name(tournament):
    for player in tournament.players.values():
        player.player_id = player.name
    return {each.player_id: each for each in finishes(tournament, placings(tournament))}


def tally(finish):
    return finish.points, finish.games, finish.wins, finish.draws, finish.byes


def test_a_bye_gives_points_and_no_game_and_a_double_round_gives_two():
    night = Evening("double", "ABC")
    assert by_name(night.event) == {}
    (match,), (bye,) = night.pair().tables, night.names(night.round.byes)
    results.record(night.event, match.id, 0, "second")
    results.record(night.event, match.id, 1, "tie")
    first, second = night.names(match.players)
    assert {name: tally(finish) for name, finish in by_name(night.event).items()} == {
        first: (1, 2, 0, 1, 0),
        second: (4, 2, 1, 1, 0),
        bye: (6, 0, 0, 0, 1),
    }
    assert {finish.place for finish in by_name(night.event).values()} == {None}


def test_the_cut_gives_wins_and_places_but_no_points_and_a_drop_keeps_what_was_won():
    night = Evening("single", "ABCDE")
    roster.set_dropped(night.event, night["E"], True)
    one, other = (night.names(match.players) for match in night.pair().tables)
    night.wins(one[0], other[0])
    roster.set_dropped(night.event, night[one[0]], True)
    rounds.start_cut(night.event, 2)
    (underdog,) = set(night.names(night.event.seeds)) - {other[0]}
    night.wins(underdog)
    found = by_name(night.event)
    assert "E" not in found
    assert (found[underdog].place, *tally(found[underdog])) == (1, 0, 2, 1, 0, 0)
    assert (found[other[0]].place, *tally(found[other[0]])) == (2, 3, 2, 1, 0, 0)
    assert (found[one[0]].place, *tally(found[one[0]])) == (3, 3, 1, 1, 0, 0)


@pytest.mark.parametrize(
    ("games", "whole", "agreement", "played"),
    [
        ([(3, 0), None], None, None, [(3, 0)]),
        ([(0, 0), (0, 3)], None, None, [(0, 3)]),
        ([None, None], (2, 2), "intentional-draw", []),
        ([None, None], (0, 6), "two-for-one", [(0, 6)]),
        # As imported files give them:
        ([(3, 0), (0, 3)], None, "intentional-draw", []),
        ([(3, 0), (3, 0)], None, "two-for-one", [(6, 0)]),
        ([None, None], (6, 0), None, [(3, 0), (3, 0)]),
        ([None, None], (3, 3), None, [(3, 0), (0, 3)]),
        ([None, None], (1, 4), None, [(0, 3), (1, 1)]),
        ([None, None], (5, 0), None, [(5, 0)]),
    ],
)
def test_the_games_of_a_double_round(games, whole, agreement, played):
    scores = [GameScore(points=points) for points in games]
    match = Pairing(id=1, table=1, players=[1, 2], games=scores, whole=whole, agreement=agreement)
    assert games_played(match, RULES["double"]) == played


@pytest.mark.parametrize("style", RULES)
def test_without_a_cut_points_are_those_of_the_wins_draws_and_byes(style):
    night, rules = Evening(style, 8 if style == "half" else 7), RULES[style]
    for _ in range(3):
        night.pair()
        night.play_at_random()
    for each in by_name(night.event).values():
        won = each.wins + each.byes * rules.games
        assert each.points == won * rules.win + each.draws * rules.tie


@pytest.mark.parametrize("path", sorted(Path("fixtures/tournaments").glob("*.json")), ids=str)
def test_an_imported_tournament_has_a_loser_for_each_winner(path):
    found = by_name(NETRUNNER.tournaments.read_results(path.read_bytes(), path.name)).values()
    wins = sum(each.wins for each in found)
    assert wins == sum(each.games - each.wins - each.draws for each in found) > 0


def test_a_season_goes_by_points_then_events_won_then_wins_and_then_shares_places():
    records = {
        "Zoe": Record(points=9, wins=2),
        "Émile": Record(points=9, wins=2),
        "Ada": Record(points=8, event_wins=3, wins=9),
        "Bo": Record(points=9, wins=3),
        "Cy": Record(points=9, event_wins=1),
    }
    table = ranked((name, name, record) for name, record in records.items())
    assert [f"{x.place} {x.name}" for x in table] == ["1 Cy", "2 Bo", "3 Émile", "3 Zoe", "5 Ada"]
