"""Finds cards by their edges alone, for those that look like no image: other art, or a proxy."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from scanner.faces import geometry, rectangles
from scanner.pixels import Array, Box, grown, resized, zoomed

CARD_PX = 64  # the picture is shrunk until cards are this wide, if their size is known
LONGER_SIDE_PX, NARROWEST_PX = 960, 40  # and to this, if it is not
SIZE_RANGE = 1.22
SAMPLES = 16  # along each side
REACH_PX = 3  # to each side of where an edge should be
STEP_GREY = 10.0  # across an edge
WHOLE_SHARE, ROUND_ART_SHARE = 0.92, 0.84  # of the samples: alone, and round art that was found
ONE_SIDE_LESS = 0.22
CORE = 0.72  # of a card's size: clear of its border, or of a box's line
PLAIN_GREY = 2.0  # a facedown sleeve has less detail than this, and so has a playmat's grain
HOLLOW_GREY = 20  # between the colours inside and outside
TOP, RIGHT, BOTTOM, LEFT = range(4)

_ALONG = np.linspace(0.08, 0.92, SAMPLES)
_ACROSS = np.arange(-REACH_PX - 1, REACH_PX + 2)


class Edges:
    """Of one part of a frame. `width` is that of the cards there, if it is known."""

    def __init__(self, frame: Array, box: Box, width: float | None) -> None:
        left, top, across, down = box
        self._zoom = min(1.0, CARD_PX / width if width else LONGER_SIDE_PX / max(frame.shape))
        self._origin = np.array([left, top]) + (1 / self._zoom - 1) / 2
        small = zoomed(frame[top : top + down, left : left + across], self._zoom)
        self._picture = small.reshape(*small.shape[:2], -1)[..., :3]
        self._smooth = cv2.GaussianBlur(self._picture.astype(np.float32), (3, 3), 0.7)
        self._is_free: Array = np.ones(small.shape[:2], np.uint8)
        self._widths: tuple[float, float] = NARROWEST_PX, min(small.shape[:2])
        if width:
            self._widths = width * self._zoom / SIZE_RANGE, width * self._zoom * SIZE_RANGE

    def leave_out(self, outlines: Sequence[Array]) -> None:
        for outline in outlines:
            inner = (grown(outline, 0.95) - self._origin) * self._zoom
            cv2.fillConvexPoly(self._is_free, inner.astype(np.int32), 0)

    def whole_cards(self) -> list[Array]:
        """The corners of each one with something printed on it. Either end may come first."""
        segments = rectangles.segments(self._picture, self._widths[0] / 2)
        segments = segments[self._are_free(segments.mean(axis=1))]
        guesses = rectangles.between(segments, *self._widths)
        guesses, shares = self._with_edges(guesses, (BOTTOM, RIGHT, LEFT, TOP))
        found: list[Array] = []
        sizes = np.abs(guesses[:, 2] - guesses[:, 0])
        for guess in guesses[np.argsort(-shares * sizes**0.25)]:  # the sleeve before the frame
            if not any(geometry.share_inside(_xy(guess), other) > 0.3 for other in found):
                found.append(_xy(guess))
        cards = (x for x in found if self._is_printed(x) and not self._is_hollow(x))
        return [self._in_frame(corners) for corners in cards]

    def card_under(self, corners: Array) -> tuple[Array, Array] | None:
        """One that sticks out above this card, as in a column: its corners, and what shows."""
        cards, parts = rectangles.under(self._places(corners))
        passed, shares = self._with_edges(parts, (LEFT, RIGHT, TOP))
        if not len(passed):
            return None
        part = passed[np.argmax(shares * np.abs(passed[:, 3] - passed[:, 0]) ** 0.25)]
        if not self._is_printed(_xy(part)):
            return None
        card = cards[(parts == part).all(axis=1).argmax()]
        return self._in_frame(_xy(card)), self._in_frame(_xy(part))

    def card_round(self, corners: Array, art: Array) -> Array | None:
        """The card that holds this art, which would be at these corners in its usual frame."""
        guesses = rectangles.around(self._places(corners), self._places(art))
        passed, shares = self._with_edges(guesses, (LEFT, RIGHT, TOP, BOTTOM), ROUND_ART_SHARE)
        if not len(passed):
            return None
        best = passed[np.argmax(shares * np.abs(passed[:, 2] - passed[:, 0]) ** 0.25)]
        return self._in_frame(_xy(best))

    def _places(self, corners: Array) -> Array:
        """From the frame's pixels to its own, as complex numbers."""
        return np.asarray((corners - self._origin) @ (1, 1j) * self._zoom)

    def _in_frame(self, corners: Array) -> Array:
        return np.asarray(corners / self._zoom + self._origin)

    def _are_free(self, places: Array) -> Array:
        height, width = self._is_free.shape
        x, y = np.floor(places.real).astype(int), np.floor(places.imag).astype(int)
        is_inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        return np.asarray(is_inside & (self._is_free[y * is_inside, x * is_inside] > 0))

    def _with_edges(
        self, guesses: Array, sides: Sequence[int], least: float = WHOLE_SHARE
    ) -> tuple[Array, Array]:
        """Those of the corners (n, 4) that have edges on these sides, and how much of them."""
        middles = guesses.mean(axis=1, keepdims=True)
        inner = np.hstack([middles, middles + 0.75 * (guesses - middles)])
        guesses = guesses[self._are_free(inner).all(axis=1)]
        shares = np.zeros(len(guesses))
        for side in sides:
            if len(guesses):
                share = self._edge_share(guesses[:, side], guesses[:, (side + 1) % 4])
                has_it = share >= least - ONE_SIDE_LESS
                guesses, shares = guesses[has_it], (shares + share / len(sides))[has_it]
        return guesses[shares >= least], shares[shares >= least]

    def _edge_share(self, starts: Array, ends: Array) -> Array:
        """How much of each line has the same step in colour across it."""
        span = (ends - starts)[:, None, None]
        at = starts[:, None, None] + span * _ALONG[:, None] + 1j * span / np.abs(span) * _ACROSS
        at = at.astype(np.complex64).view(np.float32).reshape(len(starts), -1, 2)
        strips = cv2.remap(
            self._smooth, at, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
        )
        # In perspective, each half of a line is off by its own amount.
        strips = strips.reshape(len(starts), 2, SAMPLES // 2, len(_ACROSS), -1)
        steps = strips[..., 2:, :] - strips[..., :-2, :]
        usual = steps.mean(axis=2, keepdims=True)
        usual /= np.linalg.norm(usual, axis=-1, keepdims=True) + 1e-6
        alike = np.einsum("...c,...c", steps, usual) / math.sqrt(strips.shape[-1])
        return np.asarray((alike > STEP_GREY).mean(axis=2).max(axis=-1).mean(axis=1))

    def _is_printed(self, corners: Array) -> bool:
        """All over, unlike a facedown sleeve with tokens in its middle, or a box's line."""

        def detail(share: float) -> float:
            part = geometry.warp(self._smooth, grown(corners, share), (24, 36))
            band = cv2.GaussianBlur(part, (0, 0), 0.7) - cv2.GaussianBlur(part, (0, 0), 2)
            patches = resized(np.abs(band), (4, 6))
            return float(np.percentile(patches.reshape(24, -1).mean(axis=1), 40))

        return min(detail(CORE), detail(0.88)) > PLAIN_GREY

    def _is_hollow(self, corners: Array) -> bool:
        """Whether it has the table's colours inside, as a playmat's box for a card does."""

        def colours(times: float, size: tuple[int, int]) -> Array:
            part = geometry.warp(self._picture, grown(corners, times), (48, 64))
            return resized(part, size).astype(int).reshape(*size[::-1], -1)

        outside = colours(1.5, (12, 16))[~np.pad(np.ones((14, 10), bool), 1)]
        apart = np.abs(colours(CORE, (8, 12))[:, :, None] - outside).max(axis=-1)
        return bool(np.median(np.sort(apart)[..., 3]) < HOLLOW_GREY)  # from the fourth nearest


class Outlines:
    """The whole cards in some parts of a frame, by their edges, besides those at `taken`."""

    def __init__(
        self, frame: Array, boxes: Sequence[Box], widths: Sequence[float], taken: Sequence[Array]
    ) -> None:
        self._find(frame, boxes, float(np.median(widths)) if widths else None, taken)
        if self.whole and not widths:  # a card's text box is shaped like a smaller card
            larger = sorted(map(geometry.width, self.whole))[2 * len(self.whole) // 3]
            self._find(frame, boxes, larger, taken)

    def _find(
        self, frame: Array, boxes: Sequence[Box], width: float | None, taken: Sequence[Array]
    ) -> None:
        self.parts = [Edges(frame, box, width) for box in boxes]
        for part in self.parts:
            part.leave_out(taken)
        self.whole = [corners for part in self.parts for corners in part.whole_cards()]


def _xy(corners: Array) -> Array:
    return np.column_stack([corners.real, corners.imag])
