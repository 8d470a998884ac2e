"""Tells someone who is setting up a camera what to change, in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from scanner.detection import Detection
from scanner.pixels import Array, Box, side, to_grey
from scanner.qr.quality import Symbols, edge_blur_px, measure_symbols, reflections
from scanner.qr.search import overlapping
from scanner.qr.symbol import MODULES

MESSAGES = {
    "too-dark": "The picture is too dark: turn on more light, and check that the lens is clear.",
    "too-bright": "The picture is washed out: dim the light or turn down the camera's exposure.",
    "too-small": "Labels are too small: lower the camera or print them at 25 mm.",
    "cards-too-small": "Cards are too small to be sure of their faces: lower the camera.",
    "out-of-focus": "The picture is out of focus: refocus the camera, or wipe its lens.",
    "glare": "There is glare here: move the lamp, or tilt the camera a little.",
    "unreadable": "A label here can't be read: check that it is flat, clean and not covered.",
    "no-labels": (
        "No labels or known cards are in view: put a card face up under the camera. "
        "If one is there already, it is too small: lower the camera."
    ),
}

LEAST_SCALE = 1.35  # pixels a module; leaves a margin for a lens that is worse than measured
LEAST_CARD_PX = 70  # of width, for a card with no label
MOST_BLUR_MODULES = 0.6  # blur is a fault when it exceeds both of these
MOST_BLUR_PX = 1.0
MOST_EDGE_BLUR_PX = 1.5  # where there is no label to measure
DARK_GREY = 60  # of label paper, or else of the picture's brightest parts
BRIGHT_GREY = 225  # of the picture's darkest parts
MOST_WASH = 0.65  # ink's grey level over paper's
WASH_OVER_USUAL = 0.15  # blur pales every label alike, but glare only some
MOST_REGIONS = 3  # for each kind of advice


@dataclass(frozen=True)
class Advice:
    """One thing to change. `region` is in pixels, or None for all of the picture."""

    code: str
    message: str
    region: Box | None = None


@dataclass(frozen=True)
class Assessment:
    """The median scale of the labels in view, if any, and advice with the most pressing first."""

    pixels_per_module: float | None
    advice: list[Advice]


def assess(frame: Array, found: Sequence[Detection]) -> Assessment:
    """Measure a frame, given what was read in it. A good picture gets no advice.

    This costs several whole-frame reads, so call it about once a second and not for every frame.
    """
    grey, reads = to_grey(frame), [one for one in found if one.payload is not None]
    symbols = measure_symbols(grey, reads)
    if symbols is not None:
        return Assessment(float(np.median(symbols.scales)), _on_symbols(grey, symbols, reads))
    if reads:  # of another kind, or very close; their size is taken as a label's would be
        scale = float(np.median([side(read.corners) for read in reads])) / MODULES
        return Assessment(scale, _here("glare", reflections(grey)))
    advice = _on_no_symbols(grey)
    if widths := [one.card_width for one in found if one.card]:
        advice = [one for one in advice if one.code != "no-labels"]
        advice += [_advice("cards-too-small")] if np.median(widths) < LEAST_CARD_PX else []
    return Assessment(None, advice)


def _on_symbols(grey: Array, symbols: Symbols, reads: Sequence[Detection]) -> list[Advice]:
    blurred = np.median(symbols.blurs) > MOST_BLUR_MODULES
    faults = {
        "too-dark": np.median(symbols.paper) < DARK_GREY,
        "too-small": np.median(symbols.scales) < LEAST_SCALE,
        "out-of-focus": blurred and np.median(symbols.blurs * symbols.scales) > MOST_BLUR_PX,
    }
    advice = [_advice(code) for code, present in faults.items() if present]
    unread = ~overlapping(list(symbols.corners), [read.corners for read in reads])
    usual = np.median(symbols.washes) + WASH_OVER_USUAL if blurred else 0
    washed = symbols.washes > max(MOST_WASH, usual)
    glare = _here("glare", reflections(grey) + _boxes(symbols.corners[washed]))
    if advice:  # which explains any labels that are unread
        return advice + glare
    return glare + _here("unreadable", _boxes(symbols.corners[unread & ~washed]))


def _on_no_symbols(grey: Array) -> list[Advice]:
    darkest, brightest = np.percentile(grey[::2, ::2], (0.5, 99.5))
    if brightest < DARK_GREY:
        return [_advice("too-dark")]
    if darkest > BRIGHT_GREY:
        return [_advice("too-bright"), _advice("no-labels")]
    blurred = (edge_blur_px(grey) or 0) > MOST_EDGE_BLUR_PX
    causes = [_advice("out-of-focus")] if blurred else []
    return [*causes, *_here("glare", reflections(grey)), _advice("no-labels")]


def _advice(code: str, region: Box | None = None) -> Advice:
    return Advice(code, MESSAGES[code], region)


def _here(code: str, regions: list[Box]) -> list[Advice]:
    return [_advice(code, region) for region in regions[:MOST_REGIONS]]


def _boxes(outlines: Array) -> list[Box]:
    boxes = (cv2.boundingRect(np.maximum(corners, 0).astype(np.float32)) for corners in outlines)
    return [(x, y, width, height) for x, y, width, height in boxes]
