"""What users stored with format 1 must open in every release."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import NullPool, create_engine
from sqlmodel import SQLModel

from assistant.common.errors import StorageError
from assistant.games.netrunner import NETRUNNER
from assistant.labels.collection import read_collection
from assistant.recording.notes import CameraNotes
from assistant.rules.audience import JUDGE, PUBLIC
from assistant.store import Store
from assistant.table.records import read_record
from assistant.tournament.standings import standings
from tests.helpers.needs import FIXTURES

SAMPLES = FIXTURES / "format-1"


def run_sql(home, script):
    with closing(sqlite3.connect(home / "tableside.db")) as database:
        database.executescript(script)


def open_samples(home, *additions):
    shutil.copytree(SAMPLES / "cards", home / "cards")
    for name in ("tableside.sql", *additions):
        run_sql(home, (SAMPLES / name).read_text(encoding="utf-8"))
    return closing(Store(home))


@pytest.fixture
def store(home):
    with open_samples(home) as opened:
        yield opened


@pytest.fixture
def noted(home):
    with open_samples(home, "notes.sql") as opened:
        yield opened


def test_the_table_opens_from_the_database_and_from_its_record(store):
    (table_id,) = store.tables.formats()
    view = store.tables.get(table_id).view(PUBLIC)
    assert [(seat["name"], len(seat["pool"])) for seat in view["seats"]] == [
        ("A", 3),
        ("B", 3),
        ("C", 3),
        ("Dee", 3),
    ]
    assert (view["pass_order"], view["published"], len(view["missing"])) == ("verified", True, 1)
    assert read_record((SAMPLES / "record.jsonl").read_bytes(), "record").view(PUBLIC) == view


def test_the_collection_opens_from_the_database_and_from_its_file(store):
    cube = store.collections.named("Sample cube")
    assert (len(cube.labels), cube.as_list()) == (
        13,
        "4 Velvet Rope\n4 Tōrō Lantern\n4 Weather Patent\n",
    )
    assert read_collection((SAMPLES / "collection.json").read_bytes(), "collection") == cube
    assert store.collections.named("Sample starters").seats == 4


def test_deck_checks_cameras_and_card_data_open(store):
    (check,) = store.decks.checks.all().values()
    assert (check.result.judge, check.result.verdict, check.result.legal) == (
        "Head judge",
        "incomplete",
        False,
    )
    assert [event.name for event in store.decks.events.all().values()] == ["Sample draft"]
    assert sum(bool(deck_list.deck.cards) for deck_list in store.decks.lists.all().values()) == 1
    assert store.cameras.all()["camera:Sample"].seat == 2
    assert store.cards.catalog(NETRUNNER).printed_as("00001").title == "Beacon"


def test_the_migrations_build_what_the_models_describe(home):
    Store(home).close()
    with create_engine(
        f"sqlite:///{home / 'tableside.db'}", poolclass=NullPool
    ).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []


def test_a_newer_or_damaged_database_is_refused_untouched(home):
    Store(home).close()
    run_sql(home, "UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(StorageError, match="newer Tableside"):
        Store(home)
    (home / "tableside.db").write_bytes(damaged := b"not a database" * 100)
    with pytest.raises(StorageError, match="damaged"):
        Store(home)
    assert (home / "tableside.db").read_bytes() == damaged


def test_every_other_kind_of_table_opens_with_its_tournament_zones_and_stream_settings(home):
    home.mkdir()
    run_sql(home, (SAMPLES / "games.sql").read_text(encoding="utf-8"))
    with closing(Store(home)) as store:
        ids = {name: key for key, name in reversed(store.tables.formats().items())}
        views = {name: store.tables.get(key).view(JUDGE) for name, key in ids.items()}
        (tournament,) = store.tournaments.all().values()
        assert store.streams.broadcast().featured == ids["netrunner-game"]
        assert store.streams.feed(ids["netrunner-game"]).swapped
        assert store.zones.find("camera:Sample").zones["middle"][2] == (0.5, 0.2)
        assert len(store.collections.blanks().payloads) == 2
    assert [view["findings"] for view in views.values()] == [[]] * 5
    game, counters = views["netrunner-game"], ("clicks", "credits", "points", "hand")
    assert [game["corp"][counter] for counter in counters] == [0, 10, 1, 4]
    assert [game["runner"][counter] for counter in counters] == [3, 3, 2, 3]
    assert [len(seat["pool"]) for seat in views["rift-draft"]["seats"]] == [40, 40]
    assert [seat["picks"] for seat in views["destiny-draft"]["seats"]] == [1, 1, 1]
    assert views["destiny-sealed"]["seats"][0]["pool"] == ["01001"]
    first = views["runoff"]["corps"]["meridian_freight"]["servers"][0]
    assert (len(first["ice"]), len(first["property"])) == (1, 1)
    assert [standing.points for standing in standings(tournament)] == [3, 3, 0, 0]
    assert tournament.rounds[1].clock.is_running


def test_a_table_stays_put_away_and_a_camera_keeps_its_counted_labels(noted):
    store = noted
    (table_id,) = store.tables.formats()
    assert (store.tables.put_away(), store.tables.in_use()) == ({table_id}, {})
    notes = CameraNotes(store, "camera:Sample")
    assert (notes.counted_at(table_id), notes.frame) == ({"10000000000000008": 1}, 7)


def test_a_deck_list_still_knows_the_labels_that_were_made_for_it(noted):
    store = noted
    event_id, deck_list = store.decks.lists.get("9c04b1d2")
    assert store.decks.events.get(event_id)[1].name == "Open"
    assert store.collections.get(deck_list.collection_id).name == "Sample cube"


def test_a_rift_move_that_corrects_the_cameras_guess_opens():
    view = read_record((SAMPLES / "rift-corrected.jsonl").read_bytes(), "record").view(JUDGE)
    assert view["seats"][0]["vetoed"] == ["card_p7c1"]
    assert "card_p7c1" not in view["seats"][0]["pool"]
