"""The kinds of tournament on offer. One with sides is Netrunner's; one without fits any game."""

from dataclasses import dataclass

from assistant.tournament.model import USUAL_MINUTES, Rules
from assistant.tournament.results_file import SIDES

HALF_DRAFT_PLAYERS = range(8, 17, 2)
SHORT_ROUND_MINUTES = 35


@dataclass(frozen=True)
class Style:
    title: str
    blurb: str
    rules: Rules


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
    "round-robin": Style(
        "Round robin",
        "Destiny, or any game without sides. Everyone plays everyone once, and wins count.",
        Rules(system="round-robin", minutes=SHORT_ROUND_MINUTES, win=1, tie=0),
    ),
    "swiss": Style(
        "Swiss without sides",
        "Destiny, or any game without sides, when there are too many for a round robin.",
        Rules(system="swiss", minutes=SHORT_ROUND_MINUTES, win=1, tie=0),
    ),
}


def style_of(rules: Rules) -> str:
    shapes = {(s.rules.system, s.rules.sides, s.rules.games): key for key, s in STYLES.items()}
    return shapes[rules.system, rules.sides, rules.games]
