"""Runs cards' scripts. `docs/contributing/cards.md` has the design.

Everything here reads public facts only: `Copy.public`, never `Copy.card`.
"""
