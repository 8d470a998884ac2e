"""The simulated players' steps, as a camera over their table would see them."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.text import CORP
from assistant.games.netrunner.play.action_cards import ACTION_CARDS
from assistant.games.netrunner.play.overhead import MIDDLE, SERVERS, ZONES
from assistant.sightings.zones import CORNER_OF_MARKER, CORNERS
from scanner.capture.frames import Frame
from web.demo.lens import Face
from web.demo.stage import BOTTOM, TOP, VIEW_MM, Piece, Point, Stage
from web.games.netrunner.play.players import Gesture

MARGIN_MM = 62, 50  # round the markers' rectangle
PAUSE_S, PEEK_S, BARE_S, FAN_S = 0.4, 1.2, 0.4, 1.5
SLOP_MM, SLOP_DEGREES = 3, 4
RIG_PLACES = 7


class Filming:
    """The Corp sits at the bottom of the picture.

    Cards that have `images`, by their ids, are drawn from those and have no label.
    """

    has_markers = True

    def __init__(
        self,
        stage: Stage,
        cards: Mapping[str, Card],
        seed: int = 0,
        images: Mapping[str, Frame] | None = None,
    ) -> None:
        self._images = images or {}
        self.stage, self._cards, self._rng = stage, cards, random.Random(seed)
        self.let_go_at = 0.0  # when the hand was clear of the latest step's card
        self._zones: dict[str, str] = {}
        for label, number in CORNER_OF_MARKER.items() if self.has_markers else ():
            x, y = CORNERS[number]
            turn = {1: 90, 2: 270, 3: 270, 4: 90}[number]
            stage.pieces[label] = Piece(Face(label, f"Corner {number}"), self._point(x, y), turn)

    def film(self, steps: Iterable[Gesture]) -> Iterator[Frame]:
        yield from self.stage.wait(1.5)
        for step in steps:
            yield from self.act(step)
            yield from self.idle()
        yield from self.stage.wait(1)

    def idle(self) -> Iterator[Frame]:
        """Now and then, an arm crosses the table."""
        if self._rng.random() < 0.12:
            across = [self._point(self._rng.random(), self._rng.random()) for _ in range(2)]
            yield from self.stage.pass_over(across[0], across[1], self._rng.randrange(2), 0.6)

    def act(self, step: Gesture) -> Iterator[Frame]:
        stage, label, edge = self.stage, step.label, BOTTOM if step.side == CORP else TOP
        face = self.face(label)
        if step.verb in ("flip", "peek"):
            yield from stage.flip(label, face, edge, PEEK_S * (step.verb == "peek"))
        else:
            (x, y), degrees = self._place(step)
            at = x + self._slop(SLOP_MM), y + self._slop(SLOP_MM)
            shown = None if step.verb == "lay facedown" else face
            self._zones[label] = "" if step.verb == "show" else step.zone
            yield from stage.bring(
                label, Piece(shown, at, degrees + self._slop(SLOP_DEGREES)), edge
            )
        self.let_go_at = stage.hand_left_at
        yield from stage.wait(PAUSE_S)
        if step.verb == "show":
            yield from stage.take(label, edge)
            yield from stage.wait(BARE_S)

    def face(self, label: str) -> Face:
        card = self._cards.get(label)
        if card and card.id in self._images:
            return Face("", card.id, self._images[card.id])
        return Face(label, (card or ACTION_CARDS[label]).title)

    def look_at_hand(self, side: str, labels: Sequence[str]) -> Iterator[Frame]:
        """The player holds these cards in full view of the camera."""
        at = self._point(0.85, 0.16) if side == CORP else self._point(0.4, 0.85)
        faces = [self.face(label) for label in labels]
        yield from self.stage.fan(faces, at, BOTTOM if side == CORP else TOP, FAN_S)
        yield from self.stage.wait(BARE_S)

    def _there(self, step: Gesture) -> list[str]:
        """The other cards in its zone."""
        return [x for x, zone in self._zones.items() if zone == step.zone and x != step.label]

    def _slop(self, most: float) -> float:
        return self._rng.uniform(-most, most)

    def _point(self, x: float, y: float) -> Point:
        width, depth = VIEW_MM - 2 * MARGIN_MM[0], self.stage.depth_mm - 2 * MARGIN_MM[1]
        return MARGIN_MM[0] + x * width, MARGIN_MM[1] + (1 - y) * depth

    def _place(self, step: Gesture) -> tuple[Point, float]:
        """Where the label goes, and how the card is turned."""
        left, near, right, far = ZONES[step.zone].box
        card = self._cards.get(step.label)
        there = self._there(step)
        if step.zone == MIDDLE:
            return self._point(0.5, (near + far) / 2), 90
        if step.zone in SERVERS and card is None:
            return self._point(left + 0.08, far - 0.03), 90
        if step.zone in SERVERS and card and card.type == "ice":
            others = sum(self._cards[x].type == "ice" for x in there)
            return self._point(left + 0.09, 0.21 + 0.13 * others), 90
        if step.zone == "rig":
            row, column = divmod(len(there), RIG_PLACES)
            return self._point(left + 0.06 + 0.088 * column, 0.96 - 0.2 * (row % 2)), 180
        if step.zone == "corp_score":
            return self._point(left + 0.035, 0.42 - 0.075 * len(there)), 180
        if step.zone == "runner_score":
            return self._point(left + 0.05 + 0.035 * len(there), near + 0.05), 0
        if step.zone == "runner_discard":
            return self._point((left + right) / 2, near + 0.06), 0
        return self._point(left + 0.035, 0.03), 0
