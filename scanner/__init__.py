"""Pixels to tracked labels and cards, and labels to paper. Knows no game."""

from scanner.detection import Detection, Detector, Read
from scanner.qr.reader import Reader
from scanner.tracking.presence import Change
from scanner.tracking.tracker import Tracker

__all__ = ["Change", "Detection", "Detector", "Read", "Reader", "Tracker"]
