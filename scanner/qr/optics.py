"""How a lens blurs a grid of modules, as matrices.

A patch is a symbol and one module of its quiet zone, sampled twice a module. Gaussian blur is
separable, so the patch that a grid makes is `spread @ grid @ spread.T`, with one small matrix for
each axis. Blur is a sigma in modules, and is passed around as an index into `BLURS`.
"""

import math

import numpy as np

from scanner.pixels import Array
from scanner.qr.pyramid import lattice
from scanner.qr.symbol import MODULES

STEPS = np.arange(-11.25, 11.5, 0.5)  # where a patch is sampled along each axis, in modules
PATCH = len(STEPS)
PLACES = lattice(STEPS)
BLURS = np.arange(0.2, 1.61, 0.025)


def blur_index(sigma: Array | float) -> Array:
    """The index of the nearest of `BLURS`."""
    steps = np.rint((np.asarray(sigma) - BLURS[0]) / (BLURS[1] - BLURS[0]))
    return np.asarray(np.clip(steps, 0, len(BLURS) - 1), int)


def spread_matrices(steps: Array, sigmas: Array) -> Array:
    """Each module's share of each sample, then its first and second derivative along the axis.

    The shape is (3, sigmas, steps, 21).
    """
    sigma = sigmas[:, None, None]
    z = (steps[:, None] - (np.arange(MODULES + 1) - MODULES / 2)) / sigma
    bell = np.exp(-(z**2) / 2) / (math.sqrt(2 * math.pi) * sigma)
    edges = np.array([np.vectorize(math.erf)(z / math.sqrt(2)) / 2, bell, -z * bell / sigma])
    matrices = edges[..., :-1] - edges[..., 1:]
    # The far tails would be denormal in float32, which is many times slower to multiply.
    return np.where(abs(matrices) < 1e-5, 0, matrices).astype(np.float32)


SPREAD, SLOPE, CURVE = spread_matrices(STEPS, BLURS)


def render(grids: Array, blurs: Array) -> Array:
    """The patches (n, 46, 46) that grids (n, 21, 21) make under blurs (n, 2) along u and v."""
    return np.asarray(SPREAD[blurs[:, 1]] @ grids @ SPREAD[blurs[:, 0]].swapaxes(1, 2))


def motions(along_u: Array, along_v: Array) -> list[Array]:
    """How a patch with these slopes changes with each of the eight numbers in a warp."""
    u, v, _ = PLACES
    outward = -(along_u * u + along_v * v)
    affine = [along_u * u, along_u * v, along_u, along_v * u, along_v * v, along_v]
    return [*affine, outward * u, outward * v]


def moved(warps: Array, amounts: Array) -> Array:
    """Warps (n, 3, 3) corrected for a picture that was `amounts` (n, 6 or 8) of `motions` off."""
    limits = np.array([0.08, 0.08, 0.8, 0.08, 0.08, 0.8, 0.004, 0.004])[: amounts.shape[1]]
    change = np.zeros((len(warps), 9))
    change[:, : len(limits)] = np.clip(amounts, -limits, limits)  # under a module a step
    return warps @ (np.eye(3) - change.reshape(-1, 3, 3))
