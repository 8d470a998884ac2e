"""A camera on another computer: what it sends, and what the server makes of it."""

import pytest

from assistant.labels.payloads import badge
from tests.helpers.cameras import Computer
from tests.helpers.waiting import wait_until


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
    assert site.services.cameras.all == []


def test_starting_the_command_again_takes_over_from_the_first_run(site, draft):
    table_id, computer = site.load(draft.lines), Computer(site)
    computer.sees(badge(1), "b1s1c0", frames=20)
    computer.reports()
    computer.starts("second")
    computer.sees(frames=32)
    computer.sees(badge(1), "b1s4c0")
    computer.reports()
    assert picks(site, table_id) == [(1, "b1s1c0"), (1, "b1s4c0")]
    computer.starts("first")
    assert computer.reports().status_code == 404


def test_one_that_falls_silent_is_named_on_the_dashboard(site, monkeypatch):
    monkeypatch.setattr("web.scanning.remote.SILENT_SECONDS", 0.04)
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
