"""Netrunner's kinds of tournament."""

from assistant.games.netrunner.cards.text import SIDES
from assistant.tournament.model import USUAL_MINUTES, Rules
from assistant.tournament.styles import SHORT_ROUND_MINUTES, Style

STYLES = {
    "double-sided": Style(
        "Double-sided Swiss",
        "Netrunner. Two games a round, one on each side.",
        Rules(system="swiss", sides=SIDES, games=2, minutes=USUAL_MINUTES[2]),
    ),
    "single-sided": Style(
        "Single-sided Swiss",
        "Netrunner. One game a round, with the sides shared out.",
        Rules(system="swiss", sides=SIDES, minutes=USUAL_MINUTES[1]),
    ),
    "half-draft": Style(
        "Half draft",
        "Netrunner, for 8 to 16. A Corp pod plays a Runner pod, and the best of each meet.",
        Rules(system="half-draft", sides=SIDES, minutes=SHORT_ROUND_MINUTES),
    ),
    "double-sided-round-robin": Style(
        "Double-sided round robin",
        "Netrunner. Everyone plays everyone, on both sides.",
        Rules(system="round-robin", sides=SIDES, games=2, minutes=USUAL_MINUTES[2]),
    ),
    "single-sided-round-robin": Style(
        "Single-sided round robin",
        "Netrunner. Everyone plays everyone once, with the sides shared out.",
        Rules(system="round-robin", sides=SIDES, minutes=USUAL_MINUTES[1]),
    ),
}
