"""What is on air."""

from typing import Annotated

from pydantic import BaseModel, StringConstraints

from assistant.store.database import Database
from assistant.store.shelf import Changed, Shelf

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
    blank: bool = False


class Streams:
    def __init__(self, database: Database) -> None:
        self.on_change: Changed = lambda document_id: None
        self._broadcasts = Shelf(database, "broadcast", Broadcast, lambda key: self.on_change(key))

    def broadcast(self) -> Broadcast:
        return self._broadcasts.find(ONLY_ONE) or Broadcast()
