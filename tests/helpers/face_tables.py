"""Rendered tables of the demo cards, with no labels."""

from benchmarks import face_scenes
from benchmarks.face_cases import Scene, mark
from benchmarks.face_scenes import Spread
from benchmarks.scenes import Setup
from tests.helpers.faces import demo_cards, face_of

KNOWN = [card for number, card in enumerate(demo_cards()) if number % 4]
STRANGERS = list(demo_cards())[::4]  # they share their frames with the known ones
VIEW = Setup(size=(960, 540), fov_mm=540, supersample=2)


def laid(cards, setup=VIEW, seed=0, images=None, **spread):
    images = [face_of(card) for card in cards] if images is None else images
    frame, faces = face_scenes.render(images, setup, Spread(**spread), seed)
    return Scene(frame, [(cards[face.index], face.corners) for face in faces])


def marks(reader, scene):
    counted = mark(reader.read(scene.frame), scene)
    del counted["cards"]
    return dict(counted)
