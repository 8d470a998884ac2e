"""The simulated players at a table with no corner markers, where the zones fill the picture."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.text import CORP
from assistant.games.netrunner.play.action_cards import ACTION_CARDS
from assistant.games.netrunner.play.overhead import MIDDLE, SERVERS, ZONES
from assistant.sightings.seating import seated
from assistant.sightings.zones import Layout, Seating
from scanner.capture.frames import Frame
from web.demo.lens import CARD_MM, Face
from web.demo.stage import LABEL_AT_MM, Piece, Point, Stage
from web.games.netrunner.play.film import Filming
from web.games.netrunner.play.players import Gesture

EDGE_MM = 66  # from the edge of the picture to the middle of a card
RIG_PITCH_MM, SCORED_PITCH_MM, ICE_PITCH_MM = (76, 98), 42, 72


def side_stage(fps: float, seed: int = 0) -> Stage:
    """Its picture is upright, so that a quarter turn seats the players left and right."""
    return Stage(fps, (1080, 1920), seed, view_mm=590)


class UnmarkedFilming(Filming):
    """On a `side_stage`, the Corp sits at the left of the picture."""

    has_markers = False

    @property
    def seating(self) -> Seating:
        return "left" if self.stage.depth_mm > self.stage.view_mm else "bottom"

    @property
    def layout(self) -> Layout:
        """What a camera has once the host has said where the Corp sits."""
        return seated(
            ZONES, self.seating, (0, 0, 1, min(self.stage.size) / max(self.stage.size)), {}
        )

    def set_up(self, identities: Iterable[Card]) -> None:
        """The identities and R&D lie there before the camera looks."""
        at, degrees = self._place(Gesture("lay", CORP, "", "rd"))
        self.stage.pieces["rd"] = Piece(None, at, degrees)
        for card in identities:
            face = Face("", card.id, self._images[card.id])
            if card.side == CORP:
                at, degrees = self._place(Gesture("lay", CORP, "", "hq"))
            else:
                at, degrees = self._point(0.9, 0.5 if self.seating == "left" else 0.58), 90
            self.stage.pieces[card.id] = Piece(face, at, degrees)

    def film(self, steps: Iterable[Gesture]) -> Iterator[Frame]:
        return map(self.upright, super().film(steps))

    def upright(self, frame: Frame) -> Frame:
        return cv2.rotate(frame, cv2.ROTATE_90_CLOCKWISE) if self.seating == "left" else frame

    def _point(self, x: float, y: float) -> Point:
        return x * self.stage.view_mm, (1 - y) * self.stage.depth_mm

    def _place(self, step: Gesture) -> tuple[Point, float]:
        (x, y), degrees = self._middle(step)
        to_label = complex(*np.subtract(LABEL_AT_MM, np.divide(CARD_MM, 2)))
        label = complex(x, y) + to_label * np.exp(-1j * np.radians(degrees))
        return (label.real, label.imag), degrees

    def _middle(self, step: Gesture) -> tuple[Point, float]:
        """Where the middle of the card goes, and how it is turned."""
        zone = ZONES[step.zone]
        box = (self.seating == "left" and zone.side_box) or zone.box
        (left, near), (right, far) = self._point(*box[:2]), self._point(*box[2:])
        centre, card, there = (left + right) / 2, self._cards.get(step.label), self._there(step)
        if step.zone == MIDDLE:
            return (centre, (near + far) / 2), 90
        if step.zone in SERVERS and step.label in ACTION_CARDS:
            return (centre, far + 30), 0
        if step.zone in SERVERS and card and card.type == "ice":
            others = sum(self._cards[x].type == "ice" for x in there)
            return (centre, near - EDGE_MM - 88 - ICE_PITCH_MM * others), 90
        if step.zone == "rig":
            row, column = divmod(len(there), int((right - left - EDGE_MM) // RIG_PITCH_MM[0]))
            x, y = np.multiply(RIG_PITCH_MM, (column, row % 2)).tolist()
            return (left + EDGE_MM + x, far + EDGE_MM + y), 180
        if step.zone.endswith("score"):
            step_mm = SCORED_PITCH_MM * len(there)
            if right - left > near - far:
                return (left + CARD_MM[0] / 2 + step_mm, (near + far) / 2), 0
            return (centre, far + EDGE_MM + step_mm / 1.5), 90 * (step.side == "runner")
        if step.zone == "runner_discard":
            return (centre, (near + far) / 2), 180
        return (centre, near - EDGE_MM), 0
