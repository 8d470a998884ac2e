"""What Runoff needs to know about a Netrunner card, and its own invented cards."""

import csv
import io
from importlib.resources import files
from typing import Any

from assistant.cards.catalog import Card
from assistant.common.words import normalise

NEUTRAL = ("neutral_corp", "neutral_runner")
CORP_TYPES = ("ice", "upgrade")
RIG_TYPES = ("resource", "hardware", "program")
UNKNOWN = "unknown"  # the id of a card whose label nobody has told us about
SPELLINGS = {"haas_bioroid": "Haas-Bioroid", "nbn": "NBN"}
DEMO_NUMBERS = ("strength", "memory_cost")


def faction_of(card: Card) -> str:
    """Empty without card data."""
    return str(card.facts.get("faction_id") or "")


def faction_name(faction: str) -> str:
    return SPELLINGS.get(faction) or faction.replace("_", " ").title()


def is_character(card: Card) -> bool:
    return card.type == "runner_identity"


def short_title(card: Card) -> str:
    """A character goes by the part of its title before the colon."""
    return card.title.partition(": ")[0] if is_character(card) else card.title


def demo_set() -> list[Card]:
    """Every copy in a box of invented cards: three Runner factions and four Corps."""
    text = (files(__package__) / "demo_cards.csv").read_text(encoding="utf-8")
    rows = csv.DictReader(io.StringIO(text))
    return [card for row in rows for card in [_demo_card(row)] * int(row["copies"])]


def _demo_card(row: dict[str, str]) -> Card:
    facts: dict[str, Any] = {key: int(row[key]) for key in DEMO_NUMBERS if row[key]}
    facts |= {
        "demo": True,
        "faction_id": row["faction"],
        "is_unique": row["unique"] == "yes",
        "subtypes": row["subtypes"].split(),
        "text": row["text"],
    }
    return Card(
        id="demo_" + "_".join(map(normalise, row["title"].partition(":")[0].split())),
        title=row["title"],
        side="corp" if row["type"] in CORP_TYPES else "runner",
        type=row["type"],
        facts=facts,
    )
