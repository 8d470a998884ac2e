"""Destiny with few labels or none: sealed pools, the draft of unopened packs, and the redraft."""

import json
import re
from collections import Counter

import pytest

from assistant.draft.missing import missing_cards
from assistant.draft.sealed import ALL_NEW, SOME_AGAIN
from assistant.games.destiny import rivals
from assistant.labels.collection import Collection
from assistant.labels.payloads import badge
from tests.helpers.bare_tables import Phone, film, image_folder, read_at, told
from tests.helpers.cameras import Camera
from tests.helpers.destiny import CATALOG, DEMO, WITHOUT, RivalsDrafting, data_files
from tests.web.games.destiny.test_pages import everything_shown, new_table

A, B, C, D, E, *REST = WITHOUT
RIVAL = next(filter(rivals.in_the_set, DEMO.values()))
LABELS = {"a1": A.id, "a2": A.id, "b1": B.id}


class Sealed:
    """Pools of 10."""

    def __init__(self, site, table_id=None):
        line = {"format": "destiny-sealed", "seats": ["Ann", "Bo"], "settings": {"packs": 2}}
        self.site, self.id = site, table_id or site.load([line | {"labels": LABELS}])
        self.phone = Phone(site, self.id, 1)

    @property
    def table(self):
        return self.site.services.store.tables.get(self.id)

    def holds(self, *cards):
        view = self.phone.view
        assert Counter(view["seats"][0]["pool"]) == Counter(card.id for card in cards)
        assert (view["seats"][0]["picks"], view["findings"]) == (len(cards), [])


@pytest.fixture
def sealed(site):
    return Sealed(site)


@pytest.fixture
def pictured(site, tableside, tmp_path):
    """Gives the game invented cards, and those with these codes their images, named by code."""

    def install(*codes):
        for name, content in data_files().items():
            (tmp_path / "data" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "data" / name).write_bytes(content)
        tableside("cards", "import", "destiny", tmp_path / "data")
        cards = [CATALOG.by_id[code] for code in codes]
        tableside("cards", "images", "destiny", "--from", image_folder(tmp_path / "01", cards))
        site.services.store.look_for_outside_change()
        return cards

    return install


def test_a_pool_from_overlapping_photos_and_a_webcam(site, pictured):
    a, b, c, d, e, f, g, rival = pictured(*(f"0100{n}" for n in range(1, 8)), "06001")
    sealed = Sealed(site, new_table(site, packs=2).rpartition("/")[2])
    assert sealed.phone.photographs(a, a, b, c, rival)["status"] == "recorded"
    assert sealed.phone.photographs(b, c, d, e)["answers"] == [ALL_NEW, SOME_AGAIN]
    sealed.phone.answers(SOME_AGAIN)
    sealed.holds(a, a, b, c, d, e)
    camera = Camera(site)
    camera.films(film([badge(1), f, g, f], 12))
    assert camera.question is None
    sealed.phone.photographs(d), sealed.phone.answers(ALL_NEW)
    assert sealed.phone.photographs(a, b, c, d, d, f)["status"] == "known"
    sealed.holds(a, a, b, c, d, d, e, f, f, g)


def test_a_reprint_with_the_same_art_is_read_as_its_first_printing(site, pictured):
    first, _, other = pictured("01050", "09050", "01051")
    sealed = Sealed(site, new_table(site, packs=2).rpartition("/")[2])
    sealed.phone.photographs(first, other)
    sealed.holds(first, other)


def test_a_copy_laid_beside_one_that_has_counted_needs_no_question(sealed):
    sealed.phone.shows(A, B)
    spent = [{"payload": 0, "card": A.id, "spent": True}, {"payload": 2, "card": A.id}]
    url = f"/tables/{sealed.id}/seats/1/scans"
    sealed.phone.browser.post(url, data={"scan": json.dumps({"labels": spent})})
    sealed.holds(A, A, B)


def test_a_photo_that_fills_the_pool_can_only_have_shown_the_others_again(sealed):
    sealed.phone.shows(A, B, C, D, E)
    assert sealed.phone.shows(D, E, RIVAL, *REST[:5])["status"] == "recorded"
    sealed.holds(A, B, C, D, E, *REST[:5])
    assert "more than 10" in sealed.phone.shows(REST[6])["question"]


@pytest.mark.parametrize(("answer", "copies"), [(ALL_NEW, 2), (SOME_AGAIN, 1)])
@pytest.mark.parametrize(("first", "second"), [("a1", A), (A, "a1"), (A, A), ("typed", A)])
def test_a_title_that_comes_two_ways_is_asked_about_once(sealed, first, second, answer, copies):
    if first == "typed":
        sealed.phone.sends(type="pick", seat=1, card=A.id)
    else:
        sealed.phone.shows(first)
    assert sealed.phone.shows(second, C)["status"] == "question"
    sealed.phone.answers(answer)
    sealed.holds(*[A] * copies, C)


def test_a_bare_copy_beside_a_label_is_another_copy(sealed):
    sealed.phone.shows("a1")
    assert sealed.phone.shows("a1", A, "a2")["status"] == "recorded"
    sealed.holds(A, A, A)


