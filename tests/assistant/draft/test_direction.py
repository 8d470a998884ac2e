"""A table that passes the wrong way, and a booster that nobody scanned, which looks the same."""

import json
import random

import pytest

from tests.helpers.drafting import Drafting, table_of
from tests.helpers.needs import FIXTURES


def shuffled(boosters=4, said=(), seats=4):
    """Packs that are handed out in any order."""
    draft = Drafting(seats, boosters, said, sides=["corp"])
    draft.lines[1:] = random.Random(1).sample(draft.lines[1:], len(draft.lines) - 1)
    return draft


def plays_backwards(draft, booster):
    for turn in range(1, 11):
        for seat in range(1, draft.seats + 1):
            draft.picks(seat, draft.due(seat, turn, booster + 1), booster)
            yield


def test_a_booster_whose_packs_were_passed_over_is_a_gap_at_every_moment():
    text = (FIXTURES / "faults" / "unscanned-booster.jsonl").read_text(encoding="utf-8")
    lines = [json.loads(line) for line in text.splitlines()]
    for moment in range(2, len(lines) + 1):
        report = table_of(lines[:moment]).state
        assert {finding.severity for finding in report.findings} <= {"gap"}, moment
    assert report.finished
    assert {finding.booster for finding in report.findings} == {2}


@pytest.mark.parametrize("said", [("seat",), ()])
def test_otherwise_the_host_is_asked_until_the_next_booster_agrees(said):
    draft = shuffled(said=said)
    draft.plays()
    draft.plays(booster=3)
    (asked,) = draft.view()["findings"]
    assert (asked["severity"], asked["in_question"]) == ("warning", True)
    assert "Is this really booster 3?" in asked["message"]
    draft.plays(booster=4)
    assert {severity for severity, _, _ in draft.findings} == {"gap"}
    assert draft.view()["status"] == "finished"


@pytest.mark.parametrize(
    ("state", "severities"), [("unscanned", {"gap"}), ("started", {"violation"})]
)
def test_the_hosts_answer_settles_which_it_was(state, severities):
    draft = shuffled()
    draft.plays(booster=2)
    draft.send(type="booster", booster=1, state=state)
    assert {severity for severity, _, _ in draft.findings} == severities


def test_a_booster_that_was_marked_as_started_may_still_go_unscanned():
    draft = shuffled()
    draft.send(type="booster", booster=1, state="started")
    draft.plays(booster=2)
    assert draft.pass_order == "unverified"


def test_a_wrong_direction_is_proved_once_no_booster_is_left_to_be_unscanned():
    draft = shuffled()
    draft.plays()
    list(plays_backwards(draft, 2))
    draft.plays(booster=3)
    draft.plays(booster=4)
    assert draft.findings == [("violation", "wrong-direction", [1, 2, 3, 4])]


@pytest.mark.parametrize("seats", range(4, 9))
@pytest.mark.parametrize("said", [("seat", "booster"), ("booster",), ()])
@pytest.mark.parametrize("seed", range(3))
def test_a_table_that_passes_the_wrong_way_is_never_given_another_cure(seats, said, seed):
    draft, rng = shuffled(said=said, seats=seats), random.Random(seed)
    for turn in range(1, 4):
        for seat in rng.sample(range(1, seats + 1), seats):
            draft.picks(seat, draft.due(seat, turn, booster=2))
            found = [f for f in draft.view()["findings"] if f["severity"] != "gap"]
            assert {finding["code"] for finding in found} <= {"wrong-direction"}
            assert not any("swap" in finding["advice"] for finding in found)
    assert [len(finding["seats"]) for finding in found] == [seats]
