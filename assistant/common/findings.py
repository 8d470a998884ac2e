"""What the tracker has to say about a table."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import Any, Literal

Severity = Literal["violation", "warning", "gap"]
SEVERITIES: tuple[Severity, ...] = ("violation", "warning", "gap")


@dataclass(frozen=True)
class Finding:
    """Everyone may read a finding, so it never names a hidden card or its label.

    A violation has no honest explanation, a warning is probably wrong, and a gap was not seen.
    """

    code: str
    severity: Severity
    message: str
    advice: str = ""
    seats: tuple[int, ...] = ()
    booster: int | None = None
    event: int | None = None  # the event to undo once the table has put things right
    cases: int = 1  # how many cards it is about, so that settling one doesn't hide the next
    key: str = ""  # tells apart findings that are alike in everything above

    @property
    def id(self) -> str:
        """Stays the same when a warning becomes a violation or events are renumbered."""
        seats, key = "-".join(map(str, self.seats)), self.key and f":{self.key}"
        return f"{self.code}:{self.booster or 0}:{seats}:{self.cases}{key}"

    def as_json(self, settled: Container[str]) -> dict[str, Any]:
        """`settled` holds the ids of the findings that the table has dealt with."""
        return {
            "id": self.id,
            "code": self.code,
            "severity": self.severity,
            "message": self.message,
            "advice": self.advice,
            "seats": list(self.seats),
            "settled": self.id in settled,
        }


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity))
