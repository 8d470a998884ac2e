from assistant.rules.audience import PUBLIC, Audience
from tests.helpers.drafting import Drafting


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
