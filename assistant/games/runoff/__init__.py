"""Android: Runoff, in which the tracker plays the Corporations."""

from assistant.games.runoff.format import RunoffFormat

RUNOFF = RunoffFormat()
