"""Card data of our own, in the published shape. Only the awkward titles are real."""

import io
import json
import tarfile
from pathlib import PurePosixPath

from assistant.common.words import normalise
from assistant.games.netrunner import NETRUNNER
from tests.helpers.needs import FIXTURES

AWKWARD = json.loads((FIXTURES / "lists/awkward_names.json").read_bytes())
CUBE = {
    "Hedge Fund": 3,
    "Offworld Office": 2,
    "Brân 1.0": 1,
    "15 Minutes": 1,
    "Tomorrowʼs Headline": 1,
    "Sure Gamble": 3,
    "Another Day, Another Paycheck": 1,
    "“Pretty” Mary da Silva": 1,
    "Masterwork (v37)": 1,
    "R&D Interface": 2,
}
TITLES = {*CUBE, *(case["title"] for case in AWKWARD), "Beacon", "Beacon 2", "Xylem", "Ylem"}


def data_files(titles=TITLES):
    cards = [
        {"id": normalise(title), "title": title, "side_id": "corp", "card_type_id": "asset"}
        for title in titles
    ]
    files = {f"v2/cards/{card['id']}.json": card for card in cards}
    files["v2/card_sets.json"] = [{"id": "first", "name": "First Set"}]
    files["v2/printings/first.json"] = [
        {"id": f"{n:05}", "card_id": card["id"]} for n, card in enumerate(cards, 1)
    ]
    return {name: json.dumps(value).encode() for name, value in files.items()}


def tarball(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(f"cards-HEAD/{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def catalog():
    data = NETRUNNER.read_data((PurePosixPath(n), c) for n, c in data_files().items())
    return NETRUNNER.catalog({"data": data, "date": "2026-01-01"})
