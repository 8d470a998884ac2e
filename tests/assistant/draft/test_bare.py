"""Drafts with no labels, where packs and picks are known only by their titles."""

from collections import Counter

import pytest

from assistant.common.errors import InputError, NotAllowedError
from assistant.rules.audience import JUDGE, PUBLIC, Audience
from assistant.rules.log import Void
from tests.helpers.drafting import BareDrafting, table_of, told


def alarms(draft, audience=JUDGE):
    found = draft.view(audience)["findings"]
    return [(f["severity"], f["code"]) for f in found if f["severity"] != "gap"]


@pytest.mark.parametrize("said", [("seat", "booster"), ("seat",), ()])
def test_an_honest_draft_is_verified_and_every_pick_has_its_turn(said):
    draft = BareDrafting(said=said, sides=["corp"])
    draft.plays()
    draft.plays(booster=2)
    assert (draft.findings, draft.view(PUBLIC)["pass_order"]) == ([], "verified")
    first, *_, last = draft.view()["history"]
    assert (first["pick"], len(first["passed"]), last["booster"], last["pick"]) == (1, 9, 2, 10)


def test_a_lost_scan_is_a_gap_and_moves_no_later_pick():
    draft = BareDrafting(said=())
    draft.plays(unscanned=[(2, 3)])
    draft.plays(booster=2)
    (gap,) = draft.view()["findings"]
    assert gap["message"] == "Booster 1: no scan of pick 3 from B (seat 2)."
    picks = [(x["booster"], x["pick"]) for x in draft.view()["history"] if x["seat"] == 2]
    assert picks == [(b, turn) for b in (1, 2) for turn in range(1, 11) if (b, turn) != (1, 3)]


def with_two_cards_taken(**how):
    draft = BareDrafting()
    draft.plays(1, 2, 3)
    draft.types(1, draft.due(1, 3), **how)
    draft.plays(4, 5, 6, 7, 8, 9)
    for seat in (1, 2, 3):  # the pack has run out before seat 4
        draft.picks(seat, draft.due(seat, 10))
    return draft


def test_two_cards_from_one_pack_are_a_violation_that_names_the_seat():
    draft = with_two_cards_taken(by="face")
    assert ("violation", "double-pick", [1]) in draft.findings


def test_a_fault_is_a_warning_as_soon_as_it_shows():
    draft = BareDrafting(seats=8)
    draft.plays(1, 2, 3)
    draft.picks(1, draft.due(1, 3))
    assert alarms(draft, PUBLIC) == [("warning", "double-pick")]


def test_a_typed_title_proves_nothing_and_is_told_only_in_private():
    draft = with_two_cards_taken(by="hand")
    assert alarms(draft, PUBLIC) == []
    assert "violation" not in dict(alarms(draft))


def test_a_misread_title_accuses_nobody_whichever_card_it_is_taken_for():
    for opener in (1, 2, 3, 4):
        draft = BareDrafting(boosters=1)
        draft.plays(1, 2, 3, unscanned=[(1, 3)])
        draft.send(type="pick", seat=1, card=draft.card(draft.packs[1, opener][0]), by="face")
        for turn in range(4, 11):
            draft.plays(turn)
            assert "violation" not in dict(alarms(draft))
        assert alarms(draft, PUBLIC) == []


def test_a_title_from_no_pack_is_a_warning_for_the_judge_alone():
    draft = BareDrafting()
    draft.plays(1)
    draft.send(type="pick", seat=1, card="card_spare")
    assert (alarms(draft), alarms(draft, PUBLIC)) == ([("warning", "not-in-pack")], [])


def test_a_card_that_is_read_twice_is_no_fault_of_the_table():
    draft = BareDrafting()
    draft.plays(1, 2, 3)
    draft.send(**draft.lines[-1])
    draft.plays(4, 5, 6, 7, 8, 9, 10)
    assert (alarms(draft), alarms(draft, PUBLIC)) == ([("warning", "taken-twice")], [])


def test_a_pick_that_is_shown_late_is_no_fault():
    draft = BareDrafting()
    (forgotten,) = draft.plays(1, 2, 3, 4, 5, unscanned=[(2, 3)])
    draft.send(type="pick", seat=2, card=draft.card(forgotten), by="face")
    draft.plays(6, 7, 8, 9, 10)
    draft.plays(booster=2)
    assert draft.findings == []


def test_the_next_boosters_first_pick_may_have_the_title_of_a_lost_one():
    draft = BareDrafting(copies={"b1s2c1": "twin", "b2s2c9": "twin"})
    assert draft.plays(unscanned=[(2, 9)]) == ["b1s2c1"]
    draft.picks(2, 2, booster=2)
    assert "violation" not in dict(alarms(draft))
    draft.picks(2, 3, booster=2)
    draft.picks(2, 4, booster=2)
    assert alarms(draft) == []


