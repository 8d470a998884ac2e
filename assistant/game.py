"""What a game gives the rest of the program. Each has a folder and a line in `registry`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, Protocol

from assistant import words
from assistant.audience import Audience
from assistant.cards import Card, Catalog
from assistant.collection import Collection
from assistant.decks.deck import DeckRules
from assistant.log import Event, Header

DataFiles = Iterable[tuple[PurePosixPath, bytes]]


class TableFormat(Protocol):
    """Pure rules for one kind of table."""

    @property
    def id(self) -> str: ...

    @property
    def event_types(self) -> Mapping[str, type[Event]]: ...

    def freeze_settings(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        """Validate the settings and fill in the defaults."""

    def check_event(self, header: Header, event: Event) -> None:
        """Raise `InputError` if the event names something that this table can't have."""

    def seat_may_send(self, seat: int, event: Event) -> bool: ...

    def fold(self, header: Header, events: Sequence[tuple[int, Event]]) -> Any:
        """The state after these events. Total over events that pass `check_event`."""

    def view(self, state: Any, audience: Audience) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Game:
    id: str
    title: str
    data_url: str
    wants_file: Callable[[PurePosixPath], bool]
    read_data: Callable[[DataFiles], dict[str, Any]]  # published files to what we store
    catalog: Callable[[dict[str, Any] | None], Catalog]
    list_headings: frozenset[str]  # folded words that group the cards in a list
    describe_cube: Callable[[Sequence[Card]], list[str]]
    starter_list: Callable[[Sequence[Card]], str]  # one seat's starter, to go with this cube
    demo_cube: Callable[[], str]  # a list of the built-in cards
    pool_exports: Mapping[str, Callable[[str, Sequence[Card]], str]]
    formats: Sequence[TableFormat]
    decks: DeckRules

    def describe(self, collection: Collection) -> list[str]:
        if not collection.seats:
            return self.describe_cube(collection.copies)
        each = words.count(len(collection.active) // collection.seats, "card")
        return [f"Starters for {words.count(collection.seats, 'seat')}, {each} each"]
