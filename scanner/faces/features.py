"""Spots that can be found again on another picture of the same card, and how each one looks.

Every picture is first shrunk so that the cards sought are `CARD_PX` wide. That leaves one size of
spot to find, which costs a small part of what SIFT's search through all sizes does.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from scanner.pixels import Array

CARD_PX = 56
LIGHTING_SIGMA_PX, NOISE_GREY = 2.5, 4.0  # for evening out the contrast
SPOT_SIGMA_PX, DETAIL_SIGMA_PX = 1.3, 0.95  # blurs for finding a spot, and for describing it
FAINTEST = 0.03  # curvature a square pixel, where the contrast is 1
SPARSE, DENSE = 5, 3  # the side in pixels of a square that holds one spot at most
# A spot is described by the brightness round some rings: each ring's radius in pixels, and how
# many waves round it are kept.
RINGS = ((1.5, 2), (3.0, 3), (4.5, 4), (6.0, 5))
DIRECTION_WEIGHTS = np.array([1, 1, 0.6, 0.2], np.float32)  # by ring
SAMPLES_A_RING = 16
MOST = 30_000  # cv2.remap takes no more rows

_TURN = np.exp(2j * np.pi * np.arange(SAMPLES_A_RING) / SAMPLES_A_RING)
_SAMPLES = np.concatenate([radius * _TURN for radius, _ in RINGS]).astype(np.complex64)
_WAVES = [(ring, wave) for ring, (_, most) in enumerate(RINGS) for wave in range(most + 1)]
_ORDER = np.array([wave for _, wave in _WAVES])
LENGTH = len(_WAVES) + int((_ORDER > 0).sum())


def _wave_filters() -> Array:
    """(samples, waves) complex."""
    filters = np.zeros((len(RINGS), SAMPLES_A_RING, len(_WAVES)), np.complex64)
    for column, (ring, wave) in enumerate(_WAVES):
        filters[ring, :, column] = _TURN**wave
    flat = filters.reshape(-1, len(_WAVES))
    return np.asarray(flat - flat.mean(axis=0))  # blind to the overall brightness


_FILTERS = _wave_filters()


@dataclass(frozen=True)
class Features:
    places: Array  # (n,) complex: x + iy in pixels
    directions: Array  # (n,) complex of length 1: towards the brighter side
    descriptors: Array  # (n, LENGTH) of length 1: the same whichever way the card is turned


def find_features(grey: Array, apart_px: int, wanted: Array, most: int = MOST) -> Features:
    """The strongest spots of a shrunk picture. `wanted` is a mask of where to look."""
    even = _evened(grey)
    places = _spots(cv2.GaussianBlur(even, (7, 7), SPOT_SIGMA_PX), apart_px, wanted, most)
    if not len(places):
        return Features(places, places, np.zeros((0, LENGTH), np.float32))
    smooth = cv2.GaussianBlur(even, (5, 5), DETAIL_SIGMA_PX)
    at = (places[:, None] + _SAMPLES).view(np.float32).reshape(len(places), -1, 2)
    rings = cv2.remap(smooth, at, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    waves = (rings @ _FILTERS.view(np.float32)).view(np.complex64)
    slope = waves[:, _ORDER == 1] @ DIRECTION_WEIGHTS + np.float32(1e-6)
    directions = slope / np.abs(slope)
    turns = np.vander(directions.conj(), _ORDER.max() + 1, increasing=True).astype(np.complex64)
    waves *= turns[:, _ORDER]
    descriptors = np.hstack([waves.real, waves.imag[:, _ORDER > 0]])
    descriptors /= np.linalg.norm(descriptors, axis=1, keepdims=True) + 1e-6
    return Features(places, directions, descriptors)


def _evened(grey: Array) -> Array:
    """With the same contrast all over, so that dim art has as many spots as a bright frame."""
    detail = grey.astype(np.float32)
    detail -= cv2.GaussianBlur(detail, (13, 13), LIGHTING_SIGMA_PX)
    power = cv2.GaussianBlur(detail * detail, (13, 13), LIGHTING_SIGMA_PX)
    return np.asarray(detail / np.sqrt(power + NOISE_GREY**2))


def _spots(smooth: Array, apart_px: int, wanted: Array, most: int) -> Array:
    """Peaks, pits and saddles of brightness, which unlike edges have one exact place."""
    xx = cv2.Sobel(smooth, -1, 2, 0, scale=1 / 4)
    yy = cv2.Sobel(smooth, -1, 0, 2, scale=1 / 4)
    xy = cv2.Sobel(smooth, -1, 1, 1, scale=1 / 4)
    strength = cv2.absdiff(xx * yy, xy * xy)
    strongest = cv2.dilate(strength, np.ones((apart_px, apart_px), np.uint8))
    is_spot = (strength == strongest) & (strength > FAINTEST**2) & wanted
    is_spot[[0, -1]] = is_spot[:, [0, -1]] = False
    flat, row = strength.ravel(), smooth.shape[1]
    at = np.flatnonzero(is_spot)
    if len(at) > most:
        at = at[np.argpartition(-flat[at], most)[:most]]

    def offset(step: int) -> Array:
        """To the top of a parabola through three pixels."""
        before, after = flat[at - step], flat[at + step]
        return np.asarray((after - before) / (2 * (2 * flat[at] - before - after) + 1e-6))

    return np.asarray(at % row + offset(1) + 1j * (at // row + offset(row)), np.complex64)
