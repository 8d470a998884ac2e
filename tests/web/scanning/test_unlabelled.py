"""Cards with no label, through real pixels, trackers, rules and SQLite."""

import json
from dataclasses import replace

import pytest

from assistant.labels.payloads import badge
from assistant.recording.consumer import ScanConsumer
from assistant.rules.audience import JUDGE, PUBLIC
from assistant.rules.formats import TableFormat
from scanner import Tracker
from tests.helpers.cameras import Camera, Computer
from tests.helpers.colours import CYAN, MAGENTA, YELLOW, Card, ColourDetector, colour_texture, film
from tests.helpers.playing import DEMO, Playing
from tests.web.scanning.test_restart import SCANS, Server
from web.demo import stage as stages
from web.demo.lens import Face
from web.demo.stage import TOP, Piece, Stage
from web.games.netrunner.play.film import Filming
from web.scanning.faces import Faces
from web.scanning.reports import Receipt

HAMMER, ROPE = DEMO.require("Toffee Hammer").id, DEMO.require("Velvet Rope").id
CARDS = {MAGENTA: HAMMER, CYAN: ROPE, YELLOW: None}
LABEL, OTHER_LABEL = "13571357135713571", "24682468246824682"
FIRST, SECOND, THIRD = Card(60), Card(200), Card(340)
DRAFT = {
    "format": "netrunner-draft",
    "seats": list("ABCD"),
    "settings": {"registration": "none"},
    "labels": {LABEL: HAMMER, OTHER_LABEL: HAMMER, "third copy": HAMMER},
}
PICK = {"type": "pick", "seat": 1, "card": HAMMER, "by": "face"}


@pytest.fixture(autouse=True)
def colours(monkeypatch):
    """Every table wants faces, and gets a detector that knows cards by their colours."""
    monkeypatch.setattr(TableFormat, "wants_faces", lambda *_: True)
    monkeypatch.setattr(Faces, "detector", lambda *_: ColourDetector(CARDS))
    monkeypatch.setattr(Faces, "detectors", lambda *_: [ColourDetector(CARDS)])


class Table(Server):
    """With one camera, on this computer or another."""

    def start(self, lines=(DRAFT,), is_remote=False, **settings):
        self.load(list(lines))
        self.is_remote = is_remote
        self.open_camera()
        self.site.services.cameras.assign(self.camera, replace(self.camera.settings, **settings))
        return self

    def open_camera(self):
        self.source = Computer(self.site) if self.is_remote else Camera(self.site)
        if self.is_remote:
            self.source.queue.follow(Receipt(**self.source.reports().json))
        self.camera = self.source.worker

    def sees(self, *cards, **how):
        self.films(film(*cards, **how))

    def films(self, frames):
        if not self.is_remote:
            self.source.films(frames)
            return
        for frame in frames:
            self.source.frames += 1
            self.source.queue.see(frame, self.source.frames / 10)
        assert self.source.reports().status_code == 200

    def stop(self):
        if not self.is_remote:
            self.source.frames.put(None)

    def answers(self, choice):
        self.camera.answer(self.camera.question.id, choice)

    @property
    def question(self):
        return self.camera.question and self.camera.question.outcome.question

    @property
    def events(self):
        return [event.as_json() for event in self.table.events[self.loaded :]]


@pytest.fixture
def table(home):
    yield (table := Table(home))
    table.stop()
    table.site.services.close()


def test_two_copies_are_two_tracks_that_outlast_jitter_and_a_hand():
    tracker = Tracker(detectors=[ColourDetector(CARDS)])
    frames = film(FIRST, SECOND, jitter_px=2) + film(FIRST, SECOND, hand_on=FIRST)
    changes = [
        change
        for number, frame in enumerate(frames + film(FIRST, SECOND))
        for change in tracker.update(frame, number / 10)
    ]
    assert [(change.kind, change.payload) for change in changes] == [("appeared", None)] * 2
    first_seen = {change.track: round(change.corners[0, 0], -1) for change in changes}
    assert {read.track: read.corners[0, 0] for read in tracker.reads} == first_seen
    assert sorted(first_seen.values()) == [FIRST.x, SECOND.x]


