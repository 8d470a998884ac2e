"""What cameras and phones make of cards with no label."""

from collections import Counter
from itertools import count

import pytest

from assistant.cards.catalog import Card
from assistant.labels.payloads import badge
from assistant.rules.formats import CameraRole
from assistant.sightings.sighting import Sighting
from tests.helpers.drafting import table_of

TITLES = [f"t{n}" for n in range(80)]
CUBE = {f"{title}.{copy}": title for title in TITLES for copy in range(3)} | {"only.0": "only"}
SHARED, PILES, PACK_UP = CameraRole("picks"), CameraRole("piles"), CameraRole("packup")
PHONE, SEAT_CAMERA = CameraRole("private", 1), CameraRole("picks", 1)
TRACKS = count()


def pack(number):
    return TITLES[10 * number : 10 * number + 10]


def face(card, x=0, **more):
    return Sighting(next(TRACKS), x, 0, 100, card=card, **more)


def lying(cards):
    return [face(card, counted=True) for card in cards]


def seat(number):
    return Sighting.of_label(badge(number), -110)


class Night:
    def __init__(self, registration="before", packs=0, labels=CUBE):
        settings = {"registration": registration, "sides": ["corp"], "boosters": 2}
        line = {"type": "table", "format": "netrunner-draft", "seats": list("ABCD")}
        starters = {"starter.0": 1, "t0.s": 1} if labels else {}
        labels = labels | {label: label.partition(".")[0] for label in starters}
        self.lines = [line | {"settings": settings, "labels": labels, "starters": starters}]
        self.lines += [{"type": "pack", "cards": pack(number)} for number in range(packs)]

    @property
    def draft(self):
        return table_of(self.lines).state.draft

    def shows(self, role, *things, answer=None):
        """A title is a face, and a string with a dot is a label. Gives the question, if any."""
        seen = [self._seen(thing, 110 * place) for place, thing in enumerate(things)]
        table = table_of(self.lines)
        self.outcome = outcome = table.rules.interpret(table.state, seen, role)
        if outcome and (event := outcome.answers[answer] if answer else outcome.event):
            self.lines.append(event.as_json())
        return outcome.question if outcome else None

    def _seen(self, thing, x):
        if not isinstance(thing, str):
            return thing
        return Sighting.of_label(thing, x, width=100) if "." in thing else face(thing, x)

    def picks(self, *cards, seat=1):
        self.lines += [{"type": "pick", "seat": seat, "card": x, "by": "face"} for x in cards]

    def pool(self, seat=1):
        return self.draft.seats[seat].cards

    @property
    def packs(self):
        return [(pack.seat, pack.size) for pack in self.draft.packs]


@pytest.mark.parametrize(
    ("registration", "role", "beside", "opener"),
    [
        ("before", SHARED, [], None),
        ("before", SEAT_CAMERA, [], None),
        ("opener", SHARED, [seat(1)], 1),
        ("opener", SEAT_CAMERA, [], 1),
        ("opener", PHONE, [], 1),
    ],
)
def test_a_spread_is_one_pack_however_often_it_is_shown(registration, role, beside, opener):
    night = Night(registration)
    assert [night.shows(role, *beside, *pack(0)) for _ in range(2)] == ["", ""]
    assert night.packs == [(opener, 10)]


def test_a_pack_may_hold_two_copies_and_a_label():
    night = Night()
    assert night.shows(SHARED, "t0", "t0.1", *pack(0)[:8]) == ""
    assert night.draft.titles_in(night.draft.packs[0])["t0"] == 3
    assert list(night.draft.packs[0].labels) == ["t0.1"]


@pytest.mark.parametrize(("registration", "role"), [("before", SHARED), ("opener", SEAT_CAMERA)])
def test_a_short_pack_is_asked_about_and_gains_a_card_that_is_read_late(registration, role):
    night = Night(registration)
    assert night.shows(role, *pack(0)[:9], answer="Register 9 cards as a pack")[:7] == "9 of 10"
    assert night.shows(role, *lying(pack(0)[:9]), pack(0)[9]) == ""
    assert ([size for _, size in night.packs], night.pool()) == ([10], [])


def test_a_card_of_a_registered_spread_that_is_lost_and_found_is_no_pick():
    night = Night("opener")
    night.shows(SEAT_CAMERA, *pack(0))
    assert night.shows(SEAT_CAMERA, *lying(pack(0)[1:]), pack(0)[0]) == ""
    assert (night.packs, night.pool()) == ([(1, 10)], [])


def test_a_phone_registers_a_pack_in_two_parts_and_then_picks():
    night = Night("opener")
    night.shows(PHONE, *pack(0)[:5], answer="Register 5 cards as a pack")
    assert [night.shows(PHONE, *pack(0)[5:]), night.shows(PHONE, "t3")] == ["", ""]
    assert (night.packs, night.pool()) == ([(1, 10)], ["t3"])


