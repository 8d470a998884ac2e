"""Whatever happens to a file, reading it gives a result or a clear refusal, and never a crash."""

import io
import json
import os
import random
from contextlib import suppress
from importlib.resources import files
from pathlib import PurePosixPath

import cv2
import numpy as np
import openpyxl
import pytest

from assistant.cards.sources import archive_files
from assistant.common.errors import InputError
from assistant.decks.lists import read_lists
from assistant.games.netrunner.tournament.importing import read_results
from assistant.games.registry import GAMES
from assistant.labels.collection import read_collection
from assistant.rules.audience import JUDGE, PUBLIC
from assistant.table.records import read_record
from assistant.tournament.consent import apply_consent
from assistant.tournament.standings import standings
from scanner.capture.pictures import PictureError, decode_picture
from tests.helpers import cards, deck_cards, destiny, runoff
from tests.helpers.drafting import Drafting, jsonl
from tests.helpers.needs import FIXTURES
from tests.helpers.playing import Playing
from tests.helpers.rifting import Rifting
from tests.helpers.tournaments import Evening

ROUNDS = int(os.environ.get("TABLESIDE_MANGLINGS", "60"))
ODD_VALUES = (None, True, -1, 0, 1, 2, 10**12, 1.5, "", "x", "ū" * 500, [], [None], {}, {"a": []})
ODD_BYTES = (b"\0", b"\xff", b'"', b",", b"\n", b"\r", b"{", b"[", b"<", b"-", b"9" * 30, b"\t")


def mangled_bytes(data, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 1, 5, 60, len(data)])
        data = data[:start] + rng.choice([b"", data[start:end] * 2, *ODD_BYTES]) + data[end:]
    return data


def mangled_value(value, rng):
    """One part, at any depth, is removed, repeated or replaced."""
    if not value or not isinstance(value, dict | list) or rng.random() < 0.08:
        return rng.choice(ODD_VALUES)
    copy = value.copy()
    key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if (chance := rng.random()) < 0.08:
        del copy[key]
    elif chance < 0.16 and isinstance(copy, list):
        copy.insert(rng.randrange(len(copy)), copy[key])
    else:
        copy[key] = mangled_value(copy[key], rng)
    return copy


def mangled(data, rng):
    with suppress(ValueError):
        if rng.random() < 0.75:
            return json.dumps(mangled_value(json.loads(data), rng)).encode()
    return mangled_bytes(data, rng)


def survives(read, data, rounds=ROUNDS):
    read(data)
    for seed in range(rounds):
        with suppress(InputError, PictureError):
            read(mangled(data, random.Random(seed)))


def catalog_of(game, named_files):
    data = game.read_data((PurePosixPath(name), content) for name, content in named_files.items())
    return game.catalog({"data": data, "date": "2026-01-01"})


def workbook():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (("Count", "Name"), (3, "Velvet Rope"), (2, "Night Heron")):
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


NO_LISTS = ("awkward_names", "expected_deck")
LISTS = {p.name: p.read_bytes() for p in (FIXTURES / "lists").iterdir() if p.stem not in NO_LISTS}


@pytest.mark.parametrize("name", [*sorted(LISTS), "xlsx"])
def test_lists(name):
    game = GAMES["netrunner"]
    catalog = catalog_of(game, deck_cards.data_files())
    survives(
        lambda data: read_lists(data, "f", catalog, game.list_words),
        LISTS.get(name) or workbook(),
    )


def test_a_destiny_list():
    game, deck = GAMES["destiny"], destiny.deck_of()
    (write,) = game.pool_exports.values()
    text = write("Deck", deck.copies(destiny.CATALOG)).encode()
    survives(lambda data: read_lists(data, "f", destiny.CATALOG, game.list_words), text)


