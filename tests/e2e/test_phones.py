"""Real browsers as phones, over HTTPS, against a real server."""

import json
import re
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import urlencode, urlsplit
from urllib.request import Request, urlopen

import psutil
import pytest
from playwright.sync_api import expect

from assistant.rules.audience import JUDGE
from assistant.store import Store
from benchmarks.running import api
from tests.e2e.phones import LAPTOP, Handset, Phone, serving_https
from tests.helpers.decks import DECK, LabelledDeck
from tests.helpers.drafting import Drafting


@pytest.fixture(scope="module")
def handset(browser, tmp_path_factory):
    made, folder = {}, tmp_path_factory.mktemp("films")

    def numbered(number):
        if number not in made:
            made[number] = Handset(browser.browser_type, folder / f"{number}.y4m")
        return made[number]

    yield numbered
    for each in made.values():
        each.browser.close()


@pytest.fixture
def new_phone(handset):
    phones = []

    def make(**options):
        phones.append(Phone(handset(len(phones)), **options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert [error for phone in phones for error in phone.errors] == []


class Evening:
    """A draft whose packs are registered."""

    def __init__(self, link, token):
        self.link, self.token, self.draft = link, token, Drafting(boosters=1)
        self.table_id = json.loads(api(link, token, "tables", self.draft.lines[0]))["id"]
        for event in self.draft.lines[1:]:
            api(link, token, f"tables/{self.table_id}/events", event)
        self.origin, _, self.host_token = link.partition("/signin/")

    def post(self, path, form=()):
        headers = {"Authorization": f"Bearer {self.host_token}"}
        asking = Request(self.origin + path, urlencode(form).encode(), headers)
        with urlopen(asking, timeout=120) as reply:
            return json.load(reply)

    def seat(self, phone, seat, secure=True):
        dialog = self.post(f"/tables/{self.table_id}/seats/{seat}/link")["dialog"]
        phone.page.goto(re.search(r"http://\S+/claim/\w+", dialog)[0].replace("127.0.0.1", LAPTOP))
        if secure:
            expect(phone.page.get_by_text("Show Details")).to_be_visible()
            phone.taps("Go on to the secure page", "link")
        phone.taps("Yes, this is my seat")
        phone.has_waiting(0)
        assert phone.page.url.startswith("https:" if secure else "http:")
        return phone

    def next_card(self, seat, turn):
        return self.draft.draw(self.draft.due(seat, turn))

    def events(self):
        lines = api(self.link, self.token, f"tables/{self.table_id}/record").splitlines()
        return [json.loads(line) for line in lines[len(self.draft.lines) :]]

    def picks(self, seat):
        return [e.get("label") for e in self.events() if e.get("seat") == seat]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TABLESIDE_HOME", str(home := tmp_path_factory.mktemp("home")))
        with closing(Store(home)) as store:
            token = store.tokens.issue(JUDGE)
        with serving_https() as (link, _, process):
            yield SimpleNamespace(link=link, token=token, pid=process.pid, home=home)


@pytest.fixture
def evening(server):
    return Evening(server.link, server.token)


def lose_the_reply(route):
    url = route.request.url
    headers = route.request.all_headers() | {"host": urlsplit(url).netloc}
    route.fetch(url=url.replace(LAPTOP, "127.0.0.1"), headers=headers)
    route.abort()


def has_picked(phone, picks):
    expect(phone.page.get_by_text(f", {picks} in all")).to_be_visible()
    phone.has_waiting(0)


def test_a_seat_is_claimed_before_the_pages_script_has_loaded(evening, new_phone):
    phone = new_phone()
    phone.page.route("**/forms.js*", lambda route: route.fulfill(content_type="text/javascript"))
    dialog = evening.post(f"/tables/{evening.table_id}/seats/1/link")["dialog"]
    phone.page.goto(re.search(r"http://\S+/claim/\w+", dialog)[0].replace("127.0.0.1", LAPTOP))
    phone.taps("Go on to the secure page", "link")
    phone.page.wait_for_url(re.compile("^https:"))
    phone.page.unroute_all()
    phone.errors.clear()  # other scripts import the one that was held back
    phone.taps("Yes, this is my seat")
    phone.has_waiting(0)
    assert phone.page.url.endswith("/seat")


def test_four_seats_scan_at_once_and_one_drops_off_with_nothing_lost_or_doubled(evening, new_phone):
    phones = {seat: evening.seat(new_phone(), seat) for seat in (1, 2, 3, 4)}
    shown, dropped = {seat: [] for seat in phones}, phones[3]
    for phone in phones.values():
        phone.taps("Start the camera")

    def everyone_picks(turn, waiting=0):
        for seat, phone in phones.items():
            shown[seat].append(evening.next_card(seat, turn))
            phone.sees(shown[seat][-1])
        for phone in phones.values():
            if phone is dropped and waiting:
                phone.has_waiting(waiting)
            else:
                has_picked(phone, turn)

    everyone_picks(1)
    assert all([60] in phone.page.evaluate("buzzes") for phone in phones.values())
    dropped.page.route("**/scans", lose_the_reply)
    everyone_picks(2, waiting=1)
    expect(dropped.page.get_by_text(", 2 in all")).to_be_visible()
    dropped.page.route("**/scans", lambda route: route.abort())
    dropped.context.set_offline(True)
    everyone_picks(3, waiting=2)
    everyone_picks(4, waiting=3)
    expect(dropped.part("waiting")).to_contain_text("3 scans are kept on this phone")
    assert evening.picks(3) == shown[3][:2]

    dropped.context.set_offline(False)
    dropped.page.reload()
    dropped.has_waiting(3)
    dropped.page.unroute_all(behavior="ignoreErrors")
    has_picked(dropped, 4)

    assert {seat: evening.picks(seat) for seat in phones} == shown
    assert len(evening.events()) == 16
    view = json.loads(api(evening.link, evening.token, f"tables/{evening.table_id}"))
    assert view["findings"] == []


def test_a_seats_page_keeps_the_screen_awake_and_asks_again_once_it_is_let_go(evening, new_phone):
    phone = new_phone()
    phone.context.add_init_script(
        "window.locks = []; if (navigator.wakeLock) navigator.wakeLock.request ="
        " async (type) => locks[locks.push({ type, released: false }) - 1];"
    )
    page = evening.seat(phone, 1).page
    phone.taps("Start the camera")
    assert page.evaluate("locks.map((lock) => lock.type)") == ["screen"]
    page.evaluate("locks[0].released = true; document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("locks.map((lock) => lock.released)") == [True, False]


def test_a_question_is_settled_on_the_phone_and_an_undone_card_stays_undone(evening, new_phone):
    phone = evening.seat(new_phone(), 1)
    first, second = evening.next_card(1, 1), evening.next_card(1, 1)
    phone.taps("Start the camera")
    phone.sees(first)
    has_picked(phone, 1)
    phone.part("undo").click()
    has_picked(phone, 0)
    phone.page.reload()  # with the card still in view
    expect(phone.part("picture")).to_have_attribute("data-in-view", "1 in view")
    phone.sees(first, second)
    has_picked(phone, 1)

    pick, other = evening.next_card(1, 2), evening.next_card(1, 2)
    phone.sees(pick, other)
    expect(phone.part("question")).to_contain_text("Which is the pick?")
    phone.sees(pick)
    has_picked(phone, 2)
    assert [e.get("label", e["type"]) for e in evening.events()] == [first, "void", second, pick]


def test_over_plain_http_a_photo_does_it_and_a_question_keeps_later_scans_in_order(
    evening, new_phone
):
    phone = evening.seat(new_phone(), 2, secure=False)
    cards = [evening.next_card(2, turn) for turn in (1, 2, 3, 4)]
    expect(phone.part("start")).to_be_hidden()
    phone.photographs()
    expect(phone.part("result")).to_contain_text("No label could be read")
    phone.photographs(cards[0])
    has_picked(phone, 1)
    phone.photographs(*cards[1:3])
    expect(phone.part("question")).to_be_visible()
    phone.photographs(cards[3])
    expect(phone.part("waiting")).to_contain_text("1 scan is waiting for your answer")
    phone.taps("They are all in the pile already")
    has_picked(phone, 4)
    assert [event["type"] for event in evening.events()] == ["pick", "pile", "pick"]

    phone.page.get_by_text("Scan without taking photos").click()
    phone.taps("Open the secure page", "link")
    expect(phone.part("start")).to_be_visible()


def test_a_refused_camera_falls_back_to_a_photo_and_then_to_typing(evening, new_phone):
    phone = evening.seat(new_phone(allows_camera=False), 1)
    phone.taps("Start the camera")
    expect(phone.part("trouble")).to_contain_text("The camera was refused")
    phone.photographs(evening.next_card(1, 1))
    has_picked(phone, 1)
    phone.context.set_offline(True)
    phone.taps("Type it instead")
    phone.page.keyboard.type("card_b1s4c0\n")
    phone.has_waiting(1)
    phone.page.route("**/picks", lambda route: route.fulfill(status=429, json={"message": "Wait."}))
    phone.context.set_offline(False)
    expect(phone.part("waiting")).to_contain_text("to be sent in order. Wait.")
    phone.page.unroute_all(behavior="ignoreErrors")
    has_picked(phone, 2)
    assert phone.page.locator("#titles option").count() == len(evening.draft.lines[0]["labels"])


def test_a_judges_phone_scans_a_deck_into_a_check(
    server, evening, new_phone, tableside, tmp_path, monkeypatch
):
    monkeypatch.setenv("TABLESIDE_HOME", str(server.home))
    labels = LabelledDeck(lambda *given: tableside(*given).stdout, tmp_path).whole
    phone, post = new_phone(), evening.post
    event = post("/decks", form={"name": "Open", "format": "netrunner"})["go_to"]
    post(f"{event}/lists", form={"list": DECK.read_text(encoding="utf-8")})
    phone.page.goto(re.search(r"http://\S+/claim/\w+", post("/judges")["dialog"])[0])
    phone.taps("Yes, I am judging")
    phone.page.wait_for_url("**/decks")
    phone.page.goto(evening.origin + event)
    phone.taps("Check")
    phone.page.get_by_text("Scan with this phone's camera").click()
    phone.taps("Start the camera")
    for batch, found in ((labels[:2], "2"), (labels[1:3], "3")):
        phone.sees(*batch)
        expect(phone.page.locator('[data-cue="scan"]')).to_have_attribute("data-count", found)


def test_a_live_error_page_is_not_reloaded_for_ever(evening, visit):
    page, loads = visit("about:blank"), []
    page.on("load", loads.append)
    page.goto(f"{evening.origin}/tables/absent")
    for _ in range(3):
        with page.expect_request(lambda request: request.method == "HEAD"):
            pass
    assert len(loads) <= 2


def test_a_page_notices_a_server_that_has_gone_quiet_and_catches_up(server, evening, visit):
    page, process = visit(f"{evening.origin}/tables/{evening.table_id}"), psutil.Process(server.pid)
    expect(page.locator("main")).to_have_attribute("data-live", "connected")
    process.suspend()  # its connections stay open, as they seem to after a Wi-Fi drop
    try:
        expect(page.locator("#offline")).to_be_visible()
    finally:
        process.resume()
    pick = {"type": "pick", "seat": 1, "label": evening.next_card(1, 1)}
    api(evening.link, evening.token, f"tables/{evening.table_id}/events", pick)
    expect(page.locator("#seat-1")).to_have_attribute("data-picks", "1")
    expect(page.locator("#offline")).to_be_hidden()


def test_ending_a_link_takes_the_page_off_its_phone(evening, visit):
    host = visit(evening.link)
    host.goto(f"{evening.origin}/links")
    seats = host.locator(f"#seats-{evening.table_id}")
    seats.get_by_role("button", name="Show the link").first.click()
    phone = visit(host.locator("dialog .link").inner_text(), width=390)
    phone.get_by_role("button", name="Yes, this is my seat").click()
    expect(phone.locator("main")).to_have_attribute("data-live", "connected")
    host.keyboard.press("Escape")
    seats.get_by_role("button", name="End the link for A (seat 1)").click()
    expect(phone.get_by_text("Ask the host")).to_be_visible()
