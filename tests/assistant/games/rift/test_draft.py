"""The draft algorithm, sentence by sentence, and then with scans lost."""

import copy
import random

import pytest

from assistant.common.errors import InputError
from assistant.games.rift.chance import draw_factions, next_draw
from assistant.rules.audience import PUBLIC, Audience
from assistant.table.table import parse_header
from benchmarks import rift_checker as simulation
from tests.helpers.rifting import EXTRA_A, EXTRA_B, Rifting


@pytest.fixture
def draft():
    return Rifting()


def test_an_honest_draft_gives_each_player_fifteen_and_three(draft):
    draft.drafts_main().drafts_extra()
    view = draft.view
    assert (view["status"], view["pass_order"], view["findings"]) == ("finished", "verified", [])
    assert [(seat["picks"], len(seat["pool"])) for seat in view["seats"]] == [(18, 18)] * 2


def test_factions_are_agreed_or_drawn_and_differ():
    offered, rng = ["a", "b", "c"], random.Random(1)
    assert draw_factions(["c", "a"], offered, rng) == ["c", "a"]
    assert {tuple(draw_factions(["", "a"], offered, rng)) for _ in range(30)} == {
        ("b", "a"),
        ("c", "a"),
    }
    with pytest.raises(InputError, match="different"):
        draw_factions(["a", "a"], offered, rng)
    assert Rifting(factions=["a", "A"]).violations == [("same-faction", [1, 2])]


def test_player_2_picks_first_and_passes_to_player_1_who_passes_back(draft):
    assert (draft.view["prompt"], draft.tasks) == ("B picks", [None, "pick"])
    draft.picks(1, "2")
    assert draft.view["seats"][0]["instruction"] == (
        "Pick 1 card from pile 1, and pass the rest to B."
    )
    draft.picks(1, "1")
    assert draft.view["to_move"] == [2]


def test_the_next_pile_starts_with_the_other_player(draft):
    openers = []
    for pile in range(1, 6):
        openers += draft.view["to_move"]
        draft.drafts_main([pile])
    assert openers == [2, 1, 2, 1, 2]


@pytest.mark.parametrize(
    ("seats", "culprit"), [("121212", 1), ("122121", 1), ("221121", 2), ("212112", 1)]
)
def test_a_pick_out_of_turn(draft, seats, culprit):
    draft.picks(1, seats)
    assert draft.violations == [("out-of-turn", [culprit])]
    assert draft.view["pass_order"] == "violated"


def test_the_same_player_opening_the_next_pile(draft):
    draft.drafts_main([1]).picks(2, "212121")
    assert draft.violations == [("out-of-turn", [2])]


@pytest.mark.parametrize("registered", [range(1, 8), ()])
def test_a_skipped_turn_is_a_warning_only_while_it_is_easy_to_put_right(registered):
    draft = Rifting(registered=registered)
    draft.picks(1, ".21")
    assert (draft.found("warning"), draft.tasks) == ([("out-of-turn", [1])], [None, "pick"])
    draft.picks(1, "2")
    assert (draft.found("warning"), draft.found("gap")[-1]) == ([], ("missed-scan", [2]))


@pytest.mark.parametrize(("seats", "culprit"), [("2121212", 2), ("2112121", 1)])
def test_each_player_picks_three_from_a_pile(draft, seats, culprit):
    draft.picks(1, seats)
    draft.drafts_main(range(2, 6)).drafts_extra()
    assert draft.violations == [("too-many", [culprit])]


@pytest.mark.parametrize(
    ("first", "second"), [("212121", "1"), ("21.2121", "1"), ("212121", "121")]
)
def test_the_rest_of_a_pile_is_discarded(draft, first, second):
    draft.picks(1, first)
    draft.picks(2, second)
    draft.takes(2, 1)
    assert draft.violations == [("discarded-pile", [2])]


@pytest.mark.parametrize("pile", [2, 5, EXTRA_A])
def test_a_pick_from_a_pile_that_is_not_in_play(draft, pile):
    draft.picks(1, "21")
    draft.takes(2, pile)
    assert draft.found("warning") == [("wrong-pile", [2])]
    draft.picks(1, "121")
    draft.drafts_main(range(2, 6))
    assert draft.violations == [("wrong-pile", [2])]


def test_whole_piles_in_another_order_accuse_nobody(draft):
    for pile, seats in ((1, "212121"), (3, "121212"), (2, "212121"), (4, "121212")):
        draft.picks(pile, seats)
        assert draft.violations == []
    assert (draft.found("warning"), draft.view["to_move"]) == ([("pile-order", [])], [2])


def test_a_card_that_was_set_aside(draft):
    draft.send(type="pick", seat=2, label="aside")
    assert draft.violations == [("not-in-pack", [2])]


def test_a_card_from_beside_small_piles_is_only_a_warning():
    draft = Rifting(size=6)
    draft.lines[0]["labels"] |= {f"aside{n}": "spare" for n in range(14)}
    draft.send(type="pick", seat=2, label="aside")
    draft.picks(1, "12121")
    assert (draft.violations, draft.found("warning")) == ([], [("not-in-pack", [2])])


