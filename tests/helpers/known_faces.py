"""Giving a data folder some demo cards' images, and seeing which cards it then knows."""

import json

import cv2
import numpy as np

from assistant.games.netrunner import NETRUNNER
from tests.helpers.cards import tarball
from tests.helpers.faces import demo_cards, face_of, jpeg_of

CARDS = sorted(card.id for card in demo_cards().values() if not card.is_identity)[:8]
WIDTH, HEIGHT, GAP = 150, 210, 40


# Card data of our own, whose printings borrow the demo cards' art. "twin" has a back.
TITLES = {"moat": "Moat", "wage": "Déjà Wage", "twin": "Twin: Two Sides", "wall": "Wall 2.0"}
CODES = {"01001": "moat", "01002": "wage", "01003": "twin", "01004": "wall", "02001": "moat"}
ART = dict(zip([*CODES, "01003-0"], CARDS, strict=False))


def card_archive():
    cards = [
        {"id": card, "title": title, "side_id": "corp", "card_type_id": "ice"}
        | ({"faces": [{"title": "The Other Side"}]} if card == "twin" else {})
        for card, title in TITLES.items()
    ]
    files = {"cards/all": cards, "printings/all": [{"id": c, "card_id": CODES[c]} for c in CODES]}
    return tarball({f"v2/{name}.json": json.dumps(v).encode() for name, v in files.items()})


def import_cards(store):
    return store.cards.import_archive(NETRUNNER, card_archive(), "cards", lambda *_: None)


def known(faces, *cards):
    """The names that these demo cards' art now gets."""
    faces.wait("netrunner")
    return names(faces.detector("netrunner"), table_of(*cards))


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
