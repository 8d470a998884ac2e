"""Whole games from outside, entered as a person at the table would enter them."""
