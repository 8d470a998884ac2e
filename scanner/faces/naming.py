"""Which card a match shows, if that can be told for sure."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scanner.faces.align import AGREES, Match, align
from scanner.faces.index import FaceIndex
from scanner.faces.pattern import Picture
from scanner.pixels import Array

BATCH = 24


@dataclass(frozen=True)
class Ranked:
    match: Match
    rivals: list[int]
    lead: Array


def rank(index: FaceIndex, picture: Picture, matches: Sequence[Match]) -> list[Ranked]:
    ranked = []
    for match, scores in zip(matches, _scores(index, matches), strict=True):
        totals = np.maximum(scores - 0.4, 0).sum(axis=0)
        best = int(totals.argmax())
        if best != match.image:
            again = align(index, picture, best, match.corners)
            if again.quality > match.quality:
                match = again
                scores = _scores(index, [match])[0]
                totals = np.maximum(scores - 0.4, 0).sum(axis=0)
        own = index.card_numbers == index.card_numbers[match.image]
        scores[:, own], totals[own] = 0, -1
        rivals = [int(x) for x in np.argsort(-totals)[:4] if not own[x]]
        ranked.append(Ranked(match, rivals, match.scores - scores.max(axis=1)))
    return ranked


def _scores(index: FaceIndex, matches: Sequence[Match]) -> list[Array]:
    scores = []
    for start in range(0, len(matches), BATCH):
        seen = np.stack([match.blocks for match in matches[start : start + BATCH]], axis=1)
        scores += list((seen @ index.blocks.swapaxes(1, 2)).swapaxes(0, 1))
    return scores


def name(ranked: Ranked) -> bool:
    match = ranked.match
    distinct = ((match.scores > AGREES) & (ranked.lead > 0.15)).sum()
    return bool(distinct >= 6 and match.agreeing >= 0.6 * match.showing.sum())
