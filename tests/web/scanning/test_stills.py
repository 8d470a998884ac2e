import numpy as np
import pytest

from scanner import Detection
from web.scanning.stills import Still

UPRIGHT = np.array([(0.0, 0), (63, 0), (63, 88), (0, 88)])
UPSIDE_DOWN = np.roll(UPRIGHT, 2, axis=0)


@pytest.mark.parametrize("guess", [UPRIGHT, UPSIDE_DOWN])
@pytest.mark.parametrize("named", [UPRIGHT, UPSIDE_DOWN])
def test_an_unknown_card_is_turned_as_the_named_cards_lie(named, guess):
    faces = {"0": Detection(None, named + 100, "a"), "1": Detection(None, guess)}
    assert Still((200, 200), faces, b"").upright("1").tolist() == named.tolist()
