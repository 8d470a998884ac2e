"""A Dimensional Rift table: its phase, whose move it is, its pools and its findings."""

from collections import Counter
from collections.abc import Container
from functools import cached_property

from assistant.common.findings import Finding, worst_first
from assistant.draft.in_view import labels_alone, unless_misread
from assistant.games.rift import scan_findings, setup_findings
from assistant.games.rift.events import SEATS
from assistant.games.rift.move_findings import MoveFindings
from assistant.games.rift.piles import Piles
from assistant.games.rift.reported import Reported
from assistant.games.rift.stages import Stages
from assistant.rules.log import Header, Log


class RiftTable:
    def __init__(
        self,
        header: Header,
        log: Log,
        unchecked: Container[int] = (),
        in_full: "RiftTable | None" = None,
    ) -> None:
        """The labels of `unchecked` events play no part here, but do in the table `in_full`."""
        self.reported, self._in_full = Reported(header, log, unchecked), in_full
        self.header, self.settings = self.reported.header, self.reported.settings
        self._log, self._unchecked = log, unchecked
        self.piles = Piles(self.reported)
        self.stages = Stages(self.reported, self.piles)

    @property
    def in_full(self) -> "RiftTable":
        return self._in_full or self

    @property
    def phase(self) -> str:
        """`main`, `extra`, `deal` or `done`; where there is no draft, `build` or `done`."""
        if self.settings.method != "draft":
            return "build" if any(map(self.task, SEATS)) else "done"
        if self.stages.current:
            return "main"
        if self.stages.extra.is_over:
            return "done"
        return "deal" if "deal" in map(self.task, SEATS) else "extra"

    def task(self, seat: int) -> str | None:
        """What the table waits for this seat to do."""
        if self.settings.method != "draft":
            return None if seat in self.reported.built else "build"
        if current := self.stages.current:
            return "pick" if current.due == seat else None
        return self.stages.extra.task(seat)

    @property
    def stage(self) -> str:
        if current := self.phase == "main" and self.stages.current:
            return f"Pile {current.number} of {self.settings.piles}"
        named = {"extra": "Extra deck", "deal": "The deal", "build": "Building decks"}
        return named.get(self.phase, "Decks ready")

    @property
    def started(self) -> bool:
        return bool(self.reported.takes or self.reported.built)

    @property
    def finished(self) -> bool:
        return self.phase == "done"

    @property
    def in_progress(self) -> bool:
        return self.started and not self.finished

    @property
    def has_secrets(self) -> bool:
        return not self.reported.published

    def faction(self, seat: int) -> str:
        return self.settings.factions[seat - 1] if self.settings.factions else ""

    def unaligned_of(self, seat: int) -> list[str | None]:
        """The cards that a seat has taken or been given. None is one that wasn't seen."""
        taken = [take.card for take in self.stages.counted(seat) if take.kind != "veto"]
        built = self.reported.built.get(seat)
        return [*taken, *(built.cards if built else ())]

    def pool(self, seat: int) -> list[str]:
        own = Counter(self.header.decks.get(self.faction(seat), {}))
        return [*own.elements(), *filter(None, self.unaligned_of(seat))]

    @cached_property
    def findings(self) -> list[Finding]:
        reported, stages = self.reported, self.stages
        of_moves = unless_misread(MoveFindings(stages), self._by_labels_alone)
        last = reported.takes[-1].event if reported.takes else None
        explained = any(finding.event == last for finding in of_moves)
        found = [
            *setup_findings.factions(reported),
            *of_moves,
            *scan_findings.shown_late(reported, stages),
            *scan_findings.extra_steps_out_of_order(stages),
            *(() if explained else scan_findings.just_skipped(reported, stages)),
            *setup_findings.registration(reported, stages),
            *setup_findings.built_decks(reported),
            *scan_findings.unseen_moves(reported, stages),
            *scan_findings.guessed_vetoes(reported, stages),
        ]
        return worst_first(found)

    def _by_labels_alone(self) -> MoveFindings:
        bare = {number for number, move in self.reported.moves.items() if move.bare}
        table = RiftTable(self.header, labels_alone(self._log, bare), self._unchecked)
        return MoveFindings(table.stages)

    @property
    def pass_order(self) -> str:
        if any(finding.severity == "violation" for finding in self.findings):
            return "violated"
        takes = self.reported.takes
        all_seen = takes and not self.findings and not any(take.move.missed for take in takes)
        return "verified" if all_seen else "unverified"
