"""Which card lies at a place, if that can be told for sure.

Many cards share a frame and some share their text, so agreeing with an image is not enough: the
true card may have no image. A card is named only if no other card's image fits as well, and
either its art is there, or nothing that is in view differs from its image.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scanner.faces import geometry, pattern
from scanner.faces.align import Match, align
from scanner.faces.index import FaceIndex
from scanner.faces.pattern import COARSE, FINE, INNER, Picture
from scanner.pixels import Array, fill, grown

BATCH = 16  # places that are compared with every image in one product
CANDIDATES = 5
CLOSE = 0.7  # of the best image's merit: a rival that needs a closer look
LEAD = 0.03  # in correlation, over the same block of every other card
PAPER = 0.8  # of a card's brightest parts
SLEEVE = 1.09  # of a card's size
MANY_CARDS = 300  # with fewer, even a frame may be the only one of its kind
# In blocks. The benchmark's wrong candidates stay several blocks short of each of these.
ART_EVIDENCE, FEWEST_ART = 15, 4
WHOLE_COARSE, WHOLE_FINE, WHOLE_IN_VIEW = 14, 24, 70
CLEAN_AGREEING, CLEAN_INNER = 14, 7
CLEAN = 0.62  # of the correlation that the better blocks reach
WORD_MISMATCH = 0.32
FEWEST_WINS, WIN = 2, 0.25  # blocks that beat a rival's, and by how much

Cover = tuple[Array, Array]  # a card's corners, and the outline of what shows of it

# The sides below the cost are the same on every such card, and are the worst lined up.
_TELLING = INNER | (np.arange(pattern.BLOCKS) < 2 * pattern.COLUMNS)
_WORDS = np.pad(np.ones((FINE[1] - 10, FINE[0] - 44), bool), ((5,), (22,)))  # clear of the rim


@dataclass(frozen=True, eq=False)
class Candidate:
    """The image that fits a place best."""

    match: Match
    rivals: list[Match]  # other cards' images that come close
    has_art: bool  # enough of what only this card has


def candidates(index: FaceIndex, picture: Picture, matches: Sequence[Match]) -> list[Candidate]:
    found = []
    for start in range(0, len(matches), BATCH):
        batch = matches[start : start + BATCH]
        scores = index.scores([match.blocks for match in batch])
        found += [_best(index, picture, *pair) for pair in zip(batch, scores, strict=True)]
    return found


def _best(index: FaceIndex, picture: Picture, match: Match, scores: Array) -> Candidate:
    """`scores` is (BLOCKS, images), at the match's corners."""
    merits = pattern.merit(scores).sum(axis=0)
    close = [
        x for x in np.argsort(-merits)[:CANDIDATES].tolist() if merits[x] > CLOSE * merits.max()
    ]
    tried = [match, *(align(index, picture, x, match.corners) for x in close if x != match.image)]
    best = max(tried, key=lambda one: one.fine.quality) if len(tried) > 1 else match
    if best is not match:
        scores = index.scores([best.blocks])[0]
    is_other = index.card_numbers != index.card_numbers[best.image]
    lead = best.coarse.scores - scores.max(axis=1, initial=0, where=is_other)
    rivals = [one for one in tried if is_other[one.image]]
    return Candidate(best, rivals, _has_art(best, _inner_agreeing(best) & (lead > LEAD)))


def _inner_agreeing(match: Match) -> Array:
    return np.asarray(INNER & match.coarse.agrees & (match.fine.scores > 0.5))


def _has_art(match: Match, own: Array) -> bool:
    """`own` marks the blocks that fit this card best. Those of art count twice."""
    art = (own & ~_is_paper(match.index.faces[match.image]["fine"])).sum()
    trust = min(1, (1 + len(match.index.cards) / MANY_CARDS) / 2)
    against = (match.fine.differs & match.showing.ravel()).sum()
    return bool(art >= FEWEST_ART and trust * (own.sum() + art) - against >= ART_EVIDENCE)


def _is_paper(image: Array) -> Array:
    """For each block, whether it is mostly bright, as a box of text is."""
    blocks = pattern.in_blocks(image[::2, ::2]).reshape(pattern.BLOCKS, -1)
    upper_quartiles = np.sort(blocks, axis=1)[:, 3 * blocks.shape[1] // 4]
    return np.asarray(upper_quartiles > PAPER * upper_quartiles.max())


def is_sure(candidate: Candidate, covers: Sequence[Cover]) -> bool:
    """`covers` are the cards round it, which may hide a part of it."""
    match = candidate.match
    if not all(_beats(match, rival) for rival in candidate.rivals):
        return False
    if candidate.has_art:
        return True
    in_view = ~_covered(match, covers)
    return _is_whole(match, in_view) or _is_clean(match, in_view)


def _is_whole(match: Match, in_view: Array) -> bool:
    """Whether all of it is there, but for a token or a glint. Noise spoils the fine blocks most."""
    coarse, fine = match.coarse, match.fine
    if in_view.sum() < WHOLE_IN_VIEW or fine.agrees.sum() <= 2 * fine.differs.sum():
        return False
    return bool(
        (INNER & coarse.agrees).sum() - 2.5 * coarse.differs.sum() >= WHOLE_COARSE
        or (INNER & fine.agrees).sum() - fine.differs.sum() >= WHOLE_FINE
    )


def _is_clean(match: Match, in_view: Array) -> bool:
    """Whether every word that shows is the same. Some cards differ only in their titles."""
    fine = match.fine
    if fine.agrees.sum() < CLEAN_AGREEING or (fine.agrees & INNER).sum() < CLEAN_INNER:
        return False
    least = CLEAN * np.percentile(fine.scores[fine.agrees], 75)
    if (in_view & _TELLING & fine.is_busy & (fine.scores < least)).any():
        return False
    words = pattern.mismatch(*match.close_up[1:]) * _WORDS
    return bool(pattern.in_blocks(words)[in_view].max(initial=0) < WORD_MISMATCH)


def is_covered(match: Match, covers: Sequence[Cover]) -> bool:
    return bool((~_covered(match, covers)).sum() < WHOLE_IN_VIEW)


def _beats(match: Match, rival: Match) -> bool:
    gains = match.fine.scores - rival.fine.scores
    wins = (match.fine.agrees & (gains > WIN)).sum()
    losses = (rival.fine.agrees & (gains < -WIN)).sum()
    return bool(wins >= FEWEST_WINS + 2 * losses)


def _covered(match: Match, covers: Sequence[Cover]) -> Array:
    """For each block, whether another card lies over any of it."""
    mask = np.zeros(COARSE[::-1], np.uint8)
    to_card = np.linalg.inv(geometry.mapping(COARSE, match.corners))
    for corners, outline in covers:
        if corners is not match.corners and geometry.share_inside(outline, match.corners) > 0.1:
            sleeve = geometry.project(to_card, grown(corners, SLEEVE))
            theirs = fill(np.zeros_like(mask), sleeve)
            hidden = pattern.in_blocks(theirs).all(axis=(1, 2))
            if (hidden & match.fine.agrees).sum() <= 0.2 * hidden.sum():  # or it lies underneath
                mask |= theirs
    return np.asarray(pattern.in_blocks(mask).mean(axis=(1, 2)) > 0.1)
