"""A collection can be renamed and put away, and its printed labels go on working."""

import io

import pytest

from assistant.store import backups
from tests.helpers.forms import Form

PICKERS = ("/", "/tables/new", "/runoff/new", "/collections/blanks")


@pytest.fixture
def cube(site):
    form = {"game": "netrunner", "name": "Friday cube", "list": "4 Velvet Rope"}
    return site.host.post("/collections", data=form).json["go_to"]


def is_read_at_a_new_table(site, payload):
    table_id = site.load([{"format": "netrunner-draft", "seats": ["A", "B"]}])
    return site.services.store.tables.get(table_id).header.labels[payload] == "demo_velvet_rope"


def test_a_renamed_collection_keeps_its_labels_through_a_restore(site, cube, home):
    stored = site.services.store.collections
    labels = stored.get(1).labels
    site.host.post("/care/backup")
    Form(site.host, cube, "drawn.name").send(name=" Old cube ")
    assert stored.named("Old cube").labels == labels
    assert is_read_at_a_new_table(site, labels[0].payload)
    site.host.post("/care/restore", data={"backup": str(backups.kept(home)[0])})
    assert [each.labels for each in stored.all().values()] == [labels]


@pytest.mark.parametrize("name", ["", "Other", "x" * 81])
def test_a_name_that_is_empty_taken_or_too_long_is_refused(site, cube, name):
    site.host.post("/collections", data={"game": "netrunner", "name": "Other", "empty": "yes"})
    assert site.host.post(f"{cube}/name", data={"name": name}).status_code == 422
    assert site.services.store.collections.get(1).name == "Friday cube"


def test_one_that_is_put_away_leaves_the_pickers_until_it_is_brought_back(site, cube):
    def offered():
        return ["Friday cube" in site.host.get(page).text for page in PICKERS]

    site.host.post("/collections/blanks", data={"count": 1})
    assert all(offered())
    site.host.post(f"{cube}/put-away?on=yes")
    assert not any(offered())
    assert "1 put away" in site.host.get("/collections").text
    assert is_read_at_a_new_table(site, site.services.store.collections.get(1).labels[0].payload)
    assert "Bring back" in site.host.get(cube).text
    site.host.post(f"{cube}/put-away?on=no")
    assert all(offered())


@pytest.mark.parametrize("change", ["name?name=Ours", "put-away?on=yes"])
def test_the_rivals_sets_keep_their_labels_when_more_are_made(site, change):
    stored = site.services.store.collections
    page = site.host.post("/destiny/rivals", data={"seats": 2}).json["go_to"]
    printed = stored.get(1).labels
    action, _, fields = change.partition("?")
    site.host.post(f"{page}/{action}", data=dict([fields.split("=")]))
    assert site.host.post("/destiny/rivals", data={"seats": 3}).json["go_to"] == page
    (sets,) = stored.offered("destiny").values()
    assert (sets.seats, sets.labels[: len(printed)]) == (3, printed)


def test_renamed_sleeves_are_still_one_collection_after_an_import_and_a_restore(site, home):
    host, stored = site.host, site.services.store.collections
    host.post("/collections/blanks", data={"count": 3})
    form = {"game": "netrunner", "name": "Sleeved", "empty": "yes"}
    page = host.post("/collections", data=form).json["go_to"]
    host.post(f"{page}/sleeves", data={"sleeve": 1, "card": "Velvet Rope"})
    exported = io.BytesIO(host.get(f"{page}/export.json").data), "sleeved.json"
    host.post("/care/backup")
    host.post(f"{page}/name", data={"name": "Sleeved cube"})
    assert host.post("/collections/import", data={"file": exported}).json["go_to"] == page
    host.post(f"{page}/sleeves", data={"sleeve": 2, "card": "Weather Patent"})
    host.post("/care/restore", data={"backup": str(backups.kept(home)[0])})
    assert stored.names() == {1: "Sleeved"}


def test_a_lists_renamed_labels_are_not_made_again_after_a_restore(site, home):
    host = site.host
    event = host.post("/decks", data={"format": "netrunner"}).json["go_to"]
    host.post(f"{event}/lists", data={"list": "3 Velvet Rope", "player": "Ann"})
    (list_id,) = site.services.store.decks.lists.all()
    host.post("/care/backup")
    page = host.post(f"/decks/lists/{list_id}/labels").json["go_to"]
    host.post(f"{page}/name", data={"name": "Ann's deck"})
    host.post("/care/restore", data={"backup": str(backups.kept(home)[0])})
    assert host.post(f"/decks/lists/{list_id}/labels").json["message"] == "Kept 3 labels."
