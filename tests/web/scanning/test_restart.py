"""Cards that lie under a camera while the server restarts, through real pixels and SQLite."""

import json
import queue
from dataclasses import dataclass, field, replace

import cv2
import numpy as np
import pytest

from assistant.common.errors import StorageError
from assistant.games.netrunner.play.action_cards import label_of
from assistant.labels.payloads import badge
from assistant.rules.audience import JUDGE
from benchmarks.running import api, serving
from scanner.capture.frames import SourceError
from tests.conftest import Site
from tests.helpers import playing, runoff
from tests.helpers.cameras import Camera, Computer
from tests.helpers.destiny import RivalsDrafting
from tests.helpers.drafting import Drafting
from tests.helpers.rifting import EXTRA_A, EXTRA_B, Rifting
from tests.helpers.waiting import wait_until
from web.common.services import Services
from web.demo.lens import Face, Lens


@dataclass
class Scan:
    """Showing these labels at this table records one event of this type."""

    lines: list
    labels: list
    type: str
    settings: dict = field(default_factory=dict)

    @property
    def lens(self):
        return Lens((640, 480), 260) if len(self.labels) < 4 else Lens((960, 640), 450)


def short(lines, label):
    """The record with a label that fits the smallest code."""
    lines[0]["labels"]["card"] = lines[0]["labels"].pop(label)
    return lines


def draft_scan(draft, kind):
    pack = draft.packs[1, 1]
    if kind == "pack":
        return Scan(draft.lines[:1], pack, kind)
    if kind == "pile":
        return Scan(draft.lines, [badge(1), *draft.pile(1)], kind, {"job": "piles"})
    if kind == "packup":
        return Scan(draft.lines, pack[:3], kind, {"job": "packup"})
    return Scan(draft.lines, [badge(1), pack[0]], kind)


def redraft():
    draft = RivalsDrafting(seats=2, redraft=True).plays_it_all()
    draft.send(type="redraft", order=[1, 2])
    return Scan(draft.lines, [badge(1), draft.rares()[0]], "claim")


def sealed():
    draft = RivalsDrafting(seats=2)
    line = draft.lines[0] | {"format": "destiny-sealed"}
    return Scan([line], [badge(2), *draft.packs[1, 1][:2]], "pile")


def rift_scan(kind):
    if kind == "pack":
        draft = Rifting(registered=(), pile_size=9)
        return Scan(draft.lines, draft.piles[1], kind)
    draft = Rifting()
    if kind == "pick":
        return Scan(draft.lines, [badge(2), draft.piles[1][0]], kind)
    draft.drafts_main()
    if kind == "veto":
        draft.picks(EXTRA_A, "1"), draft.picks(EXTRA_B, "21"), draft.picks(EXTRA_A, "2")
    else:
        draft.drafts_extra(deal=False)
    return Scan(draft.lines, [badge(1), draft.piles[EXTRA_B][0]], kind)


def runoff_scan(kind):
    # A mega-deck card is drawn with no question only if no hand has an unscanned card.
    game = runoff.Playing(opening_hand=0 if kind == "mega_draw" else 5)
    if kind == "corp_draw":
        return Scan(game.lines, [game.label("Sundew")], kind)
    if kind == "hand":
        return Scan(game.lines, [badge(1), game.label("Night Shift")], kind, {"job": "hands"})
    game.draws("Sundew", runoff.VERDANT)
    return Scan(game.lines, [game.label("Night Shift")], kind)


def game_scan(kind, job):
    game = playing.Playing()
    if kind == "action":
        return Scan(game.lines, [label_of("corp", "Credit")], kind, {"job": job})
    return Scan(short(game.lines, game.label("Petty Invoice")), ["card"], kind, {"job": job})


SCANS = {
    **{
        f"netrunner {kind}": lambda kind=kind: draft_scan(Drafting(size=5, pack_size=5), kind)
        for kind in ("pack", "pick", "pile", "packup")
    },
    **{
        f"destiny {kind}": lambda kind=kind: draft_scan(RivalsDrafting(), kind)
        for kind in ("pack", "pick", "pile")
    },
    "a seat's own pick": lambda: Scan(
        Drafting().lines, ["b1s2c0"], "pick", {"job": "private", "seat": 2}
    ),
    "redraft": redraft,
    "sealed": sealed,
    **{f"rift {k}": lambda k=k: rift_scan(k) for k in ("pack", "pick", "veto", "deal")},
    **{f"runoff {k}": lambda k=k: runoff_scan(k) for k in ("corp_draw", "mega_draw", "hand")},
    "close-up play": lambda: game_scan("play", "closeup"),
    "close-up action card": lambda: game_scan("action", "play"),
    "facedown card": lambda: game_scan("register", "private"),
}


