"""Which labels are visible in each frame of a video, found with as little reading as possible."""

import math
from collections.abc import Collection, Iterable, Sequence
from itertools import compress

import numpy as np

from scanner.detection import LEFT_AFTER_S, Read
from scanner.motion import Motion, mark, regions
from scanner.pixels import Array, Region, to_grey
from scanner.qr.averaging import Averager
from scanner.qr.codebook import Codebook
from scanner.qr.finders import SCALES
from scanner.qr.search import Findings, add_plain, blanked, overlapping, scales_of, search_fine
from scanner.qr.spots import Spot, likeness
from scanner.qr.symbol import MODULES

LEAST_LIKENESS = 0.7  # below it a label is covered, moved, gone or swapped
SCALE_MEMORY_S = 60.0  # a scale stays usual for this long after its last label
RETRY_S = 0.25  # between attempts on the place of a label that has dropped out
# While things move, changed tiles are searched at every scale this often: the first if they are
# few, the second if they are the whole frame. They always are as soon as the picture is still.
THOROUGH_S = (0.08, 0.35)
SWEEP_S, SWEEP_FRAMES = 3.0, 60  # both pass between searches for what the motion gate missed
MARGIN_SIDES = 1.5  # round changed tiles, so that a symbol only partly in them is whole

EVERYWHERE = (slice(0, None), slice(0, None))


