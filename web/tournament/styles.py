"""Every game's kinds of tournament."""

from assistant.games.registry import GAMES
from assistant.tournament.model import Rules
from assistant.tournament.styles import STYLES_WITHOUT_SIDES, OrganisedPlay, style_among

ORGANISED_PLAY = {game.sides: game.tournaments for game in GAMES.values() if game.tournaments}
USUAL_PLAY = next(iter(ORGANISED_PLAY.values()))  # for a results file, which names no game
STYLES = {
    key: style for play in ORGANISED_PLAY.values() for key, style in play.styles.items()
} | STYLES_WITHOUT_SIDES


def style_of(rules: Rules) -> str:
    return style_among(STYLES, rules)


def play_of(rules: Rules) -> OrganisedPlay | None:
    return ORGANISED_PLAY.get(rules.sides or ())
