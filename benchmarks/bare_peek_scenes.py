"""The films of `peek_scenes.py`, with cards that have no label, and with no corner markers."""

import cmath
import math
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np

from benchmarks.peek_scenes import GRIPS, RIM_MM, TEXELS_A_MM, Film, Pose
from scanner.pixels import Array

IDENTITIES_AT_MM = -150 - 70j, 150 + 70j


class BareFilm(Film):
    """`images` are the card's, that of one which may be there, and two identities'."""

    def __init__(self, seed: int, images: Sequence[Array], **changes: Any) -> None:
        self._images, self._label_at = list(images), 999j  # a token may lie anywhere
        if np.random.default_rng([seed, 1]).integers(len(GRIPS) + 1) == 0:
            changes = {"grip": "fingers"} | changes
        super().__init__(seed, "0", "1", **changes)

    def _lay_out(self, view_mm: float) -> None:
        for number, at in enumerate(IDENTITIES_AT_MM, 2):
            self._draw(self._mat, self._card(str(number), 0), Pose(at))

    def _card(self, payload: str, label_mm: int) -> Array:
        """Each copy is cut and inked a little differently. `payload` is its place in `images`."""
        rng, size = self._rng, (63 * TEXELS_A_MM, 88 * TEXELS_A_MM)
        card = cv2.resize(self._images[int(payload)], size, interpolation=cv2.INTER_AREA)
        middle = size[0] / 2, size[1] / 2
        cut = cv2.getRotationMatrix2D(middle, rng.uniform(-0.4, 0.4), rng.uniform(0.98, 1.04))
        cut = cut + np.column_stack([np.zeros((2, 2)), rng.uniform(-0.012, 0.012, 2) * size[0]])
        card = cv2.warpAffine(card, cut, size, borderMode=cv2.BORDER_REPLICATE)
        card = (30 + 205 * (card / 255) ** rng.uniform(0.8, 1.25, 3)).astype(np.uint8)
        rim = round(RIM_MM * TEXELS_A_MM)
        return cv2.copyMakeBorder(card, rim, rim, rim, rim, cv2.BORDER_CONSTANT, value=self._sleeve)

    def _limbs(self, pose: Pose, above: bool) -> list[tuple[complex, complex, float, Any]]:
        """Three fingers may lie on the card, and hide about a third of it."""
        if not above or self.case.grip != "fingers":
            return super()._limbs(pose, above)
        out = self._from / cmath.rect(1, math.radians(pose.degrees))
        return [((14 + n * 17j) * out, 100 * out, 17, self._hand) for n in (-1, 0, 1)]
