"""What the simulated players make of a card. They read it for themselves, to check the tracker."""

import math
import re

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.text import number, subtypes, text


def _amount(pattern: str, card: Card) -> int:
    found = re.search(pattern, text(card))
    return int(found[1]) if found else 0


def credits_loaded(card: Card) -> int:
    return _amount(r"load (\d+)\[credit\] onto it", card)


def credits_a_turn(card: Card) -> int:
    return _amount(r"When your turn begins, take (\d+)\[credit\]", card)


def may_draw_after_a_run(card: Card) -> bool:
    return "successful run, you may draw 1 card" in text(card)


def cost_to_break(breaker: Card, ice: Card) -> int | None:
    """Of every subroutine. None if it can't."""
    kind = str(subtypes(ice)[0]).replace("_", " ")
    breaks = re.search(rf"(\d+)\[credit\]: Break (?:up to )?(\d+) {kind} sub", text(breaker))
    gap = max(0, (number(ice, "strength") or 0) - (number(breaker, "strength") or 0))
    boost = _amount(r"(\d+)\[credit\]: \+1 strength\.", breaker)
    if not breaks or (gap and not boost):
        return None
    uses = math.ceil(text(ice).count("[subroutine]") / int(breaks[2]))
    return uses * int(breaks[1]) + gap * boost
