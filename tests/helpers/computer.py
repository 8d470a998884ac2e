"""A computer whose time stands still until a test moves it."""

import time

from assistant.store import timeline


class Computer:
    def __init__(self, monkeypatch):
        self.clock, self.uptime = time.time(), timeline.uptime()
        monkeypatch.setattr(time, "time", lambda: self.clock)
        monkeypatch.setattr(timeline, "uptime", lambda: self.uptime)

    def wait(self, seconds):
        """Awake or asleep."""
        self.clock += seconds
        self.uptime += seconds

    def set_clock(self, by):
        self.clock += by

    def restart(self, off_for, starts_in=30):
        self.clock += off_for + starts_in
        self.uptime = starts_in
