"""The judges' station and the seats' deck builder, through their routes."""

import csv
import html
import io
import re
from collections import Counter

import cv2
import numpy as np
import pytest

from assistant.games.netrunner.decks.deck_rules import CONSTRUCTION_ONLY
from assistant.labels.payloads import new_card_label
from tests.helpers.cameras import Camera
from tests.helpers.decks import DECK
from tests.helpers.needs import FIXTURES
from web.demo.lens import Face, Lens


def text(reply):
    assert reply.status_code == 200, reply.text
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", reply.text)).split())


def file(data, name):
    return io.BytesIO(data), name


def start_check(browser, event_url, index=0):
    url = re.findall(r'action="(/checks/of/[^"]+)"', browser.get(event_url).text)[index]
    return browser.post(url).json["go_to"]


@pytest.fixture
def event(site, labelled):
    url = site.host.post("/decks", data={"name": "Open", "format": "netrunner"}).json["go_to"]
    site.host.post(f"{url}/lists", data={"files": file(DECK.read_bytes(), "all.csv")})
    return url


def test_lists_load_at_once_with_the_illegal_ones_first_and_bad_files_named(site, event):
    jinteki = (FIXTURES / "lists/nrdb_jinteki.txt").read_bytes()
    files = [
        file(b"Factory\n3 Wall", "Zed.txt"),
        file(b"3 Wlal", "typo.txt"),
        file(jinteki, "Yan.txt"),
    ]
    reply = site.host.post(
        f"{event}/lists", data={"files": files}, headers={"Accept": "application/json"}
    )
    assert reply.json["problems"] == [
        'typo.txt, line 1: no card is called "Wlal". Did you mean "Wall"?',
        "Loaded 2 lists.",
    ]
    page = text(site.host.get(event))
    assert re.search("Yan .* Needs its identity .* Zed .* Not legal .* Player A .* Legal", page)
    form = re.search(r'action="(/decks/lists/\w+)"', site.host.get(event).text)[1]
    site.host.post(form, data={"identity": "haas bioroid precision design"})
    assert "Needs its identity" not in text(site.host.get(event))


def test_two_files_of_the_same_name_are_two_players(site, event):
    files = [file(b"Factory\n3 Wall", "deck.txt"), file(b"Factory\n2 Wall", "deck.txt")]
    site.host.post(f"{event}/lists", data={"files": files})
    assert re.search(r"deck Corp .* deck \(2\) Corp", text(site.host.get(event)))


def test_a_batch_that_is_sent_again_enters_nobody_twice(site, event):
    for second in (b"3 Wlal", b"Factory\n2 Wall"):
        files = [file(b"Factory\n3 Wall", "Bo.txt"), file(second, "Cy.txt")]
        reply = site.host.post(f"{event}/lists", data={"files": files})
    assert reply.json["message"].startswith("Loaded 1 list. Already here, with the same cards: Bo.")
    assert re.findall(r"(Bo|Cy|\(2\)) Corp", text(site.host.get(event))) == ["Bo", "Cy"]


def test_a_deck_with_no_labels_is_checked_by_tap_and_title_then_stored(site, event):
    url = start_check(site.host, event)
    for card in re.findall(r'name="card" value="(\w+)"', site.host.get(url).text):
        site.host.post(f"{url}/tap", data={"card": card, "all": "yes"})
    assert "Matches" in text(site.host.get(url))
    site.host.post(f"{url}/tap", data={"card": "sample_30075", "copies": "-1"})
    site.host.post(f"{url}/tap", data={"title": "sprint"})
    site.host.post(f"{url}/finish", data={"judge": "Head judge", "note": "=Sleeves worn"})
    assert "Differs missing 1 Hedge Fund, extra 1 Sprint" in text(site.host.get(url))
    assert site.host.post(f"{url}/tap", data={"title": "sprint"}).status_code == 422
    assert "Differs Check it again" in text(site.host.get(event))
    site.host.post(f"{event}/lists", data={"list": "Factory\n3 Wall", "player": "player a"})
    assert "Check it again" not in text(site.host.get(event))
    (row,) = csv.DictReader(
        io.StringIO(site.host.get(f"{event}/checks.csv").data.decode("utf-8-sig"))
    )
    stored = row["player"], row["judge"], row["match"], row["list"], row["note"]
    assert stored == ("Player A", "Head judge", "differs", "legal", "'=Sleeves worn")
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT[\d:]{8}[+-][\d:]+", row["time"])


