"""A camera over a whole table: its zones, and the cards that lie in them."""

from collections.abc import Mapping
from dataclasses import replace

from assistant.sightings.seating import seated
from assistant.sightings.sighting import Sighting, Snapshot
from assistant.sightings.tabletop import Tabletop
from assistant.sightings.zones import CORNER_OF_MARKER, Layout, Zone, ZoneMap


class Overhead:
    def __init__(self, standard: Mapping[str, Zone], drawn: Layout | None) -> None:
        self.standard, self.map = standard, ZoneMap(standard, drawn)
        self.tabletop = Tabletop([name for name, zone in standard.items() if zone.is_pile])
        self._width = 1

    @property
    def has_zones(self) -> bool:
        return bool(self.map.outlines)

    @property
    def is_hand_drawn(self) -> bool:
        """Whether any zone was drawn by itself, and would be lost if they were laid out again."""
        layout = self.map.layout
        if layout.seating and layout.area:
            return layout != seated(self.standard, layout.seating, layout.area, layout.anchors)
        return self.map.is_drawn

    def redraw(self, drawn: Layout | None) -> None:
        self.map = ZoneMap(self.standard, drawn)
        self.tabletop.rezone(self._zone_of)

    def follow_markers(self, snapshot: Snapshot) -> None:
        self._width, outlines = snapshot.width, self.map.outlines
        markers = {
            CORNER_OF_MARKER[seen.label]: (seen.x / self._width, seen.y / self._width)
            for seen in snapshot.visible
            if seen.label in CORNER_OF_MARKER
        }
        bumped = self.map.observe(markers, snapshot.seconds, self.tabletop.in_play)
        if self.map.outlines is not outlines and not bumped:
            self.tabletop.rezone(self._zone_of)

    def follow_cards(self, snapshot: Snapshot) -> None:
        """Not while the camera is being bumped, when they would seem to change zones."""
        if self.map.is_steady:
            cards = (seen for seen in snapshot.visible if seen.label not in CORNER_OF_MARKER)
            placed = [replace(seen, zone=self._zone_of(seen)) for seen in cards]
            self.tabletop.update(replace(snapshot, visible=placed))

    def _zone_of(self, seen: Sighting) -> str:
        return self.map.zone_at((seen.x / self._width, seen.y / self._width))
