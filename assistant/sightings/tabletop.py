"""The scene of a whole table, where each card comes to rest by itself while play goes on."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace

from assistant.sightings.scene import Lying, Scene
from assistant.sightings.sighting import OtherCopy, Sighting, Snapshot, Track

# How long a card stays in one place, with no proof that it lies there, before someone is asked.
ASK_SECONDS, HELD_ASK_SECONDS = 1.2, 6.0
AWAY_SECONDS, BLIND_AWAY_SECONDS = 0.15, 1.5  # with its place bare, a card has been taken away
STILL_WIDTHS = 0.08  # of a card; one that moves less has only trembled
STACKED_WIDTHS = 0.8  # a later card this near lies on top of it
FOUND_SECONDS = 0.5  # what is read this soon was on the table before the camera looked
CARRIED_SECONDS = 20.0  # a face that comes this soon after its like was lost may be that card
SLID_SECONDS = 3.0  # and this soon, it surely is
UNCOVER_SECONDS = 0.8  # a face waits this long to learn whether a covered copy is still there


class Tabletop(Scene):
    """A card counts once in a zone: again only after it has lain elsewhere or been taken away.

    A card that is seen but not known may be a back, and is never at rest. `piles` are zones.
    """

    def __init__(self, piles: Collection[str] = ()) -> None:
        super().__init__()
        self._piles, self._began = piles, math.inf
        self._backs: list[Sighting] = []
        self._taken: dict[str, Lying] = {}  # by card: the last copy to leave the table
        self._counted_s: dict[str, float] = {}  # by card: when a copy last counted

    def update(self, snapshot: Snapshot) -> None:
        self._began = min(self._began, snapshot.seconds)
        self._backs = [seen for seen in snapshot.visible if not seen.name]
        super().update(replace(snapshot, visible=[x for x in snapshot.visible if x.name]))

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
        is_stirred = before.hand == "gone" != seen.hand
        if is_stirred and seen.label is None and seen.zone in self._piles:
            lying.counted_at = None  # it may be another copy, laid squarely on the last
        lying.visible, lying.bare_since = True, None

    def _is_gone(self, lying: Lying, snapshot: Snapshot) -> bool:
        lying.visible = False
        if lying.seen.track in snapshot.covered or self._is_under_a_card(lying):
            lying.bare_since = None
        elif lying.bare_since is None:
            lying.bare_since = self._now
        wait = BLIND_AWAY_SECONDS if lying.seen.hand == "unknown" else AWAY_SECONDS
        is_gone = lying.bare_since is not None and self._now - lying.bare_since >= wait
        if is_gone and lying.seen.card and lying.was_in is not None:
            self._taken[lying.seen.card] = lying
        return is_gone

    def _is_under_a_card(self, lying: Lying) -> bool:
        place = lying.counted_at or lying.seen
        above = [
            x.seen for x in self.tracks.values() if x.visible and x.placed_at > lying.placed_at
        ]
        if place.label is None:  # but in a pile, the scanner can see what is left of a face
            above = above + self._backs if place.zone in self._piles else []
        return any(_distance(other, place) < STACKED_WIDTHS * place.width for other in above)

    def at_rest(self, spread: bool = False) -> list[Sighting]:
        """In the order in which they settled."""
        resting = []
        for lying in sorted(self.tracks.values(), key=lambda x: x.since):
            seen = replace(lying.seen, counted=lying.counted_at is not None)
            is_quiet = seen.hand != "on" and self._now - lying.since >= ASK_SECONDS
            is_overdue = self._now - lying.placed_at >= HELD_ASK_SECONDS
            if seen.hand != "gone" and (is_quiet or is_overdue):
                seen = replace(seen, hand="resting")
            if not lying.visible or seen.hand in ("on", "unknown"):
                continue
            if seen.label is None and not seen.counted:
                seen = replace(seen, was_in=lying.was_in, copies=tuple(self._copies_of(lying)))
            may_be_one = any(
                x.state == "covered" and x.zone not in self._piles for x in seen.copies
            )
            if not may_be_one or self._now - lying.since >= UNCOVER_SECONDS:
                resting.append(seen)
        return resting

    def _copies_of(self, face: Lying) -> Iterator[OtherCopy]:
        card = face.seen.card or ""
        for other in self.tracks.values():
            zone = other.counted_at.zone if other.counted_at else other.was_in
            if other is not face and other.seen.card == card and zone is not None:
                is_there = other.visible or other.seen_at < face.placed_at - CARRIED_SECONDS
                # Of a card that was only nudged, the scanner would have found nothing left there.
                is_beneath = _distance(other.seen, face.seen) < STACKED_WIDTHS * face.seen.width
                is_there |= is_beneath and face.seen.hand == "gone" and other.bare_since is None
                yield OtherCopy(zone, "lying" if is_there else "covered")
        # A copy that left before another counted has been found again as that one.
        taken = self._taken.get(card)
        if taken and taken.seen_at >= self._counted_s.get(card, -math.inf):
            ago, zone = face.placed_at - taken.seen_at, taken.was_in or ""
            if ago < CARRIED_SECONDS:
                yield OtherCopy(zone, "slid" if ago < SLID_SECONDS else "taken")
            else:
                yield OtherCopy(zone, "lost")

    def mark_counted(self, tracks: Iterable[Track]) -> None:
        for lying in filter(None, map(self.tracks.get, tracks)):
            super().mark_counted([lying.seen.track])
            lying.was_in, self._counted_s[lying.seen.card or ""] = lying.seen.zone, self._now

    def rezone(self, zone_of: Callable[[Sighting], str]) -> None:
        """The zones have moved and the cards haven't, so what has counted still has."""
        for lying in self.tracks.values():
            lying.seen = replace(lying.seen, zone=zone_of(lying.seen))
            lying.counted_at = lying.counted_at and lying.seen
            lying.was_in = lying.seen.zone if lying.counted_at else lying.was_in

    @property
    def in_play(self) -> bool:
        """Whether a card that has counted is lying there."""
        return any(lying.counted_at for lying in self.tracks.values())

    def dismiss(self, tracks: Collection[Track]) -> None:
        """A peek that was waved away still counts if the card is then put down."""
        self.mark_counted(tracks)
        for lying in filter(None, map(self.tracks.get, tracks)):
            lying.awaits_proof = lying.seen.hand != "gone"
            lying.was_in = None if lying.awaits_proof else lying.was_in


def _distance(one: Sighting, other: Sighting) -> float:
    return math.hypot(one.x - other.x, one.y - other.y)
