"""Every printing and back is downloaded, politely, from a server of our own."""

import hmac
import threading
import time
from dataclasses import replace
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from assistant.common.errors import InputError
from assistant.games.netrunner import NETRUNNER
from tests.helpers.faces import jpeg_of
from tests.helpers.known_faces import ART, CARDS, CODES, card_archive, import_cards, known
from tests.helpers.needs import shared
from tests.helpers.waiting import wait_until
from web.cards import downloading, image_jobs
from web.cards.bundles import IMAGE_ADDRESSES
from web.cards.downloading import ImageDownload, every_face, likeliest_first

GAME = "netrunner"
EVERY_CARD = ["moat", "wage", "twin", "wall", "moat", "twin"]  # in the order of ART


def large(code):
    return f"/large/{code}.jpg"


class Publisher(BaseHTTPRequestHandler):
    """A page is a body, or a list of (status, Retry-After) that ends in what it then stays."""

    def do_GET(self):
        self.server.asked.append(self.path)
        self.server.before_answer(self.path)
        page = self.server.pages.get(self.path, (404, ""))
        if isinstance(page, list):
            page = page.pop(0) if len(page) > 1 else page[0]
        status, pause = (200, "") if isinstance(page, bytes) else page
        self.send_response(status)
        self.send_header("Retry-After", pause)
        self.end_headers()
        self.wfile.write(page if status == 200 else b"")

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.asked, server.base = [], f"http://127.0.0.1:{server.server_port}"
        server.before_answer = lambda path: None
        server.pages = {large(code): jpeg_of(art) for code, art in ART.items()}
        monkeypatch.setitem(IMAGE_ADDRESSES, GAME, server.base + large("{code}"))
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


class Waits(list):
    """Notes how long each wait would have been."""

    def wait(self, seconds):
        self.append(seconds)
        return False


@pytest.fixture
def fetch(services, server):
    def run(game=NETRUNNER):
        server.asked.clear()
        run.waits = Waits()
        download = ImageDownload(services.faces, game, catalog, IMAGE_ADDRESSES[GAME], run.waits)
        outcome = download.run(catalog.printings, lambda *_: None)
        services.faces.refresh(GAME)
        return outcome

    catalog, run.folder = import_cards(services.store), services.faces.images.path
    return run


def test_getting_the_cards_brings_every_printing_and_back_in_the_same_step(site, server):
    server.pages["/cards.tgz"] = card_archive()
    server.pages["/xlarge/01003-0.webp"] = server.pages.pop(large("01003-0"))
    assert 'name="images" checked' in site.host.get("/cards").text
    form = {"url": f"{server.base}/cards.tgz", "images": "on"}
    site.host.post("/cards/netrunner/update", data=form)
    wait_until(lambda: "4 cards are known by their faces" in site.host.get("/cards").text)
    assert known(site.services.faces, *ART.values()) == EVERY_CARD
    assert "Netrunner faces:</b> Ready, for 4 cards" in site.host.get("/care").text


def test_without_the_tick_no_image_is_asked_for(site, server):
    server.pages["/cards.tgz"] = card_archive()
    site.host.post("/cards/netrunner/update", data={"url": f"{server.base}/cards.tgz"})
    wait_until(lambda: not site.services.card_jobs.jobs[GAME].running)
    assert "no card images yet" in site.host.get("/cards").text
    assert "There are no card images" in site.host.get("/care").text
    assert server.asked == ["/cards.tgz"]


def test_the_commands_offer_and_download_them_and_a_running_server_follows(site, server, tableside):
    server.pages["/cards.tgz"] = card_archive()
    del server.pages[large("01004")]
    update = "cards", "update", GAME, "--url", f"{server.base}/cards.tgz"
    assert "tableside cards images netrunner" in tableside(*update).stderr
    assert known(site.services.faces, ART["01001"]) == []
    result = tableside(*update, "--images")
    assert "Wall 2.0 (01004): the server has no image" in result.stderr
    assert "took 5 images. Cards known by their faces: 3. With no image: 1." in result.stdout
    site.public.get("/")
    assert known(site.services.faces, ART["01001"]) == ["moat"]
    server.asked.clear()
    assert "took 0 images" in tableside("cards", "images", GAME).stdout
    assert server.asked == []


