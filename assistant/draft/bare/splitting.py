"""Splits the seats' picks into boosters, taking one at a time off the front."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from assistant.draft.bare import front
from assistant.draft.bare.deal import Offer
from assistant.draft.bare.entries import Entries
from assistant.draft.packs import Pack
from assistant.draft.takes import TakenCard

TRIES_A_BOOSTER = 5  # of passing over picks whose packs can't be told


@dataclass
class Stretch:
    """One seat's entries in one booster. Numbers are indexes into all of its entries."""

    turns: dict[int, int]  # of those that came from the pack that was due
    start: int  # from here on, none can be an earlier booster's
    sure_end: int  # and before here, none can be a later one's
    end: int


@dataclass
class Booster:
    """It has no number, since one before it may have gone unscanned."""

    direction: int
    packs: dict[int, Pack]  # by opener
    stretches: dict[int, Stretch]  # by seat
    is_under_way: bool  # no seat has an entry beyond it


def split(entries: Entries) -> list[Booster]:
    boosters = list(_Splitting(entries).boosters())
    # Entries for which no later booster has a turn belong to this one.
    for booster, following in pairwise(boosters):
        for seat, stretch in booster.stretches.items():
            if turns := following.stretches[seat].turns:
                _reach(stretch, min(turns) - turns[min(turns)])
    if len(boosters) == len(entries.draft.boosters):
        for seat, stretch in boosters[-1].stretches.items():
            _reach(stretch, len(entries.of_seat[seat]))
    return boosters


def _reach(stretch: Stretch, index: int) -> None:
    stretch.sure_end = max(stretch.sure_end, index)
    stretch.end = max(stretch.end, index)


class _Splitting:
    def __init__(self, entries: Entries) -> None:
        self._entries, self._draft, self._size = entries, entries.draft, entries.size
        self._unused = list(self._draft.packs)
        self._next = dict.fromkeys(self._draft.seats, 0)  # each seat's first entry that is left
        self._earliest = dict(self._next)  # and its first that can be no earlier booster's

    def boosters(self) -> Iterator[Booster]:
        number = passed_over = 0
        while self._unused and number < len(self._draft.boosters):
            ahead = {
                seat: self._entries.of_seat[seat][start : start + 2 * self._size]
                for seat, start in self._next.items()
            }
            picks = tuple(tuple(map(self._entries.name, takes)) for takes in ahead.values())
            if not any(picks):
                return
            direction = self._draft.direction(number + 1 + passed_over // TRIES_A_BOOSTER)
            if found := front.find(tuple(self._offers(ahead)), picks, direction, self._size):
                number += 1
                yield self._take_off(found, picks)
            else:
                passed_over += 1
                self._pass_over(ahead)

    def _offers(self, ahead: Mapping[int, Sequence[TakenCard]]) -> Iterator[Offer]:
        first_pick = {seat: takes[0].time for seat, takes in ahead.items() if takes}
        in_time = {p for p in self._unused if p.registered_at < first_pick.get(p.seat or 0, 0)}
        waiting = Counter(pack.seat for pack in in_time)
        for pack in self._unused:
            yield Offer(
                self._entries.names_in[pack],
                opener=pack.seat - 1 if pack.seat else None,
                booster=pack.booster,
                is_short=pack.size < self._size,
                is_next=pack in in_time and waiting[pack.seat] == 1,
            )

    def _pass_over(self, ahead: Mapping[int, Sequence[TakenCard]]) -> None:
        """Go by the clock, since some seats may have no entries in this booster."""
        oldest = sorted((take.time, seat) for seat, takes in ahead.items() for take in takes)
        for _, seat in oldest[: -(-self._size * self._draft.size // TRIES_A_BOOSTER)]:
            self._next[seat] += 1
        self._earliest = {seat: start + self._size for seat, start in self._next.items()}

    def _take_off(self, found: front.Found, picks: Sequence[Sequence[str]]) -> Booster:
        packs = {seat + 1: self._unused[pack] for pack, seat in found.deal.openers.items()}
        self._unused = [pack for pack in self._unused if pack not in packs.values()]
        is_under_way = all(x.tail_end == len(n) for x, n in zip(found.parts, picks, strict=True))
        # If packs are registered beforehand and none is left, nobody has another to open yet.
        awaits_packs = self._draft.settings.registration == "before" and not self._unused
        no_pack_is_missing = self._draft.has_all_packs or (awaits_packs and is_under_way)
        stretches = {}
        for seat, part, names in zip(self._draft.seats, found.parts, picks, strict=True):
            start = self._next[seat]
            turns = {start + index: turn for index, turn in part.turns.items()}
            # Until somebody has moved on, a seat can only have opened a pack of its own.
            to_come = [p for p in self._unused if p.seat in (None, seat) or not is_under_way]
            known = self._in_none(to_come, names[: part.tail_end])
            sure_end = start + max(part.sure_end, known if no_pack_is_missing else 0)
            end = max(sure_end, start + part.end, start + known if is_under_way else 0)
            self._next[seat] = end
            stretches[seat] = Stretch(turns, min(self._earliest[seat], *turns, end), sure_end, end)
            last = max(turns, default=start - 1)
            self._earliest[seat] = max(end, last + self._size - turns.get(last, -1))
        return Booster(found.deal.direction, packs, stretches, is_under_way)

    def _in_none(self, to_come: Sequence[Pack], names: Sequence[str]) -> int:
        """How many there are, up to the last that no registered pack still to come can hold."""
        if not self._draft.short_packs.isdisjoint(to_come):
            return 0
        for index in reversed(range(len(names))):
            if not any(names[index] in self._entries.names_in[pack] for pack in to_come):
                return index + 1
        return 0
