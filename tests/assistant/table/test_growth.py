"""Ten times the work takes about ten times the function calls."""

from functools import partial

import pytest

from benchmarks.growth import calls, crowded_game, long_game, long_list


@pytest.mark.parametrize(
    ("prepare", "size"),
    [
        (long_game, 200),
        (crowded_game, 200),
        (partial(crowded_game, effects="full"), 200),
        (long_list, 65),
    ],
)
def test_the_cost_grows_no_faster_than_the_work(prepare, size):
    assert calls(prepare(10 * size)) < 10.5 * calls(prepare(size))
