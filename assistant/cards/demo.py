"""Reading the invented cards that each game ships in its `demo_cards.csv`."""

import csv
from importlib.resources import files

from assistant.common.words import normalise


def demo_rows(package: str) -> list[dict[str, str]]:
    with (files(package) / "demo_cards.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def demo_id(name: str) -> str:
    return "demo_" + "_".join(map(normalise, name.split()))
