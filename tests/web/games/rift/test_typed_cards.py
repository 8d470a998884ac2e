"""Cards typed or scanned at a Dimensional Rift table: true causes, questions, and secrets."""

import json
import re

import pytest

from assistant.games.rift import RIFT
from assistant.games.rift.card_set import of_faction
from assistant.games.rift.setup import table_line, unlabelled
from tests.helpers.needs import shared
from tests.web.games.rift.test_pages import DEMO, EXTRA, MAIN, start

JSON = {"Accept": "application/json"}


class Drafting:
    """At a table with no printed labels, whose piles are typed. `piles` holds cards, from 0."""

    def __init__(self, site, table_id=None, main=MAIN, extra=EXTRA, size=9):
        self.site, self.id = site, table_id or start(site, pile_size=size)
        self.url = f"/tables/{self.id}"
        self.phones = {seat: site.seat(self.id, seat) for seat in (1, 2)}
        self.piles = [main[n * size : (n + 1) * size] for n in range(5)] + [extra[:5], extra[5:10]]
        for pile in self.piles:
            assert self.registers(pile).status_code == 200

    def registers(self, cards, **form):
        form["cards"] = "\n".join(card.title for card in cards)
        return self.site.host.post(f"{self.url}/rift/piles", data=form, headers=JSON)

    def types(self, seat, card, by=None, **form):
        form |= {"seat": seat, "card": card.title}
        return (by or self.phones[seat]).post(f"{self.url}/rift/moves", data=form, headers=JSON)

    def scans(self, seat, label):
        scan = {"scan": json.dumps({"labels": [{"payload": label}]})}
        return self.phones[seat].post(f"{self.url}/seats/{seat}/scans", data=scan).json

    def takes(self, *moves):
        """Each is a seat and a pile."""
        cards = [self.piles[pile].pop() for _, pile in moves]
        for (seat, _), card in zip(moves, cards, strict=True):
            assert self.types(seat, card).status_code == 200
        return cards

    def drafts(self, piles):
        return self.takes(*((2 - (n + turn) % 2, n) for n in range(piles) for turn in range(6)))

    def sends(self, seat, /, **event):
        return self.phones[seat].post(f"/api/v1{self.url}/events", json=event)

    def undoes(self, seat, back=0):
        last = len(self.site.services.store.tables.get(self.id).events)
        return self.sends(seat, type="void", event=last - back).status_code

    def view(self, visitor=None):
        return (visitor or self.site.public).get(f"/api/v1{self.url}").json

    def codes(self, visitor=None):
        return [(f["code"], f["severity"]) for f in self.view(visitor)["findings"]]


@pytest.fixture
def draft(site):
    return Drafting(site)


@pytest.mark.parametrize("way", ["typed", "sent", "scanned"])
def test_a_seat_learns_nothing_of_a_card_from_an_entry_that_it_can_undo(site, way):
    draft = Drafting(site)
    draft.drafts(1)
    _, taken = draft.takes((1, 1), (2, 1))

    def learns(card):
        if way == "typed":
            said = draft.types(1, card).json
        elif way == "sent":
            said = draft.sends(1, type="pick", seat=1, label=card.id).status_code
        else:
            said = draft.scans(1, card.id)["status"]
        view = draft.view(draft.phones[1])
        assert view["seats"][0].pop("pool")[-1] == card.id
        assert draft.undoes(1) == 201
        return said, view

    still_there, passed, later, set_aside = draft.piles[1][0], MAIN[0], MAIN[30], MAIN[-1]
    assert all(learns(card) == learns(still_there) for card in (taken, passed, later, set_aside))


def test_the_judge_sees_a_fault_at_once_and_everyone_once_the_seat_cannot_undo_it(site, draft):
    (taken,) = draft.takes((2, 0))
    draft.types(1, taken)
    assert (draft.codes(), draft.codes(site.judge)) == ([], [("taken-twice", "violation")])
    draft.takes((2, 0))
    assert ("taken-twice", "violation") in draft.codes()
    assert draft.undoes(1, back=1) == 403
    site.send(draft.id, {"type": "void", "event": 9})
    assert ("taken-twice", "violation") not in draft.codes()


def test_once_the_deal_is_due_a_seat_can_undo_no_extra_move(draft):
    draft.drafts(5), draft.takes((1, 5), (2, 6), (1, 6), (2, 5), (2, 5), (1, 6))
    assert draft.view()["can_deal"]
    assert draft.undoes(1) == 403


