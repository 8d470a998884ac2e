"""What a camera sees, with an outline round each label or card that it has found."""

from collections.abc import Sequence

import cv2
import numpy as np

from scanner import Detection
from scanner.capture.frames import Frame
from scanner.capture.pictures import encode_jpeg
from scanner.pixels import resized
from scanner.qr.advice import Advice

WIDTH_PX = 960
BLANK, READ, TROUBLE = (32, 26, 18), (140, 225, 70), (70, 170, 255)  # BGR


def preview_jpeg(
    frame: Frame, reads: Sequence[Detection], with_picture: bool, advice: Sequence[Advice] = ()
) -> bytes:
    """Without the picture, no pixel of the frame is used: a blurred card can be recognised."""
    scale = WIDTH_PX / frame.shape[1]
    height = max(1, round(frame.shape[0] * scale))
    outlines = [np.rint(read.corners * scale).astype(np.int32) for read in reads]
    if with_picture:
        picture = resized(frame, (WIDTH_PX, height))
        shaded = picture.copy()  # an outline alone is lost among card art
        for outline in outlines:
            cv2.fillConvexPoly(shaded, outline, READ)
        picture = cv2.addWeighted(picture, 0.3, shaded, 0.7, 0)
        cv2.polylines(picture, outlines, True, BLANK, 7, cv2.LINE_AA)
    else:
        picture = np.full((height, WIDTH_PX, 3), BLANK, np.uint8)
    cv2.polylines(picture, outlines, True, READ, 3, cv2.LINE_AA)
    for region in filter(None, (item.region for item in advice)):
        x, y, width, height = (round(length * scale) for length in region)
        cv2.rectangle(picture, (x, y), (x + width, y + height), TROUBLE, 3)
        for top, bottom in ((y, y + height), (y + height, y)):  # so that colour isn't the only sign
            cv2.line(picture, (x, top), (x + width, bottom), TROUBLE, 2, cv2.LINE_AA)
    return encode_jpeg(picture, 80)
