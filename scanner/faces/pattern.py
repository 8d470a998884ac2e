"""A card's pattern of light and dark, with the lighting and the printing's contrast taken out.

Patterns are compared block by block, so that a token, a glint or another card spoils only the
blocks that it covers.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from scanner.faces import geometry
from scanner.pixels import Array, resized, to_grey

COLUMNS, ROWS = 8, 11
BLOCKS = COLUMNS * ROWS
INNER = np.pad(np.ones((ROWS - 2, COLUMNS - 2), bool), 1).ravel()  # the blocks within the border
COARSE = (8 * COLUMNS, 8 * ROWS)  # enough to tell art apart
FINE = (16 * COLUMNS, 16 * ROWS)  # enough to tell titles apart
GRAIN_SIGMA_PX, SHADING_SIGMA_PX, CONTRAST_SIGMA_PX = 0.6, 2.2, 3.0
RIM = 0.03  # of the width is left out: cards are cut unevenly, and the sleeve shows there
NOISE_GREY = {COARSE[0]: 2.0, FINE[0]: 3.5}  # by width. Fainter detail is not made any stronger
MIDDLE, SPREAD = 128, 48  # how a pattern is stored in bytes
WORD_PX = (20, 5)
PLAIN, BUSY = 0.3, 0.5  # a block's strength
AGREES, DIFFERS = 0.58, 0.3  # a block's correlation with another


def pattern_of(card: Array) -> Array:
    """From an upright grey card, `COARSE` or `FINE`, to uint8 of the same size."""
    rim = round(RIM * card.shape[1])
    grey = cv2.copyMakeBorder(
        card[rim:-rim, rim:-rim], rim, rim, rim, rim, cv2.BORDER_REPLICATE
    ).astype(np.float32)
    detail: Array = cv2.GaussianBlur(grey, (3, 3), GRAIN_SIGMA_PX)
    detail -= cv2.GaussianBlur(grey, (11, 11), SHADING_SIGMA_PX)
    power = cv2.GaussianBlur(detail * detail, (13, 13), CONTRAST_SIGMA_PX)
    even = detail / np.sqrt(power + NOISE_GREY[card.shape[1]] ** 2)
    return np.asarray(np.clip(even * SPREAD + MIDDLE, 0, 255), np.uint8)


def coarse_pattern(fine_card: Array) -> Array:
    return pattern_of(resized(fine_card, COARSE))


def in_blocks(cards: Array) -> Array:
    """From (height, width) to (BLOCKS, side, side)."""
    side = cards.shape[1] // COLUMNS
    return cards.reshape(ROWS, side, COLUMNS, side).swapaxes(1, 2).reshape(BLOCKS, side, side)


@dataclass(frozen=True)
class Blocks:
    """A pattern's detail, without its level and upright lines.

    Every card has those in its frame and its rows of text, and any edge on the table has them too.
    """

    details: Array  # (BLOCKS, pixels). A dot product is a correlation; less for a plain block
    strengths: Array  # (BLOCKS,), where the pattern's average is 1

    @classmethod
    def of(cls, pattern: Array) -> "Blocks":
        side = pattern.shape[1] // COLUMNS
        centring = np.eye(side, dtype=np.float32) - np.float32(1 / side)
        details = (centring @ in_blocks(pattern.astype(np.float32)) @ centring).reshape(BLOCKS, -1)
        strengths = np.sqrt(np.einsum("ij,ij->i", details, details)) / (side * SPREAD)
        return cls(details / (np.maximum(strengths, PLAIN)[:, None] * (side * SPREAD)), strengths)

    def compare(self, other: "Blocks") -> "Comparison":
        scores = np.einsum("ij,ij->i", self.details, other.details)
        is_busy = np.maximum(self.strengths, other.strengths) > BUSY
        return Comparison(scores, is_busy, scores > AGREES, is_busy & (scores < DIFFERS))


@dataclass(frozen=True)
class Comparison:
    """Of two patterns, by block. A plain block neither agrees nor differs."""

    scores: Array  # correlations
    is_busy: Array  # in either of them
    agrees: Array
    differs: Array

    @property
    def quality(self) -> float:
        return float(merit(self.scores).sum())


def mismatch(seen: Array, known: Array) -> Array:
    """For each pixel of two fine patterns, how far a word's worth round it differs, from 0 to 2."""
    a, b = (x.astype(np.float32) / SPREAD for x in (seen, known))
    a, b = (x - cv2.blur(x, (WORD_PX[0] + 1, 1)) for x in (a, b))  # without level lines
    return cv2.blur((a - b) ** 2, WORD_PX) / (cv2.blur(a**2 + b**2, WORD_PX) + 0.5)


def merit(scores: Array) -> Array:
    """What each block adds to a match. One that differs may be covered, so it costs nothing."""
    return np.maximum(scores - DIFFERS, 0)


class Picture:
    """A frame, from which a card of any size can be cut in grey without skipping pixels."""

    def __init__(self, frame: Array) -> None:
        self.frame, self.size = frame, (frame.shape[1], frame.shape[0])
        self._halvings = [to_grey(frame)]

    def shrunk(self, times: int) -> Array:
        """`times` is a power of two. A pixel at x there is at x * times here."""
        while len(self._halvings) < times.bit_length():
            self._halvings.append(cv2.pyrDown(self._halvings[-1]))
        return self._halvings[times.bit_length() - 1]

    def card(self, corners: Array) -> Array:
        """Upright, at the `FINE` size."""
        times = 2 ** max(0, int(np.log2(geometry.width(corners) / FINE[0] + 1e-6) + 0.25))
        return geometry.warp(self.shrunk(times), corners / times, FINE)
