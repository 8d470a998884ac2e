import pytest

from assistant.audience import PUBLIC, Audience
from assistant.draft import entry
from assistant.errors import InputError
from tests.drafting import Drafting


def test_the_view_says_where_the_packs_are_and_who_is_holding_them_up(draft):
    for seat, opener in ((1, 1), (2, 2), (2, 1), (4, 4)):
        draft.picks(seat, opener)
    view = draft.view(PUBLIC)
    held = [[(p["opened_by"], p["cards_left"]) for p in s["holding"]] for s in view["seats"]]
    assert held == [[(4, 9)], [], [(3, 10), (2, 9), (1, 8)], []]
    assert view["holding_up"] == [3]


def test_a_pool_is_for_its_seat_and_the_judge_until_the_draft_is_published(draft):
    draft.plays(1)

    def pools(audience):
        return [seat.get("pool") for seat in draft.view(audience)["seats"]]

    assert pools(PUBLIC) == [None] * 4
    assert pools(Audience("seat", 2)) == [None, ["card_b1s2c9"], None, None]
    draft.send(type="publish")
    assert pools(PUBLIC) == [[f"card_b1s{seat}c9"] for seat in range(1, 5)]


def test_the_replay_says_what_each_pick_passed_on(draft):
    draft.plays()
    ninth = next(s for s in draft.view()["history"] if (s["seat"], s["pick"]) == (1, 9))
    assert (ninth["card"], ninth["passed"]) == ("card_b1s1c1", ["card_b1s1c0"])


def test_pack_up_lists_missing_cards_and_who_last_held_them():
    draft = Drafting(boosters=4, sides=["corp"])
    draft.lines[0]["labels"]["starter"] = "card_starter"
    draft.lines[0]["starters"] = {"starter": 4}
    (lost,) = draft.plays(unscanned=[(3, 5)])
    gone = {"b1s1c8", lost, "starter", "spare"}
    draft.send(type="packup", labels=sorted(set(draft.lines[0]["labels"]) - gone))
    missing = [(row["card"], row["seats"], row["how"]) for row in draft.view()["missing"]]
    assert missing == [
        ("card_b1s1c8", [2], "picked"),
        (f"card_{lost}", [3], "unscanned"),
        ("card_starter", [4], "starter"),
    ]
    assert "missing" not in draft.view(PUBLIC)


def test_a_typed_title_counts_but_is_never_held_against_anyone(draft):
    draft.plays(1)
    draft.send(**entry.typed_pick(draft.report, 2, "card_b1s3c0", missed=False).as_json())
    assert draft.view()["seats"][1]["pool"][-1] == "card_b1s3c0"
    assert (draft.findings, draft.pass_order) == ([], "unverified")


def test_a_typed_title_is_not_counted_again_when_the_pile_is_scanned(draft):
    label = draft.draw(opener=1)
    draft.send(type="pick", seat=1, card=f"card_{label}")
    draft.send(type="pile", seat=1, labels=[label])
    assert draft.view()["seats"][0]["picks"] == 1


def test_a_card_that_was_typed_and_then_read_counts_once(draft):
    label = draft.draw(opener=1)
    draft.send(type="pick", seat=1, card=f"card_{label}")
    draft.send(type="pick", seat=1, label=label)
    assert (draft.view()["seats"][0]["picks"], draft.pass_order) == (1, "verified")


def test_a_mistyped_title_or_number_is_refused(draft):
    with pytest.raises(InputError, match='Did you mean "card_spare"'):
        entry.typed_pick(draft.report, 1, "card spair", missed=False)
    with pytest.raises(InputError, match="No label at this table is numbered 123456"):
        entry.typed_pick(draft.report, 1, "123 456", missed=False)
