"""Rendered tables, with arms, through the real reader, hand finder, zones and rules."""

from dataclasses import replace

import numpy as np
import pytest

from assistant.games.netrunner.play.action_cards import label_of
from assistant.labels.payloads import corner
from assistant.rules.audience import PUBLIC
from benchmarks.films import lit
from tests.helpers.cameras import Camera
from tests.helpers.playing import DEMO, Playing
from tests.helpers.waiting import wait_until
from web.demo.lens import Face
from web.demo.stage import BOTTOM, TOP, Piece, Stage
from web.games.netrunner.play.film import Filming
from web.games.netrunner.play.players import Gesture

TITLES = ("Velvet Rope", "Petty Invoice", "Toffee Hammer", "Overnight Call Centre")
ICE, OPERATION, PROGRAM, ASSET = ((digits * 5)[:17] for digits in ("1357", "2468", "3691", "4826"))
CARDS = dict(zip((ICE, OPERATION, PROGRAM, ASSET), map(DEMO.require, TITLES), strict=True))


class Table:
    def __init__(self, site, markers=True):
        self.site, self.stage = site, Stage(10)
        self.id = site.load([Playing(labels={x: card.id for x, card in CARDS.items()}).line])
        self.filming, self.camera = Filming(self.stage, CARDS), Camera(site)
        if not markers:
            self.stage.pieces.clear()
        self.sees(self.stage.wait(1.2))

    def sees(self, frames):
        for frame in frames:
            self.camera.frames.put((frame, self.stage.seconds - 1000))
            wait_until(lambda: self.camera.frames.qsize() < 4)
        self.camera.frames.put((last := frame.copy(), self.stage.seconds - 1000))
        wait_until(lambda: self.camera.worker.preview and self.camera.worker.preview[0] is last)

    def does(self, *step):
        self.sees(self.filming.act(Gesture(*step)))

    def send(self, **event):
        self.site.send(self.id, event)

    @property
    def log(self):
        lines = self.site.services.store.tables.get(self.id).log(PUBLIC)
        return [line["text"] for line in reversed(lines) if not line["undone_by"]]

    def approaches_ice(self):
        self.does("lay facedown", "corp", ICE, "hq")
        self.send(type="install", side="corp", server="hq", slot="ice")
        self.send(type="run", server="hq", ends_turn=True)


@pytest.fixture
def table(site):
    return Table(site)


def test_a_peek_is_no_rez_however_long_and_still_but_letting_go_is(site, table):
    table.approaches_ice()
    face, before = Face(ICE, TITLES[0]), site.public.get(f"/overlay/{table.id}").text
    for seconds in (2, 8):
        frames = table.stage.flip(ICE, face, BOTTOM, peek_s=seconds)
        table.sees(next(frames) for _ in range(10 * seconds))
        assert ICE in [read.payload for read in table.camera.worker.preview[1]]
        assert TITLES[0] not in site.host.get(f"/tables/{table.id}").text.split("datalist")[0]
        table.sees(frames)
        assert site.public.get(f"/overlay/{table.id}").text == before
    table.does("flip", "corp", ICE, "hq")
    assert table.log[-1] == "Corp rezzed Velvet Rope in HQ (the Corp paid 1)"


def test_a_card_counts_once_though_it_is_covered_moved_or_undone(table):
    table.does("lay", "corp", OPERATION)
    table.does("lay", "corp", OPERATION, "corp_discard")
    table.send(type="end_turn")
    table.does("lay", "runner", PROGRAM, "rig")
    assert table.log[::2] == [
        "Corp played Petty Invoice",
        "Runner installed Toffee Hammer (paid 2)",
    ]
    table.send(type="void", event=3)
    piece = table.stage.pieces[PROGRAM]
    table.sees(table.stage.pass_over(piece.at, piece.at, TOP, 2.5))
    table.sees(table.stage.bring(PROGRAM, replace(piece, at=(500, piece.at[1])), TOP))
    table.sees(table.stage.wait(0.6))
    assert (len(table.log), table.camera.question) == (2, None)


def test_an_action_card_counts_each_time_it_is_laid_and_not_when_it_is_uncovered(table):
    credit, draw = label_of("corp", "Credit"), label_of("corp", "Draw")
    table.does("show", "corp", credit)
    for label in (credit, draw):  # one on top of the other
        table.sees(table.stage.bring(label, Piece(Face(label, "Card"), (500, 235), 90), BOTTOM))
        table.sees(table.stage.wait(0.8))
    table.sees(table.stage.take(draw, BOTTOM))
    table.sees(table.stage.wait(0.8))
    assert table.log == ["Corp took a credit", "Corp took a credit", "Corp drew a card"]
    table.sees(table.stage.take(credit, BOTTOM))
    table.does("show", "corp", label_of("corp", "Undo"))
    assert table.log == ["Corp took a credit"] * 2


