"""What the tracker has to say about a table."""

from dataclasses import dataclass
from typing import Literal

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

    @property
    def id(self) -> str:
        """Stays the same when a warning becomes a violation or events are renumbered."""
        return f"{self.code}:{self.booster or 0}:{'-'.join(map(str, self.seats))}:{self.cases}"
