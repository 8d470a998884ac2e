"""Where arms reach into the picture of a camera that looks down on a table.

An arm is whatever differs from the table as it last lay, and is joined to the picture's edge.
Skin colour plays no part, so sleeves and gloves count too.
"""

from typing import Literal

import cv2
import numpy as np

from scanner.reading.types import Array

WIDTH_CELLS = 240
CHANGE_GREY = 20  # in any colour channel; above noise and flicker
GAP_CELLS = 5  # closed, where an arm crosses something of its own colour
RESTING_S = 6.0  # still for this long, it may be a deck box at the edge
RESTING_SHARE = 0.9
FORGET_S = 60.0  # a resting thing is then part of the table
NEW_SCENE_SHARE, NEW_SCENE_S = 0.6, 0.5  # this much changed, and still: a lamp, not an arm

Cover = Literal["clear", "hand", "resting"]


class Hands:
    """Masks and pictures are thumbnails, (rows, `WIDTH_CELLS`)."""

    _previous: Array
    _still_since: Array
    _moving: Array
    _arms: Array
    _resting: Array

    def __init__(self) -> None:
        self._table: Array | None = None

    def follow_bump(self, shift: Array, frame: Array) -> None:
        """Carry the table along: starting anew would take an arm in this frame for part of it.

        `shift` is the 3 x 3 map from the old picture to this one, in picture widths.
        """
        if self._table is None:
            return
        in_cells = np.diag([WIDTH_CELLS, WIDTH_CELLS, 1]) @ shift
        in_cells = in_cells @ np.diag([1 / WIDTH_CELLS, 1 / WIDTH_CELLS, 1])
        picture = self._thumbnail(frame)  # fills in what has only now come into view
        size, keep = (picture.shape[1], picture.shape[0]), cv2.BORDER_TRANSPARENT
        moved = cv2.warpPerspective(self._table, in_cells, size, picture, borderMode=keep)
        self._table = np.atleast_3d(moved)

    def update(self, frame: Array, seconds: float) -> bool:
        """Says whether the frame was taken as the bare table, any arm in it included."""
        self._cells_a_px = WIDTH_CELLS / frame.shape[1]
        picture = self._thumbnail(frame)
        if self._table is None or self._table.shape != picture.shape:
            self._begin(picture, seconds)
            return True
        picture *= np.median((self._table[::4, ::4] + 8) / (picture[::4, ::4] + 8))  # exposure
        self._moving = _differs(picture, self._previous)
        self._previous = picture
        self._still_since[self._moving] = seconds
        changed = _differs(picture, self._table)
        still_s = seconds - self._still_since
        if (changed & (still_s >= NEW_SCENE_S)).mean() >= NEW_SCENE_SHARE:
            self._begin(self._thumbnail(frame), seconds)
            return True
        self._arms[:] = self._resting[:] = False
        for arm in _joined_to_the_edge(changed):
            rested = still_s[arm & changed]
            mask = self._resting if (rested >= RESTING_S).mean() >= RESTING_SHARE else self._arms
            mask[arm] = (rested >= FORGET_S).mean() < RESTING_SHARE
        lying = ~(self._arms | self._resting | self._moving)
        np.copyto(self._table, picture, where=lying[..., None] & changed[..., None])
        # Slowly, or an arm's faint edge would be taken for the table.
        self._table += 0.02 * (picture - self._table) * lying[..., None]
        return False

    def cover_at(self, x: float, y: float, radius_px: float) -> Cover:
        """What is within reach of a point of the latest frame."""
        left, top, right, bottom = (
            max(0, round(px * self._cells_a_px))
            for px in (x - radius_px, y - radius_px, x + radius_px, y + radius_px)
        )
        near = slice(top, bottom + 1), slice(left, right + 1)
        if self._arms[near].any() or self._moving[near].any():
            return "hand"
        return "resting" if self._resting[near].any() else "clear"

    def _begin(self, picture: Array, seconds: float) -> None:
        self._table, self._previous = picture.copy(), picture
        self._still_since = np.full(picture.shape[:2], seconds)
        self._arms, self._resting, self._moving = np.zeros((3, *picture.shape[:2]), bool)

    def _thumbnail(self, frame: Array) -> Array:
        size = WIDTH_CELLS, max(1, round(frame.shape[0] * self._cells_a_px))
        # An exact multiple of the size lets the averaging take its fast path.
        coarse = cv2.resize(frame, (4 * size[0], 4 * size[1]), interpolation=cv2.INTER_LINEAR)
        small = cv2.resize(coarse, size, interpolation=cv2.INTER_AREA)
        return np.atleast_3d(cv2.blur(small, (3, 3))).astype(np.float32)


def _differs(picture: Array, other: Array) -> Array:
    channels = cv2.split(cv2.absdiff(picture, other))
    return np.asarray(np.maximum.reduce(channels) > CHANGE_GREY)


def _joined_to_the_edge(changed: Array) -> list[Array]:
    if not changed.any():
        return []
    closed = cv2.morphologyEx(
        changed.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((GAP_CELLS, GAP_CELLS), np.uint8)
    )
    blobs = np.asarray(cv2.connectedComponents(closed)[1])
    edge = np.concatenate([blobs[0], blobs[-1], blobs[:, 0], blobs[:, -1]])
    return [blobs == blob for blob in np.unique(edge) if blob and changed[blobs == blob].any()]
