"""Files that were edited by hand, or went through another program."""

import csv
import io
import json
import tarfile
import zipfile
from pathlib import PurePosixPath

import pytest

from assistant.cards.sources import archive_files
from assistant.common.downloads import download
from assistant.common.errors import InputError
from assistant.common.files import csv_text, parse_json
from assistant.decks.deck import Deck, Rules
from assistant.decks.lists import read_lists
from assistant.games.destiny import DESTINY
from assistant.games.netrunner import NETRUNNER
from assistant.table.records import read_record
from tests.helpers import deck_cards
from tests.helpers.needs import FIXTURES

CATALOG = deck_cards.catalog()
PLAN = deck_cards.card("plan", "agenda", "nbn", agenda_points=2, advancement_requirement=3)


def read(text):
    (listed,) = read_lists(text.encode(), "list", CATALOG, NETRUNNER.list_words)
    assert listed.problems == []
    return listed


def published(game, files):
    data = game.read_data((PurePosixPath(n), json.dumps(v).encode()) for n, v in files.items())
    return game.catalog({"data": data, "date": "2026-01-01"})


@pytest.mark.parametrize("order", [(2, 1, 0), (1, 0, 2)])
def test_a_cobra_sheet_with_its_columns_moved_keeps_its_player_and_identity(order):
    text = (FIXTURES / "lists/cobra_deck.csv").read_text("utf-8-sig")
    rows = ([[*row, "", "", ""][n] for n in order] for row in csv.reader(io.StringIO(text)))
    moved = read(csv_text(rows))
    assert (moved.player, moved.name) == ("Player A", "Night Shift Audit")
    assert moved.as_deck() == read(text).as_deck()


def test_an_empty_count_among_others_is_one_copy_and_says_so():
    listed = read("Name,Qty\nWall,3\nPlan,\nOffice,2\n")
    assert listed.counts == {"wall": 3, "plan": 1, "office": 2}
    assert listed.notes == ["Took an empty count as one copy, on line 3."]
    assert read("Name,Type\nWall,ice\nPlan,agenda\n").notes == []


def test_a_table_without_titles_says_which_column_it_lacks():
    with pytest.raises(InputError, match='no column is headed "Name"'):
        read("Qty;Type\n3;ice\n2;agenda\n")


@pytest.mark.parametrize("points", ["2", 2.0])
def test_card_data_with_numbers_written_another_way_keeps_their_value(points):
    catalog = published(NETRUNNER, {"v2/cards/plan.json": PLAN | {"agenda_points": points}})
    assert repr(catalog.card("plan").facts["agenda_points"]) == "2"


@pytest.mark.parametrize(
    "change", [{"agenda_points": "n/a"}, {"card_type_id": " "}, {"side_id": "crop"}]
)
def test_card_data_that_the_rules_would_misread_is_refused_by_file_and_field(change):
    with pytest.raises(InputError, match=f"plan.json: {next(iter(change))}"):
        published(NETRUNNER, {"v2/cards/plan.json": PLAN | change})


def test_card_data_with_capitals_and_spaces_in_its_keywords_gives_the_same_cards():
    clean = deck_cards.card("us", "corp_identity", "haas_bioroid", subtypes=["megacorp"])
    typed = {"card_type_id": "Corp Identity", "side_id": "Corp ", "faction_id": "HAAS_BIOROID"}
    first, second = (
        published(NETRUNNER, {"v2/cards/us.json": card}).card("us")
        for card in (clean, clean | typed | {"subtypes": ["Megacorp"]})
    )
    assert first == second
    assert (second.side, second.is_identity) == ("corp", True)


def test_card_data_with_no_limit_no_fixed_influence_or_an_unnamed_list_still_checks_decks():
    odd = deck_cards.card("odd", "asset", "jinteki", deck_limit=None, influence_cost="X")
    identity = deck_cards.card("us", "corp_identity", "nbn", influence_limit=15)
    files = {"v2/cards/a.json": [odd, identity], "v2/restrictions/a.json": {"id": "winter"}}
    catalog = published(NETRUNNER, files)
    assert catalog.data["restrictions"][0]["name"] == "winter"
    rules = Rules(format="netrunner", on="2026-01-01")
    for copies, is_too_many in ((3, False), (4, True)):
        deck = Deck(identity="us", cards={"odd": copies})
        report = NETRUNNER.decks.check(deck, rules, catalog, None)
        codes = {finding.code for finding in report.findings}
        assert ("copy-limit" in codes, "influence" in codes) == (is_too_many, False)


@pytest.mark.parametrize("sets", [{}, {"card_set_ids": None}, {"card_set_ids": []}])
def test_a_card_pool_without_its_sets_stops_only_the_checks_that_need_it(sets):
    files = {name: json.loads(content) for name, content in deck_cards.data_files().items()}
    catalog = published(NETRUNNER, files | {"v2/card_pools/all.json": {"id": "new", **sets}})
    deck = read("Factory\n3 Wall").as_deck()
    anything, standard = (
        Rules(format=name, on="2026-01-01") for name in ("netrunner", "netrunner-standard")
    )
    check = NETRUNNER.decks.check
    assert check(deck, anything, catalog, None) == check(deck, anything, CATALOG, None)
    with pytest.raises(InputError, match='names no sets for the card pool "new"'):
        check(deck, standard, catalog, None)


def test_a_destiny_card_with_capitals_in_its_keywords_keeps_its_side_and_colour():
    card = {"code": "01001", "name": "A", "type_code": "Event", "set_code": "S", "position": 1}
    card |= {"faction_code": " red", "affiliation_code": "Hero", "subtypes": ["Move"]}
    files = {"sets.json": [{"code": "S", "name": "Set"}], "set/S.json": [card]}
    found = published(DESTINY, files).card("01001")
    facts = [found.facts[key] for key in ("faction_code", "affiliation_code", "subtypes")]
    assert [found.type, *facts] == ["event", "red", "hero", ["move"]]


def test_an_archive_with_impossible_dates_is_still_read():
    zipped, tarred = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr(zipfile.ZipInfo("a.json", (2026, 15, 31, 0, 0, 0)), "{}")
    with tarfile.open(fileobj=tarred, mode="w") as archive:
        member = tarfile.TarInfo("a.json")
        member.size, member.mtime = 2, 10**14
        archive.addfile(member, io.BytesIO(b"{}"))
    for packed in (zipped, tarred):
        found = archive_files(packed.getvalue(), lambda path: True, lambda done, total: None)
        assert [content for _, content in found] == [b"{}"]


def test_a_mistyped_address_is_refused():
    with pytest.raises(InputError, match="no web address"):
        download("http://[127.0.0.1/cards", lambda done, total: None)


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"a": NaN}', "NaN is no number"), ("[" * 5000, "too deeply"), ("1e999", "huge number")],
    ids=["nan", "deep", "huge"],
)
def test_unusable_json_names_its_own_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_json(text)


def test_a_record_that_was_pretty_printed_says_what_a_record_is():
    text = json.dumps([{"type": "table", "format": "netrunner-game"}], indent=1)
    with pytest.raises(InputError, match="one whole JSON object on each line"):
        read_record(text.encode(), "record")


def test_a_formula_behind_a_tab_stays_text():
    assert csv_text([["\t=1+1"]]) == "'\t=1+1\n"
