"""How long a card has kept still on the table, to a fraction of a pixel. No hand does."""

from collections import deque

import cv2
import numpy as np

from scanner.pixels import Array, centre, region, side, to_grey

STILL_SIDES, STILL_PX = 0.006, 0.2  # whichever is more: 0.1 mm, and twice what noise does
SWAY_FRAMES = 30
SIDE_SHARE = 0.6  # the window that is followed round each corner
# A face is followed by its sharpest details, since its middle may be plain.
DETAILS, DETAIL_SHARE, FACE_SHARE = 4, 1.0, 0.7  # the window round each, and how far out they lie


class Tremor:
    """`to_table` is the (2, 3) map from a frame to the table, without the camera's shake.

    `corners` are a label's. With the corners of a `face`, they are where a label might be on it.
    """

    def __init__(
        self, frame: Array, corners: Array, to_table: Array, now_s: float, face: Array | None = None
    ) -> None:
        label_px, middle = float(side(corners)), centre(corners)
        reach = 1.2 * label_px if face is None else np.abs(face - middle).max(axis=0)
        self._box = rows, columns = region(*middle - reach, *middle + reach)
        self._origin = columns.start, rows.start
        self._points = ((corners + middle) / 2 - self._origin).astype(np.float32)
        self._inside = (
            None if face is None else middle + FACE_SHARE * (face - middle) - self._origin
        )
        share = SIDE_SHARE if face is None else DETAIL_SHARE
        self._window = (max(5, round(share * label_px)),) * 2
        self._allowed = max(STILL_PX, STILL_SIDES * label_px) * np.hypot(*to_table[0, :2])
        self._begin(self._look(frame), to_table, now_s)

    def update(self, frame: Array, to_table: Array, now_s: float) -> None:
        look = self._look(frame)
        points, followed, _ = cv2.calcOpticalFlowPyrLK(
            self._first, look, self._points, self._points.copy(), winSize=self._window, maxLevel=1
        )
        moved = np.hypot(*(self._on_table(points, to_table) - self._place).T).mean()
        self._sways.append(moved / self._allowed)
        if not followed.all() or moved > self._allowed:
            self._begin(look, to_table, now_s)

    @property
    def sway(self) -> float:
        """Its mean distance from its place since it was still, as a share of the limit."""
        return float(np.mean(self._sways)) if self._sways else 0.0

    def _begin(self, look: Array, to_table: Array, now_s: float) -> None:
        self._first, self.still_since_s = look, now_s
        self._sways: deque[float] = deque(maxlen=SWAY_FRAMES)
        if self._inside is not None:
            mask = np.zeros_like(look)
            cv2.fillConvexPoly(mask, self._inside.astype(np.int32), (1,))
            apart = self._window[0]
            details = cv2.goodFeaturesToTrack(look, DETAILS, 0.2, apart, None, mask, apart // 2)
            self._points = self._points if details is None else details[:, 0]
        self._place = self._on_table(self._points, to_table)

    def _on_table(self, points: Array, to_table: Array) -> Array:
        return np.asarray((points + self._origin) @ to_table[:, :2].T + to_table[:, 2])

    def _look(self, frame: Array) -> Array:
        """Blurred, since fine modules alias, and at one contrast, since shadows pass."""
        smooth = cv2.GaussianBlur(to_grey(frame[self._box]), (0, 0), 1)
        mean, spread = (float(x[0, 0]) for x in cv2.meanStdDev(smooth))
        gain = 45 / max(spread, 1)
        return cv2.addWeighted(smooth, gain, smooth, 0, 128 - gain * mean)
