"""Reads the cards in a camera's frames by their faces, searching only where something changed."""

import cv2
import numpy as np

from scanner.detection import Detection
from scanner.faces import geometry
from scanner.faces.card import Card
from scanner.faces.enlarged import named_by_art
from scanner.faces.index import FaceIndex, Images
from scanner.faces.pattern import Picture
from scanner.faces.search import SIZE_STEP, Search
from scanner.faces.sorting import cards_among
from scanner.faces.threads import on_one_core
from scanner.motion import TILE_PX, Motion, mark, regions
from scanner.pixels import Array, Box, checked, region

NEW_SCENE = 0.5  # of the picture changed
FRAMES_A_SWEEP = 8  # while things move. A sweep through all sizes costs as much as five looks


class FaceReader:
    """Finds and names the cards in a frame. `images` holds each card's image files.

    A reader remembers its last frame and how large the cards were. Use one for each camera, and
    `reset` it before an unrelated photograph. Readers can share a `FaceIndex`.
    """

    def __init__(self, images: Images | FaceIndex) -> None:
        self.index = images if isinstance(images, FaceIndex) else FaceIndex(images)
        self.reset()

    def reset(self) -> None:
        """Forget the last frame, and keep the images."""
        self._shape: tuple[int, ...] = ()
        self._cards: list[Card] = []
        self._width: float | None = None  # of the cards that were named last

    def read(self, frame: Array, seconds: float = 0) -> list[Detection]:
        """One read for each copy in a BGR or grey uint8 frame. Raises ValueError for any other.

        `seconds` is there for the `Detector` interface, and makes no difference.
        """
        frame = checked(frame)
        if frame.shape != self._shape:
            self.reset()
            self._shape, self._motion = frame.shape, Motion(*frame.shape[:2])
            self._moving, self._frames_to_sweep = np.zeros(self._motion.tiles, bool), 0
        changed = self._motion.changed(frame)
        # What has just come to rest gets one more look, since it may have been blurred.
        tiles, is_at_rest = changed | self._moving, not changed.any()
        is_new = changed.mean() > NEW_SCENE
        self._moving = changed & (not is_new)
        if tiles.any() and self.index.cards:
            with on_one_core():
                self._search(frame, tiles, is_new, is_at_rest)
        return [card.read for card in self._cards]

    def _search(self, frame: Array, tiles: Array, is_new: bool, is_at_rest: bool) -> None:
        picture = Picture(frame)
        settled = [card for card in self._cards if not _touches(card.read.corners, tiles)]
        search = Search(self.index, picture, [card.match for card in settled if card.match])
        stirred = [card.match for card in self._cards if card.match and card not in settled]
        search.check(stirred)
        mark(tiles, (card.read.corners for card in self._cards if card not in settled))
        boxes = [_box(rows, columns, picture.size) for rows, columns in regions(tiles, 1)]
        if self._width:
            for box in boxes:
                search.look_for(self._width, box)
        self._frames_to_sweep -= 1
        is_thorough = is_new or is_at_rest
        if (is_thorough or self._frames_to_sweep <= 0) and not (search.solid and is_new):
            self._frames_to_sweep = FRAMES_A_SWEEP if self._width else FRAMES_A_SWEEP // 3
            # Beside cards of the usual size, only one that is held up close can have another.
            is_usual = search.solid or any(card.read.card for card in settled) or not is_thorough
            narrowest = SIZE_STEP**2 * self._width if self._width and is_usual else 0
            for box in boxes:
                search.sweep(box, narrowest)
        cards = cards_among(search.found, settled, picture, boxes, self._width)
        had_a_promo = any(x.read.card and not x.match for x in self._cards if x not in settled)
        if is_thorough or had_a_promo:
            cards = [named_by_art(card, self.index, picture) for card in cards]
        self._cards = settled + cards
        if widths := [geometry.width(x.read.corners) for x in self._cards if x.read.card]:
            self._width = float(np.median(widths))


def _touches(corners: Array, tiles: Array) -> bool:
    x, y, width, height = cv2.boundingRect((corners / TILE_PX).astype(np.float32))
    return bool(tiles[region(x, y, x + width, y + height)].any())


def _box(rows: slice, columns: slice, size: tuple[int, int]) -> Box:
    right, bottom = min(columns.stop, size[0]), min(rows.stop, size[1])
    return columns.start, rows.start, right - columns.start, bottom - rows.start