def test_a_label_on_a_recognised_card_is_one_thing():
    tracker = Tracker(detectors=[ColourDetector(CARDS)])
    changes = tracker.update(film(replace(FIRST, label=LABEL))[0], 0)
    assert [(change.kind, change.payload) for change in changes] == [("appeared", LABEL)]
    assert [(read.payload, read.card) for read in tracker.reads] == [(LABEL, HAMMER)]


@pytest.mark.parametrize("is_remote", [False, True])
def test_copies_side_by_side_are_one_pick_each(table, is_remote):
    table.start(is_remote=is_remote, seat=1).sees(FIRST)
    table.sees(FIRST, SECOND, seconds=5)
    assert table.events == [PICK] * 2
    table.sees(FIRST, SECOND, seconds=3, jitter_px=3)
    for seconds, card in ((0.8, FIRST), (0.8, SECOND), (4, FIRST), (2, SECOND)):
        table.sees(FIRST, SECOND, seconds=seconds, hand_on=card)
    table.sees(FIRST, SECOND)
    assert (table.events, table.question) == ([PICK] * 2, None)
    table.sees(FIRST, SECOND, THIRD, seconds=3)
    assert (table.events, table.question) == ([PICK] * 3, None)
    assert [f["code"] for f in table.table.view(JUDGE)["findings"]] == ["packs-not-registered"]
    assert "Toffee" not in json.dumps([table.table.view(PUBLIC), table.table.log(PUBLIC)])


@pytest.mark.parametrize(("choice", "picks"), [("Both are picks", 2), ("Ignore", 0)])
def test_two_copies_laid_down_together_take_one_tap(table, choice, picks):
    cards = FIRST, SECOND, Card(500, YELLOW, badge(1))
    table.start().sees(*cards)
    assert (table.events, table.question) == ([], "2 cards are in view. Show only the pick.")
    table.answers(choice)
    table.sees(*cards, seconds=3)
    assert (table.events, table.question) == ([PICK] * picks, None)


def test_a_card_that_keeps_moving_is_no_pick_and_a_pick_may_be_slid_aside(table):
    table.start(seat=1)
    sliding = [film(Card(x), seconds=0.1)[0] for x in range(20, 620, 40)]
    table.films(sliding)
    assert table.events == []
    table.sees(Card(620))
    table.films(sliding[::-1] + film(Card(20)))
    assert (table.events, table.question) == ([PICK], None)


def test_a_copy_laid_just_where_an_earlier_pick_lay_is_a_pick(table):
    table.start([DRAFT | {"labels": {}}], seat=1)
    for card in (FIRST, Card(340, CYAN), FIRST):
        table.sees(card)
        table.sees(seconds=2)
    assert [event["card"] for event in table.events] == [HAMMER, ROPE, HAMMER]


def test_the_last_pick_shown_again_is_a_question(table):
    table.start(seat=1).sees(FIRST)
    table.sees(seconds=2)
    table.sees(THIRD)
    assert (table.events, table.question[:21]) == ([PICK], "This seat's last pick")


@pytest.mark.parametrize("is_remote", [False, True])
def test_a_labelled_card_counts_once_as_its_label_comes_and_goes(table, is_remote):
    labelled = replace(FIRST, label=LABEL)
    table.start(is_remote=is_remote, seat=1).sees(FIRST, seconds=0.2)
    for card in (labelled, FIRST, labelled):
        table.sees(card, seconds=2.5)
    assert (table.events, table.question) == ([{"type": "pick", "seat": 1, "label": LABEL}], None)
    table.sees(FIRST, seconds=0.2)
    table.sees(replace(FIRST, label=OTHER_LABEL))
    assert [event["label"] for event in table.events] == [LABEL, OTHER_LABEL]


def test_a_label_that_is_read_late_is_no_second_pick(table):
    table.start(seat=1).sees(FIRST)
    table.sees(replace(FIRST, label=LABEL))
    assert (table.events, table.question) == ([PICK], None)


