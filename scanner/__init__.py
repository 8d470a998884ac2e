"""Pixels to sightings, and labels to paper. Knows no game."""

from scanner.qr.reader import Reader
from scanner.qr.types import Read
from scanner.tracking.presence import Change
from scanner.tracking.tracker import Tracker

__all__ = ["Change", "Read", "Reader", "Tracker"]