def test_the_first_card_of_a_spread_is_not_taken_for_a_pick():
    night = Night("opener")
    assert night.shows(SEAT_CAMERA, "t0").startswith("Some packs")
    night.shows(SEAT_CAMERA, *pack(0))
    assert [night.shows(SEAT_CAMERA, card) for card in TITLES[::8]] == [""] * 10
    assert night.shows(SEAT_CAMERA, "t41").startswith("Some packs")


def test_with_no_badges_a_tap_says_whose_pack_pick_or_pile_it_is():
    night = Night("opener")
    assert night.shows(SHARED, *pack(0), answer="B (seat 2)") == "Who opened this pack?"
    night.shows(SHARED, "t0", answer="B (seat 2)")
    night.shows(PILES, *TITLES[1::8], answer="C (seat 3)")
    assert (night.packs, night.pool(2), night.pool(3)) == ([(2, 10)], ["t0"], TITLES[1::8])


def test_a_pick_shown_twice_is_a_question_unless_the_cube_has_one_copy():
    night = Night(packs=8)
    assert [night.shows(PHONE, "only") for _ in range(2)] == ["", ""]
    assert night.shows(PHONE, "t0") == ""
    assert night.shows(PHONE, "t0").startswith("This seat's last pick")
    assert night.shows(PHONE, "t0.1").startswith("This seat's last pick")
    assert night.shows(PHONE, "only").startswith("This seat has every copy")
    assert night.pool() == ["only", "t0"]
    night.shows(PHONE, "t0", answer="It is a pick")
    assert night.pool() == ["only", "t0", "t0"]


def test_a_copy_laid_just_where_another_seats_pick_lay_is_asked_about():
    night = Night(packs=8)
    night.shows(SHARED, seat(1), "t0")
    assert night.shows(SHARED, seat(1), *lying(["t0"])) is None
    night.shows(SHARED, seat(2), *lying(["t0"]), answer="It is a pick")
    assert (night.pool(1), night.pool(2)) == (["t0"], ["t0"])


def test_starters_and_identities_are_ignored_and_another_stranger_is_asked_about():
    night = Night(packs=8)
    identity = face("id", facts=Card(id="id", title="Id", type="corp_identity"))
    assert night.shows(PHONE, "starter", identity) is None
    assert night.shows(PHONE, "starter", "t0") == ""  # the starters hold this title too
    assert night.shows(PHONE, "stranger") == "This card is not in the cube's list."
    assert Night().shows(SHARED, "stranger", *pack(0)[1:]).startswith("1 of these cards is not")
    assert night.pool() == ["t0"]


def test_a_table_with_no_list_takes_any_card():
    night = Night("opener", labels={})
    assert [night.shows(PHONE, *pack(0)), night.shows(PHONE, "t0")] == ["", ""]
    assert night.shows(PACK_UP, "t0") == ""


def test_where_every_pack_had_labels_a_face_waits_for_its_label():
    night = Night()
    for number in range(8):
        night.shows(SHARED, *(f"{title}.0" for title in pack(number)))
    assert night.shows(SEAT_CAMERA, "t0").startswith("No label can be read")
    assert night.shows(SEAT_CAMERA, "t0.0") == ""
    assert list(night.draft.takers) == ["t0.0"]


@pytest.mark.parametrize("registration", ["before", "opener", "none"])
def test_a_pile_after_the_booster_adds_only_the_pick_that_was_lost(registration):
    night, pile = Night(registration, packs=8 * (registration == "before")), TITLES[::8]
    if registration == "opener":
        night.shows(PHONE, *pack(0))
    night.picks(*pile[:4], *pile[5:])
    assert [night.shows(PHONE, *pile), night.shows(PHONE, *pile)] == ["", ""]
    assert (Counter(night.pool()), night.outcome.event) == (Counter(pile), None)
    assert len(night.packs) == {"before": 8, "opener": 1, "none": 0}[registration]


def test_a_seat_that_shows_only_packs_and_piles_is_asked_which_is_which_once_a_booster():
    night = Night("opener")
    for booster in (0, 1):
        assert night.shows(PHONE, *pack(booster)) == ""
        night.shows(PHONE, *TITLES[booster::8], answer="They are all in the pile already")
    assert (night.packs, len(night.pool())) == ([(1, 10)] * 2, 20)


def test_a_whole_pool_is_one_picture():
    night = Night("none")
    night.shows(PHONE, *pack(0), *pack(1), answer="They are all in the pile already")
    assert night.shows(PHONE, *pack(1), *pack(0)) == ""
    assert night.pool() == TITLES[:20]


def test_a_row_gives_the_order_unless_it_mixes_labels_and_faces():
    night = Night(packs=8)
    night.shows(PILES, seat(2), *TITLES[::8])
    night.shows(PILES, seat(3), "t1.0", *TITLES[9::8])
    assert [line.get("ordered") for line in night.lines[-2:]] == [True, None]
    assert (night.pool(2), len(night.pool(3))) == (TITLES[::8], 10)