def test_a_list_counts_the_pictured_cards_once(sealed):
    sealed.phone.shows(A, B)
    sealed.phone.sends(type="pool", seat=1, cards={A.id: 2, B.id: 1, C.id: 1})
    sealed.phone.shows(C)
    sealed.holds(A, A, B, C)


def test_one_card_of_a_photo_is_taken_out_and_the_rest_stay(site, sealed):
    sealed.phone.shows(A, A, B)
    page = sealed.phone.browser.get(f"/tables/{sealed.id}/seat").text
    (event,) = (json.loads(x) for x in re.findall(r"data-json='([^']+)'", page) if A.id in x)
    assert Phone(site, sealed.id, 2).sends(**event).status_code == 403
    sealed.phone.sends(**event)
    sealed.holds(A, B)
    assert "Ann (seat 1) took out a card" in site.host.get(f"/tables/{sealed.id}/log").text


def test_a_picture_of_a_card_does_not_tell_which_pool_has_one(site, sealed):
    sealed.phone.shows(A, B)
    assert told(read_at(sealed.table, A)) == told(read_at(sealed.table, C))
    assert told(read_at(sealed.table, A, seat=2)) == told(read_at(sealed.table, C, seat=2))
    sealed.phone.shows(*REST[:8])
    assert told(read_at(sealed.table, A, badge(1))) == told(read_at(sealed.table, C, badge(1)))


def test_with_no_badge_one_tap_says_whose_cards_they_are(site, sealed):
    site.send(sealed.id, read_at(sealed.table, A, B).answers["Ann (seat 1)"].as_json())
    answers = read_at(sealed.table, B, C).answers
    site.send(sealed.id, answers[f"Ann (seat 1). {SOME_AGAIN}"].as_json())
    sealed.holds(A, B, C)


def test_other_cards_in_a_pool_change_no_public_byte(site):
    def public(*cards):
        sealed = Sealed(site)
        sealed.phone.shows(*cards)
        sealed.phone.sends(type="remove", seat=1, card=cards[0].id)
        return everything_shown(site, sealed.id, site.public)

    assert public(A, A, B) == public(C, D, E)


class Redraft:
    """Seat 2 chooses first."""

    def __init__(self, site):
        lines = RivalsDrafting(2, redraft=True).plays_it_all().lines
        self.site, self.id = site, site.load([*lines, {"type": "redraft", "order": [2, 1]}])
        self.phones = {seat: Phone(site, self.id, seat) for seat in (1, 2)}
        self.table = site.services.store.tables.get(self.id)
        self.left = [self.table.header.card(card) for card in self.now["left"]]

    @property
    def now(self):
        return self.phones[1].view["redraft"]


def test_the_redraft_takes_a_bare_card_once_and_asks_about_one_that_may_only_lie_there(site):
    redraft = Redraft(site)
    (first, second, third, *_), phones = redraft.left, redraft.phones
    assert read_at(redraft.table, first, second) is None
    assert phones[1].shows(first)["question"] == "It is not this seat's turn."
    assert phones[2].shows(A)["status"] == "nothing"
    assert phones[2].shows(first, A)["status"] == "recorded"
    assert "not among those that are left" in phones[1].shows(first)["question"]
    assert phones[1].shows(second)["status"] == "recorded"
    assert "Ignore it if this is the same one" in phones[2].shows(first)["question"]
    assert "2 cards are in view" in phones[2].shows(first, third)["question"]
    assert [choice["card"] for choice in redraft.now["chosen"]] == [first.id, second.id]
    assert phones[1].view["findings"] == []


def test_a_draft_of_unopened_packs_from_photos_with_a_cube_stored_and_a_rivals_card_in_view(
    site, pictured
):
    *cards, rival = pictured(*(f"02{n:03}" for n in (*range(1, 27), *range(31, 50))), "06001")
    site.services.store.collections.add(Collection.named("Old cube", "destiny").holding(WITHOUT))
    table_id = new_table(site, registration="opener", players="Ann\nBo").rpartition("/")[2]
    phones, pools = [Phone(site, table_id, seat) for seat in (1, 2)], [[], []]
    for hands in ([cards[:15], cards[12:27]], [cards[25:40], cards[:1] * 2 + cards[32:]]):
        for phone, hand in zip(phones, hands, strict=True):
            assert phone.photographs(*hand)["question"] == ""
        for _ in range(15):
            for phone, hand, pool in zip(phones, hands, pools, strict=True):
                card = hand.pop(0)
                reply = phone.shows(card, rival) if pool else phone.photographs(card, rival)
                if pool[-1:] == [card.id]:
                    reply = phone.answers("It is a pick")
                assert (reply["status"], reply["question"]) == ("recorded", "")
                pool.append(card.id)
            hands.reverse()
    view = site.judge.get(f"/api/v1/tables/{table_id}").json
    assert [seat["pool"] for seat in view["seats"]] == pools
    assert (view["status"], view["pass_order"], view["findings"]) == ("finished", "verified", [])
    site.send(table_id, {"type": "publish"})
    lost = CATALOG.by_id[pools[1].pop(2)]
    site.send(table_id, {"type": "packup", "cards": pools[0] + pools[1]})
    (missing,) = missing_cards(site.services.store.tables.get(table_id).state)
    assert (missing["card"], 2 in missing["seats"]) == (lost.id, True)
