"""The labels lying on a whole table, each coming to rest by itself while play goes on."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from assistant.sightings.sighting import Sighting

# How long a card stays in one place, with no proof that it lies there, before someone is asked.
ASK_SECONDS, HELD_ASK_SECONDS = 1.2, 6.0
AWAY_SECONDS, BLIND_AWAY_SECONDS = 0.15, 1.5  # with its place bare, a card has been taken away
STILL_WIDTHS = 0.3  # a label that moves less has only trembled
STACKED_WIDTHS = 3  # a later label this near is on a card that lies on top of it
FOUND_SECONDS = 0.5  # what is read this soon was on the table before the camera looked


@dataclass
class _Lying:
    seen: Sighting
    placed_at: float
    since: float  # when it came to be where it is, with the hand as it is
    visible: bool = True
    bare_since: float | None = None
    spent_at: Sighting | None = None  # where it last counted
    awaits_proof: bool = False  # a question about it was dismissed while it may have been held


class Tabletop:
    """A card counts once in a zone: again only after it has lain elsewhere or been taken away."""

    def __init__(self) -> None:
        self._labels: dict[str, _Lying] = {}
        self._now, self._began = 0.0, math.inf

    def __iter__(self) -> Iterator[str]:
        return iter(self._labels)

    def update(self, visible: Sequence[Sighting], covered: Collection[str], seconds: float) -> None:
        self._now, self._began = seconds, min(self._began, seconds)
        for seen in visible:
            self._see(seen)
        in_view = {seen.payload for seen in visible}
        for payload, lying in list(self._labels.items()):
            if payload not in in_view and self._is_gone(lying, payload in covered):
                del self._labels[payload]

    def _see(self, seen: Sighting) -> None:
        lying = self._labels.get(seen.payload)
        if lying is None:
            found = seen.found or self._now - self._began < FOUND_SECONDS
            lying = _Lying(replace(seen, found=found), self._now, self._now)
            self._labels[seen.payload] = lying
            return
        if seen.hand != lying.seen.hand or not lying.visible:
            lying.since = self._now
        if _distance(lying.seen, seen) > STILL_WIDTHS * seen.width:
            lying.seen, lying.placed_at, lying.since = seen, self._now, self._now
            if lying.spent_at and lying.spent_at.zone != seen.zone:
                lying.spent_at = None
        else:  # it keeps its zone, or a card on a border would flicker between two
            lying.seen = replace(lying.seen, hand=seen.hand)
        if lying.awaits_proof and seen.hand == "gone":
            lying.spent_at, lying.awaits_proof = None, False
        lying.visible, lying.bare_since = True, None

    def _is_gone(self, lying: _Lying, is_covered: bool) -> bool:
        lying.visible, place = False, lying.spent_at or lying.seen
        on_top = (
            other.visible
            and other.placed_at > lying.placed_at
            and _distance(other.seen, place) < STACKED_WIDTHS * place.width
            for other in self._labels.values()
        )
        if is_covered or any(on_top):
            lying.bare_since = None
        elif lying.bare_since is None:
            lying.bare_since = self._now
        wait = BLIND_AWAY_SECONDS if lying.seen.hand == "unknown" else AWAY_SECONDS
        return lying.bare_since is not None and self._now - lying.bare_since >= wait

    def at_rest(self) -> list[Sighting]:
        """In the order in which they settled."""
        resting = []
        for lying in sorted(self._labels.values(), key=lambda x: x.since):
            seen = replace(lying.seen, spent=lying.spent_at is not None)
            is_quiet = seen.hand != "on" and self._now - lying.since >= ASK_SECONDS
            is_overdue = self._now - lying.placed_at >= HELD_ASK_SECONDS
            if seen.hand != "gone" and (is_quiet or is_overdue):
                seen = replace(seen, hand="resting")
            if lying.visible and seen.hand not in ("on", "unknown"):
                resting.append(seen)
        return resting

    def rezone(self, zone_of: Callable[[Sighting], str]) -> None:
        """The zones have moved and the cards haven't, so what has counted still has."""
        for lying in self._labels.values():
            lying.seen = replace(lying.seen, zone=zone_of(lying.seen))
            lying.spent_at = lying.spent_at and lying.seen

    @property
    def in_play(self) -> bool:
        """Whether a card that has counted is lying there."""
        return any(lying.spent_at for lying in self._labels.values())

    def spend(self, payloads: Iterable[str]) -> None:
        for lying in filter(None, map(self._labels.get, payloads)):
            lying.spent_at = lying.seen

    def dismiss(self, payloads: Iterable[str]) -> None:
        """A peek that was waved away still counts if the card is then put down."""
        for lying in filter(None, map(self._labels.get, payloads)):
            lying.awaits_proof = lying.seen.hand != "gone"


def _distance(one: Sighting, other: Sighting) -> float:
    return math.hypot(one.x - other.x, one.y - other.y)