def test_it_pauses_before_each_request_and_asks_for_nothing_twice(fetch, server):
    del server.pages[large("01002")]
    assert fetch().problems == ["Déjà Wage (01002): the server has no image."]
    assert fetch.waits == [downloading.PAUSE_SECONDS] * len(set(server.asked))
    assert fetch().problems == ["Déjà Wage (01002): the server has no image."]
    assert server.asked == []


def test_the_cards_now_played_come_first_and_other_cards_old_printings_last(fetch, server):
    fetch(replace(NETRUNNER, played_now=lambda _: {"wall"}))
    codes = "01004", "02001", "01003", "01003-0", "01002", "01001"
    assert server.asked == list(map(large, codes))


def test_a_server_that_keeps_up_is_asked_for_a_few_at_once(fetch, server, monkeypatch):
    monkeypatch.setattr(downloading, "EARNS_ANOTHER", 1)
    monkeypatch.setattr(downloading, "MOST_AT_ONCE", 2)
    pair, kept_by_then = threading.Barrier(2, timeout=30), {}

    def before_answer(path):
        if path in (large("01003"), large("01003-0")):
            pair.wait()
        kept_by_then[path] = len(list(fetch.folder.glob("*.jpg")))

    server.before_answer = before_answer
    assert fetch().kept == len(server.asked) == len(ART)
    assert kept_by_then[large("01001")] >= len(ART) - 2


def test_cards_are_known_as_they_come_and_the_rest_are_only_unknown(site, server, monkeypatch):
    monkeypatch.setattr(image_jobs, "IMAGES_A_STEP", 1)
    import_cards(site.services.store)
    rest_may_come = threading.Event()
    server.before_answer = lambda path: path == large("02001") or rest_may_come.wait(60)
    site.host.post("/cards/images/netrunner", data={"bundle": "all"})
    wait_until(lambda: "1 can be read so far" in site.host.get("/stream/pop-ups").text)
    assert known(site.services.faces, ART["02001"], ART["01002"], ART["01004"]) == ["moat"]
    rest_may_come.set()
    wait_until(lambda: "4 cards are known by their faces" in site.host.get("/cards").text)


def test_what_the_server_lacked_is_asked_for_again_after_a_week(fetch, server, monkeypatch):
    image = server.pages.pop(large("01002"))
    fetch()
    server.pages[large("01002")], now = image, time.time
    monkeypatch.setattr(time, "time", lambda: now() + 8 * 24 * 3600)
    assert (fetch().problems, server.asked) == ([], [large("01002")])


@pytest.mark.parametrize("as_date", [False, True])
def test_it_waits_as_long_as_the_server_asks(fetch, server, as_date):
    pause = formatdate(time.time() + 100, usegmt=True) if as_date else "100"
    server.pages[large("01002")] = [(429, pause), server.pages[large("01002")]]
    assert fetch().kept == len(ART)
    assert 50 < fetch.waits[server.asked.index(large("01002")) + 1] <= 100


def test_a_long_pause_ends_it_and_holds_for_the_next_try(fetch, server):
    server.pages[large("01003")] = (503, "3600")
    for asked in ([large("02001"), large("01003")], []):
        with pytest.raises(InputError, match=r"Try again in (59|60) minutes"):
            fetch()
        assert server.asked == asked


@pytest.mark.parametrize("fault", [b"<html>", jpeg_of(ART["01001"])[:900], (500, "")])
def test_a_damaged_image_is_named_and_the_rest_work(fetch, server, services, fault):
    good, server.pages[large("02001")] = server.pages[large("02001")], fault
    assert [problem[:13] for problem in fetch().problems] == ["Moat (02001):"]
    assert known(services.faces, ART["01001"], ART["01004"]) == ["moat", "wall"]
    server.pages[large("02001")] = good
    assert (fetch().problems, server.asked) == ([], [large("02001")])


