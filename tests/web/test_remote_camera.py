"""A camera on another computer: what it sends, and what the server makes of it."""

import re
from contextlib import closing

import pytest

from assistant.labels import badge
from scanner.capture import Status
from tests.conftest import Site
from tests.waiting import wait_until
from web.cameras.outpost import Glances
from web.cameras.reports import PATH, Report
from web.demo.lens import Face, Lens
from web.services import Services


class Computer:
    def __init__(self, site, name="Back room"):
        dialog = site.host.post("/links/computers", data={"name": name}).json["dialog"]
        self.site, self.lens, self.frames, self.spent = site, Lens((640, 480), 260), 0, []
        self.headers = {"Authorization": "Bearer " + re.search(r"--token (\w+)", dialog)[1]}
        self.starts("first")

    def starts(self, run):
        self.run, self.glances, self.frames, self.spent = run, Glances(), 0, []

    def sees(self, *labels, frames=8):
        for frame in self.lens.film([Face(label, "A card") for label in labels], frames):
            self.frames += 1
            self.glances.see(frame, self.frames / 10)

    def reports(self, hears_back=True):
        report = Report(
            computer="laptop",
            camera="Camera 0",
            run=self.run,
            status=Status("working"),
            glances=list(self.glances.unsent),
            spent=self.spent,
        )
        reply = self.site.public.post(PATH, data=report.model_dump_json(), headers=self.headers)
        if hears_back and reply.status_code == 200:
            self.glances.unsent.clear()
            self.spent = reply.json["spent"]
        return reply

    @property
    def worker(self):
        (worker,) = self.site.services.cameras.workers
        return worker


def picks(site, table_id):
    events = site.services.store.tables.get(table_id).events
    return [(event.seat, event.label) for event in events if event.type == "pick"]


def test_a_backlog_arrives_once_and_in_order_though_it_is_sent_twice(site, draft):
    table_id, computer = site.load(draft.lines), Computer(site)
    for seat in (2, 1):
        computer.sees(badge(seat), f"b1s{seat}c0")
        computer.sees(frames=17)
    computer.reports(hears_back=False)
    site.send(table_id, {"type": "void", "event": len(draft.lines)})
    computer.reports()
    assert picks(site, table_id) == [(2, "b1s2c0"), (1, "b1s1c0")]


def test_it_is_set_up_asked_and_removed_on_the_cameras_page_like_any_other(site, draft):
    table_id, computer = site.load(draft.lines), Computer(site)
    computer.sees("b1s3c0")
    computer.reports()
    page, worker = site.host.get("/cameras").text, computer.worker
    assert "Camera 0 on Back room" in page
    assert "Whose pick is this?" in page
    assert site.host.get(f"/cameras/{worker.id}/preview.jpg").mimetype == "image/jpeg"
    assert worker.latest is None  # or an overhead camera would look for hands in a blank picture
    answer = {"question": worker.question.id, "choice": "C (seat 3)"}
    site.host.post(f"/cameras/{worker.id}/answer", data=answer)
    assert picks(site, table_id) == [(3, "b1s3c0")]
    site.host.get(f"/cameras/{worker.id}/advice")
    assert computer.reports().json["wants_assessment"]
    site.host.post(f"/cameras/{worker.id}/remove")
    assert "removed this camera" in computer.reports().json["message"]


def test_its_token_reads_no_table_and_ends_with_its_link(site, draft):
    table_id, computer = site.load(draft.lines), Computer(site)
    receipt = computer.reports()
    assert "b1s1c0" in receipt.json["labels"]
    assert "card_" not in receipt.text
    for path in (f"/api/v1/tables/{table_id}/record", f"/tables/{table_id}/judge", "/cameras"):
        assert site.public.get(path, headers=computer.headers).status_code == 401
    site.host.post("/links/computers", data={"name": "Back room", "revoke": "one"})
    assert computer.reports().status_code == 401
    assert site.services.cameras.workers == []


def test_a_restarted_server_keeps_its_seat_and_does_not_bring_back_an_undone_pick(home, draft):
    with closing(Services.open(home)) as services:
        site = Site(services)
        table_id, computer = site.load(draft.lines), Computer(site)
        computer.reports()
        site.host.post(f"/cameras/{computer.worker.id}", data={"seat": 2})
        computer.sees("b1s2c0")
        computer.reports()
        site.send(table_id, {"type": "void", "event": len(draft.lines)})
    with closing(Services.open(home)) as services:
        computer.site = Site(services)
        computer.reports()
        computer.sees("b1s2c0")
        computer.sees("b1s2c1")
        computer.reports()
        assert picks(computer.site, table_id) == [(2, "b1s2c0"), (2, "b1s2c1")]


def test_starting_the_command_again_takes_over_from_the_first_run(site, draft):
    table_id, computer = site.load(draft.lines), Computer(site)
    computer.sees(badge(1), "b1s1c0", frames=20)
    computer.reports()
    computer.starts("second")
    computer.sees(frames=1)
    computer.sees(badge(1), "b1s4c0")
    computer.reports()
    assert picks(site, table_id) == [(1, "b1s1c0"), (1, "b1s4c0")]
    computer.starts("first")
    assert computer.reports().status_code == 404


def test_one_that_falls_silent_is_named_on_the_dashboard(site, monkeypatch):
    monkeypatch.setattr("web.cameras.remote.SILENT_SECONDS", 0.04)
    Computer(site).reports()
    wait_until(lambda: "be heard" in site.host.get("/cameras").text)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "either FILE"),
        (("--camera", 0, "--token", "t"), "all of --camera"),
        (("--camera", 0, "--token", "t", "--server", "ftp://127.0.0.1"), "no http or https"),
        (("--camera", 0, "--token", "t", "--server", "127.0.0.1:port"), "no http or https"),
        (("--camera", 0, "--token", "“t”", "--server", "127.0.0.1"), "no token"),
        (("--camera", "absent.mp4", "--token", "t", "--server", "127.0.0.1"), "is missing"),
    ],
)
def test_a_command_that_cannot_work_says_why(tableside, arguments, cause):
    assert cause in tableside("scan", *arguments, status=2).stderr
