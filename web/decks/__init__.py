"""Deck lists, deck checks, and building a deck from a pool."""
