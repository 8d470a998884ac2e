import pytest

from tests.helpers.computer import Computer
from tests.helpers.decks import LabelledDeck


@pytest.fixture
def labelled(tableside, tmp_path):
    return LabelledDeck(lambda *arguments: tableside(*arguments).stdout, tmp_path)


@pytest.fixture
def wait(monkeypatch):
    """Stops the clock, and gives a function that moves it on by some seconds."""
    return Computer(monkeypatch).wait
