"""Zones for a table with no corner markers, from where the players sit in the picture."""

from collections.abc import Mapping
from dataclasses import replace

from assistant.sightings.zones import CORNERS, Box, Layout, Point, Seating, Zone, ZoneMap

# Seat 1's left hand is at this corner of the picture, counted anticlockwise from the bottom left.
FIRST_CORNER: Mapping[Seating, int] = {"bottom": 0, "right": 1, "top": 2, "left": 3}


def seated(
    standard: Mapping[str, Zone],
    seating: Seating,
    area: Box,
    markers: Mapping[int, Point],
) -> Layout:
    """The standard zones in `area` of the picture, or between the markers if it has all four."""
    if seating in ("left", "right"):
        standard = {
            name: replace(zone, box=zone.side_box)
            for name, zone in standard.items()
            if zone.side_box
        }
    left, top, right, bottom = area
    around = [(left, bottom), (right, bottom), (right, top), (left, top)]
    corners = {n: around[(FIRST_CORNER[seating] + n - 1) % len(around)] for n in CORNERS}
    zones = ZoneMap.between(standard, markers) or ZoneMap.between(standard, corners)
    return Layout(zones=zones, anchors=dict(markers), seating=seating, area=area)
