"""Rendered frames through the real reader, tracker, interpreter and database."""

import re

import cv2
import numpy as np
import pytest

from assistant.common.errors import InputError
from assistant.labels.payloads import badge, new_card_label
from assistant.rules.audience import JUDGE
from tests.helpers.cameras import Camera
from tests.helpers.waiting import wait_until
from web.demo.lens import Lens

SIZE = 5


class Table:
    def __init__(self, site, registration="before", registered=True):
        self.site = site
        self.packs = {seat: [new_card_label() for _ in range(SIZE)] for seat in range(1, 5)}
        line = {
            "format": "netrunner-draft",
            "seats": list("ABCD"),
            "settings": {"pack_size": SIZE, "registration": registration},
            "labels": {x: "demo_velvet_rope" for pack in self.packs.values() for x in pack},
        }
        packs = [{"type": "pack", "seat": seat, "labels": p} for seat, p in self.packs.items()]
        self.setup = len(packs) * registered
        self.id = site.load([line, *packs[: self.setup]])

    @property
    def events(self):
        stored = self.site.services.store.tables.get(self.id).events
        return [event.as_json() for event in stored[self.setup :]]

    @property
    def picks(self):
        return [(event["seat"], event["label"]) for event in self.events if event["type"] == "pick"]


@pytest.fixture
def table(site):
    return Table(site)


@pytest.fixture
def cameras(site):
    made = []
    yield lambda *args: made.append(Camera(site, *args)) or made[-1]
    for camera in made:
        camera.frames.put(None)


@pytest.fixture
def camera(cameras):
    return cameras()


def test_a_badge_beside_the_card_gives_the_seat(table, camera):
    camera.sees(badge(3), card := table.packs[3][0], seconds=3)
    assert table.picks == [(3, card)]


def test_cameras_bound_to_seats_need_no_badge(table, cameras):
    for seat in (1, 2):
        camera = cameras(f"Camera of seat {seat}")
        camera.assign(seat=seat)
        camera.sees(table.packs[seat][0])
    assert table.picks == [(1, table.packs[1][0]), (2, table.packs[2][0])]


def test_several_cards_raise_a_question_until_only_one_is_left(table, camera):
    camera.assign(seat=1)
    camera.sees(*table.packs[1][:2])
    assert (table.events, camera.question[:19]) == ([], "2 cards are in view")
    camera.sees(table.packs[1][1], seconds=2.5)
    assert (table.picks, camera.question) == ([(1, table.packs[1][1])], None)


def test_a_card_with_no_badge_is_asked_about_and_one_tap_answers(site, table, camera):
    camera.sees(card := table.packs[2][0])
    page = site.host.get(f"/tables/{table.id}").text
    answer = {
        "question": re.search(r'name="question" value="(\w+)"', page)[1],
        "choice": "B (seat 2)",
    }
    assert site.host.post(f"/cameras/{camera.worker.id}/answer", data=answer).status_code == 200
    assert table.picks == [(2, card)]
    assert site.host.post(f"/cameras/{camera.worker.id}/answer", data=answer).status_code == 422


def test_two_badges_are_a_question(table, camera):
    camera.sees(badge(1), badge(2), table.packs[1][0])
    assert (table.events, camera.question[:10]) == ([], "Whose pick")


def test_a_badge_left_lying_does_not_claim_the_next_players_card(table, camera):
    camera.sees(badge(1), table.packs[1][0])
    camera.sees(badge(1), table.packs[2][0])
    assert len(table.picks) == 1
    camera.sees(badge(1), table.packs[2][0], badge(2))
    assert table.picks[1:] == [(2, table.packs[2][0])]


def test_a_card_just_taken_away_is_not_given_to_the_next_badge(table, camera):
    camera.sees(table.packs[1][0])
    camera.sees(badge(2))
    assert table.events == []


def test_an_undone_scan_does_not_fire_again_until_the_card_is_shown_anew(site, table, camera):
    camera.assign(seat=1)
    camera.sees(card := table.packs[1][0])
    site.send(table.id, {"type": "void", "event": 5})
    camera.sees(card, seconds=3)
    assert len(table.picks) == 1
    camera.clears()
    camera.sees(card)
    assert len(table.picks) == 2


def test_a_card_shown_again_is_confirmed_but_not_stored_twice(table, camera):
    for _ in range(2):
        camera.sees(badge(1), table.packs[1][0])
        camera.clears()
    assert (len(table.events), camera.worker.confirmed) == (1, 1)


def test_a_spread_pack_is_registered_only_when_it_is_whole(site, camera):
    table = Table(site, registered=False)
    camera.assign(seat=4)
    camera.sees(*table.packs[1][:4])
    assert (table.events, camera.question[:17]) == ([], "4 of 5 cards read")
    camera.sees(*table.packs[1])
    (pack,) = table.events
    assert (set(pack["labels"]), pack.get("seat"), pack["side"]) == (
        set(table.packs[1]),
        None,
        "corp",
    )


def test_an_openers_first_card_down_is_not_taken_for_a_pick(site, camera):
    table = Table(site, "opener", registered=False)
    camera.assign(seat=2)
    camera.sees(table.packs[2][0])
    camera.sees(*table.packs[2])
    assert [(event["type"], event["seat"]) for event in table.events] == [("pack", 2)]


