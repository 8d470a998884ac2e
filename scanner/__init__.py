"""Pixels to sightings, and labels to paper. Knows no game."""

from scanner.reader import Reader
from scanner.reading.types import Read
from scanner.sightings import Sighting
from scanner.tracker import Tracker

__all__ = ["Read", "Reader", "Sighting", "Tracker"]
