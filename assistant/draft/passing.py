"""One booster's picks, each matched with the turn at which its pack was due at that seat."""

from collections import Counter
from copy import copy
from functools import cached_property
from typing import Any, NamedTuple

from assistant.common.findings import Finding, Severity
from assistant.draft import proof
from assistant.draft.bare.tracing import Tracing
from assistant.draft.boosters import Placement
from assistant.draft.packs import Pack
from assistant.draft.state import Draft
from assistant.draft.takes import LIVE, TakenCard


class PlacedPick(NamedTuple):
    """An ordered pick, at the earliest turn at which its pack was due. Turns count from 0."""

    take: TakenCard
    pack: Pack
    turn: int
    jump: int  # how many of the seat's scans must have been lost just before it


class Gap(NamedTuple):
    """A turn for which a seat has no pick."""

    booster: int
    turn: int
    opener: int
    next_take: TakenCard | None


class Passing:
    def __init__(
        self, draft: Draft, placement: Placement, booster: int, tracing: Tracing | None = None
    ) -> None:
        self.draft, self.booster, self.who = draft, booster, draft.header.who
        self.direction = draft.direction(booster)
        self.size = draft.pack_size
        self.packs = placement.packs_in(booster)
        self._early = placement.early
        self.takes = placement.takes_in[booster]
        self.ordered: dict[int, list[TakenCard]] = {}
        self.in_rows: set[int] = set()
        for number in draft.seats:
            self._choose_run(number)
        self._confirm_crossings()
        self.rows_set_aside: dict[int, bool] = {}  # by seat: whether it was only laid backwards
        self._set_aside_badly_laid_rows()
        self.evidence = self._evidence()
        self.adds_up, self._openers = proof.explain(self.evidence)
        self.opener = {pack: self._openers[index] + 1 for index, pack in enumerate(self.packs)}
        self.proved_wrong = not self.adds_up and self._is_proved(placement, tracing)
        self.is_only_guessed_wrong = bool(tracing and self._titles_may_fit(tracing))
        self.steps = {number: self._line_up(number) for number in draft.seats}
        self.all_steps = [step for steps in self.steps.values() for step in steps]

    def if_unchanged(self, draft: Draft, placement: Placement) -> "Passing | None":
        """The same for a draft with new picks, unless they bear on this booster."""
        is_unchanged = (
            self.adds_up  # or the proof would rest on which packs are certain
            and self.takes == placement.takes_in[self.booster]
            and self.packs == placement.packs_in(self.booster)
            and self._early == placement.early
        )
        if not is_unchanged:
            return None
        same = copy(self)
        same.draft = draft
        return same

    def finding(
        self, code: str, severity: Severity, message: str, advice: str, *seats: int, **more: Any
    ) -> Finding:
        """A finding about this booster, whose message begins by naming it."""
        message = f"{self.draft.named(self.booster)}: {message}"
        return Finding(code, severity, message, advice, seats, self.booster, **more)

    def has_typed(self, seat: int) -> bool:
        return any(not (take.label or take.pack) for take in self.takes[seat])

    def onward(self, seat: int, passes: int = 1) -> int:
        return self.draft.neighbour(seat, passes * self.direction)

    def length(self, pack: Pack) -> int:
        return max(self.size, pack.size)

    def _pack_of(self, take: TakenCard) -> Pack | None:
        """A pick made early is a fault of its own, and is not held against this booster too."""
        return None if take in self._early else take.pack

    def unordered(self, seat: int) -> list[TakenCard]:
        if len(self.ordered[seat]) == len(self.takes[seat]):
            return []
        ordered = set(self.ordered[seat])
        return [take for take in self.takes[seat] if take not in ordered]

    def _choose_run(self, seat: int) -> None:
        """Take the seat's order from its longest run of picks; on a tie, from the live one."""
        own = self.draft.seats[seat]
        if len(own.runs) == 1 and len(own.live) == len(own.takes):
            self.ordered[seat] = self.takes[seat]  # every card was scanned as it was picked
            return
        takes = set(self.takes[seat])
        runs = {key: [take for take in run if take in takes] for key, run in own.runs.items()}
        best = max(runs, key=lambda key: (len(runs[key]), key == LIVE, key))
        self.ordered[seat] = runs[best]
        if best != LIVE:
            self.in_rows.add(seat)

    def _evidence(self, labels_only: bool = False) -> proof.Evidence:
        index = {pack: i for i, pack in enumerate(self.packs)}
        claims = Counter(pack.seat for pack in self.packs)

        def packs_of(takes: list[TakenCard]) -> tuple[int, ...]:
            on_time = (take for take in takes if take not in self._early)
            if labels_only:
                on_time = (take for take in on_time if not self.draft.is_traced(take))
            return tuple([index[take.pack] if take.pack else proof.UNKNOWN for take in on_time])

        return proof.Evidence(
            self.direction,
            lengths=tuple(map(self.length, self.packs)),
            openers=tuple(
                pack.seat - 1 if pack.seat and claims[pack.seat] == 1 else None
                for pack in self.packs
            ),
            ordered=tuple(packs_of(self.ordered[seat]) for seat in self.draft.seats),
            unordered=tuple(packs_of(self.unordered(seat)) for seat in self.draft.seats),
        )

    def _confirm_crossings(self) -> None:
        """A late scan shows at one seat. Packs that crossed arrive crossed at the next one too."""
        unsure = {
            seat: {self._pack_of(take): take for take in takes if take.maybe_late and take.pack}
            for seat, takes in self.takes.items()
        }
        for seat in {seat for seat in unsure if unsure[seat]} - self.in_rows:
            nearby = unsure[self.onward(seat)].keys() | unsure[self.onward(seat, -1)].keys()
            crossed = [take for pack, take in unsure[seat].items() if pack in nearby]
            self.ordered[seat] = sorted(self.ordered[seat] + crossed, key=lambda take: take.time)

    def _set_aside_badly_laid_rows(self) -> None:
        """A pile may have been dealt off its top, or sorted. That is no fault of the draft."""
        if not self.in_rows or proof.explain(evidence := self._evidence())[0]:
            return
        if proof.explain(evidence.reversed())[0] and len(self.in_rows) > 1:
            return
        counts_fit, openers = proof.explain(evidence.unordering({s - 1 for s in self.in_rows}))
        likely = proof.explain(evidence)[1]
        openers = likely if proof.counts_fit(evidence, likely) else openers

        def fits(seat: int, picks: tuple[int, ...]) -> bool:
            return proof.seat_is_honest(evidence.with_picks(seat - 1, picks), openers, seat - 1)

        failing = {s for s, picks in enumerate(evidence.ordered, 1) if not fits(s, picks)}
        for seat in sorted(failing & self.in_rows):
            row = evidence.ordered[seat - 1]
            swaps = ((*row[:i], row[i + 1], row[i], *row[i + 2 :]) for i in range(len(row) - 1))
            neighbours = {self.onward(seat), self.onward(seat, -1)}
            may_have_crossed = failing & neighbours and any(fits(seat, swap) for swap in swaps)
            if (backwards := fits(seat, row[::-1])) or (counts_fit and not may_have_crossed):
                self.rows_set_aside[seat], self.ordered[seat] = backwards, []

    def _titles_may_fit(self, tracing: Tracing) -> bool:
        """Whether any disorder may come from tracing a title to the wrong pack."""
        if not any(self.draft.is_traced(x) for takes in self.takes.values() for x in takes):
            return False
        if self.adds_up:
            return True
        labels_fit = proof.explain(self._evidence(labels_only=True))[0]
        return labels_fit and not tracing.casts_doubt_on(self.ordered, self.direction)

    def _is_proved(self, placement: Placement, tracing: Tracing | None) -> bool:
        if self._fails_on_certain_packs(placement, self._evidence(labels_only=True)):
            return True
        if not tracing or not self._fails_on_certain_packs(placement, self.evidence):
            return False
        # A row may have been sorted, which titles can't tell from a fault.
        live = {seat: run for seat, run in self.ordered.items() if seat not in self.in_rows}
        ways = (1, -1) if placement.may_be_later(self.booster) else (1,)
        return all(tracing.disproves(live, way * self.direction) for way in ways)

    def _fails_on_certain_packs(self, placement: Placement, evidence: proof.Evidence) -> bool:
        """A pack whose booster is only estimated must fail whichever way it should have gone."""
        certain = {i for i, pack in enumerate(self.packs) if pack in placement.certain}
        together = evidence.only(certain)
        if not placement.may_be_later(self.booster) and not proof.explain(together)[0]:
            return True
        alone = (evidence.only({i}) for i in range(len(self.packs)) if i not in certain)
        either_way = ((e, e.reversed()) for e in (together, *alone))
        return any(not any(proof.explain(e)[0] for e in ways) for ways in either_way)

    def _line_up(self, seat: int) -> list[PlacedPick]:
        known = [(take, pack) for take in self.ordered[seat] if (pack := self._pack_of(take))]
        turns = proof.line_up(self.evidence, self._openers, seat - 1)
        return [PlacedPick(*pick, *turn) for pick, turn in zip(known, turns, strict=True)]

    @cached_property
    def lost_scans(self) -> float:
        """How many an honest booster would need, in the direction that is due."""
        return proof.lost_scans(self.evidence, self._openers)

    @cached_property
    def lost_scans_if_reversed(self) -> float:
        evidence = self.evidence.reversed()
        return proof.lost_scans(evidence, proof.explain(evidence)[1])

    def failing_seats(self) -> list[int]:
        """Those whose picks don't fit the packs that were most likely due."""
        seats = self.draft.seats
        return [s for s in seats if not proof.seat_is_honest(self.evidence, self._openers, s - 1)]

    def may_be_due(self, seat: int, opener: int) -> bool:
        """Whether that pack may be the seat's next. A typed pick may have taken a turn, or not."""
        turn = proof.turns_needed(self.evidence, self._openers, seat - 1)
        wait = self.evidence.wait(seat - 1, opener - 1, turn)
        return wait <= len(self.takes[seat]) - len(self.steps[seat]) and turn + wait < self.size

    def turns_taken(self, seat: int) -> int:
        """Scanned or not. After a fault the turns mean little, so only the cards are counted."""
        steps = self.steps[seat]
        if not steps or not self.adds_up:
            return len(self.takes[seat])
        since = len(self.ordered[seat]) - 1 - self.ordered[seat].index(steps[-1].take)
        return max(steps[-1].turn + 1 + since, len(self.takes[seat]))

    @cached_property
    def _openers_missed(self) -> dict[int, set[int]]:
        return {seat: {gap.opener for gap in self.gaps(seat, self.size)} for seat in self.takes}

    def short_of(self, pack: Pack) -> list[int]:
        """The seats with fewer cards from this pack than a whole booster would give them."""
        return [seat for seat in self.takes if self.opener[pack] in self._openers_missed[seat]]

    def gaps(self, seat: int, turns: int) -> list[Gap]:
        """Which of the seat's first `turns` have no card from the pack that was due."""
        steps = self.steps[seat]
        loose = filter(None, map(self._pack_of, self.unordered(seat)))
        spare = Counter(self.opener[pack] for pack in loose)
        gaps = []
        for turn in sorted(set(range(turns)) - {step.turn for step in steps}):
            opener = self.onward(seat, -turn)
            spare[opener] -= 1
            if spare[opener] < 0:
                later = next((step.take for step in steps if step.turn > turn), None)
                gaps.append(Gap(self.booster, turn, opener, later))
        return gaps