@pytest.mark.parametrize("from_the_right", [False, True])
def test_a_pile_in_a_row_from_its_badge_keeps_its_order(table, camera, from_the_right):
    pile = [table.packs[opener][n] for n, opener in enumerate((1, 4, 3, 2, 1))]
    camera.assign(job="piles")
    camera.sees(*[badge(1), *pile][:: -1 if from_the_right else 1], seconds=2)
    assert table.events == [{"type": "pile", "seat": 1, "labels": pile, "ordered": True}]


def test_a_pile_in_two_rows_has_no_order(table, camera):
    camera.assign(job="piles")
    camera.sees(badge(1), *table.packs[1], seconds=2, across=3)
    assert [(event["type"], event.get("ordered")) for event in table.events] == [("pile", None)]


def test_pack_up_counts_each_card_once(site, table, camera):
    camera.assign(job="packup")
    camera.sees(*table.packs[1])
    camera.clears()
    camera.sees(*table.packs[1], *table.packs[2])
    assert site.services.store.tables.get(table.id).view(JUDGE)["packed_up"] == 10
    assert sum(len(event["labels"]) for event in table.events) == 10


def test_the_preview_has_outlines_but_no_picture_until_the_judges_view_is_opened(
    site, table, camera
):
    def colours():
        jpeg = site.host.get(f"/cameras/{camera.worker.id}/preview.jpg").data
        picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
        outline = (np.abs(picture.astype(int) - (140, 225, 70)).max(axis=2) < 40).sum()
        return outline > 100, (picture.min(axis=2) > 200).sum() > 100

    camera.sees(*table.packs[1])
    assert colours() == (True, False)
    site.host.post(f"/tables/{table.id}/judge", data={"open": "yes"})
    assert colours() == (True, True)


def test_the_set_up_page_says_what_to_change(site, table, cameras):
    near, far = cameras("Near"), cameras("Far", Lens(view_mm=900))
    for camera, advice in ((near, "The picture is good"), (far, "Labels are too small")):
        camera.sees(*table.packs[1])
        assert advice in site.host.get(f"/cameras/{camera.worker.id}/advice").text


def test_a_camera_is_told_its_tables_labels_and_so_reads_them_from_further_away(table, cameras):
    far = cameras("Far", Lens(view_mm=1020))
    far.assign(seat=1)
    far.sees(card := table.packs[1][0], seconds=2)
    assert table.picks == [(1, card)]


def test_a_camera_stays_with_a_running_draft_when_another_table_is_made(site, table, camera):
    camera.sees(badge(1), table.packs[1][0])
    other = Table(site)
    camera.sees(badge(2), table.packs[2][0])
    assert (len(table.picks), other.events) == (2, [])


def test_a_question_outlasts_the_making_of_another_table(site, table, camera):
    camera.sees(badge(1), table.packs[1][0])
    camera.sees(card := table.packs[2][0])
    Table(site)
    camera.sees(card, badge(2))
    assert table.picks[1:] == [(2, card)]


@pytest.mark.parametrize(("job", "then"), [("packup", "picks"), ("piles", "piles")])
def test_a_new_table_ends_pack_up_and_ignores_what_lies_there(site, table, camera, job, then):
    camera.assign(job=job)
    camera.sees(*(lying := table.packs[1]))
    line = site.services.store.tables.get(table.id).line.model_dump(mode="json")
    tonight = site.load([line])
    camera.sees(*lying, badge(1))
    assert (camera.worker.job, site.services.store.tables.get(tonight).events) == (then, [])


def test_a_pile_may_be_laid_out_before_the_camera_is_set_to_read_it(table, camera):
    camera.assign(job="off")
    camera.sees(*(row := [badge(1), *table.packs[1]]))
    camera.assign(job="piles")
    camera.sees(*row)
    assert [event["type"] for event in table.events] == ["pile"]


@pytest.mark.parametrize("tied", [False, True])
def test_a_camera_leaves_last_weeks_unfinished_draft(site, table, camera, monkeypatch, tied):
    camera.assign(table_id=table.id if tied else None)
    camera.sees(badge(1), table.packs[1][0])
    monkeypatch.setattr("web.scanning.manager.ABANDONED_SECONDS", 0)
    tonight = Table(site)
    camera.sees(badge(2), card := tonight.packs[2][0])
    assert tonight.picks == [(2, card)]


def test_a_path_that_is_no_text_is_refused(site):
    with pytest.raises(InputError, match="Rename it"):
        site.services.cameras.add("caf\udce9.avi")


def test_a_camera_with_no_table_can_be_switched_on_again(site, camera):
    camera.assign(job="off")
    assert list(site.services.cameras.jobs_of(camera.worker).values()) == ["Cards", "Nothing"]


def test_a_missing_camera_is_named_and_picks_can_still_be_typed(site, table):
    site.host.post("/cameras", data={"source": "camera:Shelf webcam"})
    wait_until(
        lambda: "Shelf webcam</b> is not connected" in site.host.get(f"/tables/{table.id}").text
    )
    card = table.packs[1][0]
    site.host.post(
        f"/tables/{table.id}/picks", data={"seat": 1, "card": f"{card[-6:-3]} {card[-3:]}"}
    )
    assert table.picks == [(1, card)]


def test_moving_a_camera_to_another_table_does_not_uncover_a_running_draft(site, table, camera):
    camera.sees(badge(1), table.packs[1][0])
    camera.assign(table_id=Table(site).id, job="off")
    assert not site.services.cameras.may_show_picture(camera.worker)


@pytest.mark.parametrize("source", ["~nobody-by-this-name/video.avi", "x" * 5000, "http://[", " "])
def test_a_source_that_is_no_source_is_refused(site, source):
    assert site.host.post("/cameras", data={"other": source}).status_code == 422
