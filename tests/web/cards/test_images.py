"""Images are fetched from a server of our own, and which are kept is nobody's business."""

import io
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image

from assistant.games.netrunner import NETRUNNER
from tests.helpers.cards import tarball
from tests.helpers.waiting import wait_until
from web.cards import downloading
from web.cards.bundles import IMAGE_ADDRESSES

PRINTINGS = {"01001": "moat", "01002": "wage", "01003": "trap", "02001": "moat", "02002": "fence"}


class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        code = self.path.strip("/").removesuffix(".jpg")
        self.server.asked.append(code)
        self.server.may_answer.wait()
        picture = io.BytesIO()
        Image.new("RGB", (30, int(code[1:]) // 10 + int(code[-1]))).save(picture, "JPEG")
        status, body = self.server.faults.get(code, (200, picture.getvalue()))
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def publisher(monkeypatch):
    """It stands in for the default address too."""
    monkeypatch.setattr(downloading, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(downloading, "RETRY_SECONDS", (0, 0))
    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.asked, server.faults, server.may_answer = [], {}, threading.Event()
        server.may_answer.set()
        server.address = f"http://127.0.0.1:{server.server_port}/{{code}}.jpg"
        monkeypatch.setitem(IMAGE_ADDRESSES, "netrunner", server.address)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def site(site):
    kinds = {"moat": "ice", "fence": "ice", "trap": "ice", "wage": "operation"}
    files = {
        "cards/all": [
            {"id": card, "title": card.title(), "side_id": "corp", "card_type_id": kind}
            for card, kind in kinds.items()
        ],
        "printings/all": [
            {"id": code, "card_id": card, "card_set_id": f"set{code[1]}"}
            for code, card in PRINTINGS.items()
        ],
        "card_sets": [{"id": "set1", "name": "First Set"}, {"id": "set2", "name": "Second Set"}],
    }
    archive = tarball({f"v2/{name}.json": json.dumps(v).encode() for name, v in files.items()})
    site.services.store.cards.import_archive(NETRUNNER, archive, "cards", lambda *_: None)
    return site


def start(site, bundle, **form):
    return site.host.post("/cards/images/netrunner", data={"bundle": bundle, **form})


def outcome(site):
    pattern = re.compile(r'role="status"><b>.*?</b> (.*?)</p>')
    return wait_until(lambda: pattern.search(site.host.get("/cards/images").text))[1]


def fetch(site, bundle, **form):
    assert start(site, bundle, **form).status_code == 200
    return outcome(site)


def game(site, facedown="moat", deck=("moat", "wage", "trap")):
    line = {"format": "netrunner-game", "decks": {"corp": dict.fromkeys(deck, 3)}}
    install = {"type": "install", "side": "corp", "card": facedown, "server": "hq"}
    return site.load([line, install, {"type": "play", "side": "corp", "card": "wage"}])


def images_on_air(site, table_id):
    return re.findall(r"/card-images/\w+\.jpg", site.public.get(f"/overlay/{table_id}").text)


def test_a_card_is_text_until_its_image_is_fetched_and_then_needs_no_network(site, publisher):
    table_id = game(site)
    assert images_on_air(site, table_id) == publisher.asked == []
    assert fetch(site, "set/set1") == "Done."
    publisher.asked.clear()
    (address,) = images_on_air(site, table_id)
    with site.public.get(address) as reply:
        assert Image.open(io.BytesIO(reply.data)).size == (30, 102)  # that of 01002
    assert fetch(site, "set/set1") == "Done."
    assert publisher.asked == []
    assert "Fetched: First Set" in site.host.get("/stream").text


def test_no_download_is_shaped_by_a_tables_decks_since_the_host_can_browse_the_images(site):
    offered = site.host.get("/cards/images").text
    table_id = game(site)
    assert site.host.get("/cards/images").text == offered
    assert start(site, f"table/{table_id}").status_code == 422


def test_swapping_hidden_cards_changes_no_address_and_none_can_be_guessed(site):
    tables = game(site), game(site, facedown="fence", deck=("fence", "wage"))
    fetch(site, "set/set1")
    for browser, path in ((site.public, "/overlay/{}"), (site.host, "/tables/{}/stream")):
        first, second = (browser.get(path.format(t)).text.replace(t, "ID") for t in tables)
        assert first == second
    assert len(images_on_air(site, tables[0])) == 1
    for guess in ("moat", "02001", "netrunner/moat", "key", "../images/key"):
        assert site.public.get(f"/card-images/{guess}.jpg").status_code == 404


def test_an_older_printing_stands_in_and_a_card_with_no_image_stays_text(site, publisher):
    publisher.faults = {"02001": (404, b""), "01002": (403, b"")}
    assert fetch(site, "all") == "Done. 1 card had no image, and will be drawn as text."
    assert "01001" in publisher.asked
    assert images_on_air(site, game(site)) == []


@pytest.mark.parametrize(
    ("fault", "cause", "left"),
    [
        ((200, b"<html>Sign in</html>"), "no image", ["01003"]),
        ((503, b""), "answered 503", ["01003", "01002", "01001"]),
    ],
)
def test_a_failure_names_its_cause_and_can_be_resumed(site, publisher, fault, cause, left):
    publisher.faults = {"01003": fault}
    said = fetch(site, "set/set1")
    assert cause in said
    assert not re.search("01003|trap", said, re.I)
    publisher.faults, publisher.asked = {}, []
    assert fetch(site, "set/set1") == "Done."
    assert publisher.asked == left


def test_another_address_is_used_if_given(site, publisher, monkeypatch):
    monkeypatch.setitem(IMAGE_ADDRESSES, "netrunner", "unusable")
    assert start(site, "all", url=publisher.address.replace("{code}", "x")).status_code == 422
    assert fetch(site, "all", url=publisher.address) == "Done."


def test_one_download_runs_at_a_time_and_can_be_stopped(site, publisher):
    publisher.may_answer.clear()
    start(site, "all")
    wait_until(lambda: publisher.asked)
    assert start(site, "set/set1").status_code == 422
    site.host.post("/cards/images/stop")
    publisher.may_answer.set()
    assert outcome(site).startswith("Stopped")
    assert len(publisher.asked) == 1


def test_the_form_offers_the_same_cards_and_mirror_again(site, publisher):
    mirror = publisher.address.removesuffix(".jpg")
    publisher.faults = dict.fromkeys(PRINTINGS, (503, b""))
    assert "answered 503" in fetch(site, "set/set2", url=mirror)
    page = site.host.get("/cards/images").text
    assert 'value="set/set2" selected' in page
    assert f'name="url" value="{mirror}"' in page