def test_zones_follow_the_markers_after_a_bump_and_a_change_of_light_fires_nothing(table):
    table.stage.bump(-1, (70, 12))  # without them, this would be the next server
    table.sees(table.stage.wait(1))
    table.sees(lit(table.stage.wait(0.5), 0.7))
    table.sees(table.stage.wait(0.5))
    table.does("show", "corp", label_of("corp", "Install ice"), "rd")
    assert table.log == ["Corp installed ice on R&D"]


def test_a_card_that_may_only_be_accessed_is_a_question_that_the_tablet_can_answer(site, table):
    table.does("lay facedown", "corp", ASSET, "remote1")
    table.send(type="install", side="corp", server="remote1", slot="root")
    table.send(type="run", server="remote1", ends_turn=True)
    table.does("flip", "runner", ASSET, "remote1")
    assert table.camera.question == "A card is faceup in Remote 1. What happened?"
    assert table.camera.question in site.host.get(f"/tables/{table.id}/touch").text
    answer = {"question": table.camera.worker.question.id, "choice": "Only accessed or exposed"}
    site.host.post(f"/tables/{table.id}/answer", data=answer)
    table.does("lay", "runner", ASSET, "corp_discard")
    assert table.log[-1] == "Runner trashed Overnight Call Centre (paid 3)"


def test_a_whole_table_without_zones_records_nothing_until_they_are_drawn(site):
    table = Table(site, markers=False)
    table.does("lay", "corp", OPERATION)
    assert table.log == []
    assert "has no zones" in table.camera.question
    table.sees(table.stage.take(OPERATION, BOTTOM))
    url = f"/cameras/{table.camera.worker.id}/zones"
    box = {"zone": "middle", "left": 30, "top": 18, "right": 70}
    assert site.host.post(url, data=box | {"bottom": 18.5}).status_code == 422
    site.host.post(url, data=box | {"bottom": 28})
    table.sees(table.stage.wait(1))
    table.does("lay", "corp", OPERATION)
    assert table.log == ["Corp played Petty Invoice"]
    assert list(site.services.store.zones.find("Test camera").zones) == ["middle"]


def test_cards_that_lie_there_when_a_camera_starts_do_not_fire(site, table):
    table.send(type="end_turn")
    table.does("lay", "runner", PROGRAM, "rig")
    table.send(type="void", event=2)
    credit = label_of("runner", "Credit")
    table.stage.pieces[credit] = Piece(Face(credit, "Credit"), (500, 235), 90)
    site.services.cameras.remove(table.camera.worker)
    table.camera = Camera(site)
    table.sees(table.stage.wait(2))
    assert len(table.log) == 1
    assert "before the camera looked" in table.camera.question


@pytest.mark.parametrize("upset", ["lamp", "bump"])
def test_a_peek_stays_off_the_air_when_the_whole_picture_changes(table, upset):
    table.approaches_ice()
    frames = table.stage.flip(ICE, Face(ICE, TITLES[0]), BOTTOM, peek_s=4)
    table.sees(next(frames) for _ in range(10))
    if upset == "bump":
        table.stage.bump(0, (40, 5))
    ramp = np.linspace(-1, 1, 1920)[:, None] * (upset == "lamp")
    cast = (np.array([0, 35, 80]) * (upset == "lamp") + 25 * ramp).astype(np.int16)
    table.sees(np.clip(next(frames) + cast, 0, 255).astype(np.uint8) for _ in range(25))
    assert table.log[-1].startswith("Runner ran on HQ")
    if upset == "bump":  # the hand is followed through it
        assert table.camera.question is None
    else:
        assert "a hand may be holding it" in table.camera.question


def test_an_arm_that_was_in_the_picture_at_a_bump_leaves_no_ghost(table):
    table.stage.bump(0.7, (52, -14))
    table.sees(table.stage.pass_over((500, 235), (510, 235), BOTTOM, 0.8))
    table.does("lay", "corp", OPERATION)
    assert table.log == ["Corp played Petty Invoice"]


def test_a_hand_that_rests_on_a_card_for_minutes_is_not_taken_to_have_gone(table):
    table.approaches_ice()
    frames = table.stage.flip(ICE, Face(ICE, TITLES[0]), BOTTOM, peek_s=4)
    table.sees(next(frames) for _ in range(10))
    for _ in range(4):
        table.stage.seconds += 30
        table.sees(next(frames) for _ in range(5))
    assert table.log[-1].startswith("Runner ran on HQ")


def test_a_marker_knocked_during_play_leaves_the_zones_with_the_cards(table):
    table.does("lay", "corp", OPERATION)
    marker = table.stage.pieces[corner(1)]
    table.stage.pieces[corner(1)] = replace(marker, at=(marker.at[0] + 200, marker.at[1] - 20))
    table.sees(table.stage.wait(1))
    table.does("show", "corp", label_of("corp", "Install ice"), "rd")
    table.stage.bump(-1, (70, 12))
    table.sees(table.stage.wait(1.5))
    table.does("show", "corp", label_of("corp", "Install ice"), "hq")
    assert table.log[1:] == ["Corp installed ice on R&D", "Corp installed ice on HQ"]
