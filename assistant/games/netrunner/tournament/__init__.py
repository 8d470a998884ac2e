"""Netrunner's kinds of tournament, and its results files."""

from assistant.games.netrunner.cards.text import SIDES
from assistant.games.netrunner.tournament.exporting import always_be_running
from assistant.games.netrunner.tournament.importing import read_results
from assistant.tournament.model import USUAL_MINUTES, Rules
from assistant.tournament.styles import SHORT_ROUND_MINUTES, OrganisedPlay, Style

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
TOURNAMENTS = OrganisedPlay(
    styles=STYLES,
    match_format="netrunner-game",
    match_settings={"effects": "full"},
    points="Agenda points",
    target=7,
    drafted_target=6,
    at_time="Finish the turn, and the other player takes one more. More agenda points wins",
    read_results=read_results,
    results_from="Cobra or Aesop's Tables",
    import_advice="Aesop's Tables counts byes otherwise in strength of schedule, so its published "
    "ranks can differ from ours. It has announced that it is closing, so export your events while "
    "you can.",
    write_results=always_be_running,
    results_for="AlwaysBeRunning",
    without_identity="publishes a wrong one, such as The Shadow or The Masque",
)
