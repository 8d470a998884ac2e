"""The Rivals rulebook's draft, redraft and sealed, a sentence at a time."""

import random
from collections import Counter

import pytest

from assistant.common.errors import InputError
from assistant.games.destiny.redraft import order_by_wins
from assistant.labels.payloads import badge, new_blank_label
from assistant.rules.audience import HOST, JUDGE, PUBLIC, Audience
from assistant.rules.formats import CameraRole
from assistant.sightings.sighting import Sighting
from benchmarks.draft_simulation import FAULTS, REGISTRATIONS, play, record, seeded
from tests.helpers.destiny import WITH_DICE, WITHOUT, RivalsDrafting
from tests.helpers.drafting import table_of

DICE = {card.id for card in WITH_DICE}


@pytest.fixture
def draft():
    return RivalsDrafting()


@pytest.fixture
def redraft():
    draft = RivalsDrafting(redraft=True).plays_it_all()
    draft.send(type="redraft", order=[2, 3, 1])
    return draft


def meaning(lines, *labels, seat=None, spent=()):
    table = table_of(lines)
    seen = [Sighting.of_label(x, 100 * n, 0, 75, counted=x in spent) for n, x in enumerate(labels)]
    return table.rules.interpret(
        table.state, seen, CameraRole(next(iter(table.rules.camera_jobs)), seat)
    )


def test_six_packs_a_player_make_two_hands_of_15():
    view = RivalsDrafting(seats=6, said=None).view()
    assert (view["boosters"], view["pack_size"], view["packs"]["needed"] * 3) == (2, 15, 36)


def test_a_hand_is_registered_only_when_all_15_cards_are_seen():
    draft = RivalsDrafting(said=None, registration="opener")
    hand = draft.packs[1, 1]
    assert "5 of 15" in meaning(draft.lines, badge(1), *hand[:5]).question
    assert meaning(draft.lines, badge(1), *hand).event.labels == hand


def test_a_hand_may_be_shown_one_pack_of_5_at_a_time():
    draft = RivalsDrafting(said=None, registration="opener", pack_size=15)
    for booster in (1, 2):
        for seat in (1, 2, 3):
            for first in (0, 5, 10):
                shown = meaning(
                    draft.lines, *draft.packs[booster, seat][first : first + 5], seat=seat
                )
                assert bool(shown.event) == (first == 10)
                draft.send(**(shown.event or shown.answers["Register 5 cards as a pack"]).as_json())
        draft.plays(booster=booster)
    assert (draft.findings, draft.pass_order) == ([], "verified")


def test_a_card_that_strays_into_view_after_the_draft_is_only_asked_about(draft):
    draft.plays_it_all()
    for label in (new_blank_label(), "b1s2c14"):
        outcome = meaning(draft.lines, label, seat=1)
        assert (outcome.event, list(outcome.answers)) == (None, ["It is a pick"])


def test_each_player_keeps_one_card_and_passes_14_to_the_left(draft):
    draft.plays(1)
    assert draft.view()["seats"][1]["holding"] == [{"opened_by": 1, "cards_left": 14}]
    draft.plays(2)
    assert draft.view()["seats"][2]["holding"] == [{"opened_by": 1, "cards_left": 13}]


def test_the_first_hand_may_not_go_right(draft):
    for turn in range(1, 16):
        for seat in (1, 2, 3):
            draft.picks(seat, opener=draft.due(seat, turn, booster=2))
    assert draft.findings == [("violation", "wrong-direction", [1, 2, 3])]


def test_the_second_hand_goes_right_and_not_left(draft):
    draft.plays()
    assert (draft.view()["direction"], draft.view()["seats"][0]["passes_to"]) == ("right", 3)
    for turn in range(1, 16):
        for seat in (1, 2, 3):
            draft.picks(seat, opener=draft.due(seat, turn, booster=1), booster=2)
    assert draft.pass_order == "violated"


def test_it_goes_on_until_every_card_is_chosen_and_each_player_keeps_30(draft):
    view = draft.plays_it_all().view()
    assert (view["status"], view["pass_order"], view["findings"]) == ("finished", "verified", [])
    assert [len(seat["pool"]) for seat in view["seats"]] == [30] * 3
    assert view["redraft"] is None


def test_choices_are_secret(draft):
    draft.plays_it_all()
    for audience in (PUBLIC, HOST):
        assert "demo_" not in str([draft.view(audience), table_of(draft.lines).log(audience)])
    seats = draft.view(Audience("seat", 2))["seats"]
    assert [{"pool", "dice"} & set(seat) for seat in seats] == [set(), {"pool", "dice"}, set()]


def test_no_die_is_taken_until_the_draft_is_completed(draft):
    draft.plays()
    draft.plays(*range(1, 15), booster=2)
    assert not any("dice" in seat for seat in draft.view()["seats"])


