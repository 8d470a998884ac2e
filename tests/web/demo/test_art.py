import cv2
import numpy as np
import pytest

from assistant.games.registry import GAMES
from tests.helpers.faces import demo_cards, face_of
from web.demo.art import PICTURE, card_face


def detail(face):
    """The picture's mid-sized light and dark, when the card is 75 pixels wide."""
    left, top, right, bottom = PICTURE
    grey = cv2.cvtColor(face[top + 4 : bottom - 4, left + 4 : right - 4], cv2.COLOR_BGR2GRAY)
    small = cv2.resize(grey, (66, 48), interpolation=cv2.INTER_AREA).astype(np.float32)
    return small - cv2.GaussianBlur(small, (0, 0), 3)


def test_a_card_always_gets_the_same_face():
    card = next(iter(demo_cards().values()))
    assert card_face(card).shape == (419, 300, 3)
    assert np.array_equal(card_face(card), card_face(card))


@pytest.mark.parametrize("game_id", GAMES)
def test_each_picture_is_its_own_and_has_detail_in_every_part(game_id):
    details = np.array([detail(face_of(card, game_id)) for card in demo_cards(game_id)])
    likeness = np.corrcoef(details.reshape(len(details), -1)) - np.eye(len(details))
    assert likeness.max() < 0.25
    assert details.reshape(-1, 3, 16, 3, 22).std(axis=(2, 4)).min() > 15
