"""Takes located symbols to payloads, spending more on each only while it stays unread."""

from collections.abc import Sequence

import cv2
import numpy as np

from scanner.detection import Read
from scanner.pixels import Array
from scanner.qr.align import align, refit
from scanner.qr.arrays import product
from scanner.qr.codebook import Codebook
from scanner.qr.deblur import deblur
from scanner.qr.libraries import read_grid, read_zbar, read_zxing
from scanner.qr.pyramid import Pyramid, corners_of, lattice, px_per_module
from scanner.qr.symbol import DATA_CELLS, FORMAT_CELLS, FORMATS, LEVELS, MASK_COUNT, MASKS

ROUNDS = (3, 8, 12, 12, 12)  # turns of deblurring in each round; a refit comes between rounds
BATCH = 64  # symbols at a time, so that their patches stay in the processor's cache
# How well the 30 format bits must correlate with a format. Levels L and M have too few check
# bytes to refuse every grid of noise, so their format must be beyond doubt.
LEAST_FORMAT_FIT = {"L": 0.75, "M": 0.55, "Q": 0.3, "H": 0.3}
MATCHED_FORMATS = 2  # the likeliest masks and mirrorings that are tried against known labels

CROP_PX_PER_MODULE = 4
CROP_PLACES = lattice(np.arange(-13.5, 13.6, 1 / CROP_PX_PER_MODULE))
LEAST_CROP_SCALE = 2.0  # pixels a module; below it the libraries never beat deblurring
MOST_CROPS = 12

_FORMAT_SIGNS = (2 * FORMATS.T.astype(np.float32) - 1) / len(FORMAT_CELLS)
_MASK_SIGNS = 1 - 2 * MASKS.astype(np.float32)
_LEVEL_H = slice(LEVELS.index("H") * MASK_COUNT, (LEVELS.index("H") + 1) * MASK_COUNT)


def decode(pyramid: Pyramid, warps: Array, books: Sequence[Codebook]) -> tuple[list[Read], Array]:
    """The reads among the symbols at warps (n, 3, 3), and the indices of those left unread."""
    reads: list[Read] = []
    unread: list[int] = []
    for start in range(0, len(warps), BATCH):
        fits = align(pyramid, warps[start : start + BATCH])
        waiting = start + np.arange(len(fits))
        grids = np.empty(0)
        for number, turns in enumerate(ROUNDS):
            if number:
                fits = refit(pyramid, fits, grids)
            grids = deblur(fits, turns)
            payloads = _payloads(grids, books if number else ())
            placed = zip(payloads, corners_of(fits.warps), strict=True)
            reads += [Read(payload, corners) for payload, corners in placed if payload is not None]
            failed = np.array([payload is None for payload in payloads])
            fits, grids, waiting = fits[failed], grids[failed], waiting[failed]
            if not len(fits):
                break
        unread += waiting.tolist()
    return reads, np.array(unread, int)


def _payloads(grids: Array, books: Sequence[Codebook]) -> list[str | None]:
    """Decode grids (n, 21, 21), or else recognise them. A mirrored symbol's grid is transposed."""
    leans = np.stack([grids, grids.swapaxes(1, 2)], axis=1).reshape(len(grids), 2, -1) * 2 - 1
    format_bits = leans[..., FORMAT_CELLS].reshape(-1, len(FORMAT_CELLS))
    format_fits = product(format_bits, _FORMAT_SIGNS).reshape(len(grids), 2, -1)
    payloads = [_correct(*symbol) for symbol in zip(leans, format_fits, strict=True)]
    for book in books:
        failed = [index for index, payload in enumerate(payloads) if payload is None]
        if failed and book.payloads:
            matches = book.match(_unmasked(leans[failed], format_fits[failed]))
            for index, match in zip(np.repeat(failed, MATCHED_FORMATS), matches, strict=True):
                if match is not None:
                    payloads[index] = match
    return payloads


def _correct(leans: Array, format_fits: Array) -> str | None:
    """Hand one symbol, as (2, 441) both ways round, to the library with its likeliest format."""
    mirrored, number = divmod(int(format_fits.argmax()), len(FORMATS))
    if format_fits[mirrored, number] < LEAST_FORMAT_FIT[LEVELS[number // MASK_COUNT]]:
        return None
    dark = leans[mirrored] > 0
    dark[FORMAT_CELLS] = FORMATS[number]
    return read_grid(dark.tobytes())


def _unmasked(leans: Array, format_fits: Array) -> Array:
    """Soft codeword bits (n * MATCHED_FORMATS, 208) under each symbol's likeliest H formats."""
    ranks = np.argsort(-format_fits[..., _LEVEL_H].reshape(len(leans), -1), axis=1)
    mirrored, masks = np.divmod(ranks[:, :MATCHED_FORMATS], MASK_COUNT)
    bits = leans[np.arange(len(leans))[:, None], mirrored][..., DATA_CELLS]
    return (bits * _MASK_SIGNS[masks]).reshape(-1, len(DATA_CELLS))


def decode_crops(pyramid: Pyramid, warps: Array) -> tuple[list[Read], Array]:
    """A last try by both libraries on straightened, sharpened crops; returns as `decode` does.

    Their local thresholds cope with a hard shadow or a bent card, which the fits don't model.
    """
    tried = np.flatnonzero(px_per_module(warps) >= LEAST_CROP_SCALE)[:MOST_CROPS]
    unread = np.ones(len(warps), bool)
    reads = []
    for index, samples in zip(tried, pyramid.sample(warps[tried], CROP_PLACES), strict=True):
        soft = samples.astype(np.uint8).reshape(round(len(samples) ** 0.5), -1)
        crop = cv2.addWeighted(soft, 2, cv2.GaussianBlur(soft, (0, 0), CROP_PX_PER_MODULE), -1, 0)
        payloads = [read.payload for read in read_zxing(crop)] or read_zbar(crop)
        if payloads:
            reads.append(Read(payloads[0], corners_of(warps[[index]])[0]))
            unread[index] = False
    return reads, np.flatnonzero(unread)
