"""The published Netrunner cards, and whole games played with them."""

import json
import re
import runpy
from functools import cache
from pathlib import PurePosixPath

from assistant.common.words import normalise
from assistant.games.netrunner import NETRUNNER
from assistant.games.netrunner.draft import STARTER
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


def covered():
    """Today's Standard and Startup, the three starting boxes, the cubes and the draft starter."""

    def read(path):
        return json.loads(shared(f"cards/netrunner/v2/{path}.json").read_bytes())

    sets = {"system_gateway", "system_update_2021", "core_set"}
    for name in ("standard", "startup"):
        newest = max(read(f"formats/{name}")["snapshots"], key=lambda one: one["date_start"])
        pool = next(p for p in read(f"card_pools/{name}") if p["id"] == newest["card_pool_id"])
        sets |= set(pool["card_set_ids"])
    ids = {printing["card_id"] for name in sets for printing in read(f"printings/{name}")}
    lists = [*(file.read_text("utf-8") for file in shared("cubes").iterdir()), *STARTER.values()]
    titles = {normalise(re.sub(r"^\d+x? ", "", x)) for listed in lists for x in listed.splitlines()}
    return [card for card in cards().values() if card.id in ids or normalise(card.title) in titles]
