import pytest

from assistant.draft import entry
from tests.helpers.drafting import Drafting


def test_an_honest_draft_is_verified():
    draft = Drafting(seats=8, boosters=8)
    for booster in range(1, 9):
        draft.plays(booster=booster)
    view = draft.view()
    assert (view["pass_order"], view["status"], view["findings"]) == ("verified", "finished", [])
    assert [seat["picks"] for seat in view["seats"]] == [80] * 8


def test_boosters_go_left_right_left_right_for_each_side():
    draft, seen = Drafting(boosters=8), []
    for booster in range(1, 9):
        view = draft.view()
        seen.append(
            (view["booster"], view["side"], view["direction"], view["seats"][0]["passes_to"])
        )
        draft.plays(booster=booster)
    ways = [("left", 2), ("right", 4)] * 4
    assert seen == [(n + 1, "corp" if n < 4 else "runner", *ways[n]) for n in range(8)]


def test_a_one_sided_pod_ends_after_four_boosters():
    draft = Drafting(boosters=4, sides=["runner"])
    for booster in range(1, 5):
        draft.plays(booster=booster)
    assert (draft.view()["status"], draft.view()["side"]) == ("finished", "runner")


def test_a_wrong_direction_is_a_warning_at_once_and_a_violation_once_proved():
    draft = Drafting(seats=8)
    draft.plays(1)
    draft.picks(seat=2, opener=3)
    assert draft.findings == [("warning", "wrong-direction", [2, 3])]
    finding = draft.view()["findings"][0]
    assert "C (seat 3) passed right, to B (seat 2)" in finding["message"]
    assert "hands the pack to D (seat 4)" in finding["advice"]
    draft.picks(seat=2, opener=1)
    draft.picks(seat=2, opener=8)
    assert draft.findings == [("violation", "wrong-direction", [2, 3])]
    assert draft.pass_order == "violated"


def test_undoing_the_pick_clears_the_finding_and_undoing_that_brings_it_back(draft):
    draft.plays(1)
    clean = draft.view()
    void = draft.undo(draft.picks(seat=2, opener=3))
    assert draft.view() == clean
    draft.undo(void)
    assert draft.findings == [("warning", "wrong-direction", [2, 3])]


def test_once_a_pack_has_moved_on_no_single_undo_is_offered(draft):
    draft.plays(1)
    wrong = draft.picks(seat=2, opener=3)
    assert draft.report.findings[0].event == wrong
    draft.picks(seat=3, opener=3)
    assert draft.report.findings[0].event is None


def test_a_whole_table_passing_the_wrong_way_is_one_finding(draft):
    for turn in range(1, 11):
        for seat in range(1, 5):
            draft.picks(seat, draft.due(seat, turn, booster=2))
    assert draft.findings == [("violation", "wrong-direction", [1, 2, 3, 4])]


def test_two_cards_from_one_pack(draft):
    draft.plays(1)
    draft.picks(seat=3, opener=3)
    assert draft.findings == [("warning", "double-pick", [3])]
    assert draft.view()["seats"][2]["picks"] == 2


def test_a_pack_that_jumps_a_seat(draft):
    draft.plays(1)
    draft.picks(seat=3, opener=1)
    draft.picks(seat=3, opener=2)
    assert draft.findings == [("warning", "skipped-seat", [2, 3])]


def test_crossed_packs(draft):
    draft.plays(1)
    draft.picks(seat=2, opener=1)
    draft.picks(seat=3, opener=1)
    draft.picks(seat=3, opener=2)
    assert draft.findings == [("warning", "crossed-packs", [2, 3])]


def test_a_card_taken_twice(draft):
    draft.plays(1)
    draft.send(type="pick", seat=2, label="b1s1c9")
    assert draft.findings == [("violation", "taken-twice", [1, 2])]


def test_a_card_shown_twice_by_its_owner_counts_once(draft):
    draft.plays(1, 2)
    before = draft.view()
    draft.send(type="pick", seat=1, label="b1s1c9")
    assert draft.view() == before


@pytest.mark.parametrize("label", ["spare", "never printed"])
def test_a_card_from_no_pack(draft, label):
    draft.plays(1)
    draft.send(type="pick", seat=2, label=label)
    assert draft.findings == [("violation", "not-in-pack", [2])]


def test_a_card_that_registration_missed_is_no_violation(draft):
    draft.lines[1]["labels"].remove("b1s1c8")
    draft.plays()
    assert draft.findings == [("gap", "unregistered-card", [2])]


@pytest.mark.parametrize(("scanned", "booster"), [((), 2), ((1,), 3)])
def test_such_a_card_after_an_unscanned_booster_is_no_violation(scanned, booster):
    draft, label = Drafting(boosters=4), f"b{booster}s1c8"
    next(line for line in draft.lines[1:] if label in line["labels"])["labels"].remove(label)
    for each in scanned:
        draft.plays(booster=each)
    draft.send(type="pick", seat=1, label=label)
    assert draft.findings == [("gap", "unregistered-card", [1])]


