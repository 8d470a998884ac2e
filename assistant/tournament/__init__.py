"""Pairings, results and standings. Nothing here knows a game."""