def test_a_sign_in_page_ends_it_early_and_several_bad_images_hold_up_no_others(fetch, server):
    server.pages |= dict.fromkeys(map(large, ("02001", "01003", "01003-0")), b"<html>")
    with pytest.raises(InputError, match="sign in"):
        fetch()
    assert len(server.asked) == 3
    with pytest.raises(InputError, match="sign in"):
        fetch()
    assert server.asked[:3] == [large("01002"), large("01004"), large("01001")]


def test_a_server_that_refuses_everything_is_left_alone_and_not_believed(
    fetch, server, monkeypatch
):
    monkeypatch.setattr(downloading, "MOST_MISSES", 2)
    pages, server.pages = server.pages, {}
    with pytest.raises(InputError, match="refused 2 images in a row"):
        fetch()
    assert len(server.asked) == 4
    server.pages = pages
    assert fetch().kept == len(ART)


def test_a_long_gap_in_a_working_server_is_crossed(fetch, server, monkeypatch):
    monkeypatch.setattr(downloading, "MOST_MISSES", 2)
    for code in ("01001", "01003", "01003-0"):
        del server.pages[large(code)]
    assert fetch().kept == 3


def test_an_image_that_is_damaged_on_disk_is_named_and_fetched_again(fetch, server, site):
    fetch()
    site.services.faces.images.find(GAME, "wall").write_bytes(b"")
    wait_until(lambda: "recognise: Wall 2.0 (01004)." in site.host.get("/cards/images").text)
    assert "1 image can&#39;t be used" in site.host.get("/care").text
    assert known(site.services.faces, ART["01001"], ART["01004"]) == ["moat"]
    assert (fetch().kept, server.asked) == (1, [large("01004")])
    assert known(site.services.faces, ART["01004"]) == ["wall"]


def test_a_folder_with_one_unnoted_printing_a_card_still_shows_and_counts(
    fetch, server, site, home
):
    """As the first release wrote it."""
    (folder := home / "images").mkdir()
    (folder / "key").write_bytes(key := b"0123456789abcdef" * 4)
    faces, files = site.services.faces, {}
    for code in ("02001", "01002"):
        digest = hmac.new(key, f"{GAME}/{CODES[code]}".encode(), "sha256").hexdigest()[:32]
        files[CODES[code]] = folder / f"{digest}.jpg"
        files[CODES[code]].write_bytes(jpeg_of(ART[code]))
    assert {card: faces.images.find(GAME, card) for card in files} == files
    assert known(faces, ART["02001"], ART["01002"]) == ["moat", "wage"]
    fetch()
    assert large("01002") not in server.asked
    images = faces.images.to_recognise(GAME, site.services.store.cards.catalog(NETRUNNER))
    assert sum(map(len, images.values())) == len(ART)
    assert known(faces, *ART.values()) == EVERY_CARD


def test_a_folder_spares_downloads_and_its_alternate_art_replaces_none(
    fetch, server, services, tableside, tmp_path
):
    (folder := tmp_path / "mine").mkdir()
    (folder / "01002.jfif").write_bytes(jpeg_of(ART["01002"]))
    tableside("cards", "images", GAME, "--from", folder)
    fetch()
    assert large("01002") not in server.asked
    (folder / "01001.jpg").write_bytes(jpeg_of(ART["01001"]))
    (folder / "01004.jpg").write_bytes(jpeg_of(CARDS[7]))
    tableside("cards", "images", GAME, "--from", folder)
    services.store.look_for_outside_change()
    assert known(services.faces, ART["01004"], CARDS[7]) == ["wall", "wall"]
    assert len(list(services.faces.images.path.glob("*.jpg"))) == len(ART) + 1


def test_the_real_data_has_each_printing_and_back(services):
    catalog = services.store.cards.import_path(
        NETRUNNER, shared("cards/netrunner"), lambda *_: None
    )
    codes = {one.code for one in every_face(catalog, catalog.printings)}
    assert codes > {*catalog.codes, "26066-0", "09001-0", "08012-2", "33094-4"}
    assert len(codes - set(catalog.codes)) == 16
    played = NETRUNNER.played_now(catalog)
    assert "hedge_fund" in played and "account_siphon" not in played
    first = likeliest_first(every_face(catalog, catalog.printings), catalog, played)
    assert set(list(dict.fromkeys(one.card for one in first))[: len(played)]) == played
