"""Draws cards on a playmat, as a webcam above them would see them."""

import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

import cv2
import numpy as np

from scanner.capture.frames import Frame
from scanner.paper.page import MARGIN_MODULES, label_code

CARD_MM, LABEL_MM, GAP_MM = (63, 88), 20, 5
TEXELS_A_MM = 5
LENS_BLUR_PX, SENSOR_NOISE, JPEG_QUALITY = 0.6, 3.0, 85
MAX_TURN_DEGREES = 3


@dataclass(frozen=True)
class Face:
    """With no payload, it has no label. An `image` is known by its title, which must be its own."""

    payload: str
    title: str
    image: Frame | None = field(default=None, compare=False)


def texture(face: Face) -> Frame:
    """A card's face, (height, width, 3)."""
    width, height = (length * TEXELS_A_MM for length in CARD_MM)
    if face.image is None:
        card = _blurry_card(face.title, width, height)
    else:
        card = cv2.resize(face.image, (width, height), interpolation=cv2.INTER_CUBIC)
    if face.payload:
        modules = np.pad(np.array(label_code(face.payload).matrix), MARGIN_MODULES)
        side = LABEL_MM * TEXELS_A_MM
        label = np.where(modules, 40, 240).astype(np.uint8).repeat(side // len(modules), axis=0)
        label = label.repeat(side // len(modules), axis=1)
        card[height - side - 24 : height - 24, 24 : 24 + side] = label[..., None]
    return card


def _blurry_card(title: str, width: int, height: int) -> Frame:
    """The art is abstract, and the same for every copy."""
    art = np.random.default_rng(zlib.crc32(title.encode())).integers(30, 210, (4, 3, 3))
    card = cv2.resize(art.astype(np.uint8), (width, height), interpolation=cv2.INTER_CUBIC)
    cv2.rectangle(card, (0, 0), (width, 52), (228, 232, 235), -1)
    cv2.rectangle(card, (0, height - 150), (width, height), (214, 220, 224), -1)
    cv2.rectangle(card, (0, 0), (width - 1, height - 1), (30, 28, 26), 14)
    title = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    font = cv2.FONT_HERSHEY_SIMPLEX
    size = min(0.9, (width - 32) / max(1, cv2.getTextSize(title, font, 1, 2)[0][0]))
    cv2.putText(card, title, (16, 38), font, size, (25, 25, 25), 2, cv2.LINE_AA)
    return card


class Lens:
    def __init__(self, size: tuple[int, int] = (1280, 720), view_mm: float = 440) -> None:
        self.size, self._px_a_mm = size, size[0] / view_mm
        self._rng = np.random.default_rng(0)
        weave = self._rng.normal((70, 82, 38), 5, (9, 16, 3)).astype(np.uint8)
        self._mat = cv2.resize(weave, size, interpolation=cv2.INTER_CUBIC)
        shape = (5, size[1], size[0], 1)
        self._grain = self._rng.normal(0, SENSOR_NOISE, shape).astype(np.int16)

    def film(self, faces: Sequence[Face], frames: int, across: int = 6) -> Iterator[Frame]:
        """Frames of these cards lying in rows, with noise that varies from one to the next."""
        scene = self._mat.copy()
        columns, rows = min(len(faces), across), -(-len(faces) // across)
        pitch = np.add(CARD_MM, GAP_MM) * self._px_a_mm
        for index, face in enumerate(faces):
            slot = np.array(divmod(index, across)[::-1]) - (np.array([columns, rows]) - 1) / 2
            self._lay(scene, texture(face), np.divide(self.size, 2) + slot * pitch)
        blurred = cv2.GaussianBlur(scene, (0, 0), LENS_BLUR_PX).astype(np.int16)

        @cache
        def exposure(grain: int) -> Frame:
            noisy = np.clip(blurred + self._grain[grain], 0, 255).astype(np.uint8)
            jpeg = cv2.imencode(".jpg", noisy, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1]
            return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))

        for grain in self._rng.integers(len(self._grain), size=frames):
            yield exposure(grain).copy()

    def _lay(self, scene: Frame, card: Frame, centre: Frame) -> None:
        scale = self._px_a_mm / TEXELS_A_MM
        small = cv2.resize(card, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        middle = small.shape[1] / 2, small.shape[0] / 2
        turn = self._rng.uniform(-MAX_TURN_DEGREES, MAX_TURN_DEGREES)
        matrix = cv2.getRotationMatrix2D(middle, turn, 1)
        matrix[:, 2] += centre - middle
        cv2.warpAffine(small, matrix, self.size, scene, borderMode=cv2.BORDER_TRANSPARENT)
