"""Which tiles of the frame have changed since they were last read."""

from collections.abc import Iterable

import cv2
import numpy as np

from scanner.pixels import Array, Region, dilated, region

CELL_PX = 8  # frame pixels to a thumbnail pixel
TILE_CELLS = 8
TILE_PX = CELL_PX * TILE_CELLS
CHANGE_GREY = 11  # in the smoothed thumbnail; above sensor noise
DETAIL_A_GREY = 9  # local contrast that allows one level more, since a camera trembles


class Motion:
    """Compares a thumbnail of each frame with a reference. Tile masks are (rows, columns)."""

    def __init__(self, height: int, width: int) -> None:
        self.tiles = (-(-height // TILE_PX), -(-width // TILE_PX))
        self._thumbnail_size = (-(-width // CELL_PX), -(-height // CELL_PX))
        self._reference = np.zeros(np.multiply(self.tiles, TILE_CELLS), np.uint8)
        self._tolerance = np.full(self._reference.shape, -1, np.int16)  # so all is new at first

    def changed(self, frame: Array) -> Array:
        """The tiles that differ from the reference, which takes on their new look.

        The other tiles keep their old look, so a slow drift adds up to a change.
        """
        sharp = self._thumbnail(frame)
        smooth = cv2.blur(sharp, (3, 3))
        differs = cv2.absdiff(smooth, self._reference) > self._tolerance
        if not differs.any():
            return np.zeros(self.tiles, bool)
        tiles = differs.reshape(self.tiles[0], TILE_CELLS, -1, TILE_CELLS).any(axis=(1, 3))
        cells = tiles.repeat(TILE_CELLS, axis=0).repeat(TILE_CELLS, axis=1)
        detail = cv2.morphologyEx(sharp, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))
        np.copyto(self._reference, smooth, where=cells)
        np.copyto(self._tolerance, CHANGE_GREY + detail // DETAIL_A_GREY, where=cells)
        return np.asarray(tiles)

    def _thumbnail(self, frame: Array) -> Array:
        # Linear resizing looks at a sixteenth of the pixels, which is what makes this cheap.
        small = cv2.resize(frame, self._thumbnail_size)
        if small.ndim == 3:
            small = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
        bottom, right = np.subtract(self._reference.shape, small.shape).tolist()
        return cv2.copyMakeBorder(small, 0, bottom, 0, right, cv2.BORDER_REPLICATE)


def mark(tiles: Array, outlines: Iterable[Array]) -> None:
    """Set the tiles that lie under the symbols at these corners."""
    for corners in outlines:
        under = corners // TILE_PX
        tiles[region(*under.min(axis=0), *under.max(axis=0) + 1)] = True


def regions(tiles: Array, margin_px: float) -> list[Region]:
    """The parts of the frame that cover the tiles, with this much to spare."""
    grown = dilated(tiles.astype(np.uint8), int(np.ceil(margin_px / TILE_PX)))
    boxes = cv2.connectedComponentsWithStats(grown)[2][1:, :4]
    if np.prod(boxes[:, 2:], axis=1).sum() >= tiles.size:  # they overlap
        boxes = np.array([cv2.boundingRect(grown)])
    return [(slice(y, y + h), slice(x, x + w)) for x, y, w, h in (boxes * TILE_PX).tolist()]
