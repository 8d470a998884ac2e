"""Reads the cards in a frame by their faces."""

import numpy as np

from scanner.detection import Detection
from scanner.faces import geometry
from scanner.faces.align import Match, align
from scanner.faces.features import CARD_PX, find_features
from scanner.faces.index import FaceIndex, Images
from scanner.faces.naming import name, rank
from scanner.faces.pattern import Picture
from scanner.faces.poses import Votes
from scanner.faces.threads import on_one_core
from scanner.motion import Motion
from scanner.pixels import Array, to_grey


class FaceReader:
    def __init__(self, images: Images | FaceIndex) -> None:
        self.index = images if isinstance(images, FaceIndex) else FaceIndex(images)
        self.reset()

    def reset(self) -> None:
        self._motion: Motion | None = None
        self._shape: tuple[int, ...] = ()
        self._reads: list[Detection] = []

    def read(self, frame: Array, seconds: float = 0) -> list[Detection]:
        grey = to_grey(frame)
        if self._motion is None or grey.shape != self._shape:
            self._motion, self._shape, self._reads = Motion(*grey.shape), grey.shape, []
        if self._motion.changed(grey).any() and self.index.cards:
            with on_one_core():
                widths = [geometry.width(x.corners) for x in self._reads if x.card]
                reads = self._search(grey, [float(np.median(widths))]) if widths else []
                if not any(x.card for x in reads):
                    reads = self._search(grey, list(np.geomspace(min(grey.shape), 70, 12)))
                self._reads = reads
        return list(self._reads)

    def _search(self, grey: Array, widths: list[float]) -> list[Detection]:
        picture = Picture(grey)
        matches: list[Match] = []
        for width in widths:
            zoom = CARD_PX / width
            features = find_features(picture.shrunk(zoom))
            if not len(features.places):
                continue
            votes = Votes(self.index, features)
            for match in matches:
                votes.explain(match.outline * zoom)
            for pose in votes.poses():
                match = align(self.index, picture, pose.image, pose.corners / zoom)
                if (
                    match.agreeing >= 12
                    and geometry.share_inside(match.corners, geometry.corners_of(picture.size))
                    > 0.7
                ):
                    matches.append(match)
                    votes.explain(match.outline * zoom)
        kept: list[Detection] = []
        for one in sorted(rank(self.index, picture, matches), key=lambda x: -x.match.quality):
            corners = one.match.corners
            card = self.index.cards[one.match.image] if name(one) else None
            if all(
                geometry.share_inside(corners, x.corners) < (0.85 if card else 0.3) for x in kept
            ):
                kept.append(Detection(None, corners, card))
        return kept
