"""Checks, without decoding, that a symbol still lies where it was seen."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scanner.detection import Read
from scanner.pixels import Array
from scanner.qr.arrays import product
from scanner.qr.pyramid import project, warp_of
from scanner.qr.symbol import DATA_CELLS, MODULES

# Labels one digit apart share their data bytes but not their check bytes, so only those are
# compared: once as they are laid, and once as a mirror shows them.
_CHECK_PLACES = np.array(np.divmod(DATA_CELLS[9 * 8 :], MODULES)).T[:, ::-1] - MODULES // 2
_PLACES = np.vstack([_CHECK_PLACES, _CHECK_PLACES[:, ::-1]]).astype(float)
# An even slope of glare or shadow is the same for any label, so it is taken out.
_SLOPES = np.linalg.qr(np.column_stack([np.ones(len(_CHECK_PLACES)), _CHECK_PLACES]))[0]
_SLOPES = _SLOPES.astype(np.float32)
SHAKEN_LIKENESS = 0.45, 0.72  # between these, a spot is also tried half a pixel to each side
_NEIGHBOURS = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dy or dx]


@dataclass(eq=False)
class Spot:
    """A place that holds a symbol. `read` is None while the symbol is too weak to read."""

    corners: Array
    read: Read | None
    pixels: Array  # (272,) flat indices into a grey frame
    look: Array  # (2, 136) what those pixels showed
    seen_s: float = 0  # when it was last visible

    @classmethod
    def at(cls, corners: Array, read: Read | None, frame: Array) -> "Spot":
        """The spot at these corners, as it looks in this frame."""
        height, width = frame.shape[:2]
        points = np.nan_to_num(project(warp_of(corners)[None], _PLACES)[0])
        x, y = np.rint(np.clip(points, 0, (width - 1, height - 1))).astype(int).T
        pixels = y * width + x
        return cls(corners, read, pixels, _looks(_values(frame, pixels[None]))[0])


def likeness(spots: Sequence[Spot], frame: Array) -> Array:
    """How well each spot correlates with its old look, (n,). Brightness makes no difference."""
    if not spots:
        return np.zeros(0)
    pixels = np.array([spot.pixels for spot in spots])
    before = np.array([spot.look for spot in spots])
    here = _values(frame, pixels)
    scores = np.einsum("nhm,nhm->nh", _looks(here), before).min(axis=1)
    # A camera that trembles by half a pixel spoils the match, and a search would cost far more.
    doubtful = np.flatnonzero((scores > SHAKEN_LIKENESS[0]) & (scores < SHAKEN_LIKENESS[1]))
    for dy, dx in _NEIGHBOURS if len(doubtful) else ():
        halfway = here[doubtful] + _values(frame, pixels[doubtful] + dy * frame.shape[1] + dx)
        shifted = np.einsum("nhm,nhm->nh", _looks(halfway), before[doubtful]).min(axis=1)
        scores[doubtful] = np.maximum(scores[doubtful], shifted)
    return np.asarray(scores)


def _values(frame: Array, pixels: Array) -> Array:
    """The frame at pixels (n, 272). Green stands in for grey."""
    at = pixels if frame.ndim == 2 else pixels * frame.shape[2] + 1
    return frame.ravel().take(at, mode="clip").astype(np.float32)


def _looks(sampled: Array) -> Array:
    """Unit vectors (n, 2, 136) of the detail in values (n, 272)."""
    values = sampled.reshape(-1, len(_CHECK_PLACES))
    detail = values - product(product(values, _SLOPES), _SLOPES.T)
    lengths = np.sqrt(np.einsum("nm,nm->n", detail, detail) + 1)
    return np.asarray(detail / lengths[:, None]).reshape(len(sampled), 2, -1)
