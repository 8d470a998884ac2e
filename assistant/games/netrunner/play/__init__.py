"""A game of Netrunner: its rules, its views, and what its cameras make of it."""
