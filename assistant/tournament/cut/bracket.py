"""A place in a cut's bracket, under either system."""

from dataclasses import dataclass, field

from assistant.tournament.model import Pairing


@dataclass(eq=False)
class BracketGame:
    """It may have been played, or still be waiting for its players."""

    number: int
    round: int  # of the bracket, from 1
    is_lower: bool = False  # in the lower bracket, where both players have lost once
    winner_to: int | None = None  # the number of a later game
    loser_to: int | None = None
    # Those who have got here. None stands for nobody, as when an earlier game had no loser.
    players: list[int | None] = field(default_factory=list)
    pairing: Pairing | None = None
    withdrawn: int | None = None  # who left the cut instead of playing it

    @property
    def is_ready(self) -> bool:
        """It has its two players, and has yet to be paired."""
        return len(self.entrants) == 2 and not self.pairing and not self.withdrawn

    @property
    def entrants(self) -> list[int]:
        return [player for player in self.players if player]

    @property
    def winner(self) -> int | None:
        """By a result, or for want of an opponent."""
        if self.pairing:
            return self.pairing.winner
        left = [player for player in self.entrants if player != self.withdrawn]
        return left[0] if len(self.players) == 2 and len(left) == 1 else None
