"""Follows detections from frame to frame, and says what has appeared, moved and left."""

import math
import secrets
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from scanner.detection import CODES_A_CARD, LEFT_AFTER_S, Detection
from scanner.pixels import Array, centre, same_place

# In card widths.
MOVED = 0.5 / CODES_A_CARD  # how far a corner travels before it is a move
NEAR, IN_PLACE, SLIDING = 0.5, 0.1, 0.03
# A card with no label that shows up just where it was lost, this soon, was only covered.
COVERED_S = 120.0

# A label can be followed wherever it goes, so it names its own track. A face gets a number.
Track = str | int


@dataclass(frozen=True, eq=False, kw_only=True)
class Tracked(Detection):
    """One thing in view. A label on a recognised face has the label's corners and track."""

    track: Track
    # The same card's track in frames where its label can't be read, or else in those where it can.
    other_track: Track | None = None


@dataclass(frozen=True, eq=False)
class Change:
    """A change in what is on the table. For "left", `corners` is where it was last seen."""

    payload: str | None
    kind: Literal["appeared", "moved", "left"]
    corners: Array
    track: Track


def _new_number() -> int:
    """Random, so that a scanning computer which starts again reuses none."""
    return secrets.randbits(48)


@dataclass(eq=False)
class _Followed:
    last: Detection
    number: int = field(default_factory=_new_number)
    seen_s: float = 0
    reported: Array | None = None  # its corners in its last change, until it has left
    card: str | None = None  # the last that it was recognised as
    label: str | None = None  # the last that was read on this face
    is_moving: bool = False  # a face, between its last two frames
    _alone: Tracked | None = None

    @property
    def track(self) -> Track:
        return self.number if self.last.payload is None else self.last.payload

    def alone(self) -> Tracked:
        """A label as it is with no face. One that lies still gives the same object each time."""
        if not self._alone or self._alone.corners is not self.last.corners:
            self._alone = Tracked(self.last.payload, self.last.corners, track=self.track)
        return self._alone

    def report(self, kind: Literal["appeared", "moved", "left"]) -> Change:
        self.reported = None if kind == "left" else self.last.corners
        return Change(self.last.payload, kind, self.last.corners, self.track)


class Presence:
    """Remembers what is on the table, through dropouts. Sees no pixels.

    With `by_place`, a face keeps its track only where it lay, or while it is seen to slide. Over a
    whole table, one that turns up anywhere else may as well be another copy.
    """

    def __init__(self) -> None:
        self.visible: list[Tracked] = []
        self.by_place = False
        self._followed: list[_Followed] = []
        self._last_s = 0.0

    def update(self, detections: Sequence[Detection], now_s: float) -> list[Change]:
        """The changes that follow from these being all that is visible. Time only rises."""
        pairs = self._pair(detections, now_s)
        for detection in detections:
            if detection not in pairs:
                pairs[detection] = _Followed(detection)
                self._followed.append(pairs[detection])
            one = pairs[detection]
            if detection.payload is None:
                step = math.dist(centre(detection.corners), centre(one.last.corners))
                one.is_moving = step > SLIDING * detection.card_width
            one.last, one.seen_s, one.card = detection, now_s, detection.card or one.card
        gone = [one for one in self._followed if now_s - one.seen_s >= LEFT_AFTER_S]
        changes = [one.report("left") for one in gone if one.reported is not None]
        for one in gone:
            if not one.card or now_s - one.seen_s >= COVERED_S:
                self._followed.remove(one)
        in_view = _joined([pairs[detection] for detection in detections])
        self.visible, self._last_s = list(in_view.values()), now_s
        for one in in_view:
            if one.reported is None:
                changes.append(one.report("appeared"))
            elif _has_moved(one.reported, one.last):
                changes.append(one.report("moved"))
        return changes

    def _pair(self, detections: Sequence[Detection], now_s: float) -> dict[Detection, _Followed]:
        """Give each detection the thing that it continues. Where copies compete, the best wins."""
        by_payload = defaultdict(list)
        for one in self._followed:
            by_payload[one.last.payload].append(one)
        options = [
            (rank, detection, one)
            for detection in detections
            for one in by_payload[detection.payload]
            if (rank := self._rank(detection, one, now_s))
        ]
        pairs: dict[Detection, _Followed] = {}
        taken = set()
        for _, detection, one in sorted(options, key=lambda option: option[0]):
            if detection not in pairs and one not in taken:
                pairs[detection] = one
                taken.add(one)
        return pairs

    def _rank(self, detection: Detection, one: _Followed, now_s: float) -> tuple[int, float] | None:
        """How well a detection continues this thing, where less is better. None if it can't."""
        if detection is one.last:
            return 0, 0
        if self.by_place and detection.payload is None and detection.card != one.card:
            return None
        distance = math.dist(centre(detection.corners), centre(one.last.corners))
        if detection.payload is not None:
            return 0, distance
        widths = distance / detection.card_width
        if self.by_place:
            is_sliding = one.is_moving and one.seen_s == self._last_s
            return (0, widths) if widths < (NEAR if is_sliding else IN_PLACE) else None
        is_alike = detection.card and detection.card == one.card
        if one.reported is None and now_s - one.seen_s >= LEFT_AFTER_S:
            return (1, widths) if is_alike and widths < IN_PLACE else None
        if widths < NEAR and (is_alike or not (detection.card and one.card)):
            return 0, widths
        return (2, widths) if is_alike else None  # it was carried there under a hand


def _joined(in_view: list[_Followed]) -> dict[_Followed, Tracked]:
    """Makes one thing of a label and the face that it lies on."""
    labels = [one for one in in_view if one.last.payload is not None]
    faces = [one for one in in_view if one.last.payload is None]
    joined = {one: one.alone() for one in labels}
    if not faces:
        return joined
    lies_on = same_place([x.last.corners for x in labels], [x.last.corners for x in faces])
    payloads = {one.last.payload for one in labels}
    for face, holds in zip(faces, lies_on.T, strict=True):
        card, lost_label = face.last.card, None if face.label in payloads else face.label
        if not holds.any():
            joined[face] = Tracked(
                None, face.last.corners, card, track=face.number, other_track=lost_label
            )
        elif lies_on[holds.argmax()].sum() == 1:  # where cards overlap, it may be on either
            label = labels[holds.argmax()]
            if lost_label:  # another copy has taken the place of the last
                face.number = _new_number()
            face.label = label.last.payload
            joined[label] = Tracked(
                face.label, label.last.corners, card, track=label.track, other_track=face.number
            )
    return joined


def _has_moved(before: Array, now: Detection) -> bool:
    """Judged by corners and not the centre, so that a card turned in place has moved."""
    if before is now.corners:
        return False
    return bool(np.hypot(*(now.corners - before).T).max() > MOVED * now.card_width)