@pytest.mark.parametrize("by_host", [True, False])
def test_an_extra_deck_card_in_pile_1_is_called_that_and_the_draft_stays_there(
    site, draft, by_host
):
    draft.takes((2, 0))
    draft.types(1, EXTRA[0], by_host and site.host)
    (finding,) = draft.view()["findings"]
    assert "picked an extra-deck card while a main pile was in play" in finding["message"]
    assert (finding["severity"], draft.view()["piles"][0]["state"]) == ("warning", "open")
    draft.takes((1, 0), (2, 0))
    assert draft.codes() == [("wrong-pile", "warning")]


def test_when_the_last_main_picks_were_lost_a_second_extra_card_moves_the_draft_on(draft):
    draft.drafts(3), draft.takes((1, 5), (2, 6))
    assert draft.view()["phase"] == "extra"
    assert {severity for _, severity in draft.codes()} == {"gap"}


@pytest.mark.parametrize("after", [1, 2])
def test_a_pick_typed_late_from_a_pile_that_is_gone_fills_its_turn(draft, after):
    moves = [(1, 1), (2, 1), (1, 1), (2, 1), (1, 1), (2, 1), (2, 2)]
    moves.insert(after, (1, 0))
    draft.takes((2, 0), (2, 0), (1, 0), (2, 0), (1, 0), *moves)
    assert set(draft.codes()) == {("out-of-turn", "gap")}
    assert draft.view()["piles"][2]["turns"][1] == {"seat": 1, "state": "due"}


@pytest.mark.parametrize("by_host", [True, False])
def test_a_first_extra_pick_may_be_entered_before_the_last_main_one(site, draft, by_host):
    draft.drafts(4), draft.takes((2, 4), (1, 4), (2, 4), (1, 4), (2, 4), (2, 5))
    draft.types(1, draft.piles[4][0], by_host and site.host)
    assert (draft.codes(), draft.codes(site.judge)) == ([], [])


def test_a_real_card_that_is_not_in_the_draft_gets_the_true_cause(site):
    labels = unlabelled([*MAIN[:45], *EXTRA])
    draft = Drafting(site, site.load([json_line(labels)]))
    assert "belongs to the faction Tidefolk" in draft.types(2, of_faction(DEMO, "tidefolk")[0]).text
    assert "not among the cards that this table" in draft.types(2, MAIN[-1]).text
    assert draft.view()["status"] == "ready"


def json_line(labels):
    line = table_line("", ["A", "B"], labels, {"factions": ["tidefolk", "cinderkin"]})
    return line | {"cards": {key: card.model_dump() for key, card in line["cards"].items()}}


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        (MAIN[:8], "8 cards, and a pile holds 10"),
        (MAIN[:20], "20 cards, and a pile holds 10"),
        ([*MAIN[:9], EXTRA[0]], "main-deck and extra-deck cards together"),
    ],
)
def test_a_typed_pile_is_questioned_as_a_spread_one_is(site, cards, cause):
    url, form = f"/tables/{start(site)}/rift/piles", {"cards": "\n".join(c.title for c in cards)}
    assert cause in site.host.post(url, data=form).text
    assert site.host.post(url, data=form | {"anyway": "on"}).status_code == 200
    assert "typed twice" in site.host.post(url, data={"cards": f"{MAIN[30].title}\n" * 2}).text


@pytest.mark.parametrize("lost", ["pick", "veto"])
@pytest.mark.parametrize("by_host", [True, False])
def test_a_lost_extra_move_is_a_gap_and_a_question(site, draft, lost, by_host):
    draft.drafts(5), draft.takes((1, 5), (2, 6), (2, 5), (2, 5))
    second, veto, dealt = draft.piles[6][:3]
    for card in (veto if lost == "pick" else second, dealt):
        assert draft.scans(1, card.id)["status"] == "recorded"
    draft.takes((2, 5))
    assert (draft.view()["pass_order"], draft.codes()) == (
        "unverified",
        [("unconfirmed-veto", "gap")],
    )
    visitor, page = (site.host, "") if by_host else (draft.phones[1], "/seat")
    answer = re.search(rf'"(\S+/lost/1/{lost})"', visitor.get(draft.url + page).text)[1]
    assert draft.phones[2].post(answer).status_code == 401
    visitor.post(answer)
    assert draft.codes() == [("missed-scan", "gap")]
    draft.types(1, second if lost == "pick" else veto, kind=lost)
    seat = draft.view(site.judge)["seats"][0]
    assert (seat["vetoed"], seat["dealt"], seat["picks"]) == ([veto.id], [dealt.id], 18)
    assert second.id in seat["pool"] and draft.view()["status"] == "finished"


