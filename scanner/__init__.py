"""Pixels to tracked labels and cards, and labels to paper. Knows no game."""

from scanner.detection import Detection, Detector, Read
from scanner.faces.index import FaceIndex
from scanner.faces.reader import FaceReader
from scanner.qr.reader import Reader
from scanner.tracking.presence import Change
from scanner.tracking.tracker import Tracker

__all__ = [
    "Change",
    "Detection",
    "Detector",
    "FaceIndex",
    "FaceReader",
    "Read",
    "Reader",
    "Tracker",
]
