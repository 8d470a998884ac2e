"""Pixels to sightings, and labels to paper. Knows no game."""
