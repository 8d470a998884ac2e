"""Cards from a spreadsheet, and the deck composition."""

import io
import json

import openpyxl
import pytest

from assistant.games.rift import RIFT
from assistant.games.rift.card_set import of_faction
from tests.helpers.needs import shared

ROWS = [
    ["id", "title", "faction", "deck", "type"],
    ["imp", "Naïve Imp, Junior", "unaligned", "main", "creature"],
    ["well", "Café Well", "sea_folk", "extra", "monument"],
]
CLEAN = "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in ROWS)
DEMO = RIFT.catalog(None).demo


def workbook():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes"])
    for sheet in [book.create_sheet()]:
        for row in ROWS:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.fixture
def imports(tableside, services, tmp_path):
    def run(data, name="cards.csv", status=0):
        (tmp_path / name).write_bytes(data)
        result = tableside("cards", "import", "rift", tmp_path / name, status=status)
        return result.stderr if status else services.store.cards.catalog(RIFT).downloaded

    return run


SAVED_AS = {
    "semicolons.csv": CLEAN.replace('","', '";"').replace("\n", "\r\n").encode("cp1252"),
    "mac.csv": CLEAN.replace("\n", "\r").encode("mac_roman"),
    "unicode.txt": "\n".join(map("\t".join, ROWS)).encode("utf-16"),
    "titled": f"My cards,,\n\n{CLEAN},,,,\nTotal,2,,,\n".encode("utf-8-sig"),
    "by hand.CSV": 'Deck,Card Name,Type,Faction,ID\nMain deck,"Naïve Imp, Junior",Creature,Neutral,'
    "imp\n EXTRA ,Café  Well,Monument,Sea Folk,well".encode(),
    "book.xlsx": workbook(),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_however_it_was_saved_the_cards_are_the_same(imports, name):
    clean = imports(CLEAN.encode())
    assert [(card.id, card.title, card.facts["faction"]) for card in clean] == [
        ("imp", "Naïve Imp, Junior", "unaligned"),
        ("well", "Café Well", "sea_folk"),
    ]
    assert imports(SAVED_AS[name], name) == clean


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("title,faction\nImp,fey", 'no column "deck"'),
        ("title,faction,deck\nImp,fey,side", 'line 2: the deck of "Imp" is "side"'),
        ("title,faction,deck\nImp,,main", 'line 2: "Imp" has no faction'),
        ("title,faction,deck\nImp,#N/A,main", "spreadsheet error"),
        ("title,faction,deck\nImp,a,main\nImp,b,main", 'line 3: "imp" is another card on line 2'),
        ("title,faction,deck\n", "no cards under the header"),
        ("", 'no column "title"'),
    ],
)
def test_a_bad_sheet_names_its_fault_and_leaves_the_old_cards(imports, services, text, cause):
    before = imports(CLEAN.encode())
    assert cause in imports(text.encode(), status=2)
    assert services.store.cards.catalog(RIFT).downloaded == before


def test_there_is_no_download(tableside):
    assert "cards import rift" in tableside("cards", "update", "rift", status=2).stderr


def test_the_published_index_makes_five_piles_of_nine(tableside, site):
    assert "144 cards" in tableside("cards", "import", "rift", shared("cards/rift.csv")).stdout
    page = site.host.post("/rift/new", data={"box": "none"}).json["go_to"]
    assert "5 equal piles of 9" in site.host.get(page).text


def ids(faction, deck, number=None):
    return [card.id for card in of_faction(DEMO, faction, deck)][:number]


LEGAL = ids("tidefolk", None) + ids("unaligned", "main", 15) + ids("unaligned", "extra", 3)


@pytest.fixture
def check(tableside, tmp_path):
    def run(cards, *options, status=1):
        deck = {"cards": {card: cards.count(card) for card in cards}}
        (tmp_path / "deck.json").write_text(json.dumps(deck))
        command = "deck", "check", tmp_path / "deck.json", "--format=rift", "--json", *options
        return json.loads(tableside(*command, status=status).stdout)

    return run


def codes(answer):
    return [finding["code"] for finding in answer["findings"]]


def test_a_main_deck_of_thirty_and_an_extra_deck_of_ten(check):
    answer = check(LEGAL, status=0)
    assert (answer["size"], answer["main"], answer["extra"], answer["findings"]) == (40, 30, 10, [])


@pytest.mark.parametrize("deck", ["main", "extra"])
@pytest.mark.parametrize("faction", ["tidefolk", "unaligned"])
def test_each_of_the_four_parts_has_its_number(check, faction, deck):
    assert codes(check([x for x in LEGAL if x != ids(faction, deck)[0]])) == ["deck-size"]


def test_an_unaligned_card_does_not_stand_in_for_a_faction_card(check):
    assert codes(check([*LEGAL[1:], ids("unaligned", "main")[-1]])) == ["deck-size"] * 2


def test_the_faction_cards_are_of_one_faction(check):
    assert codes(check([*LEGAL[1:], *ids("cinderkin", "main", 1)])) == ["wrong-side"]


def test_a_second_copy_needs_a_second_set(check):
    doubled = [*LEGAL[:-1], LEGAL[-2]]
    assert codes(check(doubled)) == ["copy-limit"]
    assert check(doubled, "--set=sets=2", status=0)["legal"]


def test_the_composition_can_be_tweaked(check):
    assert check(LEGAL[:-1], "--set=extra_unaligned=2", status=0)["extra"] == 9


def test_a_drafted_deck_keeps_to_its_pool_and_has_the_faction_cards_anyway(check, tmp_path):
    pool = tmp_path / "pool.txt"
    pool.write_text("\n".join(LEGAL[22:]))
    assert check(LEGAL, "--pool", pool, status=0)["legal"]
    swapped = [*LEGAL[:-1], ids("unaligned", "extra")[-1]]
    assert codes(check(swapped, "--pool", pool)) == ["not-in-pool"]
