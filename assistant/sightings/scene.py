"""The labels lying in front of one camera, and whether they have come to rest."""

import math
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace

from assistant.sightings.sighting import Sighting

# Long enough for a second card or a badge to be read too, short enough to feel instant.
SETTLE_SECONDS = 0.3
# Cards laid out one by one are in their order only once the hands have stopped.
SPREAD_SETTLE_SECONDS = 0.8
# A label may drop out of the picture for this long and still count as lying there.
FLICKER_SECONDS = 0.3
# A camera that has just opened may take this long to find its exposure and focus.
WAKING_SECONDS = 3.0


class Scene:
    def __init__(self) -> None:
        self._labels: dict[str, Sighting] = {}
        self._last_seen: dict[str, float] = {}
        self._changed_at = self._now = 0.0
        self._awaited: set[str] = set()
        self._awaited_until = math.inf

    def resume(self, spent: Iterable[str]) -> None:
        """Start again after a time unseen. These labels stay spent if they still lie there."""
        self._awaited, self._awaited_until = set(spent), math.inf
        self._labels, self._last_seen = {}, {}

    def update(self, visible: Sequence[Sighting], left: Iterable[str], seconds: float) -> None:
        self._now = seconds
        self._awaited_until = min(self._awaited_until, seconds + WAKING_SECONDS)
        if seconds > self._awaited_until:
            self._awaited.clear()
        for payload in set(left) - {seen.payload for seen in visible}:
            self._labels.pop(payload, None)
            self._last_seen.pop(payload, None)
        for seen in visible:
            before = self._labels.get(seen.payload)
            if before is None or (not before.spent and _has_moved(before, seen)):
                self._labels[seen.payload] = seen
                self._changed_at = seconds
            self._last_seen[seen.payload] = seconds
        self.spend(self._awaited)
        self._awaited.difference_update(self._labels)

    def settled(self, spread: bool) -> list[Sighting] | None:
        """What is in view together, or None while that is still changing.

        A label that has gone out of sight may be under a hand or may have been taken away. Either
        way it can't be acted on, and nor can the rest: it might have been the pick.
        """
        if self._now - self._changed_at < (SPREAD_SETTLE_SECONDS if spread else SETTLE_SECONDS):
            return None
        recent = max(self._changed_at, self._now - FLICKER_SECONDS)
        if any(self._is_hidden(payload, recent) for payload in self._labels):
            return None
        return [seen for seen in self._labels.values() if self._last_seen[seen.payload] >= recent]

    def _is_hidden(self, payload: str, recent: float) -> bool:
        """Out of sight, though it was in view together with the latest arrival."""
        return (
            not self._labels[payload].spent
            and self._changed_at <= self._last_seen[payload] < recent
        )

    def spend(self, payloads: Iterable[str]) -> None:
        for payload in set(payloads).intersection(self._labels):
            self._labels[payload] = replace(self._labels[payload], spent=True)

    @property
    def labels(self) -> Mapping[str, Sighting]:
        return self._labels

    @property
    def awaited(self) -> Set[str]:
        """Spent before `resume`, and not yet seen again."""
        return self._awaited

    @property
    def spent(self) -> set[str]:
        return self._awaited | {payload for payload, seen in self._labels.items() if seen.spent}


def _has_moved(before: Sighting, now: Sighting) -> bool:
    return max(abs(before.x - now.x), abs(before.y - now.y)) > 2 * now.width
