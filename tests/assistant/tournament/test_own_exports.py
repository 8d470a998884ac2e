"""A results file that Tableside wrote, imported again."""

import random

import pytest

from assistant.common.errors import InputError
from assistant.games.netrunner.tournament.styles import STYLES
from assistant.tournament import results, rounds
from assistant.tournament.standings import standings
from tests.helpers.tournaments import Evening, exported, read


def evening_of(style, players, seed=0):
    evening = Evening("half" if style == "half-draft" else "single", players, seed)
    evening.event.rules = STYLES[style].rules
    return evening


def figures(event):
    return [(s.player.name, s.player.side, s.points, s.sos, s.esos) for s in standings(event)]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("style", STYLES)
def test_it_has_its_style_and_its_standings_after_every_round(style, seed):
    evening = evening_of(style, 8, seed)
    for _ in range(rounds.planned_rounds(evening.event)):
        evening.pair()
        evening.play_at_random()
        again = read(exported(evening.event))
        assert figures(again) == figures(evening.event)
        assert again.rules == evening.event.rules


@pytest.mark.parametrize("style", STYLES)
def test_it_has_its_style_before_the_first_round(style):
    assert read(exported(evening_of(style, 8).event)).rules == STYLES[style].rules


def test_two_games_that_gave_three_points_in_all_are_still_two_games():
    evening = evening_of("double-sided", "AB")
    (table,) = evening.pair().tables
    results.record(evening.event, table.id, 0, "first")
    results.record(evening.event, table.id, 1, "neither")
    (again,) = read(exported(evening.event)).rounds[0].tables
    assert [game.points for game in again.games] == [(3, 0), (0, 0)]


def test_a_half_draft_goes_on_to_a_final_of_the_top_corp_and_the_top_runner():
    evening = evening_of("half-draft", "ABCD")
    evening.pair()
    evening.wins("A", "C")
    evening.event = read(exported(evening.event))
    rounds.start_cut(evening.event, 2)
    (final,) = evening.round.tables
    assert [evening.event.players[player].side for player in final.players] == ["corp", "runner"]


@pytest.mark.parametrize(
    ("edit", "cause"), [({"style": "ladder"}, "ladder"), ({"sides": {"1": "judge"}}, "sides")]
)
def test_an_unknown_style_or_side_is_refused_by_name(edit, cause):
    document = exported(evening_of("half-draft", 2).event)
    document["tableside"] |= edit
    with pytest.raises(InputError, match=cause):
        read(document)


@pytest.mark.parametrize("players", [5, 6, 8])
@pytest.mark.parametrize("style", ["single-sided-round-robin", "double-sided-round-robin"])
def test_a_round_robin_keeps_to_its_schedule(style, players):
    def paired(event):
        rounds.pair_next(event, random.Random(0))
        return [[event.players[p].name for p in table.players] for table in event.rounds[-1].tables]

    evening = evening_of(style, players)
    for _ in range(rounds.planned_rounds(evening.event)):
        assert paired(read(exported(evening.event))) == paired(evening.event)
        evening.play_at_random()


def test_a_half_draft_plays_on_with_nobody_meeting_twice():
    evening = evening_of("half-draft", 8)
    for _ in range(3):
        evening.pair()
        evening.play_at_random()
        evening.event = read(exported(evening.event))
    met = {frozenset(table.players) for round_ in evening.event.rounds for table in round_.tables}
    assert len(met) == 12