def test_live_reads_add_up_and_the_last_deck_is_not_counted_into_the_next(site, labelled, event):
    site.host.post(f"{event}/lists", data={"list": "Factory\n3 Wall", "player": "Other"})
    camera, first = Camera(site), start_check(site.host, event, index=1)
    site.host.post(f"{first}/cameras/{camera.worker.id}")
    for start in range(0, 50, 10):
        camera.sees(*labelled.whole[start : start + 12], seconds=0.5)
    assert "Matches" in text(site.host.get(first))
    assert site.host.get(f"{first}/cameras/{camera.worker.id}.jpg").mimetype == "image/jpeg"
    site.host.post(f"{first}/finish", data={"judge": "J"})
    second = start_check(site.host, event)
    camera.sees(*labelled.whole[40:], seconds=0.5)
    assert "Incomplete 4 unread" in text(site.host.get(second))
    camera.sees(labelled.swapped[-1], seconds=0.5)
    assert "extra 1 Sprint" in text(site.host.get(second))
    camera.frames.put(None)


def test_a_judges_phone_reaches_the_station_until_its_link_is_ended(site, event, draft):
    phone, table = site.judges_phone(), f"/tables/{site.load(draft.lines)}"
    assert "Player A" in text(phone.get(event))
    assert phone.get("/cameras").status_code == 403
    assert "1 judge signed in" in text(site.public.get(table))
    site.host.post("/judges", data={"revoke": "all"})
    assert phone.get(event).status_code == 401


class Drafted:
    """A finished one-booster Corp draft, in which every seat took the same cards."""

    POOL = ["demo_velvet_rope"] * 20 + ["demo_night_heron"] * 9 + ["demo_weather_patent"]

    def __init__(self, site, lost=0):
        self.cards = {seat: [new_card_label() for _ in self.POOL] for seat in range(1, 5)}
        self.spare = new_card_label()
        labels = {x: c for own in self.cards.values() for x, c in zip(own, self.POOL, strict=True)}
        line = {
            "format": "netrunner-draft",
            "seats": list("ABCD"),
            "settings": {"sides": ["corp"], "boosters": 1, "pack_size": 30},
            "labels": labels | {self.spare: "demo_night_heron"},
        }
        piles = [{"type": "pile", "seat": s, "labels": x[lost:]} for s, x in self.cards.items()]
        self.id = site.load([line, *piles, {"type": "booster", "booster": 1, "state": "ended"}])
        self.deck = f"/tables/{self.id}/deck/corp"


def photo(labels):
    frame = next(Lens().film([Face(label, "A card") for label in labels], 1))
    return {"photos": file(cv2.imencode(".jpg", frame)[1].tobytes(), "photo.jpg")}


def test_a_seat_builds_from_its_pool_and_starter_by_tap_and_by_scan(site):
    drafted = Drafted(site)
    phone = site.seat(drafted.id, 1)
    phone.post(drafted.deck, data={"fill": "all"})
    assert "Legal 37 cards (at least 30) · 17 agenda points (16 or 17)" in text(
        phone.get(drafted.deck)
    )
    for change in ("1", "-1"):  # the pool has only the one
        phone.post(drafted.deck, data={"card": "demo_weather_patent", "copies": change})
    assert "Not legal 36 cards (at least 30) · 15 agenda points" in text(phone.get(drafted.deck))
    phone.post(drafted.deck, data={"fill": "none"})
    phone.post(drafted.deck, data={"card": "demo_velvet_rope", "copies": "1"})
    reply = phone.post(
        f"{drafted.deck}/photos", data=photo([*drafted.cards[1][:3], drafted.cards[2][25]])
    )
    assert "1 of them can't go into this deck" in reply.json["message"]
    assert phone.get(f"{drafted.deck}/list.txt?site=jinteki.net").text.splitlines() == [
        ";; identity: Halcyon Holdings: Quietly Everywhere",
        "3 Velvet Rope",
    ]


def test_a_seats_own_camera_adds_cards_without_showing_the_host(site):
    drafted, camera = Drafted(site), Camera(site)
    camera.assign(seat=2)
    phone = site.seat(drafted.id, 2)
    phone.post(f"{drafted.deck}/camera")
    camera.sees(*drafted.cards[2][18:22])
    _, deck_list = site.services.store.decks.lists.get(f"{drafted.id}-2-corp")
    assert deck_list.deck.cards == Counter(Drafted.POOL[18:22])
    assert not site.services.cameras.may_show_picture(camera.worker)
    camera.frames.put(None)


