"""Seeded films of one card that is peeked at or laid down, under an overhead camera.

Lengths are millimetres from the middle of the view, as complex numbers. To save time the picture
is a part of a table, at the sharpness of a 1080p camera over a whole one.
"""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np

from assistant.sightings.zones import CORNER_OF_MARKER, CORNERS
from benchmarks import scenes
from scanner.paper.page import MARGIN_MODULES, label_code
from scanner.pixels import Array

SIZE, FPS, CAMERA_MM = (800, 600), 10, 700
TEXELS_A_MM, RIM_MM = 4, 1.5
MARKERS_MM = 165 + 105j
Colour = tuple[int, int, int]  # BGR

BLACK, GREEN, WOOD = (24, 23, 22), (58, 104, 44), (150, 182, 214)
MATS = {"black": BLACK, "green": GREEN, "wood": WOOD, "white": (226, 228, 228)}
MAT_KINDS = (*MATS, "black", "bordered", "busy")
SKINS = (
    (180, 200, 236),
    (146, 178, 218),
    (112, 150, 200),
    (80, 116, 166),
    (52, 76, 116),
    (36, 46, 66),
)
# "twin" has the mat's own colour: a glove or a shirt that matches, or a bare arm on wood.
ARMS = ("bare", "shirt", "twin shirt", "twin shirt", "twin", "glove")
NUDGED_SHARE = 0.3  # of the cards that another is laid against
GRIPS = ("thumb", "edge", "under")
SETTINGS = ("alone", "beside", "overlapping", "on a pile", "turned over", "tokens")


@dataclass(frozen=True)
class Pose:
    at: complex
    degrees: float = 0
    lift: float = 0


@dataclass(frozen=True)
class Case:
    mat: str
    arm: str
    grip: str
    setting: str
    sleeve: str
    label_mm: int
    lift_mm: float  # of a peek
    tremor_mm: float
    noise: float
    shake_px: float
    tilt_degrees: float


def _case(rng: np.random.Generator) -> Case:
    def any_of(options: tuple[Any, ...]) -> Any:
        return options[rng.integers(len(options))]

    grip = any_of(GRIPS)
    # A card that is pinched at its edge may be flat on the mat. Fingers under one lift it.
    low = rng.uniform(15, 30) if grip == "under" else any_of((0, rng.uniform(2, 20)))
    lift = any_of((low, low, rng.uniform(30, 220)))
    nearly_still = 0 if grip == "thumb" or lift > 40 else rng.uniform(0.1, 0.2)
    return Case(
        mat=any_of(MAT_KINDS),
        arm=any_of(ARMS),
        grip=grip,
        setting=any_of(SETTINGS),
        sleeve=any_of(("twin", "black", "coloured")),
        label_mm=any_of((20, 20, 25)),
        lift_mm=round(lift, 1),
        tremor_mm=round(any_of((nearly_still, rng.uniform(0.2, 1.2))), 2),
        noise=any_of((2, 3, 3, 5)),
        shake_px=any_of((0, 0.15, 0.15, 0.5)),
        tilt_degrees=any_of((0, 10, 20)),
    )


