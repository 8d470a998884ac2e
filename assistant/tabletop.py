"""The labels lying on a whole table, each coming to rest by itself while play goes on."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from assistant.scene import Seen

DWELL_SECONDS = 0.09  # once the hand has gone
BLIND_DWELL_SECONDS = 1.2  # for a camera that sends no pixels to find hands in
AWAY_SECONDS, BLIND_AWAY_SECONDS = 0.15, 1.5  # with its place bare, a card has been taken away
STILL_WIDTHS = 0.3  # a label that moves less has only trembled
STACKED_WIDTHS = 3  # a later label this near is on a card that lies on top of it
FOUND_SECONDS = 0.5  # what is read this soon was on the table before the camera looked


@dataclass
class _Lying:
    seen: Seen
    placed_at: float
    still_since: float  # a passing hand starts this again
    visible: bool = True
    bare_since: float | None = None
    spent_at: Seen | None = None  # where it last counted
    maybe_held: bool = False  # by a hand that has come to look like part of the table


class Tabletop:
    """A card counts once in a zone: again only after it has lain elsewhere or been taken away."""

    def __init__(self) -> None:
        self._labels: dict[str, _Lying] = {}
        self._now, self._began, self._blind_until = 0.0, math.inf, -math.inf

    def __iter__(self) -> Iterator[str]:
        return iter(self._labels)

    def update(
        self, visible: Sequence[Seen], is_covered: Callable[[Seen], bool], seconds: float
    ) -> None:
        self._now, self._began = seconds, min(self._began, seconds)
        for seen in visible:
            self._see(seen)
        in_view = {seen.payload for seen in visible}
        for payload, lying in list(self._labels.items()):
            if payload not in in_view and self._is_gone(lying, is_covered):
                del self._labels[payload]

    def _see(self, seen: Seen) -> None:
        lying = self._labels.get(seen.payload)
        if lying is None:
            found = seen.found or self._now - self._began < FOUND_SECONDS
            lying = _Lying(replace(seen, found=found), self._now, self._now)
            lying.maybe_held = self._now < self._blind_until
            self._labels[seen.payload] = lying
            return
        if _distance(lying.seen, seen) > STILL_WIDTHS * seen.width:
            lying.seen, lying.placed_at, lying.still_since = seen, self._now, self._now
            lying.maybe_held &= self._now < self._blind_until
            if lying.spent_at and lying.spent_at.zone != seen.zone:
                lying.spent_at = None
        else:  # it keeps its zone, or a card on a border would flicker between two
            # A hand that goes is seen to move. One that only rests is forgotten in the end.
            forgotten = (lying.seen.hand, seen.hand) == ("resting", "gone")
            lying.seen = replace(lying.seen, hand="resting" if forgotten else seen.hand)
        if lying.maybe_held and lying.seen.hand == "gone":
            lying.seen = replace(lying.seen, hand="resting")
        if seen.hand == "on" or not lying.visible:
            lying.still_since = self._now
        lying.visible, lying.bare_since = True, None

    def _is_gone(self, lying: _Lying, is_covered: Callable[[Seen], bool]) -> bool:
        lying.visible, place = False, lying.spent_at or lying.seen
        on_top = (
            other.visible
            and other.placed_at > lying.placed_at
            and _distance(other.seen, place) < STACKED_WIDTHS * place.width
            for other in self._labels.values()
        )
        if is_covered(place) or any(on_top):
            lying.bare_since = None
        elif lying.bare_since is None:
            lying.bare_since = self._now
        wait = BLIND_AWAY_SECONDS if lying.seen.hand == "unknown" else AWAY_SECONDS
        return lying.bare_since is not None and self._now - lying.bare_since >= wait

    def _is_at_rest(self, lying: _Lying) -> bool:
        dwell = BLIND_DWELL_SECONDS if lying.seen.hand == "unknown" else DWELL_SECONDS
        return lying.visible and self._now - lying.still_since >= dwell

    def at_rest(self) -> list[Seen]:
        """In the order in which they settled."""
        resting = sorted(
            filter(self._is_at_rest, self._labels.values()), key=lambda x: x.still_since
        )
        return [replace(lying.seen, spent=lying.spent_at is not None) for lying in resting]

    def rezone(self, zone_of: Callable[[Seen], str]) -> None:
        """The zones have moved and the cards haven't, so what has counted still has."""
        for lying in self._labels.values():
            lying.seen = replace(lying.seen, zone=zone_of(lying.seen))
            lying.spent_at = lying.spent_at and lying.seen

    def lose_sight_of_hands(self, seconds: float) -> None:
        """The picture is new, so a hand that holds a card now will pass for the table."""
        for lying in self._labels.values():
            lying.maybe_held = lying.spent_at is None
        self._blind_until = seconds + FOUND_SECONDS

    @property
    def in_play(self) -> bool:
        """Whether a card that has counted is lying there."""
        return any(lying.spent_at for lying in self._labels.values())

    def spend(self, payloads: Iterable[str]) -> None:
        for lying in filter(None, map(self._labels.get, payloads)):
            lying.spent_at = lying.seen


def _distance(one: Seen, other: Seen) -> float:
    return math.hypot(one.x - other.x, one.y - other.y)