def test_a_judge_checking_a_drafted_deck_does_not_show_it_to_the_host(site):
    drafted, camera = Drafted(site), Camera(site)
    url = start_check(site.judge, site.judge.post(f"/decks/draft/{drafted.id}").json["go_to"])
    site.judge.post(f"{url}/cameras/{camera.worker.id}")
    camera.sees(*drafted.cards[1][:6])

    def has_card_faces(reply):
        picture = cv2.imdecode(np.frombuffer(reply.data, np.uint8), cv2.IMREAD_COLOR)
        return (picture.min(axis=2) > 200).sum() > 1000

    assert has_card_faces(site.judge.get(f"{url}/cameras/{camera.worker.id}.jpg"))
    assert not has_card_faces(site.host.get(f"/cameras/{camera.worker.id}/preview.jpg"))
    camera.frames.put(None)


def test_decks_change_no_public_byte_and_the_host_needs_the_judges_view(site):
    drafted = Drafted(site)
    phone, other = site.seat(drafted.id, 1), site.seat(drafted.id, 2)
    site.send(drafted.id, {"type": "rename", "seat": 1, "name": "A"})

    def seen_by_others():
        pages = ["/", f"/tables/{drafted.id}", f"/api/v1/tables/{drafted.id}"]
        return [site.public.get(page).text for page in pages], other.get(drafted.deck).text

    before = seen_by_others()
    phone.post(drafted.deck, data={"fill": "all"})
    assert seen_by_others() == before
    assert site.host.get(f"/decks/{drafted.id}").status_code == 403
    site.host.post(f"/tables/{drafted.id}/judge", data={"open": "yes"})
    assert "37 cards" in text(site.host.get(f"/decks/{drafted.id}"))


@pytest.mark.parametrize(
    ("lost", "about_the_spare", "legal"),
    [(0, "was drafted by nobody", False), (1, "was not scanned", True)],
)
def test_the_proof_is_by_physical_copy(site, lost, about_the_spare, legal):
    drafted = Drafted(site, lost)
    site.seat(drafted.id, 1).post(drafted.deck, data={"fill": "all"})
    url = start_check(site.judge, f"/decks/{drafted.id}")
    site.judge.post(f"{url}/photos", data=photo([drafted.cards[1][5], drafted.spare]))
    assert f"This Night Heron {about_the_spare}" in text(site.judge.get(url))
    site.judge.post(f"{url}/finish", data={"judge": "J"})
    assert ("Not legal" not in text(site.judge.get(url))) == legal
    url = start_check(site.judge, f"/decks/{drafted.id}")
    site.judge.post(f"{url}/photos", data=photo([drafted.cards[3][5]]))
    assert "This Velvet Rope was drafted by C (seat 3)." in text(site.judge.get(url))


def test_with_no_list_the_cards_are_judged_only_once_they_are_counted(site):
    drafted = Drafted(site)
    event = site.judge.post(f"/decks/draft/{drafted.id}").json["go_to"]
    url = start_check(site.judge, event)
    site.judge.post(f"{url}/photos", data=photo(drafted.cards[1][:5]))
    assert re.search("Incomplete 5 read, with no list.* List not judged", text(site.judge.get(url)))
    site.judge.post(f"{url}/tap", data={"counted": 5})
    assert "The deck has 5 cards" in text(site.judge.get(url))


def test_an_event_made_in_the_wrong_format_moves_to_another_of_its_game(site):
    made = site.judge.post("/decks", data={"name": "Club", "format": "netrunner-draft"})
    event = made.json["go_to"]
    other = CONSTRUCTION_ONLY
    assert site.judge.post(f"{event}/rules", data={"format": "rift"}).status_code == 422
    reply = site.judge.post(f"{event}/rules", data={"format": other, "list": "the old format's"})
    assert reply.status_code == 200, reply.text
    assert f'value="{other}" selected' in site.judge.get(event).text


def test_a_games_numbers_are_set_on_the_events_page(site):
    event = site.judge.post("/decks", data={"name": "Duel", "format": "rift"}).json["go_to"]
    field = 'name="number-extra_unaligned" value="{}"'.format
    assert field(3) in site.judge.get(event).text
    for value, status in ((2, 200), (5000, 422)):
        reply = site.judge.post(f"{event}/rules", data={"number-extra_unaligned": value})
        assert reply.status_code == status
    assert field(2) in site.judge.get(event).text
