"""What lies in front of one camera, whether it has come to rest, and whether it has counted."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from assistant.sightings.sighting import Sighting, Snapshot, Track

# Long enough for a second card or a badge to be read too, short enough to feel instant.
SETTLE_SECONDS = 0.3
# Cards laid out one by one are in their order only once the hands have stopped.
SPREAD_SETTLE_SECONDS = 0.8
# A card may drop out of the picture for this long and still count as lying there.
FLICKER_SECONDS = 0.3
# A face under a labelled card never leaves, so the wait for it has to end.
HIDDEN_FACE_SECONDS = 2.0
# A camera that has just opened may take this long to find its exposure and focus.
WAKING_SECONDS = 3.0
# No hand stays on one card while this many others are laid, so what comes to its place is a copy.
LAID_MEANWHILE = 3
MOVED_WIDTHS = 0.53  # of a card


@dataclass
class Lying:
    """What is known of one track."""

    seen: Sighting  # where it came to be
    placed_at: float
    seen_at: float
    name: str | None = None  # the last that it had
    counted: bool = False
    has_returned: bool = False  # to its place, after being covered
    # The rest are for a `Tabletop`.
    since: float = 0  # when it came to be where it is, with the hand as it is
    visible: bool = True
    bare_since: float | None = None
    counted_at: Sighting | None = None
    was_in: str | None = None  # the zone where it last counted, even if it has since been moved
    awaits_proof: bool = False  # a question about it was dismissed while it may have been held


class Scene:
    """Cards that are shown and come to rest together. Each counts once until it leaves."""

    def __init__(self) -> None:
        self.tracks: dict[Track, Lying] = {}
        self._changed_at = self._now = 0.0
        self._awaited: Counter[str] = Counter()  # counted before `resume`, and not yet seen again
        self._awaited_until = math.inf
        self._counted_faces: dict[Track, float] = {}  # when each left; it may only be covered

    @classmethod
    def still(cls, seen: Sequence[Sighting]) -> "Scene":
        """For a photo, or a phone that has waited for stillness itself."""
        scene = cls()
        for seconds in (0.0, 2 * SPREAD_SETTLE_SECONDS):
            scene.update(Snapshot(seen, seconds))
        return scene

    def resume(self, counted: Counter[str]) -> None:
        """Start again after a time unseen. These names have counted, if they still lie there."""
        self._awaited, self._awaited_until = counted.copy(), math.inf
        self._lose_sight()

    def _lose_sight(self) -> None:
        self.tracks = {}

    def update(self, snapshot: Snapshot) -> None:
        self._now = snapshot.seconds
        self._awaited_until = min(self._awaited_until, self._now + WAKING_SECONDS)
        if self._now > self._awaited_until:
            self._awaited.clear()
        for seen in snapshot.visible:
            self._see(seen)
        in_view = {seen.track for seen in snapshot.visible}
        for track, lying in list(self.tracks.items()):
            if track not in in_view and self._is_gone(lying, snapshot):
                del self.tracks[track]

    def _see(self, seen: Sighting) -> None:
        lying = self.tracks.get(seen.track)
        other = None if seen.other_track is None else self.tracks.pop(seen.other_track, None)
        if other and (not lying or other.counted):
            lying = self.tracks[seen.track] = other
        is_awaited = self._awaited[seen.name or ""] > 0 and not (lying and lying.counted)
        if is_awaited:
            self._awaited -= Counter([seen.name or ""])
            seen = replace(seen, found=True)
        if lying:
            self._follow(lying, seen)
        else:
            lying = self.tracks[seen.track] = self._arrive(seen)
        lying.seen_at, lying.name = self._now, seen.name or lying.name
        lying.has_returned |= self._was_only_covered(seen.track)
        lying.counted |= seen.counted or is_awaited or lying.has_returned

    def _was_only_covered(self, track: Track) -> bool:
        if (left_at := self._counted_faces.pop(track, None)) is None:
            return False
        others = (x for key, x in self.tracks.items() if key != track and not x.has_returned)
        return sum(other.placed_at > left_at for other in others) < LAID_MEANWHILE

    def _arrive(self, seen: Sighting) -> Lying:
        self._changed_at = self._now
        return Lying(seen, self._now, self._now)

    def _follow(self, lying: Lying, seen: Sighting) -> None:
        before = lying.seen
        moved = max(abs(before.x - seen.x), abs(before.y - seen.y)) > MOVED_WIDTHS * seen.width
        retracked = (before.track, before.other_track) != (seen.track, seen.other_track)
        if not lying.counted and (moved or before.name != seen.name):
            lying.seen, self._changed_at = seen, self._now
        elif retracked or before.hand != seen.hand:
            lying.seen = replace(seen, x=before.x, y=before.y)

    def _is_gone(self, lying: Lying, snapshot: Snapshot) -> bool:
        tracks = lying.seen.track, lying.seen.other_track
        has_left = lying.seen.track in snapshot.left
        if has_left and lying.counted:
            # Those that left before this card came and went have been gone for a whole scan.
            before = self._counted_faces.items()
            came_at = -math.inf if lying.has_returned else lying.placed_at
            self._counted_faces = {track: at for track, at in before if at >= came_at}
            self._counted_faces |= {x: self._now for x in tracks if isinstance(x, int)}
        return has_left

    def at_rest(self, spread: bool = False) -> list[Sighting]:
        """What is in view together, or nothing while that is still changing.

        A card that has gone out of sight may be under a hand or may have been taken away. Either
        way it can't be acted on, and nor can the rest: it might have been the pick.
        """
        if self._now - self._changed_at < (SPREAD_SETTLE_SECONDS if spread else SETTLE_SECONDS):
            return []
        recent = max(self._changed_at, self._now - FLICKER_SECONDS)
        if any(self._is_hidden(lying, recent) for lying in self.tracks.values()):
            return []
        return [self._as_now(lying) for lying in self.tracks.values() if lying.seen_at >= recent]

    def _as_now(self, lying: Lying) -> Sighting:
        """Nothing is known of the hand on a card that has flickered out of this frame."""
        seen = lying.seen if lying.seen_at == self._now else replace(lying.seen, hand="unknown")
        return replace(seen, counted=True) if lying.counted else seen

    def _is_hidden(self, lying: Lying, recent: float) -> bool:
        """Out of sight, though it was in view together with the latest arrival."""
        may_return = lying.seen.label is not None or self._now - lying.seen_at < HIDDEN_FACE_SECONDS
        return may_return and not lying.counted and self._changed_at <= lying.seen_at < recent

    def mark_counted(self, tracks: Iterable[Track]) -> None:
        for lying in filter(None, map(self.tracks.get, tracks)):
            lying.counted, lying.counted_at = True, lying.seen

    def dismiss(self, tracks: Collection[Track]) -> None:
        """A question about these was waved away."""
        self.mark_counted(tracks)

    def counted_names(self, also: Collection[Track] = ()) -> Counter[str]:
        """What `resume` needs, with these tracks counted too."""
        counted = (x.name for track, x in self.tracks.items() if x.counted or track in also)
        return self._awaited + Counter(filter(None, counted))
