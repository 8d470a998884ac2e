"""The textbook way to find known pictures in a frame, to measure the face reader against.

RootSIFT on the whole frame, a FLANN forest of each image's strongest features, Lowe's ratio test,
and repeated affine RANSAC for each image.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import cv2
import numpy as np

from scanner import Detection
from scanner.capture.pictures import load_picture
from scanner.faces.geometry import corners_of
from scanner.pixels import Array, to_grey

SIZE, FEATURES, CONTRAST = (150, 210), 200, 0.02
KD_FOREST, TREES, CHECKS = 1, 2, 48
RATIO, INLIERS = 0.8, 6


def _root_sift(grey: Array, most: int = 0) -> tuple[Array, Array]:
    sift = cv2.SIFT.create(most, contrastThreshold=CONTRAST)
    points, descriptors = sift.detectAndCompute(grey, None)
    places = np.array([point.pt for point in points], np.float32)
    return places, np.sqrt(descriptors / (descriptors.sum(axis=1, keepdims=True) + 1e-7))


class Baseline:
    def __init__(self, images: Mapping[str, Sequence[Path]]) -> None:
        self._cards = [card for card, paths in images.items() for _ in paths]
        greys = (load_picture(path, grey=True) for paths in images.values() for path in paths)
        small = (cv2.resize(grey, SIZE, interpolation=cv2.INTER_AREA) for grey in greys)
        places, descriptors = zip(*(_root_sift(one, FEATURES) for one in small), strict=True)
        self._image_of = np.repeat(np.arange(len(places)), [len(x) for x in places])
        self._places, self._descriptors = np.concatenate(places), np.concatenate(descriptors)
        self._forest = cv2.flann.Index(self._descriptors, {"algorithm": KD_FOREST, "trees": TREES})

    def read(self, frame: Array) -> list[Detection]:
        places, descriptors = _root_sift(to_grey(frame))
        nearest: Array
        nearest, squares = self._forest.knnSearch(descriptors, 2, params={"checks": CHECKS})
        good = squares[:, 0] < RATIO**2 * squares[:, 1]
        places, nearest = places[good], nearest[good, 0].astype(int)
        reads = []
        for image in np.flatnonzero(np.bincount(self._image_of[nearest]) >= INLIERS):
            own = self._image_of[nearest] == image
            on_card, in_frame = self._places[nearest[own]], places[own]
            while len(on_card) >= INLIERS:
                fit, fits = cv2.estimateAffinePartial2D(on_card, in_frame)
                if fit is None or fits.sum() < INLIERS:
                    break
                corners = corners_of(SIZE) @ fit[:, :2].T + fit[:, 2]
                reads.append(Detection(None, corners, self._cards[image]))
                on_card, in_frame = on_card[fits.ravel() == 0], in_frame[fits.ravel() == 0]
        return reads