def test_a_pick_from_a_booster_that_nobody_registered_is_no_violation():
    draft = Drafting()
    del draft.lines[5:]
    draft.plays(unscanned=[(1, 10)])
    draft.plays(1, 2, booster=2)
    assert "violation" not in [severity for severity, _, _ in draft.findings]


@pytest.mark.parametrize("said", [("seat", "booster"), ("seat",), ()])
def test_a_booster_opened_early(said):
    draft = Drafting(said=said)
    draft.plays(*range(1, 9))
    draft.picks(seat=3, opener=3, booster=2)
    draft.plays(9, 10)
    assert draft.findings == [("violation", "opened-early", [3])]


def test_a_fast_seat_may_open_its_next_pack_once_its_own_booster_is_done(draft):
    draft.plays(*range(1, 10))
    draft.picks(seat=1, opener=draft.due(1, 10))
    draft.picks(seat=1, opener=1, booster=2)
    assert (draft.findings, draft.view()["booster"]) == ([], 1)


def test_a_lost_scan_is_a_gap_and_rules_out_verified(draft):
    draft.plays(unscanned=[(2, 4)])
    assert draft.findings == [("gap", "missed-scan", [2])]
    assert "pick 4" in draft.view()["findings"][0]["message"]
    assert draft.pass_order == "unverified"


def test_scanning_after_passing_is_no_fault(draft):
    draft.picks(seat=2, opener=2)
    draft.picks(seat=2, opener=1)
    draft.picks(seat=1, opener=1)
    assert draft.findings == []


@pytest.mark.parametrize("turn", [1, 4, 10])
def test_a_missed_pick_can_be_added_at_any_time(draft, turn):
    (lost,) = draft.plays(unscanned=[(2, turn)])
    draft.plays(1, 2, 3, booster=2)
    draft.send(**entry.pick_event(draft.report, 2, lost, missed=True).as_json())
    assert (draft.findings, draft.pass_order) == ([], "verified")


def test_a_card_fished_out_and_scanned_late_goes_back_into_its_place(draft):
    (lost,) = draft.plays(1, 2, 3, unscanned=[(2, 2)])
    draft.send(**entry.pick_event(draft.report, 2, lost).as_json())
    assert (draft.findings, draft.pass_order) == ([], "verified")


def shows(draft, seat, label):
    draft.send(**entry.pick_event(draft.report, seat, label).as_json())


def test_a_card_out_of_turn_was_only_late_if_the_next_seat_gets_the_packs_in_order():
    draft = Drafting(seats=8)
    (lost,) = draft.plays(1, 2, unscanned=[(3, 2)])
    draft.picks(seat=3, opener=1)
    shows(draft, 3, lost)
    assert draft.findings == [("warning", "out-of-turn", [3])]
    shows(draft, 4, draft.draw(opener=2))
    assert draft.findings == []


@pytest.mark.parametrize("said", [("seat", "booster"), ("seat",), ()])
@pytest.mark.parametrize("late", range(1, 10))
def test_any_pick_may_be_shown_one_pick_late(said, late):
    draft, order = (
        Drafting(said=said),
        [(turn, seat) for turn in range(1, 11) for seat in range(1, 5)],
    )
    # Seat 2 passes without scanning, and finds out only after its next pick.
    order.remove((late, 2))
    order.insert(order.index((late + 1, 2)) + 1, (late, 2))
    for turn, seat in order:
        shows(draft, seat, draft.draw(draft.due(seat, turn)))
    assert (draft.pass_order, draft.view()["seats"][1]["picks"]) == ("unverified", 10)


def test_packs_that_reach_the_next_seat_crossed_too_really_crossed():
    draft = Drafting(seats=8)
    draft.plays(1)
    draft.picks(seat=2, opener=1)
    draft.picks(seat=4, opener=3)
    for seat in (3, 4):
        for opener in (1, 2):
            shows(draft, seat, draft.draw(opener))
    assert draft.findings == [("violation", "crossed-packs", [2, 3])]


def test_packs_that_cross_for_the_last_two_picks_stay_a_warning(draft):
    draft.plays(*range(1, 9))
    for opener in (draft.due(2, 10), draft.due(2, 9)):
        shows(draft, 2, draft.draw(opener))
    for turn in (9, 10):
        shows(draft, 3, draft.draw(draft.due(3, turn)))
    assert draft.findings == [("warning", "out-of-turn", [2])]


def test_a_last_pick_shown_after_the_next_boosters_first_is_no_violation(draft):
    (lost,) = draft.plays(unscanned=[(2, 10)])
    draft.plays(1, booster=2)
    shows(draft, 2, lost)
    assert draft.findings == [("warning", "out-of-turn", [2])]


def test_opening_the_next_pack_in_mid_booster_is_a_warning_at_once(draft):
    draft.plays(1, 2, 3)
    draft.picks(seat=2, opener=2, booster=2)
    assert draft.findings[0] == ("warning", "opened-early", [2])


