"""The extra piles: each player picks, they swap, each picks and vetoes, and each is dealt a card.

The players act at the same time, so nothing is proved by which of them was scanned first.
"""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

from assistant.games.rift.events import EXTRA_PILES, SEATS, other
from assistant.games.rift.piles import Piles
from assistant.games.rift.reported import TakenCard

STEPS = ("pick", "pick", "veto", "deal")
FIRST_PICK, SECOND_PICK, VETO, DEAL, DONE = range(5)


@dataclass
class ExtraDraft:
    piles: Piles
    takes: list[TakenCard] = field(default_factory=list)

    def of(self, seat: int, kind: str | None = None) -> list[TakenCard]:
        """The seat's moves, or only those of one kind."""
        return [take for take in self.takes if take.seat == seat and kind in (None, take.kind)]

    def pile_of(self, take: TakenCard) -> int | None:
        pile = self.piles.holding(take.label)
        return self.piles.extra.index(pile) if pile else None

    def _misfits(self, first_of_seat_1: int) -> list[TakenCard]:
        """The moves that can't be, if seat 1 began with that pile and seat 2 with the other."""
        misfits = []
        for seat in SEATS:
            first = first_of_seat_1 if seat == 1 else 1 - first_of_seat_1
            used: set[int] = set()
            for take in self.of(seat, "pick"):
                pile = self.pile_of(take)
                may_be_late = take.move.missed or take.move.own
                if pile in used or (pile == first and used and not may_be_late):
                    misfits.append(take)
                elif pile is not None:
                    used.add(pile)
            misfits += [take for take in self.of(seat, "veto") if self.pile_of(take) == first]
        return sorted(misfits, key=self.takes.index)

    @cached_property
    def _first_of_seat_1(self) -> int:
        """Nobody says who began with which pile: take what best explains the earliest moves."""

        def strain(first: int) -> tuple[int, list[int], bool]:
            misfits = self._misfits(first)
            openings = (take for take in self.takes if take.kind == "pick")
            opening = next((take for take in openings if self.pile_of(take) is not None), None)
            skipped = opening and (self.pile_of(opening) == first) != (opening.seat == 1)
            return len(misfits), [-self.takes.index(take) for take in misfits], bool(skipped)

        return min(range(EXTRA_PILES), key=strain)

    @property
    def from_the_wrong_pile(self) -> list[TakenCard]:
        return self._misfits(self._first_of_seat_1)

    def _step_of(self, take: TakenCard) -> int | None:
        if take.kind != "pick":
            return STEPS.index(take.kind)
        pile = self.pile_of(take)
        if pile is None:
            return None
        began_with_it = (pile == self._first_of_seat_1) == (take.seat == 1)
        return FIRST_PICK if began_with_it else SECOND_PICK

    @property
    def too_soon(self) -> TakenCard | None:
        """The first move that was recorded before one which it had to wait for."""
        steps = ((take, self._step_of(take)) for take in self.takes if take.in_order)
        known = [(take, step) for take, step in steps if step is not None]
        for (early, step), (late, its_step) in combinations(known, 2):
            waits = early.seat == late.seat or its_step == FIRST_PICK or step == DEAL
            if step > its_step and waits and not late.move.own:
                return early
        return None

    def _shown_step(self, seat: int) -> int:
        if self.of(seat, "deal"):
            return DONE
        if self.of(seat, "veto"):
            return DEAL
        picks = self.of(seat, "pick")
        swapped = SECOND_PICK in map(self._step_of, picks)
        return VETO if swapped and not self.from_the_wrong_pile else min(len(picks), VETO)

    def step(self, seat: int) -> int:
        """What the seat does next. The other's moves show how far it must have got unseen."""
        others = self._shown_step(other(seat))
        at_least = DEAL if others == DONE else SECOND_PICK if others > SECOND_PICK else FIRST_PICK
        return max(self._shown_step(seat), at_least)

    def task(self, seat: int) -> str | None:
        """None while the seat waits to swap, waits for the deal, or is done."""
        step = self.step(seat)
        waits = step in (SECOND_PICK, DEAL) and self.step(other(seat)) < step
        return None if waits or step == DONE else STEPS[step]

    def unseen(self, seat: int) -> list[str]:
        """The kinds of the seat's moves that have gone by with no scan."""
        passed = list(STEPS[: self.step(seat)])
        for take in self.of(seat):
            if take.kind in passed:
                passed.remove(take.kind)
        return passed

    def tapped(self, seat: int) -> list[str]:
        """The kinds of the seat's moves that were recorded with no card."""
        return [take.kind for take in self.of(seat) if take.move.unseen]

    def may_hold_a_repeat(self, seat: int) -> bool:
        """Then counting the seat's cards doesn't tell which move is next."""
        return any(later.may_repeat(earlier) for earlier, later in combinations(self.of(seat), 2))

    def dealt(self, seat: int) -> list[TakenCard]:
        """Without a deal that was only tapped, which says nothing of the cards before it."""
        return [take for take in self.of(seat, "deal") if not take.move.unseen]

    def guessed_veto(self, seat: int) -> TakenCard | None:
        """A card that was taken for the veto, with no dealt card after it to bear that out."""
        guesses = (t for t in self.of(seat, "veto") if t.move.unsure and not t.move.missed)
        if self.of(seat, "deal"):
            guesses = (take for take in guesses if not take.is_corrected)
        return None if self.dealt(seat) else next(guesses, None)

    def guesses_moved_on(self, seat: int, lost: str = "pick") -> dict[str, str]:
        """The later kinds that the seat's guessed moves were, by key, if such a move was lost.

        Empty if there is room for that move anyway, or if the guesses can't make any.
        """
        own = [take for take in self.of(seat) if not take.move.unseen]
        certain = [take.kind for take in own if not take.move.unsure]
        free = list((Counter(STEPS) - Counter([lost, *certain])).elements())
        if set(self.tapped(seat)) - {"deal"} or len(own) >= len(STEPS) or "veto" in certain:
            return {}
        moved = {}
        guesses = (take for take in own if take.move.unsure)
        for take in sorted(guesses, key=lambda take: STEPS.index(take.kind)):
            kind = next((k for k in free if STEPS.index(k) >= STEPS.index(take.kind)), None)
            if kind is None:
                return {}
            free.remove(kind)
            if kind != take.kind:
                moved[take.key] = kind
        return moved

    @property
    def is_over(self) -> bool:
        return all(self.step(seat) == DONE for seat in SEATS)

    def left_to_deal(self) -> list[str] | None:
        """The labels still in the two piles, if every card that has gone is known."""
        piles = self.piles.extra
        whole = len(piles) == EXTRA_PILES and all(
            self.piles.is_whole(x) and not x.bare for x in piles
        )
        all_seen = all(self.step(seat) >= DEAL and not self.unseen(seat) for seat in SEATS)
        if not (whole and all_seen) or any(self.pile_of(take) is None for take in self.takes):
            return None
        gone = {take.label for take in self.takes}
        return sorted(label for pile in piles for label in pile.labels if label not in gone)
