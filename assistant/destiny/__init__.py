"""Star Wars: Destiny."""

from assistant.game import Game

GAMES: tuple[Game, ...] = ()