def test_a_card_that_the_camera_may_have_missed_in_its_pile():
    draft = Rifting(registered=())
    unread = draft.piles[1].pop()
    for pile in range(1, 8):
        draft.registers(pile)
    draft.send(type="pick", seat=2, label=unread)
    assert [f["code"] for f in draft.view["findings"]] == ["unregistered-card"]
    assert draft.tasks == ["pick", None]


def test_one_card_cannot_go_to_both(draft):
    draft.send(type="pick", seat=1, label=draft.takes(2, 1))
    assert draft.violations == [("taken-twice", [1, 2])]


def test_showing_a_card_again_changes_nothing(draft):
    label, before = draft.takes(2, 1), draft.view
    draft.send(type="pick", seat=2, label=label)
    assert draft.view == before


def test_extra_piles_go_pick_swap_pick_veto_deal(draft):
    draft.drafts_main()
    assert draft.view["prompt"] == "Both players pick"
    draft.takes(2, EXTRA_A)
    assert draft.view["seats"][1]["instruction"] == "Wait for A, then swap piles."
    draft.takes(1, EXTRA_B)
    assert draft.view["seats"][1]["instruction"].startswith("Swap piles with A")
    draft.takes(1, EXTRA_A)
    assert draft.view["prompt"] == "A vetoes, and B picks"
    draft.takes(1, EXTRA_A, "veto"), draft.takes(2, EXTRA_B)
    assert draft.tasks == [None, "veto"]
    draft.takes(2, EXTRA_B, "veto")
    assert (draft.view["prompt"], draft.view["can_deal"]) == ("Deal a card to A and B", True)


def test_one_player_may_start_an_extra_pile_during_the_last_main_pick(draft):
    draft.drafts_main(range(1, 5)).picks(5, "21212")
    draft.takes(2, EXTRA_A), draft.takes(1, 5)
    assert draft.view["findings"] == []


def test_they_then_switch_piles(draft):
    draft.drafts_main()
    draft.takes(1, EXTRA_A), draft.takes(2, EXTRA_B), draft.takes(1, EXTRA_A)
    assert draft.violations == [("wrong-pile", [1])]


@pytest.mark.parametrize(("move", "before"), [(2, 1), (4, 2), (6, 5)])
def test_a_swap_a_veto_or_a_deal_that_comes_too_soon(draft, move, before):
    draft.drafts_main().drafts_extra()
    start = len(draft.lines) - 8
    draft.lines.insert(start + before, draft.lines.pop(start + move))
    assert (draft.violations, draft.found("warning")) == ([], [("out-of-turn", [1])])


def test_a_veto_comes_from_the_pile_in_hand(draft):
    draft.drafts_main()
    draft.picks(EXTRA_A, "1"), draft.picks(EXTRA_B, "21"), draft.picks(EXTRA_A, "2")
    draft.takes(1, EXTRA_A, "veto")
    assert draft.violations == [("wrong-pile", [1])]


@pytest.mark.parametrize("kind", ["veto", "deal"])
def test_a_main_card_is_neither_vetoed_nor_dealt(draft, kind):
    draft.drafts_main().takes(1, 5, kind)
    assert draft.violations == [("wrong-pile", [1])]


@pytest.mark.parametrize("kind", ["pick", "veto", "deal"])
def test_two_extra_picks_one_veto_and_one_dealt_card_each(draft, kind):
    draft.drafts_main().drafts_extra()
    draft.takes(1, EXTRA_B, kind)
    assert draft.violations == [("too-many", [1])]


@pytest.mark.parametrize("kind", ["pick", "deal"])
@pytest.mark.parametrize("seat", [1, 2])
def test_a_vetoed_card_is_discarded(draft, kind, seat):
    vetoed = draft.drafts_main().drafts_extra(deal=False)
    assert f"card_{vetoed[0]}" not in draft.view["seats"][0]["pool"]
    draft.send(type=kind, seat=seat, label=vetoed[0])
    assert draft.violations == [("vetoed-card", [seat])]


def test_each_is_dealt_a_random_card_of_the_four_left(draft):
    draft.drafts_main().drafts_extra(deal=False)
    left, rng = {*draft.piles[EXTRA_A], *draft.piles[EXTRA_B]}, random.Random(1)
    state = draft.table.state
    assert {next_draw(state, rng).label for _ in range(60)} == left and len(left) == 4
    draft.send(**(first := next_draw(state, rng)).as_json())
    state = draft.table.state
    assert {next_draw(state, rng).label for _ in range(60)} == left - {first.label}


def test_the_product_does_not_deal_when_a_card_may_be_gone(draft):
    draft.drafts_main().drafts_extra(deal=False)
    del draft.lines[-3]
    with pytest.raises(InputError, match="deal at the table"):
        next_draw(draft.table.state, random.Random())


