import pytest

from tests.helpers.real_game import RealGame


@pytest.fixture
def game():
    return RealGame()
