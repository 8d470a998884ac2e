"""Cards with no label, shown to real browsers' cameras, against a real server."""

import json
from contextlib import closing

import cv2
import pytest
from playwright.sync_api import expect

from assistant.rules.audience import JUDGE
from assistant.store import Store
from benchmarks.bare_draft import SeatPhone, play
from benchmarks.bare_night import Night, picture_of
from benchmarks.hand_scenes import SIZE, Hold, shown
from benchmarks.running import serving
from tests.helpers.faces import demo_cards, drawn, face_of
from web.demo.images import install_images
from web.demo.lens import Lens
from web.scanning.faces import Faces

CUBE = [card for card in demo_cards().values() if card.side == "corp" and not card.is_identity][:8]
*KNOWN, STRANGER = (card.id for card in CUBE)
KEPT = """async () => (await (await import("/static/phones/storage.js")).kept()).length"""
# A camera that shakes for some frames, each darker than the last, and then rests on white.
SHAKEN = """async () => {
    const { stillFrame } = await import("/static/phones/still.js");
    const video = document.createElement("canvas");
    Object.assign(video, { videoWidth: 1920, videoHeight: 1080 });
    const pen = video.getContext("2d");
    const greys = ["#999", "#666", "#333", "#fff", "#fff", "#000"];
    video.requestVideoFrameCallback = (then) => {
        pen.fillStyle = greys.shift();
        pen.fillRect(0, 0, video.width, video.height);
        then();
    };
    performance.now = () => 0;
    const frame = await stillFrame(video);
    return [frame.width, frame.getContext("2d").getImageData(9, 9, 1, 1).data[0], greys.length];
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TABLESIDE_HOME", str(home := tmp_path_factory.mktemp("home")))
        with closing(Store(home)) as store, closing(Faces(store)) as faces:
            token = store.tokens.issue(JUDGE)
            install_images(faces, "netrunner", CUBE[:-1])
            faces.wait("netrunner")
        with serving("serve") as (link, _):
            yield link, token


@pytest.fixture
def night(server):
    settings = {"sides": ["corp"], "boosters": 1, "pack_size": 4, "registration": "opener"}
    labels = {f"label{n}": card.id for n, card in enumerate(CUBE)}
    line = {"format": "netrunner-draft", "seats": ["A", "B"], "labels": labels}
    return Night(*server, line | {"settings": settings})


@pytest.fixture
def new_phone(browser, tmp_path):
    phones = []

    def make():
        phones.append(SeatPhone(browser.browser_type, tmp_path / f"{len(phones)}.y4m"))
        return phones[-1]

    yield make
    for phone in phones:
        phone.browser.close()
    assert [error for phone in phones for error in phone.errors] == []


def title(card):
    return demo_cards()[card].title


def pool(night):
    return night.view()["seats"][0]["pool"]


def has_waiting(phone, scans):
    expect(phone.page.locator("#scanner")).to_have_attribute("data-waiting", str(scans))


def shows(phone, card, button="shutter", **hold):
    phone.points_at(shown(face_of(card), KNOWN.index(card) if card in KNOWN else 1, Hold(**hold)))
    phone.reads(button)


def test_a_whole_draft_is_read_and_the_card_with_no_image_is_typed(night, new_phone):
    rounds, phones = list(night.rounds(1)), {1: new_phone(), 2: new_phone()}
    tally = play(night, phones, rounds, lambda x: picture_of(x, [*map(face_of, x.cards)]), KNOWN)
    assert tally == {
        ("Packs with images", "whole"): 1,
        ("Packs lacking images", "short"): 1,
        ("Picks with images", "unaided"): 7,
        ("Picks lacking images", "typed"): 1,
    }
    assert night.has_right_pools([showing for showings in rounds for showing in showings])
    assert [x for x in night.view()["findings"] if x["severity"] == "violation"] == []


def test_nothing_is_sent_without_a_tap_and_a_bad_picture_is_taken_again(night, new_phone):
    phone, sent = new_phone(), []
    phone.page.on("request", lambda request: "/scans" in request.url and sent.append(request))
    phone.sits(night.seat_link(1))
    phone.taps("Other camera")  # whose preview is mirrored
    labelled = next(Lens(SIZE, view_mm=130).film([drawn(KNOWN[0], "label0")], 1))
    for picture in (labelled, shown(face_of(KNOWN[1]), 1)):
        phone.points_at(picture)
        phone.waits_for_its_picture()
    shows(phone, KNOWN[2], light=(0.001, 0.001))
    assert phone.reply() == ("question", "The picture is too dark. Find more light.")
    shows(phone, KNOWN[2], "retake")
    expect(phone.part("result")).to_contain_text(title(KNOWN[2]))
    assert (len(sent), pool(night)) == (2, [KNOWN[2]])
    phone.part("undo").click()
    expect(phone.part("result")).to_contain_text("Undone")
    phone.points_at(labelled)
    phone.reads()
    expect(phone.part("result")).to_contain_text(title(KNOWN[0]))
    assert pool(night) == [KNOWN[0]]
    assert json.loads(night.record().splitlines()[-1])["label"] == "label0"
    assert phone.page.evaluate(SHAKEN) == [1280, 255, 1]


def test_offline_pictures_outlast_a_reload_and_an_unread_one_keeps_its_place(night, new_phone):
    phone, cards = new_phone(), [KNOWN[0], STRANGER, KNOWN[1], KNOWN[2]]
    phone.sits(night.seat_link(1))
    phone.page.route("**/scans", lambda route: route.abort())
    for number, card in enumerate(cards[:3], 1):
        shows(phone, card)
        has_waiting(phone, number)
    jpeg = cv2.imencode(".jpg", cv2.resize(shown(face_of(cards[3]), 1), (2268, 4032)))[1].tobytes()
    phone.part("photo").set_input_files({"name": "p.jpg", "mimeType": "image/jpeg", "buffer": jpeg})
    has_waiting(phone, 4)
    phone.page.reload()
    has_waiting(phone, 4)
    phone.page.unroute_all(behavior="ignoreErrors")

    expect(phone.part("question")).to_contain_text("no image like this card")
    assert phone.part("doubted").evaluate(
        "(image) => image.decode().then(() => image.naturalWidth)"
    )
    phone.part("title").locator("input").fill("zzzzzz")
    phone.page.keyboard.press("Enter")
    expect(phone.part("question")).to_contain_text("zzzzzz")
    assert pool(night) == cards[:1]
    phone.types(title(STRANGER))
    has_waiting(phone, 0)
    assert (pool(night), phone.page.evaluate(KEPT)) == (cards, 0)