def records():
    draft, rivals, rift = Drafting(), destiny.RivalsDrafting(), Rifting()
    game, heist = Playing(), runoff.Playing()
    draft.plays(2)
    rivals.plays(1)
    rift.drafts_main()
    rift.drafts_extra()
    game.corp.plays("Long Lunch")
    game.corp.rezzes("Vending Empire", "remote1")
    game.corp.scores("Pop-Up Embassy")
    heist.corps_pass()
    return {each.lines[0]["format"]: each.lines for each in (draft, rivals, rift, game, heist)}


@pytest.mark.parametrize(("name", "lines"), records().items(), ids=lambda x: str(x)[:16])
def test_records(name, lines):
    for seed in range(2 * ROUNDS):
        rng, changed = random.Random(seed), json.loads(json.dumps(lines))
        line = rng.choice([0, rng.randrange(len(lines))])
        changed[line] = mangled_value(changed[line], rng)
        with suppress(InputError):
            table = read_record(jsonl(changed).encode(), "f")
            assert json.dumps([table.view(JUDGE), table.view(PUBLIC), table.log(JUDGE)])
            assert table.state.stage


def test_a_collection():
    survives(
        lambda data: read_collection(data, "f"),
        (FIXTURES / "format-1/collection.json").read_bytes(),
    )


@pytest.mark.parametrize(
    "path", sorted((FIXTURES / "tournaments").glob("*.json")), ids=lambda p: p.stem
)
def test_results(path):
    survives(lambda data: standings(read_results(data, "f")), path.read_bytes(), 3 * ROUNDS)


def test_streaming_consent():
    data = (FIXTURES / "tournaments/cobra_streaming.csv").read_bytes()
    survives(lambda data: apply_consent(Evening("single", 4).event, data, "f"), data)


@pytest.mark.parametrize(
    ("game_id", "named_files"),
    [
        ("netrunner", cards.data_files({"Beacon"})),
        ("destiny", destiny.data_files()),
        ("rift", {"cards.csv": (files("assistant.games.rift") / "demo_cards.csv").read_bytes()}),
    ],
    ids=["netrunner", "destiny", "rift"],
)
def test_card_data(services, game_id, named_files):
    game, store = GAMES[game_id], services.store.cards
    for name, content in named_files.items():

        def load(data, name=name):
            store.import_archive(
                game, cards.tarball(named_files | {name: data}), "f", lambda *_: None
            )

        survives(load, content, ROUNDS // 2)


def test_an_archive():
    packed = cards.tarball(cards.data_files())
    survives(lambda data: list(archive_files(data, lambda _: True, lambda *_: None)), packed)


@pytest.mark.filterwarnings("ignore::UserWarning:PIL")  # its remarks on what it then refuses
@pytest.mark.parametrize("kind", [".jpg", ".png", ".webp", ".bmp", ".tif"])
def test_pictures(kind):
    picture = np.random.default_rng(1).integers(0, 255, (12, 16, 3), np.uint8)
    survives(decode_picture, cv2.imencode(kind, picture)[1].tobytes())


@pytest.mark.parametrize(
    "text", ["count,name\n" + "1," * 2_000_001, "<deck>" + "<a>" * 2_000_001], ids=["csv", "xml"]
)
def test_a_list_of_millions_of_parts_is_refused_before_it_is_taken_apart(text):
    with pytest.raises(InputError, match="more than 2,000,000 cells or tags"):
        read_lists(text.encode(), "f", GAMES["netrunner"].catalog(None), frozenset())


def test_a_picture_with_too_many_pixels_is_refused(monkeypatch):
    monkeypatch.setattr("scanner.capture.pictures.MAX_PIXELS", 99)
    with pytest.raises(PictureError, match="too many pixels"):
        decode_picture(cv2.imencode(".png", np.zeros((10, 10), np.uint8))[1].tobytes())


def test_results_with_too_many_players_are_refused():
    with pytest.raises(InputError, match="limit is 2,000 players"):
        read_results(json.dumps({"players": [{"id": n} for n in range(2001)]}).encode(), "f")
