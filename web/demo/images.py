"""Gives the demo cards their images, as a user's real cards get theirs."""

from collections.abc import Iterable

import cv2

from assistant.cards.catalog import Card
from web.demo.art import card_face
from web.scanning.faces import Faces

CODE = "demo"  # of the one printing that each has


def install_images(faces: Faces, game_id: str, cards: Iterable[Card]) -> None:
    """They are prepared for recognition in the background."""
    for card in cards:
        faces.add_image(game_id, card.id, CODE, cv2.imencode(".jpg", card_face(card))[1].tobytes())
    faces.refresh(game_id)