class Film:
    """The card goes to the middle of the picture. `other` is the label of one that is there."""

    def __init__(self, seed: int, label: str, other: str, **changes: Any) -> None:
        self._rng = rng = np.random.default_rng(seed)
        self.case = case = replace(_case(rng), **changes)
        view_mm = SIZE[0] / rng.uniform(1.7, 2.0)
        self._camera = self._lens(view_mm)
        self._mat, under = self._playmat()
        self._light = 1 - 0.3 * scenes._clouds(rng, *SIZE, 3, 1).repeat(3, axis=2)
        coloured = tuple(rng.integers(20, 220, 3).tolist())
        twin = tuple(np.add(under, rng.integers(-4, 5, 3) * rng.integers(2)).tolist())
        self._sleeve = {"twin": twin, "black": BLACK, "coloured": coloured}[case.sleeve]
        skin, shirt = SKINS[rng.integers(len(SKINS))], tuple(rng.integers(15, 200, 3).tolist())
        self._hand = {"twin": twin, "glove": BLACK}.get(case.arm, skin)
        self._shirt = {"bare": skin, "shirt": shirt, "glove": BLACK}.get(case.arm, twin)
        self._shade = rng.choice([0, 0.1, 0.25])
        self._face, self._other = self._card(label, case.label_mm), self._card(other, case.label_mm)
        self._place = Pose(
            complex(*rng.uniform(-12, 12, 2)), 90 * rng.integers(4) + rng.normal(0, 5)
        )
        self._from = cmath.rect(1, math.radians(rng.choice([90, 270]) + rng.uniform(-25, 25)))
        grain = rng.normal(0, case.noise, (SIZE[1] + 16, SIZE[0] + 16, 1))
        self._grain = grain.repeat(3, axis=2).astype(np.int16)
        self._lay_out(view_mm)

    def _lay_out(self, view_mm: float) -> None:
        for payload, number in CORNER_OF_MARKER.items():
            x, y = CORNERS[number]
            at = complex((2 * x - 1) * MARKERS_MM.real, (1 - 2 * y) * MARKERS_MM.imag)
            self._draw(self._mat, self._marker(payload), Pose(at * view_mm / 440, 90))

    def peek(self) -> Iterator[Array]:
        """It is held faceup for 1.5 to 2.5 s, and taken away."""
        yield from self._set_the_table()
        held = replace(self._place, lift=self.case.lift_mm)
        yield from self._arrive(held)
        hertz, phases = (
            self._rng.uniform((0.4, 1.5, 7), (1, 3.5, 11)),
            self._rng.uniform(0, 7, (2, 3)),
        )
        for frame in range(self._rng.integers(15, 26)):
            sway = np.sin(2 * np.pi * hertz * frame / FPS + phases) @ (1, 0.7, 0.5)
            pose = replace(held, at=held.at + self.case.tremor_mm * complex(*sway))
            yield self._shot(pose, pose)
        for away in (60, 250):
            pose = replace(held, at=held.at + away * self._from)
            yield self._shot(pose, pose)
        yield self._shot()

    def lay(self) -> Iterator[Array]:
        """It is put down and let go of, and then lies there for 1.5 s."""
        yield from self._set_the_table()
        yield from self._arrive(self._place)
        for _ in range(self._rng.integers(1, 4)):
            yield self._shot(self._place, self._place)
        if self.case.setting in ("beside", "on a pile") and self._rng.random() < NUDGED_SHARE:
            self._mat, nudge = self._bare, complex(*self._rng.normal(0, 1.5, 2))
            self._draw(self._mat, self._other, replace(self._there, at=self._there.at + nudge))
        self._draw(self._mat, self._face, self._place)
        for _ in range(self._rng.integers(1, 4) if self.case.setting == "tokens" else 0):
            self._token()
        for away in (25, 110, 260):
            yield self._shot(None, replace(self._place, at=self._place.at + away * self._from))
        for _ in range(round(1.5 * FPS)):
            yield self._shot()

    def _set_the_table(self) -> Iterator[Array]:
        """Half of the cards that are there already were there before the camera looked."""
        rng, place, setting = self._rng, self._place, self.case.setting
        watched = rng.random() < 0.5
        yield from (self._shot() for _ in range(7 * watched))
        offset = {
            "beside": rng.choice([-1, 1]) * rng.uniform(67, 75),
            "overlapping": cmath.rect(rng.uniform(25, 55), rng.uniform(0, 7)),
        }.get(setting, complex(*rng.normal(0, 2.5, 2)))
        turn = cmath.rect(1, math.radians(place.degrees))
        self._there = there = Pose(place.at + offset * turn, place.degrees + rng.normal(0, 2))
        self._bare = self._mat.copy()
        if setting in ("beside", "overlapping", "on a pile"):
            self._draw(self._mat, self._other, there)
        elif setting == "turned over":
            self._draw(self._mat, np.full_like(self._face, self._sleeve), there)
        yield from (self._shot() for _ in range(4 if watched else 7))

    def _arrive(self, pose: Pose) -> Iterator[Array]:
        is_turned = self.case.setting == "turned over"
        for away in (200, 50):
            nearing = replace(pose, at=pose.at + away * self._from, lift=pose.lift + away / 8)
            yield self._shot(None if is_turned else nearing, nearing)
        if is_turned:
            self._mat = self._bare

    def _token(self) -> None:
        on_card = complex(self._rng.uniform(-28, 28), self._rng.uniform(-40, 40))
        if abs(on_card - self._label_at) > 28:
            disc = [on_card + cmath.rect(9, angle) for angle in np.linspace(0, 2 * np.pi, 20)]
            colour = self._rng.integers(30, 240, 3).tolist()
            cv2.fillPoly(self._mat, [self._pixels(disc, self._place)], colour, cv2.LINE_AA, 4)

    def _shot(self, card: Pose | None = None, hand: Pose | None = None) -> Array:
        scene, rng = self._mat.copy(), self._rng
        if hand:
            self._cast_shadow(scene, hand)
            self._paint(scene, hand, above=False)
        if card:
            self._draw(scene, self._face, card)
        if hand:
            self._paint(scene, hand, above=True)
        shake = np.column_stack([np.eye(2), rng.normal(0, self.case.shake_px, 2)])
        scene = cv2.warpAffine(scene, shake, SIZE, borderMode=cv2.BORDER_REPLICATE)
        scene = cv2.GaussianBlur(scene, (3, 3), 0.5)
        exposure = rng.normal(1, 0.005) + 0.03 * bool(hand)
        scene = cv2.multiply(scene, self._light, scale=exposure, dtype=cv2.CV_16S)
        x, y = rng.integers(16, size=2)
        scene = cv2.add(scene, self._grain[y : y + SIZE[1], x : x + SIZE[0]], dtype=cv2.CV_8U)
        jpeg = cv2.imencode(".jpg", scene, [cv2.IMWRITE_JPEG_QUALITY, 80])[1]
        return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))

    def _limbs(self, pose: Pose, above: bool) -> list[tuple[complex, complex, float, Any]]:
        """Each is a rounded bar in the card's own axes: its ends, its width and its colour."""
        out = self._from / cmath.rect(1, math.radians(pose.degrees))
        edge = out * min(33 / max(abs(out.real), 1e-6), 45.5 / max(abs(out.imag), 1e-6))
        if above:
            tip = {"thumb": -8, "edge": 9}.get(self.case.grip)
            return [] if tip is None else [(edge + tip * out, edge + 50 * out, 19, self._hand)]
        palm = edge + out * (30 if self.case.grip == "under" else 70)
        return [
            (palm + 45 * out, palm + 900 * out, 66, self._shirt),
            (palm, palm + 30 * out, 74, self._hand),
            *((edge - 18 * out + n * 17j * out, palm, 16, self._hand) for n in (-1, 0, 1)),
        ]

    def _paint(self, scene: Array, pose: Pose, above: bool) -> None:
        for start, end, width, colour in self._limbs(pose, above):
            cv2.fillPoly(
                scene, [self._pixels(_bar(start, end, width), pose)], colour, cv2.LINE_AA, 4
            )

    def _cast_shadow(self, scene: Array, pose: Pose) -> None:
        if self._shade:
            mask = np.zeros((SIZE[1] // 8, SIZE[0] // 8, 3), np.uint8)
            cast = replace(pose, at=pose.at + (15 + pose.lift / 3) * (1 + 0.5j), lift=0)
            for start, end, width, _ in self._limbs(cast, above=False):
                cv2.fillPoly(
                    mask, [self._pixels(_bar(start, end, width), cast) // 8], (255,) * 3, 8, 4
                )
            soft = cv2.resize(cv2.GaussianBlur(mask, (0, 0), 2.5), SIZE)
            cv2.subtract(scene, cv2.multiply(scene, soft, scale=self._shade / 255), scene)

    def _lens(self, view_mm: float) -> Array:
        """(3, 4) from the table, with height, to pixels."""
        tilt, focal = math.radians(self.case.tilt_degrees), CAMERA_MM * SIZE[0] / view_mm
        cos, sin = math.cos(tilt), math.sin(tilt)
        lens = np.array([[focal, 0, SIZE[0] / 2], [0, focal, SIZE[1] / 2], [0, 0, 1]])
        return np.asarray(lens @ [[1, 0, 0, 0], [0, cos, -sin, 0], [0, -sin, -cos, CAMERA_MM]])

    def _to_pixels(self, pose: Pose) -> Array:
        turn = cmath.rect(1, math.radians(pose.degrees))
        x, y = (
            pose.at.real,
            pose.at.imag + pose.lift * math.tan(math.radians(self.case.tilt_degrees)),
        )
        placed = [
            [turn.real, -turn.imag, x],
            [turn.imag, turn.real, y],
            [0, 0, pose.lift],
            [0, 0, 1],
        ]
        return np.asarray(self._camera @ placed)

    def _pixels(self, points: list[complex], pose: Pose) -> Array:
        """In sixteenths."""
        flat = np.array([[(point.real, point.imag) for point in points]])
        pixels = cv2.perspectiveTransform(flat, self._to_pixels(pose))[0]
        return np.asarray(np.rint(16 * pixels), np.int32)

    def _draw(self, scene: Array, card: Array, pose: Pose) -> None:
        height, width = card.shape[:2]
        from_texels = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, TEXELS_A_MM]])
        warp = self._to_pixels(pose) @ from_texels
        box = np.array([[(0, 0), (width, 0), (width, height), (0, height)]], np.float32)
        x, y, across, down = cv2.boundingRect(cv2.perspectiveTransform(box, warp))
        left, top = max(0, x - 1), max(0, y - 1)
        patch = scene[top : max(0, y + down + 1), left : max(0, x + across + 1)]
        if patch.size:  # drawn at twice the size, so that a tremor of under a pixel shows
            size = patch.shape[1::-1]
            fine = patch.repeat(2, axis=0).repeat(2, axis=1)
            zoom = np.array([[2, 0, 0.5 - 2 * left], [0, 2, 0.5 - 2 * top], [0, 0, 1]])
            keep = cv2.BORDER_TRANSPARENT
            cv2.warpPerspective(card, zoom @ warp, fine.shape[1::-1], fine, borderMode=keep)
            patch[:] = cv2.resize(fine, size, interpolation=cv2.INTER_AREA)

    def _playmat(self) -> tuple[Array, Colour]:
        """And its colour on the way to the card."""
        rng, kind = self._rng, self.case.mat
        colour = MATS.get(kind, BLACK)
        mat = np.full((SIZE[1], SIZE[0], 3), colour, np.float32)
        if kind in ("busy", "bordered"):
            inside = np.s_[:] if kind == "busy" else np.s_[:, : int(rng.integers(250, 450))]
            mat[inside] = (0.8 * scenes._art(rng, *SIZE, 70))[inside]
        grain = cv2.resize(rng.normal(0, 4, (150, 6)), SIZE)[..., None] * (kind == "wood")
        weave = rng.choice([0, 5]) * (scenes._clouds(rng, *SIZE, 300, 1) - 0.5)
        return np.clip(mat + grain + weave, 0, 255).astype(np.uint8), colour

    def _card(self, payload: str, label_mm: int) -> Array:
        """Sleeved, with dark or bright art, and its label anywhere and a little askew."""
        rng, k = self._rng, TEXELS_A_MM
        card = (scenes._art(rng, 63 * k, 88 * k, 40) * rng.uniform(0.35, 1.1)).clip(0, 255)
        card = card.astype(np.uint8)
        cv2.rectangle(card, (5 * k, 54 * k), (58 * k, 82 * k), (205, 210, 212), -1)
        for y in range(58 * k, 81 * k, 4 * k):
            cv2.putText(card, "When you do, gain 1.", (7 * k, y), 0, 0.55, (30, 30, 30), 1, 16)
        if rng.random() < 0.6:
            cv2.rectangle(card, (0, 0), (63 * k, 88 * k), (20, 20, 20), 4 * k)
        room = np.array([29, 41]) - label_mm / 2
        at = rng.uniform(-room, room)
        self._label_at = getattr(self, "_label_at", complex(*at))
        _stick(card, payload, label_mm, at, rng.choice([0, 0, 90]) + rng.normal(0, 2.5))
        rim = round(RIM_MM * k)
        return cv2.copyMakeBorder(card, rim, rim, rim, rim, cv2.BORDER_CONSTANT, value=self._sleeve)

    def _marker(self, payload: str) -> Array:
        card = np.full((88 * TEXELS_A_MM, 63 * TEXELS_A_MM, 3), 236, np.uint8)
        cv2.putText(card, "Corner", (30, 80), 0, 1.8, (30, 30, 30), 4, cv2.LINE_AA)
        _stick(card, payload, 30, np.zeros(2), 0)
        return card


def _stick(card: Array, payload: str, mm: int, at: Array, degrees: float) -> None:
    modules = np.pad(np.array(label_code(payload).matrix), MARGIN_MODULES)
    label = np.where(modules, 40, 238).astype(np.uint8).repeat(4, axis=0).repeat(4, axis=1)
    middle = (len(label) - 1) / 2
    move = cv2.getRotationMatrix2D((middle, middle), degrees, mm * TEXELS_A_MM / len(label))
    move[:, 2] += at * TEXELS_A_MM + np.array(card.shape[1::-1]) / 2 - middle
    keep = cv2.BORDER_TRANSPARENT
    cv2.warpAffine(cv2.merge([label] * 3), move, card.shape[1::-1], card, borderMode=keep)


def _bar(start: complex, end: complex, width: float) -> list[complex]:
    heading = cmath.phase(end - start)
    turns = np.linspace(-np.pi / 2, np.pi / 2, 9)
    ends = ((end, heading), (start, heading + np.pi))
    return [point + cmath.rect(width / 2, way + turn) for point, way in ends for turn in turns]
