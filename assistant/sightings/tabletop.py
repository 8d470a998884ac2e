"""The scene of a whole table, where each card comes to rest by itself while play goes on."""

import math
from collections.abc import Callable, Collection
from dataclasses import replace

from assistant.sightings.scene import Lying, Scene
from assistant.sightings.sighting import Sighting, Snapshot, Track

# How long a card stays in one place, with no proof that it lies there, before someone is asked.
ASK_SECONDS, HELD_ASK_SECONDS = 1.2, 6.0
AWAY_SECONDS, BLIND_AWAY_SECONDS = 0.15, 1.5  # with its place bare, a card has been taken away
STILL_WIDTHS = 0.08  # of a card; one that moves less has only trembled
STACKED_WIDTHS = 0.8  # a later card this near lies on top of it
FOUND_SECONDS = 0.5  # what is read this soon was on the table before the camera looked


class Tabletop(Scene):
    """A card counts once in a zone: again only after it has lain elsewhere or been taken away."""

    _began = math.inf

    def update(self, snapshot: Snapshot) -> None:
        self._began = min(self._began, snapshot.seconds)
        super().update(snapshot)

    def _lose_sight(self) -> None:
        """Where each card counted is kept, since it may lie there for the whole game."""
        for lying in self.tracks.values():
            lying.counted = False  # until it is seen again

    def _arrive(self, seen: Sighting) -> Lying:
        found = seen.found or self._now - self._began < FOUND_SECONDS
        return Lying(replace(seen, found=found), self._now, self._now, since=self._now)

    def _follow(self, lying: Lying, seen: Sighting) -> None:
        before = lying.seen
        if seen.hand != before.hand or not lying.visible:
            lying.since = self._now
        if _distance(before, seen) > STILL_WIDTHS * seen.width:
            lying.seen, lying.placed_at, lying.since = seen, self._now, self._now
            if lying.counted_at and lying.counted_at.zone != seen.zone:
                lying.counted_at = None
        else:  # it keeps its zone, or a card on a border would flicker between two
            lying.seen = replace(
                before, track=seen.track, label=seen.label, card=seen.card, hand=seen.hand
            )
        if lying.awaits_proof and seen.hand == "gone":
            lying.counted_at, lying.awaits_proof = None, False
        lying.visible, lying.bare_since = True, None

    def _is_gone(self, lying: Lying, snapshot: Snapshot) -> bool:
        lying.visible, place = False, lying.counted_at or lying.seen
        on_top = (
            other.visible
            and other.placed_at > lying.placed_at
            and _distance(other.seen, place) < STACKED_WIDTHS * place.width
            for other in self.tracks.values()
        )
        if lying.seen.track in snapshot.covered or any(on_top):
            lying.bare_since = None
        elif lying.bare_since is None:
            lying.bare_since = self._now
        wait = BLIND_AWAY_SECONDS if lying.seen.hand == "unknown" else AWAY_SECONDS
        return lying.bare_since is not None and self._now - lying.bare_since >= wait

    def at_rest(self, spread: bool = False) -> list[Sighting]:
        """In the order in which they settled."""
        resting = []
        for lying in sorted(self.tracks.values(), key=lambda x: x.since):
            seen = replace(lying.seen, counted=lying.counted_at is not None)
            is_quiet = seen.hand != "on" and self._now - lying.since >= ASK_SECONDS
            is_overdue = self._now - lying.placed_at >= HELD_ASK_SECONDS
            if seen.hand != "gone" and (is_quiet or is_overdue):
                seen = replace(seen, hand="resting")
            if lying.visible and seen.hand not in ("on", "unknown"):
                resting.append(seen)
        return resting

    def rezone(self, zone_of: Callable[[Sighting], str]) -> None:
        """The zones have moved and the cards haven't, so what has counted still has."""
        for lying in self.tracks.values():
            lying.seen = replace(lying.seen, zone=zone_of(lying.seen))
            lying.counted_at = lying.counted_at and lying.seen

    @property
    def in_play(self) -> bool:
        """Whether a card that has counted is lying there."""
        return any(lying.counted_at for lying in self.tracks.values())

    def dismiss(self, tracks: Collection[Track]) -> None:
        """A peek that was waved away still counts if the card is then put down."""
        self.mark_counted(tracks)
        for lying in filter(None, map(self.tracks.get, tracks)):
            lying.awaits_proof = lying.seen.hand != "gone"


def _distance(one: Sighting, other: Sighting) -> float:
    return math.hypot(one.x - other.x, one.y - other.y)
