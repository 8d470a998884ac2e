"""Step 2: join finder patterns into symbols, and keep those that look like one."""

from functools import cache

import cv2
import numpy as np

from scanner.pixels import Array, same_place
from scanner.qr.arrays import near_pairs, product, spans, unit_rows
from scanner.qr.finders import Finders
from scanner.qr.optics import spread_matrices
from scanner.qr.pyramid import Pyramid, corners_of, lattice, px_per_module
from scanner.qr.symbol import FINDER_SPACING, UNREAD

# How far a slanted view may take a symbol from a square of the size that its finders suggest.
LONGEST_ARM, SHORTEST_ARM = 1.6, 0.54
MOST_ARM_RATIO = 1.95
MOST_COSINE = 0.58
MOST_SIZE_RATIO = 1.3
MOST_FINDER_RATIO = 1.6

ODDNESS_COST = 0.07  # taken from the finders' mean score for each unit of those departures
LEAST_PROMISE = 0.6
TRIPLES_A_FINDER, FEWEST_TRIPLES = 0.4, 250  # bound the work on a picture full of finders
LEAST_PAIRED_SCORE = 0.72  # of a finder that is trusted to have lost a partner
FEWEST_PAIRS = 60
SYMBOL_REACH = 12  # modules from a symbol's middle, past its finders but short of a neighbour's
QUARTER_TURN = np.array([[0, -1], [1, 0]])
LEAST_SCORE = 0.55  # correlation with the fixed patterns, before any alignment
TEMPLATE_BLUR = 0.55  # modules


def locate(pyramid: Pyramid, finders: Finders) -> tuple[Array, Array]:
    """Warps (n, 3, 3) of likely symbols and their scores. No finder is used twice."""
    triples = _triples(finders)
    warps, scores = _best(pyramid, finders.points[triples], triples)
    spare = _outside(finders[finders.scores >= LEAST_PAIRED_SCORE], warps)
    more, more_scores = _best(pyramid, *_completed_pairs(spare, warps))
    warps, scores = np.concatenate([warps, more]), np.concatenate([scores, more_scores])
    # The data of a large, sharp symbol holds chance likenesses of small ones.
    corners = corners_of(warps)
    beaten = (same_place(corners, corners) & (scores[:, None] < scores)).any(axis=1)
    return warps[~beaten], scores[~beaten]


def _best(pyramid: Pyramid, points: Array, members: Array) -> tuple[Array, Array]:
    """The good symbols with finders at points (n, 3, 2). The best claim their `members` first."""
    warps = _warps(points)
    scores = _score(pyramid, warps)
    order = np.argsort(-scores)[: np.count_nonzero(scores >= LEAST_SCORE)]
    used: set[int] = set()
    kept = []
    for index, finders in zip(order.tolist(), members[order].tolist(), strict=True):
        if used.isdisjoint(finders):
            used.update(finders)
            kept.append(index)
    return warps[kept], scores[kept]


def _outside(finders: Finders, warps: Array) -> Finders:
    """The finders that lie in none of these symbols."""
    points = np.concatenate([warps[:, :2, 2], finders.points])
    reach = np.concatenate([SYMBOL_REACH * px_per_module(warps), finders.scales])
    symbol, inside = near_pairs(points, reach)
    outside = np.ones(len(points), bool)
    outside[inside[symbol < len(warps)]] = False
    return finders[outside[len(warps) :]]


def _completed_pairs(finders: Finders, found: Array) -> tuple[Array, Array]:
    """Finder points (n, 3, 2) for symbols with one finder lost in glare, and their pairs (n, 2).

    Two finders are a side or a diagonal. The third is put where it makes a square, as squares
    look at the nearest symbol already `found`.
    """
    spacing = FINDER_SPACING * finders.scales
    i, j = near_pairs(finders.points, np.sqrt(2) * MOST_SIZE_RATIO * spacing)
    alike = abs(np.log(spacing[i] / spacing[j])) < np.log(MOST_FINDER_RATIO)
    promise = np.where(alike, finders.scores[i] + finders.scores[j], 0)
    chosen = np.argsort(-promise)[: min(np.count_nonzero(alike), FEWEST_PAIRS + 2 * len(found))]
    i, j = i[chosen], j[chosen]
    a, b = finders.points[i], finders.points[j]
    shapes = np.eye(2)
    if len(found):
        nearest = ((a[:, None] - found[:, :2, 2]) ** 2).sum(axis=2).argmin(axis=1)
        shapes = found[nearest, :2, :2]
    across = (shapes @ QUARTER_TURN @ np.linalg.inv(shapes) @ (b - a)[..., None])[..., 0]
    points = np.array([(a, b, a + across), (a, a - across, b), ((a + b + across) / 2, a, b)])
    points = points.transpose(0, 2, 1, 3).reshape(-1, 3, 2)
    pairs = np.tile(np.column_stack([i, j]), (3, 1))
    size = np.sqrt(abs(np.linalg.det(points[:, 1:] - points[:, :1]))) / spacing[pairs].mean(axis=1)
    possible = (size > 1 / MOST_SIZE_RATIO) & (size < MOST_SIZE_RATIO)
    return points[possible], pairs[possible]


