"""Putting tables on air: the overlay, its controls and the commentators."""
