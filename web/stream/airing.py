"""What one table has on air at this moment."""

from dataclasses import dataclass
from typing import Any

from assistant.rules.audience import PUBLIC
from assistant.store.hub import table_topic
from assistant.store.streams import Broadcast, Feed
from assistant.table.table import Table
from assistant.tournament.clock import Clock
from web.common.services import services
from web.stream.cards_in_view import cards_in
from web.stream.delay import also_follow, delayed, redraw_at
from web.tables.table_page import drawing_of


@dataclass(frozen=True)
class Airing:
    table_id: str
    broadcast: Broadcast
    feed: Feed
    table: Table  # as far as the video has got
    drawing: dict[str, Any]

    @classmethod
    def of(cls, table_id: str, broadcast: Broadcast) -> "Airing":
        also_follow(table_topic(table_id), "stream", "tournaments")
        store, delay = services().store, broadcast.delay_seconds
        table = delayed(table_id, lambda at: at + delay) if delay else store.tables.get(table_id)
        drawing = drawing_of(table_id, table, PUBLIC)
        return cls(table_id, broadcast, store.streams.feed(table_id), table, drawing)

    @property
    def parts_off(self) -> list[str]:
        return self.broadcast.parts_off.get(self.table.header.format, [])

    @property
    def public_cards(self) -> list[str]:
        return cards_in(self.drawing["view"], self.table)

    @property
    def spotlight(self) -> str | None:
        """It goes out if an undo hides the card again."""
        card = self.feed.spotlight
        return card if card and card in self.public_cards else None

    @property
    def round_clock(self) -> Clock | None:
        """The tournament's, if the table is in one."""
        return services().store.tournaments.clock_of(self.table_id)

    @property
    def clock(self) -> Clock | None:
        """As far behind as the video."""
        clock, delay = self.round_clock or self.feed.clock, self.broadcast.delay_seconds
        if clock is None or clock.running_since is None or not delay:
            return clock
        if services().store.time.now() < clock.running_since + delay:
            redraw_at(self.table_id, clock.running_since + delay)
            return Clock(seconds=clock.seconds)
        return clock.extended(delay)
