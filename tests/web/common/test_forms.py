"""How a page's fields become a form's model."""

from typing import Annotated

import pytest
from flask import Flask

from assistant.common.errors import InputError
from web.common.forms import NOT_EMPTY, Amount, Day, Form, Given, Whole, Yes


class Sample(Form):
    name: str = "nobody"
    seats: Whole = 4
    packs: Annotated[Whole | None, NOT_EMPTY] = None
    shift: Amount = 0
    day: Day | None = None
    shuffle: Given = False
    on: Yes = False
    cube: list[Whole]
    wins: dict[Whole, Whole]


def sent(query="", prefix="", **fields):
    with Flask(__name__).test_request_context(f"/?{query}", method="POST", data=fields):
        return Sample.sent(prefix).model_dump(exclude_defaults=True)


def test_fields_come_from_the_form_and_the_address():
    fields = {"shift": "-1,5", "shuffle": "", "cube": ["3", "1"], "wins-2": "5", "wins-3": ""}
    assert sent("seats=6&on=yes", **fields) == {
        "seats": 6,
        "shift": -1.5,
        "shuffle": True,
        "on": True,
        "cube": [3, 1],
        "wins": {2: 5},
    }


def test_an_empty_number_takes_its_default_but_empty_text_stays_empty():
    assert sent(name="", seats=" ", day="", on="no") == {"name": "", "cube": [], "wins": {}}


def test_a_prefix_picks_one_group_of_fields():
    assert sent(prefix="left_", left_name="Ann", name="Bo")["name"] == "Ann"


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"seats": "four"}, 'seats: "four" is not a usable number'),
        ({"seats": "2.5"}, "seats: 2.5 is not a whole number"),
        ({"seats": "-1"}, "seats: -1 is not a whole number"),
        ({"shift": "nan"}, 'shift: "nan" is not a usable number'),
        ({"shift": "1e9"}, 'shift: "1e9" is not a usable number'),
        ({"packs": ""}, 'packs: "" is not a usable number'),
        ({"day": "31/12"}, "day: write the date as year-month-day"),
    ],
)
def test_a_bad_field_is_refused_by_name(fields, problem):
    with pytest.raises(InputError) as refusal:
        sent(**fields)
    assert refusal.value.problems == (problem,)


def test_a_sealed_table_with_no_number_of_packs_does_not_become_a_draft(site):
    reply = site.host.post("/destiny/tables", data={"players": "A\nB", "packs": ""})
    assert (reply.status_code, site.services.store.tables.formats()) == (422, {})
