"""A picture of a card, laid beside another seat's badge, tells nothing of that seat's cards."""

import pytest

from assistant.recording.recorder import Recorder
from assistant.sightings.scene import Scene
from assistant.sightings.sighting import Snapshot
from tests.assistant.draft.test_faces import PHONE, PILES, SHARED, TITLES, Night, face, pack, seat
from tests.helpers.drafting import table_of


@pytest.mark.parametrize(
    ("registration", "picks", "asked"), [("none", 20, "every pick"), ("opener", 10, "Some packs")]
)
def test_a_picture_beside_a_badge_is_asked_about_alike_whatever_that_seat_holds(
    registration, picks, asked
):
    night = Night(registration)
    night.picks("only", *TITLES[: picks - 1])
    probes = "only", TITLES[picks - 2], TITLES[-1]
    (question,) = {night.shows(SHARED, seat(1), card) for card in probes}
    assert asked in question


def test_a_picture_does_not_tell_what_a_part_read_pack_holds():
    night = Night("opener")
    night.shows(SHARED, seat(1), *pack(0)[:9], answer="Register 9 cards as a pack")
    (question,) = {night.shows(SHARED, seat(1), card) for card in ("t0", TITLES[-1])}
    assert question.startswith("Is this a card of the pack")
    assert night.shows(PHONE, "t0") == "" and night.pool() == ["t0"]


@pytest.mark.parametrize(("role", "known"), [(PILES, 1), (PILES, 6), (SHARED, 6)])
def test_pictures_of_cards_that_a_seat_is_known_to_hold_tell_nothing_of_another(role, known):
    night = Night("none")
    night.picks(*pack(0))
    dismissed = {"counted": True, "dismissed": True} if role == PILES else {}
    laid = [face(card, 110 * place, **dismissed) for place, card in enumerate(pack(0)[:known])]
    (question,) = {night.shows(role, seat(1), *laid, face(x, 770)) for x in ("t9", TITLES[-1])}
    assert f"{known + 1} of 10 cards read" in question


@pytest.mark.parametrize("laid", [{}, {"counted": True, "dismissed": True}])
@pytest.mark.parametrize("role", [SHARED, PILES])
@pytest.mark.parametrize("registration", ["opener", "before", "none"])
@pytest.mark.parametrize("picks", [1, 4, 10])
def test_no_spread_tells_a_right_guess_from_a_wrong_one_without_a_trace(
    picks, registration, role, laid
):
    night = Night(registration, packs=8 * (registration == "before"))
    if registration == "opener":
        night.lines += [{"type": "pack", "cards": pack(n), "seat": n + 1} for n in range(4)]
    for turn in range(picks):
        for n in range(4):
            night.picks(pack((n - turn) % 4)[turn], seat=n + 1)
    table, (secret, *pool) = table_of(night.lines), night.pool()

    def reply(cards, guess):
        faces = [face(card, 110 * n, **laid) for n, card in enumerate(cards)]
        return table.rules.interpret(table.state, [seat(1), *faces, face(guess, 1100)], role)

    for known in (pool, pack(0)[1:]):  # from playing against them, or from being passed their pack
        for size in range(1, 10):
            for count_known in range(min(size, len(known)) + 1):
                cards = [*known[:count_known], *TITLES[60 : 60 + size - count_known]]
                right, wrong = reply(cards, secret), reply(cards, TITLES[-1])
                told = [(x.question, [*x.answers]) for x in (right, wrong)]
                assert right.event or wrong.event or told[0] == told[1], cards


def test_a_pile_that_is_read_short_between_boosters_can_be_recorded_as_a_pile():
    night = Night("opener")
    night.lines.append({"type": "pack", "cards": pack(0), "seat": 1})
    night.picks(*pack(1))
    read = [card for card in pack(1) if card != "t14"]
    assert "9 of 10" in night.shows(SHARED, seat(1), *read, answer="They are the picks so far")
    assert (night.packs, night.pool()) == ([(1, 10)], pack(1))


@pytest.mark.parametrize(("choice", "is_asked"), [("Record the pile as it is", False), ("", True)])
def test_a_moved_pile_is_known_again_only_if_it_was_recorded_and_not_dismissed(
    site, choice, is_asked
):
    night = Night("none")
    night.picks(*pack(0)[:5])
    table_id, recorder = site.load(night.lines), Recorder(site.services.store.tables)
    pile = [face(card, 110 * place) for place, card in enumerate(pack(0)[:5])]
    scene = Scene.still([seat(1), *pile])
    recorder.consider(table_id, scene, PILES)
    recorder.answer(scene, choice)
    moved = [seat(1), *pile[:4], face(pile[4].card, 900)]
    for seconds in (3, 6):
        scene.update(Snapshot(moved, seconds, left={pile[4].track}))
    recorder.consider(table_id, scene, PILES)
    assert recorder.outcome and bool(recorder.question) == is_asked


def test_a_picture_tells_nothing_in_a_draft_whose_cards_all_have_labels():
    night = Night("none")
    labels = [f"{title}.0" for title in (*TITLES[:9], "only")]
    night.lines += [{"type": "pick", "seat": 1, "label": label} for label in labels]
    (question,) = {night.shows(SHARED, seat(1), card) for card in ("only", TITLES[-1])}
    assert question.startswith("No label can be read")


def test_a_dismissed_picture_beside_a_badge_does_not_tell_that_seats_last_pick():
    night = Night(packs=8)
    night.picks("t0")
    pictures = (face(card, counted=True, doubted=True) for card in ("t0", "t1"))
    (question,) = {night.shows(SHARED, seat(1), picture) for picture in pictures}
    assert question.startswith("This card lay here before")
