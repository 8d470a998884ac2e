"""A collection can be renamed and put away, and its printed labels go on working."""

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
