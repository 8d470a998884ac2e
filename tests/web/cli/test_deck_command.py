import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.helpers.deck_cards import SAMPLE
from tests.helpers.decks import DECK, LabelledDeck
from tests.helpers.needs import FIXTURES, shared


@pytest.fixture
def labelled(tableside, tmp_path):
    return LabelledDeck(lambda *arguments: tableside(*arguments).stdout, tmp_path)


@pytest.fixture
def check(tableside):
    def run(source, *options, status=0, format_id="netrunner"):
        result = tableside(
            "deck", "check", source, "--format", format_id, "--json", *options, status=status
        )
        return result.stderr if status == 2 else json.loads(result.stdout)

    return run


def test_one_1080p_frame_of_a_metre_of_table_gives_each_verdict(labelled, check):
    assert len(labelled.whole) == 50
    hedge_fund, sprint = {"sample_30075": 1}, {"sample_30041": 1}
    for labels, status, expected in (
        (labelled.whole, 0, ("matches", {}, {})),
        (labelled.short, 3, ("incomplete", hedge_fund, {})),
        (labelled.swapped, 1, ("differs", hedge_fund, sprint)),
    ):
        answer = check(DECK, "--photo", labelled.photo(labels), status=status)
        assert (answer["match"], answer["missing"], answer["extra"]) == expected
        assert (answer["legal"], answer["size"], answer["findings"]) == (True, 49, [])


def test_overlapping_photos_add_up_and_foreign_codes_are_skipped(labelled, check):
    first = labelled.photo([*labelled.whole[:30], "12345678901234569"])
    assert (
        check(DECK, "--photo", first, "--photo", labelled.photo(labelled.whole[20:]))["match"]
        == "matches"
    )


def test_the_json_answer_is_itself_a_list(labelled, check, tmp_path):
    answer = check(DECK)
    assert (answer["agenda_points"], answer["influence"]) == (
        SAMPLE["agenda_points"],
        SAMPLE["influence"],
    )
    (tmp_path / "answer.json").write_text(json.dumps(answer))
    assert check(tmp_path / "answer.json") == answer


def test_a_list_with_no_identity_asks_for_it(labelled, check):
    source = FIXTURES / "lists/nrdb_jinteki.txt"
    assert "--identity" in check(source, status=2)
    assert check(source, "--identity", SAMPLE["identity"])["legal"]


def test_a_pool_has_the_starter_added(labelled, check, tmp_path):
    (pool := tmp_path / "pool.txt").write_text("25 Wall")
    (deck := tmp_path / "deck.txt").write_text("5 Priority Requisition\n2 PAD Campaign\n25 Wall")
    answer = check(deck, "--pool", pool, format_id="netrunner-draft")
    assert (answer["identity"], answer["findings"]) == ("the_shadow_pulling_the_strings", [])
    deck.write_text("5 Priority Requisition\n3 PAD Campaign\n25 Wall")
    (finding,) = check(deck, "--pool", pool, format_id="netrunner-draft", status=1)["findings"]
    assert (finding["code"], finding["advice"]) == ("not-in-pool", "Remove 1 Pad Campaign.")


class DeckSite(BaseHTTPRequestHandler):
    def do_GET(self):
        found = self.path in ("/api/2.0/public/decklist/12ab-34", "/api/2.0/public/deck/77")
        self.send_response(200)
        self.end_headers()
        deck = (FIXTURES / "lists/nrdb_api_v2_decklist.json").read_bytes()
        self.wfile.write(deck if found else b'{"success": false}')

    def log_message(self, *_):
        pass


def test_a_netrunnerdb_link(labelled, check, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), DeckSite) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("TABLESIDE_NETRUNNERDB", f"http://127.0.0.1:{server.server_port}")
        try:
            for path in ("en/decklist/12ab-34/night-shift-audit", "de/deck/view/77"):
                assert check(f"https://netrunnerdb.com/{path}")["size"] == 49
            assert "no such deck" in check("https://netrunnerdb.com/en/decklist/1", status=2)
        finally:
            server.shutdown()


def test_unusable_input_exits_2(labelled, check):
    assert "unknown format" in check(DECK, format_id="modern", status=2)
    assert "cobra_deck.csv" in check(DECK, "--photo", DECK, status=2)
    assert "no draft format" in check(DECK, "--pool", DECK, status=2)


def test_published_and_validator_decks_get_their_verdicts(tableside, tmp_path):
    tableside("cards", "import", "netrunner", shared("cards/netrunner"))
    cases = [json.loads(line) for line in shared("decks/netrunner.jsonl").read_bytes().splitlines()]
    (tmp_path / "all.json").write_text(json.dumps(cases))
    printed = tableside(
        "deck", "check", tmp_path / "all.json", "--format=netrunner", "--json", status=1
    )
    for case, answer in zip(cases, map(json.loads, printed.stdout.splitlines()), strict=True):
        assert answer["legal"] == case["legal"], case["name"]
        assert {finding["code"] for finding in answer["findings"]} >= set(case["faults"]), case[
            "name"
        ]
    assert len(cases) == 53


def test_the_sample_deck_on_the_published_cards(tableside, check):
    tableside("cards", "import", "netrunner", shared("cards/netrunner"))
    answer = check(FIXTURES / "lists/nrdb_download.txt")
    assert (answer["size"], answer["agenda_points"], answer["influence"]) == (49, 20, 15)
    assert (
        "Ban List 23.09" in check(DECK, "--on=2023-10-01", format_id="netrunner-standard")["rules"]
    )
