"""Cards that lie under a camera while it comes back under another index or address."""

import pytest

from assistant.games.netrunner.play.action_cards import label_of
from assistant.labels.payloads import badge
from scanner.capture.supervisor import Status
from tests.helpers import playing
from tests.helpers.cameras import Camera, Computer
from web.demo.lens import Lens
from web.scanning.reports import PATH, Report

PICK = badge(1), "b1s1c0"


class Table:
    def __init__(self, site):
        self.site, self.cameras = site, []

    def load(self, lines):
        self.id, self.loaded = self.site.load(lines), len(lines) - 1

    def camera(self, source, lens=None):
        self.cameras.append(Camera(self.site, source, lens or Lens((640, 480), 260)))
        return self.cameras[-1]

    def undo(self):
        self.site.send(self.id, {"type": "void", "event": self.loaded + len(self.types)})

    @property
    def types(self):
        return [e.type for e in self.site.services.store.tables.get(self.id).events[self.loaded :]]


@pytest.fixture
def table(site):
    yield (table := Table(site))
    for camera in table.cameras:
        camera.frames.put(None)


@pytest.mark.parametrize("is_removed", [False, True])
def test_an_undone_pick_stays_undone_until_it_is_shown_anew(site, table, draft, is_removed):
    table.load(draft.lines)
    (first := table.camera("rtsp://127.0.0.1/old")).sees(*PICK)
    table.undo()
    if is_removed:
        first.frames.put(None)
        site.services.cameras.remove(first.worker)
    second = table.camera("rtsp://127.0.0.1/new")
    second.sees(PICK[1], seconds=0.6)  # it is still finding its focus
    second.sees(*reversed(PICK), seconds=4)
    assert (table.types, second.question) == (["pick", "void"], None)
    second.clears()
    second.sees(*PICK)
    assert table.types == ["pick", "void", "pick"]


def test_an_action_card_counts_once_though_the_other_index_was_open_and_waiting(table):
    table.load(playing.Playing().lines)
    first, second = table.camera("0"), table.camera("1")
    first.sees(label_of("corp", "Credit"))
    second.sees(label_of("corp", "Credit"), seconds=4)
    assert table.types == ["action"]


def test_a_card_from_a_pack_that_another_camera_registered_is_a_pick(table, draft):
    table.load(draft.lines[:1])
    table.camera("0", Lens((1280, 720), 600)).sees(*draft.packs[1, 1])
    table.camera("1").sees(*PICK)
    assert table.types == ["pack", "pick"]


def test_a_seats_next_pick_counts_at_another_camera(table, draft):
    table.load(draft.lines)
    table.camera("0").sees(*PICK)
    table.camera("1").sees(badge(1), draft.packs[1, len(draft.lines[0]["seats"])][1])
    assert table.types == ["pick", "pick"]


def test_two_cameras_of_another_computer_may_swap_indexes(site, table):
    table.load(playing.Playing().lines)
    lying = label_of("corp", "Credit"), label_of("corp", "Draw")
    computer = Computer(site)

    def reports(index, state, *labels, frames=0):
        computer.starts(f"{index} {state} {labels}")
        computer.sees(*labels, frames=frames)
        report = Report(
            computer="laptop",
            camera=f"Camera {index}",
            run=computer.run,
            status=Status(state),
            glances=list(computer.queue.unsent),
        )
        reply = site.public.post(PATH, data=report.model_dump_json(), headers=computer.headers)
        assert reply.status_code == 200

    for index in (0, 1):
        reports(index, "working", lying[index], frames=8)
    for index in (0, 1):
        reports(index, "failed")
    for index in (0, 1):
        reports(index, "working", lying[1 - index], frames=45)
    assert table.types == ["action", "action"]
