"""Cards typed at a Runoff table, against its decks and against the other players' secrets."""

import pytest

from assistant.labels.payloads import new_blank_label, new_card_label, short_number
from tests.helpers.needs import shared
from tests.helpers.runoff import LUMEN, MERIDIAN, Playing, ids
from tests.web.games.runoff.test_pages import set_up


class Typing:
    def __init__(self, site, table_id):
        self.site, self.id, self.phone = site, table_id, site.seat(table_id, 1)

    def draws(self, card, corp=""):
        return self.phone.post(f"/tables/{self.id}/runoff/draws", data={"card": card, "corp": corp})

    def has(self, card, kind="hand"):
        form = {"card": card, "type": kind, "seat": 1}
        return self.phone.post(f"/tables/{self.id}/runoff/cards", data=form)

    def view(self, visitor=None):
        return (visitor or self.phone).get(f"/api/v1/tables/{self.id}").json

    def warnings(self, visitor=None):
        return [f["message"] for f in self.view(visitor)["findings"] if f["severity"] == "warning"]


@pytest.fixture
def table(site):
    line = Playing().lines[0]
    line["decks"]["mega"][ids("Hitchhiker")[0]] = 1
    del line["decks"]["mega"][ids("Bolt Cutters")[0]]
    return Typing(site, site.load([line]))


def test_the_only_copy_typed_for_two_draws_is_warned_of(table):
    table.draws("Cookie Banner"), table.draws("Hitchhiker"), table.draws("Sundew")
    assert table.warnings() == []
    table.draws("Hitchhiker")
    assert table.warnings() == ["Hitchhiker has turned up again, but the decks hold only 1 copy."]


@pytest.mark.parametrize("order", [1, -1])
def test_the_only_copy_is_not_both_installed_and_drawn(table, order):
    table.draws("Cookie Banner")
    for entry in [lambda: table.draws("Hitchhiker"), lambda: table.has("Hitchhiker", "install")][
        ::order
    ]:
        entry()
    assert "only 1 copy" in table.warnings()[0]


@pytest.mark.parametrize(
    ("title", "corp", "cause"),
    [
        ("Bolt Cutters", LUMEN, "is in no deck at this table"),
        ("Juno Marsh", LUMEN, "that card is on the table already"),
        ("Small Print", "", "is in no deck at this table"),
    ],
)
def test_a_real_card_that_no_deck_holds_gets_the_true_cause(site, title, corp, cause):
    table_id = set_up(site, players=2, label="")[1].split("/")[2]
    line = site.services.store.tables.get(table_id).line.model_dump()
    del line["decks"]["mega"][ids("Bolt Cutters")[0]]
    table = Typing(site, site.load([line]))
    reply = table.draws(title, corp)
    assert cause in (table.warnings()[0] if reply.status_code == 200 else reply.text)


def test_a_hand_card_that_cannot_be_there_is_pointed_out_to_its_seat_alone(site, table):
    table.has("Bolt Cutters"), table.has("Hitchhiker"), table.has("Hitchhiker")
    stray, doubled = table.warnings()
    assert ("in no deck" in stray, "only 1 copy" in doubled) == (True, True)
    assert "in no deck" in table.phone.get(f"/tables/{table.id}/seat").text
    for visitor in (site.public, site.host, site.seat(table.id, 2)):
        assert table.warnings(visitor) == []


def test_a_draw_is_not_checked_against_a_hidden_hand(site, table):
    site.send(table.id, {"type": "hand", "seat": 2, "card": ids("Hitchhiker")[0]})
    table.draws("Hitchhiker", MERIDIAN)
    assert table.warnings() == []


def test_a_draw_that_two_people_type_does_not_begin_the_next_turn(table):
    table.draws("Cookie Banner")
    again = table.draws("Cookie Banner")
    assert (again.status_code, "has still to draw" in again.text) == (422, True)
    table.draws("Cookie Banner", LUMEN)
    assert table.view()["turn"] == 2


@pytest.mark.parametrize("kind", ["hand", "install"])
def test_typing_a_labels_digits_does_not_tell_whether_another_hand_holds_it(site, kind):
    probed, other = new_card_label(), new_card_label()

    def learns(held):
        line = Playing(opening_hand=0).lines[0]
        line["labels"] |= dict.fromkeys((probed, other), ids("Hitchhiker")[0])
        table = Typing(site, site.load([line, {"type": "hand", "seat": 2, "labels": [held]}]))
        return table.has(short_number(probed), kind).json, table.view()

    assert learns(probed) == learns(other)


def test_typing_the_digits_of_a_sleeve_that_another_seat_named_does_not_show_its_card(site, table):
    sleeve = new_blank_label()
    unnamed = table.has(short_number(sleeve)).text
    site.send(table.id, {"type": "bind", "label": sleeve, "card": ids("Klaxon")[0], "seat": 2})
    assert table.has(short_number(sleeve)).text == unnamed
    assert table.view()["seats"][0]["hand"] == []


def test_real_cards_are_checked_against_the_boxes(site, tableside):
    tableside("cards", "import", "netrunner", shared("cards/netrunner"))
    line_up = {"character": "noise_hacker_extraordinaire", "corp": ["jinteki", "nbn"]}
    _, page = set_up(site, set=["core_set", "system_gateway"], label="", **line_up)
    table = Typing(site, page.split("/")[2])
    for title in ("Neural Katana", "Grimoire", "Data Raven", "Grimoire", "Komainu", "Sure Gamble"):
        assert table.draws(title).status_code == 200
    table.has("Diesel")
    assert table.warnings() == [
        "Grimoire has turned up again, but the decks hold only 1 copy.",
        "Komainu is in no deck at this table.",
        "Sure Gamble (event) doesn't belong in the mega-deck.",
        "Diesel is recorded in the hand of Seat 1, but it is in no deck at this table.",
    ]