class Server:
    def __init__(self, home):
        self.home, self.site = home, Site(Services.open(home))

    def load(self, lines):
        self.table_id, self.loaded = self.site.load(lines), len(lines) - 1

    def restart(self):
        self.site.services.close()
        self.site = Site(Services.open(self.home))
        return self.site

    def undo(self):
        self.site.send(self.table_id, {"type": "void", "event": len(self.table.events)})

    @property
    def table(self):
        return self.site.services.store.tables.get(self.table_id)

    @property
    def types(self):
        return [event.type for event in self.table.events[self.loaded :]]


@pytest.fixture
def server(home):
    server = Server(home)
    yield server
    server.site.services.close()


@pytest.fixture
def start(server):
    """Gives the camera of a server that has just started, and may first restart it."""
    cameras = []

    def start(lens=None):
        if cameras:
            cameras.pop().frames.put(None)
            server.restart()
        cameras.append(Camera(server.site, lens=lens or Lens((640, 480), 260)))
        return cameras[-1]

    yield start
    cameras.pop().frames.put(None)


@pytest.mark.parametrize("name", SCANS)
def test_a_scan_neither_doubles_nor_comes_back_from_an_undo_but_can_be_shown_anew(
    server, start, name
):
    scan = SCANS[name]()
    server.load(scan.lines)
    camera = start(scan.lens)
    camera.assign(**scan.settings)
    camera.sees(*scan.labels)
    recorded = server.table.view(JUDGE)
    camera = start(scan.lens)
    camera.sees(*scan.labels)
    assert (server.types, camera.question) == ([scan.type], None)
    assert server.table.view(JUDGE) == recorded
    server.undo()
    camera = start(scan.lens)
    camera.sees(*scan.labels)
    assert (server.types, camera.question) == ([scan.type, "void"], None)
    camera.clears()
    camera.sees(*scan.labels)
    assert server.types == [scan.type, "void", scan.type]


@pytest.mark.parametrize("undone", [False, True])
def test_a_pick_still_under_the_camera_does_not_fire_again_after_a_kill(
    tableside, tmp_path, draft, undone
):
    token, camera = tableside("token", "judge").output.strip(), tmp_path / "camera"
    camera.mkdir()

    def lay_down(seat):
        faces = [Face(badge(seat), ""), Face(f"b1s{seat}c0", "")]
        cv2.imwrite(str(camera / f"{seat}.png"), next(Lens((640, 480), 260).film(faces, 1)))

    def scans(link):
        lines = api(link, token, f"{table}/record").splitlines()[len(draft.lines) :]
        return [(event["type"], event.get("seat")) for event in map(json.loads, lines)]

    with serving("serve") as (link, _):
        table = f"tables/{json.loads(api(link, token, 'tables', draft.lines[0]))['id']}"
        for pack in draft.lines[1:]:
            api(link, token, f"{table}/events", pack)
    lay_down(1)
    with serving("serve", "--camera", camera) as (link, process):
        wait_until(lambda: scans(link))
        if undone:
            api(link, token, f"{table}/events", {"type": "void", "event": len(draft.lines)})
        process.kill()
    lay_down(2)  # the camera shows the first pick again, and then this one
    with serving("serve", "--camera", camera) as (link, _):
        wait_until(lambda: ("pick", 2) in scans(link))
        assert scans(link) == [("pick", 1), *[("void", None)] * undone, ("pick", 2)]


def test_an_undo_card_left_lying_takes_back_one_move_only(server, start):
    game = playing.Playing()
    for _ in range(2):
        game.send("action", side="corp", action="credit")
    server.load(game.lines)
    for _ in range(2):
        start().sees(label_of("corp", "Undo"))
    assert server.types == ["void"]


