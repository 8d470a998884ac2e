"""Pictures of cards with no label from a seat's phone: what they record, and who sees them."""

import io
import json
import logging
import re
import tempfile
import threading

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image

from assistant.recording.consumer import ScanConsumer
from benchmarks.hand_scenes import Hold, shown, spread
from scanner.capture.pictures import AS_STORED
from tests.helpers.faces import demo_cards, drawn, face_of, install
from tests.web.phones.test_scans import Scanner
from web.demo.lens import Lens
from web.phones.scans import collect
from web.scanning import face_indexing

*KNOWN, STRANGER = [
    card.id for card in demo_cards().values() if card.side == "corp" and not card.is_identity
][:13]
CARD, OTHER, TITLE = *KNOWN[:2], demo_cards()[KNOWN[0]].title
LABELS = {f"{n}{copy}": card for n, card in enumerate([*KNOWN, STRANGER]) for copy in "ab"}
LABEL = next(iter(LABELS))


def line(**settings):
    settings = {"sides": ["corp"], "registration": "opener"} | settings
    return {
        "format": "netrunner-draft",
        "seats": list("AB"),
        "settings": settings,
        "labels": LABELS,
    }


def upload(picture, decoded=None):
    """With `decoded`, as from the live camera."""
    data = picture if isinstance(picture, bytes) else cv2.imencode(".jpg", picture)[1].tobytes()
    scan = {} if decoded is None else {"scan": json.dumps({"labels": decoded, "decoded": True})}
    return {"photo": (io.BytesIO(data), "photo"), **scan}


def held(card=CARD, **hold):
    return shown(face_of(card), 1, Hold(**hold))


def laid(*faces):
    return next(Lens((1280, 720), view_mm=420).film(faces, 1))


@pytest.fixture
def phone(site):
    install(site.services, KNOWN)
    return Scanner(site, [line()])


def test_a_pack_and_a_pick_are_recorded_and_named_to_their_own_seat(phone):
    pack = phone.post(upload(spread([face_of(x) for x in KNOWN[:10]], 1), [])).json
    pick, again = (phone.post(upload(held(), []), "k").json for _ in range(2))
    assert sorted(pack["titles"].split("; ")) == sorted(demo_cards()[x].title for x in KNOWN[:10])
    assert (pick["titles"], pick["event"]) == (again["titles"], again["event"]) == (TITLE, 2)
    assert phone.events[1:] == [
        {"type": "pick", "seat": 1, "card": CARD, "by": "face", "own": True}
    ]


def test_a_card_that_is_read_twice_counts_once_unless_the_player_says_so(phone):
    phone.post(upload(held(), []))
    assert "last pick" in phone.post(upload(shown(face_of(CARD), 2), [])).json["question"]
    assert len(phone.events) == 1


def test_a_photo_of_two_copies_is_two_picks_though_a_reply_is_lost(site):
    install(site.services, KNOWN)
    phone = Scanner(site, [line(registration="none")])
    asked = phone.post(upload(laid(drawn(CARD), drawn(CARD))), "k").json
    answer = json.dumps({"labels": asked["labels"], "answer": "Both are picks"})
    reply, again = (phone.post({"scan": answer}, "k").json for _ in range(2))
    assert (reply, reply["more"], len(reply["uses"])) == (again, True, 1)
    rest = [one | {"spent": one["payload"] in reply["uses"]} for one in reply["labels"]]
    assert not phone.post({"scan": json.dumps({"labels": rest})}, "k+").json["more"]
    assert [event["card"] for event in phone.events] == [CARD, CARD]


def test_a_label_and_its_face_are_one_card_whichever_side_read_the_label(phone):
    on_the_phone = [{"payload": LABEL, "x": 360, "y": 640, "width": 80}]
    assert phone.post(upload(held(), on_the_phone)).json["titles"] == TITLE
    assert phone.post(upload(laid(drawn(CARD, LABEL)))).json["status"] == "known"
    assert [event.get("label") for event in phone.events] == [LABEL]


def test_a_pack_may_mix_labelled_and_bare_cards(phone):
    faces = [drawn(CARD, LABEL), *map(drawn, KNOWN[1:10])]
    phone.post(upload(next(Lens((1600, 1200), view_mm=420).film(faces, 1, 5))))
    (pack,) = phone.events
    assert (pack["labels"], sorted(pack["cards"])) == ([LABEL], sorted(KNOWN[1:10]))


@pytest.mark.parametrize("orientation", [5, 6])
def test_a_12_megapixel_photo_is_read_whichever_way_it_is_stored(phone, orientation):
    upright = cv2.resize(held()[160:1120], (3024, 4032))
    stored, file = AS_STORED[orientation](upright), io.BytesIO()
    (exif := Image.Exif())[ExifTags.Base.Orientation] = orientation
    Image.fromarray(stored[..., ::-1]).save(file, "JPEG", exif=exif)
    assert phone.post(upload(file.getvalue())).json["titles"] == TITLE


