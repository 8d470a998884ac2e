"""Picks that are typed by title, among labels."""

import itertools

import pytest

from assistant.common.errors import InputError
from assistant.draft import entry, typed
from assistant.rules.audience import HOST, PUBLIC, Audience
from tests.helpers.destiny import WITHOUT, RivalsDrafting
from tests.helpers.drafting import Drafting, table_of

SAID = [("seat", "booster"), ("seat",), ()]


def shows(draft, seat, label, **more):
    draft.send(**entry.pick_event(draft.report, seat, label).as_json(), **more)


def turns_of(draft, seat):
    return [
        (s["booster"], s["pick"], s["card"]) for s in draft.view()["history"] if s["seat"] == seat
    ]


def questions(draft, audience):
    return [f for f in draft.view(audience)["findings"] if f["code"] == "entered-twice"]


@pytest.mark.parametrize("said", SAID)
def test_titles_from_the_packs_that_were_due_are_verified(said):
    draft = Drafting(said=said)
    draft.plays(typed=[(1, 1), (2, 3), (2, 4), (2, 5), (2, 6), (2, 7), (4, 10)])
    assert (draft.findings, draft.pass_order) == ([], "verified")
    assert [pick for _, pick, _ in turns_of(draft, 2)] == list(range(1, 11))


def test_the_replay_says_what_a_typed_pick_passed_on_and_who_passed_it_up(draft):
    draft.plays(typed=[(1, 9), (2, 10)])
    ninth = next(s for s in draft.view()["history"] if (s["seat"], s["pick"]) == (1, 9))
    assert (ninth["card"], ninth["passed"]) == ("card_b1s1c1", ["card_b1s1c0"])


def test_typed_first_picks_from_packs_with_no_opener_give_no_finding_at_any_moment():
    draft = Drafting(seats=6, said=())
    for turn in range(1, 11):
        for seat in range(1, 7):
            (draft.types if turn == 1 and seat < 3 else draft.picks)(seat, draft.due(seat, turn))
            assert draft.findings == []


def test_a_lost_first_scan_among_typed_picks_is_only_a_gap():
    draft = Drafting(boosters=1, said=())
    for turn in range(1, 11):
        for seat in range(1, 5):
            if (seat, turn) in [(2, 1), (4, 1), (4, 2), (1, 5)]:
                draft.types(seat, draft.due(seat, turn))
            elif (label := draft.draw(draft.due(seat, turn))) != "b1s3c9":
                shows(draft, seat, label)
            assert draft.pass_order != "violated"
    assert draft.findings == [("gap", "missed-scan", [3])]


@pytest.mark.parametrize("said", [*SAID, None])
@pytest.mark.parametrize("own", [False, True])
def test_a_title_and_then_the_label_of_another_copy_are_two_cards(said, own):
    draft = Drafting(said=said)
    draft.copies("eli", "b1s1c9", "b1s4c8")
    draft.types(1, opener=1, own=own)
    draft.picks(4, opener=4)
    draft.send(type="pick", seat=1, label=draft.draw(4), own=own)
    assert draft.pool(1) == ["eli", "eli"]
    assert {severity for severity, _, _ in draft.findings} <= {"gap"}


def test_a_card_that_was_typed_and_then_read_counts_once(draft):
    draft.send(type="pick", seat=1, label=draft.types(1, opener=1))
    assert (draft.pool(1), draft.pass_order) == (["card_b1s1c9"], "verified")


def test_it_counts_once_too_when_the_other_copies_are_in_later_boosters(draft):
    draft.copies("eli", "b1s1c9", "b2s1c9")
    draft.send(type="pick", seat=1, label=draft.types(1, opener=1))
    assert (draft.pool(1), draft.findings) == (["eli"], [])


@pytest.mark.parametrize("said", [("booster",), ()])
def test_with_no_openers_registered_a_seats_question_tells_nothing_of_unseen_packs(said):
    seen = []
    for other_copy in ("b1s4c0", "b2s4c0"):  # in this booster or the next; seat 1 has held neither
        draft = Drafting(seats=8, said=said)
        draft.copies("eli", "b1s1c9", other_copy)
        draft.send(type="pick", seat=1, label=draft.types(1, opener=1, own=True), own=True)
        for seat in range(2, 9):
            draft.picks(seat, opener=seat)
        draft.plays(2)
        assert len(questions(draft, Audience("seat", 1))) == 1
        seen.append(draft.view(Audience("seat", 1)))
    assert seen[0] == seen[1]


