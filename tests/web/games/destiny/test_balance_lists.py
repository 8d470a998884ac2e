"""A Destiny event goes by printed points, unless it chooses a balance list."""

import json

import pytest

from tests.helpers.cards import tarball
from tests.helpers.destiny import CATALOG, data_files, deck_of
from tests.web.decks.test_station import text

FORMATS = [
    {"code": "STD", "name": "Standard", "data": {"balance": {"01002": "14/18", "01007": "9/12"}}},
    {"code": "TRI", "name": "Trilogy", "data": {"balance": []}},
]


def as_text(*lines):
    return "\n".join(f"{n} {CATALOG.card(card).title}" for card, n in deck_of(*lines).cards.items())


@pytest.fixture
def bring(tableside, tmp_path):
    def data(formats):
        files = data_files() | {"formats.json": json.dumps(formats).encode()}
        (tmp_path / "data.tgz").write_bytes(tarball(files))
        tableside("cards", "import", "destiny", tmp_path / "data.tgz")

    data(FORMATS)
    return data


@pytest.fixture
def event(site, bring):
    url = site.host.post("/decks", data={"format": "destiny"}).json["go_to"]
    team = as_text("2 Knight, Old", "Rey")
    site.host.post(f"{url}/lists", data={"list": team, "player": "Ann"})
    return url


def test_by_printed_points_the_lists_that_fit_are_named(site, event):
    page = text(site.host.get(event))
    assert "Not legal" in page and "31 points" in page
    assert "It fits under the balance list Standard (29 points)." in page


def test_the_event_chooses_a_list(site, event):
    assert '<option value="STD"' in site.host.get(event).text
    site.host.post(f"{event}/rules", data={"list": "STD"})
    page = text(site.host.get(event))
    assert "29 points" in page and "Not legal" not in page and "balance list Standard" in page
    site.host.post(f"{event}/rules", data={"list": ""})
    assert "31 points" in text(site.host.get(event))


def test_a_list_can_raise_a_team_over_30_and_decides_what_is_elite(tableside, bring, tmp_path):
    (deck := tmp_path / "deck.txt").write_text(as_text("2 Veteran", "Turncoat"))
    command = ("deck", "check", deck, "--format=destiny", "--json")
    assert json.loads(tableside(*command).stdout)["points"] == 29
    answer = json.loads(tableside(*command, "--list=standard").stdout)
    assert (answer["points"], answer["findings"][0]["code"]) == (25, "read-as-elite")
    assert '"Standard" or "Trilogy"' in tableside(*command, "--list=Modern", status=2).stderr


def test_a_draft_goes_by_printed_points(site, event):
    site.host.post(f"{event}/rules", data={"list": "STD"})
    site.host.post(f"{event}/rules", data={"format": "destiny-draft"})
    page = text(site.host.get(event))
    assert "31 points" in page and "alance list" not in page


def test_a_chosen_list_that_the_data_loses_is_named(site, event, bring):
    site.host.post(f"{event}/rules", data={"list": "STD"})
    bring([])
    page = text(site.host.get(event))
    assert 'no balance list "STD"' in page and "List not judged" in page
    assert site.host.post(f"{event}/rules", data={"list": ""}).status_code == 200
