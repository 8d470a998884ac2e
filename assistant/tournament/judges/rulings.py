"""What judges keep with a tournament. Only they and the host may see any of it."""

import datetime
from typing import Literal

from pydantic import BaseModel

Kind = Literal["warning", "game loss", "disqualification"]
Agreement = Literal["intentional-draw", "two-for-one"]  # players settle a whole round
Scores = dict[int, int]  # points by player, so that they hold when the sides are swapped

MAX_NOTE_LENGTH = 2000


class Penalty(BaseModel):
    id: int = 0  # counted apart from pairings, whose ids players see
    key: str  # of the form that gave it, so that sending that twice gives one
    player: int
    kind: Kind
    note: str = ""
    secret_table: str | None = None  # whose hidden cards the note may name
    judge: str
    time: datetime.datetime
    round: int = 0  # the latest when it was given
    round_name: str = ""  # which outlasts that round's unpairing
    from_round: int = 0  # no game of an earlier round is lost by it
    side: int | None = None  # that the player has in the game to be lost, if the judge said
    had_dropped: bool = False
    withdrawn_by: str = ""
    withdrawn_time: datetime.datetime | None = None
    undone: str = ""  # what withdrawing it did, in words

    @property
    def stands(self) -> bool:
        return self.withdrawn_time is None

    @property
    def was_given_before_the_cut(self) -> bool:
        """The cut's rounds have other names."""
        return self.round_name == f"Round {self.round}"


class Forfeit(BaseModel):
    """Marks a game that penalties decided. It goes wherever its pairing goes."""

    penalties: list[int] = []
    # What was recorded before, for when they are withdrawn.
    game: Scores | None = None
    whole: Scores | None = None
    agreement: Agreement | None = None

    @property
    def replaced_a_result(self) -> bool:
        return self.game is not None or self.whole is not None


class SpotCheck(BaseModel):
    """A judge has gone to these players' table. A pairing's id may change, so it isn't used."""

    round: int
    players: tuple[int, int]  # the lower id first
    judge: str
    picked: bool  # at random, and not by starting a deck check there
