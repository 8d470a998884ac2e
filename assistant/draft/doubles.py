"""Picks that were entered twice: once by title, and again by label or by somebody else.

Two entries are merged only if the seat can't have had a second copy of the card. Otherwise both
count, and if they may still be one card, the seat is asked. The second entry is called the twin.
"""

from bisect import bisect_left, bisect_right
from itertools import takewhile
from statistics import mode

from assistant.common.grouping import grouped
from assistant.draft.bare.tracing import Tracing
from assistant.draft.state import Draft
from assistant.draft.takes import TakenCard
from assistant.draft.titles import END, TitlePicks

FEW_COPIES = 12  # of a card in one pile; with more, only near ones are compared


class DoubleEntries:
    def __init__(
        self, draft: Draft, titles: TitlePicks | None = None, tracing: Tracing | None = None
    ) -> None:
        self._draft, self._titles, self._tracing = draft, titles, tracing
        self.proved: dict[TakenCard, TakenCard] = {}  # typed picks, each with its repeat
        self.in_doubt: list[TakenCard] = []
        self.read_late: set[TakenCard] = set()  # labels that may belong at a typed pick's turn
        self._in_bare_piles = {
            take
            for seat in draft.seats.values()
            for take in set(seat.typed).difference(seat.live)
            if take.event in draft.bare_piles
        }
        self._paired: set[TakenCard] = set()
        for seat in draft.seats.values():
            # Most seats with no labels have one sender, who can't have entered a pick twice.
            if seat.typed and (seat.by_label or seat.has_two_senders):
                self._compare(seat.takes)
        for take, (twin, beside) in draft.may_be_in_a_pile.items():
            takes = draft.seats[take.seat].takes
            if take is not twin and take in takes and twin in takes and take not in self._paired:
                self._decide_by_booster(take, twin, beside)

    def _decide_by_booster(self, take: TakenCard, twin: TakenCard, beside: list[TakenCard]) -> None:
        """A pile repeats the pick if it repeats others of the same booster."""
        of_pack = self._titles.placement.of_pack if self._titles else {}
        boosters = {of_pack[x.pack] for x in beside if x.pack and x.pack in of_pack}
        booster = of_pack.get(take.pack) if take.pack and not self._is_in_a_pile(take) else None
        if booster in boosters or self._draft.only_copy(take.card):
            dropped, kept = (take, twin) if twin.label else (twin, take)
            self.proved[dropped] = kept
        elif not (booster and boosters):
            self.in_doubt.append(take)

    def _compare(self, takes: list[TakenCard]) -> None:
        places = grouped((take.card, index) for index, take in enumerate(takes))
        pairs = [
            (index, other)
            for index, take in enumerate(takes)
            if not take.label
            for other in self._near(index, places[take.card])
            if takes[other].label or takes[other].own > take.own
        ]

        def likeliest_first(pair: tuple[int, int]) -> tuple[bool, int, int]:
            """A pile repeats what was typed before it, rather than the next booster's picks."""
            index, other = pair
            return other < index and self._is_in_a_pile(takes[other]), abs(index - other), -other

        for index, other in sorted(pairs, key=likeliest_first):
            if self._paired.isdisjoint((takes[index], takes[other])):
                self._decide(takes[index], takes[other], takes[index:other], abs(index - other))

    def _near(self, index: int, places: list[int]) -> list[int]:
        """A pick is entered again within a booster or two, or else when the piles are scanned."""
        reach = 2 * self._draft.pack_size
        near = places[bisect_left(places, index - reach) : bisect_right(places, index + reach)]
        return places if len(places) <= FEW_COPIES else near

    def _decide(
        self, take: TakenCard, twin: TakenCard, between: list[TakenCard], distance: int
    ) -> None:
        """`between` runs from the typed pick up to its twin, if that came later."""
        is_near = distance <= 2 * self._draft.pack_size
        if take in self._in_bare_piles:
            if twin.time > take.time and is_near and not self._is_in_a_pile(twin):
                self._decide_after_a_pile(take, twin)
            return
        is_piled = self._is_in_a_pile(twin) and twin.time > take.time
        is_queued = twin.own > take.own and twin.time > take.time  # a phone may be away for long
        if is_near and self._breaks_the_order(twin, between):
            self.read_late.add(twin)
        elif twin.label and twin.label == self._draft.only_copy(twin.card):
            self.proved[take] = twin
        elif not (is_near or is_piled or is_queued):
            return
        elif self._tracing:
            self._decide_by_titles(take, twin, self._tracing)
        elif self._had_no_turn(take, twin):
            self.proved[take] = twin
        elif not twin.label and self._had_no_turn(twin, take):
            self.proved[twin] = take
        elif self._may_be_one(take, twin):
            self.in_doubt.append(take)
        else:
            return
        self._paired |= {take, twin}

    def _decide_after_a_pile(self, piled: TakenCard, pick: TakenCard) -> None:
        """A phone's queue may arrive after the pile. Only the pick can be undone alone."""
        is_same_booster = None
        if self._titles and pick.pack:
            booster_of = self._titles.placement.booster_of
            is_same_booster = booster_of(pick) == mode(
                map(booster_of, self._draft.bare_piles[piled.event])
            )
        if self._draft.only_copy(pick.card) or is_same_booster:
            self.proved[piled] = pick
        elif is_same_booster is None:
            self.in_doubt.append(pick)
        else:
            return
        self._paired |= {piled, pick}

    def _decide_by_titles(self, take: TakenCard, twin: TakenCard, tracing: Tracing) -> None:
        """With no labels a turn is only inferred, so that both have one doesn't show two cards."""
        # The host may type ahead of a phone, so only the phone's order tells a pick's booster.
        if self._draft.only_copy(take.card):
            self.proved[take] = twin
        elif take.pack and twin in tracing.strays and tracing.share_one_copy(take, twin):
            self.proved[twin] = take
        elif self._order_allows_a_repeat(take, twin):
            self.in_doubt.append(take)

    def _is_in_a_pile(self, take: TakenCard) -> bool:
        return take not in self._draft.seats[take.seat].live

    def _breaks_the_order(self, twin: TakenCard, between: list[TakenCard]) -> bool:
        if not self._titles or not twin.pack or not any(take.label for take in between):
            return False
        passing = self._titles.passings[self._titles.placement.booster_of(twin)]
        return not passing.adds_up and not self._is_in_a_pile(twin)

    def _had_no_turn(self, take: TakenCard, twin: TakenCard) -> bool:
        """Whether no pack that the seat may have picked it from held another copy."""
        titles = self._titles
        if not titles or take not in titles.in_no_pack:
            return False
        if not twin.label and not self._draft.repeated.isdisjoint((take, twin)):
            return False  # one of them stands for two entries already
        if not self._order_allows_a_repeat(take, twin):
            return False  # it may be another pick, whose title was mistyped
        before = titles.sure_bounds(take)[1] if take.own else END
        if self._draft.is_open(take) and before == END:
            return False  # the answer would tell the seat about packs that it hasn't held
        last = titles.last_booster(take)
        boosters = map(titles.placement.booster_of, (take, twin))
        if self._may_be_from_a_guessed_pack(take, titles):
            return False
        # Another typed pick may fit a turn by chance, so it doesn't rule that turn out.
        twins_turn = titles.turn_of.get(twin)
        return all(titles.passings[booster].adds_up for booster in boosters) and not any(
            titles.may_hold(turn, take.seat, take.card)
            for turn in titles.open_turns[take.seat]
            if turn != twins_turn and turn.booster <= last and turn.place < before
        )

    def _may_be_from_a_guessed_pack(self, take: TakenCard, titles: TitlePicks) -> bool:
        """After lost scans, a pack with no registered seat may have been given the wrong turns."""
        draft, booster = self._draft, titles.placement.booster_of(take)
        if draft.is_open(take):  # what the seat is asked must not depend on unseen packs
            return not all(pack.seat for pack in titles.passings[booster].packs)
        free = (label for label in draft.copies(take.card) if not draft.firm_takers(label))
        others = (label for label in free if label not in draft.seats[take.seat].by_label)
        homes = (pack for label in others for pack in draft.packs_holding.get(label, ()))
        return any(not pack.seat and pack in titles.passings[booster].packs for pack in homes)

    def _may_be_one(self, take: TakenCard, twin: TakenCard) -> bool:
        titles, in_step = self._titles, self._is_in_step(take, twin)
        if titles and take.seat in titles.open_turns:
            if self._draft.is_open(take) and titles.sure_bounds(take)[1] == END:
                return not in_step  # what the seat is asked must not depend on unseen packs
            if take not in titles.exact:
                return not (in_step and take in titles.turn_of and twin.time < take.time)
            # Out of step, a repeated entry may have landed in the gap of a lost scan.
            if titles.turn_of[take].pack and twin.label and in_step:
                return False
        return self._order_allows_a_repeat(take, twin)

    def _is_in_step(self, take: TakenCard, twin: TakenCard) -> bool:
        """Whether both came one at a time from one sender, and so in the order picked."""
        return twin.own == take.own and (not self._is_in_a_pile(twin) or twin.time < take.time)

    def _order_allows_a_repeat(self, take: TakenCard, twin: TakenCard) -> bool:
        """In step, the twin must come where it would if a run of typed picks were then scanned."""
        if not self._is_in_step(take, twin):
            return True
        takes = self._draft.seats[take.seat].takes
        index = takes.index(take)
        sides = reversed(takes[:index]), takes[index:]
        in_a_row = sum(len(list(takewhile(lambda x: not x.label, side))) for side in sides)
        return 0 < takes.index(twin) - index <= in_a_row
