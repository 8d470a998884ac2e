"""Seeded drafts of 4 to 8 seats. `benchmarks.draft_checker` runs many more."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.draft.entry import pick_event
from assistant.rules.audience import JUDGE, PUBLIC
from assistant.table.table import Table, parse_event
from benchmarks import draft_mixed
from benchmarks.draft_simulation import FAULTS, REGISTRATIONS, hosts_answer, play, record, seeded
from tests.helpers.drafting import Drafting, table_of

SEATS = range(4, 9)


def violations(lines):
    return [f for f in table_of(lines).state.findings if f.severity == "violation"]


@pytest.mark.parametrize("scanning", ["picks", "rows", "piles"])
@pytest.mark.parametrize("registration", REGISTRATIONS)
@pytest.mark.parametrize("lost", [0.03, 0.25])
def test_no_honest_draft_gets_a_violation_when_scans_are_lost(scanning, registration, lost):
    for seats in SEATS:
        rng = seeded("honest", scanning, registration, lost, seats)
        lines = record(play(rng, seats), rng, registration, scanning, lost)
        for moment in (*rng.sample(range(2, len(lines)), 3), len(lines)):
            assert violations(lines[:moment]) == []


@pytest.mark.parametrize("seed", range(1, 5))
def test_titles_labels_and_offline_phones_give_no_warning_at_any_moment(seed):
    assert draft_mixed.run(seed, lossy=False, repeats=False) == draft_mixed.Result()


@pytest.mark.parametrize("seed", range(1, 5))
@pytest.mark.parametrize(("lossy", "repeats"), [(True, False), (False, True), (True, True)])
def test_every_entered_pick_counts_once_and_nobody_is_accused(seed, lossy, repeats):
    result = draft_mixed.run(seed, lossy, repeats, every=5)
    assert (result.wrong_pools, "violation" in result.severities) == (0, False)


def test_a_title_that_fits_a_turn_by_chance_does_not_merge_two_copies():
    # The host types for an offline phone, which shifts its queue onto a turn that held a copy.
    assert draft_mixed.run(1053, lossy=False, repeats=True, every=50).wrong_pools == 0


def test_a_pile_does_not_take_in_a_copy_typed_in_the_booster_before():
    assert draft_mixed.run(2098, lossy=False, repeats=True, every=50).wrong_pools == 0


def test_a_piles_label_is_asked_about_with_the_pick_typed_before_it():
    assert draft_mixed.run(2008, lossy=True, repeats=True, every=50).wrong_pools == 0


def test_a_second_copy_from_a_pack_of_unknown_opener_is_not_taken_for_a_late_scan():
    assert draft_mixed.run(6166, lossy=False, repeats=False, every=10) == draft_mixed.Result()


def test_a_phones_queue_is_not_reordered_around_what_the_host_typed_for_it():
    assert "violation" not in draft_mixed.run(8225, lossy=True, repeats=True, every=5).severities


def test_two_copies_are_not_merged_on_a_guess_at_who_opened_a_pack():
    assert draft_mixed.run(9215, lossy=True, repeats=True, every=50).wrong_pools == 0


@pytest.mark.parametrize("seed", [1000, 1063, 1166, 2154])
def test_a_repeated_entry_that_fits_the_gap_of_a_lost_scan_is_still_asked_about(seed):
    assert draft_mixed.run(seed, lossy=True, repeats=True, every=50).wrong_pools == 0


@pytest.mark.parametrize("registration", REGISTRATIONS)
def test_a_fully_scanned_honest_draft_never_has_a_finding(registration):
    rng = seeded("clean", registration)
    lines = record(play(rng, 5, boosters=3), rng, registration)
    for moment in range(17, len(lines) + 1):
        report = table_of(lines[:moment]).state
        assert (report.findings, report.pass_order) == ([], "verified")


@pytest.mark.parametrize("scanning", ["picks", "rows"])
@pytest.mark.parametrize("registration", ["seat", "nothing"])
def test_seats_that_skip_a_boosters_scans_get_nobody_accused(scanning, registration):
    for seed in range(15):
        rng = seeded("silent", scanning, registration, seed)
        played = play(rng, seats := rng.choice(SEATS))
        silent = {b: rng.sample(range(1, seats + 1), rng.randrange(seats)) for b in range(1, 9)}
        played.picks = [pick for pick in played.picks if pick[1] not in silent[pick[0]]]
        assert violations(record(played, rng, registration, scanning, lost=0.03)) == []


@pytest.mark.parametrize("registration", REGISTRATIONS)
@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_is_a_violation_by_the_end_of_its_booster(fault, registration):
    for seats in SEATS:
        rng = seeded(fault, registration, seats)
        played = play(rng, seats, fault=fault)
        lines = record(played, rng, registration, until=played.faulty_booster)
        (found,) = violations(lines + hosts_answer(played, fault, registration))
        assert found.code == FAULTS[fault]
        assert played.culprit in found.seats


@pytest.mark.parametrize("registration", REGISTRATIONS)
@pytest.mark.parametrize("fault", FAULTS)
def test_rows_prove_each_fault_unless_a_badly_laid_row_would_look_the_same(fault, registration):
    for seats in SEATS:
        rng = seeded("rows", fault, registration, seats)
        played = play(rng, seats, fault=fault)
        booster = played.faulty_booster
        lines = record(played, rng, registration, "rows", until=booster)
        report = table_of(lines + hosts_answer(played, fault, registration)).state
        if report.pass_order != "violated":
            assert {finding.code for finding in report.findings} == {"row-out-of-order"}
            assert packs_picked_from(played, booster) == packs_picked_from(
                play(rng, seats), booster
            )


def through_a_camera(lines, then):
    """Each pick goes by way of the code that decides whether it was only scanned late."""
    table = table_of([line for line in lines if line["type"] != "pick"])
    for line in lines:
        if line["type"] == "pick":
            event = pick_event(table.state, line["seat"], line["label"])
            table = Table(table.header, [*table.events, event])
    answers = [parse_event(table.header, raw, len(table.events) + 1) for raw in then]
    return Table(table.header, [*table.events, *answers]).state


@pytest.mark.parametrize("fault", FAULTS)
def test_no_fault_passes_for_a_late_scan_under_the_camera(fault):
    for seats in SEATS:
        rng = seeded("camera", fault, seats)
        played = play(rng, seats, boosters=2, fault=fault)
        lines = record(played, rng, "nothing", until=played.faulty_booster)
        report = through_a_camera(lines, then=hosts_answer(played, fault, "nothing"))
        codes = {finding.code for finding in report.findings}
        assert report.pass_order == "violated" or codes == {"out-of-turn"}


def packs_picked_from(played, booster):
    return sorted(
        (seat, label.partition("c")[0]) for b, seat, label in played.picks if b == booster
    )


seats, numbers = st.integers(1, 4), st.integers(1, 8)
labels = st.sampled_from([*Drafting(size=3).lines[0]["labels"], "unknown"])
events = st.one_of(
    st.fixed_dictionaries(
        {"type": st.just("pick"), "seat": seats, "label": labels},
        optional={"maybe_late": st.booleans(), "own": st.booleans()},
    ),
    st.fixed_dictionaries(
        {"type": st.just("pick"), "seat": seats, "card": labels.map("card_{}".format)},
        optional={"maybe_late": st.booleans(), "own": st.booleans()},
    ),
    st.fixed_dictionaries(
        {
            "type": st.just("pile"),
            "seat": seats,
            "labels": st.lists(labels),
            "ordered": st.booleans(),
        }
    ),
    st.fixed_dictionaries(
        {"type": st.just("pack"), "labels": st.lists(labels, max_size=6)},
        optional={"seat": seats, "booster": numbers, "side": st.sampled_from(["corp", "runner"])},
    ),
    st.fixed_dictionaries({"type": st.just("packup"), "labels": st.lists(labels, max_size=3)}),
    st.fixed_dictionaries(
        {
            "type": st.just("booster"),
            "booster": numbers,
            "state": st.sampled_from(["started", "ended", "unscanned"]),
        }
    ),
)
saids = st.sampled_from([None, (), ("seat",), ("seat", "booster")])


@settings(max_examples=300, deadline=None, derandomize=True)
@given(saids, st.lists(events, min_size=1, max_size=40), st.data())
def test_any_events_apply_and_voiding_one_equals_never_sending_it(said, sent, data):
    start = Drafting(size=3, said=said).lines
    index = data.draw(st.integers(0, len(sent) - 1))
    voided = [*start, *sent, {"type": "void", "event": len(start) + index}]
    never_sent = [*start, *sent[:index], *sent[index + 1 :]]
    for audience in (JUDGE, PUBLIC):
        assert table_of(voided).view(audience) == table_of(never_sent).view(audience)
