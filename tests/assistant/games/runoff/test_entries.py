"""Titles, labels, lost scans and offline phones, mixed in whole games."""

import pytest

from benchmarks.runoff_entries import Game
from tests.helpers.runoff import Playing


@pytest.mark.parametrize("lost", [0, 0.2])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_each_entered_card_counts_once_and_no_hand_is_shown(seed, lost):
    game = Game(seed, lost)
    assert game.faults == set()
    assert {bool(copy.label) for copy in game.told.state.draws} == {True, False}


def test_settling_one_overdraft_does_not_hide_the_next():
    game = Playing()
    game.send("adjust", seat=1, counter="credits", by=-6)
    game.send("settle", finding=game.view()["findings"][0]["id"])
    game.send("adjust", seat=1, counter="credits", by=-1)
    assert [finding["settled"] for finding in game.view()["findings"]] == [True]
    for by in (2, -1):
        game.send("adjust", seat=1, counter="credits", by=by)
    assert [finding["settled"] for finding in game.view()["findings"]] == [False]