@pytest.mark.parametrize(
    ("picture", "why"),
    [
        (lambda: held(light=(0.001, 0.001)), "too dark"),
        (lambda: np.full((720, 1280, 3), 128, np.uint8), "No card is in view"),
        (lambda: held(STRANGER), "no image like this card"),
        (lambda: laid(drawn(CARD), drawn(STRANGER)), "other cards in view"),
    ],
)
def test_a_picture_that_cannot_be_read_says_why_and_records_nothing(phone, picture, why):
    reply = phone.post(upload(picture(), []))
    assert (reply.status_code, phone.events) == (422, [])
    assert why in reply.json["message"]


def test_a_title_that_was_typed_for_a_picture_is_not_asked_for_again(phone):
    typed, key = {"seat": 1, "card": TITLE}, {"Idempotency-Key": "k"}
    phone.phone.post(f"/tables/{phone.table_id}/picks", data=typed, headers=key)
    assert phone.post(upload(held(STRANGER), []), "k").json["status"] == "recorded"
    assert len(phone.events) == 1


def test_with_no_images_or_none_prepared_yet_the_phone_is_told_so(site, monkeypatch):
    phone, go_on = Scanner(site, [line()]), threading.Event()
    assert "no card images" in phone.post(upload(held())).json["message"]
    monkeypatch.setattr("web.scanning.faces.FIRST_SECONDS", 0)
    monkeypatch.setattr(face_indexing.Indexer, "_progress", lambda *_: go_on.wait())
    site.services.faces.add_image(
        "netrunner", CARD, "a", cv2.imencode(".png", face_of(CARD))[1].tobytes()
    )
    try:
        assert "still being prepared" in phone.post(upload(held())).json["message"]
    finally:
        go_on.set()


def mode(phone):
    page = phone.phone.get(f"/tables/{phone.table_id}/seat").text
    return re.findall(r"data-([\w-]+)", re.findall(r'id="scanner-mode"[^>]*', page)[0])


def test_labels_wait_for_a_tap_only_where_cards_may_be_bare(site):
    labelled = [line(), {"type": "pack", "seat": 1, "labels": list(LABELS)[:10]}]
    tables = [line()], [line(faces=True)], [line(faces=False)], labelled
    phones, tap = [Scanner(site, lines) for lines in tables], ["button", "labels-wait"]
    assert list(map(mode, phones)) == [["lacks-images"], [*tap, "lacks-images"], [], []]
    install(site.services, [CARD])
    assert list(map(mode, phones)) == [tap, tap, [], ["button"]]


def test_the_hosts_own_scan_is_told_no_title(site, phone):
    url = f"/tables/{phone.table_id}/judge/scans"
    asked = site.host.post(url, data=upload(held())).json
    scan = json.dumps({"labels": asked["labels"], "answer": "A (seat 1)"})
    reply = site.host.post(url, data={"scan": scan})
    assert reply.json["status"] == "recorded"
    assert TITLE not in reply.text


def test_a_page_that_collects_cards_gets_the_faces(site):
    install(site.services, KNOWN)
    consumer = ScanConsumer("deck", "a deck", [], lambda _: True, game="netrunner")
    with site.app.test_request_context(method="POST", data=upload(laid(*[drawn(CARD)] * 2))):
        assert collect(consumer, "+".join).json["message"] == f"{CARD}+{CARD}"


def test_a_picture_is_written_nowhere_and_no_other_page_shows_it(site, phone, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    table, home = f"/tables/{phone.table_id}", site.services.store.home
    pictures = [cv2.resize(x, None, fx=3, fy=3) for x in (held(), held(STRANGER))]
    jpegs = [cv2.imencode(".jpg", picture)[1].tobytes() for picture in pictures]
    assert min(map(len, jpegs)) > 500 * 1024, "what Werkzeug would spool to a file"
    monkeypatch.setattr(tempfile, "tempdir", str(home / "absent"))  # so that making one fails
    assert [phone.post(upload(jpeg)).status_code for jpeg in jpegs] == [200, 422]
    assert site.services.store.taught.all("netrunner") == []
    stored = b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())
    assert not any(jpeg[9000:9040] in stored for jpeg in jpegs)
    assert CARD not in caplog.text
    for page in ("/", "/cameras", "/links", table, f"{table}/packs", f"/api/v1{table}"):
        text = re.sub(r"(?s)<datalist.*?</datalist>", "", site.host.get(page).text)
        assert not any(secret in text for secret in (TITLE, CARD, "data:image/jpeg")), page
