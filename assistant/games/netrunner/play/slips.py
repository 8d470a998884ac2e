"""A game's findings. Each keeps what it rests on, since later events can change its severity."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from assistant.common.findings import Finding
from assistant.games.netrunner.cards.doubts import Doubt
from assistant.games.netrunner.play import suspects


@dataclass(eq=False)
class Slip:
    finding: Finding
    turn: int
    secret: bool  # it rests on a facedown card, so only the Corp and a judge may read it
    missed_click_explains: bool
    rests_on: Doubt
    moment: suspects.Moment


class Slips:
    def __init__(self) -> None:
        self._slips: dict[Slip, None] = {}  # in order
        self._seen: Counter[tuple[str, int, bool]] = Counter()
        self._reasons: dict[Doubt, str] = {}
        self.short_turns: set[int] = set()  # those with a click that was never recorded
        self.suspects = suspects.Suspects()

    def doubt(self, doubts: Iterable[Doubt], reason: str) -> None:
        self._reasons.update(dict.fromkeys(doubts, reason))

    def in_doubt(self, side: str, what: str) -> str | None:
        """The latest reason, if there is one."""
        return self._reasons.get((side, what))

    def add(
        self,
        finding: Finding,
        turn: int,
        rests_on: Doubt,
        secret: bool,
        missed_click_explains: bool,
    ) -> Slip:
        # Secret ones are counted apart, so that no public id depends on them.
        self._seen[finding.code, turn, secret] += 1
        key = f"{'secret-' * secret}{turn}.{self._seen[finding.code, turn, secret]}"
        keyed = replace(finding, key=key)
        slip = Slip(keyed, turn, secret, missed_click_explains, rests_on, self.suspects.now)
        self._slips[slip] = None
        return slip

    def withdraw(self, slip: Slip) -> None:
        del self._slips[slip]

    def findings(self, with_secrets: bool, unproved: Iterable[int]) -> list[Finding]:
        """`unproved` holds more turns that may have had a click that was missed."""
        excused, excuses = self.short_turns.union(unproved), self.suspects.as_known(with_secrets)

        def weighed(slip: Slip) -> Finding:
            finding = slip.finding
            if slip.missed_click_explains and slip.turn in excused:
                return replace(finding, severity="warning")
            if finding.severity == "violation" and excuses.cover(slip.rests_on, slip.moment):
                advice = f"{suspects.ADVICE} {finding.advice}"
                return replace(finding, severity="warning", advice=advice)
            return finding

        return [weighed(slip) for slip in self._slips if with_secrets or not slip.secret]
