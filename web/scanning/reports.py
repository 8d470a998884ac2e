"""What `tableside scan --server` and the server say to each other. No pixel is in it."""

from typing import Annotated

import numpy as np
from pydantic import BaseModel, Field, FiniteFloat, StrictInt

from assistant.common.fields import Name, Payload
from scanner.capture.supervisor import Status
from scanner.pixels import LONGEST_SIDE_PX
from scanner.qr.advice import Assessment
from scanner.tracking.hands import Evidence, Hand
from scanner.tracking.observer import Observation
from scanner.tracking.presence import Tracked
from web.scanning.face_indexing import State

PATH = "/api/v1/sightings"
MOST_FRAMES = 100  # in one report
LONGEST_PAYLOAD = 200
# What is said of a scanning computer's own card images.
FACE_NOTES: dict[State, str] = {
    "none": "has no card images for this game, so it reads only labels.",
    "preparing": "is preparing its card images, and reads labels meanwhile.",
    "ready": "reads cards with no label by its own card images.",
    "failed": "can't prepare its card images, so it reads only labels.",
}

Coordinate = Annotated[float, Field(ge=-LONGEST_SIDE_PX, le=2 * LONGEST_SIDE_PX)]
Point = tuple[Coordinate, Coordinate]
Corners = tuple[Point, Point, Point, Point]
Track = Payload | StrictInt
Length = Annotated[int, Field(ge=16, le=LONGEST_SIDE_PX)]


class FaceReport(BaseModel):
    """A card whose face was found. If its label was read too, that is its track."""

    track: Track
    corners: Corners
    card: Payload | None = None
    other_track: Track | None = None
    hand: Hand | None = None

    @classmethod
    def of(cls, one: Tracked, corners: Corners, hand: Hand | None) -> "FaceReport":
        other = one.other_track if _fits(one.other_track) else None
        return cls(track=one.track, corners=corners, card=one.card, other_track=other, hand=hand)


class FrameReport(BaseModel):
    """An `Observation`, as it is sent."""

    number: int  # rises through a run, so that one which is sent twice counts once
    seconds: FiniteFloat
    size: tuple[Length, Length]
    reads: list[tuple[Payload, Corners]]
    faces: list[FaceReport] = []
    left: list[Track] = []
    # The evidence that cards lie on the table. Without it, none is made public unasked.
    hands: dict[Payload, Hand] | None = None
    covered: list[Track] = []

    @classmethod
    def of(cls, seen: Observation, number: int) -> "FrameReport":
        evidence, reads, faces = seen.evidence or Evidence({}, ()), [], []
        for one in (one for one in seen.visible if _fits(one.track)):
            corners = one.corners.astype(float).round(1).tolist()
            if one.payload and one.other_track is None:
                reads.append((one.payload, corners))
            else:
                faces.append(FaceReport.of(one, corners, evidence.hands.get(one.track)))
        hands = {label: evidence.hands[label] for label, _ in reads if label in evidence.hands}
        return cls(
            number=number,
            seconds=seen.seconds,
            size=seen.size,
            reads=reads,
            faces=faces,
            left=list(filter(_fits, seen.left)),
            hands=hands if seen.evidence else None,
            covered=list(filter(_fits, evidence.covered)),
        )

    def observation(self, seconds: float) -> Observation:
        """`seconds` is its time on the server's clock."""
        visible = [Tracked(label, np.array(at), track=label) for label, at in self.reads]
        hands: dict[Track, Hand] = dict(list((self.hands or {}).items()))
        for face in self.faces:
            label, at = face.track if isinstance(face.track, str) else None, np.array(face.corners)
            visible.append(
                Tracked(label, at, face.card, track=face.track, other_track=face.other_track)
            )
            hands |= {face.track: face.hand} if face.hand else {}
        evidence = None if self.hands is None else Evidence(hands, self.covered)
        return Observation(seconds, self.size, visible, self.left, evidence)


def _fits(track: object) -> bool:
    """A stray QR code may hold more than a report takes."""
    return not isinstance(track, str) or 0 < len(track) <= LONGEST_PAYLOAD


class Report(BaseModel):
    computer: Name
    camera: Name
    run: Name  # new at each start of the command
    status: Status
    glances: Annotated[list[FrameReport], Field(max_length=MOST_FRAMES)] = []
    labels_tag: str = ""  # from the last receipt
    assessment: Assessment | None = None
    faces: State | None = None  # of its own card images, while the server wants faces read


class Receipt(BaseModel):
    name: str
    labels_tag: str
    labels: list[str] | None  # those to know, when the tag has changed. It never learns their cards
    wants_assessment: bool
    wants_hands: bool
    game: str  # whose cards to look for
