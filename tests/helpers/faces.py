"""Images of the demo cards, for tests that read cards by their faces."""

from functools import cache
from pathlib import Path

import cv2

from assistant.games.registry import game_named
from web.demo.art import card_face
from web.demo.images import install_images
from web.demo.lens import Face


@cache
def demo_cards(game_id="netrunner"):
    """By id."""
    return {card.id: card for card in game_named(game_id).catalog(None).demo}


@cache
def face_of(card_id, game_id="netrunner"):
    """BGR, (419, 300, 3). Shared between tests, so it is read-only."""
    face = card_face(demo_cards(game_id)[card_id])
    face.flags.writeable = False
    return face


def drawn(card_id, label="", game_id="netrunner"):
    """For a `Lens` or a `Stage`."""
    return Face(label, card_id, face_of(card_id, game_id))


def jpeg_of(card_id, game_id="netrunner"):
    return cv2.imencode(".jpg", face_of(card_id, game_id))[1].tobytes()


def image_files(folder: Path, card_ids=None, game_id="netrunner"):
    """Writes ID.jpg for these cards, or for all, and gives what `FaceReader` takes."""
    folder.mkdir(parents=True, exist_ok=True)
    files = {}
    for card_id in demo_cards(game_id) if card_ids is None else card_ids:
        files[card_id] = [folder / f"{card_id}.jpg"]
        files[card_id][0].write_bytes(jpeg_of(card_id, game_id))
    return files


def install(services, card_ids=None, game_id="netrunner"):
    """Gives a site these cards' images, or all, and waits until it knows them."""
    cards = demo_cards(game_id)
    install_images(services.faces, game_id, map(cards.get, cards if card_ids is None else card_ids))
    services.faces.wait(game_id)
