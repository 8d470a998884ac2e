"""A draft, checked: its progress, its findings, and whether the pass order is verified."""

from collections.abc import Iterator
from copy import copy

from assistant.common.findings import Finding, worst_first
from assistant.draft import card_findings, order_findings, seat_entries, title_findings, unscanned
from assistant.draft.bare.tracing import Tracing
from assistant.draft.boosters import Placement
from assistant.draft.diagnosis import Fault, diagnose
from assistant.draft.doubles import DoubleEntries
from assistant.draft.passing import Passing
from assistant.draft.progress import DraftProgress
from assistant.draft.state import Draft
from assistant.draft.titles import TitlePicks
from assistant.rules.log import Header

MOST_REVISIONS = 12  # each is a whole check of the draft


class DraftReport:
    """Only scans and registered packs can prove a fault. A typed title gives a warning at most."""

    def __init__(
        self, entered: Draft, players: range, earlier: "DraftReport | None" = None
    ) -> None:
        """`earlier` is of the draft that this one was made from by `with_new_picks`."""
        self.entered = entered
        self._checked, self._tracing = entered, Tracing(entered) if entered.has_bare_packs else None
        self._check(entered, earlier)
        for _ in range(MOST_REVISIONS):
            if (revised := self._revised()) is None:
                break
            self._check(revised, earlier)
        draft, in_question = self.draft, unscanned.in_question(self.placement, self.passings)
        findings = [
            *card_findings.taken_twice(draft),
            *card_findings.opened_early(draft, self.placement),
            *card_findings.from_no_pack(draft, self.placement, min(in_question, default=None)),
            *card_findings.registration(draft),
            *self._order_findings(in_question),
            *unscanned.findings(entered, draft),
            *self._player_count(players),
        ]
        self.findings = worst_first(findings)
        self.private_findings = [
            *seat_entries.private_findings(draft, self.doubles),
            *title_findings.misfits(draft, self.titles, self.doubles, self._tracing),
        ]
        self.pass_order = self._pass_order(self.findings, typed=0)
        # With what is known from hidden cards: the private findings, and the titles that fit.
        every = [*self.findings, *(private.finding for private in self.private_findings)]
        self.judges_pass_order = self._pass_order(every, self.titles.verified)

    def _check(self, draft: Draft, earlier: "DraftReport | None") -> None:
        if self._tracing and draft.seats is not self._checked.seats:
            self._tracing = Tracing(draft)
        self._checked, tracing = draft, self._tracing
        if tracing and tracing.late:
            draft = draft.without({}, tracing.late)
        self.draft = draft
        self.placement: Placement = Placement(draft, earlier.placement if earlier else None)
        self.passings: dict[int, Passing] = {
            booster: (earlier and earlier.passings[booster].if_unchanged(draft, self.placement))
            or Passing(draft, self.placement, booster, tracing)
            for booster in draft.boosters
        }
        self.progress = DraftProgress(draft, self.passings)
        self.faults = {b: self._faults(passing) for b, passing in self.passings.items()}
        self.titles = TitlePicks(self.placement, self.passings, self.progress.booster)
        self.doubles = DoubleEntries(draft, self.titles, tracing)

    def _revised(self) -> Draft | None:
        """The draft with what the check has shown of its entries, if that changes anything."""
        revised = copy(self._checked)
        if booster := unscanned.evident(self.placement, self.passings):
            revised.marks = revised.marks | {booster: "unscanned"}
        elif self.doubles.proved or self.doubles.read_late:
            revised = revised.without(self.doubles.proved, self.doubles.read_late)
        elif later := self.titles.in_later_boosters(self.doubles.in_doubt):
            revised.not_before = revised.not_before | later
        else:
            return None
        return revised

    @property
    def header(self) -> Header:
        return self.draft.header

    @property
    def stage(self) -> str:
        if self.finished:
            return "Published" if self.draft.published else "Finished"
        word = self.draft.word
        when = word.title() if self.progress.status == "drafting" else f"Next: {word}"
        return f"{when} {self.progress.booster} of {len(self.draft.boosters)}"

    @property
    def in_progress(self) -> bool:
        return self.progress.status in ("drafting", "between")

    @property
    def finished(self) -> bool:
        return self.progress.status == "finished"

    @property
    def has_secrets(self) -> bool:
        """From the first moment, since a pack may be under a camera before it is registered."""
        return not self.draft.published

    def may_review(self, seat: int) -> bool:
        """Whether the seat may look through its picks now."""
        return self.progress.between_boosters(seat)

    def _pass_order(self, findings: list[Finding], typed: int) -> str:
        """`verified` needs every pick so far to be seen, in order, from a registered pack."""
        if any(finding.severity == "violation" for finding in findings):
            return "violated"
        steps = sum(len(passing.all_steps) for passing in self.passings.values())
        complete = all(
            len(self.passings[booster].takes[seat]) >= turns
            for booster in self.draft.boosters
            for seat, turns in self.progress.turns_known(booster).items()
        )
        doubts = any(finding.code != "player-count" for finding in findings)
        all_seen = 0 < len(self.draft.takes) == steps + typed and complete
        return "verified" if all_seen and not doubts else "unverified"

    def _faults(self, passing: Passing) -> list[Fault]:
        """A real fault leaves a finished booster not adding up. If it adds up, scans were lost."""
        booster, progress = passing.booster, self.progress
        if passing.is_only_guessed_wrong:
            return []
        over = booster < progress.booster or self.finished or passing.in_rows
        return [] if passing.adds_up and over else diagnose(passing)

    def _order_findings(self, in_question: list[int]) -> Iterator[Finding]:
        opened_early = {take.seat for take in self.placement.early}
        for booster, passing in self.passings.items():
            faults = self.faults[booster]
            yield from order_findings.fault_findings(passing, faults, booster in in_question)
            yield from order_findings.row_findings(passing)
            if faults:
                continue  # the fault makes later picks look like lost scans
            is_current = booster == self.progress.booster and self.in_progress
            for seat in self.draft.seats:
                past = self.progress.seat_is_past(seat, booster)
                yield from order_findings.late_scan_findings(passing, seat)
                later = (self.passings[b].steps[seat] for b in self.draft.boosters[booster:])
                moved_on = any(not self.draft.is_traced(x.take) for steps in later for x in steps)
                if moved_on and is_current and seat not in opened_early:
                    yield from order_findings.running_ahead_findings(passing, seat)
                turns = passing.size if past else min(passing.turns_taken(seat), passing.size)
                yield from order_findings.gap_findings(passing, seat, turns)
                yield from title_findings.too_many(passing, seat)

    def _player_count(self, players: range) -> Iterator[Finding]:
        if self.draft.size not in players:
            yield Finding(
                "player-count",
                "warning",
                f"The rules are for {players[0]} to {players[-1]} players at a table; "
                f"this one has {self.draft.size}.",
                "The draft is followed and checked all the same.",
            )
