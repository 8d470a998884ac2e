"""What a Netrunner cube's balance is made of."""

from assistant.cards.catalog import Card
from assistant.rules.balance import COST, TYPE, Aspect, in_words, printed_number

FACTIONS = {
    "haas_bioroid": "Haas-Bioroid",
    "nbn": "NBN",
    "neutral_corp": "Neutral",
    "neutral_runner": "Neutral",
    "sunny_lebeau": "Sunny Lebeau",
    "weyland_consortium": "Weyland",
}


def _faction(card: Card) -> str | None:
    faction = str(card.facts.get("faction_id", ""))
    return FACTIONS.get(faction) or in_words(faction)


BALANCE = (
    Aspect("Faction", _faction),
    TYPE,
    COST,
    Aspect("Agenda points", printed_number("agenda_points"), adds_up=True),
)
