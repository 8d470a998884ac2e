import pytest

from tests.helpers.computer import Computer


@pytest.fixture
def wait(monkeypatch):
    """Stops the clock, and gives a function that moves it on by some seconds."""
    return Computer(monkeypatch).wait
