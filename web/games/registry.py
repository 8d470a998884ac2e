"""The kinds of table that the dashboard can show."""

from web.games import destiny, netrunner, rift, runoff

GAME_FOLDERS = (netrunner, runoff, destiny, rift)
FORMAT_UIS = tuple(ui for game in GAME_FOLDERS for ui in game.FORMAT_UIS)