def test_an_extra_pile_may_hold_the_odd_card():
    draft = Rifting(registered=())
    draft.piles[EXTRA_A].append("aside")
    for pile in range(1, 8):
        draft.registers(pile)
    draft.drafts_main().drafts_extra()
    assert (draft.view["pass_order"], draft.view["findings"]) == ("verified", [])
    del draft.lines[2]
    assert draft.violations == []


def test_a_turn_that_two_people_move_on_counts_once(draft):
    draft.takes(2, 1)
    before = draft.view
    draft.send(type="pick", seat=2, unseen=True)
    assert draft.view["seats"] == before["seats"]


def test_the_numbers_are_settings():
    draft = Rifting(registered=(1, 2, EXTRA_A, EXTRA_B), piles=2, picks=1)
    draft.picks(1, "21"), draft.picks(2, "12"), draft.drafts_extra()
    assert (draft.view["status"], draft.view["pass_order"]) == ("finished", "verified")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seats": ["A", "B", "C"]}, "2 players"),
        ({"settings": {"factions": ["a"]}}, "one for each"),
        ({"settings": {"factions": ["a", "Unaligned"]}}, "not a faction"),
        ({"settings": {"pile_size": 5}}, "at least 6"),
    ],
)
def test_a_table_that_cannot_be_played(draft, change, cause):
    with pytest.raises(InputError, match=cause):
        parse_header(draft.lines[0] | change)


def test_with_no_piles_registered_the_turns_are_still_followed():
    draft = Rifting(registered=())
    draft.drafts_main().drafts_extra()
    assert (draft.view["status"], draft.view["pass_order"]) == ("finished", "unverified")
    draft.send(type="pick", seat=1, label="aside")
    assert draft.violations == [("too-many", [1])]


def test_a_missed_pick_added_later_completes_the_pool(draft):
    draft.picks(1, "2.12121")
    draft.drafts_main([2]).takes(1, 1, missed=True)
    assert (draft.view["findings"], draft.view["seats"][0]["picks"]) == ([], 6)


@pytest.mark.parametrize("registered", [range(1, 8), ()])
def test_a_move_made_with_no_scan_keeps_the_turn_and_can_be_given_its_card(registered):
    draft = Rifting(registered=registered)
    draft.send(type="pick", seat=2, unseen=True)
    assert (draft.found("warning"), draft.tasks) == ([], ["pick", None])
    draft.picks(1, "12121")
    label = draft.takes(2, 1, missed=True)
    seat = draft.view["seats"][1]
    assert (seat["picks"], seat["pool"][-1], draft.found("warning")) == (3, f"card_{label}", [])


def test_a_table_that_registers_its_piles_is_reminded_of_the_next():
    draft = Rifting(registered=[1]).drafts_main([1])
    assert draft.view["seats"][0]["instruction"].endswith("spread it for the camera.")
    draft.registers(2)
    assert draft.view["seats"][0]["instruction"].endswith("pass the rest to B.")


def test_undoing_a_move_is_the_same_as_never_making_it(draft):
    draft.picks(1, "212121")
    before = draft.view
    draft.takes(2, 1)
    draft.send(type="void", event=len(draft.lines) - 1)
    assert draft.view == before


@pytest.mark.parametrize("share", [0.02, 0.1, 0.3])
def test_lost_scans_accuse_nobody(share):
    rng = random.Random(share)
    for _ in range(60):
        lines = simulation.with_scans_lost(simulation.honest(rng), share, rng)
        for so_far in (lines, lines[: rng.randint(1, len(lines))]):
            assert not simulation.found(so_far, "violation"), so_far


@pytest.mark.parametrize("fault", simulation.FAULTS.values())
def test_each_fault_is_proved_when_every_scan_is_there(fault):
    rng = random.Random(2)
    for _ in range(20):
        lines = simulation.honest(rng)
        seat = fault(lines, rng)
        assert {tuple(f["seats"]) for f in simulation.found(lines, "violation")} == {(seat,)}, lines


def test_any_events_at_all_give_a_view_that_keeps_the_secrets():
    rng = random.Random(3)
    for _ in range(60):
        draft = Rifting(registered=rng.choice([range(1, 8), rng.choices(range(1, 8), k=6)]))
        labels = list(draft.lines[0]["labels"])
        for _ in range(rng.randint(0, 50)):
            kind = rng.choice(["pick"] * 6 + ["veto", "deal"])
            doubt = {rng.choice(["missed", "unsure"]): rng.random() < 0.1}
            draft.send(type=kind, seat=rng.randint(1, 2), label=rng.choice(labels), **doubt)
        swapped, others = copy.deepcopy(draft), dict(zip(labels, labels[::-1], strict=True))
        for line in swapped.lines[1:]:
            if "label" in line:
                line["label"] = others[line["label"]]
            else:
                line["labels"] = sorted(others[label] for label in line["labels"])
        assert draft.table.view(PUBLIC) == swapped.table.view(PUBLIC)
        assert draft.table.log(PUBLIC) == swapped.table.log(PUBLIC)
        own, opponent = draft.table.view(Audience("seat", 1))["seats"]
        assert "pool" in own and not {"pool", "vetoed", "dealt"} & set(opponent)
