"""What `tableside scan --server` and the server say to each other. No pixel is in it."""

from typing import Annotated

from pydantic import BaseModel, Field, FiniteFloat

from assistant.common.fields import Name, Payload
from scanner.capture.supervisor import Status
from scanner.qr.advice import Assessment
from scanner.qr.types import LONGEST_SIDE_PX
from scanner.tracking.hands import Hand

PATH = "/api/v1/sightings"
MOST_FRAMES = 100  # in one report

Coordinate = Annotated[float, Field(ge=-LONGEST_SIDE_PX, le=2 * LONGEST_SIDE_PX)]
Point = tuple[Coordinate, Coordinate]
Length = Annotated[int, Field(ge=16, le=LONGEST_SIDE_PX)]


class FrameReport(BaseModel):
    """The labels in one frame, and those that have now left."""

    number: int  # rises through a run, so that one which is sent twice counts once
    seconds: FiniteFloat
    size: tuple[Length, Length]
    reads: list[tuple[Payload, tuple[Point, Point, Point, Point]]]
    left: list[Payload] = []
    # The evidence that cards lie on the table. Without it, none is made public unasked.
    hands: dict[Payload, Hand] | None = None
    covered: list[Payload] = []


class Report(BaseModel):
    computer: Name
    camera: Name
    run: Name  # new at each start of the command
    status: Status
    glances: Annotated[list[FrameReport], Field(max_length=MOST_FRAMES)] = []
    labels_tag: str = ""  # from the last receipt
    assessment: Assessment | None = None


class Receipt(BaseModel):
    name: str
    labels_tag: str
    labels: list[str] | None  # those to know, when the tag has changed. It never learns their cards
    wants_assessment: bool
    wants_hands: bool = True
    spent: list[str] = []  # unused, but an earlier release refuses a receipt without it
