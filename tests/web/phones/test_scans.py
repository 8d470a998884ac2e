"""What a scan from a seat's phone records, and what it tells."""

import io
import json
from itertools import count

import cv2
import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import stream_encode_multipart

from assistant.draft.events import Pick
from assistant.draft.format import DraftFormat
from assistant.labels.payloads import badge
from assistant.recording.consumer import ScanConsumer
from assistant.rules.formats import Outcome
from tests.helpers.drafting import Drafting
from tests.helpers.playing import Playing, made_up
from tests.web.server.test_access import swapped
from web.demo.lens import Face, Lens
from web.phones.scans import collect

KEYS = map(str, count())


def form(labels, answer=None, spent=()):
    seen = [{"payload": x, "x": 100 * n, "spent": x in spent} for n, x in enumerate(labels)]
    return {"scan": json.dumps({"labels": seen, "answer": answer})}


class Scanner:
    def __init__(self, site, lines, seat=1):
        self.site, self.table_id, self.start = site, site.load(lines), len(lines) - 1
        self.phone = site.seat(self.table_id, seat)
        self.url = f"/tables/{self.table_id}/seats/{seat}/scans"

    def post(self, data, key=None):
        headers = {"Idempotency-Key": key or next(KEYS), "Accept": "application/json"}
        # Encoded here, since the client would leave a large body in an open temporary file.
        fields = {k: FileStorage(*v) if k == "photo" else v for k, v in data.items()}
        body, _, mark = stream_encode_multipart(fields, use_tempfile=False)
        kind = f"multipart/form-data; boundary={mark}"
        return self.phone.post(self.url, data=body.read(), headers=headers, content_type=kind)

    def shows(self, *labels, key=None, **details):
        return self.post(form(labels, **details), key).json

    @property
    def events(self):
        events = self.site.services.store.tables.get(self.table_id).events[self.start :]
        return [event.as_json() for event in events]


@pytest.fixture
def scanner(site, draft):
    return Scanner(site, draft.lines)


def test_a_card_is_its_seats_pick_and_the_reply_names_no_card(scanner):
    reply = scanner.shows("b1s1c0")
    assert (reply["status"], reply["message"]) == ("recorded", "A (seat 1) picked a card")
    assert scanner.shows("b1s1c0")["status"] == "known"
    assert scanner.shows("a menu")["status"] == "nothing"
    assert scanner.events == [{"type": "pick", "seat": 1, "label": "b1s1c0", "own": True}]


def test_a_scan_sent_again_gets_its_first_reply_even_after_an_undo(site, scanner):
    first = scanner.shows("b1s1c0", key="once")
    site.send(scanner.table_id, {"type": "void", "event": first["event"]})
    assert scanner.shows("b1s1c0", key="once") == first
    assert [event["type"] for event in scanner.events] == ["pick", "void"]


def test_a_spent_card_that_still_lies_there_is_not_part_of_the_next_scan(scanner):
    assert scanner.shows("b1s1c0", "b1s1c1", spent=["b1s1c0"])["status"] == "recorded"
    assert [event["label"] for event in scanner.events] == ["b1s1c1"]


def test_a_stray_code_beside_a_pick_is_done_with_too(scanner):
    reply = scanner.shows("b1s1c0", "a menu")
    assert (reply["uses"], reply["more"]) == (["b1s1c0", "a menu"], False)


def test_rules_that_take_one_card_at_a_time_get_the_rest_even_if_a_reply_is_lost(
    scanner, monkeypatch
):
    def one_by_one(self, state, seen, post):
        new = [x.label for x in seen if not x.counted and x.label not in state.draft.takers]
        return Outcome((new[0],), Pick(seat=1, label=new[0])) if new else None

    monkeypatch.setattr(DraftFormat, "interpret", one_by_one)
    cards = "b1s1c0", "b1s4c0"
    for _ in range(2):
        reply = scanner.shows(*cards, key="k")
        assert (reply["uses"], reply["more"]) == ([cards[0]], True)
    assert not scanner.shows(*cards, key="k+", spent=cards[:1])["more"]
    assert tuple(event["label"] for event in scanner.events) == cards


def test_a_question_is_answered_by_sending_the_scan_again(scanner):
    cards = "b1s1c0", "b1s1c1"
    asked = scanner.shows(*cards, key="k")
    assert "Which is the pick?" in asked["question"]
    assert scanner.shows(*cards, key="k", answer="No such answer") == asked
    assert scanner.events == []
    for _ in range(2):
        assert scanner.shows(*cards, key="k", answer=asked["answers"][0])["status"] == "recorded"
    assert [event["type"] for event in scanner.events] == ["pile"]


def test_what_a_seat_may_not_send_is_neither_offered_nor_recorded(site, scanner, monkeypatch):
    monkeypatch.setattr(DraftFormat, "seat_may_send", lambda *_: False)
    assert scanner.shows("b1s1c0")["status"] == "refused"
    assert scanner.shows("b1s1c0", "b1s1c1", answer="It is a new pack")["answers"] == []
    assert scanner.events == []


