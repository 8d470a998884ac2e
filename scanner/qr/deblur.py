"""Step 4: undo the blur, knowing that each module is either ink or paper.

A linear inverse can't restore detail that the lens has lost, but black and white can. Two
estimates take turns, each passing on only what the other did not already know (vector
approximate message passing): a ridge regression through the blur, and a soft threshold.
"""

import numpy as np

from scanner.pixels import Array
from scanner.qr.align import Fits
from scanner.qr.optics import SPREAD
from scanner.qr.symbol import FIXED, MODULES, UNREAD

NOISE = 0.018  # variance of a patch's ink, allowing for neighbouring samples that share a pixel
DAMPING = 0.7  # share of each new estimate that is taken
LEAST_SHARE = 0.3  # of the regression's weight that the threshold keeps, for stability
LEAST_DOUBT = 0.018  # keeps the threshold from trusting itself entirely

# In these bases blurring only scales each term, so the regression is a division.
_GAINS, _BASES = np.linalg.eigh(SPREAD.swapaxes(1, 2) @ SPREAD)
_ANALYSIS = (SPREAD @ _BASES).astype(np.float32)
_FREE = (~FIXED).astype(np.float32)


def deblur(fits: Fits, turns: int) -> Array:
    """How likely each module is to be dark, (n, 21, 21) from 0 to 1."""
    u, v = fits.blurs.T
    left, right = _BASES[v], _BASES[u]
    left_back, right_back = left.swapaxes(1, 2).copy(), right.swapaxes(1, 2).copy()
    evidence = _ANALYSIS[v].swapaxes(1, 2) @ fits.ink @ _ANALYSIS[u] / NOISE
    certainty = _GAINS[v][:, :, None] * _GAINS[u][:, None, :] / NOISE

    prior = np.broadcast_to(UNREAD, evidence.shape)
    weight = np.full((len(fits), 1, 1), 4 / _FREE.mean(), np.float32)
    grids = prior
    for _ in range(turns):
        doubts = 1 / (certainty + weight)
        linear = left @ ((evidence + weight * (left_back @ prior @ right)) * doubts) @ right_back
        total = 1 / _mean(doubts)
        news = total - weight
        pull = total * linear - weight * prior  # the regression's own estimate, times `news`
        lean = np.tanh(pull / 2 - news / 4) * _FREE
        grids = UNREAD + lean / 2
        total = 1 / (_mean(_FREE - lean * lean) / 4 + LEAST_DOUBT)
        fresh = np.maximum(total - news, LEAST_SHARE * news)
        mixed = DAMPING * ((fresh + news) * grids - pull) + (1 - DAMPING) * weight * prior
        weight = DAMPING * fresh + (1 - DAMPING) * weight
        prior = mixed / weight
    return grids


def _mean(grids: Array) -> Array:
    return np.asarray(np.einsum("nij->n", grids)[:, None, None] / MODULES**2)