def _triples(finders: Finders) -> Array:
    """Indices (n, 3) of finders that could be a symbol's top left, top right and bottom left."""
    spacing = FINDER_SPACING * finders.scales
    corner, end = near_pairs(finders.points, LONGEST_ARM * spacing)
    points = finders.points[:, 0] + 1j * finders.points[:, 1]  # so that dividing gives the turn
    arms = points[end] - points[corner]
    alike = abs(np.log(spacing[end] / spacing[corner])) < np.log(MOST_FINDER_RATIO)
    usable = alike & (abs(arms) > SHORTEST_ARM * spacing[corner])
    corner, end, arms = corner[usable], end[usable], arms[usable]

    right, down = spans(np.searchsorted(corner, corner), np.searchsorted(corner, corner, "right"))
    turn = arms[down] / arms[right]
    square = (turn.imag > 0) & (abs(turn.real) < MOST_COSINE * abs(turn))
    right, down, turn = right[square], down[square], turn[square]
    triples = np.column_stack([corner[right], end[right], end[down]])
    size = abs(arms[right]) * np.sqrt(turn.imag) / spacing[triples].mean(axis=1)
    stretch, misfit = abs(np.log(abs(turn))), abs(np.log(size))
    possible = (stretch < np.log(MOST_ARM_RATIO)) & (misfit < np.log(MOST_SIZE_RATIO))

    oddness = stretch + misfit + abs(turn.real / abs(turn))
    promise = finders.scores[triples].mean(axis=1) - ODDNESS_COST * oddness
    possible &= promise >= LEAST_PROMISE
    most = FEWEST_TRIPLES + int(TRIPLES_A_FINDER * len(spacing))
    return np.asarray(triples[possible][np.argsort(-promise[possible])[:most]])


def _warps(points: Array) -> Array:
    """The affine warps (n, 3, 3) that put the three finders at points (n, 3, 2)."""
    corner, right, down = points.swapaxes(0, 1)
    warps = np.zeros((len(points), 3, 3))
    warps[:, :2, 0] = (right - corner) / FINDER_SPACING
    warps[:, :2, 1] = (down - corner) / FINDER_SPACING
    warps[:, :2, 2] = (right + down) / 2
    warps[:, 2, 2] = 1
    return warps


def _score(pyramid: Pyramid, warps: Array) -> Array:
    """How well the three finders and their surrounds fit, each judged in its own light."""
    places, template = _template()
    samples = pyramid.sample(warps, places, cv2.INTER_LINEAR).reshape(-1, len(template))
    fits = product(unit_rows(samples), template).reshape(len(warps), 3, 3)
    own = np.einsum("nii->ni", fits)
    return np.asarray((own.mean(axis=1) + own.min(axis=1)) / 2)


@cache
def _template() -> tuple[Array, Array]:
    """Places (3, 243) in a 9 x 9 block round each finder, and how light they are (81, 3)."""
    steps = np.arange(-11.0, 12)
    spread = spread_matrices(steps, np.array([TEMPLATE_BLUR]))[0, 0]
    light = -(spread @ UNREAD @ spread.T).ravel()
    index = np.arange(light.size).reshape(len(steps), -1)
    blocks = np.array([index[:9, :9], index[:9, -9:], index[-9:, :9]]).reshape(3, -1)
    return lattice(steps)[:, blocks.ravel()].copy(), unit_rows(light[blocks]).T.copy()
