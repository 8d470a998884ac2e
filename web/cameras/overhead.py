"""A camera over a whole table: its zones, the hands in its picture, and what has come to rest."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from assistant.scene import Seen
from assistant.tabletop import Tabletop
from assistant.zones import CORNER_OF_MARKER, Layout, Zone, ZoneMap
from scanner.hands import Hands
from scanner.sources import Frame

REACH_WIDTHS = 1.0  # round a label's centre; a held card is joined to its hand anyway


class Overhead:
    def __init__(self, standard: Mapping[str, Zone], drawn: Layout | None) -> None:
        self.standard, self.map, self.tabletop = standard, ZoneMap(standard, drawn), Tabletop()
        self._hands: Hands | None = None
        self._width = 1

    @property
    def has_zones(self) -> bool:
        return bool(self.map.outlines)

    def redraw(self, drawn: Layout | None) -> None:
        self.map = ZoneMap(self.standard, drawn)
        self.tabletop.rezone(self._zone_of)

    def update(
        self, visible: Sequence[Seen], frame: Frame | None, width: int, seconds: float
    ) -> bool:
        """Says whether the zones or the markers have moved."""
        self._width, outlines, before = width, self.map.outlines, dict(self.map.markers)
        markers = {
            CORNER_OF_MARKER[seen.payload]: (seen.x / width, seen.y / width)
            for seen in visible
            if seen.payload in CORNER_OF_MARKER
        }
        bumped = self.map.observe(markers, seconds, self.tabletop.in_play)
        if frame is not None and self.has_zones and self.map.is_steady:
            is_first = self._hands is None
            self._hands = self._hands or Hands()
            if bumped:
                self._hands.follow_bump(self.map.last_bump, frame)
            if self._hands.update(frame, seconds) and not is_first:
                self.tabletop.lose_sight_of_hands(seconds)
        if self.map.outlines is not outlines and not bumped:
            self.tabletop.rezone(self._zone_of)
        if self.has_zones and self.map.is_steady:
            cards = [seen for seen in visible if seen.payload not in CORNER_OF_MARKER]
            self.tabletop.update([self._placed(seen) for seen in cards], self._is_covered, seconds)
        return self.map.markers != before

    def _zone_of(self, seen: Seen) -> str:
        return self.map.zone_at((seen.x / self._width, seen.y / self._width))

    def _placed(self, seen: Seen) -> Seen:
        seen = replace(seen, zone=self._zone_of(seen))
        match self._hands and self._hands.cover_at(seen.x, seen.y, REACH_WIDTHS * seen.width):
            case "clear":
                return replace(seen, hand="gone")
            case "hand":
                return replace(seen, hand="on")
            case "resting":
                return replace(seen, hand="resting")
        return seen

    def _is_covered(self, seen: Seen) -> bool:
        return self._placed(seen).hand in ("on", "resting")
