import csv
import io
import json

import openpyxl
import pytest

from assistant.common.errors import InputError
from assistant.decks.lists import read_list, read_lists
from assistant.games.netrunner import NETRUNNER
from tests.helpers.deck_cards import SAMPLE, catalog
from tests.helpers.needs import FIXTURES

CATALOG = catalog()
WHOLE = SAMPLE["identity"], SAMPLE["list"]
FILES = [
    "nrdb_download.txt",
    "nrdb_plaintext.txt",
    "nrdb_markdown.md",
    "nrdb_bbcode.txt",
    "nrdb_octgn.o8d",
    "nrdb_api_v2_decklist.json",
    "jinteki_with_metadata.txt",
    "cobra_deck.csv",
]


def sample(name):
    return (FIXTURES / "lists" / name).read_bytes()


def lists(data):
    data = data.encode() if isinstance(data, str) else data
    return read_lists(data, "list", CATALOG, NETRUNNER.list_words)


def in_words(listed):
    assert listed.problems == []
    deck = listed.as_deck()
    titles = {CATALOG.card(card).title: copies for card, copies in deck.cards.items()}
    return deck.identity and CATALOG.card(deck.identity).title, titles


def deck(data):
    (listed,) = lists(data)
    return in_words(listed)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    "resave", [str, str.upper, lambda text: text.replace("ā", "a").replace(" ", "\u00a0")]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_every_format_gives_the_same_deck(name, resave, encoding):
    text = sample(name).decode("utf-8-sig")
    machine_made = name.endswith(("json", "o8d"))
    assert deck((text if machine_made else resave(text)).encode(encoding)) == WHOLE


def test_a_jinteki_list_has_no_identity():
    assert deck(sample("nrdb_jinteki.txt")) == (None, SAMPLE["list"])


@pytest.mark.parametrize(
    "name", ["Sprint", "Sprint 2", "2 fast", "Factory", "3 cheers (v2)", "Hedge Fund's revenge"]
)
def test_a_deck_may_be_called_anything(name):
    assert deck(sample("nrdb_plaintext.txt").replace(b"Night Shift Audit", name.encode())) == WHOLE


def test_headings_may_be_sets_even_one_that_shares_a_cards_name():
    text = "Factory\n\nSprint (4)\n3x Tithe\n1x Sprint\n\nSome New Set (2)\n2x Wall"
    assert deck(text) == ("Factory", {"Tithe": 3, "Sprint": 1, "Wall": 2})


@pytest.mark.parametrize(
    "first", ["Identity: Factory", "ID: factory", "1 Factory", ";; identity: Factory\nFactory"]
)
def test_ways_to_give_the_identity(first):
    assert deck(f"{first}\n3 Tithe") == ("Factory", {"Tithe": 3})


def test_a_link_carries_the_card_when_its_title_is_translated():
    text = "* 2x [Diezmo](https://netrunnerdb.com/es/card/30073) _(System Gateway)_"
    assert deck(text) == (None, {"Tithe": 2})


def test_a_mistyped_identity_is_never_taken_for_the_lists_name():
    (listed,) = lists("Haas-Bioroid: Precison Design\n\nOperation (3)\n3x Tithe")
    assert 'Did you mean "Haas-Bioroid: Precision Design"?' in listed.problems[0]


def test_a_list_that_is_shorter_than_it_says_is_noted():
    (listed,) = lists(sample("cobra_deck.csv").replace(b'2,"Tithe",', b",,"))
    assert listed.notes == ["The list says that it has 49 cards, but has 47."]


def side_by_side():
    first = list(csv.reader(io.StringIO(sample("cobra_deck.csv").decode("utf-8-sig"))))
    second = [
        ["Player", "Player B"],
        ["Deck", "Short"],
        [],
        *first[3:4],
        ["45", "Tinkerer", "15"],
        [],
    ]
    second += [first[6], ["3", "Worm", "9"], [], ["3", "Totals", "9"]]
    second += [[]] * (len(first) - len(second))
    return [[*(a + [""] * 4)[:4], *b] for a, b in zip(first, second, strict=True)]


