"""Every game's kinds of tournament."""

from assistant.games.registry import GAMES
from assistant.tournament.model import Rules
from assistant.tournament.styles import STYLES_WITHOUT_SIDES, OrganisedPlay

ORGANISED_PLAY = {game.sides: game.tournaments for game in GAMES.values() if game.tournaments}
USUAL_PLAY = next(iter(ORGANISED_PLAY.values()))  # for a results file, which names no game
STYLES = {
    key: style for play in ORGANISED_PLAY.values() for key, style in play.styles.items()
} | STYLES_WITHOUT_SIDES


def style_of(rules: Rules) -> str:
    shapes = {(s.rules.system, s.rules.sides, s.rules.games): key for key, s in STYLES.items()}
    return shapes[rules.system, rules.sides, rules.games]


def play_of(rules: Rules) -> OrganisedPlay | None:
    return ORGANISED_PLAY.get(rules.sides or ())
