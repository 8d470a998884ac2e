"""Films a whole table from above, with arms that bring, turn, cover and take away its cards."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np

from scanner.capture.frames import Frame
from web.demo.lens import CARD_MM, LENS_BLUR_PX, SENSOR_NOISE, TEXELS_A_MM, Face, texture

Point = tuple[float, float]  # mm from the picture's top left

VIEW_MM = 1000
LABEL_AT_MM, GRIP_AT_MM = (14.8, 73.2), (CARD_MM[0] + 18, -14)  # from the card's top left
REACH_S, HOLD_S, RETREAT_S = 0.4, 0.2, 0.3
HAND_MM, ARM_MM = (38, 52), 62  # half the hand's width and length; the arm's width
HAND_TREMOR_MM = 0.3
CLEAR_OF_CARD_MM = 50  # how far a hand has gone when it no longer touches its card
SKINS, SLEEVES = ((128, 160, 214), (62, 88, 132)), ((96, 54, 40), (52, 52, 150))  # BGR, by edge
BOTTOM, TOP = 0, 1


@dataclass(frozen=True)
class Piece:
    """A card, placed by where its label is, or would be if it were faceup."""

    face: Face | None
    at: Point
    degrees: float = 0

    @property
    def grip(self) -> Point:
        """A far corner, so that the label stays in view while the card is held."""
        from_label = complex(*GRIP_AT_MM) - complex(*LABEL_AT_MM)
        at = complex(*self.at) + from_label * np.exp(-1j * math.radians(self.degrees))
        return at.real, at.imag


@lru_cache(maxsize=256)
def _sprite(face: Face | None, scale: float) -> Frame:
    if face:
        card = texture(face)
    else:
        width, height = (length * TEXELS_A_MM for length in CARD_MM)
        card = np.full((height, width, 3), (118, 66, 44), np.uint8)
        cv2.rectangle(card, (22, 22), (width - 22, height - 22), (176, 120, 84), 5)
        cv2.circle(card, (width // 2, height // 2), 70, (176, 120, 84), 5, cv2.LINE_AA)
    return cv2.resize(card, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


class Stage:
    """Each move is a run of frames. `seconds` is the time of the latest one."""

    def __init__(
        self,
        fps: float,
        size: tuple[int, int] = (1920, 1080),
        seed: int = 0,
        view_mm: float = VIEW_MM,
    ) -> None:
        self.fps, self.size, self.seconds, self.view_mm = fps, size, 0.0, view_mm
        self.pieces: dict[str, Piece] = {}  # the last lies on top
        self.hand_left_at = 0.0  # when the latest card was let go of and uncovered
        self._px_a_mm = size[0] / view_mm
        self.depth_mm = size[1] / self._px_a_mm
        self._rng = np.random.default_rng(seed)
        weave = self._rng.normal((70, 82, 38), 5, (9, 16, 3)).astype(np.uint8)
        self._mat = cv2.resize(weave, size, interpolation=cv2.INTER_CUBIC)
        grain = self._rng.normal(4 * SENSOR_NOISE, SENSOR_NOISE, (4, size[1], size[0], 1))
        self._grain = np.clip(grain, 0, 255).astype(np.uint8).repeat(3, axis=3)
        self._askew: Frame | None = None
        self._lying: tuple[list[Piece], Frame] | None = None

    def wait(self, seconds: float) -> Iterator[Frame]:
        for _ in self._through(seconds):
            yield self._shot()

    def bring(self, key: str, piece: Piece, edge: int) -> Iterator[Frame]:
        """From the player's hand, or from where it lay."""
        start = replace(piece, at=self._outside(piece.at, edge))
        if key in self.pieces:
            yield from self._reach(self.pieces[key].grip, edge)
            start = replace(piece, at=self.pieces.pop(key).at)
        for part in self._through(REACH_S):
            held = replace(piece, at=_between(start.at, piece.at, part))
            yield self._shot(held, held.grip, edge)
        self.pieces[key] = piece
        yield from self._let_go(piece.grip, edge)

    def take(self, key: str, edge: int) -> Iterator[Frame]:
        yield from self._reach(self.pieces[key].grip, edge)
        piece = self.pieces.pop(key)
        for part in self._through(RETREAT_S):
            held = replace(piece, at=_between(piece.at, self._outside(piece.at, edge), part))
            yield self._shot(held, held.grip, edge)

    def flip(self, key: str, face: Face, edge: int, peek_s: float = 0) -> Iterator[Frame]:
        """With `peek_s`, it is held faceup, flat and still for that long, and turned back."""
        piece = self.pieces[key]
        yield from self._reach(piece.grip, edge)
        self.pieces[key] = replace(piece, face=face)
        if peek_s:
            for _ in self._through(peek_s):
                yield self._shot(None, piece.grip, edge)
            self.pieces[key] = piece
        yield from self._let_go(piece.grip, edge)

    def pass_over(self, start: Point, end: Point, edge: int, seconds: float) -> Iterator[Frame]:
        yield from self._reach(start, edge)
        for part in self._through(seconds):
            yield self._shot(None, _between(start, end, part), edge)
        yield from self._let_go(end, edge)

    def fan(self, faces: Sequence[Face], at: Point, edge: int, seconds: float) -> Iterator[Frame]:
        """A hand of cards is held faceup, and nearly still."""
        for _ in self._through(seconds):
            x, y = self._rng.normal(at, HAND_TREMOR_MM).tolist()
            turns = (180 * edge + 14 * (1 - n) for n in range(len(faces)))
            fanned = [Piece(face, (x, y), turn) for face, turn in zip(faces, turns, strict=True)]
            yield self._shot(None, (x, y + (-45 if edge == TOP else 45)), edge, fanned)

    def bump(self, degrees: float, shift_px: Point) -> None:
        turn = cv2.getRotationMatrix2D((self.size[0] / 2, self.size[1] / 2), degrees, 1)
        self._askew = turn + np.array([[0, 0, shift_px[0]], [0, 0, shift_px[1]]])

    def _reach(self, to: Point, edge: int) -> Iterator[Frame]:
        for part in self._through(RETREAT_S):
            yield self._shot(None, _between(self._outside(to, edge), to, part), edge)

    def _let_go(self, at: Point, edge: int) -> Iterator[Frame]:
        for _ in self._through(HOLD_S):
            yield self._shot(None, at, edge)
        self.hand_left_at = math.inf
        for part in self._through(RETREAT_S):
            hand = _between(at, self._outside(at, edge), part)
            if math.dist(hand, at) > CLEAR_OF_CARD_MM + CARD_MM[1] or part == 1:
                self.hand_left_at = min(self.hand_left_at, self.seconds)
            yield self._shot(None, hand, edge)

    def _outside(self, point: Point, edge: int) -> Point:
        return point[0] + 30, -130 if edge == TOP else self.depth_mm + 130

    def _through(self, seconds: float) -> Iterator[float]:
        """How far through the move each of its frames is."""
        frames = max(1, round(seconds * self.fps))
        for frame in range(1, frames + 1):
            self.seconds += 1 / self.fps
            yield frame / frames

    def _shot(
        self,
        held: Piece | None = None,
        hand: Point | None = None,
        edge: int = 0,
        fanned: Sequence[Piece] = (),
    ) -> Frame:
        pieces = list(self.pieces.values())
        if self._lying is None or self._lying[0] != pieces:
            table = self._mat.copy()
            for piece in pieces:
                self._lay(table, piece)
            self._lying = pieces, cv2.GaussianBlur(table, (0, 0), LENS_BLUR_PX)
        scene = self._lying[1].copy()
        for piece in [held] if held else fanned:
            self._lay(scene, piece)
        if hand:
            self._draw_arm(scene, hand, edge)
        if self._askew is not None:
            border = cv2.BORDER_REPLICATE
            scene = cv2.warpAffine(scene, self._askew, self.size, None, cv2.INTER_CUBIC, border)
        return cv2.add(scene, self._grain[self._rng.integers(len(self._grain))], scene)

    def _lay(self, scene: Frame, piece: Piece) -> None:
        sprite = _sprite(piece.face, self._px_a_mm / TEXELS_A_MM)
        label = np.multiply(LABEL_AT_MM, self._px_a_mm)
        matrix = cv2.getRotationMatrix2D(label.tolist(), piece.degrees, 1)
        at, reach = np.multiply(piece.at, self._px_a_mm), round(CARD_MM[1] * 1.1 * self._px_a_mm)
        left, top = np.maximum(at - reach, 0).astype(int)
        patch = scene[top : max(0, int(at[1]) + reach), left : max(0, int(at[0]) + reach)]
        if patch.size:
            matrix[:, 2] += at - label - (left, top)
            size, keep = (patch.shape[1], patch.shape[0]), cv2.BORDER_TRANSPARENT
            patch[:] = cv2.warpAffine(sprite, matrix, size, patch.copy(), borderMode=keep)

    def _draw_arm(self, scene: Frame, hand: Point, edge: int) -> None:
        def px(*lengths: float) -> list[int]:
            return [round(length * self._px_a_mm) for length in lengths]

        away = -1 if edge == TOP else 1
        wrist = px(hand[0] + 10, hand[1] + 75 * away)
        shoulder = px(hand[0] + 90, hand[1] + 800 * away)
        cv2.line(scene, px(*hand), wrist, SKINS[edge], px(0.8 * ARM_MM)[0], cv2.LINE_AA)
        cv2.ellipse(scene, px(*hand), px(*HAND_MM), 0, 0, 360, SKINS[edge], -1, cv2.LINE_AA)
        cv2.line(scene, wrist, shoulder, SLEEVES[edge], px(ARM_MM)[0], cv2.LINE_AA)


def _between(start: Point, end: Point, part: float) -> Point:
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part
