"""What every table's log shares: its header (the table line), events, and corrections."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from assistant.cards.catalog import Card
from assistant.common.fields import Name, Number, Payload
from assistant.labels.payloads import MAX_SEATS

RECORD_VERSION = 1
MAX_EVENTS = 100_000
MAX_CUBES = 50


class Header(BaseModel):
    """The table line. It holds its own copy of the card facts, so updates change no old game."""

    model_config = ConfigDict(frozen=True)

    type: Literal["table"] = "table"
    version: Number = RECORD_VERSION
    format: str
    name: Name = ""
    seats: Annotated[list[Name], Field(max_length=MAX_SEATS)] = []
    settings: dict[str, Any] = {}
    cubes: Annotated[list[Name], Field(max_length=MAX_CUBES)] = []  # collections, by name
    labels: dict[Payload, str] = {}
    starters: dict[Payload, Number] = {}  # labels that belong to a seat from the start
    identities: dict[Payload, Payload] = {}  # card ids by side
    decks: dict[Payload, dict[Payload, Number]] = {}  # registered decks by side: copies by card id
    cards: dict[str, Card] = {}
    _line_labels: dict[str, str] | None = None  # before any was bound at the table

    def binding(self, cards: Mapping[str, str]) -> "Header":
        """The table line with these sleeves' cards, by label."""
        header = self.model_copy(update={"labels": self.labels | dict(cards)})
        header._line_labels = self.labels
        return header

    @property
    def listed_labels(self) -> Mapping[str, str]:
        """The labels that anyone may know of: `labels` has secret bindings too."""
        return self.labels if self._line_labels is None else self._line_labels

    @property
    def listed_cards(self) -> list[Card]:
        return [self.card(card_id) for card_id in sorted(set(self.listed_labels.values()))]

    @property
    def card_ids(self) -> set[str]:
        listed = (card for deck in self.decks.values() for card in deck)
        return {*self.labels.values(), *self.identities.values(), *listed}

    def renamed(self, seat: int, name: str) -> "Header":
        return self.model_copy(
            update={"seats": [*self.seats[: seat - 1], name, *self.seats[seat:]]}
        )

    def card(self, card_id: str) -> Card:
        """A table works without card data: the id then stands in for the title."""
        return self.cards.get(card_id) or Card(id=card_id, title=card_id)

    def card_id_in(self, event: "MayNameCard") -> str | None:
        """None if the event names no card, or only a label that this table doesn't know."""
        return self.labels.get(event.label or "", event.card)

    def cards_in(self, labels: Iterable[str], bare: Iterable[str] = ()) -> Counter[str]:
        """Copies by card id: of the labels that this table knows, and of cards with no label."""
        return Counter([*filter(None, map(self.labels.get, labels)), *bare])

    def titles(self, card_ids: Iterable[str]) -> str:
        """Such as "2 Hedge Fund; Sprint"."""
        counts = Counter(self.card(card_id).title for card_id in card_ids)
        return "; ".join(f"{n} {title}" if n > 1 else title for title, n in counts.items())

    def name_of(self, seat: int) -> str:
        return self.seats[seat - 1] or f"Seat {seat}"

    def who(self, seat: int) -> str:
        name = self.seats[seat - 1]
        return f"{name} (seat {seat})" if name else f"Seat {seat}"


class Event(BaseModel):
    model_config = ConfigDict(frozen=True)

    type: str
    before: Number | None = None  # it really happened just before that earlier event

    @property
    def payloads(self) -> Sequence[str]:
        """The labels that the event names."""
        return ()

    @property
    def card_ids(self) -> Sequence[str]:
        """The cards that the event names without a label, whose facts the table must keep."""
        return ()

    @property
    def card_count(self) -> int:
        return len(self.payloads) + len(self.card_ids)

    def as_json(self) -> dict[str, Any]:
        return {"type": self.type} | self.model_dump(mode="json", exclude_defaults=True)


class BySeat(Event):
    seat: Number


class MayNameCard(Event):
    """A card is named by its label, or by its id where it was tapped or typed."""

    label: Payload | None = None
    card: Payload | None = None

    @property
    def payloads(self) -> Sequence[str]:
        return [self.label] if self.label else []

    @property
    def card_ids(self) -> Sequence[str]:
        return [self.card] if self.card else []


class NamesLabels(Event):
    labels: Annotated[list[Payload], Field(max_length=5000)]

    @property
    def payloads(self) -> Sequence[str]:
        return self.labels


class Void(Event):
    type: Literal["void"] = "void"
    event: Number


class Bind(Event):
    """Says which card a blank label's sleeve holds at this table. Without a seat, the host did."""

    type: Literal["bind"] = "bind"
    label: Payload
    card: Payload
    seat: Number | None = None

    @property
    def card_ids(self) -> Sequence[str]:
        return [self.card]


class Settled(Event):
    """The table has dealt with a finding."""

    type: Literal["settle"] = "settle"
    finding: Annotated[str, Field(max_length=200)]


class Renamed(Event):
    type: Literal["rename"] = "rename"
    seat: Number
    name: Name


class Published(Event):
    """Everyone may now see the seats' cards."""

    type: Literal["publish"] = "publish"


Kind = TypeVar("Kind", bound=Event)
Log = Sequence[tuple[int, Event]]  # events with their numbers, in the order that they happened


class BaseState:
    """What a table of any game keeps: the seats' names, settled findings, and publication."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.settled: set[str] = set()  # finding ids
        self.published = False

    def apply_common(self, event: Event) -> None:
        match event:
            case Settled():
                self.settled.add(event.finding)
            case Published():
                self.published = True
            case Renamed():
                self.header = self.header.renamed(event.seat, event.name)


def describe_common(event: Event) -> str:
    """The log's line for `Renamed` or `Settled`."""
    if isinstance(event, Renamed):
        return f"Seat {event.seat} renamed to {event.name}"
    return "A finding was settled at the table"


def by_type(*kinds: type[Event]) -> dict[str, type[Event]]:
    return {kind.model_fields["type"].default: kind for kind in kinds}


def of_kind(kind: type[Kind], events: Sequence[Event]) -> list[tuple[int, Kind]]:
    """With their numbers. A model's `isinstance` is too slow for a whole log at every event."""
    return [(number, event) for number, event in enumerate(events, 1) if type(event) is kind]


def voided(events: Sequence[Event]) -> Mapping[int, int]:
    """Each undone event's number, with that of its void. Voiding a void brings an event back."""
    undone: dict[int, int] = {}
    for number, event in reversed(of_kind(Void, events)):
        if number not in undone:
            undone[event.event] = number
    return undone


def corrected(events: Sequence[Event]) -> list[tuple[int, Event]]:
    """The numbered events that stand, in the order in which they happened."""
    undone = voided(events)
    return [
        (number, event)
        for number in _order(events)
        if number not in undone and type(event := events[number - 1]) is not Void
    ]


def _order(events: Sequence[Event]) -> Sequence[int]:
    if not any(event.before for event in events):
        return range(1, len(events) + 1)
    # A chain that is linked backwards from its end, at 0, takes an insertion in one step.
    previous = {0: 0}
    for number, event in enumerate(events, 1):
        following = event.before or 0
        previous[number], previous[following] = previous[following], number
    order = [previous[0]]
    while order[-1]:
        order.append(previous[order[-1]])
    return order[-2::-1]
