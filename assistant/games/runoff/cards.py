"""What Runoff needs to know about a Netrunner card, and its own invented cards."""

from assistant.cards.catalog import Card
from assistant.cards.demo import demo_id, demo_rows
from assistant.games.netrunner.data.card_data import demo_facts

NEUTRAL = ("neutral_corp", "neutral_runner")
CORP_TYPES = ("ice", "upgrade")
RIG_TYPES = ("resource", "hardware", "program")
UNKNOWN = "unknown"  # the id of a card whose label nobody has told us about
SPELLINGS = {"haas_bioroid": "Haas-Bioroid", "nbn": "NBN"}


def faction_of(card: Card) -> str:
    """Empty without card data."""
    return str(card.facts.get("faction_id") or "")


def faction_name(faction: str) -> str:
    return SPELLINGS.get(faction) or faction.replace("_", " ").title()


def is_character(card: Card) -> bool:
    return card.type == "runner_identity"


def belongs_in_mega_deck(card: Card, runners: list[str]) -> bool:
    if is_character(card):
        return faction_of(card) in runners
    return card.type in RIG_TYPES and faction_of(card) in ("", *runners, *NEUTRAL)


def short_title(card: Card) -> str:
    """A character goes by the part of its title before the colon."""
    return card.title.partition(": ")[0] if is_character(card) else card.title


def demo_set() -> list[Card]:
    """Every copy in a box of invented cards: three Runner factions and four Corps."""
    rows = demo_rows(__package__)
    return [card for row in rows for card in [_demo_card(row)] * int(row["copies"])]


def _demo_card(row: dict[str, str]) -> Card:
    return Card(
        id=demo_id(row["title"].partition(":")[0]),
        title=row["title"],
        side="corp" if row["type"] in CORP_TYPES else "runner",
        type=row["type"],
        facts=demo_facts(row, faction_id=row["faction"]),
    )
