"""Card data is dated by what it holds, and a verdict says when that may be too old."""

import datetime
import io
import json
from dataclasses import replace

import pytest

from assistant.games.destiny import DESTINY
from assistant.games.netrunner import NETRUNNER
from tests.helpers import deck_cards, destiny
from tests.helpers.cards import tarball
from tests.helpers.decks import DECK
from tests.helpers.needs import shared
from tests.helpers.publishing import publishing
from tests.web.decks.test_station import text
from web.care import health

TODAY = datetime.date.today()
# As the successor's API writes cards: no sets beside them, nulls, and objects for subtypes.
LATER_CARDS = [
    card
    | {"set_name": "Olden Days", "subtypes": [{"code": s, "name": s} for s in card["subtypes"]]}
    for card in destiny.PUBLISHED
] + [
    {
        "code": "22007",
        "name": "Newcomer",
        "subtitle": None,
        "type_code": "character",
        "set_code": "NEW",
        "set_name": "New Dawn",
        "position": 7,
        "faction_code": "red",
        "affiliation_code": "hero",
        "subtypes": None,
        "deck_limit": None,
        "is_unique": True,
        "points": "11/14",
        "text": "You can include <b>intel</b> in your deck.",
    }
]
FORMATS = [{"code": "STD", "name": "Standard", "data": {"balance": {"22007": "12/16"}}}]


def copied_today(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture
def old_data(tableside, tmp_path):
    """Its newest list starts on 2025-01-01."""
    folder = copied_today(tmp_path / "data", deck_cards.data_files())
    return tableside("cards", "import", "netrunner", folder)


@pytest.fixture
def verdict(tableside):
    def check(*options, format_id="netrunner-standard", source=DECK, status=0):
        command = ("deck", "check", source, "--format", format_id, "--json", *options)
        return json.loads(tableside(*command, status=status).stdout)

    return check


def warnings(answer):
    return [f["code"] for f in answer["findings"] if f["severity"] == "warning"]


def test_a_fresh_copy_of_old_data_is_dated_by_its_contents(old_data, verdict, site):
    assert "Card data of 2025-01-01" in verdict("--on=2021-01-01")["rules"]
    assert "newer lists may exist" in old_data.stderr
    page = text(site.host.get("/cards"))
    assert "as of 2025-01-01" in page and "newer lists may exist" in page


def test_the_check_up_notes_old_data_and_advises_only_what_can_help(
    old_data, tableside, home, tmp_path
):
    tableside("cards", "import", "destiny", copied_today(tmp_path / "swd", destiny.data_files()))
    checks = {check.subject: check for check in health.storage(home)}
    old, ended = (checks[f"{game.title} cards"] for game in (NETRUNNER, DESTINY))
    assert old.state == ended.state == "note"
    assert "newer lists may exist" in old.finding and "cards update" in old.cure
    assert "ends in July 2021" in ended.finding and DESTINY.successor_url in ended.cure


def test_data_that_an_earlier_release_dated_by_its_files_is_dated_again(old_data, services, home):
    stored = json.loads((home / "cards/netrunner.json").read_bytes())
    earlier = {"format": 1, "date": str(TODAY), "data": stored["data"]}
    (home / "cards/netrunner.json").write_text(json.dumps(earlier))
    assert services.store.cards.catalog(NETRUNNER).date == "2025-01-01"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--on=2025-03-02"], []),
        (["--on=2025-03-03"], ["stale-data"]),
        (["--on=2025-03-03", "--list=standard_2025"], ["stale-data"]),
        (["--on=2025-03-03", "--list=standard_2021"], []),
    ],
)
def test_past_60_days_a_ban_list_verdict_says_so(old_data, verdict, tmp_path, options, expected):
    (deck := tmp_path / "deck.txt").write_text("Dreamer\n45 Padding")
    answer = verdict(*options, source=deck)
    assert (answer["legal"], warnings(answer)) == (True, expected)
    assert not verdict("--on=2030-01-01", format_id="netrunner", source=deck)["findings"]


def test_the_events_page_warns_once_and_a_saved_check_keeps_the_warning(old_data, site):
    form = {"format": "netrunner-standard", "on": "2025-06-01"}
    event = site.host.post("/decks", data=form).json["go_to"]
    for player in "AB":
        site.host.post(f"{event}/lists", data={"list": "Dreamer\n45 Padding", "player": player})
    assert text(site.host.get(event)).count("newer lists may exist") == 1
    key = next(iter(site.services.store.decks.lists.all()))
    check = site.host.post(f"/checks/of/{key}").json["go_to"]
    site.host.post(f"{check}/finish", data={"judge": "J"})
    assert "newer lists may exist" in text(site.host.get(check))