@pytest.mark.parametrize("said", [("seat", "booster"), ()])
def test_each_player_takes_the_dice_that_match_their_cards_from_the_openers(said):
    draft = RivalsDrafting(said=said).plays_it_all()
    for seat in draft.view()["seats"]:
        picks = [
            e["label"] for e in draft.lines if e["type"] == "pick" and e["seat"] == seat["seat"]
        ]
        expected = Counter((draft.labels[x], int(x[3])) for x in picks if draft.labels[x] in DICE)
        assert {(d["card"], d["from"]): d["count"] for d in seat["dice"]} == expected != {}


def simulated(played, rng, *how, **more):
    lines = record(played, rng, *how, **more)
    lines[0] |= {"format": "destiny-draft", "settings": {}}
    return [f.code for f in table_of(lines).state.findings if f.severity == "violation"]


@pytest.mark.parametrize("scanning", ["picks", "rows", "piles"])
@pytest.mark.parametrize("registration", REGISTRATIONS)
def test_uneven_speeds_and_lost_scans_get_nobody_accused(scanning, registration):
    for seats in range(2, 9):
        rng = seeded("destiny", scanning, registration, seats)
        assert simulated(play(rng, seats, 2, 15), rng, registration, scanning, lost=0.1) == []


@pytest.mark.parametrize("fault", FAULTS)
def test_each_passing_fault_is_caught(fault):
    for seats in (4, 6):
        rng = seeded("destiny", fault, seats)
        assert simulated(play(rng, seats, 2, 15, fault), rng, "seat and booster") == [FAULTS[fault]]


def test_a_sleeve_is_picked_unnamed_and_joins_the_pool_when_it_is_named(draft):
    sleeve = new_blank_label()
    draft.lines[1]["labels"][0] = sleeve
    draft.send(**meaning(draft.lines, badge(1), sleeve).event.as_json())
    assert [draft.view()["seats"][0][key] for key in ("pool", "unnamed")] == [[], [sleeve]]
    draft.send(type="bind", label=sleeve, card=WITHOUT[0].id, seat=1)
    assert [draft.view()["seats"][0][key] for key in ("pool", "unnamed")] == [[WITHOUT[0].id], []]
    assert draft.pass_order == "verified"


def test_a_draft_with_no_labels_ends_when_every_pool_is_typed_or_listed():
    draft = RivalsDrafting(said=None, registration="none")
    for _ in range(30):
        draft.send(type="pick", seat=1, card=WITHOUT[0].id)
    for seat in (2, 3):
        assert draft.view()["status"] != "finished"
        draft.send(type="pool", seat=seat, cards={WITHOUT[0].id: 28, WITH_DICE[0].id: 2})
    view = draft.view()
    assert (view["status"], view["pass_order"]) == ("finished", "unverified")
    assert {finding["severity"] for finding in view["findings"]} == {"gap"}
    assert view["seats"][1]["dice"] == [{"card": WITH_DICE[0].id, "count": 2, "from": None}]


def test_a_list_fills_out_the_scans_and_counts_nothing_twice(draft):
    lost = draft.plays(unscanned=[(1, 2)])
    scanned = draft.view()["seats"][0]["pool"]
    draft.send(type="pool", seat=1, cards=Counter([*scanned, draft.labels[lost[0]]]))
    assert draft.view()["seats"][0]["pool"] == [*scanned, draft.labels[lost[0]]]


def test_a_card_typed_after_the_list_is_one_more(draft):
    draft.send(type="pool", seat=1, cards={WITHOUT[0].id: 29})
    draft.send(type="pick", seat=1, card=WITHOUT[0].id)
    assert [draft.view()["seats"][0][key] for key in ("picks", "pool")] == [
        30,
        [WITHOUT[0].id] * 30,
    ]


def test_a_pool_of_more_than_30_is_a_warning(draft):
    draft.send(type="pool", seat=2, cards={WITHOUT[0].id: 31})
    assert draft.findings == [("warning", "pool-size", [2])]


def test_the_redraft_pools_all_the_rares_and_legendaries_and_shows_no_other_card(redraft):
    shown = redraft.view(PUBLIC)
    assert Counter(shown["redraft"]["left"]) == Counter(map(redraft.labels.get, redraft.rares()))
    assert not any(card.id in str(shown) for card in WITHOUT)


def test_players_take_turns_in_order_of_wins_until_the_pool_is_empty(redraft):
    assert order_by_wins({1: 0, 2: 2, 3: 1}, random.Random()) == [2, 3, 1]
    for seat, label in zip([2, 3, 1] * 6, redraft.rares(), strict=True):
        assert redraft.view()["redraft"]["due"] == seat
        redraft.send(**meaning(redraft.lines, badge(seat), label).event.as_json())
    assert (redraft.report.stage, redraft.view()["redraft"]["left"]) == ("Redraft finished", [])
    assert (redraft.findings, redraft.pass_order) == ([], "verified")


def test_equal_wins_are_drawn_at_random():
    orders = {tuple(order_by_wins({1: 1, 2: 2, 3: 1}, random.Random(n))) for n in range(20)}
    assert orders == {(2, 1, 3), (2, 3, 1)}


def test_a_redraft_is_decided_at_the_beginning(draft):
    draft.plays_it_all().send(type="redraft", order=[1, 2, 3])
    assert draft.findings == [("warning", "redraft-not-agreed", [])]


