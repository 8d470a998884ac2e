import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from assistant.games.netrunner import NETRUNNER
from assistant.labels.collection import Collection
from tests.helpers.cards import data_files, tarball
from tests.helpers.drafting import jsonl

PICK = {"type": "pick", "seat": 1, "label": "b1s1c0"}


@pytest.fixture
def url(site, draft):
    return f"/api/v1/tables/{site.load(draft.lines)}"


def test_a_record_replays_to_the_view_that_the_server_gives(site, draft, tableside, tmp_path):
    draft.plays(1, 2)
    draft.undo(10)
    table_id = site.load(draft.lines)
    url = f"/api/v1/tables/{table_id}"
    listed = site.public.get("/api/v1/tables").json
    assert listed == {"tables": [{"id": table_id, "format": "netrunner-draft"}]}
    (record := tmp_path / "record.jsonl").write_bytes(site.judge.get(f"{url}/record").data)
    assert [json.loads(line) for line in record.read_text().splitlines()[1:]] == draft.lines[1:]
    viewers = {"judge": site.judge, "public": site.public, "seat:2": site.seat(table_id, 2)}
    for name, viewer in viewers.items():
        assert json.loads(tableside("replay", record, "--as", name).stdout) == viewer.get(url).json


def test_a_repeated_key_stores_nothing_even_in_a_race(site, url):
    def send(_):
        headers = {
            "Idempotency-Key": "once",
            "Authorization": site.judge.environ_base["HTTP_AUTHORIZATION"],
        }
        reply = site.visitor().post(f"{url}/events", json=PICK, headers=headers)
        return reply.status_code, reply.json["event"]

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(send, range(12))) == {(201, 9)}
    assert len(site.judge.get(f"{url}/record").text.splitlines()) == 10


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (PICK | {"seat": 5}, "no seat 5"),
        (PICK | {"seat": 0}, "seat"),
        (PICK | {"seat": True}, "seat"),
        (PICK | {"label": 10000000000000008}, "label"),
        (PICK | {"before": 99}, "no event 99"),
        ({"type": "pick", "seat": 1}, "label"),
        ({"type": "pack", "labels": ["a"], "booster": 9}, "no booster 9"),
        ({"type": "void", "event": 9}, "no event 9"),
        ({"type": ["pick"]}, "type"),
        ([PICK], "object"),
        ("{", "not valid JSON"),
        ('{"type": "pick", "seat": 1, "label": "\\ud800"}', "half of a character"),
        ('{"type": "pick", "seat": 1e999, "label": "a"}', "huge number"),
        pytest.param("[" * 100_000, "nested", id="deep"),
    ],
)
def test_a_malformed_event_is_refused_with_its_cause(site, url, body, cause):
    before = site.judge.get(f"{url}/record").data
    reply = site.judge.post(
        f"{url}/events", data=body if isinstance(body, str) else json.dumps(body)
    )
    assert (reply.status_code, cause in reply.json["message"]) == (422, True)
    assert site.judge.get(f"{url}/record").data == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "chess"}, "unknown format"),
        ({"seats": []}, "seats"),
        ({"settings": {"sides": ["corp", "corp"]}}, "sides"),
        ({"settings": {"pack_sise": 9}}, "pack_sise"),
        ({"version": 2}, "newer"),
    ],
)
def test_a_malformed_table_is_refused(site, draft, change, cause):
    reply = site.judge.post("/api/v1/tables", json=draft.lines[0] | change)
    assert (reply.status_code, cause in reply.json["message"]) == (422, True)


def test_labels_of_a_stored_collection_need_no_map(site):
    store = site.services.store
    cube = Collection.named("Cube", "netrunner").holding(store.cards.catalog(NETRUNNER).demo[1:3])
    store.collections.add(cube)
    line = {"type": "table", "format": "netrunner-draft", "seats": list("ABCD")}
    table_id = site.load([line, PICK | {"label": cube.labels[0].payload}])
    url = f"/api/v1/tables/{table_id}"
    assert site.judge.get(url).json["seats"][0]["pool"] == ["demo_orbital_car_park"]
    exported = json.loads(site.judge.get(f"{url}/record").text.splitlines()[0])
    # The whole cube, or the titles offered for typing would be the list of picks.
    assert exported["labels"] == {label.payload: label.card for label in cube.labels}


def test_a_card_update_does_not_change_an_old_table(site, draft):
    def install(title):
        site.services.store.cards.import_archive(NETRUNNER, tarball(data_files([title])), "", max)

    install("Beacon")
    table_id = site.load([draft.lines[0] | {"labels": {"b1s1c0": "beacon"}}, PICK])
    install("BEACON!")
    assert "picked Beacon<" in site.judge.get(f"/tables/{table_id}/judge").text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_replay_takes_several_records_however_they_were_saved(tableside, draft, tmp_path, encoding):
    draft.send(type="pick", seat=1, label="spare")
    (tmp_path / "a").write_text(jsonl(draft.lines))
    (tmp_path / "b").write_bytes(jsonl(draft.lines).replace("\n", "\r\n\r\n").encode(encoding))
    first, second = tableside("replay", tmp_path / "a", tmp_path / "b").stdout.splitlines()
    assert (first, json.loads(first)["pass_order"]) == (second, "violated")


def test_replay_names_the_file_the_line_and_the_cause(tableside, draft, tmp_path):
    (record := tmp_path / "bad.jsonl").write_text(jsonl([*draft.lines, PICK | {"seat": 9}]))
    assert "bad.jsonl, line 10: there is no seat 9" in tableside("replay", record, status=2).stderr
    record.write_text(jsonl(draft.lines))
    assert "no seat 7" in tableside("replay", record, "--as", "seat:7", status=2).stderr
