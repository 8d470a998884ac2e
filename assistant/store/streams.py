"""What is on air."""

from contextlib import AbstractContextManager
from typing import Annotated

from pydantic import BaseModel, StringConstraints

from assistant.store.database import Database
from assistant.store.shelf import Changed, Shelf
from assistant.tournament.clock import Clock

Colour = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")]
ONLY_ONE = "broadcast"


class Colours(BaseModel):
    first: Colour = "#3db4ff"
    second: Colour = "#ff6a55"
    panel: Colour = "#0d131c"
    text: Colour = "#f4f7fb"


class Broadcast(BaseModel):
    """What holds for every overlay, so that the look stays when another table is featured."""

    colours: Colours = Colours()
    parts_off: dict[str, list[str]] = {}  # by format
    card_seconds: int = 10  # 0 leaves a card up until the next
    delay_seconds: float = 0
    blank: bool = False
    featured: str | None = None
    images_fetched: list[str] = []  # titles of the sets, collections and decks


class Commentary(BaseModel):
    """The terms on which commentators see a table's hidden cards."""

    delay_seconds: int
    earlier: list[tuple[float, int]] = []  # until when another delay held, and its seconds

    @property
    def shortest_seconds(self) -> int:
        """Lengthening the delay takes back nothing that was seen."""
        return min([self.delay_seconds, *(seconds for _, seconds in self.earlier)])

    def with_delay(self, seconds: int, now: float) -> "Commentary":
        ended = [(now, self.delay_seconds)] if seconds != self.delay_seconds else []
        return Commentary(delay_seconds=seconds, earlier=[*self.earlier, *ended])

    def due(self, recorded: float) -> float:
        """What was played under a longer delay keeps it, so shortening reveals nothing sooner."""
        promised = [seconds for until, seconds in self.earlier if recorded <= until]
        return recorded + max([self.delay_seconds, *promised])


class Feed(BaseModel):
    """What the operator has set for one table."""

    swapped: bool = False
    spotlight: str | None = None
    clock: Clock | None = None
    commentary: Commentary | None = None  # it outlives the link, as the table stays told


class Streams:
    def __init__(self, database: Database) -> None:
        self.on_change: Changed = lambda document_id: None
        self._broadcasts = Shelf(database, "broadcast", Broadcast, lambda key: self.on_change(key))
        self._feeds = Shelf(database, "feed", Feed, lambda key: self.on_change(key))

    def broadcast(self) -> Broadcast:
        return self._broadcasts.find(ONLY_ONE) or Broadcast()

    def feed(self, table_id: str) -> Feed:
        return self._feeds.find(table_id) or Feed()

    def editing_broadcast(self) -> AbstractContextManager[Broadcast]:
        return self._broadcasts.editing_or_new(ONLY_ONE)

    def editing_feed(self, table_id: str) -> AbstractContextManager[Feed]:
        return self._feeds.editing_or_new(table_id)
