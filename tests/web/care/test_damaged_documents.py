"""Whatever is stored but can't be read is named, and everything else goes on."""

import html
import io
import re

import pytest

from assistant.decks.checks import Check, DeckList
from assistant.sightings.zones import Layout
from assistant.store import backups
from assistant.store.cameras import CameraNote
from tests.helpers.computer import Computer
from tests.helpers.tournaments import Desk
from tests.web.care.test_durability import run_sql
from tests.web.stream.test_commentary import MINUTE, Booth

HALF = "substr({0}, 1, length({0}) / 2)"
JSON_COLUMNS = {
    "tournament": ("tournament", "rules"),
    "event": ("deck_event", "rules"),
    "list": ("deck_list", "deck"),
    "check": ("deck_check", "taps"),
}
NAMES = {
    "tournament": 'tournament "Night"',
    "event": 'deck event "Night"',
    "list": 'deck list "Zoë"',
    "check": 'deck check "Zoë"',
    "blanks": "list of blank labels",
    "broadcast": "overlays' look",
    "feed": "stream setup of table",
    "zones": "zone drawing of a camera",
    "camera note": "camera note",
    "notices": "notices",
}


class Evening:
    """Something of every kind is stored."""

    def __init__(self, site, draft, home):
        self.site, self.home, store = site, home, site.services.store
        self.pod = site.load(draft.lines)
        self.desk = Desk(site, players="", table=self.pod)
        self.desk.post(f"/players/{self.desk['A'].id}", on_stream="no")
        self.other = Desk(site, players=["Zoë", "B"], decks="format:netrunner")
        self.event = self.other.event.deck_event
        list_id = store.decks.lists.add(self.event, deck_list := DeckList(player="Zoë"))
        store.decks.checks.add(Check(deck_list=deck_list, list_id=list_id))
        with store.collections.editing_blanks() as blanks:
            blanks.add(4)
        listed = site.host.get("/collections/demo-list?game=netrunner").text
        site.host.post("/collections", data={"game": "netrunner", "name": "Cube", "list": listed})
        site.host.post(f"/tables/{self.pod}/stream/swap?on=yes")
        site.host.post("/stream/blank?on=no")
        store.zones.put("remote:Laptop:Webcam", Layout())
        store.camera_notes.put("camera", CameraNote())
        site.services.cameras.remote("Laptop", "Webcam", "run")
        site.host.post("/care/backup")
        site.host.post("/care/restore", data={"backup": str(backups.kept(home)[0])})

    def damage(self, kind, body=HALF):
        which = "min" if kind == "tournament" else "max"  # the pod's, and the other's lists
        table, column = JSON_COLUMNS.get(kind, ("document", "body"))
        rows = table if kind in JSON_COLUMNS else f"document WHERE kind = '{kind}'"
        row = f"(SELECT {which}(rowid) FROM {rows})"
        self.run(f"UPDATE {table} SET {column} = {body.format(column)} WHERE rowid = {row}")

    def run(self, sql):
        run_sql(self.home, f"{sql}; PRAGMA user_version = 7")

    def page(self, path, by=None):
        reply = (by or self.site.host).get(path)
        assert reply.status_code == 200, (path, reply.text)
        return html.unescape(reply.text)

    def goes_on(self):
        table = f"/tables/{self.pod}"
        lists = ("/tournaments", "/tournaments/new", "/tables/new", "/decks", "/collections")
        for path in (*lists, "/cameras", "/stream", "/links", table, f"{table}/stream"):
            self.page(path)
        for path in (table, f"/overlay/{self.pod}", "/overlay/featured", self.other.path):
            assert "can't be read" not in self.page(path, self.site.public)
        self.page(f"{self.other.path}/players")
        self.site.send(self.pod, {"type": "pick", "seat": 1, "label": "b1s1c1"})


@pytest.fixture
def evening(site, draft, home):
    return Evening(site, draft, home)


def test_every_kind_is_tried(evening):
    assert {*evening.site.services.store._database.documents, *JSON_COLUMNS} == set(NAMES)
    assert "can't be read" not in evening.page("/") + evening.page("/care")


@pytest.mark.parametrize("kind", NAMES)
def test_a_truncated_document_is_named_and_the_rest_works(evening, kind):
    evening.damage(kind)
    assert f"The {NAMES[kind]}" in evening.page("/")
    check_up = evening.page("/care")
    assert re.search(f"Problem.*The {NAMES[kind]}", check_up)
    assert not re.search(r"Good</b> <b>Database", check_up)
    evening.goes_on()
    remove = re.search(r'data-post="(/care/remove[^"]+)"', check_up)
    assert bool(remove) == (kind != "blanks")
    if remove:
        assert evening.site.host.post(remove[1]).status_code == 200
        assert evening.site.host.post(remove[1]).status_code == 404
        assert "can't be read" not in evening.page("/")
        assert "before-removing" in backups.kept(evening.home)[0].name
        evening.goes_on()


@pytest.mark.parametrize(
    "body", ["''", "'[]'", "'{{\"cards\": 7}}'", "CAST(X'7b226e616d65223a225a6fc3' AS TEXT)"]
)
def test_a_list_is_named_to_its_judges_whatever_is_left_of_it(evening, body):
    evening.damage("list", body)
    assert "The deck list " in evening.page(f"/decks/{evening.event}", evening.site.judge)


def test_an_event_whose_deck_format_is_garbled_is_named_and_left_out(evening):
    evening.damage("event", "json_set({0}, '$.format', 'netrunnXr')")
    listed = evening.page("/decks")
    assert f"The {NAMES['event']}" in listed
    assert f"/decks/{evening.event}" not in listed
    assert evening.site.host.get(f"/decks/{evening.event}").status_code == 503
    evening.goes_on()
    removal = {"kind": "event", "id": evening.event}
    assert evening.site.host.post("/care/remove", data=removal).status_code == 200
    assert NAMES["event"] not in evening.page("/decks")


def test_the_doctor_names_it(evening, tableside):
    evening.damage("tournament")
    assert re.search('PROBLEM.*"Night"', tableside("doctor", "--port", 0, status=1).output)


def test_a_pod_still_does_not_go_on_air_unasked(evening):
    evening.damage("tournament")
    feature = f"/tables/{evening.pod}/stream/feature?on=yes"
    assert "asked not to be on stream" in evening.site.host.post(feature).text
    assert evening.site.host.post(f"{feature}&anyway=yes").status_code == 200


def test_commentators_get_nothing_sooner_and_the_table_stays_told(evening, monkeypatch):
    computer, booth = Computer(monkeypatch), Booth(evening.site, evening.pod)
    booth.picks(1)
    evening.damage("feed")
    booth.host(do="delay", minutes=1)
    computer.wait(9 * MINUTE)
    assert booth.seen == set()
    assert "has made a commentators' link" in booth.notice


def test_no_blank_label_is_made_while_the_earlier_ones_cannot_be_read(evening):
    evening.damage("blanks")
    reply = evening.site.host.post("/collections/blanks", data={"count": 2})
    assert (reply.status_code, "list of blank labels" in reply.text) == (503, True)


def test_a_collection_is_named_and_its_exported_file_mends_it(evening):
    exported = evening.site.host.get("/collections/1/export.json").data
    evening.run("UPDATE collection SET cards = substr(cards, 1, 99)")
    assert 'The collection "Cube"' in evening.page("/")
    assert evening.site.host.get("/collections/1").status_code == 503
    evening.goes_on()
    evening.site.host.post("/collections/import", data={"file": (io.BytesIO(exported), "c.json")})
    assert evening.site.host.get("/collections/1/export.json").data == exported
