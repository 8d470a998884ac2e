"""Dimensional Rift."""

from assistant.game import Game

GAMES: tuple[Game, ...] = ()
