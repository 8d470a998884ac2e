"""A lost scan in the extra draft leaves the camera's guesses a step behind, until someone says."""

from itertools import permutations

import pytest

from assistant.common.errors import InputError
from assistant.games.rift import entry
from assistant.games.rift.extra_draft import STEPS
from assistant.games.rift.interpret import PICK_WAS_LOST, VETO_WAS_LOST
from assistant.rules.audience import PUBLIC
from assistant.rules.formats import CameraRole
from assistant.sightings.sighting import Sighting
from tests.helpers.rifting import Rifting

FIRST, SECOND, VETO = "p6c0", "p7c0", "p7c1"
DEALT_FROM_FIRST, DEALT_FROM_HELD = "p6c4", "p7c4"


class Table(Rifting):
    """Seat 2 has made every move but the deal, and seat 1 has shown these after its first pick."""

    def __init__(self, *shown, first=(FIRST,)):
        super().__init__()
        self.drafts_main()
        for label in first:
            self.shows(label)
        for label in ("p7c2", "p6c1", "p6c2"):
            self.shows(label, seat=2)
        for label in shown:
            self.shows(label)

    def outcome(self, label, seat=1):
        table = self.table
        return table.rules.interpret(
            table.state, [Sighting.of_label(label)], CameraRole("picks", seat)
        )

    def shows(self, label, seat=1, answer=None):
        outcome = self.outcome(label, seat)
        self.send(**(outcome.answers[answer] if answer else outcome.event).as_json())

    def types(self, kind, label, missed=False):
        state = self.table.state
        self.send(
            **entry.typed_move(state, 1, kind, entry.labelled(state, label), missed).as_json()
        )

    @property
    def cards(self):
        """Seat 1's extra cards, and its veto."""
        seat = self.view["seats"][0]
        return [{card[5:] for card in cards} for cards in (seat["pool"][15:], seat["vetoed"])]

    @property
    def doubts(self):
        return self.found("violation") + self.found("warning")


@pytest.mark.parametrize("dealt", [(), (DEALT_FROM_HELD,)])
def test_typing_the_lost_pick_makes_the_card_after_it_the_veto(dealt):
    table = Table(VETO, *dealt)
    table.types("", SECOND, missed=True)
    assert table.cards == [{FIRST, SECOND, *dealt}, {VETO}]
    assert (table.doubts, table.found("gap")) == ([], [("unconfirmed-veto", [2])])
    assert not any(label in str(table.table.log(PUBLIC)) for label in (VETO, SECOND))


def test_typing_the_veto_as_a_veto_corrects_the_guess_and_can_be_undone():
    table = Table(VETO)
    table.types("veto", VETO)
    assert (table.cards, table.doubts) == ([{FIRST}, {VETO}], [])
    table.send(type="void", event=len(table.lines) - 1)
    assert table.cards == [{FIRST, VETO}, set()]


def test_typing_the_dealt_card_that_was_taken_for_the_veto_accuses_nobody():
    table = Table(SECOND, DEALT_FROM_HELD)
    table.types("deal", DEALT_FROM_HELD)
    assert (table.cards, table.doubts) == ([{FIRST, SECOND, DEALT_FROM_HELD}, set()], [])


@pytest.mark.parametrize("how", ["from the other pile", "after the other's deal", "shown again"])
@pytest.mark.parametrize(("shown", "answer"), [(VETO, PICK_WAS_LOST), (SECOND, VETO_WAS_LOST)])
def test_the_dealt_card_asks_which_move_was_lost(how, shown, answer):
    table = Table(shown)
    dealt = DEALT_FROM_FIRST if how == "from the other pile" else DEALT_FROM_HELD
    if how == "after the other's deal":
        table.shows("p6c3", seat=2)
    elif how == "shown again":
        table.shows(dealt)
    table.shows(dealt, answer=answer)
    assert table.cards == [{FIRST, dealt} | {shown} - {VETO}, {shown} & {VETO}]
    assert table.doubts == []


@pytest.mark.parametrize("missed", [True, False])
def test_typing_the_lost_veto_makes_the_card_after_it_the_deal(missed):
    table = Table(SECOND, DEALT_FROM_HELD)
    table.types("veto", VETO, missed)
    assert (table.cards, table.doubts) == ([{FIRST, SECOND, DEALT_FROM_HELD}, {VETO}], [])


@pytest.mark.parametrize("picks", [(FIRST, SECOND), (SECOND, FIRST)])
def test_typing_both_lost_picks_accuses_nobody_on_the_way(picks):
    table = Table(VETO, DEALT_FROM_FIRST, first=())
    for label in picks:
        table.types("", label, missed=True)
        assert table.violations == []
    assert table.cards == [{FIRST, SECOND, DEALT_FROM_FIRST}, {VETO}]
    assert table.doubts == []


