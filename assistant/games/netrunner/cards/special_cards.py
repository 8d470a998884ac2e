"""The few irregular cards that change clicks, agenda points or the start of a game."""

import re

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.effects import CORP, RUNNER, number, text

CLICKS_EACH_TURN = {
    "director_haas": {CORP: 1},
    "mandatory_upgrades": {CORP: 1},
    "rachel_beckman": {RUNNER: 1},
    "basilar_synthgland_2kvj": {RUNNER: 1},
    "akshara_sareen": {CORP: 1, RUNNER: 1},
    "victoria_jenkins": {RUNNER: -1},
}
WORTH_WHEN_STOLEN = {
    "global_food_initiative": -1,
    "let_them_dream": -1,
    "evidence_collection_4": -1,
    "merger": 1,
}
BEALE, MEGAPRIX, MARKET_RESEARCH = "project_beale", "megaprix_qualifier", "market_research"
WORTH_ONE_MORE_WITH_A_COUNTER = (MEGAPRIX, MARKET_RESEARCH, "domestic_sleepers")
VACHERON, VACHERON_COUNTERS = "project_vacheron", 4
HARMONY, ISSUAQ = "harmony_medtech_biomedical_pioneer", "issuaq_adaptics_sustaining_diversity"

STARTING_HAND = {"andromeda_dispossessed_ristie": 9, "cyber_bureau_keeping_the_peace": 10}
STARTING_CREDITS = {"grndl_power_unleashed": 10}
STARTING_BAD_PUBLICITY = ("grndl_power_unleashed", "valencia_estevez_the_angel_of_cayambe")

# Their whole text is covered above, so they put no counter in doubt.
FULLY_MODELLED = {
    *CLICKS_EACH_TURN,
    *STARTING_BAD_PUBLICITY,
    *WORTH_ONE_MORE_WITH_A_COUNTER,
    *("global_food_initiative", "evidence_collection_4", "merger", "andromeda_dispossessed_ristie"),
    *(BEALE, VACHERON, HARMONY, ISSUAQ),
} - {"basilar_synthgland_2kvj", "domestic_sleepers"}


def printed_worth(card: Card) -> int | None:
    """None for a card that has no place in a score area."""
    if card.type == "agenda":
        return number(card, "agenda_points") or 0
    found = re.search(r"as an agenda worth (-?\d+)", text(card))
    return int(found[1]) if found else None


def worth(card: Card, side: str, agenda_counters: int) -> int:
    points = printed_worth(card) or 0
    if card.id == VACHERON:
        return 0 if side == RUNNER and agenda_counters else points
    if card.id == BEALE:
        return points + agenda_counters
    if card.id in WORTH_ONE_MORE_WITH_A_COUNTER:
        return points + min(agenda_counters, 1)
    return points + (WORTH_WHEN_STOLEN.get(card.id, 0) if side == RUNNER else 0)
