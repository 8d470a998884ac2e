"""Whole drafts with no labels, played at random."""

import json

import pytest

from assistant.rules.audience import PUBLIC
from benchmarks import draft_mixed, draft_titles
from benchmarks.draft_simulation import play, seeded
from benchmarks.draft_titles import COMMUNITY, CUBES, HONEST, ORDER_FAULTS, Habits
from tests.helpers.drafting import table_of, told


@pytest.mark.parametrize("fault", [None, *ORDER_FAULTS])
def test_renaming_the_cards_changes_no_public_byte(fault):
    rng = seeded("renaming", fault)
    played = play(rng, 5, boosters=2, fault=fault)
    lines = draft_titles.record(played, rng, habits=Habits(lost=0.03, wrong=0.02, by_phone=True))
    text, renamed = json.dumps(lines), json.dumps(lines)
    for old, new in enumerate(rng.sample(range(400), 400)):
        renamed = renamed.replace(f'"card_0_{old}"', f'"other {new}"')
    assert "card_0" in text and "card_0" not in renamed
    for end in range(12, len(lines), 9):
        one, two = (table_of(json.loads(each)[:end]) for each in (text, renamed))
        assert told(one, PUBLIC) == told(two, PUBLIC)


@pytest.mark.parametrize("habits", HONEST.values(), ids=HONEST)
def test_no_honest_table_gets_a_violation(habits):
    assert draft_titles.honest(range(500, 504), habits, COMMUNITY, moments=3)["violation"] == 0


@pytest.mark.parametrize("fault", ORDER_FAULTS)
def test_with_every_pick_entered_a_fault_is_a_violation(fault):
    assert draft_titles.faulty(range(500, 520), fault, Habits(), COMMUNITY)["violation"] >= 19


def test_a_pack_that_only_resembles_the_one_in_play_accuses_nobody():
    habits = HONEST["3% lost, and outages"]
    assert not draft_titles.honest(range(20078, 20079), habits, CUBES["ten of each"])["violation"]


@pytest.mark.parametrize("seed", [1, 2, 3, 20077, 20090, 20093])
def test_a_pick_that_is_typed_shown_and_in_a_pile_counts_once(seed):
    result = draft_mixed.run(seed, lossy=seed > 2, repeats=True, every=40, bare=True)
    assert not result.wrong_pools and "violation" not in result.severities