def test_a_jumped_turn_is_one_warning_that_a_late_scan_clears(redraft):
    first, *others = redraft.rares()
    for seat, label in zip([3, 1, 2], others, strict=False):
        redraft.send(type="claim", seat=seat, label=label)
    assert (redraft.findings, redraft.pass_order) == (
        [("warning", "redraft-turn", [3])],
        "verified",
    )
    redraft.send(type="claim", seat=2, label=first)
    assert (redraft.findings, redraft.view()["redraft"]["due"]) == ([], 3)


def test_a_choice_that_is_tapped_and_then_scanned_counts_once(redraft):
    label = redraft.rares()[0]
    redraft.send(type="claim", seat=2, card=redraft.labels[label])
    tapped = redraft.view()
    redraft.send(type="claim", seat=2, label=label)
    assert redraft.view() == tapped


def test_a_card_cannot_be_chosen_twice(redraft):
    label = redraft.rares()[0]
    for seat in (2, 2, 3):
        redraft.send(type="claim", seat=seat, label=label)
    assert redraft.findings == [("warning", "redraft-twice", [3])]
    assert len(redraft.view()["redraft"]["left"]) == 17


def test_a_common_card_is_flagged_and_stays_secret(redraft):
    before = redraft.view(PUBLIC)
    number = redraft.send(type="claim", seat=2, label="b1s1c0")
    assert redraft.findings == [("warning", "not-in-redraft", [2])]
    told = str([redraft.view(PUBLIC), table_of(redraft.lines).log(PUBLIC)])
    assert WITHOUT[0].id not in told and WITHOUT[0].title not in told
    redraft.undo(number)
    assert redraft.view(PUBLIC) == before


def test_a_rare_whose_pick_went_unscanned_may_still_be_chosen():
    draft = RivalsDrafting(redraft=True)
    (lost,) = draft.plays(unscanned=[(1, 2)])
    draft.plays(booster=2)
    draft.send(type="redraft", order=[1, 2, 3])
    draft.send(type="claim", seat=1, label=lost)
    assert [severity for severity, _, _ in draft.findings] == ["gap"]


def test_the_laid_out_cards_are_nobodys_choice(redraft):
    first, second, *_ = redraft.rares()
    assert meaning(redraft.lines, first, second) is None
    assert meaning(redraft.lines, badge(2), first, second).event is None
    asked = meaning(redraft.lines, badge(1), first, spent=[badge(1)])
    assert (asked.event, next(iter(asked.answers))) == (None, "B (seat 2)")


@pytest.mark.parametrize("order", [[1, 2], [1, 2, 2], [1, 2, 4], []])
def test_an_order_names_each_seat_once(draft, order):
    draft.send(type="redraft", order=order)
    with pytest.raises(InputError, match="each of the seats 1 to 3 once"):
        draft.view()


def sealed(*events):
    labels = {f"s{seat}c{n}": WITHOUT[n % 9].id for seat in (1, 2) for n in range(41)}
    line = {"type": "table", "format": "destiny-sealed", "seats": ["A", "B"], "labels": labels}
    return [line, *events]


def opened(seat, cards=40):
    return {"type": "pile", "seat": seat, "labels": [f"s{seat}c{n}" for n in range(cards)]}


def test_in_sealed_each_player_opens_8_packs_and_keeps_all_40_cards():
    assert table_of(sealed(opened(1), opened(2, 39))).state.stage == "1 of 2 pools in"
    table = table_of(sealed(opened(1), opened(2, 39), opened(2)))
    assert (table.state.finished, table.state.findings) == (True, [])
    assert [len(seat["pool"]) for seat in table.view(JUDGE)["seats"]] == [40, 40]
    assert "demo_" not in str([table.view(HOST), table.log(HOST)])


def test_a_sealed_pool_holds_only_its_own_packs():
    borrowed = {"type": "pick", "seat": 2, "label": "s1c0"}
    assert [f.code for f in table_of(sealed(opened(1), borrowed)).state.findings] == ["taken-twice"]
    assert [f.code for f in table_of(sealed(opened(1, 41))).state.findings] == ["pool-size"]


def test_a_sealed_scan_asks_before_it_could_get_anyone_accused():
    lines = sealed(opened(1))
    assert meaning(lines, "s2c0", "s2c1", seat=2).event.labels == ["s2c0", "s2c1"]
    assert meaning(lines, badge(1), "s1c0").event is None
    for labels in (["s2c0"], [badge(2), "s1c0"], [badge(1), "s2c0"], [badge(1), badge(2), "s2c0"]):
        outcome = meaning(lines, *labels)
        assert (outcome.event, bool(outcome.question)) == (None, True)


def test_findings_call_a_hand_a_hand():
    draft = RivalsDrafting()
    draft.plays(1, 2, 3, unscanned=[(1, 2)])
    (finding,) = draft.view()["findings"]
    assert finding["message"].startswith("Hand 1: ") and "after the hand" in finding["advice"]
    assert draft.report.stage == "Hand 1 of 2"
