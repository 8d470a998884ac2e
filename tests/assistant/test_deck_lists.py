import csv
import io
import json

import openpyxl
import pytest

from assistant.decks.lists import read_list, read_lists
from assistant.errors import InputError
from assistant.netrunner import NETRUNNER
from tests.deck_cards import SAMPLE, catalog
from tests.needs import FIXTURES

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
    return read_lists(data, "list", CATALOG, NETRUNNER.list_headings)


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
    "name", ["Sprint", "2 fast", "Factory", "3 cheers (v2)", "Hedge Fund's revenge"]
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
        read_list(text.encode(), "list", CATALOG, NETRUNNER.list_headings)


def test_a_list_pasted_from_a_chat_with_its_code_fence():
    assert deck(b"```json\n" + sample("nrdb_api_v2_decklist.json") + b"\n```\n") == WHOLE
