"""What is on air."""

from assistant.store.database import Database
from assistant.store.shelf import Changed


class Streams:
    def __init__(self, database: Database) -> None:
        self.on_change: Changed = lambda document_id: None
