"""A face that has counted, left, and turns up in its old place."""

import pytest

from assistant.sightings.scene import Scene
from assistant.sightings.sighting import Sighting, Snapshot

FACES = [Sighting(number, 100 * number, 0, 60, card=f"c{number}") for number in range(8)]


@pytest.mark.parametrize(
    ("meanwhile", "is_counted"), [(FACES[4:6], True), (FACES[1:4], True), (FACES[4:7], False)]
)
def test_it_was_only_covered_unless_a_new_spread_has_been_laid(meanwhile, is_counted):
    scene = Scene.still(FACES[:4])
    scene.mark_counted(range(4))
    scene.update(Snapshot([], 4, left=range(4)))
    scene.update(Snapshot(meanwhile, 5))
    scene.update(Snapshot([*meanwhile, FACES[0]], 6))
    assert scene.tracks[0].counted is is_counted
