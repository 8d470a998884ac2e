"""What a phone's late queue could explain is only a gap. What it couldn't is still a fault."""

import pytest

from tests.helpers.rifting import EXTRA_A, EXTRA_B, Rifting


class Table(Rifting):
    def sent(self, pile, seats):
        for seat in seats:
            self.takes(int(seat), pile, own=True)

    def types(self, seat, label, kind="pick", **more):
        self.send(type=kind, seat=seat, card=f"card_{label}", **more)

    @property
    def doubts(self):
        return self.found("violation") + self.found("warning")


def test_the_turns_of_an_offline_phone_are_a_gap_until_its_queue_arrives():
    table = Table()
    for pile in (1, 1, 1, 2, 2, 2, 3):
        table.sent(pile, "1")
        assert (table.doubts, table.found("gap")) == ([], [("missed-scan", [2])])
    for pile in (1, 1, 1, 2, 2, 2, 3):
        table.sent(pile, "2")
        assert table.doubts == []
    assert ("missed-scan", [2]) not in table.found("gap")
    assert table.tasks == [None, "pick"]


def test_a_skip_that_came_before_any_phones_move_clears_with_the_queue():
    table = Table()
    table.picks(1, "1")
    assert table.doubts == [("out-of-turn", [1])]
    table.sent(1, "2")
    assert table.doubts == []


def test_an_extra_pick_ahead_of_the_other_phones_last_main_picks():
    table = Table().drafts_main(range(1, 5))
    table.sent(5, "111")
    table.sent(EXTRA_A, "1")
    assert (table.doubts, table.view["phase"]) == ([], "extra")


@pytest.mark.parametrize("pile", [2, 3, EXTRA_A])
def test_a_seat_is_never_ahead_of_its_own_queue(pile):
    table = Table()
    table.sent(1, "21")
    table.sent(pile, "2")
    assert table.doubts == [("wrong-pile", [2])]


def test_a_title_that_the_host_typed_ahead_of_the_queue_is_from_the_next_pile():
    table = Table()
    table.sent(1, "21212")
    table.types(1, table.piles[2].pop(), deck="main")
    table.sent(1, "1")
    assert (table.doubts, table.tasks) == ([], [None, "pick"])
    assert table.view["piles"][1]["turns"][0] == {"seat": 1, "state": "done"}


def test_a_fourth_label_from_a_pile_is_a_violation_from_a_phone_too():
    table = Table()
    table.sent(1, "2121212")
    assert table.doubts == [("too-many", [2])]


def test_a_sixteenth_main_pick_is_warned_of_however_they_were_entered():
    table = Table().drafts_main(range(1, 5))
    table.sent(5, "21212")
    table.types(1, table.piles[5].pop(), deck="main")
    table.sent(5, "1")
    assert table.doubts == [("too-many", [1])]


@pytest.mark.parametrize("copies", [1, 2])
def test_a_veto_from_both_the_host_and_the_queue_is_a_gap_until_the_seat_answers(copies):
    table = Table().drafts_main()
    table.sent(EXTRA_A, "1"), table.sent(EXTRA_B, "21"), table.sent(EXTRA_A, "2")
    table.types(1, "p7c0", "veto")
    table.types(1, "p7c0", "veto", own=True)
    assert (table.doubts, ("extra-entry", [1]) in table.found("gap")) == ([], True)
    (asked,) = (f["id"] for f in table.view["findings"] if f["code"] == "entered-twice")
    if copies == 1:
        table.send(type="void", event=len(table.lines) - 1)
    else:
        table.send(type="settle", finding=asked)
    assert ("extra-entry", [1]) not in table.found("gap")
    assert (("too-many", [1]) in table.doubts) == (copies == 2)
