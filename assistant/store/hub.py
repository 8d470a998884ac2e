"""Tells whoever is listening, on any thread, that something has changed."""

import threading
from collections.abc import Callable

Listener = Callable[[frozenset[str]], None]

FACES = "faces"  # card images, their preparing, and taught faces
SEASONS = "seasons"  # one is made, changed or removed
TABLE_LIST = "table list"  # a table is made, put away or brought back; "tables" is any event too


def table_topic(table_id: str) -> str:
    return f"table:{table_id}"


def decks_topic(event_id: str) -> str:
    return f"decks:{event_id}"


def tournament_topic(tournament_id: str) -> str:
    return f"tournament:{tournament_id}"


class Hub:
    def __init__(self) -> None:
        self._listeners: list[Listener] = []
        self._lock = threading.Lock()

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Listeners must return at once. Gives the function that stops listening."""

        def stop() -> None:
            with self._lock:
                self._listeners.remove(listener)

        with self._lock:
            self._listeners.append(listener)
        return stop

    def notify(self, *topics: str) -> None:
        with self._lock:
            for listener in self._listeners:
                listener(frozenset(topics))
