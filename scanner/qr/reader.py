"""Reads every QR code in one frame."""

from collections.abc import Iterable

from scanner.detection import Read
from scanner.pixels import Array, to_grey
from scanner.qr.codebook import Codebook
from scanner.qr.finders import SCALES
from scanner.qr.search import Findings, add_plain, scales_of, search_fine

FULL_SEARCH_EVERY = 60  # frames; finds a tiny label of a new size among those already in view
SCENE_CHANGE_SHARE = 0.8  # fewer symbols than this share of the last frame's is a new scene


class Reader:
    """Finds and decodes the codes in a frame.

    `known` holds payloads that may be in view. They can be read from a worse picture than other
    codes, which are still reported.

    A reader remembers how large the codes in its last frame were, and searches other sizes when
    the scene changes. Use one for each camera, and a new one for an unrelated photograph.
    """

    def __init__(self, known: Iterable[str] = ()) -> None:
        self._book = Codebook(known)
        self._shape: tuple[int, ...] = ()
        self._last = Findings()
        self._quick_frames = 0

    def read(self, frame: Array, seconds: float = 0) -> list[Read]:
        """One read for each code in a BGR or grey uint8 frame. Raises ValueError for any other.

        `seconds` is there for the `Detector` interface, and makes no difference.
        """
        grey = to_grey(frame)
        found = self._search_as_before(grey)
        if found is None:
            self._quick_frames = 0
            found = add_plain(grey, search_fine(grey, SCALES, [self._book]))
        self._shape, self._last = grey.shape, found
        return list(found.reads)

    def _search_as_before(self, grey: Array) -> Findings | None:
        """Search only the last frame's scales. None if that may have missed something."""
        before = self._last.outlines
        self._quick_frames += 1
        if not before or grey.shape != self._shape or self._quick_frames >= FULL_SEARCH_EVERY:
            return None
        scales = scales_of(before)
        found = add_plain(grey, search_fine(grey, sorted(scales), [self._book]))
        if len(found.outlines) < SCENE_CHANGE_SHARE * len(before):
            return None
        # The slack keeps a symbol that lies between two scales from looking like a new size.
        return found if scales_of(found.outlines, reach=0.4) <= scales else None
