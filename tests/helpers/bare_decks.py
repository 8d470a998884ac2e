"""A deck of demo cards with no labels, and photos of it."""

import random
from functools import cache

import cv2
import numpy as np

from benchmarks.face_scenes import Spread, render
from benchmarks.scenes import Setup
from tests.helpers.faces import demo_cards, face_of, jpeg_of
from web.games.netrunner.deck_demo import DECK, IDENTITY

ID = {card.title: card.id for card in demo_cards().values()}
LIST = "\n".join([IDENTITY, *(f"{copies} {title}" for title, copies in DECK.items())])
STRAY, NO_IMAGE = "Eviction by Drone", "Piranha Process"
WHOLE = tuple(random.Random(0).sample([IDENTITY, *DECK.elements()], 50))
SHORT = WHOLE[: WHOLE.index("Night Heron")] + WHOLE[WHOLE.index("Night Heron") + 1 :]
SWAPPED = (*SHORT, STRAY)
MAT = np.random.default_rng(0).integers(0, 255, (27, 48, 3), np.uint8)  # the same in each photo


def add_images(faces):
    for title in (IDENTITY, STRAY, *DECK):
        faces.add_image("netrunner", ID[title], "1", jpeg_of(ID[title]))
    faces.refresh("netrunner")


@cache
def frame(titles, seed=1, showing=1.0):
    """A small spread gets a small picture, which is quicker to draw and to read."""
    size, fov_mm = ((2000, 1500), 1000) if len(titles) > 12 else ((1200, 900), 600)
    setup = Setup(size=size, fov_mm=fov_mm, supersample=2, spin_deg=20)
    images = [face_of(ID[title]) for title in titles]
    return render(images, setup, Spread(showing=showing, mat=MAT), seed)[0]


def jpeg(picture):
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 95])[1].tobytes()


def halves(picture):
    """Two photos that overlap in the middle, the second from across the table."""
    width = picture.shape[1]
    return picture[:, : width * 65 // 100], np.rot90(picture[:, width * 35 // 100 :], 2)
