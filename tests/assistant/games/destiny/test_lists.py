"""Destiny's card data, and its lists in and out."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from assistant.common.errors import InputError
from assistant.decks.lists import read_list, read_lists
from assistant.games.destiny import DESTINY, cards, rivals
from tests.helpers.cards import tarball
from tests.helpers.destiny import CATALOG, DEMO, PUBLISHED, counts, data_files, deck_of
from tests.helpers.needs import shared

EXPORT = """{name}

Hero
Force / General

Sets: From First Light to Second Wind

BATTLEFIELD
-----------
Desert (First Light #30)

PLOT
----
Scheme (First Light #20)

CHARACTER
---------
2x Knight, Old (First Light #2)

UPGRADE
-------
1x 4-Ply Armour (First Light #55)

SUPPORT
-------
2x Freighter (Second Wind #51)
"""


def read(text, catalog=CATALOG):
    return read_list(text.encode(), "list", catalog, DESTINY.list_words).counts


@pytest.mark.parametrize("name", ["My deck", "Pilot", "2 Guard", "5 dice", "Knight / Pilot"])
@pytest.mark.parametrize("underline", ["-", "¯"])
def test_swdestinydbs_text_whatever_the_deck_is_called(name, underline):
    text = re.sub("(?m)^-+$", lambda line: underline * len(line[0]), EXPORT.format(name=name))
    text = text.replace("\n", "\r\n").encode()
    (listed,) = read_lists(text, "list", CATALOG, DESTINY.list_words)
    assert listed.counts == counts("Desert", "Scheme", "2 01002", "01055", "2 09051")
    assert (listed.name, listed.problems) == (name, [])


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Pilot", "01003"),
        ("2 Dodge Aside", "2 01050"),
        ("Dodge Aside (Second Wind) x2", "2 09050"),
        ("Freighter (Second Wind #51) 2", "2 09051"),
        ("2x Frachter (Second Wind #51)", "2 09051"),
        ("4-Ply Armour (First Light #55)", "01055"),
        ("2x SI 51", "2 09051"),
        ("Second Wind #51", "09051"),
        ("7 01005", "7 01005"),
        ("Count,Card\n2,1003", "2 01003"),
    ],
)
def test_ways_to_name_a_card(line, expected):
    assert read(line) == counts(expected)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("2x Freighter", r'several cards are called "Freighter".*Freighter \(Second Wind #51\)'),
        ("Knight", r"Knight, Young \(First Light #1\)"),
        ("1x Pilot (First Light #4)", 'First Light #4 is "Tyrant", not "Pilot"'),
        ("2x Pilto", 'Did you mean "Pilot"'),
    ],
)
def test_no_card_is_guessed(line, cause):
    with pytest.raises(InputError, match=f"line 1: .*{cause}"):
        read(line)


def round_trip(catalog):
    everything = [*catalog.by_id.values()]
    text = DESTINY.pool_exports["swdestinydb"]("Everything", everything * 2)
    assert read(text, catalog) == dict.fromkeys(catalog.by_id, 2)
    assert (
        read("\n".join(card.title for card in everything), catalog).keys() == catalog.by_id.keys()
    )


def test_every_card_comes_back_from_its_export_and_from_its_title():
    round_trip(CATALOG)


def test_the_published_cards_and_a_real_export(tableside, services):
    assert "2034 cards" in tableside("cards", "import", "destiny", shared("cards/destiny")).stdout
    catalog, sample = services.store.cards.catalog(DESTINY), shared("formats/swdestinydb.txt")
    round_trip(catalog)
    answer = json.loads(tableside("deck", "check", sample, "--format", "destiny", "--json").stdout)
    assert (answer["legal"], answer["points"], answer["size"]) == (True, 29, 30)
    copies = [catalog.card(card) for card, n in answer["cards"].items() for _ in range(n)]
    written = DESTINY.pool_exports["swdestinydb"]("Sample Sith", copies)
    assert written.splitlines() == sample.read_text().rstrip().splitlines()


@pytest.mark.parametrize("cube", [[], list(DEMO.values())])
def test_the_rivals_set_has_4_characters_14_deck_cards_and_2_battlefields(cube):
    starter = [CATALOG.card(card) for card in read(rivals.starter_list(cube)).elements()]
    kinds = ["deck" if cards.goes_in_the_deck(card) else card.type for card in starter]
    assert kinds == ["character"] * 4 + ["deck"] * 14 + ["battlefield"] * 2


def test_update_downloads_the_cards(tableside):
    archive = tarball(data_files() | {"translations/de/set/all.json": b"[{}]"})

    class Publisher(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(archive)

    with HTTPServer(("127.0.0.1", 0), Publisher) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/HEAD.tar.gz"
        result = tableside("cards", "update", "destiny", "--url", url)
    assert f"{len(PUBLISHED)} cards" in result.stdout


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"set/all.json": b'[{"code": "01001"}]'}, "all.json: entry 1: name"),
        ({"set/all.json": b"{}"}, "expected a JSON list"),
        ({"set/all.json": b"[]"}, "no Destiny cards"),
    ],
)
def test_bad_card_data_is_refused_with_its_place(tableside, tmp_path, files, cause):
    (tmp_path / "bad.tgz").write_bytes(tarball(data_files() | files))
    assert cause in tableside("cards", "import", "destiny", tmp_path / "bad.tgz", status=2).stderr


@pytest.mark.parametrize("format_id", ["destiny-draft", "destiny-sealed"])
def test_a_deck_is_built_from_the_pool_and_the_20_cards_of_the_set(tableside, tmp_path, format_id):
    (tmp_path / "data.tgz").write_bytes(tarball(data_files()))
    tableside("cards", "import", "destiny", tmp_path / "data.tgz")
    from_the_set = [f"Rival Card {letter}" for letter in "ABCDEFGHIJKLMN"]
    deck = deck_of(
        "2 Pilot", "Rival Novice", "6 Swarm", *from_the_set, size=20, battlefield="06019"
    )
    (tmp_path / "deck.json").write_text(json.dumps({"cards": deck.cards}))

    def check(pool, status):
        (tmp_path / "pool.txt").write_text(pool)
        arguments = "--format", format_id, "--pool", tmp_path / "pool.txt", "--json"
        result = tableside("deck", "check", tmp_path / "deck.json", *arguments, status=status)
        return json.loads(result.stdout)

    answer = check("2 Pilot\n6 Swarm", status=0)
    assert (answer["identity"], answer["points"], answer["findings"]) == (None, 25, [])
    assert [f["code"] for f in check("1 Pilot\n6 Swarm", status=1)["findings"]] == ["not-in-pool"]