@pytest.mark.parametrize("lost", range(1, 16))
@pytest.mark.parametrize("dealt", [DEALT_FROM_FIRST, DEALT_FROM_HELD])
@pytest.mark.parametrize("missed", [True, False])
def test_whichever_scans_are_lost_typing_those_moves_is_no_violation(lost, dealt, missed):
    moves = list(zip(STEPS, (FIRST, SECOND, VETO, dealt), strict=True))
    unseen = [move for n, move in enumerate(moves) if lost >> n & 1]
    table = Table(first=())
    for _, label in (move for move in moves if move not in unseen):
        if table.outcome(label).event:  # a question goes unanswered
            table.shows(label)
    for kind, label in unseen:
        table.types(kind, label, missed)
        assert table.violations == []


def test_a_correction_tells_the_public_nothing_of_its_cards():
    shown = []
    for second, veto, dealt in permutations((SECOND, VETO, DEALT_FROM_HELD)):
        table = Table(second, dealt)
        table.types("veto", veto)
        shown.append((table.table.view(PUBLIC), table.table.log(PUBLIC)))
    assert len(set(map(str, shown))) == 1
    assert not any(label in str(shown) for label in (SECOND, VETO, DEALT_FROM_HELD))


def test_the_veto_after_a_second_pick_that_was_typed_late_needs_no_question():
    table = Table()
    table.types("pick", SECOND, missed=True)
    table.shows(VETO)
    assert (table.cards, table.doubts) == ([{FIRST, SECOND}, {VETO}], [])


def test_a_third_pick_beside_a_veto_and_a_deal_is_still_one_too_many():
    table = Table(SECOND, VETO, DEALT_FROM_HELD)
    table.types("pick", "p7c3", missed=True)
    assert table.violations == [("too-many", [1])]


def test_only_a_seats_own_guessed_moves_can_be_corrected():
    table = Table(SECOND)
    table.send(type="veto", seat=1, label=VETO)
    table.send(type="deal", seat=1, label=VETO, corrects={VETO: "deal", "p6c1": "veto"})
    assert table.violations == [("vetoed-card", [1])]
    assert table.view["seats"][1]["vetoed"] == ["card_p6c2"]


UNCONFIRMED = ("unconfirmed-veto", [1])


def with_the_deal_tapped(*shown):
    table = Table(*shown)
    table.send(type="deal", seat=1, unseen=True)
    assert UNCONFIRMED in table.found("gap")
    return table


@pytest.mark.parametrize(
    ("shown", "lost", "cards"),
    [
        ((VETO, DEALT_FROM_HELD), "pick", [{FIRST, DEALT_FROM_HELD}, {VETO}]),
        ((SECOND, DEALT_FROM_HELD), "veto", [{FIRST, SECOND, DEALT_FROM_HELD}, set()]),
        ((SECOND, VETO), entry.NOTHING_LOST, [{FIRST, SECOND}, {VETO}]),
    ],
)
def test_tapping_the_deal_leaves_the_veto_in_question_until_it_is_answered(shown, lost, cards):
    table = with_the_deal_tapped(*shown)
    table.send(**entry.other_readings(table.table.state, 1)[lost].as_json())
    assert (table.cards, table.doubts) == (cards, [])
    assert UNCONFIRMED not in table.found("gap")
    assert lost not in entry.other_readings(table.table.state, 1)
    assert table.view["seats"][0]["picks"] == (17 if lost == "pick" else 18)


def test_the_dealt_card_settles_the_veto_after_a_tap():
    table = with_the_deal_tapped(SECOND, VETO)
    table.shows(DEALT_FROM_HELD)
    assert table.cards == [{FIRST, SECOND, DEALT_FROM_HELD}, {VETO}]
    assert (table.doubts, table.found("gap")) == ([], [("unconfirmed-veto", [2])])


def test_the_lost_pick_settles_the_veto_after_a_tap():
    table = with_the_deal_tapped(VETO, DEALT_FROM_HELD)
    with pytest.raises(InputError, match="leave it open"):
        table.types("", SECOND, missed=True)
    table.types("pick", SECOND, missed=True)
    assert table.cards == [{FIRST, SECOND, DEALT_FROM_HELD}, {VETO}]
    assert (table.doubts, table.found("gap")) == ([], [("unconfirmed-veto", [2])])


def test_the_dealt_card_shown_again_after_a_tap_asks_which_move_was_lost():
    table = with_the_deal_tapped(VETO, DEALT_FROM_HELD)
    table.shows(DEALT_FROM_HELD, answer=PICK_WAS_LOST)
    assert (table.cards, table.doubts) == ([{FIRST, DEALT_FROM_HELD}, {VETO}], [])
