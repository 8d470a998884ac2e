"""The table line's `cubes`."""

import json

from tests.helpers.cube_nights import CORP, RUNNER, Night, add_cube
from tests.helpers.drafting import jsonl

LINE = {"format": "netrunner-draft", "seats": ["A", "B"]}


def record_of(site, table_id):
    text = site.judge.get(f"/api/v1/tables/{table_id}/record").text
    return list(map(json.loads, text.splitlines()))


def test_a_table_with_no_labels_gets_its_cubes_cards_and_no_others(site):
    store = site.services.store
    add_cube(store, "Other", RUNNER)
    cube = store.collections.get(add_cube(store, cards=CORP[:4]))
    store.collections.replace(cube.holding(cube.copies[:3]))
    header = store.tables.get(site.load([LINE | {"cubes": ["Cube"]}])).header
    assert header.listed_cards == sorted(cube.copies[:3], key=lambda card: card.id)


def test_an_unknown_cube_is_refused_by_name(site):
    add_cube(site.services.store)
    reply = site.judge.post("/api/v1/tables", json=LINE | {"cubes": ["Cueb"]})
    assert reply.status_code == 422
    assert 'collection called "Cueb" (stored: Cube)' in reply.json["message"]
    reply = site.judge.post(
        "/api/v1/tables", json={**LINE, "format": "destiny-draft", "cubes": ["Cube"]}
    )
    assert "there is no Star Wars: Destiny collection" in reply.json["message"]
    assert site.services.store.tables.formats() == {}


def test_the_set_up_page_names_its_cubes_but_not_its_starters(site):
    store = site.services.store
    chosen = [add_cube(store), add_cube(store, "Starters", CORP[:1], seats=2)]
    form = {"players": "A\nB", "sides": "corp", "boosters": 1, "pack_size": 2, "collection": chosen}
    table_id = site.host.post("/tables", data=form).json["go_to"].rpartition("/")[2]
    assert record_of(site, table_id)[0]["cubes"] == ["Cube"]


def test_a_record_counts_for_its_own_cube_after_the_name_has_gone_to_another(site):
    store = site.services.store
    first = add_cube(store)
    record = record_of(site, Night(site).whole().id)
    store.collections.rename(first, "Last year's")
    second = add_cube(store)
    site.load(record)
    assert [store.history.sample(key).drafts for key in (first, second)] == [2, 0]


def test_a_record_opens_without_its_cube_and_counts_once_that_is_imported(
    site, tmp_path, tableside
):
    store = site.services.store
    cube = store.collections.get(add_cube(store))
    record = record_of(site, Night(site).whole().id)
    other = cube.model_copy(update={"name": "Theirs", "labels": []}).holding(cube.copies)
    elsewhere = {label.payload: label.card for label in other.labels}
    site.load([record[0] | {"cubes": ["Theirs"], "labels": elsewhere}, *record[1:]])
    assert store.history.sample(store.collections.add(other)).drafts == 1

    path = tmp_path / "record.jsonl"
    path.write_text(jsonl([LINE | {"type": "table", "cubes": ["Nowhere"]}, *record[-1:]]))
    assert json.loads(tableside("replay", path).stdout)["published"]
