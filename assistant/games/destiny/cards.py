"""What is printed on a Destiny card."""

import re

from assistant.cards.catalog import Card
from assistant.common.words import normalise

CHARACTER, PLOT, BATTLEFIELD = "character", "plot", "battlefield"
TYPES = (CHARACTER, PLOT, BATTLEFIELD, "upgrade", "downgrade", "support", "event")
GRAY, NEUTRAL, HERO, VILLAIN = "gray", "neutral", "hero", "villain"
RARE, LEGENDARY = "R", "L"


def name(card: Card) -> str:
    """Without its subtitle. Cards of one name are copies of each other."""
    return str(card.facts.get("name", card.title))


def full_name(card: Card) -> str:
    return ", ".join(filter(None, (name(card), card.facts.get("subtitle"))))


def is_named(card: Card, *names: str) -> bool:
    return normalise(name(card)) in map(normalise, names)


def printing(card: Card) -> str:
    """Such as "Awakenings #10"."""
    return f"{card.facts['set_name']} #{card.facts['position']}" if "set_name" in card.facts else ""


def first_printing(card: Card) -> str:
    return str(card.facts.get("reprint_of") or card.id)


def colour(card: Card) -> str:
    return str(card.facts.get("faction_code", GRAY))


def affiliation(card: Card) -> str:
    return str(card.facts.get("affiliation_code", NEUTRAL))


def has_subtype(card: Card, *subtypes: str) -> bool:
    return any(subtype in card.facts.get("subtypes", ()) for subtype in subtypes)


def is_unique(card: Card) -> bool:
    return bool(card.facts.get("is_unique"))


def has_die(card: Card) -> bool:
    return bool(card.facts.get("has_die"))


def is_rare_or_legendary(card: Card) -> bool:
    return card.facts.get("rarity_code") in (RARE, LEGENDARY)


def goes_in_the_deck(card: Card) -> bool:
    return card.type not in (CHARACTER, PLOT, BATTLEFIELD)


def point_values(card: Card, balanced: str | None = None) -> list[int]:
    """With one die, and then as elite: "10/13". Some plots print none."""
    points = balanced or card.facts.get("points") or ""
    return [int(value) for value in re.findall(r"-?\d+", points)] or [0]


def can_be_elite(card: Card) -> bool:
    return len(point_values(card)) > 1


def is_counted_in_dice(card: Card) -> bool:
    """In a list. The count of any other card is its copies."""
    return can_be_elite(card) if card.type == PLOT else card.type == CHARACTER and is_unique(card)


def text(card: Card) -> str:
    return re.sub(r"<[^>]*>", "", card.facts.get("text") or "")


def sort_key(card: Card) -> tuple[int, str]:
    """The team first."""
    return TYPES.index(card.type) if card.type in TYPES else len(TYPES), normalise(card.title)
