"""One list of columns gives a page's table and its CSV."""

import csv
import io
import re

import pytest

from tests.helpers.sortable import Score, blueprint_of, scores
from web.server.app import create_app


@pytest.fixture
def rows():
    return scores()


@pytest.fixture
def client(services, rows):
    app = create_app(services)
    app.register_blueprint(blueprint_of(rows))
    return app.test_client()


def exported(client):
    address = re.search(r'href="(\?[^"]*csv=[^"]*)"', client.get("/scores").text)[1]
    reply = client.get(f"/scores{address}")
    assert "The scores.csv" in reply.headers["Content-Disposition"]
    return list(csv.reader(io.StringIO(reply.data.decode("utf-8-sig"))))


def test_the_csv_has_the_pages_rows_with_small_samples_and_blanks_last(client):
    assert exported(client) == [
        ["Name", "Games", "Rate (%)", "Average pick", "Id"],
        ["dana", "9", "66.67", "1.25", "dana"],
        ["Émile", "100", "25.0", "9.5", "émile"],
        ["Zed", "1", "100.0", "10.0", "zed"],
        ["Farah", "2", "0.0", "2.0", "farah"],
        ["Ada", "0", "", "", "ada"],
    ]
    page = client.get("/scores").text
    assert re.findall(r'lazy">(\w+)', page) == ["dana", "Émile", "Zed", "Farah", "Ada"]
    assert ">67%<" in page
    assert ">Id<" not in page


def test_users_text_stays_text(client, rows):
    rows[:] = [Score("=1+1", -3, None), Score("<b>Bo</b>", 0, None)]
    assert [row[:2] for row in exported(client)[1:]] == [["'=1+1", "-3"], ["<b>Bo</b>", "0"]]
    assert "<b>Bo" not in client.get("/scores").text


def test_the_export_keeps_the_pages_other_arguments(client):
    assert 'href="?side=corp&amp;csv=scores"' in client.get("/scores?side=corp").text


def test_an_unknown_table_is_not_found(client):
    assert client.get("/scores?csv=other").status_code == 404


def test_a_long_table_is_drawn_in_part_and_exported_whole(client, rows):
    rows += [Score(f"New {n}", 0, None) for n in range(95)]
    assert client.get("/scores").text.count("data-place") == 20
    assert client.get("/scores?all=scores").text.count("data-place") == 100
    assert len(exported(client)) == 1 + 100
