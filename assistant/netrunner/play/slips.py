"""Findings as they arise. How sure one is may change until its turn is over."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from assistant.findings import Finding
from assistant.netrunner.doubts import Doubt


@dataclass(eq=False)
class Slip:
    finding: Finding
    turn: int
    secret: bool  # it rests on a facedown card, so only the Corp and a judge may read it
    missed_click_explains: bool
    rests_on: Doubt | None = None


class Slips:
    def __init__(self) -> None:
        self._slips: list[Slip] = []
        self._seen: Counter[tuple[str, int, bool]] = Counter()
        self._reasons: dict[Doubt, str] = {}
        self.short_turns: set[int] = set()  # those with a click that was never recorded

    def doubt(self, doubts: Iterable[Doubt], reason: str) -> None:
        self._reasons.update(dict.fromkeys(doubts, reason))

    def doubt_in_hindsight(self, doubts: frozenset[Doubt], since_turn: int) -> None:
        """For a card that has been at work since before we knew of it."""
        for slip in self._slips:
            if slip.turn >= since_turn and slip.rests_on in doubts:
                slip.finding = replace(slip.finding, severity="warning")

    def in_doubt(self, side: str, what: str) -> str | None:
        """The latest reason, if there is one."""
        return self._reasons.get((side, what))

    def add(
        self, finding: Finding, turn: int, secret: bool = False, missed_click_explains: bool = False
    ) -> Slip:
        # Secret ones are counted apart, so that no public id depends on them.
        self._seen[finding.code, turn, secret] += 1
        key = f"{'secret-' * secret}{turn}.{self._seen[finding.code, turn, secret]}"
        self._slips.append(Slip(replace(finding, key=key), turn, secret, missed_click_explains))
        return self._slips[-1]

    def withdraw(self, slip: Slip) -> None:
        self._slips.remove(slip)

    def findings(self, with_secrets: bool, unproved: Iterable[int]) -> list[Finding]:
        """`unproved` holds more turns that may have had a click that was missed."""
        excused = self.short_turns.union(unproved)
        return [
            replace(slip.finding, severity="warning")
            if slip.missed_click_explains and slip.turn in excused
            else slip.finding
            for slip in self._slips
            if with_secrets or not slip.secret
        ]
