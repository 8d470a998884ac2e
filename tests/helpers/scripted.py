"""Made-up cards with scripts, so that the engine is tested without the published cards."""

from assistant.games.netrunner.cards.library import with_script
from assistant.games.netrunner.cards.script import Script
from assistant.games.netrunner.cards.vocabulary.rules import card
from tests.helpers.playing import made_up

CORP_TYPES = ("agenda", "asset", "ice", "operation", "upgrade", "corp_identity")


def scripted(title, kind, *lines, **facts):
    side = "corp" if kind in CORP_TYPES else "runner"
    return with_script(made_up(title, side, kind, **facts), Script(card(title, *lines).rules))
