"""An abstract picture from a seed: a marbled sky, crowded with lit and shaded things.

Faces are told apart by mid-sized light and dark detail, so every part of it has some, and no two
pictures share a horizon or a layout.
"""

import cmath
import colorsys
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from scanner.capture.frames import Frame

Colour = tuple[int, int, int]  # BGR
SUBPIXEL_BITS = 4
MARBLE_PX = 34  # about how wide the sky's patches are
SMALL_THINGS_APART_PX = 36


def colour(hue: float, lightness: float, saturation: float) -> Colour:
    red, green, blue = colorsys.hls_to_rgb(hue % 1, lightness, saturation)
    return round(255 * blue), round(255 * green), round(255 * red)


@dataclass(frozen=True)
class Brush:
    """Draws one thing, whose points are complex numbers within about 1 of its centre."""

    picture: Frame
    rng: np.random.Generator
    centre: complex
    axis: complex  # its size and direction, in pixels
    light: Colour
    middle: Colour
    dark: Colour

    def _pixels(self, points: Iterable[complex]) -> list[np.ndarray]:
        placed = (self.centre + self.axis * np.array(list(points), complex)) * 2**SUBPIXEL_BITS
        return [placed.view(float).reshape(-1, 2).astype(np.int32)]

    def fill(self, points: Iterable[complex], paint: Colour) -> None:
        cv2.fillPoly(self.picture, self._pixels(points), paint, cv2.LINE_AA, SUBPIXEL_BITS)

    def line(self, points: Iterable[complex], paint: Colour, width: float) -> None:
        thick, path = max(1, round(width * abs(self.axis))), self._pixels(points)
        cv2.polylines(self.picture, path, False, paint, thick, cv2.LINE_AA, SUBPIXEL_BITS)

    def disc(self, at: complex, radius: float, paint: Colour) -> None:
        size = round(radius * abs(self.axis) * 2**SUBPIXEL_BITS)
        centre = self._pixels([at])[0][0].tolist()
        cv2.circle(self.picture, centre, size, paint, -1, cv2.LINE_AA, SUBPIXEL_BITS)


def _around(count: int, turns: float = 1) -> list[complex]:
    return [cmath.rect(1, math.tau * turns * step / count) for step in range(count)]


def _planet(brush: Brush) -> None:
    ring = [complex(0.42 * p.imag, 1.3 * p.real) for p in _around(21, 1.05)]
    brush.line(ring, brush.light, 0.12)
    brush.disc(0, 0.8, brush.dark)
    brush.disc(0.1 + 0.12j, 0.62, brush.middle)
    brush.disc(0.22 + 0.26j, 0.32, brush.light)
    brush.line(ring[10:], brush.dark, 0.26)
    brush.line(ring[10:], brush.light, 0.12)


def _crystal(brush: Brush) -> None:
    corners = [p * brush.rng.uniform(0.6, 1.2) for p in _around(int(brush.rng.integers(4, 8)))]
    peak = complex(*brush.rng.uniform(-0.25, 0.25, 2))
    for side, corner in enumerate(corners):
        paint = (brush.light, brush.dark, brush.middle)[side % 3]
        brush.fill([peak, corners[side - 1], corner], paint)


def _tower(brush: Brush) -> None:
    half = brush.rng.uniform(0.35, 0.55)
    brush.fill(
        [-1.1 - half * 1j, 0.9 - half * 1j, 1.3, 0.9 + half * 1j, -1.1 + half * 1j], brush.dark
    )
    for floor in (-0.9, -0.45, 0, 0.45):
        for left in (-0.8 * half, 0.1 * half):
            if brush.rng.random() < 0.7:
                pane = (0, 0.3, 0.3 + 0.7j * half, 0.7j * half)
                brush.fill([complex(floor, left) + p for p in pane], brush.light)


def _cog(brush: Brush) -> None:
    rim = _around(4 * int(brush.rng.integers(5, 9)))
    brush.fill([p * (1 if step % 4 < 2 else 0.7) for step, p in enumerate(rim)], brush.light)
    brush.disc(0, 0.52, brush.dark)
    brush.disc(0.12, 0.26, brush.middle)


def _circuit(brush: Brush) -> None:
    steps = 0.65 * np.exp(0.25j * math.pi * np.cumsum(brush.rng.integers(-2, 3, 4)))
    path = np.cumsum(steps) - steps.sum() / 2
    brush.line(path, brush.dark, 0.4)
    brush.line(path, brush.light, 0.14)
    for end in (path[0], path[-1]):
        brush.disc(end, 0.34, brush.light)
        brush.disc(end, 0.17, brush.dark)


def _frond(brush: Brush) -> None:
    for leaf, way in enumerate(_around(5, brush.rng.uniform(0.5, 1))):
        tip = way * brush.rng.uniform(0.8, 1.3)
        brush.fill([0, tip * (0.55 + 0.26j), tip, tip * (0.55 - 0.26j)], brush.dark)
        brush.fill([0, tip * (0.55 + 0.26j), tip], brush.middle if leaf % 2 else brush.light)


def _whirl(brush: Brush) -> None:
    turns = _around(26, brush.rng.uniform(1.1, 1.8))
    path = [p * step / len(turns) for step, p in enumerate(turns)]
    brush.line(path, brush.dark, 0.46)
    brush.line(path, brush.light, 0.18)


THINGS: tuple[Callable[[Brush], None], ...] = (
    _planet,
    _crystal,
    _tower,
    _cog,
    _circuit,
    _frond,
    _whirl,
)


def _sky(rng: np.random.Generator, width: int, height: int, hue: float) -> Frame:
    coarse = rng.integers(0, 256, (height // MARBLE_PX + 2, width // MARBLE_PX + 2), np.uint8)
    field = cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)
    bands = [colour(hue + 0.035 * band, 0.1 + 0.085 * band, 0.55) for band in range(8)]
    shades = np.array(bands, np.uint8).repeat(256 // len(bands), axis=0)
    return cv2.GaussianBlur(cv2.applyColorMap(field, shades[:, None]), (3, 3), 0)


def illustration(rng: np.random.Generator, width: int, height: int) -> Frame:
    """BGR, (height, width, 3)."""
    hue = rng.random()
    picture = _sky(rng, width, height, hue)
    subject, *scenery = (THINGS[index] for index in rng.permutation(len(THINGS))[:3])

    def draw(thing: Callable[[Brush], None], centre: complex, size: float, tint: float) -> None:
        shades = (colour(tint, light, 0.8) for light in (rng.uniform(0.75, 0.92), 0.5, 0.09))
        thing(Brush(picture, rng, centre, cmath.rect(size, rng.uniform(0, math.tau)), *shades))

    def anywhere(margin: float) -> complex:
        return complex(*rng.uniform(margin, 1 - margin, 2) * (width, height))

    # One somewhere in each cell of a grid, so that no part is bare.
    for y in range(0, height, SMALL_THINGS_APART_PX):
        for x in range(0, width, SMALL_THINGS_APART_PX):
            at = complex(x, y) + complex(*rng.uniform(0, SMALL_THINGS_APART_PX, 2))
            draw(scenery[rng.integers(2)], at, rng.uniform(10, 22), hue + rng.uniform(0, 0.25))
    accent = hue + rng.uniform(0.5, 0.7)
    for size in (28, 34, 56):
        draw(subject, anywhere(size / height), size, accent + rng.uniform(-0.05, 0.05))
    return picture
