"""Pixels to sightings, and labels to paper. Knows no game."""

from scanner.reader import Reader
from scanner.reading.types import Read
from scanner.tracker import Tracker
from scanner.tracking.presence import Sighting

__all__ = ["Read", "Reader", "Sighting", "Tracker"]
