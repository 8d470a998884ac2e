"""A year of tables is out of the way, and none of it is lost."""

from dataclasses import replace

import pytest
from flask import template_rendered

from assistant.store import backups, restoring
from tests.helpers.cameras import Camera
from tests.helpers.drafting import Drafting
from tests.helpers.tournaments import Desk
from web.tables.tiles import TABLES_SHOWN

LISTS = ("/", "/links", "/stream", "/cameras", "/collections/blanks", "/tournaments/new")


def listed_on(site, table_id):
    return [path for path in LISTS if table_id in site.host.get(path).text]


def test_a_table_that_is_put_away_leaves_every_list_and_comes_back_whole(site, draft):
    table_id = site.load(draft.lines)
    site.host.post("/collections/blanks", data={"count": 1})
    site.services.cameras.add("Idle camera", frames=lambda: iter(()))
    site.load(draft.lines)
    seat, address = site.seat(table_id, 1), f"/api/v1/tables/{table_id}/record"
    record = site.judge.get(address).text
    assert listed_on(site, table_id) == list(LISTS)
    site.host.post(f"/tables/{table_id}/put-away?on=yes")
    assert listed_on(site, table_id) == []
    assert table_id not in site.public.get("/").text
    assert table_id in site.host.get("/tables/put-away").text
    assert "Bring it back" in site.host.get(f"/tables/{table_id}").text
    assert seat.get(f"/tables/{table_id}/seat").status_code == 200
    site.host.post(f"/tables/{table_id}/put-away?on=no")
    assert listed_on(site, table_id) == list(LISTS)
    assert site.judge.get(address).text == record
    assert site.host.post("/tables/none/put-away?on=yes").status_code == 404


def test_cameras_leave_a_table_that_is_put_away_and_none_is_taken_when_it_returns(site):
    manager = site.services.cameras
    first, mistake = (site.load(Drafting().lines[:1]) for _ in range(2))
    following, pinned = (manager.add(name, frames=lambda: iter(())) for name in ("One", "Two"))
    manager.assign(pinned, replace(pinned.settings, table_id=mistake))
    for is_away in ("yes", "no"):
        site.host.post(f"/tables/{mistake}/put-away?on={is_away}")
        assert (manager.serving(first), manager.serving(mistake)) == ([following, pinned], [])


def idle_camera(site, **settings):
    manager = site.services.cameras
    worker = manager.add("Idle camera", frames=lambda: iter(()))
    manager.assign(worker, replace(worker.settings, **settings))
    return worker


@pytest.mark.parametrize("is_pinned", [True, False])
def test_a_freed_camera_joins_no_draft_in_progress_and_takes_the_next_table(site, draft, is_pinned):
    manager, lines = site.services.cameras, draft.lines
    running, done = site.load(lines), site.load(lines[:1])
    site.send(running, {"type": "pick", "seat": 1, "label": lines[1]["labels"][0]})
    worker = idle_camera(site, table_id=done if is_pinned else None, seat=2, job="packup")
    site.host.post(f"/tables/{done}/put-away?on=yes")
    assert worker.table is None
    assert "One that is put away" in site.host.get("/cameras").text
    following = site.load(lines[:1])
    assert (manager.serving(following), worker.job) == ([worker], "picks")


def test_putting_a_running_draft_away_does_not_uncover_its_camera(site, draft):
    table_id = site.load(draft.lines)
    site.send(table_id, {"type": "pick", "seat": 1, "label": draft.lines[1]["labels"][0]})
    site.host.post(f"/tables/{table_id}/put-away?on=yes")
    assert not site.services.cameras.may_show_picture(idle_camera(site, table_id=table_id))


def test_a_freed_camera_stops_packing_up(site, draft):
    waiting, done = (site.load(draft.lines[:1]) for _ in range(2))
    worker = idle_camera(site, table_id=done, job="packup")
    site.host.post(f"/tables/{done}/put-away?on=yes")
    assert (site.services.cameras.serving(waiting), worker.job) == ([worker], "picks")


def test_a_camera_that_was_closed_does_not_read_for_a_table_put_away_since(site, draft):
    table_id, manager = site.load(draft.lines), site.services.cameras
    settings = idle_camera(site, table_id=table_id).settings
    manager.remove(manager.all[0])
    site.services.store.cameras.save(settings)
    site.host.post(f"/tables/{table_id}/put-away?on=yes")
    assert manager.add(settings.source, frames=lambda: iter(())).table is None


def test_bringing_a_table_back_leaves_a_cameras_question_standing(site, draft):
    table_id, later = site.load(draft.lines), site.load(draft.lines[:1])
    site.host.post(f"/tables/{later}/put-away?on=yes")
    camera = Camera(site)
    camera.assign(seat=9)
    camera.sees(draft.lines[1]["labels"][0])
    question = camera.worker.question
    assert question.table_id == table_id
    assert site.host.post(f"/tables/{later}/put-away?on=no").status_code == 200
    camera.sees(draft.lines[1]["labels"][0])
    assert camera.worker.question.id == question.id
    camera.frames.put(None)


def test_a_tournament_takes_its_tables_with_it(site, draft):
    pod, other = site.load(draft.lines), site.load(draft.lines)
    desk = Desk(site, players="", table=pod)
    desk.post("/put-away", on="yes")
    assert list(site.services.store.tables.in_use()) == [other]
    desk.post("/put-away", on="no")
    assert list(site.services.store.tables.in_use()) == [pod, other]


def test_the_front_page_draws_one_page_of_tables_and_then_only_those_that_change(site):
    lines = Drafting().lines[:1]
    ids = [site.load(lines) for _ in range(TABLES_SHOWN + 2)]

    def drawn():
        tiles = []

        def note(app, template, context):
            tiles.extend([context["table_id"]] if template.name == "tables/tile.html" else [])

        with template_rendered.connected_to(note, site.app):
            return site.host.get("/").text, tiles

    assert drawn()[1] == ids[:1:-1]
    site.send(ids[-1], {"type": "rename", "seat": 1, "name": "Zelda"})
    page, tiles = drawn()
    assert tiles == ids[-1:]
    assert "Zelda" in page
    assert ids[0] in site.host.get(f"/?from={TABLES_SHOWN}").text


def test_a_restore_under_a_running_server_takes_a_tournament_back(site, home, tmp_path):
    desk = Desk(site)
    backups.make(home / backups.DATABASE, tmp_path / "backup.zip")
    desk.post("/players", players="Latecomer")
    assert "Latecomer" in desk.page()
    restoring.restore(home, tmp_path / "backup.zip")
    assert "Latecomer" not in desk.page()
