"""The kinds of table that the dashboard can show."""

from web.games import destiny, draft, netrunner, rift, runoff

KITS = (draft.NETRUNNER_DRAFT, netrunner.GAME, *runoff.KITS, *destiny.KITS, *rift.KITS)
