"""What a kind of table gives the rest of the program: its rules, its views and its camera sense."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from pydantic import BaseModel

from assistant.cards.catalog import Catalog
from assistant.common.errors import InputError, explained
from assistant.common.findings import Finding
from assistant.rules.audience import Audience
from assistant.rules.drafted import Drafted
from assistant.rules.log import Event, Header, Log
from assistant.sightings.sighting import Sighting, Track
from assistant.sightings.zones import Zone

Uses = tuple[Track, ...]


class TableState(Protocol):
    """What shared code may ask of any table. The rest is the format's own."""

    @property
    def header(self) -> Header:
        """With the seats' present names."""

    @property
    def stage(self) -> str:
        """How far play has got, in a few public words."""

    @property
    def in_progress(self) -> bool: ...

    @property
    def finished(self) -> bool: ...

    @property
    def has_secrets(self) -> bool:
        """Whether its record would tell a player something that the rules hide."""

    @property
    def findings(self) -> Sequence[Finding]: ...


@dataclass(frozen=True)
class CameraRole:
    """What one camera is there for."""

    job: str  # one of the format's `camera_jobs`
    seat: int | None = None  # if only one seat uses it
    has_zones: bool = False
    picture_width: int = 0  # pixels; 0 if not known


@dataclass(frozen=True)
class Outcome:
    """An event, a question, or with neither, a card that is recorded already.

    No question or answer names a hidden card, since the host reads them.
    """

    uses: Uses  # what must not count again while it lies there
    event: Event | None = None
    question: str = ""
    answers: dict[str, Event] = field(default_factory=dict)
    answer_uses: Uses = ()  # if an answer leaves the rest of `uses` to be read again

    @classmethod
    def unless_asked(cls, uses: Uses, event: Event, question: str, answer: str) -> "Outcome":
        """The event, or if there is a question, one whose only answer records the event."""
        return cls(uses, None, question, {answer: event}) if question else cls(uses, event)

    @classmethod
    def one_of(cls, uses: Uses, question: str, ways: Mapping[str, Event]) -> "Outcome":
        """The event if there is only one way, and otherwise the question."""
        if len(ways) == 1:
            return cls(uses, next(iter(ways.values())))
        return cls(uses, question=question, answers=dict(ways))


State = TypeVar("State", bound=TableState)
Settings = TypeVar("Settings", bound=BaseModel)


def parse_settings(model: type[Settings], settings: Mapping[str, Any]) -> Settings:
    with explained("settings"):
        return model.model_validate(settings)


def check_exists(thing: str, number: int | None, how_many: int) -> None:
    """For a seat, or anything else that a table counts from 1."""
    if (number or 0) > how_many:
        raise InputError(f"there is no {thing} {number}: this table has 1 to {how_many}")


class TableFormat(ABC, Generic[State]):
    """Pure rules for one kind of table."""

    id: str
    event_types: ClassVar[Mapping[str, type[Event]]]
    camera_jobs: ClassVar[Mapping[str, str]]  # titles by id, the usual job first
    laid_out_jobs: ClassVar[Collection[str]] = ()  # may begin with the cards already laid out
    spread_jobs: ClassVar[Collection[str]] = ()  # wait longer, as cards are laid out one by one
    closing_jobs: ClassVar[Collection[str]] = ()  # for after play, and dropped at a new table
    first_seat: ClassVar[str] = "Seat 1"  # whose side of the table the zones are laid out from

    @abstractmethod
    def complete(self, header: Header) -> Header:
        """Check the table line, and fill in its defaults. Doing so twice changes nothing."""

    def with_card_data(self, header: Header, catalog: Callable[[], Catalog]) -> Header:
        """The table line with any cards that it needs and nothing names, to be kept with it."""
        return header

    @abstractmethod
    def check_event(self, header: Header, event: Event) -> None:
        """Raise `InputError` if the event names something that this table can't have."""

    @abstractmethod
    def seat_may_send(self, seat: int, event: Event) -> bool: ...

    def seat_may_undo(self, state: State, number: int, /) -> bool:
        """Whether a seat may still take back its own event, or must ask the host."""
        return True

    def from_seat(self, seat: int, event: Event) -> Event:
        """What is stored when a seat sends this event, if the sender changes its meaning."""
        return event

    @abstractmethod
    def replay(self, header: Header, events: Log, /) -> State:
        """The state after these events. Total over events that pass `check_event`."""

    def replay_more(self, state: State, events: Log) -> State | None:
        """What `replay` would give with these events added at the end, if there is a quicker way.

        `state` must be left as it is, since other threads may be reading it.
        """
        return None

    def every_finding(self, state: State) -> Sequence[Finding]:
        """With any that only some audiences may read."""
        return state.findings

    @abstractmethod
    def view(self, state: State, audience: Audience, /) -> dict[str, Any]:
        """Has `format`, `name`, `findings`, and `seats` with each one's `seat` and `name`."""

    @abstractmethod
    def describe(self, state: State, number: int, event: Event, audience: Audience, /) -> str:
        """An event of the log in words. It may be one that was undone."""

    def consequences(self, state: State, number: int) -> Sequence[dict[str, Any]]:
        """Public lines for what an event set off: `text`, and an event to `undo` it, or None."""
        return ()

    def drafted(self, state: State) -> Drafted | None:
        """What a draft adds to its cube's history. None until it is published."""
        return None

    @abstractmethod
    def interpret(
        self, state: State, seen: Sequence[Sighting], role: CameraRole, /
    ) -> Outcome | None:
        """What the things at rest in front of one camera mean. At least one has not counted.

        Any of them may have no label, no card or neither.
        """

    def zones(self, role: CameraRole) -> Mapping[str, Zone]:
        """The parts of the table that a camera with this job tells apart, if any."""
        return {}

    def table_labels(self, header: Header) -> Sequence[str]:
        """Printed labels besides the cards and badges that this table's cameras should know."""
        return ()

    def wants_faces(self, header: Header) -> bool:
        """Whether this table's cameras and photos look for cards with no label.

        That costs nothing until the game has card images.
        """
        return header.settings.get("faces") is not False

    def may_show_faces(self, state: State) -> bool:
        """False while every card is known to have a label, which spares a camera's computer."""
        return True

    def films_secrets(self, state: State, role: CameraRole) -> bool:
        """Whether the picture of a camera with this job may show a hidden card."""
        return state.has_secrets