@pytest.mark.parametrize("pair", [(1, 2), (1, 3), (2, 5)])
def test_two_seats_that_are_handed_each_others_packs(pair):
    draft = Drafting(seats=6)
    draft.plays(1, 2)
    holding = {seat: draft.due(seat, 3) for seat in range(1, 7)}
    holding[pair[0]], holding[pair[1]] = holding[pair[1]], holding[pair[0]]
    for _ in range(8):
        for seat in range(1, 7):
            draft.picks(seat, holding[seat])
        holding = {seat % 6 + 1: opener for seat, opener in holding.items()}
    assert draft.findings == [("violation", "crossed-packs", list(pair))]


def test_a_second_fault_in_a_booster_is_shown_too():
    draft = Drafting(seats=8)
    draft.plays(1)
    draft.picks(seat=2, opener=2)
    draft.picks(seat=5, opener=6)
    assert [(code, seats) for _, code, seats in draft.findings] == [
        ("double-pick", [2]),
        ("wrong-direction", [5, 6]),
    ]


def test_settling_a_finding_does_not_hide_the_next_like_it(draft):
    draft.send(type="pick", seat=2, label="spare")
    draft.send(type="settle", finding=draft.view()["findings"][0]["id"])
    assert draft.view()["findings"][0]["settled"]
    draft.send(type="pick", seat=2, label="another")
    assert not draft.view()["findings"][0]["settled"]


@pytest.mark.parametrize("sorters", [[2], [2, 3], [1, 2, 3, 4]])
@pytest.mark.parametrize("said", [("seat", "booster"), ()])
def test_a_row_that_was_sorted_first_accuses_nobody(sorters, said):
    draft = Drafting(said=said)
    for seat in range(1, 5):
        labels = draft.pile(seat)
        draft.send(
            type="pile",
            seat=seat,
            labels=sorted(labels) if seat in sorters else labels,
            ordered=True,
        )
    assert draft.findings == [("warning", "row-out-of-order", [seat]) for seat in sorters]


def test_rows_give_the_full_check_and_piles_never_verify():
    for ordered, verdict in ((True, "verified"), (False, "unverified")):
        draft = Drafting()
        for seat in (3, 1, 4, 2):
            draft.send(type="pile", seat=seat, labels=draft.pile(seat), ordered=ordered)
        assert (draft.findings, draft.pass_order) == ([], verdict)


def test_an_unordered_pile_can_still_show_a_fault(draft):
    draft.send(type="pile", seat=1, labels=[draft.draw(opener=2) for _ in range(3)])
    assert draft.findings == [("violation", "pass-order", [1])]


def test_a_row_laid_last_pick_first_accuses_nobody(draft):
    for seat in range(1, 5):
        labels = draft.pile(seat)
        draft.send(
            type="pile", seat=seat, labels=labels[::-1] if seat == 2 else labels, ordered=True
        )
    assert draft.findings == [("gap", "row-backwards", [2])]


def test_a_row_fills_in_the_scans_that_were_lost(draft):
    (lost,) = draft.plays(unscanned=[(2, 4)])
    row = [line["label"] for line in draft.lines if line["type"] == "pick" and line["seat"] == 2]
    row.insert(3, lost)
    draft.send(type="pile", seat=2, labels=row, ordered=True)
    assert (draft.view()["seats"][1]["picks"], draft.pass_order) == (10, "verified")


def test_without_registered_packs_nothing_is_proved():
    draft = Drafting(said=None)
    draft.plays()
    assert draft.findings == [("gap", "packs-not-registered", [])]
    assert (draft.pass_order, draft.view()["booster"]) == ("unverified", 2)


def test_a_pack_gets_its_seat_when_it_is_dealt():
    draft = Drafting(said=("booster",))
    draft.send(type="pack", seat=3, labels=["b1s3c0"])
    draft.picks(seat=3, opener=3)
    draft.picks(seat=2, opener=2)
    draft.picks(seat=2, opener=3)
    assert draft.view()["packs"]["registered"] == 8
    assert draft.findings == [("warning", "wrong-direction", [2, 3])]


def test_a_card_registered_in_two_packs_accuses_nobody(draft):
    draft.lines[2]["labels"].append("b1s1c8")
    draft.plays()
    assert draft.findings == [("warning", "card-in-two-packs", [])]


def test_small_packs_are_taken_at_their_size():
    draft = Drafting(size=4)
    draft.plays()
    draft.plays(booster=2)
    assert (draft.findings, draft.pass_order) == ([], "verified")


@pytest.mark.parametrize("seats", [2, 3, 9])
def test_a_player_count_outside_the_rules_is_a_warning(seats):
    draft = Drafting(seats=seats)
    draft.plays()
    assert (draft.findings, draft.pass_order) == ([("warning", "player-count", [])], "verified")
