import io
import unicodedata
from itertools import product

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.common.errors import InputError
from assistant.decks.lists import read_list
from assistant.games.netrunner import NETRUNNER
from tests.helpers.cards import AWKWARD, CUBE, catalog
from tests.helpers.needs import FIXTURES

CATALOG = catalog()


def read(data, cards=CATALOG):
    data = data.encode() if isinstance(data, str) else data
    return read_list(data, "list", cards, NETRUNNER.list_words)


def titles(data):
    return {CATALOG.by_id[card].title: copies for card, copies in read(data).counts.items()}


def problems(data):
    with pytest.raises(InputError) as caught:
        read(data)
    return caught.value.problems


@pytest.mark.parametrize("name", ["cube_counted.txt", "cube_cubecobra.txt", "cube_cubecobra.csv"])
def test_each_cube_layout_gives_the_same_cards(name):
    assert titles((FIXTURES / "lists" / name).read_bytes()) == CUBE


@pytest.mark.parametrize("case", AWKWARD, ids=lambda case: case["line"])
def test_awkward_names(case):
    assert titles(case["line"]) == {case["title"]: case["quantity"]}


@pytest.mark.parametrize(
    "line",
    [
        "3 Hedge Fund",
        "3x Hedge Fund",
        "3 x hedge fund",
        "3× HEDGE FUND",
        "x3 Hedge Fund",
        "3\tHedge\u00a0Fund ",
        "3,Hedge Fund",
        "3;Hedge Fund;;",
        "Hedge Fund x3",
        "Hedge Fund 3",
        "Hedge Fund,3",
        "Hedge Fund (3)",
        "Hedge Fund (x3)",
        "- 3 Hedge Fund (First Set) 75",
        "2 Hedge Fund\n\nHedge Fund",
        "My cube\n\nOperation (3)\n3 Hedge Fund\n3 cards",
        "Cube of the year\nQty;Card Name\n3,0;Hedge Fund\n;\nTotal;3",
        "sep=;\nname;count\nHedge Fund;3",
    ],
)
def test_ways_to_write_three_copies(line):
    assert titles(line) == {"Hedge Fund": 3}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Beacon 2", {"Beacon 2": 1}),
        ("Beacon, 2", {"Beacon": 2}),
        ("Beacon x2", {"Beacon": 2}),
        ("3 Beacon 2", {"Beacon 2": 3}),
        ("3 Xylem", {"Xylem": 3}),
        ("3 x Ylem", {"Ylem": 3}),
        ("3x Ylem", {"Ylem": 3}),
        ("15 Minutes x2", {"15 Minutes": 2}),
    ],
)
def test_counts_are_told_from_titles(line, expected):
    assert titles(line) == expected


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
def test_a_rare_encoding_is_refused_with_its_cure(encoding):
    with pytest.raises(InputError, match="save it again as UTF-8"):
        titles("2 Déjà Vu".encode(encoding))


def test_half_of_a_character_is_named():
    with pytest.raises(InputError, match="line 2 has a byte that is not UTF-16"):
        titles("1 Brân 1.0\n2 Déjà Vu".encode("utf-16")[:-1])


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [
        *product(["utf-8", "utf-8-sig", "utf-16"], ["\n", "\r\n", "\r"]),
        *product(["cp1252"], ["\n", "\r\n"]),
        ("mac_roman", "\r"),  # Excel's "CSV (Macintosh)"
    ],
)
def test_any_encoding_and_line_end(encoding, newline):
    text = newline.join(["2 Déjà Vu", "1 Brân 1.0", "1 The Maker’s Eye"])
    assert titles(text.encode(encoding)) == {"Déjà Vu": 2, "Brân 1.0": 1, "The Maker’s Eye": 1}


def test_decomposed_accents():
    assert titles(unicodedata.normalize("NFD", "Déjà Vu")) == {"Déjà Vu": 1}


def test_a_workbook_with_a_sheet_for_each_side_and_one_of_notes():
    book = openpyxl.Workbook()
    for row in (["Our cube"], [], ["Title", "Copies"], ["Hedge Fund", 3.0]):
        book.active.append(row)
    book.create_sheet("Runner").append([2, "Sure Gamble"])
    book.create_sheet("Notes").append(["Bring sleeves"])
    totals = book.create_sheet("Totals")
    for row in (["Type", "Count"], ["operation", 3]):
        totals.append(row)
    book.save(saved := io.BytesIO())
    assert titles(saved.getvalue()) == {"Hedge Fund": 3, "Sure Gamble": 2}
    assert "Skipped sheet 4, which lists no cards." in read(saved.getvalue()).notes
    assert "Skipped sheet 3, which lists no cards." in read(saved.getvalue()).notes


def test_every_bad_line_is_reported_together_with_suggestions():
    assert problems("Hedge Fnud\n1 Sure Gamble\n2 Sure Gambol\n1.5 Déjà Vu\n-1 Şifr\n1 Qqq") == (
        'list, line 1: no card is called "Hedge Fnud". Did you mean "Hedge Fund"?',
        'list, line 3: no card is called "Sure Gambol". Did you mean "Sure Gamble"?',
        'list, line 4: "1.5" is not a number of copies (0 to 999)',
        'list, line 5: "-1" is not a number of copies (0 to 999)',
        'list, line 6: no card is called "Qqq".',
    )


def test_what_is_left_out_on_purpose_is_said():
    assert read("My cube\n1 Hedge Fund\n# maybeboard\nPalisade").notes == [
        'Line 4: left out "Palisade", which is not in the main list.',
        'Line 1: took "My cube" as the list\'s name.',
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no cards"),
        (b"%PDF-1.7", "a PDF"),
        (b"PK\x03\x04 broken", "not a readable xlsx"),
        (b"\x01\x00\x02\x03\x04\x05\x06", "not a text file"),
        (b"999 Hedge Fund\n" * 21, "the limit is 20,000"),
        (b"x" * 5000, "too long"),
    ],
)
def test_unusable_files_name_the_cause(data, cause):
    assert cause in problems(data)[0]


def test_real_titles_without_card_data_say_how_to_get_it():
    with pytest.raises(InputError, match="tableside cards update"):
        read("3 Hedge Fund", NETRUNNER.catalog(None))


@pytest.mark.parametrize("site", NETRUNNER.pool_exports)
def test_exported_pools_read_back_unchanged(site):
    pool = [*CATALOG.demo[1:20], *CATALOG.downloaded, CATALOG.demo[3]]
    text = NETRUNNER.pool_exports[site]("Pool of Blue (seat 2)", pool)
    assert sorted(read(text).counts.elements()) == sorted(card.id for card in pool)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.binary() | st.text('013x ,;"\t\n()#-Beacon name').map(str.encode))
def test_any_bytes_give_cards_or_an_explanation(data):
    try:
        assert read(data).counts.total() > 0
    except InputError as error:
        assert str(error).startswith("list")