def test_a_label_counts_by_its_title_if_its_pack_was_registered_without_it():
    draft = BareDrafting(labelled=True)
    draft.plays(1, 2)
    draft.send(type="pick", seat=1, label=draft.draw(draft.due(1, 3)))
    assert (draft.findings, draft.pass_order) == ([], "verified")


def test_a_pack_that_is_shown_again_or_in_parts_is_one_pack():
    draft = BareDrafting(said=None, registration="opener")
    first, second = ([draft.card(x) for x in draft.packs[1, seat]] for seat in (1, 2))
    draft.send(type="pack", cards=first[:8])
    draft.send(type="pack", cards=first[1:])
    draft.send(type="pack", seat=2, cards=second[:6])
    draft.send(type="pack", seat=2, cards=second[6:])
    assert [pack.bare for pack in draft.report.draft.packs] == [Counter(first), Counter(second)]


def test_packs_with_the_same_titles_are_two_if_their_places_differ():
    draft = BareDrafting(said=None)
    for seat in (1, 2):
        draft.send(type="pack", seat=seat, booster=1, cards=["same"] * 10)
    assert draft.view()["packs"]["registered"] == 2


def test_a_seat_can_not_add_to_another_seats_pack():
    draft = BareDrafting(said=("seat",), boosters=1)
    draft.send(type="pack", seat=1, own=True, cards=[draft.card(x) for x in draft.packs[1, 2]])
    assert [pack.seat for pack in draft.report.draft.packs] == [1, 2, 3, 4, 1]


def test_a_pack_needs_labels_or_cards():
    with pytest.raises(InputError, match='needs "labels" or "cards"'):
        table_of([*BareDrafting(said=None).lines, {"type": "pack", "seat": 1}])


@pytest.mark.parametrize("entered", [0, 3, 7, 10])
def test_a_pile_adds_only_the_picks_that_were_not_entered(entered):
    draft = BareDrafting(copies={"b1s1c9": "twin", "b2s1c9": "twin"})
    draft.plays()
    pile = [draft.card(x) for x in draft.pile(1, booster=2)]
    for card in pile[:entered]:
        draft.send(type="pick", seat=1, card=card, by="face")
    for _ in range(2):
        draft.send(type="pile", seat=1, cards=sorted(pile))
        assert (len(draft.pool(1)), draft.pool(1).count("twin")) == (20, 2)
    assert alarms(draft) == []


def test_a_pile_asks_about_a_last_pick_that_may_be_from_the_booster_before():
    draft = BareDrafting(copies={"b1s4c0": "twin", "b2s1c9": "twin"})
    draft.plays(unscanned=[(1, 2)])
    draft.send(type="pile", seat=1, cards=[draft.card(x) for x in draft.pile(1, booster=2)])
    assert draft.pool(1).count("twin") == 2
    assert ("gap", "entered-twice", [1]) in draft.findings


@pytest.mark.parametrize("lost_title, copies", [("twin", 2), ("other", 1)])
def test_after_lost_scans_the_packs_tell_where_a_pile_begins(lost_title, copies):
    draft = BareDrafting(copies={"b1s4c0": "twin", "b2s1c9": lost_title})
    draft.plays(unscanned=[(1, 2)])
    (lost,) = draft.plays(booster=2, unscanned=[(1, 1)])
    draft.send(type="pile", seat=1, cards=[draft.card(lost), *draft.pool(1)[9:]])
    assert (len(draft.pool(1)), draft.pool(1).count("twin")) == (19, copies)
    assert [code for _, code, _ in draft.findings] == ["missed-scan"]


@pytest.mark.parametrize("read, shared", [(9, 1), (9, 2), (10, 2)])
def test_the_next_boosters_pile_keeps_titles_that_ended_the_last_pile(read, shared):
    draft = BareDrafting()
    first, second = ([draft.card(x) for x in draft.pile(1, booster=b)] for b in (1, 2))
    first = first[:read]
    second[:shared] = first[-shared:]
    for pile in first, second:
        draft.send(type="pile", seat=1, cards=pile)
    assert sorted(draft.pool(1)) == sorted(first + second)


@pytest.mark.parametrize(
    "readings", [(range(10), range(2, 6)), (range(5), (0, 1, 2, 4, 5, 6, 7, 8, 9))]
)
def test_a_pile_that_is_read_twice_and_in_part_counts_once(readings):
    draft = BareDrafting()
    pile = [draft.card(x) for x in draft.pile(1)]
    for read in readings:
        draft.send(type="pile", seat=1, cards=[pile[n] for n in read])
    assert sorted(draft.pool(1)) == sorted(pile)


