"""What a game gives the rest of the program. Each has a folder and a line in `registry`."""

import datetime
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any

from assistant.cards.age import stale_data
from assistant.cards.catalog import Card, Catalog
from assistant.common import words
from assistant.common.findings import Finding
from assistant.decks.deck import DeckRules
from assistant.decks.entries import ListWords
from assistant.labels.collection import Collection
from assistant.rules.balance import TYPE, Aspect
from assistant.rules.formats import TableFormat
from assistant.tournament.styles import OrganisedPlay

DataFiles = Iterable[tuple[PurePosixPath, bytes]]


def _count_cards(cube: Sequence[Card]) -> list[str]:
    return [words.count(len(cube), "card")]


@dataclass(frozen=True, kw_only=True)
class Game:
    id: str
    title: str
    wants_file: Callable[[PurePosixPath], bool]
    read_data: Callable[[DataFiles], dict[str, Any]]  # published files to what we store
    catalog: Callable[[dict[str, Any] | None], Catalog]
    formats: Sequence[TableFormat[Any]]
    decks: DeckRules
    data_url: str = ""  # empty if there is no download
    successor_url: str = ""  # where the data goes on, if that at `data_url` has ended
    # The newest date that the data itself holds. File times say only when it was copied.
    newest_date: Callable[[dict[str, Any]], str | None] = lambda data: None
    # What to store, for a game whose data comes in parts: the new part, and the rest as it was.
    carry_over: Callable[[dict[str, Any], Catalog], dict[str, Any]] = lambda data, old: data
    image_url: str = ""  # with `{code}` for a printing; empty if there is no download
    # Where to look for an image, in turn, given `image_url` or a mirror of it.
    image_addresses: Callable[[str], Sequence[str]] = lambda address: [address]
    # The cards of the format that most people play today. Their images are downloaded first.
    played_now: Callable[[Catalog], set[str]] = lambda catalog: set()
    sides: tuple[str, ...] = ()  # that a game's two players take
    tournaments: OrganisedPlay | None = None
    list_words: ListWords = field(default_factory=ListWords)
    describe_cube: Callable[[Sequence[Card]], list[str]] = _count_cards
    balance: Sequence[Aspect] = (TYPE,)  # of a cube
    # One seat's starter, to go with this cube. Empty if the game has none.
    starter_list: Callable[[Sequence[Card]], str] = lambda cube: ""
    demo_cube: Callable[[], str] = lambda: ""  # a list of the built-in cards
    pool_exports: Mapping[str, Callable[[str, Sequence[Card]], str]] = field(default_factory=dict)

    def with_formats(self, *variants: TableFormat[Any]) -> "Game":
        """Other ways to play with this game's cards."""
        return replace(self, formats=(*self.formats, *variants))

    def update_url(self, catalog: Catalog) -> str:
        """Data that has moved on to the successor's must not be put back by an update."""
        moved_on = self.successor_url and catalog.downloaded and not catalog.ended
        return self.successor_url if moved_on else self.data_url

    def out_of_date(self, catalog: Catalog, day: datetime.date) -> Finding | None:
        """For the check-up and the Cards page."""
        return catalog.ended or (stale_data(catalog.date, day) if self.data_url else None)

    def describe(self, collection: Collection) -> list[str]:
        if not collection.seats:
            return self.describe_cube(collection.copies)
        each = words.count(len(collection.active) // collection.seats, "card")
        return [f"Starters for {words.count(collection.seats, 'seat')}, {each} each"]
