"""Which booster each pack and pick belongs to.

A pack that was registered without a booster may be opened at any time, so its booster is inferred
from the picks. That is an estimate: `Placement.certain` holds the packs whose booster is sure.
"""

from itertools import pairwise
from operator import attrgetter

import networkx

from assistant.draft.packs import Pack
from assistant.draft.state import Draft
from assistant.draft.takes import LIVE, TakenCard

# Share of a booster's picks that shows it to be one booster, and not parts of two.
WELL_SCANNED = 0.85

Tangle = frozenset[Pack]


class Placement:
    """Takes the boosters in turn, giving each the packs at the front of the seats' piles."""

    def __init__(self, draft: Draft, earlier: "Placement | None" = None) -> None:
        self._draft, self._size = draft, draft.pack_size
        self.of_pack = {pack: pack.booster for pack in draft.packs if pack.booster}
        self.of_take: dict[TakenCard, int] = {}
        self.takes_in: dict[int, dict[int, list[TakenCard]]] = {  # by booster, and then by seat
            booster: {seat: [] for seat in draft.seats} for booster in draft.boosters
        }
        self.certain = set(self.of_pack)
        self._just_before: dict[Pack, set[Pack]] = {pack: set() for pack in draft.packs}
        for seat in draft.seats.values():
            for run in seat.runs.values():
                for first, second in pairwise([take.pack for take in run if take.pack]):
                    self._just_before[second].add(first)
        self.tangle: dict[Pack, Tangle] = self._tangles(earlier)
        takes = sorted(draft.takes, key=attrgetter("time"), reverse=True)
        self._opened_at = {take.pack: take.time for take in takes if take.pack}
        self._place_all()
        self.early = self._early_picks()

    def _tangles(self, earlier: "Placement | None") -> dict[Pack, Tangle]:
        """Packs that seats picked from both before and after one another.

        In an honest draft such a tangle lies within one booster, however many scans were lost.
        """
        if earlier and earlier._just_before == self._just_before:
            return earlier.tangle
        graph = networkx.from_dict_of_lists(self._just_before, networkx.DiGraph)
        tangles = map(frozenset, networkx.strongly_connected_components(graph))
        return {pack: tangle for tangle in tangles for pack in tangle}

    def booster_of(self, take: TakenCard) -> int:
        """A pick that fits no booster counts with the last."""
        return self.of_take.get(take, self._draft.boosters[-1])

    def packs_in(self, booster: int) -> list[Pack]:
        return [pack for pack, number in self.of_pack.items() if number == booster]

    def possible_boosters(self, pack: Pack) -> list[int]:
        if pack.booster:
            return [pack.booster]
        return [b for b in self._draft.boosters if pack.side in (None, self._draft.side_of(b))]

    def _place_all(self) -> None:
        draft = self._draft
        piles = [list(seat.takes) for seat in draft.seats.values() if seat.takes]
        count_is_sure = True  # that no earlier booster was lost, or mixed up with the next
        for booster in draft.boosters:
            if not any(piles):
                break
            if draft.marks.get(booster) == "unscanned" and not self.packs_in(booster):
                continue
            likely = self._packs_in_step(booster, piles)
            if likely is None:
                likely = self._one_booster(booster, self._front_packs(piles))
            self._fill(booster, likely)
            core = self._core(booster)
            if count_is_sure:
                self.certain |= core
            packs = set(self.packs_in(booster))
            picks = sum(self._lift_off(booster, packs, pile) for pile in piles if pile)
            well_scanned = picks >= WELL_SCANNED * self._size * draft.size
            declared = any(pack.booster for pack in packs)
            whole = well_scanned or 2 * len(core) > draft.size
            count_is_sure = whole and (count_is_sure or declared)

    def _packs_in_step(self, booster: int, piles: list[list[TakenCard]]) -> list[Pack] | None:
        """The booster's unplaced packs, if every pick fits its turn with no scan lost.

        This needs no clock, so it holds however late a phone sends its picks.
        """
        draft, way = self._draft, self._draft.direction(booster)
        openers = {pack: pack.seat for pack in self.packs_in(booster) if pack.seat}
        for pile in piles:
            for turn, take in enumerate(pile[: self._size]):
                opener = draft.neighbour(take.seat, -turn * way)
                if take.pack and openers.setdefault(take.pack, take.pack.seat or opener) != opener:
                    return None
        fit = all(
            self.of_pack.get(pack, booster) == booster and booster in self.possible_boosters(pack)
            for pack in openers
        )
        if not fit or len(set(openers.values())) < len(openers):
            return None
        return [pack for pack in openers if pack not in self.of_pack]

    def may_be_later(self, booster: int) -> bool:
        """Whether these packs could be the next booster's, after one that nobody scanned."""
        draft, packs = self._draft, self.packs_in(booster)
        begun = min((self._opened_at[p] for p in packs if p in self._opened_at), default=None)
        if begun is None or draft.marked_at.get(booster, 0) >= begun:
            return False  # the host has said which booster it is, since it began
        possible = set(draft.boosters[booster - 1 :]).intersection(
            *map(self.possible_boosters, packs)
        )
        placed = sum(len(self.packs_in(b)) for b in possible)
        # A few titles may have been traced to packs that were never opened.
        placed -= draft.size // 2 if draft.has_bare_packs else 0
        return placed <= (len(possible) - 1) * draft.size and len(possible) > 1

    def _front_packs(self, piles: list[list[TakenCard]]) -> list[Pack]:
        """The unplaced packs that were picked from soonest and most, best first."""
        votes: dict[Pack, int] = {}
        soonest = set()
        for pile in piles:
            scanned_at: dict[int, int] = {}
            for depth, take in enumerate(pile[: 2 * self._size]):
                scanned_at.setdefault(take.event, depth)
                if (pack := take.pack) and pack not in self.of_pack:
                    votes[pack] = votes.get(pack, 0) + self._size - depth
                    # Lost scans pull the next booster's picks forward, but not this far.
                    if 2 * scanned_at[take.event] < self._size > depth:
                        soonest.add(pack)
        opened_in_time = {
            group: sum(votes.get(pack, 0) for pack in group)
            for group in set(map(self._group, soonest))
        }
        front = [pack for pack in votes if self._group(pack) in opened_in_time]
        return sorted(front, key=lambda pack: (-opened_in_time[self._group(pack)], -votes[pack]))

    def _group(self, pack: Pack) -> Tangle:
        """A tangle moves as one, unless a fault has made it too big for a booster."""
        tangle = self.tangle[pack]
        return tangle if len(tangle) <= self._draft.size else frozenset([pack])

    def _ahead(self, tangle: Tangle, booster: int) -> set[Pack]:
        """Packs that were picked from before the tangle, yet are in no earlier booster."""
        start = self._start(tangle)
        ahead = {pack for pack, time in self._opened_at.items() if time < start}
        ahead.update(*(self._just_before[pack] for pack in tangle))
        return {pack for pack in ahead - tangle if self.of_pack.get(pack, booster) >= booster}

    def _start(self, tangle: Tangle) -> int:
        return min((self._opened_at.get(pack, 0) for pack in tangle), default=0)

    def _one_booster(self, booster: int, packs: list[Pack]) -> list[Pack]:
        """Drop a later booster's packs, which come first for a seat that skipped its scans."""
        packs = [pack for pack in packs if pack.side in (None, self._draft.side_of(booster))]
        groups = sorted({self._group(pack) for pack in packs}, key=self._start)
        big = [group for group in groups if 2 * len(group) > self._draft.size]
        if not big:
            return packs
        small = [pack for pack in packs if self._group(pack) not in big]
        ahead = self._ahead(big[0], booster)
        if len(ahead) > 1 and len(ahead) + len(big[0]) > self._draft.size:
            return [pack for pack in small if pack in ahead]  # a booster with few scans
        return [pack for pack in packs if pack in big[0]] + small

    def _fill(self, booster: int, candidates: list[Pack]) -> None:
        packs = self.packs_in(booster)
        for pack in candidates:
            if len(packs) < self._draft.size and pack.seat not in {p.seat or 0 for p in packs}:
                packs.append(pack)
                self.of_pack[pack] = booster

    def _core(self, booster: int) -> set[Pack]:
        """The booster's biggest tangle, if all that was picked before it is accounted for."""
        packs = self.packs_in(booster)
        tangle = max((self.tangle[pack] for pack in packs), key=len, default=frozenset())
        clear = len(tangle) > 1 and not self._ahead(tangle, booster)
        return set(packs) & tangle if clear else set()

    def _lift_off(self, booster: int, packs: set[Pack], pile: list[TakenCard]) -> int:
        """Move a booster's cards off a seat's pile. Those of no known pack go by their place."""
        own = [take for take in pile if take.pack in packs]
        room = len(pile) if booster == self._draft.boosters[-1] else self._size - len(own)
        strays, among_own = [], 0
        for take in pile:
            if self._draft.not_before.get(take, booster) > booster:
                break
            if take.pack is None:
                strays.append(take)
            elif take.pack in packs:
                among_own = len(strays)
            else:
                break
        lifted = dict.fromkeys(own + strays[: max(room, among_own)], booster)
        self.of_take |= lifted
        self.takes_in[booster][pile[0].seat] = sorted(lifted, key=attrgetter("time"))
        pile[:] = [take for take in pile if take not in lifted]
        return len(lifted)

    def _early_picks(self) -> dict[TakenCard, Pack]:
        """Picks made ahead of a pack from an earlier booster, each with that pack."""
        draft, early = self._draft, {}
        after_all = draft.boosters[-1] + 1
        for seat in draft.seats.values():
            for key, run in seat.runs.items():
                picks = [(x, x.pack) for x in run if x.pack and not draft.is_traced(x)]
                # A pack that fits no booster yet has been opened ahead of all of them.
                boosters = [self.of_pack.get(pack, after_all) for _, pack in picks]
                if boosters == sorted(boosters):
                    continue
                backwards = boosters == sorted(boosters, reverse=True)
                if key != LIVE and backwards and 2 * boosters.count(boosters[0]) > self._size:
                    continue  # a row of several boosters, laid out last pick first
                earliest = len(picks) - 1
                for index in range(len(picks) - 2, -1, -1):
                    if boosters[index] > boosters[earliest]:
                        early[picks[index][0]] = picks[earliest][1]
                    else:
                        earliest = index
        return early

    def surely_later(self, pack: Pack, than: Pack) -> bool:
        if min(self.possible_boosters(pack)) > max(self.possible_boosters(than)):
            return True
        tangle, seats = self.tangle[than], self._draft.size
        if pack in tangle:  # then it holds more than one booster can
            openers = [other.seat for other in tangle if other.seat]
            return len(tangle) > seats or len(set(openers)) < len(openers)
        so_far = map(self.packs_in, range(1, self.of_pack[than] + 1))
        all_full = all(len(p) == seats and self.tangle[p[0]] == set(p) for p in so_far)
        return all_full and self._ahead(tangle, self.of_pack[than]) == {pack}
