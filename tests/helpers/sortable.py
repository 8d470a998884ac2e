"""A live page with one sortable table, whose rows a test may change."""

import csv
import io
from typing import NamedTuple

from flask import Blueprint, current_app

from web.common import sortable
from web.common.live import follow
from web.common.sortable import Column, SortableTable

PAGE = """{% extends "base.html" %}
{% from "sortable.html" import sortable_head, sortable_table %}
{% block head %}{{ sortable_head() }}{% endblock %}
{% block main %}<div class="panel">{{ sortable_table(tables.scores) }}</div>{% endblock %}"""


class Score(NamedTuple):
    name: str
    games: int
    rate: float | None
    pick: float | None = None


COLUMNS = [
    Column("Name", lambda row: row.name, image=lambda _: "/static/icon.svg"),
    Column("Games", lambda row: row.games),
    Column("Rate", lambda row: row.rate, percent=True, enough=lambda row: row.games >= 9),
    Column("Average pick", lambda row: row.pick, decimals=1, low_is_best=True),
    Column("Id", lambda row: row.name.lower(), csv_only=True),
]


def scores():
    return [
        Score("Ada", 0, None),
        Score("Zed", 1, 1.0, 10.0),
        Score("Émile", 100, 0.25, 9.5),
        Score("dana", 9, 2 / 3, 1.25),
        Score("Farah", 2, 0.0, 2.0),
    ]


def blueprint_of(rows):
    blueprint = Blueprint("scores", __name__)

    @blueprint.get("/scores")
    def show():
        follow("scores")
        table = SortableTable("scores", "The scores", COLUMNS, lambda: rows, "Rate", most=20)
        return sortable.page(current_app.jinja_env.from_string(PAGE), [table])

    return blueprint


def exported(browser, path, table):
    """A table's CSV, as a dict for each row."""
    reply = browser.get(path, query_string={"csv": table})
    assert reply.status_code == 200, reply.text
    return list(csv.DictReader(io.StringIO(reply.data.decode("utf-8-sig"))))