class VideoReader:
    """Keeps the labels that still look the same, and reads only where the picture has changed."""

    def __init__(self, known: Iterable[str]) -> None:
        self._expected = Codebook(known)
        self._shape: tuple[int, ...] = ()

    def expect(self, known: Iterable[str]) -> None:
        if (book := Codebook(known)).payloads != self._expected.payloads:
            self._expected = book

    def _begin(self, shape: tuple[int, ...]) -> None:
        """Nothing is kept from frames of another size."""
        self._shape, self._motion = shape, Motion(*shape)
        self._averager = Averager()
        self._visible: list[Spot] = []
        self._hidden: list[Spot] = []  # seen lately, and perhaps only under a hand
        self._known = self._lately = Codebook(())
        self._usual_scales: dict[float, float] = {}  # when each last held a symbol
        self._unsearched = np.zeros(self._motion.tiles, bool)  # changed, not yet at every scale
        self._now_s = self._retried_s = self._swept_s = 0.0
        self._thorough_s = -math.inf
        self._frames_unswept = self._sweeps = 0

    def read(self, frame: Array, now_s: float) -> list[Read]:
        """The labels that are visible in the next frame."""
        if frame.shape[:2] != self._shape:
            self._begin(frame.shape[:2])
        self._now_s, known = now_s, self._expected
        changed = self._motion.changed(frame)
        if known is not self._known:  # labels that were too weak may now be recognised
            self._known = known
            changed[:] = True
        mark(changed, self._check(frame))
        books = [known, self._hidden_book(known)]
        averaged = self._averager.update(frame, books)
        # An average is of the past, so the present frame must still show the same label.
        self._add(_chosen(averaged, likeness(averaged, frame) >= LEAST_LIKENESS))
        self._read_changes(frame, changed, books)
        self._sweep(frame, books)
        for spot in self._visible:
            spot.seen_s = now_s
        return [spot.read for spot in self._visible if spot.read]

    def _check(self, frame: Array) -> list[Array]:
        """Sort the spots into visible and hidden, and return the corners of those just lost."""
        spots = self._visible + self._hidden
        same = likeness(spots, frame) >= LEAST_LIKENESS
        lost = _chosen(self._visible, ~same[: len(self._visible)])
        self._visible = _chosen(spots, same)
        self._hidden = [s for s in _chosen(spots, ~same) if self._now_s - s.seen_s < LEFT_AFTER_S]
        return _outlines(lost)

    def _hidden_book(self, known: Codebook) -> Codebook:
        """Labels just lost count as known, so that a weak one is found again after a bump."""
        payloads = {spot.read.payload for spot in self._hidden if spot.read} - known.payloads
        if payloads != self._lately.payloads:
            self._lately = Codebook(payloads)
        return self._lately

    def _read_changes(self, frame: Array, changed: Array, books: Sequence[Codebook]) -> None:
        self._unsearched |= changed
        if self._is_thorough_due(changed):
            for region in regions(self._unsearched, self._margin_px()):
                self._search(frame, region, SCALES, books, plain=False)
            self._search(frame, EVERYWHERE, (), books)  # for a code larger than the margin
            self._unsearched[:] = False
            self._thorough_s = self._now_s
            return
        if self._hidden and self._now_s - self._retried_s >= RETRY_S:
            mark(changed, _outlines(self._hidden))
            self._retried_s = self._now_s
        if changed.any():
            scales = self._scales()
            for region in regions(changed, self._margin_px()):
                self._search(frame, region, scales, books)

    def _is_thorough_due(self, changed: Array) -> bool:
        if not self._unsearched.any():
            return False
        wait_s = np.interp(self._unsearched.mean(), (0, 1), THOROUGH_S)
        return bool(not changed.any() or self._now_s - self._thorough_s >= wait_s)

    def _sweep(self, frame: Array, books: Sequence[Codebook]) -> None:
        """Now and then search the whole frame, at the usual scales and one other in turn."""
        self._frames_unswept += 1
        if self._frames_unswept >= SWEEP_FRAMES and self._now_s - self._swept_s >= SWEEP_S:
            self._search(frame, EVERYWHERE, {*self._scales(), SCALES[self._sweeps]}, books)
            self._sweeps = (self._sweeps + 1) % len(SCALES)
            self._frames_unswept, self._swept_s = 0, self._now_s

    def _scales(self) -> list[float]:
        """The scales of the symbols seen in the last minute."""
        outlines = _outlines(self._visible + self._hidden) + self._averager.outlines
        self._usual_scales |= dict.fromkeys(scales_of(outlines), self._now_s)
        return [s for s, at in self._usual_scales.items() if self._now_s - at < SCALE_MEMORY_S]

    def _margin_px(self) -> float:
        return MARGIN_SIDES * MODULES * max(self._scales(), default=2)

    def _search(
        self,
        frame: Array,
        region: Region,
        scales: Collection[float],
        books: Sequence[Codebook],
        plain: bool = True,
    ) -> None:
        """Read a region of the frame, apart from the labels that are already visible."""
        origin = np.array([region[1].start, region[0].start])
        grey = blanked(to_grey(frame[region]), [c - origin for c in _outlines(self._visible)])
        found = search_fine(grey, sorted(scales), books) if scales else Findings()
        if plain:
            found = add_plain(grey, found)
        reads = [Read(read.payload, read.corners + origin) for read in found.reads]
        self._add([Spot.at(read.corners, read, frame) for read in reads])
        unread = [corners + origin for corners in found.unread]
        for corners in compress(unread, ~overlapping(unread, self._averager.outlines)):
            self._averager.watch(corners, frame)

    def _add(self, spots: list[Spot]) -> None:
        """Take in labels just read. They replace whatever was remembered of them or their place."""
        spots = _chosen(spots, ~overlapping(_outlines(spots), _outlines(self._visible)))
        if not spots:
            return
        self._visible += spots
        outlines = _outlines(spots)
        payloads = {spot.read.payload for spot in spots if spot.read}
        elsewhere = _chosen(self._hidden, ~overlapping(_outlines(self._hidden), outlines))
        self._hidden = [s for s in elsewhere if s.read and s.read.payload not in payloads]
        self._averager.forget(overlapping(self._averager.outlines, outlines))


def _outlines(spots: Sequence[Spot]) -> list[Array]:
    return [spot.corners for spot in spots]


def _chosen(spots: Sequence[Spot], wanted: Array) -> list[Spot]:
    return list(compress(spots, wanted.tolist()))
