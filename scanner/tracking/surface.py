"""What lies on a table under a camera, and what has newly come into the picture.

Skin colour plays no part: a hand is found by its edges, which the table did not have before.
Pictures and masks are thumbnails of (rows, columns) cells.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from scanner.pixels import Array, Region, centre, fill, region, resized, side

CELL_PX, MOST_COLUMNS = 4, 480
LOOKS = 4  # of each place: the present one, two before it, and the first
LEAST_EDGE_GREY, EDGE_NOISES = 4, 2.6  # the faintest edge that counts, whichever is more
SHAKE_SHARE = 0.4  # of an old edge's strength, which shake and changing light may add or take
CHANGE_GREY = 20  # in any colour channel; above flicker and faint shadows
GAP_CELLS = 5  # closed, where an arm crosses something of its own colour
# How long a thing lies still before it is part of the table.
CARD_SETTLES_S, THING_SETTLES_S, ARM_SETTLES_S = 0.2, 6.0, 20.0
SQUARE_SHARE = 0.9  # of its bounding box that a card fills; an oval fills 0.79
TOKEN_CELLS = 18
NEW_SCENE_SHARE, NEW_SCENE_S = 0.3, 0.5  # this much changed, and still: a lamp, not an arm
NEW_LIGHT = 1.6  # one colour has changed by this much more than another: a different lamp
LEAST_LANDMARKS, LANDMARK_SPREAD = 6, 0.3  # in picture widths; one sliding card is no bump
SHAKE_CELLS, BUMP_CELLS = 0.1, 2.0

_AROUND = np.ones((3, 3), np.uint8)


@dataclass
class _Look:
    picture: Array
    since: Array  # when each cell's look became part of the table


class Surface:
    def __init__(self, frame: Array, now_s: float) -> None:
        self.shape = frame.shape
        self._cell_px = max(CELL_PX, math.ceil(frame.shape[1] / MOST_COLUMNS))
        self._begin(self._thumbnail(frame), now_s)

    def _begin(self, picture: Array, now_s: float) -> None:
        size = picture.shape[:2]
        self.began_s = self._now_s = now_s
        self.faintest = float(LEAST_EDGE_GREY)  # grey levels
        self._shake = np.eye(2, 3)  # from the frame's cells to the table's
        self._picture = picture
        self._looks = [_Look(picture.copy(), np.full(size, now_s)) for _ in range(LOOKS)]
        self._moved_s = np.full(size, now_s)
        self._arms, self._strange = np.zeros((2, *size), bool)
        self._study_table()

    def update(self, frame: Array, now_s: float) -> None:
        self._now_s, raw = now_s, self._thumbnail(frame)
        steadied, table, previous = self._steadied(raw), self._looks[0].picture, self._picture
        gains = _gains(steadied, table)
        self._picture = picture = _exposed(steadied, gains)
        if gains.max() > NEW_LIGHT * gains.min():
            self._begin(raw, now_s)
            return
        edges = _edges_between(picture, table)
        self.faintest = max(LEAST_EDGE_GREY, EDGE_NOISES * self._noise(edges))
        allowance = cv2.convertScaleAbs(self._allowance, beta=self.faintest)
        changed = (edges > allowance) | _differs(picture, table, allowance)
        moving = _differs(picture, previous, cv2.max(allowance, _allowance(previous)), 8)
        self._moved_s[moving] = now_s
        self._arms[:] = self._strange[:] = False
        if not changed.any():
            return
        if (changed & (now_s - self._moved_s >= NEW_SCENE_S)).mean() >= NEW_SCENE_SHARE:
            self._begin(raw, now_s)
            return
        self._sort_changes(changed)

    def to_cells(self) -> Array:
        """The (2, 3) map from the latest frame's pixels to cells, with the shake taken out."""
        scale = 1 / self._cell_px
        shrink = np.array([[scale, 0, scale / 2 - 0.5], [0, scale, scale / 2 - 0.5], [0, 0, 1]])
        return np.asarray(self._shake @ shrink)

    def near(self, corners: Array, sides: float) -> Region:
        """The cells round the middle of these corners of the frame, to this many of their sides."""
        x, y = self.to_cells() @ (*centre(corners), 1)
        reach = sides * float(side(corners)) / self._cell_px
        return region(*map(round, (x - reach, y - reach, x + reach + 1, y + reach + 1)))

    def has_arm(self, box: Region) -> bool:
        """Whether something new there is joined to the picture's edge."""
        return bool(self._arms[box].any())

    def has_changed(self, box: Region) -> bool:
        """Whether something there is neither the table nor what lay there before."""
        return bool(self._strange[box].any())

    def is_covered(self, box: Region) -> bool:
        return self.has_changed(box) or self.still_s(box) == 0

    def still_s(self, box: Region) -> float:
        return float(self._now_s - self._moved_s[box].max(initial=-math.inf))

    def there_since(self, box: Region) -> float:
        """When the thing that is there now became part of the table. Now, if it has not yet."""
        look = self._looks[0]
        if not look.since[box].size:
            return self._now_s
        differs = cv2.absdiff(self._picture[box], look.picture[box]).max(axis=2) > CHANGE_GREY
        return self._now_s if differs.mean() > 0.3 else float(np.median(look.since[box]))

    def new_edges(self, box: Region, since_s: float) -> Array:
        """A mask of the edges in a box that no look of the table had before that time."""
        picture, new = self._picture[box], np.zeros_like(self._strange)
        new[box] = _edges(picture) > self.faintest
        for look in self._looks:
            old = look.picture[box]
            differs = _edges_between(picture, old) > _allowance(old) + self.faintest
            new[box] &= differs | (look.since[box] >= since_s)
        return np.asarray(new)

    def settle(self, corners: Array) -> None:
        """Take what is inside these corners of the frame as part of the table."""
        in_cells = cv2.transform(corners[None], self.to_cells())
        cells = fill(np.zeros(self._strange.shape, np.uint8), in_cells).view(bool)
        if (self._strange & cells).any():
            self._settle((slice(None), slice(None)), cells)

    def _settle(self, box: Region, cells: Array) -> None:
        for older, newer in zip(self._looks[-2:0:-1], self._looks[-3::-1], strict=True):
            older.picture[box][cells] = newer.picture[box][cells]
            older.since[box][cells] = newer.since[box][cells]
        self._looks[0].picture[box][cells] = self._picture[box][cells]
        self._looks[0].since[box][cells] = self._now_s
        self._study_table()

    def _sort_changes(self, changed: Array) -> None:
        gap = np.ones((GAP_CELLS, GAP_CELLS), np.uint8)
        closed = cv2.morphologyEx(changed.view(np.uint8), cv2.MORPH_CLOSE, gap)
        rows, columns = changed.shape
        for contour in cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, width, height = cv2.boundingRect(contour)
            if max(width, height) < GAP_CELLS:
                continue
            left, top = max(0, x - 2), max(0, y - 2)
            box = slice(top, y + height + 2), slice(left, x + width + 2)
            drawn = np.zeros(changed[box].shape, np.uint8)
            cv2.drawContours(drawn, [contour], 0, (1,), cv2.FILLED, offset=(-left, -top))
            cells = cv2.dilate(drawn, _AROUND).view(bool)
            if x == 0 or y == 0 or x + width == columns or y + height == rows:
                wait_s = ARM_SETTLES_S
            else:
                wait_s = CARD_SETTLES_S if _is_card_or_token(contour) else THING_SETTLES_S
            still_s = self._now_s - self._moved_s[box][cells].max()
            if still_s > 0 and self._restore(box, cells):
                continue
            if still_s >= wait_s:
                self._settle(box, cells)
            else:
                self._strange[box] |= cells
                self._arms[box] |= cells & (wait_s == ARM_SETTLES_S)

    def _restore(self, box: Region, cells: Array) -> bool:
        """If these cells look as they once did, what lay on them has gone, and is forgotten."""
        picture, table = self._picture[box], self._looks[0]
        since = np.full(cells.shape, math.inf)
        for look in self._looks[1:]:
            old = look.picture[box]
            allowance = _allowance(old) + self.faintest
            same = (_edges_between(picture, old) <= allowance) & ~_differs(picture, old, allowance)
            since = np.where(same, np.minimum(since, look.since[box]), since)
        if np.isinf(since[cells]).mean() > 0.02:
            return False
        table.picture[box][cells] = picture[cells]
        table.since[box][cells] = np.minimum(since, table.since[box])[cells]
        self._study_table()
        return True

    def _study_table(self) -> None:
        self._allowance = _allowance(self._looks[0].picture)
        self._landmarks: tuple[Array, Array] | None = None

    def _noise(self, edges: Array) -> float:
        """The usual strength of the edges that noise makes, where the table is plainest."""
        sample, detail = edges[::4, ::4], self._allowance[::4, ::4]
        plain = sample[detail <= np.median(detail)]
        return float(plain[plain <= np.median(plain) + 1].mean())

    def _steadied(self, picture: Array) -> Array:
        """The picture, laid over the table's. After a bump, the table's is laid over it."""
        self._shake = shake = self._camera_move(picture)
        rows, columns = picture.shape[:2]
        corners = np.array([[0, columns, columns, 0], [0, 0, rows, rows], [1, 1, 1, 1]])
        moved = np.abs(shake @ corners - corners[:2]).max()
        if moved < SHAKE_CELLS:
            return picture
        if moved < BUMP_CELLS:
            return _warped(picture, shake, self._looks[0].picture)
        bump, self._shake = cv2.invertAffineTransform(shake), np.eye(2, 3)
        for look in self._looks:  # what has only now come into view has no history
            look.picture = _warped(look.picture, bump, picture)
            look.since = _warped(look.since, bump, np.full((rows, columns), self._now_s), 0)
        self._study_table()
        return picture

    def _camera_move(self, picture: Array) -> Array:
        """The (2, 3) map from the picture's cells to the table's, by the table's own corners."""
        if self._landmarks is None:
            grey = cv2.cvtColor(self._looks[0].picture, cv2.COLOR_BGR2GRAY)
            self._landmarks = grey, cv2.goodFeaturesToTrack(grey, 60, 0.01, 8)
        table, points = self._landmarks
        if points is None or len(points) < LEAST_LANDMARKS:
            return np.eye(2, 3)
        gains = _gains(picture, self._looks[0].picture)
        grey = cv2.cvtColor(_exposed(picture, gains), cv2.COLOR_BGR2GRAY)
        found, followed, _ = cv2.calcOpticalFlowPyrLK(
            table, grey, points, points.copy(), winSize=(13, 13)
        )
        kept = followed.ravel() > 0
        if kept.sum() < LEAST_LANDMARKS:
            return np.eye(2, 3)
        move, agree = cv2.estimateAffinePartial2D(
            found[kept], points[kept], ransacReprojThreshold=0.2
        )
        agreed = points[kept][agree.ravel() > 0]
        if move is None or len(agreed) < max(LEAST_LANDMARKS, len(points) / 4):
            return np.eye(2, 3)
        is_spread = np.ptp(agreed, axis=0).max() >= LANDMARK_SPREAD * grey.shape[1]
        return move if is_spread else np.eye(2, 3)

    def _thumbnail(self, frame: Array) -> Array:
        cell = self._cell_px
        rows, columns = (max(1, length // cell) for length in frame.shape[:2])
        # An exact multiple of the size lets the averaging take its fast path.
        whole = frame[: rows * cell, : columns * cell]
        return cv2.GaussianBlur(in_colour(resized(whole, (columns, rows))), (3, 3), 0)


def in_colour(picture: Array) -> Array:
    if picture.ndim == 2:
        return cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)
    return np.ascontiguousarray(picture[..., :3])


def _gains(picture: Array, table: Array) -> Array:
    """By channel: what undoes a change of exposure or white balance."""
    return np.median((table[::8, ::8] + 4.0) / (picture[::8, ::8] + 4.0), axis=(0, 1))


def _exposed(picture: Array, gains: Array) -> Array:
    if np.abs(gains - 1).max() < 0.01:
        return picture
    return cv2.transform(picture, np.column_stack([np.diag(gains), 4 * (gains - 1)]))


def _strongest(channels: Array) -> Array:
    blue, green, red = cv2.split(channels)
    return cv2.max(cv2.max(blue, green), red)


def _edges(picture: Array) -> Array:
    """How much any channel varies round each cell."""
    return _strongest(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, _AROUND))


def _edges_between(picture: Array, other: Array) -> Array:
    """Edges that only one of them has. A soft shadow makes none."""
    return _edges(cv2.subtract(picture, other, dtype=cv2.CV_16S)).clip(0, 255).astype(np.uint8)


def _allowance(picture: Array) -> Array:
    return cv2.convertScaleAbs(cv2.dilate(_edges(picture), _AROUND), alpha=SHAKE_SHARE)


def _differs(picture: Array, other: Array, allowance: Array, least: int = CHANGE_GREY) -> Array:
    difference = _strongest(cv2.absdiff(picture, other))
    return (difference > allowance) & (difference > least)


def _warped(picture: Array, move: Array, behind: Array, flags: int = cv2.INTER_CUBIC) -> Array:
    size = behind.shape[1], behind.shape[0]
    return cv2.warpAffine(picture, move, size, behind.copy(), flags, cv2.BORDER_TRANSPARENT)


def _is_card_or_token(contour: Array) -> bool:
    width, height = cv2.minAreaRect(contour)[1]
    hull = cv2.contourArea(cv2.convexHull(contour))
    return max(width, height) <= TOKEN_CELLS or hull >= SQUARE_SHARE * width * height