def test_a_used_badge_does_not_claim_the_next_players_card(server, start, draft):
    server.load(draft.lines)
    start().sees(badge(1), "b1s1c0")
    camera = start()
    camera.sees(badge(1), "b1s2c0")
    assert (server.types, camera.question[:10]) == (["pick"], "Whose pick")


def test_a_card_laid_down_while_the_server_was_stopped_counts(server, start, draft):
    server.load(draft.lines)
    start().sees(badge(1), "b1s1c0")
    start().sees(badge(2), "b1s2c0")
    assert server.types == ["pick", "pick"]


@pytest.mark.parametrize(("unseen_seconds", "picks"), [(2, 1), (3.2, 2)])
def test_a_camera_has_a_moment_to_focus_and_then_a_card_has_gone(
    server, start, draft, unseen_seconds, picks
):
    server.load(draft.lines)
    start().sees(badge(1), "b1s1c0")
    server.undo()
    camera = start()
    camera.sees(seconds=unseen_seconds)
    camera.sees(badge(1), "b1s1c0")
    assert server.types.count("pick") == picks


def test_an_undone_pick_stays_undone_when_its_camera_is_plugged_in_again(
    server, draft, monkeypatch
):
    monkeypatch.setattr("scanner.capture.supervisor.RETRY_SECONDS", 0)
    server.load(draft.lines)
    lying = list(Lens((640, 480), 260).film([Face(badge(1), ""), Face("b1s1c0", "")], 8))
    plugged, frames = queue.Queue(), queue.Queue()

    def webcam():
        plugged.get()
        while (frame := frames.get()) is not None:
            yield frame, None
        raise SourceError("stopped sending pictures.")

    def sends(pictures):
        for picture in pictures:
            frames.put(picture)
            wait_until(lambda picture=picture: (worker.preview or [None])[0] is picture)

    clock = iter(range(10**6))
    worker = server.site.services.cameras.add("Webcam", frames=webcam)
    see = worker._see  # a live camera's frames are timed by the wall clock
    monkeypatch.setattr(worker, "_see", lambda frame, _: see(frame, next(clock) / 5))
    plugged.put(True)
    sends(lying)
    server.undo()
    frames.put(None)
    wait_until(lambda: worker.preview is None)
    plugged.put(True)
    sends([*(np.full_like(lying[0], 30) for _ in range(10)), *lying])
    assert server.types == ["pick", "void"]


def test_a_scan_that_could_not_be_stored_is_tried_again(server, start, draft, monkeypatch):
    def full(*_):
        raise StorageError("The disk is full.")

    server.load(draft.lines)
    camera = start()
    with monkeypatch.context() as patch:
        patch.setattr(server.site.services.store.tables, "append", full)
        camera.sees(badge(1), "b1s1c0")
        wait_until(lambda: "disk is full" in camera.worker.status.message)
    camera.sees(badge(1), "b1s1c0")
    assert server.types == ["pick"]


@pytest.mark.parametrize("restarted", ["server", "command", "both"])
@pytest.mark.parametrize("name", ["a seat's own pick", "rift veto", "close-up action card"])
def test_another_computers_camera_does_the_same(server, name, restarted):
    scan = SCANS[name]()
    server.load(scan.lines)
    computer = Computer(server.site)
    computer.reports()
    server.site.services.cameras.assign(
        computer.worker, replace(computer.worker.settings, **scan.settings)
    )
    computer.sees(*scan.labels)
    computer.reports()
    server.undo()
    if restarted != "command":
        computer.site = server.restart()
    if restarted != "server":
        computer.starts("second")
    computer.sees(*scan.labels, frames=20)
    computer.sees(frames=17)
    computer.reports()
    assert server.types == [scan.type, "void"]
    computer.sees(*scan.labels)
    computer.reports()
    assert server.types == [scan.type, "void", scan.type]


def test_a_backlog_whose_receipt_was_lost_in_the_restart_counts_once(server):
    server.load(playing.Playing().lines)
    computer = Computer(server.site)
    for _ in range(2):
        computer.sees(label_of("corp", "Credit"))
        computer.sees(frames=17)
    computer.reports(hears_back=False)
    computer.site = server.restart()
    computer.sees(label_of("corp", "Draw"))
    computer.reports()
    assert [event.action for event in server.table.events] == ["credit", "credit", "draw"]
