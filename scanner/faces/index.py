"""Every known card's images, in the forms that a search needs."""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path

import numpy as np

from scanner.faces.neighbours import Neighbours
from scanner.faces.pattern import BLOCKS, COARSE, Blocks
from scanner.faces.prepared import prepare_all
from scanner.faces.threads import on_one_core
from scanner.pixels import Array

Images = Mapping[str, Sequence[str | PathLike[str]]]


class FaceIndex:
    """`images` holds each card's image files. It never changes, so threads may share it.

    `cache` is a file that keeps the work done on each image, and names no card. `progress` is told
    how many images are done out of how many, and may raise to stop the work. `problems` says why
    any file was left out.
    """

    def __init__(
        self,
        images: Images,
        cache: Path | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> None:
        files = [(card, Path(path)) for card, paths in images.items() for path in paths]
        with on_one_core():
            faces, self.problems = prepare_all([path for _, path in files], cache, progress)
            usable = [(card, faces[path]) for card, path in files if path in faces]
            self.cards = [card for card, _ in usable]  # by image, as are the rest
            self.card_numbers = np.unique(self.cards, return_inverse=True)[1]
            self.faces = [face for _, face in usable]
            if usable:
                self._gather_blocks()
                self._gather_features()

    def blocks_of(self, image: int) -> Blocks:
        return Blocks(self._details[:, :, image], self._strengths[image])

    def scores(self, seen: Sequence[Blocks]) -> Array:
        """Each block's correlation with every image's: (len(seen), BLOCKS, images)."""
        details = np.stack([blocks.details for blocks in seen], axis=1)
        return np.asarray(details @ self._details).swapaxes(0, 1)

    def _gather_blocks(self) -> None:
        details = np.empty((BLOCKS, len(self.faces), COARSE[0] * COARSE[1] // BLOCKS), np.float32)
        self._strengths = []
        for image, face in enumerate(self.faces):
            blocks = Blocks.of(face["coarse"])
            details[:, image] = blocks.details
            self._strengths.append(blocks.strengths)
        self._details = details.swapaxes(1, 2)

    def _gather_features(self) -> None:
        def joined(field: str) -> Array:
            return np.concatenate([face[field][: face["count"]] for face in self.faces])

        counts = [face["count"] for face in self.faces]
        self.image_of = np.repeat(np.arange(len(counts)), counts)  # by feature, as are the rest
        self.places, self.directions = joined("places"), joined("directions")
        self.neighbours = Neighbours(joined("descriptors").astype(np.float32))
