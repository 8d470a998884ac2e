"""Cards' turns on air, however quickly they are laid."""

import random
from itertools import pairwise

import pytest

from assistant.store.pop_ups import SLOTS, TURN_SECONDS, PopUps


def up(pop_ups, now, card_seconds=10):
    return [turn.card for turn in pop_ups.turns if turn.start <= now < turn.end(card_seconds)]


def laid(*moments, delay=1000):
    pop_ups = PopUps()
    for number, moment in enumerate(moments):
        pop_ups.add("abcdefghijklmnopqrstuvwxyz"[number], moment, delay)
    return pop_ups


def test_a_second_card_goes_up_at_once_and_a_third_waits():
    pop_ups = laid(0, 1, 2)
    assert ["".join(up(pop_ups, now)) for now in (0, 1, 2, 3, 4, 12.9, 13)] == [
        *("a", "ab", "ab", "bc", "c", "c", "")
    ]


def test_a_card_that_stays_until_the_next_gives_way_to_it():
    pop_ups = laid(0, 100)
    assert [up(pop_ups, now, card_seconds=0) for now in (99, 100)] == [["a"], ["b"]]


@pytest.mark.parametrize("seed", range(20))
def test_every_card_gets_its_turn_in_order_with_a_place_of_its_own(seed):
    rng = random.Random(seed)
    turns = laid(*sorted(rng.uniform(0, 50) for _ in range(20))).turns
    assert [turn.start for turn in turns] == sorted(turn.start for turn in turns)
    assert len(turns) == 20 and all(turn.end(10) >= turn.start + TURN_SECONDS for turn in turns)
    for slot in range(SLOTS):
        own = [turn for turn in turns if turn.slot == slot]
        assert all(one.end(10) <= later.start for one, later in pairwise(own))


def test_taking_a_card_off_brings_no_earlier_one_back():
    pop_ups = laid(0, 5)
    pop_ups.take_off({pop_ups.turns[1].id})
    assert up(pop_ups, 6) == []


def test_two_copies_laid_together_share_a_turn():
    pop_ups = laid(0)
    pop_ups.add("a", 1, 0)
    assert up(pop_ups, 1) == ["a"]


def test_turns_are_forgotten_only_once_the_delayed_stream_has_had_them():
    assert len(laid(0, 10, 100, delay=95).turns) == 3
    assert len(laid(0, 10, 100, delay=0).turns) == 2
