"""Giving a data folder some demo cards' images, and seeing which cards it then knows."""

import cv2
import numpy as np

from tests.helpers.faces import demo_cards, face_of, jpeg_of

CARDS = sorted(card.id for card in demo_cards().values() if not card.is_identity)[:8]
WIDTH, HEIGHT, GAP = 150, 210, 40


def add_images(faces, *cards):
    for card in cards:
        faces.add_image("netrunner", card, "1", jpeg_of(card))
    faces.refresh("netrunner")


def table_of(*cards):
    """A row of cards, each an id or a picture."""
    frame = np.full((480, max(640, GAP + len(cards) * (WIDTH + GAP)), 3), 90, np.uint8)
    for place, card in enumerate(cards):
        face, left = face_of(card) if isinstance(card, str) else card, GAP + place * (WIDTH + GAP)
        small = cv2.resize(face, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
        frame[GAP : GAP + HEIGHT, left : left + WIDTH] = small
    return frame


def names(detector, frame):
    """Of the cards that it knows, from left to right."""
    reads = sorted(detector.read(frame, 0), key=lambda read: read.corners[:, 0].mean())
    return [read.card for read in reads if read.card]
