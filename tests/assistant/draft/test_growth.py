"""Work is counted in function calls, which are the same on every machine."""

import random

import pytest

from assistant.draft import proof
from assistant.rules.audience import PUBLIC
from assistant.table.table import Table
from benchmarks import draft_simulation
from benchmarks.growth import calls
from tests.helpers.drafting import table_of


def as_played(lines, rng):
    return lines


def from_random_seats(lines, rng):
    seats = len(lines[0]["seats"])
    return [x | {"seat": rng.randint(1, seats)} if x["type"] == "pick" else x for x in lines]


def with_one_pack_registered(lines, rng):
    return [*lines[:2], *(line for line in lines if line["type"] == "pick")]


def calls_an_event(change, seats, boosters, size):
    rng = random.Random(1)
    lines = draft_simulation.record(draft_simulation.play(rng, seats, boosters, size), rng)
    lines[0]["settings"] |= {"boosters": boosters // 2, "pack_size": size}
    table = table_of(change(lines, rng))

    def check():
        proof.explain.cache_clear()
        return Table(table.line, table.events).view(PUBLIC)

    return calls(check) / len(table.events)


@pytest.mark.parametrize("change", [as_played, from_random_seats, with_one_pack_registered])
def test_checking_ten_thousand_picks_is_about_ten_times_the_work_of_a_thousand(change):
    assert calls_an_event(change, 12, 24, 35) < 1.25 * calls_an_event(change, 8, 12, 10)
