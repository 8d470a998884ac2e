"""What a camera at a Runoff table makes of the cards that it is shown."""

import pytest

from assistant.labels.payloads import badge
from assistant.rules.formats import CameraRole
from assistant.sightings.sighting import Sighting
from tests.helpers.runoff import LUMEN, MERIDIAN, VERDANT, Playing, ids

TABLE, HANDS, PHONE = CameraRole("draws"), CameraRole("hands"), CameraRole("draws", seat=1)


@pytest.fixture
def game():
    return Playing()


@pytest.fixture
def scanned():
    """No hand holds a card that a camera would not know."""
    return Playing(opening_hand=0)


def shows(game, *labels, to=TABLE):
    seen = [Sighting.of_label(label, 100 * n, 0, 75) for n, label in enumerate(labels)]
    outcome = game.table.rules.interpret(game.state, seen, to)
    if outcome and outcome.event:
        game.send(**outcome.event.as_json())
    return outcome


def draws(game, *titles, to=TABLE):
    events = [shows(game, game.label(title), to=to).event for title in titles]
    return [(event.type, getattr(event, "corp", None)) for event in events]


def test_showing_the_drawn_cards_is_enough_from_one_turn_into_the_next(scanned):
    game = scanned
    titles = ["Sundew", "Night Shift", "Chain-Link Filter", "Pilgrim", "Cookie Banner"]
    made = draws(game, *titles, "Hitchhiker", "Doorstep Reporter")
    pairs = [(k, corp) for corp in (VERDANT, MERIDIAN, LUMEN) for k in ("corp_draw", "mega_draw")]
    assert made == [*pairs, ("corp_draw", LUMEN)]
    assert (game.view()["turn"], game.findings) == (2, [])


def test_a_corps_two_cards_may_be_shown_together(scanned):
    game = scanned
    runner_card, ice = game.label("Night Shift"), game.label("Container Stack")
    assert shows(game, runner_card, ice).uses == (ice,)
    shows(game, runner_card)
    assert game.servers()[0] == {"ice": ids("Container Stack"), "property": ids("Night Shift")}


def test_a_mega_deck_that_was_counted_empty_still_deals_to_the_corp_that_is_drawing(game):
    game.send("skip_draw", corp=MERIDIAN, deck="mega", empty=True)
    draws(game, "Container Stack", "Cookie Banner", "Sundew")
    assert "Drawn for Verdant Labs" in shows(game, game.label("Night Shift")).answers


def test_a_card_that_is_on_the_table_already_records_nothing(game):
    shows(game, label := game.label("Sundew"))
    outcome = shows(game, label)
    assert (outcome.event, outcome.question, len(game.events)) == (None, "", 1)


@pytest.mark.parametrize(
    ("titles", "question"),
    [
        (["Sundew"], "has still to draw"),
        (["Small Print"], "in no Corp's deck"),
        (["Cookie Banner", "Doorstep Reporter"], "Show one at a time"),
        (["Night Shift", "Hitchhiker"], "2 new Runner cards"),
    ],
)
def test_a_card_that_is_not_due_is_asked_about(game, titles, question):
    draws(game, "Sundew")
    outcome = shows(game, *map(game.label, titles))
    assert outcome.event is None
    assert question in outcome.question


def test_the_next_turns_ice_waits_for_the_result_of_an_open_run(game):
    game.corps_pass()
    game.runs()
    asked = shows(game, label := game.label("Sundew"))
    assert (asked.event, list(asked.answers)) == (None, ["Drawn by Verdant Labs"])
    assert "run of Amber" in asked.question
    game.send("run_end", seat=1, successful=True)
    assert shows(game, label).event


def test_a_blank_label_is_drawn_as_the_card_that_its_sleeve_was_said_to_hold(game):
    game.send("bind", label="sleeve", card=ids("Sundew")[0])
    shows(game, "sleeve")
    assert game.servers(VERDANT)[0]["ice"] == ids("Sundew")


def test_a_card_that_was_typed_is_not_placed_again_when_its_label_is_seen(game):
    game.draws("Sundew", VERDANT)
    game.corps_pass()
    assert "typed earlier" in shows(game, game.label("Sundew")).question


@pytest.mark.parametrize("phase", ["setup", "runners"])
def test_a_runner_card_that_no_corp_awaits_is_never_turned_faceup_or_named(game, phase):
    if phase == "runners":
        game.corps_pass()
    first, second = (shows(game, game.label(title)) for title in ("Hitchhiker", "Pilgrim"))
    assert (first.event, second.event) == (None, None)
    assert (first.question, list(first.answers)) == (second.question, list(second.answers))
    assert "In the hand of Blue (seat 2)" in first.answers


def test_a_glimpse_of_a_recorded_hand_is_not_taken_for_a_draw(game):
    (label,) = game.holds("Hitchhiker", seat=2)
    draws(game, "Sundew")
    for role in (TABLE, CameraRole("draws", seat=2)):
        outcome = shows(game, label, to=role)
        assert (outcome.event, list(outcome.answers)) == (None, ["Install it for Blue (seat 2)"])


def test_a_neighbours_card_in_front_of_a_phone_is_neither_drawn_nor_taken(game):
    (label,) = game.holds("Hitchhiker", seat=2)
    game.holds("Night Shift", "Night Shift", "Bolt Cutters", "Bolt Cutters", "Rucksack Rig")
    assert shows(game, label, to=PHONE).event is None
    draws(game, "Sundew")
    assert shows(game, label, to=PHONE).event is None


