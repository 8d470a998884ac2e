"""JSON is either refused as too deep, or stored so that it opens again."""

import io
import json
from contextlib import closing

import pytest

from assistant.common.files import MAX_JSON_DEPTH
from assistant.store import Store
from tests.helpers.needs import FIXTURES

DEEP_TABLE = (FIXTURES / "faults/deep-table.json").read_text()
ACCEPT = {"Accept": "application/json"}


def deepened(raw, card_id, depth):
    """The whole is this deep, through one of a card's facts."""
    raw["cards"][card_id]["facts"] = {"a": "FACT"}
    return json.dumps(raw).replace('"FACT"', "[" * (depth - 4) + "]" * (depth - 4))


def upload(site, path, text):
    return site.host.post(path, data={"file": (io.BytesIO(text.encode()), "f")}, headers=ACCEPT)


def collection(depth):
    raw = json.loads((FIXTURES / "format-1/collection.json").read_bytes())
    return deepened(raw, next(iter(raw["cards"])), depth)


def test_a_deep_table_is_refused(site):
    reply = site.judge.post("/api/v1/tables", data=DEEP_TABLE)
    assert (reply.status_code, "nested too deeply" in reply.json["message"]) == (422, True)


@pytest.mark.parametrize("depth", [MAX_JSON_DEPTH + 1, 220, 300, 900, 5000])
def test_so_is_every_other_way_in(site, draft, depth):
    table, table_id = deepened(json.loads(DEEP_TABLE), "c", depth), site.load(draft.lines)
    event = f'{{"type": "rename", "seat": 1, "name": "A", "x": {"[" * depth}{"]" * depth}}}'
    for reply in (
        site.judge.post("/api/v1/tables", data=table),
        site.judge.post(f"/api/v1/tables/{table_id}/events", data=event),
        upload(site, "/tables/import", table),
        upload(site, "/collections/import", collection(depth)),
        upload(site, "/tournaments/import", event),
    ):
        assert (reply.status_code, "nested too deeply" in reply.json["message"]) == (422, True)
    assert list(site.services.store.tables.formats()) == [table_id]


def test_the_deepest_that_is_allowed_opens_again(site, home):
    table = deepened(json.loads(DEEP_TABLE), "c", MAX_JSON_DEPTH)
    table_id = site.judge.post("/api/v1/tables", data=table).json["id"]
    record = site.judge.get(f"/api/v1/tables/{table_id}/record").text
    assert upload(site, "/tables/import", record).status_code == 200
    assert upload(site, "/collections/import", collection(MAX_JSON_DEPTH)).status_code == 200
    assert site.host.get("/collections/1/export.json").status_code == 200
    with closing(Store(home)) as store:
        assert store.tables.get(table_id).header.card("c").title == "C"
        assert store.damage.found() == []
