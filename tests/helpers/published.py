"""The published Netrunner cards, and whole games played with them."""

import json
import runpy
from functools import cache
from pathlib import PurePosixPath

from assistant.games.netrunner import NETRUNNER
from tests.helpers.needs import shared


@cache
def cards():
    """By id."""
    files = sorted(shared("cards/netrunner/v2/cards").glob("*.json"))
    named = ((PurePosixPath("v2/cards", file.name), file.read_bytes()) for file in files)
    catalog = NETRUNNER.catalog({"data": NETRUNNER.read_data(named), "date": "2026-01-01"})
    return {card.id: card for card in catalog.downloaded}


def whole_games():
    """Each one's record, with the winner that its source gives."""
    record = runpy.run_path(shared("games/to_record.py"))["record"]
    for file in sorted(shared("games").glob("*.jsonl")):
        lines = file.read_text(encoding="utf-8").splitlines()
        line, *events = record(lines, forced=True)[0]
        yield [line | {"cards": cards()}, *events], json.loads(lines[-1])
