"""Typing at a draft: what is asked, and what a seat can learn from its own entries."""

import html
import re

import pytest

from tests.helpers.drafting import Drafting

JSON = {"Accept": "application/json"}


def with_sides():
    """Booster 1 is the Corp's, and booster 2 the Runner's."""
    draft = Drafting(said=None, pack_size=10)
    line = draft.lines[0]
    line["settings"]["boosters"] = 1
    line["labels"]["starter"], line["starters"] = "card_starter", {"starter": 1}
    line["cards"] = {
        card: {"id": card, "title": card, "side": "runner" if "b2" in card else "corp"}
        for card in line["labels"].values()
    }
    return draft


class Typing:
    def __init__(self, site, draft):
        self.site, self.id, self.start = site, site.load(draft.lines), len(draft.lines) - 1

    def post(self, what, browser=None, **fields):
        url = f"/tables/{self.id}/{what}"
        return (browser or self.site.host).post(url, data=fields, headers=JSON)

    def says_yes(self, reply):
        self.site.host.post(html.unescape(re.search(r'data-post="(.*?)"', reply.json["dialog"])[1]))

    @property
    def added(self):
        return len(self.site.services.store.tables.get(self.id).events) - self.start


def cards(booster, seat, count=10):
    return [f"b{booster}s{seat}c{n}" for n in range(count)]


@pytest.mark.parametrize(
    ("kind", "labels", "question"),
    [
        ("pack", cards(1, 1, 9), "9 of 10 cards were typed."),
        ("pack", [*cards(1, 1, 9), "b1s1c0"], "9 of 10 cards were typed."),
        ("pack", cards(1, 1) + cards(1, 2), "20 cards were typed, and a pack holds 10."),
        ("pack", cards(1, 1, 5) + cards(2, 1, 5), "These cards are from both sides."),
        ("pile", cards(1, 1, 9), "9 of 10 cards were typed for A (seat 1)."),
    ],
)
def test_an_odd_pack_or_pile_is_asked_about(site, kind, labels, question):
    table = Typing(site, with_sides())
    reply = table.post("labels", kind=kind, seat=1, numbers=" ".join(labels))
    assert (reply.json["question"].startswith(question), table.added) == (True, 0)
    table.says_yes(reply)
    assert table.added == 1


def test_a_whole_pack_needs_no_question(site):
    table = Typing(site, with_sides())
    reply = table.post("labels", kind="pack", numbers=" ".join(cards(1, 1)))
    assert (reply.json["message"], table.added) == ("Recorded 10 cards.", 1)


def test_a_title_of_the_other_side_is_asked_about_until_its_booster(site):
    draft = with_sides()
    table = Typing(site, draft)
    reply = table.post("picks", seat=1, card="card_b2s1c0")
    assert "is a Runner card, and this is a Corp booster" in reply.json["question"]
    draft.plays()
    table = Typing(site, draft)
    assert "is a Corp card" in table.post("picks", seat=1, card="card_spare").json["question"]
    assert table.post("picks", seat=1, card="card_b2s1c0").json["message"] == "Recorded."


def test_a_starter_is_refused(site):
    table = Typing(site, with_sides())
    replies = [
        table.post("picks", seat=1, card="card_starter"),
        table.post("labels", kind="pack", numbers=" ".join([*cards(1, 1, 9), "starter"])),
    ]
    assert all(r.status_code == 422 and "not drafted" in r.json["message"] for r in replies)


@pytest.mark.parametrize("published", [False, True])
def test_one_pick_too_many_is_asked_about(site, published):
    draft = with_sides()
    draft.plays(), draft.plays(booster=2)
    draft.lines += [{"type": "publish"}] * published
    table = Typing(site, draft)
    reply = table.post("picks", seat=1, card="card_spare")
    assert (reply.json["question"], table.added) == ("A (seat 1) has made every pick already.", 0)


def test_a_label_that_the_host_types_twice_is_recorded_once(site, draft):
    draft.lines[0]["labels"]["123456"] = "card_numbered"
    table = Typing(site, draft)
    said = [table.post("picks", seat=1, card="123 456").json["message"] for _ in range(2)]
    assert (said, table.added) == (["Recorded.", "That card is recorded already."], 1)


def test_a_phones_last_typed_pick_is_not_asked_about_when_it_is_sent_again(site):
    draft = with_sides()
    draft.plays(), draft.plays(booster=2, unscanned=[(1, 10)])
    table = Typing(site, draft)
    phone, fields = site.seat(table.id, 1), {"seat": 1, "card": "card_b2s2c0"}
    for _ in range(2):
        reply = phone.post(
            f"/tables/{table.id}/picks", data=fields, headers={"Idempotency-Key": "k"}
        )
        assert (reply.json["message"], table.added) == ("Recorded.", 1)


