"""A table as it stood a while ago. The server does the waiting, so no browser can skip it."""

import threading
from collections.abc import Callable

from flask import current_app

from assistant.rules.log import Void, voided
from assistant.store.hub import Hub, table_topic
from assistant.table.table import Table
from web.common.live import follow
from web.common.services import services

LONGEST_WAIT_SECONDS = 10  # a timer stands still while a laptop sleeps


def first_events(table: Table, count: int) -> Table:
    """The table without its later events, but for their undos: a misread is never aired.

    Events count in the order stored, so one that was inserted waits like any other.
    """
    if count >= len(table.events):
        return table
    undos = [Void(event=n) for n, by in voided(table.events).items() if n <= count < by]
    return Table(table.line, [*table.events[:count], *undos])


def delayed(table_id: str, due: Callable[[float], float]) -> Table:
    """`due` says when an event that was stored at some moment may be shown."""
    store = services().store
    table, now = store.tables.get(table_id), store.time.now()
    follow(table_topic(table_id))
    for count, recorded in enumerate(store.tables.times(table_id)):
        if (shown_from := store.time.surely_reached(due(recorded), recorded)) > now:
            redraw_at(table_id, shown_from)
            return first_events(table, count)
    return table


def redraw_at(table_id: str, moment: float) -> None:
    """Have the live page that is being drawn drawn again, though nothing has happened."""
    follow(topic := f"due:{table_id}")
    alarms = current_app.extensions.setdefault("tableside.alarms", Alarms(services().hub))
    alarms.set(topic, moment)


class Alarms:
    """Only a topic's earliest is kept: the pages that it wakes set their next."""

    def __init__(self, hub: Hub) -> None:
        self._hub, self._lock = hub, threading.Lock()
        self._pending: dict[str, tuple[float, threading.Timer]] = {}

    def set(self, topic: str, moment: float) -> None:
        with self._lock:
            if topic in self._pending:
                earliest, timer = self._pending[topic]
                if earliest <= moment:
                    return
                timer.cancel()
            wait = min(moment - services().store.time.now(), LONGEST_WAIT_SECONDS)
            timer = threading.Timer(wait, self._ring, [topic])
            timer.daemon = True
            self._pending[topic] = moment, timer
            timer.start()

    def _ring(self, topic: str) -> None:
        with self._lock:
            self._pending.pop(topic, None)
        self._hub.notify(topic)