@pytest.mark.parametrize("things", [["t0"], ["t50"], pack(1), pack(1)[:7], pack(5), ["t10", "t11"]])
def test_what_a_seat_is_asked_does_not_depend_on_other_seats_cards(things):
    def outcome(theirs):
        night = Night("opener")
        night.lines.append({"type": "pack", "seat": 2, "cards": theirs})
        night.picks(theirs[0], seat=2)
        question = night.shows(PHONE, *things)
        assert not any(title in f"{question} {[*night.outcome.answers]}" for title in TITLES)
        return question, night.outcome.answers, night.outcome.event

    assert outcome(pack(0)) == outcome(pack(1)) == outcome(pack(5))


def test_pack_up_counts_copies_and_asks_about_cards_that_are_spread_again():
    night = Night(packs=8)
    assert night.shows(PACK_UP, *pack(0), "stranger") == ""
    assert night.shows(PACK_UP, "t0", *pack(1)) == ""
    question = night.shows(PACK_UP, *pack(0)[2:], "t20", answer="Count only the other 1")
    assert question == "8 of these 9 cards may have been counted already."
    assert night.shows(PACK_UP, "t20") == "This card may have been counted already."
    assert night.shows(PACK_UP, *lying(["t20"]), "t20") == ""
    assert night.draft.packed_up_bare == Counter([*TITLES[:21], "t0", "t20"])


def test_pack_up_asks_about_more_copies_than_the_cube_has():
    night = Night(packs=8)
    night.shows(PACK_UP, "only.0")
    assert night.shows(PACK_UP, "only", "t0").startswith("1 of these 2")


def test_pack_up_knows_cards_again_that_were_laid_one_by_one():
    night = Night(packs=8)
    for place, card in enumerate(TITLES[:12]):
        assert night.shows(PACK_UP, *lying(TITLES[:place]), card) == ""
    assert night.shows(PACK_UP, *lying(TITLES[:3] + TITLES[4:12]), "t3").startswith("This card")
    assert night.shows(PACK_UP, *pack(0)).startswith("10 of these 10")


@pytest.mark.parametrize("cards", [TITLES[::8], TITLES[::4]])
@pytest.mark.parametrize("so_far", ["a short pack", "nothing"])
def test_a_pile_or_pool_is_not_taken_for_the_pack_that_a_seat_has_yet_to_open(so_far, cards):
    night = Night("opener")
    night.picks(*pack(7), seat=2)
    if so_far == "a short pack":
        night.lines.append({"type": "pack", "seat": 1, "cards": pack(0)[:9]})
    night.shows(PHONE, *cards, answer="They are all in the pile already")
    assert (night.pool(), len(night.packs)) == (cards, so_far != "nothing")


def test_once_every_pack_is_registered_a_spread_is_a_question():
    night = Night(packs=8)
    assert night.shows(SHARED, seat(1), *TITLES[::8]).startswith("10 cards read for A")
    night.shows(SHARED, *TITLES[::8], answer="The pile of B (seat 2)")
    assert (len(night.packs), night.pool(2)) == (8, TITLES[::8])


def test_a_card_laid_on_top_of_a_registered_pack_makes_no_other_pack():
    night = Night(packs=1)
    assert night.shows(SHARED, *lying(pack(0)[1:]), "t10").startswith("Whose pick")


def test_cameras_stop_looking_for_faces_while_every_pack_has_had_labels():
    def looks():
        table = table_of(night.lines)
        return table.rules.may_show_faces(table.state)

    night, answers = Night(), []
    for number in range(4):
        answers.append(looks())
        labels = [f"{title}.0" for title in pack(number)]
        night.lines.append({"type": "pack", "side": "corp", "labels": labels})
    answers.append(looks())
    night.lines.append({"type": "pack", "labels": ["t50.0"]})
    assert [*answers, looks()] == [True] * 4 + [False, True]


@pytest.mark.parametrize(
    ("answer", "size", "pool"), [("Add it to the pack", 10, []), ("It is a pick", 9, ["t9"])]
)
def test_the_one_card_that_a_pack_lacked_is_a_question_when_shown_alone(answer, size, pool):
    night = Night("opener")
    night.shows(PHONE, *pack(0)[:9], answer="Register 9 cards as a pack")
    night.shows(PHONE, "t9", answer=answer)
    assert (night.packs, night.pool()) == ([(1, size)], pool)


def test_a_pack_with_a_card_that_seems_to_be_left_over_is_a_question():
    night = Night(packs=1)
    night.shows(SHARED, *lying(["t0"]), *pack(1)[1:], answer="They are all this pack")
    assert night.packs == [(None, 10)] * 2