def test_a_neighbours_badge_neither_acts_for_them_nor_tells_what_they_took(site, draft):
    draft.send(type="pick", seat=2, label="b1s2c0")
    scanner = Scanner(site, draft.lines)
    with_taken, without = (scanner.shows(badge(2), x, "b1s2c5") for x in ("b1s2c0", "b1s2c1"))
    assert with_taken["question"] == without["question"] != ""
    scanner.shows(badge(2), "b1s1c0")
    assert [event["seat"] for event in scanner.events] == [1]


def test_swapping_the_cards_that_a_seat_does_not_hold_changes_no_reply(site):
    draft = Drafting()
    draft.plays(1)
    held = draft.packs[1, 4][:2]
    replies = []
    for lines in (draft.lines, swapped(draft.lines, keep=held)):
        scanner = Scanner(site, lines)
        replies.append([scanner.shows(*held), scanner.shows(held[0]), scanner.shows("junk")])
    assert replies[0] == replies[1]
    assert [reply["status"] for reply in replies[0]] == ["question", "recorded", "nothing"]


def test_only_the_seat_itself_may_scan_for_it(site, scanner):
    others = site.public, site.host, site.judge, site.seat(scanner.table_id, 2)
    assert {b.post(scanner.url, data=form(["b1s1c0"])).status_code for b in others} == {401}
    site.link(scanner.table_id, 1)
    assert "Ask the host" in scanner.shows("b1s1c0")["message"]
    assert scanner.events == []


def test_a_format_with_a_private_job_has_phones_use_it(scanner, monkeypatch):
    posts = []
    monkeypatch.setattr(
        DraftFormat, "interpret", lambda self, state, seen, post: posts.append(post)
    )
    monkeypatch.setattr(DraftFormat, "camera_jobs", {"picks": "Picks"})
    scanner.shows("b1s1c0")
    monkeypatch.setattr(DraftFormat, "camera_jobs", {"table": "The table", "private": "Secrets"})
    scanner.shows("b1s1c0")
    assert [(post.job, post.seat) for post in posts] == [("picks", 1), ("private", 1)]


def test_a_judge_scans_for_any_seat_and_the_host_is_still_told_no_card(site, scanner):
    url = f"/tables/{scanner.table_id}/judge/scans"
    assert scanner.phone.post(url, data=form(["b1s1c0"])).status_code == 401
    by_judge = site.judges_phone().post(url, data=form([badge(3), "b1s3c0"])).json
    by_host = site.host.post(url, data=form(["b1s2c0"], answer="B (seat 2)")).json
    assert by_judge["message"] == "C (seat 3) picked card_b1s3c0"
    assert by_host["message"] == "B (seat 2) picked a card"


def photo(*labels):
    picture = next(Lens().film([Face(label, "A card") for label in labels], 1))
    return {"photo": (io.BytesIO(cv2.imencode(".jpg", picture)[1].tobytes()), "photo")}


def test_a_photo_is_read_by_the_server(scanner):
    assert scanner.post(photo("b1s1c0")).json["status"] == "recorded"
    asked = scanner.post(photo("b1s1c1", "b1s1c2")).json
    assert {label["payload"] for label in asked["labels"]} == {"b1s1c1", "b1s1c2"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: {}, "Invalid JSON"),
        (lambda: {"scan": '{"labels": [{"payload": ""}]}'}, "labels.0.payload"),
        (lambda: {"photo": (io.BytesIO(b"text"), "photo")}, "not a picture"),
        (photo, "No label could be read"),
    ],
)
def test_an_unusable_scan_is_explained(scanner, data, cause):
    reply = scanner.post(data())
    assert reply.status_code == 422
    assert cause in reply.json["message"]


@pytest.mark.parametrize(("is_open", "status"), [(True, "recorded"), (False, "refused")])
def test_a_collecting_page_gets_the_labels_of_a_scan_or_a_photo(site, is_open, status):
    received = []
    consumer = ScanConsumer("deck", "a deck", [], lambda labels: received.append(labels) or is_open)
    for data in (form(["a", "b", "a"]), photo("c")):
        with site.app.test_request_context(method="POST", data=data):
            assert collect(consumer).json["status"] == status
    assert received == [["a", "b"], ["c"]]


def test_the_corps_phone_registers_a_card_in_secret_and_the_runners_learns_nothing_of_it(site):
    game = Playing()
    ice = game.label(made_up("Hidden Wall", "corp", "ice"))
    corp, runner = Scanner(site, game.lines), Scanner(site, game.lines, seat=2)
    assert corp.shows(ice)["status"] == "recorded"
    assert [event["type"] for event in corp.events] == ["register"]
    assert "Hidden Wall" not in site.public.get(f"/tables/{corp.table_id}").text
    assert runner.shows(ice) == runner.shows("no label at all")
