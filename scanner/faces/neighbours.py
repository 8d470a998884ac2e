"""Finds descriptors like a given one among a few hundred thousand, without trying them all."""

import numpy as np

from scanner.pixels import Array

GROUP_SIZE = 400  # descriptors, on average
SAMPLE_A_GROUP, ROUNDS = 40, 4  # for placing the groups' centres
CHUNK = 4096
WHITENING, LEAST_VARIANCE = 0.6, 1e-3  # at 1, the rarest differences would count as much as any


class Neighbours:
    """Descriptors (n, length) of length 1, sorted into groups by k-means: an inverted file."""

    def __init__(self, descriptors: Array) -> None:
        variances, axes = np.linalg.eigh(descriptors.T @ descriptors / len(descriptors))
        self._whitening = axes * (variances + LEAST_VARIANCE) ** (-WHITENING / 2)
        descriptors = self._whitened(descriptors)
        count = max(1, len(descriptors) // GROUP_SIZE)
        sample = descriptors[:: GROUP_SIZE // SAMPLE_A_GROUP]
        centres = sample[:: max(1, len(sample) // count)][:count].copy()
        for _ in range(ROUNDS):
            np.add.at(centres, _nearest(sample, centres), sample)
            centres /= np.linalg.norm(centres, axis=1, keepdims=True) + 1e-6
        used, group_of = np.unique(_nearest(descriptors, centres), return_inverse=True)
        self._centres = centres[used]
        self._order = np.argsort(group_of, kind="stable")
        self._starts = np.searchsorted(group_of[self._order], np.arange(len(used) + 1))
        self._groups = [
            np.ascontiguousarray(descriptors[members].T)
            for members in np.split(self._order, self._starts[1:-1])
        ]

    def search(self, queries: Array, groups_tried: int) -> tuple[Array, Array, Array]:
        """The best match in each of a query's nearest groups: its query, number and likeness."""
        queries = self._whitened(queries)
        nearness, rows, tried = queries @ self._centres.T, np.arange(len(queries)), []
        for _ in range(min(groups_tried, len(self._groups))):
            tried.append(nearness.argmax(axis=1))
            nearness[rows, tried[-1]] = -np.inf
        groups = np.concatenate(tried)
        by_group = np.argsort(groups.astype(np.uint16), kind="stable")
        groups, asked = groups[by_group], by_group % len(queries)
        ends = np.searchsorted(groups, np.arange(len(self._groups) + 1)).tolist()
        asking, best = queries[asked], np.empty(len(asked), np.intp)
        likeness = np.empty(len(asked), np.float32)
        for members, start, end in zip(self._groups, ends, ends[1:], strict=False):
            if start < end:
                scores = asking[start:end] @ members
                best[start:end] = top = scores.argmax(axis=1)
                likeness[start:end] = scores[rows[: end - start], top]
        return asked, self._order[self._starts[groups] + best], likeness

    def _whitened(self, descriptors: Array) -> Array:
        """What nearly all descriptors have in common counts for less."""
        even = descriptors @ self._whitening
        return np.asarray(even / (np.linalg.norm(even, axis=1, keepdims=True) + 1e-6))


def _nearest(descriptors: Array, centres: Array) -> Array:
    chunks = (descriptors[start : start + CHUNK] for start in range(0, len(descriptors), CHUNK))
    return np.concatenate([(chunk @ centres.T).argmax(axis=1) for chunk in chunks])