def test_a_hand_is_recorded_beside_its_badge_or_by_its_own_phone(game):
    shows(game, badge(2), game.label("Hitchhiker"), game.label("Night Shift"))
    shows(game, game.label("Bolt Cutters"), to=PHONE)
    draws(game, "Sundew")
    shows(game, badge(1), game.label("Repair Café"), to=HANDS)
    assert game.seat(1)["hand"] == ids("Bolt Cutters", "Repair Café")
    assert game.seat(2)["hand"] == ids("Hitchhiker", "Night Shift")


def test_a_camera_that_reads_hands_turns_no_corp_card_faceup(game):
    asked = shows(game, game.label("Sundew"), to=HANDS)
    assert (asked.event, list(asked.answers)) == (None, ["Drawn by Verdant Labs"])


def test_two_badges_leave_it_open_whose_hand_it_is(game):
    outcome = shows(game, badge(1), badge(2), game.label("Hitchhiker"), to=HANDS)
    assert (outcome.event, len(outcome.answers)) == (None, 2)


def test_a_phone_draws_for_the_corps_unless_the_card_may_be_from_its_hand(game):
    assert draws(game, "Sundew", to=PHONE) == [("corp_draw", VERDANT)]
    asked = shows(game, game.label("Hitchhiker"), to=PHONE)
    assert list(asked.answers) == ["Drawn for Verdant Labs", "In the hand of Amber (seat 1)"]
    game.holds("Night Shift", "Night Shift", "Bolt Cutters", "Bolt Cutters", "Rucksack Rig")
    game.holds(
        "Left-Luggage Locker", "Rucksack Rig", *["Repair Café"] * 2, "Surge Protector", seat=2
    )
    assert draws(game, "Hitchhiker", to=PHONE) == [("mega_draw", VERDANT)]


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("role", [TABLE, PHONE])
def test_an_unrecorded_hand_card_seen_alone_is_asked_about(players, role):
    game = Playing(players)
    draws(game, "Cookie Banner")
    asked = shows(game, game.label("Hitchhiker"), to=role)
    assert (asked.event, next(iter(asked.answers))) == (None, "Drawn for Lumen Media")


def test_a_hand_that_was_typed_is_as_secret_and_the_question_tells_nothing_of_it():
    def asks(held):
        game = Playing(opening_hand=0)
        game.send("hand", seat=2, card=ids(held)[0])
        draws(game, "Sundew")
        outcome = shows(game, game.label("Hitchhiker"))
        return outcome.event, outcome.question, list(outcome.answers)

    assert asks("Hitchhiker") == asks("Night Shift")
    assert asks("Hitchhiker")[0] is None


@pytest.mark.parametrize(
    "event", [{"type": "draw", "seat": 2}, {"type": "trade", "seat": 1, "to_seat": 2}]
)
def test_a_card_that_enters_a_hand_unseen_brings_the_question_back(scanned, event):
    scanned.holds("Night Shift")
    scanned.send(**event)
    draws(scanned, "Sundew")
    assert shows(scanned, scanned.label("Hitchhiker")).event is None


def test_a_typed_card_that_was_stolen_and_kept_is_not_drawn_again_by_its_label(scanned):
    scanned.draws("Night Shift")
    scanned.corps_pass()
    scanned.runs(successful=True)
    scanned.send("end_turn")
    draws(scanned, "Sundew")
    assert "typed earlier" in shows(scanned, scanned.label("Night Shift")).question
    assert draws(scanned, "Hitchhiker") == [("mega_draw", VERDANT)]


@pytest.mark.parametrize(("answer", "copies"), [(0, 1), (1, 2)])
def test_a_hand_card_that_was_typed_and_is_then_scanned_is_asked_about(game, answer, copies):
    game.send("hand", seat=1, card=ids("Night Shift")[0])
    asked = shows(game, game.label("Night Shift"), game.label("Hitchhiker"), to=PHONE)
    game.send(**list(asked.answers.values())[answer].as_json())
    assert game.seat()["hand"] == ids(*["Night Shift"] * copies, "Hitchhiker")
    assert game.seat()["hand_size"] == 5


def test_after_a_lost_scan_a_phone_takes_no_drawn_card_into_its_hand(game):
    game.draws("Sundew", VERDANT), game.draws("Night Shift", VERDANT)
    asked = shows(game, game.label("Hitchhiker"), to=PHONE)
    assert list(asked.answers)[:2] == ["Drawn for Meridian Freight", "Drawn for Lumen Media"]


def test_a_card_from_another_hand_beside_a_badge_may_have_been_traded(game):
    (label,) = game.holds("Hitchhiker", seat=2)
    (trade,) = shows(game, badge(1), label, to=HANDS).answers.values()
    game.send(**trade.as_json())
    assert [(s["hand"], s["hand_size"]) for s in game.view()["seats"]] == [
        (ids("Hitchhiker"), 6),
        ([], 4),
    ]


def test_only_a_camera_that_may_see_a_hand_has_its_picture_hidden(game):
    hides = game.table.rules.films_secrets
    assert hides(game.state, TABLE)
    draws(game, "Sundew")
    assert [hides(game.state, role) for role in (TABLE, HANDS, PHONE)] == [False, True, True]
