"""A camera over a whole table: its zones, the hands in its picture, and what has come to rest."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from assistant.sightings.sighting import Sighting
from assistant.sightings.tabletop import Tabletop
from assistant.sightings.zones import CORNER_OF_MARKER, Layout, Zone, ZoneMap
from scanner.tracking.hands import Evidence, Hands


class Overhead:
    def __init__(self, standard: Mapping[str, Zone], drawn: Layout | None) -> None:
        self.standard, self.map, self.tabletop = standard, ZoneMap(standard, drawn), Tabletop()
        self.hands = Hands(CORNER_OF_MARKER)  # for a camera whose pictures are on this computer
        self.evidence: Evidence | None = None
        self._width = 1

    @property
    def has_zones(self) -> bool:
        return bool(self.map.outlines)

    def redraw(self, drawn: Layout | None) -> None:
        self.map = ZoneMap(self.standard, drawn)
        self.tabletop.rezone(self._zone_of)

    def update(
        self, visible: Sequence[Sighting], evidence: Evidence | None, width: int, seconds: float
    ) -> bool:
        """Says whether the zones or the markers have moved."""
        self.evidence = evidence
        self._width, outlines, before = width, self.map.outlines, dict(self.map.markers)
        markers = {
            CORNER_OF_MARKER[seen.payload]: (seen.x / width, seen.y / width)
            for seen in visible
            if seen.payload in CORNER_OF_MARKER
        }
        bumped = self.map.observe(markers, seconds, self.tabletop.in_play)
        if self.map.outlines is not outlines and not bumped:
            self.tabletop.rezone(self._zone_of)
        if self.has_zones and self.map.is_steady:
            cards = [self.placed(x) for x in visible if x.payload not in CORNER_OF_MARKER]
            self.tabletop.update(cards, evidence.covered if evidence else (), seconds)
        return self.map.markers != before

    def placed(self, seen: Sighting) -> Sighting:
        """With its zone, and what is known of the hand that brought it."""
        hand = self.evidence.hands.get(seen.payload) if self.evidence else None
        return replace(seen, zone=self._zone_of(seen), hand=hand or "unknown")

    def _zone_of(self, seen: Sighting) -> str:
        return self.map.zone_at((seen.x / self._width, seen.y / self._width))