def test_a_scan_that_comes_after_the_deal_has_begun_is_asked_about(draft):
    draft.drafts(5), draft.takes((2, 6), (2, 5), (2, 5), (2, 5))
    asked = draft.scans(1, draft.piles[5][0].id)
    assert asked["answers"] == ["It is a pick", "It is the veto", "It was dealt"]


def test_after_a_veto_with_a_pick_lacking_a_card_may_be_that_pick_or_the_dealt_one(site, draft):
    draft.drafts(5), draft.takes((1, 5), (2, 6))
    draft.types(1, draft.piles[6].pop(), site.host, kind="veto")
    assert "Choose it under" in draft.types(1, draft.piles[6][0]).text
    assert "It is a pick" in draft.scans(1, draft.piles[6][0].id)["answers"]


@pytest.fixture
def doubled(site):
    """Pile 1 holds both copies of one title."""
    twin = MAIN[0].model_copy(update={"facts": MAIN[0].facts | {"copies": 2}})
    labels = unlabelled([twin, *MAIN[1:44], *EXTRA])
    return Drafting(site, site.load([json_line(labels)]), [twin, twin, *MAIN[1:44]])


@pytest.mark.parametrize(("answer", "copies"), [("One card", 1), ("Two copies", 2)])
def test_a_title_that_the_host_and_the_seat_both_typed_is_asked_about_in_private(
    site, doubled, answer, copies
):
    doubled.types(2, MAIN[0], site.host), doubled.takes((1, 0)), doubled.types(2, MAIN[0])
    assert MAIN[0].title not in json.dumps(doubled.view(doubled.phones[1])["findings"])
    page = doubled.phones[2].get(f"{doubled.url}/seat").text
    event = json.loads(re.search(rf"data-json='([^']+)' *>{answer}", page)[1])
    assert doubled.sends(1, **event).status_code == 403
    assert doubled.sends(2, **event).status_code == 201
    assert doubled.view(site.judge)["seats"][1]["pool"].count(MAIN[0].id) == copies
    assert answer not in doubled.phones[2].get(f"{doubled.url}/seat").text


def test_a_label_whose_title_was_typed_is_asked_about(site, doubled):
    doubled.types(2, MAIN[0], site.host), doubled.takes((1, 0))
    assert doubled.scans(2, f"{MAIN[0].id}#2")["answers"] == ["It is another copy"]


def test_a_stale_deck_builder_changes_only_what_was_ticked_in_it(site):
    table = start(site, method="prebuilt")
    phone, url = site.seat(table, 1), f"/tables/{table}/rift/decks/1"
    assert 'name="drawn.card" value="[]"' in phone.get(f"/tables/{table}/seat").text
    for card in MAIN[:2]:
        phone.post(url, data={"card": card.id, "drawn.card": "[]"})
    assert phone.get(f"/api/v1/tables/{table}").json["seats"][0]["picks"] == 2


def test_a_draft_of_real_cards_by_title(site, tableside):
    tableside("cards", "import", "rift", shared("cards/rift.csv"))
    cards = site.services.store.cards.catalog(RIFT).downloaded
    main, extra = (of_faction(cards, "unaligned", deck) for deck in ("main", "extra"))
    draft = Drafting(site, start(site, faction1=""), main, extra)
    aligned = next(card for card in cards if card not in main + extra)
    assert "only Unaligned cards are drafted" in draft.types(2, aligned).text
    draft.drafts(5), draft.takes((1, 5), (2, 6), (1, 6), (2, 5), (1, 6), (2, 5), (1, 5), (2, 6))
    assert (draft.view()["status"], draft.view()["pass_order"]) == ("finished", "verified")


@pytest.mark.parametrize("answer", ["pick", "nothing"])
def test_the_seat_is_still_asked_about_its_veto_after_tapping_the_deal(draft, answer):
    draft.drafts(5)
    *_, before, last = draft.takes((2, 6), (1, 5), (2, 5), (2, 5), (1, 6), (1, 6))
    draft.sends(1, type="deal", seat=1, unseen=True)
    phone, button = draft.phones[1], f"{draft.url}/rift/lost/1/{answer}"
    assert button in phone.get(f"{draft.url}/seat").text
    assert phone.post(button, headers=JSON).status_code == 200
    assert button not in phone.get(f"{draft.url}/seat").text
    assert draft.view(phone)["seats"][0]["vetoed"] == [(before if answer == "pick" else last).id]
