"""Where the scanner meets the assistant: which detectors run, and what they find as sightings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from assistant.labels.payloads import SEAT_OF_BADGE
from assistant.sightings.sighting import Hand, Sighting, Snapshot
from assistant.sightings.zones import CORNER_OF_MARKER
from assistant.table.table import Table
from scanner.pixels import centre
from scanner.tracking.hands import Evidence
from scanner.tracking.observer import Observation, Observer
from scanner.tracking.presence import Tracked
from web.scanning.faces import Faces
from web.scanning.unknown_faces import UnknownFaces


@dataclass(frozen=True)
class Expected:
    """What a camera or a photo may show."""

    labels: Sequence[str] = ()
    game: str = ""  # whose cards to know by their faces. Without one, only labels are read
    marks_unknown: bool = False  # so that an unknown face, too, can be proved to lie there

    @classmethod
    def at(cls, table: Table) -> "Expected":
        others = table.rules.table_labels(table.header)
        game = table.game.id if table.rules.wants_faces(table.header) else ""
        return cls([*table.header.labels, *SEAT_OF_BADGE, *others], game)


class GameObserver(Observer):
    """Reads labels, and with `faces` the cards of the game that is expected."""

    def __init__(self, faces: Faces | None) -> None:
        super().__init__(CORNER_OF_MARKER)
        self._faces, self._game, self._marks_unknown = faces, "", False

    def expect(self, expected: Expected) -> None:
        self.tracker.expect(expected.labels)
        game, marks_unknown = expected.game, expected.marks_unknown
        if self._faces and (game, marks_unknown) != (self._game, self._marks_unknown):
            faces = [self._faces.detector(game)] if game else []
            self.tracker.detectors = [UnknownFaces(x) for x in faces] if marks_unknown else faces
            self._game, self._marks_unknown = game, marks_unknown

    def awaits_faces(self, seconds: float) -> bool:
        """Waits that long at most. Only for a recording, which loses nothing by it."""
        return bool(self._faces and self._game and not self._faces.is_current(self._game, seconds))


def snapshot_of(seen: Observation) -> Snapshot:
    evidence = seen.evidence or Evidence({}, ())
    visible = [_sighting(one, evidence.hands.get(one.track)) for one in seen.visible]
    return Snapshot(visible, seen.seconds, seen.size[0], seen.left, evidence.covered)


@lru_cache(maxsize=1024)  # most of a frame lies as it did in the last
def _sighting(one: Tracked, hand: Hand | None) -> Sighting:
    x, y = centre(one.corners).tolist()
    names = one.payload, one.card, one.other_track
    return Sighting(one.track, x, y, one.card_width, *names, hand=hand or "unknown")
