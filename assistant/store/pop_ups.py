"""Card pop-ups: streaming with no table, where each card that is laid down takes a turn on air.

Moments are the table's. The overlay adds the stream's delay to them.
"""

import secrets

from pydantic import BaseModel, Field

TURN_SECONDS = 3  # that a card is sure of, however soon others follow it
LONGEST_TURN_SECONDS = 3600  # or the last card of one evening would open the next
SLOTS = 2  # on the overlay, so that a second card needn't wait for the first


class Place(BaseModel):
    """Where a card lies. Lengths are in widths of the camera's picture."""

    card: str
    x: float
    y: float
    width: float
    degrees: float


class Turn(BaseModel):
    id: str = Field(default_factory=lambda: secrets.token_hex(4))
    card: str
    start: float
    until: float  # when a later card has pushed it off, if its time isn't up before
    slot: int = 0

    def end(self, card_seconds: int) -> float:
        return min(self.until, self.start + card_seconds) if card_seconds else self.until


class PopUps(BaseModel):
    game: str = ""
    is_running: bool = False  # until then, and in a pause, the camera is being aimed
    used_at: float = 0
    turns: list[Turn] = []  # in the order laid
    spotlight: Turn | None = None
    lying: dict[str, list[Place]] = {}  # by camera, so that a restart finds them public still

    def add(self, card: str, now: float, delay: float) -> None:
        """Give a card the first turn that is free. It cuts earlier ones as short as is fair."""
        self.used_at = now
        self.turns = [turn for turn in self.turns if turn.until + delay > now]
        if any(turn.card == card and turn.start + TURN_SECONDS > now for turn in self.turns):
            return
        free_at = [max([now, *(turn.start for turn in self.turns)])] * SLOTS
        for turn in self.turns:
            free_at[turn.slot] = max(free_at[turn.slot], turn.start + TURN_SECONDS)
        start = min(free_at)
        for turn in self.turns:
            turn.until = min(turn.until, max(start, turn.start + TURN_SECONDS))
        until = start + LONGEST_TURN_SECONDS
        self.turns.append(Turn(card=card, start=start, until=until, slot=free_at.index(start)))

    def hold_up(self, card: str, public_since: float) -> None:
        self.spotlight = Turn(card=card, start=public_since, until=public_since)

    def take_off(self, turn_ids: set[str]) -> None:
        self.turns = [turn for turn in self.turns if turn.id not in turn_ids]
        if self.spotlight and self.spotlight.id in turn_ids:
            self.spotlight = None
