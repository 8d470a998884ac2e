"""A page that was drawn before someone else's change doesn't reverse it."""

from collections import Counter

import pytest

from tests.helpers.forms import Form


@pytest.fixture
def table_id(site, draft):
    return site.load(draft.lines)


def two_tabs(site, page, field):
    return Form(site.host, page, field), Form(site.host, page, field)


def test_the_overlays_timing(site, table_id):
    first, second = two_tabs(site, f"/tables/{table_id}/stream", "delay")
    first.send(delay="2.5")
    second.send(card_seconds="0")
    stored = site.services.store.streams.broadcast()
    assert (stored.delay_seconds, stored.card_seconds) == (2.5, 0)


def test_the_overlays_colours(site, table_id):
    first, second = two_tabs(site, f"/tables/{table_id}/stream", "panel")
    first.send(first="#111111")
    second.send(text="#222222")
    colours = site.services.store.streams.broadcast().colours
    assert (colours.first, colours.text) == ("#111111", "#222222")


def test_the_overlays_parts(site, table_id):
    page = f"/tables/{table_id}/stream"
    first, second = two_tabs(site, page, "part")
    one, other, *rest = first.fields.getlist("part")
    first.send(part=[other, *rest])
    second.send(part=[one, *rest])
    assert Form(site.host, page, "drawn.part").fields.getlist("part") == rest
    Form(site.host, page, "drawn.part").send(part=[one, *rest])
    assert Form(site.host, page, "part").fields.getlist("part") == [one, *rest]


def test_replacing_the_commentators_link_does_not_shorten_its_delay(site, table_id):
    site.host.post(f"/tables/{table_id}/stream/commentary", data={"do": "new", "minutes": 10})
    site.host.post(f"/tables/{table_id}/stream/clock", data={"do": "set", "minutes": 40})
    first, second = two_tabs(site, f"/tables/{table_id}/stream", "minutes")
    first.send(do="delay", minutes="90")
    second.send(do="new")
    assert site.services.store.streams.feed(table_id).commentary.delay_seconds == 90 * 60


def test_a_cameras_seat_and_job(site, table_id):
    worker = site.services.cameras.remote("Laptop", "Webcam", "run")
    first, second = two_tabs(site, "/cameras", "job")
    first.send(job="off")
    second.send(seat="2")
    assert (worker.settings.job, worker.settings.seat) == ("off", 2)


def test_starting_a_camera_keeps_the_seat_that_it_was_given_since(site, table_id):
    worker = site.services.cameras.remote("Laptop", "Webcam", "run")
    Form(site.host, "/cameras", "job").send(job="off")
    start = Form(site.host, f"/cameras/{worker.id}/setup", button="Start reading")
    Form(site.host, "/cameras", "job").send(seat="2")
    start.send()
    assert (worker.settings.job, worker.settings.seat) == ("picks", 2)


def test_a_collections_list_takes_both_tabs_changes(site):
    cube = site.host.get("/collections/demo-list?game=netrunner").text
    made = site.host.post("/collections", data={"game": "netrunner", "name": "Cube", "list": cube})
    stored = site.services.store.collections

    def held():
        return Counter(card.title for card in stored.named("Cube").copies)

    before = held()
    gone, more, also_gone = list(before)[:3]

    def listed(counts):
        return "\r\n".join(f"{n} {title}" for title, n in {**before, **counts}.items() if n)

    first, second = two_tabs(site, made.json["go_to"], "drawn.list")
    first.send(list=listed({gone: 0, more: 30}))
    printed = {label.payload for label in stored.named("Cube").labels}
    for _ in range(2):
        second.send(list=listed({also_gone: 0}))
        assert held() == +Counter({**before, gone: 0, more: 30, also_gone: 0})
    assert {label.payload for label in stored.named("Cube").labels} == printed


@pytest.mark.parametrize("drawn", ["", "{", "7", "[" * 5000, "null"])
def test_a_form_that_does_not_say_how_it_was_drawn_changes_what_it_sends(site, table_id, drawn):
    site.host.post(f"/tables/{table_id}/stream/timing", data={"delay": 4, "drawn.delay": drawn})
    stored = site.services.store.streams.broadcast()
    assert (stored.delay_seconds, stored.card_seconds) == (4, 10)


def test_a_seats_name(site, table_id):
    first, second = two_tabs(site, f"/tables/{table_id}/seats", "name")
    first.send(name="Zoë")
    second.send()
    assert site.services.store.tables.get(table_id).state.header.seats[0] == "Zoë"
