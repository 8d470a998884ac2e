"""Two simulated guests who lay down cards with no labels, for the card pop-ups."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle

from assistant.cards.catalog import Card
from scanner.capture.frames import Frame
from web.demo.art import card_face
from web.demo.lens import Face
from web.demo.stage import BOTTOM, TOP, VIEW_MM, Piece, Stage

FPS, PLACES, PEEK_S = 10, 6, 1.5  # places are on each player's side
SLOP_MM, SLOP_DEGREES = 12, 6


class Guests:
    """Once a player's side is full, each new card takes the place of the oldest."""

    def __init__(self, stage: Stage, pause_s: float = 3, seed: int = 0) -> None:
        self.stage, self._pause_s, self._rng = stage, pause_s, random.Random(seed)
        self.laid: list[tuple[Face, float]] = []  # each with when its player's hand was clear of it

    def film(self, faces: Iterator[Face]) -> Iterator[Frame]:
        """Some cards are first laid facedown and peeked at."""
        stage = self.stage
        for turn, face in enumerate(faces):
            place, edge = divmod(turn % (2 * PLACES), 2)
            if (key := f"{edge} {place}") in stage.pieces:
                yield from stage.take(key, edge)
            if turn % 5 == 3:
                yield from stage.bring(key, self._piece(None, place, edge), edge)
                yield from stage.flip(key, face, edge, PEEK_S)
                yield from stage.wait(self._pause_s)
                yield from stage.flip(key, face, edge)
            else:
                yield from stage.bring(key, self._piece(face, place, edge), edge)
            self.laid.append((face, stage.hand_left_at))
            yield from stage.wait(self._pause_s)

    def _piece(self, face: Face | None, place: int, edge: int) -> Piece:
        x = VIEW_MM * (place + 1) / (PLACES + 1) + self._rng.uniform(-SLOP_MM, SLOP_MM)
        y = self.stage.depth_mm * (0.8 if edge == BOTTOM else 0.2)
        degrees = 180 * (edge == TOP) + self._rng.uniform(-SLOP_DEGREES, SLOP_DEGREES)
        return Piece(face, (x, y + self._rng.uniform(-SLOP_MM, SLOP_MM)), degrees)


def endless_film(cards: Sequence[Card], are_known: Callable[[], bool]) -> Iterator[Frame]:
    stage = Stage(FPS)
    while not are_known():
        yield from stage.wait(1 / FPS)
    yield from stage.wait(1)
    shuffled = random.Random(0).sample(cards, len(cards))
    yield from Guests(stage).film(Face("", card.id, card_face(card)) for card in cycle(shuffled))
