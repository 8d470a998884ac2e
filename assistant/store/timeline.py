"""The time by which rounds and delays run. Setting the computer's clock doesn't move it.

It is in seconds since 1970, and is the computer's clock until somebody sets that. While Tableside
runs, it is counted from the computer's uptime. A file carries it from one run to the next.
"""

import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from assistant.common.errors import InputError
from assistant.common.files import write_whole

SAVED_EVERY_SECONDS = 5  # less than a computer takes to restart, so time never runs backwards
GAPS_KEPT = 8


def uptime() -> float:
    """Seconds since the computer started, with sleep. `time.monotonic` has that on Windows only."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC_RAW)
    return time.monotonic()


class Reading(BaseModel):
    """One moment, by the timeline, by the computer's clock and by its uptime."""

    model_config = ConfigDict(allow_inf_nan=False)

    now: float
    clock: float
    uptime: float
    gaps: list[tuple[float, float]] = []  # spans for which there is only the clock's word

    def carried_to(self, clock: float, uptime: float) -> "Reading":
        """The reading at a later start of Tableside."""
        # At least this much has passed, whether or not the computer was restarted.
        surely = uptime - self.uptime if uptime >= self.uptime else uptime
        by_clock = clock - self.clock
        if by_clock <= uptime:  # it hasn't been off, or else its clock was set back
            return Reading(now=self.now + surely, clock=clock, uptime=uptime, gaps=self.gaps)
        gaps = [*self.gaps, (self.now, self.now + by_clock - surely)][-GAPS_KEPT:]
        return Reading(now=self.now + by_clock, clock=clock, uptime=uptime, gaps=gaps)


class Timeline:
    def __init__(self, path: Path) -> None:
        self._path, self._saving = path, threading.Lock()
        clock, up = time.time(), uptime()
        try:
            self._start = Reading.model_validate_json(path.read_bytes()).carried_to(clock, up)
        except (OSError, ValidationError):  # the first run, or the file is damaged
            self._start = Reading(now=clock, clock=clock, uptime=up)
        self._saved_at = up - SAVED_EVERY_SECONDS

    def now(self) -> float:
        if uptime() - self._saved_at >= SAVED_EVERY_SECONDS:
            self.save()
        return self._at(uptime())

    def _at(self, up: float) -> float:
        return self._start.now + (up - self._start.uptime)

    def surely_reached(self, due: float, since: float) -> float:
        """When a wait from `since` to `due` is certainly over.

        No time counts in which the computer was off, as its clock may have been set meanwhile.
        """
        for start, end in self._start.gaps:
            if since < end and start < due:
                due += end - max(start, since)
        return due

    def save(self) -> None:
        # A full disk must not stop the clocks.
        with self._saving, suppress(InputError):
            self._saved_at = up = uptime()
            reading = Reading(now=self._at(up), clock=time.time(), uptime=up, gaps=self._start.gaps)
            write_whole(self._path, reading.model_dump_json().encode())
