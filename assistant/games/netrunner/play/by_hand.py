"""The cards whose effects the players must enter themselves."""

from collections.abc import Iterable

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.library import script_for


def needing_a_hand(cards: Iterable[Card]) -> dict[str, str]:
    """The reason for each, by title."""
    reasons = {card.title: script_for(card).left_out for card in cards}
    return {title: reason for title, reason in sorted(reasons.items()) if reason}
