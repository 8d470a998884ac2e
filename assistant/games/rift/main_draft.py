"""One main pile: the players pick from it in turn.

Picks are honest exactly when their seats are a subsequence of the turns due. Losing a scan can't
break that.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from assistant.games.rift.events import SEATS, other
from assistant.games.rift.reported import Pile, TakenCard

FIRST_OPENER = 2


def turns_taken(opener: int, takes: Sequence[TakenCard]) -> list[int]:
    """The earliest turn, from 0, that each of these picks can have been."""
    turns, turn = [], 0
    for take in takes:
        turn += take.seat != seat_at(opener, turn)
        turns.append(turn)
        turn += 1
    return turns


def seat_at(opener: int, turn: int) -> int:
    return other(opener) if turn % 2 else opener


@dataclass
class PileRound:
    number: int
    length: int  # in turns
    pile: Pile | None
    takes: list[TakenCard] = field(default_factory=list)
    opener_in_doubt: bool = False
    left_behind: bool = False  # the table has gone on to a later pile

    @property
    def opener(self) -> int:
        return seat_at(FIRST_OPENER, self.number - 1)

    @property
    def ordered(self) -> list[TakenCard]:
        return [take for take in self.takes if take.in_order]

    @property
    def turn(self) -> int:
        """How many turns have gone by, seen or not."""
        return self.length if self.left_behind else self.turns_seen

    @property
    def turns_seen(self) -> int:
        """How far its own picks go."""
        opener, ordered = self.likely_opener, self.ordered
        reached = turns_taken(opener, ordered)[-1] + 1 if ordered else 0
        return min(self.length, max(reached, len(self.takes)))

    @property
    def likely_opener(self) -> int:
        return self.takes[0].seat if self.opener_in_doubt and self.takes else self.opener

    @property
    def is_over(self) -> bool:
        return self.turn == self.length

    @property
    def due(self) -> int:
        return seat_at(self.likely_opener, self.turn)

    def picks_of(self, seat: int) -> list[TakenCard]:
        return [take for take in self.takes if take.seat == seat]

    def unseen(self, seat: int) -> int:
        turns = sum(seat_at(self.likely_opener, turn) == seat for turn in range(self.turn))
        return max(0, turns - len(self.picks_of(seat)))

    def tapped(self, seat: int) -> bool:
        """Whether one of the seat's turns was moved on with no card."""
        return any(take.move.unseen for take in self.picks_of(seat))

    def fits(self, takes: Sequence[TakenCard]) -> bool:
        openers = SEATS if self.opener_in_doubt else (self.opener,)
        return not takes or any(turns_taken(seat, takes)[-1] < self.length for seat in openers)

    def lacks_only_the_last_pick(self, seat: int) -> bool:
        closer = seat_at(self.likely_opener, self.length - 1)
        return seat == closer and self.turns_seen == len(self.takes) == self.length - 1

    def has_turn_for(self, seat: int) -> bool:
        return self.turn + (self.due != seat) < self.length

    def first_out_of_turn(self, takes: Sequence[TakenCard]) -> TakenCard:
        """Of picks that don't fit."""
        turns = enumerate(takes)
        return next(take for turn, take in turns if take.seat != seat_at(self.likely_opener, turn))

    @property
    def last_skipped_a_turn(self) -> bool:
        turns = [-1, *turns_taken(self.likely_opener, self.ordered)]
        return len(turns) > 1 and turns[-1] - turns[-2] > 1
