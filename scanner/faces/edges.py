"""Finds cards by their four edges alone, for those that look like no image: other art, or a proxy.

Two long straight edges at a right angle suggest a card, and the picture must then show all four.
"""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from scanner.faces import geometry
from scanner.faces.pattern import Box
from scanner.pixels import Array

CARD_PX = 64  # the picture is shrunk until cards are this wide, if their size is known
LONGER_SIDE_PX = 960  # and to this, if it is not
NARROWEST_PX = 40
SIZE_RANGE = 1.22
SQUARE = 0.15  # the largest cosine between edges that meet
SAMPLES = 16  # along each side
REACH_PX = 3  # to each side of where an edge should be
STEP_GREY = 10.0  # across an edge, in any colour
SIDE_SHARE, WHOLE_SHARE = 0.7, 0.92  # of the samples
PLAIN_GREY = 3.5  # a facedown sleeve has less detail than this
MOST_SEGMENTS, MOST_GUESSES = 600, 6000

_ALONG = np.linspace(0.08, 0.92, SAMPLES)
_ACROSS = np.arange(-REACH_PX - 1, REACH_PX + 2)


def find_outlines(
    frame: Array, box: Box, width: float | None, taken: Sequence[Array]
) -> list[Array]:
    """The corners of each whole card with something printed on it. Either end may come first.

    `taken` are the corners of cards that were found already.
    """
    left, top, across, down = box
    zoom = min(1.0, CARD_PX / width if width else LONGER_SIDE_PX / max(frame.shape))
    if min(across, down) * zoom < NARROWEST_PX:
        return []
    part = frame[top : top + down, left : left + across]
    small = cv2.resize(part, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    small = small.reshape(*small.shape[:2], -1)[..., :3]
    widths = (
        (width * zoom / SIZE_RANGE, width * zoom * SIZE_RANGE)
        if width
        else (NARROWEST_PX, min(small.shape[:2]))
    )
    is_free = np.ones(small.shape[:2], np.uint8)
    for corners in taken:
        inner = (geometry.grown(corners, 0.95) - (left, top)) * zoom
        cv2.fillConvexPoly(is_free, inner.astype(np.int32), 0)
    segments = _segments(small, widths[0] / 2)
    guesses = _guesses(segments[_at(is_free, segments.mean(axis=1))], *widths)
    middles = guesses.mean(axis=1, keepdims=True)
    guesses = guesses[_at(is_free, middles + 0.7 * (guesses - middles)).all(axis=1)]
    smooth = cv2.GaussianBlur(small.astype(np.float32), (3, 3), 0.7)
    found: list[Array] = []
    for corners in _with_four_edges(smooth, guesses):
        if not any(geometry.share_inside(corners, other) > 0.3 for other in found):
            found.append(corners)
    found = [(x + 0.5) / zoom - 0.5 + (left, top) for x in found if _is_printed(small, x)]
    if found and not width:  # a card's text box is shaped like a smaller card
        return find_outlines(
            frame,
            box,
            float(np.percentile(list(map(geometry.width, found)), 70, method="higher")),
            taken,
        )
    return found


def _at(mask: Array, places: Array) -> Array:
    x = np.clip(places.real.astype(int), 0, mask.shape[1] - 1)
    return np.asarray(mask[np.clip(places.imag.astype(int), 0, mask.shape[0] - 1), x] > 0)


def _segments(picture: Array, shortest: float) -> Array:
    """The two ends (n, 2) of the longest straight edges, as complex numbers."""
    detector = cv2.createLineSegmentDetector(cv2.LSD_REFINE_NONE, 0.8, 0.6, 1.0)
    lines = detector.detect(
        cv2.transform(picture, np.ones((1, picture.shape[2])) / picture.shape[2])
    )[0]
    if lines is None:
        return np.zeros((0, 2), np.complex64)
    ends = np.ascontiguousarray(lines, np.float32).reshape(-1, 4).view(np.complex64)
    lengths = np.abs(ends[:, 1] - ends[:, 0])
    longest = np.argsort(-lengths)[:MOST_SEGMENTS]
    return np.asarray(ends[longest[lengths[longest] > shortest]])


def _guesses(segments: Array, narrowest: float, widest: float) -> Array:
    """Corners (n, 4) as complex numbers, clockwise with a short side first."""
    middles, spans = segments.mean(axis=1), segments[:, 1] - segments[:, 0]
    ways, lengths = spans / np.abs(spans), np.abs(spans)
    offsets = middles - middles[:, None]
    is_square = np.abs((ways * ways[:, None].conj()).real) < SQUARE
    is_near = np.abs(offsets) < 1.2 * np.minimum(widest, lengths + lengths[:, None])
    a, b = np.nonzero(is_square & is_near)  # a is the short side, and b the long one
    corner = middles[a] + ways[a] * (offsets[a, b] / ways[b]).imag / (ways[a] / ways[b]).imag
    short, long = (_far_end(segments[side], corner) for side in (a, b))
    guesses = []
    # Either edge may be broken, and then the other one gives the size.
    for across, along in (
        (short, long),
        (short, long / np.abs(long) * np.abs(short) * geometry.ASPECT),
        (short / np.abs(short) * np.abs(long) / geometry.ASPECT, long),
    ):
        width, stretch = np.abs(across), np.abs(along / across) / geometry.ASPECT
        fits = (narrowest < width) & (width < widest) & (np.abs(stretch - 1) < 0.13)
        corners = corner[:, None] + np.stack([0 * across, across, across + along, along], axis=1)
        is_mirrored = (along / across).imag < 0
        corners[is_mirrored] = corners[is_mirrored][:, [1, 0, 3, 2]]
        guesses.append(corners[fits])
    return np.concatenate(guesses)


def _far_end(segments: Array, corner: Array) -> Array:
    ends = segments - corner[:, None]
    return np.asarray(np.where(np.abs(ends[:, 0]) > np.abs(ends[:, 1]), ends[:, 0], ends[:, 1]))


def _with_four_edges(smooth: Array, guesses: Array) -> list[Array]:
    """Those that have them, the clearest and largest first, as corners (4, 2)."""
    guesses = guesses[:MOST_GUESSES]
    shares = np.zeros(len(guesses))
    for side in (2, 1, 3, 0):
        if not len(guesses):
            return []
        share = _edge_share(smooth, guesses[:, side], guesses[:, (side + 1) % 4])
        guesses, shares = guesses[share >= SIDE_SHARE], (shares + share / 4)[share >= SIDE_SHARE]
    order = np.argsort(-shares * np.abs(guesses[:, 2] - guesses[:, 0]) ** 0.25)
    return [np.column_stack([x.real, x.imag]) for x in guesses[order[shares[order] >= WHOLE_SHARE]]]


def _edge_share(smooth: Array, starts: Array, ends: Array) -> Array:
    """How much of each line has a straight edge along it."""
    span = (ends - starts)[:, None, None]
    at = starts[:, None, None] + span * _ALONG[:, None] + 1j * span / np.abs(span) * _ACROSS
    at = at.astype(np.complex64).view(np.float32).reshape(len(starts), -1, 2)
    strips = cv2.remap(smooth, at, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    strips = strips.reshape(len(starts), SAMPLES, len(_ACROSS), -1)
    middle = strips.shape[1] // 2
    shares = [_straight_share(half) for half in (strips[:, :middle], strips[:, middle:])]
    return np.asarray(np.mean(shares, axis=0))  # in perspective, each is off by its own amount


def _straight_share(strips: Array) -> Array:
    """`strips` is (lines, samples along, samples across, colours)."""
    steps = strips[:, :, 2:] - strips[:, :, :-2]
    usual = steps.mean(axis=1, keepdims=True)
    usual /= np.linalg.norm(usual, axis=-1, keepdims=True) + 1e-6
    alike = np.einsum("...c,...c", steps, usual) / math.sqrt(strips.shape[-1])
    return np.asarray((alike > STEP_GREY).mean(axis=1).max(axis=-1))


def _is_printed(picture: Array, corners: Array) -> bool:
    """All over, unlike a facedown sleeve with tokens on it."""
    card = geometry.warp(picture, geometry.grown(corners, 0.85), (32, 48)).astype(np.float32)
    detail = np.abs(card - cv2.GaussianBlur(card, (0, 0), 2))
    return bool(np.median(cv2.resize(detail, (4, 6), interpolation=cv2.INTER_AREA)) > PLAIN_GREY)
