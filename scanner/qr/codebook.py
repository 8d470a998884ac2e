"""Step 5: recognise a known label in a grid that has too many errors to decode."""

from collections.abc import Iterable
from functools import cached_property

import cv2
import numpy as np
import segno

from scanner.pixels import Array
from scanner.qr.symbol import DATA_CELLS, MASKS

# Correlations over the 208 codeword bits. Two level-H symbols differ in at least 18 of their 26
# bytes, so even a perfect picture of a label one digit away scores only about 0.5.
LEAST_SCORE = 0.63
LEAST_LEAD = 0.2  # over the runner-up
SHORTLIST = 3  # nearest labels by whole bits, which are then scored with soft bits

DIGITS = 17  # of a Tableside label; they fill a level-H symbol exactly
CHECK_BYTES = 17


class Codebook:
    """The version-1, level-H symbols of some payloads. Those too long for one are left out."""

    def __init__(self, payloads: Iterable[str]) -> None:
        self.payloads = frozenset(payloads)

    @cached_property
    def _table(self) -> tuple[list[str], Array]:
        """Payloads and their unmasked codewords (n, 26), made when a match is first needed."""
        labels = sorted(p for p in self.payloads if _is_label(p))
        others = {p: _any_codeword(p) for p in sorted(self.payloads.difference(labels))}
        fitting = {payload: word for payload, word in others.items() if word is not None}
        return [*labels, *fitting], np.vstack([label_codewords(labels), *fitting.values()])

    def match(self, leans: Array) -> list[str | None]:
        """For each row of unmasked soft bits (n, 208), the one payload that it clearly is."""
        payloads, words = self._table
        if not payloads or not len(leans):
            return [None] * len(leans)
        hard = _padded(np.packbits(leans > 0, axis=1))
        count = min(SHORTLIST, len(payloads))
        _, nearest = cv2.batchDistance(
            hard, _padded(words), cv2.CV_32S, normType=cv2.NORM_HAMMING, K=count
        )
        signs = np.unpackbits(words[np.asarray(nearest, int)], axis=2).astype(np.float32) * 2 - 1
        lengths = np.sqrt(leans.shape[1] * np.einsum("nm,nm->n", leans, leans) + 1e-6)
        scores = np.einsum("nkm,nm->nk", signs, leans) / lengths[:, None]
        best = nearest[np.arange(len(leans)), scores.argmax(axis=1)]
        ranked = np.sort(np.column_stack([np.zeros((len(leans), 2)), scores]), axis=1)
        sure = (ranked[:, -1] >= LEAST_SCORE) & (ranked[:, -1] - ranked[:, -2] >= LEAST_LEAD)
        return [payloads[i] if ok else None for i, ok in zip(best, sure, strict=True)]


def _padded(words: Array) -> Array:
    """Rows of 32 bytes, which OpenCV compares a register at a time."""
    return cv2.copyMakeBorder(words, 0, 0, 0, 32 - words.shape[1], cv2.BORDER_CONSTANT)


def _is_label(payload: str) -> bool:
    return len(payload) == DIGITS and payload.isascii() and payload.isdigit()


def _any_codeword(payload: str) -> Array | None:
    try:
        code = segno.make_qr(payload, version=1, error="H", mask=0)
    except ValueError:
        return None
    return np.packbits(np.array(code.matrix, np.uint8).ravel()[DATA_CELLS] ^ MASKS[0])


def label_codewords(labels: list[str]) -> Array:
    """The codewords (n, 26) of 17-digit payloads. segno takes three seconds over 10,000."""
    digits = np.frombuffer("".join(labels).encode(), np.uint8).reshape(-1, DIGITS) - ord("0")
    threes = digits[:, :15].reshape(-1, 5, 3) @ np.array([100, 10, 1])
    zero = np.zeros(len(labels), int)
    numeric_mode, terminator = zero + 1, zero
    fields = [(numeric_mode, 4), (zero + DIGITS, 10), *((group, 10) for group in threes.T)]
    fields += [(digits[:, 15:] @ np.array([10, 1]), 7), (terminator, 1)]
    bits = np.hstack([value[:, None] >> np.arange(width)[::-1] & 1 for value, width in fields])
    data = np.packbits(bits, axis=1)

    # Reed-Solomon: the check bytes are the remainder of a long division by the generator.
    generator = np.ones(1, np.uint8)
    root = np.ones(1, np.uint8)
    for _ in range(CHECK_BYTES):
        generator = np.pad(generator, (0, 1)) ^ np.pad(_times(generator, root), (1, 0))
        root = _times(root, np.full(1, 2, np.uint8))
    multiples = _times(np.arange(256, dtype=np.uint8)[:, None], generator)
    work = np.pad(data, ((0, 0), (0, CHECK_BYTES)))
    for at in range(data.shape[1]):
        work[:, at : at + len(generator)] ^= multiples[work[:, at]]
    return np.hstack([data, work[:, -CHECK_BYTES:]])


def _times(a: Array, b: Array) -> Array:
    """Products of bytes in the QR standard's field, GF(256) modulo 0x11D."""
    total = np.zeros(np.broadcast_shapes(a.shape, b.shape), np.uint8)
    for bit in range(8):
        total ^= a * (b >> bit & 1)
        a = (a << 1) ^ (a >> 7) * np.uint8(0x1D)
    return total
