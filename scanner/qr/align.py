"""Step 3: fit each symbol's position, light and blur, so that its modules can be told apart.

Both fits are Gauss-Newton steps, batched over symbols. The first knows only the fixed patterns.
The second also uses a guess at the data, and is repeated as that guess improves.
"""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from scanner.pixels import Array
from scanner.qr import optics
from scanner.qr.arrays import product, unit_rows
from scanner.qr.optics import BLURS, CURVE, PATCH, PLACES, SLOPE, SPREAD
from scanner.qr.pyramid import Pyramid
from scanner.qr.symbol import FIXED, UNREAD

TYPICAL_BLUR = 0.55  # modules
TRIED_BLURS = optics.blur_index(np.arange(0.25, 0.75, 0.075))
MOST_DATA_SHARE = 0.2  # a sample with more of its light from data modules is not a fixed one
DATA_WEIGHT = 0.5  # of the other samples, which still show where glare lies
LEAST_CONTRAST = 1.0  # grey levels; only keeps a blank patch from dividing by zero
HALO_MODULES = 1.1  # how far in-camera sharpening and veiling glare reach
MOST_BLUR_CHANGE = 0.1  # modules a step


@dataclass(frozen=True)
class Fits:
    """Symbols as far as they are fitted.

    `warps` is (n, 3, 3), and `blurs` (n, 2) holds indices into `BLURS` along u and v. `ink`
    (n, 46, 46) is each patch with the lighting taken out: 0 for paper and 1 for solid ink.
    """

    warps: Array
    blurs: Array
    ink: Array

    def __len__(self) -> int:
        return len(self.warps)

    def __getitem__(self, chosen: Array | slice) -> "Fits":
        return Fits(self.warps[chosen], self.blurs[chosen], self.ink[chosen])


def align(pyramid: Pyramid, warps: Array) -> Fits:
    """Fit rough warps (n, 3, 3) to the fixed patterns."""
    model = _fixed_model()
    rough = pyramid.sample(warps, PLACES[:, model.samples].copy(), cv2.INTER_LINEAR)
    terms = (model.movers[model.best_blur(rough)] @ rough[:, :, None])[..., 0]
    warps = optics.moved(warps, terms[:, 1:7] / np.minimum(terms[:, :1], -LEAST_CONTRAST))

    light = pyramid.sample(warps, PLACES)
    best = model.best_blur(light[:, model.samples])
    terms = (model.lighters[best] @ light[:, :, None])[..., 0]
    paper = product(terms[:, 1:], _shading())
    ink = (light - paper) / np.minimum(terms[:, :1], -LEAST_CONTRAST)
    blurs = np.column_stack([TRIED_BLURS[best]] * 2)
    return Fits(warps, blurs, ink.reshape(-1, PATCH, PATCH))


def refit(pyramid: Pyramid, fits: Fits, grids: Array) -> Fits:
    """Fit again, supposing that the modules are as dark as `grids` (n, 21, 21) says."""
    u, v = fits.blurs.T
    across = [grids @ table[u].swapaxes(1, 2) for table in (SPREAD, SLOPE, CURVE)]
    orders = ((SPREAD, 0), (SPREAD, 1), (SLOPE, 0), (SPREAD, 2), (CURVE, 0), (SLOPE, 1))
    model, du, dv, duu, dvv, duv = (
        (table[v] @ across[order]).reshape(len(fits), -1) for table, order in orders
    )
    shifts = [duu, dvv, *optics.motions(du, dv)]
    terms = _solve([model, *shifts], fits.ink.reshape(len(fits), -1))
    terms = terms[:, 1:] / np.maximum(terms[:, :1], 0.1)
    warps = optics.moved(fits.warps, terms[:, 2:10])
    # Blurring is diffusion: variance grows by twice the weight of the second derivative.
    sigmas = BLURS[fits.blurs]
    change = np.clip(terms[:, :2] / sigmas, -MOST_BLUR_CHANGE, MOST_BLUR_CHANGE)
    blurs = optics.blur_index(sigmas + change)
    return Fits(warps, blurs, _relight(pyramid.sample(warps, PLACES), blurs, grids, duv))


