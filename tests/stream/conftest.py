import time

import pytest


@pytest.fixture
def wait(monkeypatch):
    """Stops the clock, and gives a function that moves it on by some seconds."""
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])

    def move_on(seconds):
        now[0] += seconds

    return move_on