def two_worlds():
    """Seat 1 passed b1s1c0. In one of them, seat 2 has picked it."""
    for picked in ("b1s1c0", "b1s1c1"):
        draft = Drafting()
        draft.plays(1)
        draft.send(type="pick", seat=2, label=picked)
        yield draft


@pytest.mark.parametrize(
    "entry",
    [
        {"type": "pick", "label": "b1s1c0"},
        {"type": "pick", "card": "card_b1s1c0"},
        {"type": "pile", "labels": ["b1s1c0"]},
    ],
)
def test_a_seat_learns_nothing_from_an_entry_that_it_can_take_back(site, entry):
    told = []
    for draft in two_worlds():
        table_id = site.load(draft.lines)
        phone, url = site.seat(table_id, 1), f"/api/v1/tables/{table_id}"
        number = phone.post(f"{url}/events", json=entry | {"seat": 1}).json["event"]
        pages = [url, f"/tables/{table_id}", f"/tables/{table_id}/seat"]
        browsers = phone, site.public, site.host
        told.append([b.get(page).text.replace(table_id, "") for b in browsers for page in pages])
        assert (
            phone.post(f"{url}/events", json={"type": "void", "event": number}).status_code == 201
        )
    assert told[0] == told[1]


def test_a_typed_title_does_not_tell_a_seat_what_is_in_the_packs(site):
    told = []
    for card in ("card_b1s4c0", "card_b1s2c0", "card_b2s1c0", "card_spare"):
        draft = Drafting()
        draft.plays(1)
        table_id = site.load(draft.lines)
        site.seat(table_id, 1).post(f"/tables/{table_id}/picks", data={"seat": 1, "card": card})
        told.append(site.public.get(f"/api/v1/tables/{table_id}").json)
    assert told[0]["seats"][0]["picks"] == 2
    assert told == [told[0]] * 4


def test_the_judge_is_told_at_once_and_the_table_when_it_can_no_longer_be_undone(site):
    draft = Drafting()
    draft.plays(*range(1, 10))
    table_id = site.load(draft.lines)
    phone, url = site.seat(table_id, 1), f"/api/v1/tables/{table_id}"
    number = phone.post(f"{url}/events", json={"type": "pick", "seat": 1, "label": "b1s4c9"}).json

    def codes(browser):
        return [finding["code"] for finding in browser.get(url).json["findings"]]

    assert (codes(site.judge), codes(site.public)) == (["taken-twice"], [])
    for seat in (2, 3, 4):
        site.send(
            table_id, {"type": "pick", "seat": seat, "label": draft.draw(draft.due(seat, 10))}
        )
    assert codes(site.public)[0] == "taken-twice"
    assert phone.post(f"{url}/events", json={"type": "void", **number}).status_code == 403
    site.send(table_id, {"type": "void", **number})


@pytest.mark.parametrize(
    ("label", "status"), [("b1s4c0", 201), ("b1s3c0", 403), ("b2s1c0", 403), ("spare", 403)]
)
def test_a_flagged_label_from_a_pack_that_the_seat_never_held_is_the_hosts_to_undo(
    site, draft, label, status
):
    draft.plays(1)
    table_id = site.load(draft.lines)
    phone, url = site.seat(table_id, 1), f"/api/v1/tables/{table_id}/events"
    number = phone.post(url, json={"type": "pick", "seat": 1, "label": label}).json
    assert phone.post(url, json={"type": "void", **number}).status_code == status


@pytest.mark.parametrize("said", [None, ("seat", "booster")])
def test_a_seat_cannot_end_the_booster_to_have_its_own_entry_checked(site, said):
    draft = Drafting(said=said)
    draft.plays(*range(1, 10))
    table_id = site.load(draft.lines)
    phone, url = site.seat(table_id, 1), f"/api/v1/tables/{table_id}"
    for card in ({"label": "b1s4c9"}, *[{"card": "card_spare"}] * 4):
        number = phone.post(f"{url}/events", json={"type": "pick", "seat": 1, **card}).json
    assert "taken-twice" not in phone.get(url).text
    assert phone.post(f"{url}/events", json={"type": "void", **number}).status_code == 201


def test_a_seat_answers_its_own_question_and_nobody_elses(site):
    draft = Drafting(said=None)
    draft.copies("eli", "b1s1c9", "b1s4c9")
    draft.send(type="pick", seat=1, label=draft.types(1, opener=1))
    table_id = site.load(draft.lines)
    phones, url = [site.seat(table_id, seat) for seat in (2, 1)], f"/api/v1/tables/{table_id}"
    assert "Two cards" in phones[1].get(f"/tables/{table_id}/seat").text
    answer = {"type": "settle", "finding": phones[1].get(url).json["findings"][-1]["id"]}
    assert [phone.post(f"{url}/events", json=answer).status_code for phone in phones] == [403, 201]
    assert "Two cards" not in phones[1].get(f"/tables/{table_id}/seat").text