def test_only_the_publishers_own_address_makes_old_contents_current(services):
    with publishing({"/a": tarball(deck_cards.data_files()), "/mirror": "/a"}) as (address, _):
        game, cards = replace(NETRUNNER, data_url=f"{address}/a"), services.store.cards
        assert cards.update(game, lambda *_: None, f"{address}/mirror").date == "2025-01-01"
        catalog = cards.update(game, lambda *_: None)
    assert catalog.date == str(TODAY)
    assert not game.out_of_date(catalog, TODAY + datetime.timedelta(60))
    assert game.out_of_date(catalog, TODAY + datetime.timedelta(61)).code == "stale-data"


def test_destinys_data_says_that_it_has_ended(tableside, site, tmp_path):
    folder = copied_today(tmp_path / "data", destiny.data_files())
    assert "ends in July 2021" in tableside("cards", "import", "destiny", folder).stderr
    assert "Download the later sets" in text(site.host.get("/cards"))
    (deck := tmp_path / "deck.txt").write_text("2x Newcomer (New Dawn #7)")
    said = tableside("deck", "check", deck, "--format=destiny", status=2).stderr
    assert "ends in July 2021" in said and DESTINY.successor_url in said


@pytest.mark.parametrize("name", ["cards.json", "download", "db.example.txt"])
def test_the_successors_cards_are_imported(tableside, verdict, tmp_path, services, name):
    (tmp_path / name).write_text(json.dumps(LATER_CARDS))
    assert "2021" not in tableside("cards", "import", "destiny", tmp_path / name).stderr
    (deck := tmp_path / "deck.txt").write_text("2x Newcomer (New Dawn #7)\n1x Pilot")
    answer = verdict(format_id="destiny", source=deck, status=1)
    assert (answer["points"], warnings(answer)) == (24, ["unchecked-text"])
    assert "Undated" in answer["rules"]
    assert services.store.cards.catalog(DESTINY).card("01003").facts["subtypes"] == ["spectre"]


def test_the_successors_cards_and_balance_lists_keep_each_other(site, verdict, tmp_path):
    def bring(value):
        upload = {"file": (io.BytesIO(json.dumps(value).encode()), "saved.json")}
        return site.host.post("/cards/destiny/import", data=upload).status_code

    assert [bring(FORMATS), bring(LATER_CARDS), bring(FORMATS), bring(LATER_CARDS)] == [
        422,
        200,
        200,
        200,
    ]
    (deck := tmp_path / "deck.txt").write_text("2x Newcomer")
    assert verdict("--list=STD", format_id="destiny", source=deck, status=1)["points"] == 16


def test_one_later_set_is_added_to_the_cards_that_were_here(tableside, services, tmp_path):
    tableside("cards", "import", "destiny", copied_today(tmp_path / "swd", destiny.data_files()))
    (tmp_path / "NEW.json").write_text(json.dumps(LATER_CARDS[-1:]))
    tableside("cards", "import", "destiny", tmp_path / "NEW.json")
    catalog = services.store.cards.catalog(DESTINY)
    assert catalog.find("Newcomer") and catalog.find("Knight (First Light #2)")
    assert not catalog.ended


def test_an_update_never_goes_back_from_the_successors_cards(services):
    pages = {"/old": tarball(destiny.data_files()), "/cards/": json.dumps(LATER_CARDS).encode()}
    with publishing(pages) as (address, _):
        game = replace(DESTINY, data_url=f"{address}/old", successor_url=f"{address}/cards/")
        urls = (None, game.successor_url, None)
        first, _, last = (services.store.cards.update(game, lambda *_: None, url) for url in urls)
    assert first.ended and not first.find("Newcomer")
    assert last.find("Newcomer") and last.date == str(TODAY) and not last.ended


def test_the_published_data_has_the_dates_of_its_newest_list_and_set(services):
    for game, newest in ((NETRUNNER, "2026-08-01"), (DESTINY, "2021-06-11")):
        catalog = services.store.cards.import_path(
            game, shared(f"cards/{game.id}"), lambda *_: None
        )
        assert catalog.date == min(newest, str(TODAY))
