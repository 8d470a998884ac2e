"""The set-up form has the likeliest cubes ticked."""

import re

import pytest

from assistant.labels.payloads import short_number
from tests.helpers.tournaments import Desk

CORP, RUNNER = "Velvet Rope", "Found Wallet"
CUBES = {
    "Corp cube": {"list": f"160 {CORP}"},
    "Runner cube": {"list": f"160 {RUNNER}"},
    "Old cube": {"list": f"320 {CORP}\n320 {RUNNER}"},
    "New cube": {"list": f"160 {CORP}\n160 {RUNNER}"},
    "A deck": {"list": f"45 {CORP}"},
    "Starters": {"list": f"2 {CORP}\n2 {RUNNER}", "seats": 4},
}


@pytest.mark.parametrize(
    ("made", "ticked"),
    [
        (
            ["Corp cube", "Runner cube", "Starters", "A deck"],
            {"Corp cube", "Runner cube", "Starters"},
        ),
        (["Old cube", "New cube"], {"New cube"}),
        (["A deck"], {"A deck"}),
    ],
)
def test_each_side_has_one_cube_ticked(site, made, ticked):
    for name in made:
        reply = site.host.post(
            "/collections", data={"name": name, "game": "netrunner"} | CUBES[name]
        )
        assert reply.status_code == 200, reply.text
    for page in (site.host.get("/tables/new").text, Desk(site).page("/pods")):
        assert (
            set(re.findall(r'name="collection" value="\d+" checked><span>([^<]+)', page)) == ticked
        )


def test_cubes_that_may_share_a_table_share_no_typed_number(site):
    """Left to chance, these would share about ten."""
    for name in "ABCDE":
        form = {"name": name, "game": "netrunner", "list": f"500 {CORP}\n500 {RUNNER}"}
        assert site.host.post("/collections", data=form).status_code == 200
    assert len(set(map(short_number, site.services.store.collections.payloads()))) == 5000