def test_a_typed_title_is_not_counted_again_when_the_pile_is_scanned():
    draft = Drafting(said=None)
    draft.copies("eli", "b1s1c9", "b2s1c9")
    pile = [draft.types(1, draft.due(1, turn)) for turn in range(1, 11)]
    draft.send(type="pile", seat=1, labels=pile[::-1])
    assert len(draft.pool(1)) == 10


@pytest.mark.parametrize("said", [*SAID, None])
def test_the_next_boosters_pile_does_not_swallow_a_typed_copy(said):
    draft = Drafting(said=said)
    draft.copies("eli", "b1s4c0", "b2s1c9")
    draft.plays(typed=[(1, 10)])
    draft.send(type="pile", seat=1, labels=draft.pile(1, booster=2))
    assert (len(draft.pool(1)), draft.pool(1).count("eli")) == (20, 2)


def offline(draft, typed_turns, queued_turns):
    """The host types some of seat 1's picks, and its phone then sends its queue."""
    lost = dict(
        zip(
            queued_turns,
            draft.plays(*range(1, 7), unscanned=[(1, t) for t in queued_turns]),
            strict=True,
        )
    )
    for turn in typed_turns:
        draft.send(type="pick", seat=1, card=draft.lines[0]["labels"][lost[turn]])
    return list(lost.values())


@pytest.mark.parametrize("said", SAID)
@pytest.mark.parametrize("queued", [(4, 5, 6), (2, 3, 4, 5, 6)])
@pytest.mark.parametrize("seats", [4, 8])
def test_what_the_host_typed_for_an_offline_phone_counts_once(said, queued, seats):
    draft = Drafting(seats=seats, said=said)
    for label in offline(draft, (4, 5, 6), queued):
        shows(draft, 1, label, own=True)
        assert draft.pass_order != "violated"
    draft.plays(7, 8, 9, 10)
    assert (len(draft.pool(1)), draft.findings, draft.pass_order) == (10, [], "verified")


@pytest.mark.parametrize(("answer", "picks"), [("void", 6), ("settle", 7)])
def test_with_no_packs_to_go_by_only_the_seat_and_the_judge_are_asked(answer, picks):
    draft = Drafting(said=None)
    draft.copies("eli", f"b1s{draft.due(1, 5)}c5", "b2s1c0")
    for label in offline(draft, (4, 5, 6), (4, 5, 6)):
        shows(draft, 1, label, own=True)
    (asked,) = questions(draft, Audience("seat", 1))
    assert "one card, or two?" in asked["message"]
    assert not any(questions(draft, who) for who in (PUBLIC, HOST, Audience("seat", 2)))
    ((finding, _),) = draft.report.private_findings
    draft.send(type=answer, event=finding.event, finding=asked["id"])
    assert len(draft.pool(1)) == picks
    assert all(question["settled"] for question in questions(draft, Audience("seat", 1)))


@pytest.mark.parametrize("said", SAID)
@pytest.mark.parametrize("turn", [1, 4, 10])
@pytest.mark.parametrize("next_is_typed", [False, True])
def test_a_missed_pick_by_title_fills_its_gap(said, turn, next_is_typed):
    draft = Drafting(said=said)
    (lost,) = draft.plays(unscanned=[(2, turn)], typed=[(2, turn + 1)] * next_is_typed)
    draft.plays(1, 2, 3, booster=2, typed=[(2, 1)] * next_is_typed)
    draft.send(**typed.pick(draft.report, 2, f"card_{lost}", missed=True).event.as_json())
    assert turns_of(draft, 2)[turn - 1] == (1, turn, f"card_{lost}")
    assert (draft.findings, draft.pass_order) == ([], "verified")


def test_a_missed_title_that_fits_two_gaps_is_given_neither(draft):
    lost = draft.plays(unscanned=[(2, 3), (2, 4)])
    draft.copies("eli", *lost)
    draft.send(**typed.pick(draft.report, 2, "eli", missed=True).event.as_json())
    assert (1, None, "eli") in turns_of(draft, 2)
    assert draft.findings == [("gap", "missed-scan", [2])]


def test_a_lost_scan_does_not_pull_a_typed_pick_into_the_booster_before(draft):
    draft.plays(unscanned=[(2, 4)])
    draft.plays(1, 2, booster=2, typed=[(2, 1)])
    (gap,) = draft.view()["findings"]
    assert gap["message"] == "Booster 1: no scan of pick 4 from B (seat 2)."