@pytest.mark.parametrize("saved_as", [",", ";", "\t", "xlsx"])
def test_cobras_decks_side_by_side(saved_as):
    if saved_as == "xlsx":
        book, file = openpyxl.Workbook(), io.BytesIO()
        for row in side_by_side():
            book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
        book.save(file)
    else:
        csv.writer(file := io.StringIO(), delimiter=saved_as).writerows(side_by_side())
    first, second = lists(file.getvalue())
    assert (first.player, first.name, in_words(first)) == ("Player A", "Night Shift Audit", WHOLE)
    assert (second.player, in_words(second)) == ("Player B", ("Tinkerer", {"Worm": 3}))


def test_our_json_keeps_an_identity_among_the_cards():
    text = json.dumps({"identity": "factory", "cards": {"factory": 1, "wall": 2}})
    assert deck(text) == ("Factory", {"Factory": 1, "Wall": 2})


@pytest.mark.parametrize("site", NETRUNNER.pool_exports)
def test_exported_decks_read_back_unchanged(site):
    cards = lists(sample("cobra_deck.csv"))[0].as_deck().copies(CATALOG)
    assert deck(NETRUNNER.pool_exports[site]("Deck of Sprint, Corp", cards)) == WHOLE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"success": false}', "no such deck"),
        ("Qty,Name\n#N/A,Wall\n1,Tithe", '"#N/A" is not a number'),
        ("1 Tithe\n#REF! Wall", "line 2"),
        ('{"cards": {"99999": 1}}', '"99999"'),
        ('{"cards": {"wall": 1.5}}', "not a number of copies"),
        ('{"identity": "wall", "cards": {}}', "not an identity"),
        ('{"cards": [1]}', "expected a deck"),
        ('<?xml version="1.0"?><deck><card', "not valid XML"),
        ('<!DOCTYPE d [<!ENTITY a "b">]><deck/>', "not an OCTGN deck"),
    ],
)
def test_unusable_documents_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_list(text.encode(), "list", CATALOG, NETRUNNER.list_words)


def test_a_list_pasted_from_a_chat_with_its_code_fence():
    assert deck(b"```json\n" + sample("nrdb_api_v2_decklist.json") + b"\n```\n") == WHOLE


@pytest.mark.parametrize(
    "text",
    [
        "Factory\nTithe (System Gateway) x3\nSprint (System Gateway) 2x",
        "Factory\nTithe (SG) 3\nSprint (SG) 41\nSprint (SG) 41",
        "Card,#\nFactory,1\nTithe,3\nSprint,2",
        "Anzahl;Name\n1;Factory\n3;Tithe\n2;Sprint",
        "Tithe x3\nFactory\n1 Sprint\n1 Sprint",
        "Identity,Factory\nQty,Card,Qty,Card\n3,Tithe,2,Sprint",
        "1. Factory\n2. 3x Tithe\n3. Sprint\n4. Sprint",
        "#,Card\n1,Factory\n2,Tithe\n3,Tithe\n4,Tithe\n5,Sprint\n6,Sprint",
        "Name: Bo\nDate: today\nID: Factory\nICE - 3\n3 Tithe\n"
        "Operations: 2\n2 Sprint\nInfluence: 0/15",
    ],
)
def test_lists_as_people_type_them(text):
    assert deck(text) == ("Factory", {"Tithe": 3, "Sprint": 2})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Card,Playset\nTithe,3\nSprint,2", 'does "Playset" count the copies'),
        (
            "Identity: Factory\n3 Tithe\nIdentity: Tinkerer\n3 Worm",
            "line 3 names a second identity",
        ),
    ],
)
def test_what_could_be_read_two_ways_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_list(text.encode(), "list", CATALOG, NETRUNNER.list_words)


def test_a_workbook_keeps_every_deck_of_a_large_event():
    book = openpyxl.Workbook()
    for row in side_by_side():
        book.active.append((row[:4] or [""] * 4) * 120)
    book.save(file := io.BytesIO())
    assert [in_words(listed) for listed in lists(file.getvalue())] == [WHOLE] * 120
