"""Cards with no label, and a detector that knows them by their colour."""

from dataclasses import dataclass

import cv2
import numpy as np

from scanner import Detection
from web.demo.lens import CARD_MM, TEXELS_A_MM, Face, texture

MAGENTA, CYAN, YELLOW = 150, 90, 30  # hues
SKIN, MAT = (128, 160, 214), (74, 78, 72)
PX_A_MM, SIZE = 2, (800, 480)


def colour_texture(hue, label=None):
    """A card's face: one hue in blocks of varying brightness, perhaps with a label on it."""
    width, height = (length * TEXELS_A_MM for length in CARD_MM)
    blocks = np.random.default_rng(hue).choice(np.uint8([90, 240]), (16, 12))
    value = cv2.resize(blocks, (width, height), interpolation=cv2.INTER_NEAREST)
    hsv = np.dstack([np.full_like(value, hue), np.full_like(value, 240), value])
    card = cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)
    if label:
        card[-124:-24, 24:124] = texture(Face(label, ""))[-124:-24, 24:124]
    return card


class ColourDetector:
    """Finds each whole, upright card of these hues. A hue's card id may be None, for unknown."""

    def __init__(self, cards):
        self.cards = cards

    def read(self, frame, seconds):
        hsv, found = cv2.cvtColor(frame, cv2.COLOR_BGR2HSV), []
        for hue, card in self.cards.items():
            mask = cv2.inRange(hsv, (hue - 8, 170, 70), (hue + 8, 255, 255))
            for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
                x, y, w, h = cv2.boundingRect(contour)
                is_whole = abs(h / w - 88 / 63) < 0.05 and cv2.contourArea(contour) > 0.93 * w * h
                if w > 50 and is_whole:
                    corners = np.array([(x, y), (x + w, y), (x + w, y + h), (x, y + h)], float)
                    found.append(Detection(None, corners, card))
        return found


@dataclass(frozen=True)
class Card:
    x: int  # its top left, in pixels. It is 126 wide.
    hue: int = MAGENTA
    label: str | None = None
    y: int = 60


def film(*cards, seconds=1.2, jitter_px=0, hand_on=None):
    """Ten frames a second. The hand hides all of the card that it is on, and no other."""
    rng, frames = np.random.default_rng(0), []
    for _ in range(round(10 * seconds)):
        frame = np.full((*SIZE[::-1], 3), MAT, np.uint8)
        for card in cards:
            scale = PX_A_MM / TEXELS_A_MM
            face = colour_texture(card.hue, card.label)
            face = cv2.resize(face, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            x, y = rng.integers(-jitter_px, jitter_px + 1, 2) + np.array([card.x, card.y])
            frame[y : y + face.shape[0], x : x + face.shape[1]] = face
        if hand_on:
            cv2.rectangle(frame, (hand_on.x - 3, hand_on.y - 3), (hand_on.x + 129, 480), SKIN, -1)
        frames.append(frame)
    return frames