@pytest.mark.parametrize("unread", [{8}, {7, 8}, {1, 2}, {1, 8}, {0, 4, 8}, {3, 5, 7}])
def test_a_pile_with_unread_cards_adds_no_pick(unread):
    draft = BareDrafting()
    draft.plays()
    pool = draft.pool(1)
    draft.send(type="pile", seat=1, cards=[x for n, x in enumerate(pool) if n not in unread])
    assert (draft.pool(1), draft.findings) == (pool, [])


def test_a_short_pile_does_not_move_where_the_next_booster_begins():
    draft = BareDrafting(copies={"b1s4c0": "twin", "b2s1c9": "twin"})
    draft.plays()
    draft.send(type="pile", seat=1, cards=draft.pool(1)[:9])
    draft.plays(booster=2, unscanned=[(1, 1)])
    draft.send(type="pile", seat=1, cards=["twin", *draft.pool(1)[-9:]])
    assert (len(draft.pool(1)), draft.pool(1).count("twin")) == (20, 2)


def test_a_phones_queue_that_arrives_after_the_pile_counts_once():
    draft = BareDrafting()
    queue = [draft.card(x) for x in draft.plays(unscanned=[(1, turn) for turn in range(1, 11)])]
    draft.send(type="pile", seat=1, cards=sorted(queue))
    for card in queue:
        draft.send(type="pick", seat=1, card=card, by="face", own=True)
    draft.plays(booster=2)
    assert (len(draft.pool(1)), draft.findings) == (20, [])


def test_piles_in_any_order_are_no_fault():
    draft = BareDrafting()
    for seat in range(1, 5):
        cards = [draft.card(x) for x in draft.pile(seat)]
        draft.send(type="pile", seat=seat, cards=sorted(cards), ordered=seat > 2)
    assert "violation" not in dict(alarms(draft))
    assert [seat["picks"] for seat in draft.view()["seats"]] == [10] * 4


def test_a_title_that_a_seat_can_take_back_tells_it_nothing():
    answers = set()
    for label in BareDrafting(labelled=True).lines[0]["labels"]:
        draft = BareDrafting(said=())
        draft.plays(1, 2, 3, 4, 5)
        if draft.card(label) not in draft.pool(1):
            number = draft.send(type="pick", seat=1, card=draft.card(label), by="face", own=True)
            table, seat = table_of(draft.lines), Audience("seat", 1)
            table.authorise(Void(event=number), seat)
            answers.add((told(table, PUBLIC) + told(table, seat)).replace(draft.card(label), "it"))
    assert len(answers) == 1


def test_a_seat_can_take_back_a_pick_until_the_others_have_made_one_each():
    draft, seat = BareDrafting(), Audience("seat", 1)
    number = draft.send(type="pick", seat=1, card=draft.card(draft.draw(1)), own=True)
    for other in (2, 3, 4):
        draft.picks(other, other)
    table_of(draft.lines).authorise(Void(event=number), seat)
    draft.picks(2, 1)
    with pytest.raises(NotAllowedError):
        table_of(draft.lines).authorise(Void(event=number), seat)


def test_a_seat_can_take_back_a_pack_only_until_others_may_have_picked_from_it():
    draft, seat = BareDrafting(said=None, registration="opener"), Audience("seat", 1)
    number = draft.send(type="pack", seat=1, own=True, cards=["made up"] * 10)
    draft.plays(1)
    table_of(draft.lines).authorise(Void(event=number), seat)
    draft.picks(2, 1)
    with pytest.raises(NotAllowedError):
        table_of(draft.lines).authorise(Void(event=number), seat)


def test_a_seats_warnings_do_not_tell_which_title_another_seat_is_asked_about():
    def first_seat_reads(is_asked, types_that_title):
        draft = BareDrafting(copies={"b1s2c9": "twin", "b1s3c0": "twin"})
        draft.plays(1)
        if is_asked:
            draft.send(type="pick", seat=2, card="twin", own=True)
        draft.plays(2, unscanned=[(1, 2)])
        draft.send(type="pick", seat=1, card="twin" if types_that_title else "card_spare", own=True)
        draft.plays(3, 4, 5)
        assert bool(draft.report.doubles.in_doubt) == is_asked
        return alarms(draft, Audience("seat", 1))

    assert first_seat_reads(False, False) == [("warning", "not-in-pack")]
    assert first_seat_reads(True, False) == first_seat_reads(True, True) == []
