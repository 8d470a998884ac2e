"""One booster's picks by title, each traced to the pack that it most likely came from."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise

from assistant.common.grouping import grouped
from assistant.draft.bare import proof
from assistant.draft.bare.entries import Entries
from assistant.draft.bare.splitting import Booster
from assistant.draft.packs import Pack
from assistant.draft.takes import TakenCard

Runs = Mapping[int, Sequence[TakenCard]]  # by seat, in order

# With more cards left over, or more titles that are in no pack, a match may be only chance.
WELL_SCANNED, MOST_UNEXPLAINED = 0.85, 0.1  # shares of the packs' cards, and of the picks
MOST_AT_A_SEAT = 2
MOST_WRONG = 3  # titles in a booster, which only lost scans could hide


class TracedBooster:
    """Sets `pack` on its takes."""

    def __init__(self, entries: Entries, booster: Booster) -> None:
        self._entries, self._booster, self._name = entries, booster, entries.name
        self._spare = {pack: Counter(entries.names_in[pack]) for pack in booster.packs.values()}
        self._stock = Counter(name for pack in self._spare for name in entries.names_in[pack])
        self._turn: dict[TakenCard, int] = {}
        self._runs: dict[int, list[TakenCard]] = {}
        self._sure: set[TakenCard] = set()  # to be of this booster
        for seat in booster.stretches:
            self._take_in_turn(seat)
        self._picked = Counter(self._name(take) for run in self._runs.values() for take in run)
        # If every card was picked, no title can have been misread.
        self._is_whole = len(self._spare) == len(self._runs) and self._stock == self._picked
        scanning = sum(map(bool, entries.of_seat.values())) / len(self._runs)
        explained = (self._picked & self._stock).total()
        self._is_well_scanned = explained >= WELL_SCANNED * scanning * self._stock.total()
        self._unknown = max(0, entries.size * len(self._runs) - self._stock.total())  # cards
        self._unexplained = self._picked.total() - explained - self._unknown
        self._clear = self._clear_runs()
        self._believed = {take for run in self._clear.values() for take in self._believable(run)}
        self.late: set[TakenCard] = set()  # shown after a pick that came later
        misfits = self._believed - self._turn.keys()
        if misfits and self.casts_doubt_on(self._runs, booster.direction):
            self._trace_misfits()

    def _due(self, seat: int, turn: int) -> Pack | None:
        opener = self._entries.draft.neighbour(seat, -turn * self._booster.direction)
        return self._booster.packs.get(opener)

    def _take_in_turn(self, seat: int) -> None:
        stretch, run = self._booster.stretches[seat], self._runs.setdefault(seat, [])
        takes = self._entries.of_seat[seat][stretch.start : stretch.end]
        for index, take in enumerate(takes, stretch.start):
            if take.pack and take.pack not in self._spare:
                continue  # it is another booster's
            if index in stretch.turns:
                self._turn[take] = stretch.turns[index]
                self._take_from(self._due(seat, stretch.turns[index]), take)
            run.append(take)
            if index < stretch.sure_end:
                self._sure.add(take)

    def _has_spare(self, pack: Pack | None, take: TakenCard) -> bool:
        return pack is not None and self._spare[pack][self._name(take)] > 0

    def _take_from(self, pack: Pack | None, take: TakenCard) -> None:
        if pack:
            self._spare[pack][self._name(take)] -= 1
            take.pack = take.pack if self._entries.is_by_label(take) else pack

    def _clear_runs(self) -> Runs:
        """Those of the seats whose entries are plainly this booster's, in whatever order."""
        surplus = self._picked - self._stock
        if self._unexplained > max(MOST_AT_A_SEAT, MOST_UNEXPLAINED * self._picked.total()):
            return {}
        if not (self._is_well_scanned or self._booster.is_under_way):
            return {}
        most = MOST_AT_A_SEAT + self._unknown // len(self._runs)
        return {
            seat: run
            for seat, run in self._runs.items()
            if sum(self._name(x) in surplus and x not in self._turn for x in run) <= most
        }

    def _believable(self, run: Sequence[TakenCard]) -> Iterator[TakenCard]:
        """Not the titles that may be wrong, or out of order, through no fault at the table."""
        # Two senders' entries may arrive in any order, so only one's are believed.
        is_own = 2 * sum(take.own for take in run) > len(run)
        for before, take in pairwise([None, *run]):
            assert take
            name = self._name(take)
            may_be_read_twice = before and before.card == take.card and not self._is_whole
            is_weak = take.by == "hand" or take.own != is_own or may_be_read_twice
            if self._picked[name] <= self._stock[name] and (take.label or not is_weak):
                yield take

    def _trace_misfits(self) -> None:
        """To a turn that the seat lacks, or else to any pack with that card to spare."""
        for seat, run in self._clear.items():
            expected = 0
            for take in run:
                if take in self._believed and take not in self._turn:
                    free = set(range(self._entries.size)) - set(map(self._turn.get, run))
                    fits = (t for t in free if self._has_spare(self._due(seat, t), take))
                    for _, turn in sorted((abs(turn - expected), turn) for turn in fits)[:1]:
                        self._turn[take] = turn
                        self._take_from(self._due(seat, turn), take)
                expected = self._turn.get(take, expected) + 1
        for run in self._clear.values():
            for before, take in pairwise([run[0], *run] if run else []):
                if take in self._believed and take not in self._turn:
                    homes = (p for p in (before.pack, *self._spare) if self._has_spare(p, take))
                    self._take_from(next(homes, None), take)
        self._mark_late()

    def _mark_late(self) -> None:
        draft, way = self._entries.draft, self._booster.direction
        entered = {(take.seat, turn): take.time for take, turn in self._turn.items()}
        late = {seat: list(self._shown_late(run)) for seat, run in self._clear.items()}
        only = {(seat, takes[0].pack) for seat, takes in late.items() if len(takes) == 1}
        for seat, takes in late.items():
            onward, back = draft.neighbour(seat, way), draft.neighbour(seat, -way)
            for take in takes:
                # Packs that crossed arrive crossed at the next seat too.
                if (seat, take.pack) in only and only & {(onward, take.pack), (back, take.pack)}:
                    continue
                self.late.add(take)
                # It is surely late only if the next seat had picked from that pack already.
                passed_at = entered.get((onward, self._turn[take] + 1), take.time)
                take.maybe_late = passed_at >= take.time

    def _shown_late(self, run: Sequence[TakenCard]) -> Iterator[TakenCard]:
        """A player may show the camera a card that they forgot to, but can't gain one that way."""
        placed = [take for take in run if take in self._turn]
        has_an_extra = any(take.pack and take not in self._turn for take in run)
        if (has_an_extra and len(run) > self._entries.size) or _took_two(placed, self._turn):
            return
        reached = -1
        for take in placed:
            if self._turn[take] < reached and take.by == "face":
                yield take
            reached = max(reached, self._turn[take])

    def casts_doubt_on(self, runs: Runs, direction: int) -> bool:
        """Whether these picks are out of order, if each title is right and of this booster."""
        return not proof.may_be_honest(self._evidence(runs, self._believed, direction))

    def disproves(self, runs: Runs, direction: int) -> bool:
        # Several titles that no pack explains may mean that one of the packs is the wrong one.
        is_explained = self._unexplained <= MOST_AT_A_SEAT
        trusted = self._believed & self._sure if self._is_well_scanned and is_explained else set()
        return not proof.may_be_honest(self._evidence(runs, trusted, direction, to_accuse=True))

    def strays(self) -> Iterator[tuple[TakenCard, str]]:
        """Titles that don't fit, each with the code of its finding."""
        if self._stock.total() < self._entries.size * len(self._runs):
            return  # a card that wasn't registered may be any of them
        for run in self._clear.values():
            for before, take, after in zip([None, *run], run, [*run[1:], None], strict=False):
                is_hemmed_in = before in self._turn and after in self._turn
                if take.pack or take.label or not (is_hemmed_in or take in self._sure):
                    continue
                if not self._stock[name := self._name(take)]:
                    yield take, "not-in-pack"
                elif self._picked[name] > self._stock[name]:
                    yield take, "taken-twice"
                elif take.by == "hand" and len({x.own for x in run}) == 1:
                    alone = self._evidence({take.seat: run}, run, self._booster.direction)
                    yield from [] if proof.may_be_honest(alone) else [(take, "out-of-turn")]

    def _evidence(
        self, runs: Runs, only: Collection[TakenCard], direction: int, to_accuse: bool = False
    ) -> proof.Evidence:
        packs, size, names_in = list(self._spare), self._entries.size, self._entries.names_in
        homes = grouped((name, i) for i, pack in enumerate(packs) for name in names_in[pack])
        short = {index for index, pack in enumerate(packs) if pack.size < size}

        def pick(take: TakenCard) -> proof.Pick:
            held_by = frozenset(homes[self._name(take)])
            if self._entries.is_by_label(take):
                return proof.Pick(held_by, by_label=True)
            return proof.Pick(held_by | short, may_be_late=to_accuse and take.by == "face")

        kept = ([x for x in runs.get(seat, ()) if x in only] for seat in self._runs)
        return proof.Evidence(
            direction,
            turns=max(size, *(pack.size for pack in packs)),
            openers=tuple(pack.seat - 1 if pack.seat else None for pack in packs),
            picks=tuple(tuple(pick(x) for x in run if self._name(x) in homes) for run in kept),
            excuses=MOST_WRONG if to_accuse and not self._is_whole else 0,
        )

    def has_one_copy_for(self, one: TakenCard, other: TakenCard) -> bool:
        """Whether both of a seat's entries are of this booster, which held their title once."""
        return {one, other} <= set(self._runs[one.seat]) and self._stock[self._name(one)] == 1

    def holds_any(self, runs: Runs) -> bool:
        return any(take.pack in self._spare for run in runs.values() for take in run)


def _took_two(placed: Sequence[TakenCard], turn: Mapping[TakenCard, int]) -> bool:
    """Whether a second card from one pack is all that is out of order, with several after it."""
    turns = [turn[take] for take in placed]
    for index in range(len(placed) - 2):
        rest = [*turns[:index], *turns[index + 1 :]]
        beside = (take.pack for take in (*placed[index - 1 : index], placed[index + 1]))
        if (
            placed[index].pack in beside
            and turns[index] > turns[index + 2]
            and rest == sorted(rest)
        ):
            return True
    return False
