"""Titles, labels and lists, mixed at a Destiny table."""

import json
import re

import pytest

from assistant.games.destiny import DESTINY, cards, rivals
from assistant.labels.payloads import new_blank_label, new_card_label, short_number
from tests.helpers.needs import shared

OPENABLE = [card for card in DESTINY.catalog(None).demo if not rivals.in_the_set(card)]
RARE = next(filter(cards.is_rare_or_legendary, OPENABLE))
COMMON, OTHER, *_ = (card for card in OPENABLE if not cards.is_rare_or_legendary(card))
LABELS = {new_card_label(): card.id for card in (RARE, RARE, COMMON, COMMON, OTHER)}
RARE_1, RARE_2, COMMON_1, _, ONLY_OTHER = LABELS


class Entering:
    def __init__(self, site, kind, seats=2, labels=LABELS, **settings):
        line = {"format": f"destiny-{kind}", "seats": [*"ABCDEF"[:seats]], "settings": settings}
        self.site, self.id = site, site.load([line | {"labels": labels}])
        self.url, self.phone = f"/tables/{self.id}", site.seat(self.id, 1)

    def types(self, text):
        return self.phone.post(f"{self.url}/pool/card", data={"seat": 1, "card": text})

    def lists(self, text):
        return self.phone.post(f"{self.url}/pool/list", data={"seat": 1, "list": text})

    def scans(self, *labels):
        scan = {"scan": json.dumps({"labels": [{"payload": label} for label in labels]})}
        return self.phone.post(f"{self.url}/seats/1/scans", data=scan).json

    def sends(self, event):
        return self.phone.post(f"/api/v1{self.url}/events", json=event).status_code

    def view(self, visitor=None):
        return (visitor or self.phone).get(f"/api/v1{self.url}").json

    def codes(self, visitor=None):
        return [f["code"] for f in self.view(visitor)["findings"] if f["severity"] != "gap"]

    @property
    def pool(self):
        return self.view()["seats"][0]["pool"]


@pytest.mark.parametrize(("kind", "size"), [("sealed", 40), ("draft", 30)])
def test_a_whole_list_takes_off_a_typed_card_that_it_lacks(site, kind, size):
    table = Entering(site, kind)
    table.types(RARE.id), table.types(COMMON.id)
    assert f"takes off 1 {RARE.title}" in table.lists(f"{size}x {COMMON.id}").json["message"]
    assert (table.pool, table.codes()) == ([COMMON.id] * size, [])
    assert RARE.title not in table.phone.get(f"{table.url}/deck").text
    if kind == "draft":
        site.send(table.id, {"type": "redraft", "order": [1, 2]})
        assert table.view()["redraft"]["left"] == []


def test_a_list_of_real_cards_takes_off_a_typed_card_that_it_lacks(site, tableside):
    tableside("cards", "import", "destiny", shared("cards/destiny"))
    table = Entering(site, "sealed", labels={})
    assert table.types("AW 10").status_code == 200
    table.lists("\n".join(f"1x LEG {number}" for number in range(1, 41)))
    assert (len(table.pool), table.view()["seats"][0]["picks"]) == (40, 40)


def test_a_list_that_lacks_a_scanned_card_warns_that_seat_alone(site):
    table = Entering(site, "sealed")
    table.scans(RARE_1), table.lists(f"40x {COMMON.id}")
    assert (table.codes(), table.codes(site.public)) == (["not-in-list"], [])
    assert "listed pool lacks" in table.phone.get(f"{table.url}/seat").text


@pytest.mark.parametrize(("answer", "copies"), [("One card", 1), ("Two cards", 2)])
def test_a_sealed_card_that_is_typed_and_then_scanned_is_asked_about(site, answer, copies):
    table = Entering(site, "sealed")
    table.types(COMMON.id), table.scans(COMMON_1, RARE_1)
    assert table.view(site.public)["findings"] == []
    page = table.phone.get(f"{table.url}/seat").text
    assert table.sends(json.loads(re.search(rf"data-json='([^']+)' *>{answer}", page)[1])) == 201
    assert table.pool.count(COMMON.id) == copies
    assert answer not in table.phone.get(f"{table.url}/seat").text


def test_the_only_copy_typed_and_then_scanned_is_one_card(site):
    table = Entering(site, "sealed")
    table.types(OTHER.id), table.scans(ONLY_OTHER)
    assert (table.pool, table.view()["findings"]) == ([OTHER.id], [])


@pytest.mark.parametrize(
    ("kind", "way"), [("sealed", "types"), ("sealed", "scans"), ("draft", "types")]
)
def test_a_seat_learns_nothing_of_another_pool_from_an_entry_that_it_can_undo(site, kind, way):
    def learns(held):
        table = Entering(site, kind)
        site.send(table.id, {"type": "pick", "seat": 2, "label": held})
        said = table.types(short_number(RARE_1)).json if way == "types" else table.scans(RARE_1)
        assert ("taken-twice" in table.codes(site.judge)) == (held == RARE_1)
        return said, table.view(), table.sends({"type": "void", "event": 2})

    assert learns(RARE_1) == learns(RARE_2)


def test_the_digits_of_another_seats_sealed_sleeve_do_not_show_its_card(site):
    table, sleeve = Entering(site, "sealed"), new_blank_label()
    site.send(table.id, {"type": "bind", "label": sleeve, "card": RARE.id, "seat": 2})
    assert (table.types(short_number(sleeve)).status_code, table.pool) == (422, [])


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_one_seat_that_types_as_it_goes_is_told_the_right_way_and_nobody_holds_up(site, seats):
    table = Entering(site, "draft", seats, labels={}, registration="none")
    for picks in range(1, 21):
        table.types(OPENABLE[picks].id)
        view = table.view()
        assert (view["holding_up"], table.codes()) == ([], [])
        if picks != rivals.HAND_SIZE:
            assert view["direction"] == ("left" if picks < rivals.HAND_SIZE else "right")
    assert "Pass <b>right</b>" in table.phone.get(f"{table.url}/seat").text
    page = site.host.get(table.url).text
    assert ("Hand 2 of 2" in page, "Waiting for" in page) == (True, False)


def test_a_redraft_choice_that_was_tapped_is_not_taken_again_by_a_late_scan(site):
    table = Entering(site, "draft")
    for seat in (1, 2):
        site.send(table.id, {"type": "pool", "seat": seat, "cards": {RARE.id: 2, COMMON.id: 28}})
    site.send(table.id, {"type": "redraft", "order": [1, 2]})
    for seat in (1, 2):
        site.send(table.id, {"type": "claim", "seat": seat, "card": RARE.id})
    assert table.scans(RARE_1)["answers"] == ["It is another copy"]
