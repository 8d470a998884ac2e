"""A card's place in a picture. Corners are (4, 2), clockwise from the card's top left."""

import cv2
import numpy as np

from scanner.pixels import ASPECT, Array, checked, resized

IMAGE_SIZE = (300, 419)


def corners_of(size: tuple[int, int]) -> Array:
    """The outer corners of an image of this width and height, whose pixels' centres are whole."""
    width, height = size
    return np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) - 0.5


def mapping(size: tuple[int, int], corners: Array) -> Array:
    """The homography from an upright card of this size to its corners in a picture."""
    return cv2.getPerspectiveTransform(corners_of(size), corners.astype(np.float32))


def project(homography: Array, points: Array) -> Array:
    return np.asarray(cv2.perspectiveTransform(points[None].astype(np.float32), homography)[0])


def area(corners: Array) -> float:
    return float(cv2.contourArea(corners.astype(np.float32)))


def width(corners: Array) -> float:
    """The width in pixels of a card with the same area that faces the camera."""
    return float(np.sqrt(area(corners) / ASPECT))


def share_inside(corners: Array, outline: Array) -> float:
    """How much of one convex outline lies within another, from 0 to 1."""
    common = cv2.intersectConvexConvex(corners.astype(np.float32), outline.astype(np.float32))[0]
    return float(common) / max(area(corners), 1)


def overlap(these: Array, those: Array) -> float:
    """How much of the smaller of two convex outlines lies within the other."""
    return max(share_inside(these, those), share_inside(those, these))


def is_card_shaped(corners: Array) -> bool:
    """Whether a card could look like this, from up to about 58 degrees off straight above."""
    edges = corners[[1, 2, 3, 0]] - corners
    lengths = np.hypot(*edges.T)
    if not lengths.min() > 1:
        return False
    following = edges[[1, 2, 3, 0]]
    turns = edges[:, 0] * following[:, 1] - edges[:, 1] * following[:, 0]
    sines = turns / lengths / lengths[[1, 2, 3, 0]]
    top, right, bottom, left = lengths.tolist()
    stretch = (right + left) / (top + bottom) / ASPECT
    taper = max(top / bottom, bottom / top, left / right, right / left)
    return bool(sines.min() > 0.68 and 0.52 < stretch < 1.9 and taper < 1.6)


def warp(picture: Array, corners: Array, size: tuple[int, int]) -> Array:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    to_picture = mapping(size, corners)
    return cv2.warpPerspective(
        picture, to_picture, size, flags=flags, borderMode=cv2.BORDER_REPLICATE
    )


def cut_out(frame: Array, corners: Array) -> Array:
    """The card at these corners, upright and 300 x 419 like a card's image."""
    times = max(1, round(width(corners) / IMAGE_SIZE[0]))  # so that no pixel is skipped
    large = warp(checked(frame), corners, (IMAGE_SIZE[0] * times, IMAGE_SIZE[1] * times))
    return resized(large, IMAGE_SIZE)
