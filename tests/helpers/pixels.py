"""Pictures and marking that the reader's tests share."""

from dataclasses import replace

import numpy as np
import segno

from benchmarks.cases import TABLE, at_scale, mark
from scanner import Reader


def small_table(px_per_module, setup=TABLE):
    """A quarter of the 1080p table, with room for eight cards."""
    return at_scale(replace(setup, size=(960, 540), fov_mm=540), px_per_module)


def drawn(payload, px_per_module=4, **options):
    """A perfect grey picture of one code, with a margin of four modules."""
    bits = np.array(segno.make_qr(payload, boost_error=False, **options).matrix, np.uint8)
    light = 255 - 255 * np.pad(bits, 4)
    return light.repeat(px_per_module, 0).repeat(px_per_module, 1)


def payloads_of(reads):
    return sorted(read.payload for read in reads)


def recall(scenes):
    """The share of labels that new readers find. Any wrong read fails the test."""
    right = shown = 0
    for scene in scenes:
        found, wrong = mark(Reader(scene.known).read(scene.frame), scene.truths)
        assert wrong == 0
        right, shown = right + found, shown + len(scene.truths)
    return right / shown
