"""Guesses at where a card's edges run.

Places are complex numbers, x + iy. Guesses are corners (n, 4), clockwise with a short side first.
"""

import cv2
import numpy as np

from scanner.pixels import ASPECT, Array, axes_of

SQUARE = 0.15  # the largest cosine between edges that meet
LSD_SCALE = 0.65
MOST_SEGMENTS, MOST_GUESSES = 600, 6000
# How a card may lie under the next in a column: lengths out, widths aside, and radians turned.
_OUT, _ASIDE, _TURN = np.mgrid[0.24:0.72:9j, -0.08:0.08:3j, -0.08:0.08:3j].reshape(3, -1)
# How a promo may lie round its art: its size, and the art's place in widths and in lengths.
_SIZE, _ART_ASIDE, _ART_UP = np.mgrid[0.7:1.1:8j, -0.1:0.1:5j, -0.3:0.3:17j].reshape(3, -1)


def segments(picture: Array, shortest: float) -> Array:
    """The two ends (n, 2) of the longest straight edges."""
    detector = cv2.createLineSegmentDetector(cv2.LSD_REFINE_NONE, LSD_SCALE, 0.6, 1.0)
    grey = cv2.transform(picture, np.ones((1, picture.shape[2])) / picture.shape[2])
    lines = detector.detect(grey)[0]
    if lines is None:
        return np.zeros((0, 2), np.complex64)
    ends = np.ascontiguousarray(lines, np.float32).reshape(-1, 4).view(np.complex64)
    lengths = np.abs(ends[:, 1] - ends[:, 0])
    longest = np.argsort(-lengths)[:MOST_SEGMENTS]
    return np.asarray(ends[longest[lengths[longest] > shortest]])


def between(edges: Array, narrowest: float, widest: float) -> Array:
    """The cards that two edges at a right angle suggest."""
    middles, spans = edges.mean(axis=1), edges[:, 1] - edges[:, 0]
    ways, lengths = spans / np.abs(spans), np.abs(spans)
    offsets = middles - middles[:, None]
    is_square = np.abs((ways * ways[:, None].conj()).real) < SQUARE
    is_near = np.abs(offsets) < 1.2 * np.minimum(widest, lengths + lengths[:, None])
    a, b = np.nonzero(is_square & is_near)  # a is the short side, and b the long one
    corner = middles[a] + ways[a] * (offsets[a, b] / ways[b]).imag / (ways[a] / ways[b]).imag
    short, long = (_far_end(edges[side], corner) for side in (a, b))
    guesses = []
    # Either edge may be broken, and then the other one gives the size.
    for across, along in (
        (short, long),
        (short, long / np.abs(long) * np.abs(short) * ASPECT),
        (short / np.abs(short) * np.abs(long) / ASPECT, long),
    ):
        width, stretch = np.abs(across), np.abs(along / across) / ASPECT
        fits = (narrowest < width) & (width < widest) & (np.abs(stretch - 1) < 0.13)
        corners = corner[:, None] + np.stack([0 * across, across, across + along, along], axis=1)
        is_mirrored = (along / across).imag < 0
        corners[is_mirrored] = corners[is_mirrored][:, [1, 0, 3, 2]]
        guesses.append(corners[fits])
    return np.concatenate(guesses)[:MOST_GUESSES]


def _far_end(edges: Array, corner: Array) -> Array:
    ends = edges - corner[:, None]
    return np.where(np.abs(ends[:, 0]) > np.abs(ends[:, 1]), ends[:, 0], ends[:, 1])


def under(corners: Array) -> tuple[Array, Array]:
    """Cards that could stick out above this one, and the part of each that would show."""
    across, down = corners[1] - corners[0], (corners[3] + corners[2] - corners[0] - corners[1]) / 2
    turn = np.exp(1j * _TURN)[:, None]
    top = (corners[0] + across / 2 + _ASIDE * across - _OUT * down)[:, None]
    top = top + turn * across * np.array([-0.5, 0.5, 0.5, -0.5])
    length = turn * down * np.array([0, 0, 1, 1])
    return top + length, top + _OUT[:, None] * length


def around(corners: Array, art: Array) -> Array:
    """Cards that could hold this outline of art, turned as these corners are."""
    across, down = (axis * _SIZE[:, None] for axis in axes_of(corners))
    middle = art.mean() + _ART_ASIDE[:, None] * across + _ART_UP[:, None] * down
    return np.asarray(middle + (across * [-1, 1, 1, -1] + down * [-1, -1, 1, 1]) / 2)
