"""Everything that follows from a draft's events: progress, findings and the verdict."""

from collections.abc import Iterator

from assistant.draft import card_findings, order_findings
from assistant.draft.boosters import Placement
from assistant.draft.diagnosis import Fault, diagnose
from assistant.draft.passing import Passing
from assistant.draft.progress import Progress
from assistant.draft.state import Draft
from assistant.findings import SEVERITIES, Finding
from assistant.log import Header


class Report:
    """The checks go by labels and packs alone, so no result can depend on what a card is."""

    def __init__(self, draft: Draft, players: range, earlier: "Report | None" = None) -> None:
        """`earlier` is of the draft that this one was made from by `with_new_picks`."""
        self.draft = draft
        self.placement: Placement = Placement(draft, earlier.placement if earlier else None)
        self.passings: dict[int, Passing] = {
            booster: (earlier and earlier.passings[booster].if_unchanged(draft, self.placement))
            or Passing(draft, self.placement, booster)
            for booster in draft.boosters
        }
        self.progress = Progress(draft, self.passings)
        self.faults = {b: self._faults(passing) for b, passing in self.passings.items()}
        findings = [
            *card_findings.taken_twice(draft),
            *card_findings.opened_early(draft, self.placement),
            *card_findings.from_no_pack(draft, self.placement),
            *card_findings.registration(draft),
            *self._order_findings(),
            *self._player_count(players),
        ]
        self.findings = sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity))
        self.pass_order = self._pass_order()

    @property
    def header(self) -> Header:
        return self.draft.header

    @property
    def stage(self) -> str:
        if self.draft.published or self.finished:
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

    def _pass_order(self) -> str:
        """`verified` needs every pick so far to be seen, in order, from a registered pack."""
        if any(finding.severity == "violation" for finding in self.findings):
            return "violated"
        takes = sum(len(seat.takes) for seat in self.draft.seats.values())
        steps = sum(len(s) for passing in self.passings.values() for s in passing.steps.values())
        complete = all(
            len(self.passings[booster].takes[seat]) >= turns
            for booster in self.draft.boosters
            for seat, turns in self.progress.turns_known(booster).items()
        )
        doubts = any(finding.code != "player-count" for finding in self.findings)
        return "verified" if 0 < takes == steps and complete and not doubts else "unverified"

    def _faults(self, passing: Passing) -> list[Fault]:
        """A real fault overfills a booster by its end. One that never did was lost scans."""
        booster, progress = passing.booster, self.progress
        over = booster < progress.booster or self.finished or passing.in_rows
        return [] if passing.adds_up and over else diagnose(passing)

    def _order_findings(self) -> Iterator[Finding]:
        opened_early = {take.seat for take in self.placement.early}
        for booster, passing in self.passings.items():
            yield from order_findings.fault_findings(passing, self.faults[booster])
            yield from order_findings.row_findings(passing)
            if self.faults[booster]:
                continue  # what looks like lost scans is the fault's wake
            for seat in self.draft.seats:
                past = self.progress.seat_is_past(seat, booster)
                yield from order_findings.late_scan_findings(passing, seat)
                flagged = seat in opened_early
                if past and booster == self.progress.booster and not flagged and self.in_progress:
                    yield from order_findings.running_ahead_findings(passing, seat)
                turns = passing.size if past else min(passing.turns_taken(seat), passing.size)
                yield from order_findings.gap_findings(passing, seat, turns)

    def _player_count(self, players: range) -> Iterator[Finding]:
        if self.draft.size not in players:
            yield Finding(
                "player-count",
                "warning",
                f"The rules are for {players[0]} to {players[-1]} players at a table; "
                f"this one has {self.draft.size}.",
                "The draft is followed and checked all the same.",
            )
