"""Android: Netrunner: its draft and its game."""

from web.games.netrunner.draft import DRAFT_UI
from web.games.netrunner.play import GAME_UI

FORMAT_UIS = (DRAFT_UI, GAME_UI)
