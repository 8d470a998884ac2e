import pytest

from tests.helpers.real_game import RealGame


@pytest.fixture
def new_game():
    """Starts games. Honest play in them must end with no violation."""
    games = []

    def start(*identities, **more):
        games.append(RealGame(*identities, **more))
        return games[-1]

    yield start
    for game in games:
        assert [found for found in game.findings if found[1] == "violation"] == []


@pytest.fixture
def game(new_game):
    return new_game()
