"""What Netrunner gives its tournaments: their styles, tracked games and results files."""

from assistant.games.netrunner.tournament.exporting import always_be_running
from assistant.games.netrunner.tournament.importing import read_results
from assistant.games.netrunner.tournament.styles import STYLES
from assistant.tournament.styles import OrganisedPlay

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