def test_a_card_of_a_pack_whose_label_is_unreadable_is_no_pick(table):
    settings = {"registration": "before", "pack_size": 3}
    pack = replace(FIRST, label=LABEL), replace(SECOND, label=OTHER_LABEL), Card(340, CYAN)
    table.start([DRAFT | {"settings": settings}], seat=1).sees(pack[2])
    assert (table.events, table.question[:10]) == ([], "Some packs")
    table.sees(*pack)
    assert table.question == "1 of these cards is not in the cube's list."
    table.answers("Register 3 cards as a pack")
    table.sees(*pack)
    assert (table.types, table.question) == (["pack"], None)


def test_copies_that_lie_there_through_a_restart_stay_counted(table):
    table.start(seat=1).sees(FIRST)
    table.sees(FIRST, SECOND)
    table.stop()
    table.restart()
    table.open_camera()
    table.sees(FIRST, SECOND)
    assert (table.events, table.question) == ([PICK] * 2, None)
    table.sees(FIRST, SECOND, THIRD)
    assert table.events == [PICK] * 3


def test_two_codes_with_one_payload_are_one_card(table):
    table.start(seat=1).sees(Card(60, 0, LABEL), Card(340, 0, LABEL))
    assert (table.events, table.question) == ([], None)  # it seems to jump between two places
    table.sees(Card(60, 0, LABEL), seconds=2.5)
    assert table.types == ["pick"]


@pytest.mark.parametrize("name", SCANS)
def test_every_job_ignores_an_unknown_card_and_one_that_it_cannot_use(table, name):
    scan = SCANS[name]()
    table.start(scan.lines, **scan.settings).sees(Card(60, YELLOW), seconds=1)
    assert (table.events, table.question) == ([], None)
    table.sees(Card(60, YELLOW), SECOND, seconds=1)
    takes_faces = name.split()[0] in ("netrunner", "destiny", "sealed", "rift", "a", "close-up")
    if not takes_faces or scan.settings.get("job") == "packup":
        assert (table.events, table.question) == ([], None)
    elif scan.settings.get("job") == "piles":
        assert (table.events, table.question[:10]) == ([], "Whose pile")
    assert table.camera.status.state == "working"
    assert [f for f in table.table.view(JUDGE)["findings"] if f["severity"] == "violation"] == []


def test_a_deck_check_is_handed_each_label_once_and_the_faces_when_they_change(table):
    labels, views, others = [], [], (Card(60, CYAN, LABEL, y=280), Card(620, YELLOW))
    consumer = ScanConsumer(
        "check",
        "a deck check",
        [LABEL],
        lambda new: labels.extend(new) or True,
        receive_view=lambda view: views.append([one.card for one in view].count(HAMMER)),
        game="netrunner",
    )
    table.start().site.services.cameras.lend(table.camera, consumer)
    table.sees(FIRST, SECOND, *others, seconds=3)
    table.sees(FIRST, SECOND, *others, jitter_px=3)
    table.sees(FIRST, SECOND, THIRD, *others, seconds=3)
    assert (labels, list(filter(None, views)), table.events) == ([LABEL], [2, 3], [])


def test_in_a_game_each_copy_in_the_rig_is_installed_once_and_a_peek_is_not(table, monkeypatch):
    face, plain = Face("", "magenta"), stages.texture
    monkeypatch.setattr(
        stages, "texture", lambda f: colour_texture(MAGENTA) if f == face else plain(f)
    )
    game, stage = Playing(labels={LABEL: HAMMER}), Stage(10)
    for _ in range(3):
        game.send("action", side="corp", action="credit")
    game.send("end_turn")
    Filming(stage, {})  # lays the corner markers
    table.start(game.lines).films(list(stage.wait(1.2)))
    first, second = Piece(face, (400, 150)), Piece(face, (475, 150))
    table.films([*stage.bring("first", replace(first, face=None), TOP), *stage.wait(1)])
    table.films([*stage.flip("first", face, TOP, peek_s=3), *stage.wait(1)])
    assert table.events == []
    table.films([*stage.flip("first", face, TOP), *stage.wait(1)])
    table.films([*stage.bring("second", second, TOP), *stage.wait(1)])
    installed = [("install", HAMMER)] * 2
    assert [(event["type"], event["card"]) for event in table.events] == installed
    table.films([*stage.pass_over((420, 110), (490, 110), TOP, 2.5), *stage.wait(2)])
    assert (table.types, table.question) == (["install"] * 2, None)
    assert table.table.view(JUDGE)["findings"] == []