@pytest.mark.parametrize(
    ("label", "code"),
    [
        ("spare", "not-in-pack"),
        ("b2s1c0", "not-in-pack"),
        ("b1s1c9", "taken-twice"),
        ("b1s3c0", "out-of-turn"),
    ],
)
def test_a_title_that_the_pack_did_not_hold_is_a_warning(draft, label, code):
    draft.plays(1)
    draft.plays(2, unscanned=[(2, 2)])
    draft.send(type="pick", seat=2, card=f"card_{label}")
    draft.plays(3)
    assert draft.findings == [("warning", code, [2])]
    assert [draft.view(who)["findings"] for who in (PUBLIC, HOST)] == [[], []]
    assert len(draft.view(Audience("seat", 2))["findings"]) == 1


def test_a_title_typed_after_a_scan_of_the_same_card_is_never_dropped_by_guess(draft):
    draft.copies("eli", "b1s1c9", "b2s1c9")
    draft.plays(1)
    draft.send(type="pick", seat=1, card="eli")
    assert (draft.pool(1), draft.findings) == (["eli", "eli"], [("gap", "entered-twice", [1])])
    draft.plays(*range(2, 11))
    assert [finding["code"] for finding in draft.view(HOST)["findings"]] == ["too-many-picks"]


def test_a_whole_listed_pool_replaces_a_title_that_it_lacks_but_not_a_scan():
    draft = RivalsDrafting(seats=2)
    draft.send(type="pick", seat=1, card=WITHOUT[0].id)
    scanned = draft.labels[draft.packs[1, 2][-1]]
    draft.picks(2, opener=2)
    listed = next(card.id for card in WITHOUT[1:] if card.id != scanned)
    for seat in (1, 2):
        draft.send(type="pool", seat=seat, cards={listed: 30})
    assert draft.pool(1) == [listed] * 30
    assert ("warning", "not-in-list", [2]) in draft.findings


def test_pack_up_names_the_seats_that_typed_a_missing_title():
    for said in (*SAID, None):
        draft = Drafting(said=said)
        draft.copies("eli", "b1s1c9", "b1s3c9")
        draft.plays(typed=[(1, 1), (3, 1)])
        draft.send(type="packup", labels=sorted(set(draft.lines[0]["labels"]) - {"b1s3c9"}))
        (row,) = draft.view()["missing"]
        assert (row["card"], row["seats"], row["how"]) == ("eli", [1, 3], "typed")


def test_a_seat_that_enters_its_picks_alone_moves_the_table_on_and_nobody_is_blamed():
    draft = Drafting(said=None)
    for booster, turns in ((1, 10), (2, 5)):
        for turn in range(1, turns + 1):
            draft.types(1, draft.due(1, turn, booster), booster)
            view = draft.view(PUBLIC)
            assert view["booster"] == booster
            assert view["holding_up"] == []
    assert view["direction"] == "right"


def test_a_mistyped_title_or_number_is_refused(draft):
    with pytest.raises(InputError, match='Did you mean "card_spare"'):
        typed.pick(draft.report, 1, "card spair", missed=False)
    with pytest.raises(InputError, match="No label at this table is numbered 123456"):
        typed.pick(draft.report, 1, "123 456", missed=False)


@pytest.mark.parametrize("said", SAID)
def test_what_a_seat_is_told_of_its_open_entries_never_depends_on_a_pack_it_has_not_held(said):
    """At each of three turns it scans its pick, types the title, does both, or does neither."""
    ways = ["", "scan", "type", "type scan", "scan type"]
    for turns in itertools.product(ways, repeat=3):
        seen = []
        for other_copy in ("b1s4c0", "b2s4c0"):
            draft = Drafting(seats=8, said=said)
            draft.copies("eli", "b1s1c9", other_copy)
            for turn, way in enumerate(turns, 1):
                label = draft.draw(draft.due(1, turn))
                for entry_ in way.split():
                    named = {"label": label} if entry_ == "scan" else {"card": "eli"}
                    draft.send(type="pick", seat=1, own=True, **named)
                for seat in range(2, 9):
                    draft.picks(seat, draft.due(seat, turn))
            table = table_of(draft.lines)
            seen.append([table.view(who) for who in (Audience("seat", 1), PUBLIC)])
        assert seen[0] == seen[1], turns
