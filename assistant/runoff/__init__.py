"""Android: Runoff, in which the tracker plays the Corporations."""

from assistant.runoff.format import RunoffFormat

RUNOFF = RunoffFormat()
