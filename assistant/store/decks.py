"""Events' deck lists, and the checks of them."""

from assistant.decks.checks import Check, DeckEvent, Entrant
from assistant.store.database import Database
from assistant.store.documents import Changed, DocumentStore


class Decks:
    def __init__(self, database: Database) -> None:
        self.on_change: Changed = lambda event_id: None
        self.events = DocumentStore(database, "event", DeckEvent, self._changed)
        self.entrants = DocumentStore(database, "list", Entrant, self._changed)
        self.checks = DocumentStore(database, "check", Check, self._changed)

    def _changed(self, event_id: str) -> None:
        self.on_change(event_id)