def _relight(light: Array, blurs: Array, grids: Array, smear: Array) -> Array:
    """Ink (n, 46, 46) from light (n, m), less glare, shadow, sharpening and diagonal smear."""
    wide = optics.blur_index(np.hypot(BLURS[blurs], HALO_MODULES))
    model = optics.render(grids, blurs).reshape(len(grids), -1)
    halo = optics.render(grids, wide).reshape(len(grids), -1) - model
    gain = model * (1 - model)  # the camera's tone curve and spreading ink both shift mid-tones
    terms = _solve([model, model * PLACES[0], model * PLACES[1], halo, smear, gain], light)
    contrast = np.minimum(
        product(terms[:, [1, 2, 0]], PLACES), np.minimum(terms[:, :1] / 3, -LEAST_CONTRAST)
    )
    rest = terms[:, 3:4] * halo + terms[:, 4:5] * smear + terms[:, 5:6] * gain
    rest += product(terms[:, 6:], _shading())
    return np.asarray((light - rest) / contrast).reshape(-1, PATCH, PATCH)


def _solve(pictures: list[Array], target: Array) -> Array:
    """Least-squares weights of the pictures, each (n, m), and then of `_shading`, for `target`."""
    shading = _shading()
    rows = np.empty((len(target), len(pictures) + len(shading) + 1, target.shape[1]), np.float32)
    for index, picture in enumerate(pictures):
        rows[:, index] = picture
    rows[:, len(pictures) : -1], rows[:, -1] = shading, target
    # A quarter of the samples at a time is small enough for BLAS to stay on this thread.
    quarters = rows.reshape(*rows.shape[:2], 4, -1).swapaxes(1, 2)
    sums = (quarters[:, :, :-1] @ quarters.swapaxes(2, 3)).sum(axis=1, dtype=float)
    normal = sums[..., :-1] + 1e-3 * np.eye(sums.shape[1])
    return np.linalg.solve(normal, sums[..., -1:])[..., 0].astype(np.float32)


@cache
def _shading() -> Array:
    """Smooth fields (6, m) that add up to the paper's brightness under glare and shadow."""
    u, v = PLACES[:2] / 10
    return np.array([np.ones_like(u), u, v, u * u, u * v, v * v])


@dataclass(frozen=True)
class _FixedModel:
    """What can be worked out once about the fixed patterns, under each of the b `TRIED_BLURS`."""

    samples: Array  # (k,) indices of the samples that see only fixed patterns
    patterns: Array  # (k, b) their ink
    movers: Array  # (b, 11, k) from those samples to contrast, six motions, blur and paper
    lighters: Array  # (b, 7, m) from all samples to contrast and `_shading`

    def best_blur(self, light: Array) -> Array:
        """Which blur (n,) best explains these fixed samples (n, k). Ink is the lack of light."""
        return np.asarray(product(unit_rows(light), self.patterns).argmin(axis=1))


@cache
def _fixed_model() -> _FixedModel:
    typical = SPREAD[optics.blur_index(TYPICAL_BLUR)]
    fixed = np.flatnonzero(typical @ ~FIXED @ typical.T < MOST_DATA_SHARE)
    weights = np.full(PATCH**2, DATA_WEIGHT, np.float32)
    weights[fixed] = 1

    def picture(along_v: Array, along_u: Array) -> Array:
        return (along_v @ UNREAD @ along_u.T).ravel()

    patterns, movers, lighters = [], [], []
    for blur in TRIED_BLURS:
        spread, slope, curve = SPREAD[blur], SLOPE[blur], CURVE[blur]
        ink = picture(spread, spread)
        shifts = optics.motions(picture(spread, slope), picture(slope, spread))[:6]
        softening = picture(spread, curve) + picture(curve, spread)
        patterns.append(ink[fixed])
        movers.append(_solver(np.array([ink, *shifts, softening, *PLACES])[:, fixed]).T)
        lighters.append(_solver(np.array([ink, *_shading()]) * weights).T * weights)
    units = unit_rows(np.array(patterns)).T.copy()
    return _FixedModel(fixed, units, np.array(movers), np.array(lighters))


def _solver(pictures: Array) -> Array:
    """The matrix (m, k) that takes samples to the least-squares weights of pictures (k, m)."""
    normal = np.einsum("im,jm->ij", pictures, pictures, dtype=float)
    return np.asarray(np.einsum("im,ij->mj", pictures, np.linalg.inv(normal)), np.float32)
