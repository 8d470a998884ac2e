"""How far a draft has got, and where its packs are."""

from collections import Counter
from dataclasses import dataclass

from assistant.draft.diagnosis import in_time_order
from assistant.draft.passing import Passing
from assistant.draft.state import Draft

QUEUE_THAT_HOLDS_UP = 2  # packs waiting at one seat


@dataclass(frozen=True)
class PackPlace:
    opener: int
    holder: int
    cards_left: int


class DraftProgress:
    def __init__(self, draft: Draft, passings: dict[int, Passing]) -> None:
        self.draft, self._passings = draft, passings
        self._size = draft.pack_size
        self.booster, self.status = self._stage()
        self.passing = passings[self.booster]

    def turns_known(self, booster: int) -> dict[int, int]:
        """Turns that each seat must have had: a seat can't pick from a pack it wasn't passed."""
        passing = self._passings[booster]
        turns = {seat: min(passing.turns_taken(seat), self._size) for seat in self.draft.seats}
        if passing.adds_up:
            least = min(turns.values())
            for seat, taken in list(turns.items()):
                for back in range(1, taken - least):
                    upstream = passing.onward(seat, -back)
                    turns[upstream] = max(turns[upstream], taken - back)
        return turns

    def seat_is_past(self, seat: int, booster: int) -> bool:
        """Whether it is too late for more of the seat's scans to arrive in order."""
        later = self.draft.boosters[booster:]
        return self.draft.published or any(self._passings[b].takes[seat] for b in later)

    def between_boosters(self, seat: int) -> bool:
        """Players may look through their picks only then."""
        if self.status != "drafting":
            return True
        done = self.passing.turns_taken(seat) >= self._size
        return done and not self.seat_is_past(seat, self.booster)

    def _stage(self) -> tuple[int, str]:
        draft, last = self.draft, self.draft.boosters[-1]
        seats = draft.seats.values()
        listed = any(s.listed for s in seats) and all(s.count >= draft.picks_each for s in seats)
        if draft.published or listed:
            return last, "finished"
        started = [b for b in draft.boosters if b in draft.marks or self._seats_picking(b)]
        if not started:
            return 1, "ready"
        booster = started[-1]
        # One seat running ahead doesn't move the table on.
        while booster > 1 and booster not in draft.marks and not self._table_has_reached(booster):
            booster -= 1
        if not self._is_over(booster):
            return booster, "drafting"
        return (last, "finished") if booster == last else (booster + 1, "between")

    def _seats_picking(self, booster: int) -> int:
        return sum(bool(takes) for takes in self._passings[booster].takes.values())

    def _table_has_reached(self, booster: int) -> bool:
        """Seats that enter nothing as they go have no say."""
        now, before = self._passings[booster], self._passings[booster - 1]
        entering = sum(bool(now.takes[seat] or before.takes[seat]) for seat in self.draft.seats)
        # A second pick was passed by a neighbour, who has moved on too.
        passed_to = not now.in_rows and any(
            len(now.ordered[seat]) > 1 and before.turns_taken(seat) >= self._size
            for seat in self.draft.seats
        )
        picking = self._seats_picking(booster)
        return picking > 0 and (2 * picking >= entering or passed_to or self._is_over(booster - 1))

    def _is_over(self, booster: int) -> bool:
        passing = self._passings[booster]
        cards = sum(map(len, passing.takes.values()))
        return (
            self.draft.marks.get(booster) in ("ended", "unscanned")
            or cards >= self._size * self.draft.size
            or all(passing.turns_taken(seat) >= self._size for seat in self.draft.seats)
        )

    @property
    def follows_packs(self) -> bool:
        """Piles scanned afterwards say nothing of where the packs are now."""
        in_order = any(self.passing.ordered.values()) or not any(self.passing.takes.values())
        return in_order and not self.passing.in_rows

    def pack_places(self, disturbed: bool) -> list[PackPlace]:
        """The packs in play, in the order in which their holders will pick from them."""
        if self.status == "finished" or not self.follows_packs:
            return []
        passing, turns = self.passing, self.turns_known(self.booster)
        places = {}
        for opener in self.draft.seats:
            turn = 0
            while turn < self._size and turns[passing.onward(opener, turn)] > turn:
                turn += 1
            places[opener] = PackPlace(opener, passing.onward(opener, turn), self._size - turn)
        if disturbed:  # the timetable no longer holds, so go by who last picked from each pack
            gone: Counter[int] = Counter()
            for step in in_time_order(passing):
                opener = passing.opener[step.pack]
                gone[opener] += 1
                holder = passing.onward(step.take.seat)
                places[opener] = PackPlace(opener, holder, self._size - gone[opener])
        in_play = [place for place in places.values() if place.cards_left > 0]
        return sorted(in_play, key=lambda place: -place.cards_left)

    def holding_up(self, places: list[PackPlace]) -> list[int]:
        if self.status != "drafting":
            return []
        takes = self.passing.takes
        if not self.follows_packs:
            return [seat for seat in self.draft.seats if len(takes[seat]) < self._size]
        if any(turns and not takes[seat] for seat, turns in self.turns_known(self.booster).items()):
            return []  # somebody picks without entering it, so the queues aren't known
        queues = Counter(place.holder for place in places)
        longest = max(queues.values(), default=0)
        if longest < QUEUE_THAT_HOLDS_UP and len(queues) > 1:
            return []
        slow = sorted(seat for seat, packs in queues.items() if packs == longest)
        # With no packs registered, a seat may mean to enter all of its picks afterwards.
        return [seat for seat in slow if takes[seat] or self.draft.packs]
