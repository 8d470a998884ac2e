import pytest

from tests.helpers.decks import LabelledDeck


@pytest.fixture
def labelled(tableside, tmp_path):
    return LabelledDeck(lambda *arguments: tableside(*arguments).stdout, tmp_path)
