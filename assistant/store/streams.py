"""What is on air."""

from contextlib import AbstractContextManager
from typing import Annotated

from pydantic import BaseModel, StringConstraints

from assistant.store.database import Database
from assistant.store.documents import DocumentStore
from assistant.store.passes import Passes
from assistant.store.pop_ups import PopUps
from assistant.tournament.clock import Clock

Colour = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")]
ONLY_ONE = "broadcast"
COMMENTATORS = "commentary"  # the scope of their passes
LONGEST_DELAY_MINUTES = 180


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
    images_fetched: list[str] = []  # titles of the sets, collections, decks and folders
    pop_ups: PopUps = PopUps()


class Commentary(BaseModel):
    """The terms on which commentators see a table's hidden cards."""

    delay_seconds: int
    earlier: list[tuple[float, int]] = []  # until when another delay held, and its seconds
    has_lost_history: bool = False  # the delays before these were in a damaged document

    @property
    def shortest_seconds(self) -> int:
        """Lengthening the delay takes back nothing that was seen."""
        return min([self.delay_seconds, *(seconds for _, seconds in self.earlier)])

    def with_delay(self, seconds: int, now: float) -> "Commentary":
        ended = [(now, self.delay_seconds)] if seconds != self.delay_seconds else []
        return self.model_copy(update={"delay_seconds": seconds, "earlier": self.earlier + ended})

    def after(self, other: "Commentary", until: float) -> "Commentary":
        """These terms, with whatever was promised and shown under the other ones until then."""
        had = {self.delay_seconds, *(seconds for _, seconds in self.earlier)}
        ended = [] if other.delay_seconds in had else [(until, other.delay_seconds)]
        earlier = sorted({*other.earlier, *ended, *self.earlier})
        return self.model_copy(update={"earlier": earlier})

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
        self._passes = Passes(database)
        # The host may have blanked the overlays, before what said so was damaged.
        self._broadcasts = DocumentStore(
            database, "broadcast", Broadcast, "stream", stand_in=lambda _: Broadcast(blank=True)
        )
        self._feeds = DocumentStore(
            database, "feed", Feed, "stream", stand_in=self._for_damaged_feed
        )

    def _for_damaged_feed(self, table_id: str) -> Feed:
        """The table stays told of a commentators' link, which shows nothing sooner than it did."""
        if not self._passes.ever_issued(COMMENTATORS, table_id):
            return Feed()
        longest = LONGEST_DELAY_MINUTES * 60
        return Feed(commentary=Commentary(delay_seconds=longest, has_lost_history=True))

    def broadcast_as_set(self) -> Broadcast | None:
        """None if it never was, or can't be read."""
        return self._broadcasts.all().get(ONLY_ONE)

    def note_images(self, title: str) -> None:
        with self.editing_broadcast() as broadcast:
            broadcast.images_fetched = sorted({*broadcast.images_fetched, title})

    def broadcast(self) -> Broadcast:
        return self._broadcasts.find(ONLY_ONE) or Broadcast()

    def feed(self, table_id: str) -> Feed:
        return self._feeds.find(table_id) or Feed()

    def editing_broadcast(self) -> AbstractContextManager[Broadcast]:
        return self._broadcasts.editing(ONLY_ONE)

    def editing_feed(self, table_id: str) -> AbstractContextManager[Feed]:
        return self._feeds.editing(table_id)
