"""Printed labels: what they say, and the collections of cards that carry them."""
