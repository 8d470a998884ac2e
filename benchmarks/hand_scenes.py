"""Seeded frames from a phone held in the hand: one card shown to it, or a pack spread under it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from benchmarks.face_scenes import _printed
from benchmarks.scenes import CARD_H, CARD_W, GAMMA, Array, _art, _clouds, _linear, _project

SIZE = 720, 1280  # a phone held upright
FOCAL_PX = 1000.0
AIM_PX = 60  # the spread of a card's middle round the frame's, where the page shows a ring
SKINS = ((150, 180, 230), (120, 160, 210), (90, 130, 180), (60, 90, 140), (40, 60, 95))
Range = tuple[float, float]


@dataclass(frozen=True)
class Hold:
    """How the phone and the card are held. Each frame draws its own values from these ranges."""

    width: Range = (0.28, 0.75)  # of a card shown alone, as a share of the frame's width
    tilt_deg: Range = (0, 30)
    blur_px: Range = (0.6, 2.0)
    motion_px: Range = (0, 5)
    glare: Range = (0, 0.7)  # at its brightest; paper white is 0.85
    light: Range = (0.3, 1.15)
    noise: Range = (1.5, 5)


def _ground(rng: np.random.Generator, mat: Array | None) -> Array:
    """Wood, a plain cloth, a patterned one or a playmat, in linear light."""
    (w, h), kind = (side // 2 for side in SIZE), rng.integers(4)
    if kind == 0:
        grain = cv2.resize(rng.random((90, 5), np.float32), (w, h), interpolation=cv2.INTER_CUBIC)
        picture = (0.7 + 0.3 * grain[..., None]) * np.array([70, 120, 175]) * rng.uniform(0.5, 1.3)
    elif kind == 1:
        picture = (0.75 + 0.25 * _clouds(rng, w, h, 6, 1)) * rng.integers(20, 240, 3)
    elif kind == 2 or mat is None:
        picture = _art(rng, w, h, 90)
    else:
        picture = cv2.resize(np.rot90(mat), (w, h), interpolation=cv2.INTER_CUBIC)
    return np.asarray(0.7 * _linear(cv2.resize(np.clip(picture, 0, 255).astype(np.uint8), SIZE)))


def _lens(rng: np.random.Generator, px_a_mm: float, tilt_deg: float, spin_deg: float) -> Array:
    """From millimetres on a tilted plane to pixels."""
    way = rng.uniform(0, 2 * np.pi)
    tilt = cv2.Rodrigues(np.radians(tilt_deg) * np.array([np.cos(way), np.sin(way), 0]))[0]
    turn = tilt @ cv2.Rodrigues(np.array([0, 0, np.radians(spin_deg)]))[0]
    inner = np.array([[FOCAL_PX, 0, SIZE[0] / 2], [0, FOCAL_PX, SIZE[1] / 2], [0, 0, 1]])
    return np.asarray(inner @ np.column_stack([turn[:, :2], (0, 0, FOCAL_PX / px_a_mm)]))


def _placed(x: float, y: float, degrees: float = 0) -> Array:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


def _lay(scene: Array, card: Array, pose: Array, hold: Hold, rng: np.random.Generator) -> None:
    """`card` is in its sleeve. A lamp's reflection lies across it as a streak."""
    (h, w), mm = card.shape[:2], (CARD_W + 3) / card.shape[1]
    streak = np.zeros((h // 8, w // 8), np.float32)
    middle, axes = rng.random(2) * streak.shape[::-1], rng.uniform((6, 2), (22, 7))
    cv2.ellipse(streak, (tuple(middle), tuple(2 * axes), rng.uniform(0, 180)), 1, -1)
    streak = cv2.resize(cv2.GaussianBlur(streak, (0, 0), 2.5), (w, h))
    shine = rng.uniform(*hold.glare) * (streak[..., None] + 0.15 * _clouds(rng, w, h, 4, 1) ** 2)
    warp = pose @ np.array([[mm, 0, -mm * w / 2], [0, mm, -mm * h / 2], [0, 0, 1]])
    outline = _project(warp, [(0, 0), (w, 0), (w, h), (0, h)])
    shrink = w / np.hypot(*(outline[1] - outline[0]))
    card = cv2.GaussianBlur(card + shine, (0, 0), max(0.3, 0.4 * shrink))
    cv2.warpPerspective(card, warp, SIZE, scene, borderMode=cv2.BORDER_TRANSPARENT)


def _thumb(scene: Array, pose: Array, rng: np.random.Generator) -> None:
    """It comes in over the bottom or a side, by up to 25 mm."""
    way = rng.uniform(-0.15, 1.15) * np.pi
    out = np.array([np.cos(way), np.sin(way)])
    edge = out / np.max(np.abs(out) / (CARD_W / 2, CARD_H / 2))
    tip, skin = edge - out * rng.uniform(0, 15), np.array(SKINS[rng.integers(len(SKINS))])
    for middle, axes, shade in ((tip + 65 * out, (42, 34), 0.8), (tip + 22 * out, (32, 11), 1)):
        oval = cv2.ellipse2Poly((0, 0), axes, round(np.degrees(way)), 0, 360, 15) + middle
        colour = shade * (skin / 255) ** GAMMA
        cv2.fillConvexPoly(scene, _project(pose, oval).astype(np.int32), colour.tolist())


def _exposed(scene: Array, hold: Hold, rng: np.random.Generator) -> Array:
    w, h = SIZE
    light = rng.uniform(*hold.light) * rng.uniform(0.8, 1.05, 3) * (1 - 0.4 * rng.random((4, 3, 1)))
    scene = scene * cv2.resize(light.astype(np.float32), SIZE)
    scene = cv2.GaussianBlur(scene, (0, 0), rng.uniform(*hold.blur_px))
    if reach := round(rng.uniform(*hold.motion_px) / 2):
        smear, way = np.zeros((2 * reach + 1,) * 2, np.float32), rng.uniform(0, np.pi)
        end = np.rint(reach * np.array([np.cos(way), np.sin(way)])).astype(int)
        cv2.line(smear, (reach - end).tolist(), (reach + end).tolist(), 1)
        scene = cv2.filter2D(scene, -1, smear / smear.sum())
    grain = rng.uniform(*hold.noise) * rng.standard_normal((h, w, 1), np.float32)
    return np.asarray(np.clip(255 * cv2.pow(scene.clip(0), 1 / GAMMA) + grain, 0, 255), np.uint8)


def shown(
    image: Array | None,
    seed: int,
    hold: Hold = Hold(),
    mat: Array | None = None,
    behind: Sequence[Array] = (),
) -> Array:
    """One card in a hand, or none. On the table lie some facedown cards, and `behind` faceup."""
    rng = np.random.default_rng(seed)
    scene, sleeve = _ground(rng, mat), rng.integers(10, 200, 3)
    px_a_mm = rng.uniform(*hold.width) * SIZE[0] / CARD_W
    table = _lens(rng, px_a_mm * rng.uniform(0.4, 0.7), rng.uniform(0, 25), 0)
    for _ in range(rng.integers(3)):
        back = _printed(rng, np.full((140, 100, 3), sleeve, np.uint8), 0, sleeve)
        _lay(scene, back, table @ _placed(*rng.uniform(-110, 110, 3)), hold, rng)
    for other in behind:
        pose = table @ _placed(*rng.uniform(-110, 110, 3))
        _lay(scene, _printed(rng, other, 0, sleeve), pose, hold, rng)
    if image is not None:
        spin = rng.normal(0, 12) if rng.random() < 0.7 else rng.uniform(-180, 180)
        pose = _lens(rng, px_a_mm, rng.uniform(*hold.tilt_deg), spin)
        pose = _placed(*(rng.normal(0, AIM_PX, 2))) @ pose
        _lay(scene, _printed(rng, image, 0, sleeve), pose, hold, rng)
        _thumb(scene, pose, rng)
    return _exposed(scene, hold, rng)


def spread(
    images: Sequence[Array], seed: int, hold: Hold = Hold(), mat: Array | None = None
) -> Array:
    """Cards in rough rows on a table, with the phone high enough to see them all."""
    rng = np.random.default_rng(seed)
    scene, sleeve = _ground(rng, mat), rng.integers(10, 200, 3)
    columns = math.ceil(math.sqrt(0.8 * len(images)))
    rows, pitch = math.ceil(len(images) / columns), np.add((CARD_W, CARD_H), rng.uniform(3, 10))
    px_a_mm = min(np.divide(SIZE, pitch * (columns, rows))) * rng.uniform(0.72, 0.88)
    table = _lens(rng, px_a_mm, rng.uniform(*hold.tilt_deg) * 2 / 3, rng.normal(0, 3))
    for number, image in enumerate(images):
        slot = np.array([number % columns - (columns - 1) / 2, number // columns - (rows - 1) / 2])
        x, y = slot * pitch + rng.uniform(-3, 3, 2)
        pose = table @ _placed(x, y, rng.normal(0, 4))
        _lay(scene, _printed(rng, image, 0, sleeve), pose, hold, rng)
    return _exposed(scene, hold, rng)
