"""The layout of a version-1 QR symbol (ISO/IEC 18004). In a grid, 1 is a dark module.

Places on a symbol are (u, v) in modules from its middle, with u to the right and v down.
"""

import numpy as np

from scanner.pixels import Array

MODULES = 21
FINDER_SPACING = 14  # modules between the centres of neighbouring finder patterns
CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * MODULES / 2
LEVELS = "MLHQ"  # error-correction levels, in the order of their two format bits
MASK_COUNT = 8


def _fixed_patterns() -> tuple[Array, Array]:
    """Which modules are the same in every symbol, and which of those are dark."""
    fixed, dark = np.zeros((2, MODULES, MODULES), bool)
    rows, columns = np.indices(fixed.shape)
    fixed[6, :] = fixed[:, 6] = True
    dark[6, ::2] = dark[::2, 6] = True
    for row, column in ((3, 3), (3, 17), (17, 3)):
        ring = np.maximum(abs(rows - row), abs(columns - column))
        fixed |= ring <= 4
        dark[ring <= 4] = np.isin(ring[ring <= 4], (0, 1, 3))
    fixed[13, 8] = dark[13, 8] = True
    return fixed, dark


def _format_cells() -> Array:
    """Flat indices (30,) of both copies of the format word, lowest bit first."""
    first = [(row, 8) for row in (0, 1, 2, 3, 4, 5, 7, 8)] + [(8, c) for c in (7, 5, 4, 3, 2, 1, 0)]
    second = [(8, c) for c in range(20, 12, -1)] + [(row, 8) for row in range(14, 21)]
    return np.array([row * MODULES + column for row, column in first + second])


def _format_word(number: int) -> list[int]:
    """The 15 bits, lowest first, that stand for 8 * level + mask."""
    check = number
    for _ in range(10):
        check = (check << 1) ^ ((check >> 9) * 0x537)
    word = (number << 10 | check) ^ 0x5412
    return [word >> bit & 1 for bit in range(15)]


def _data_cells() -> Array:
    """Flat indices (208,) of the codeword bits, in the order that they are laid."""
    cells = []
    for turn, right in enumerate((20, 18, 16, 14, 12, 10, 8, 5, 3, 1)):
        rows = range(MODULES) if turn % 2 else reversed(range(MODULES))
        cells += [row * MODULES + column for row in rows for column in (right, right - 1)]
    return np.array([cell for cell in cells if not FIXED.flat[cell] and cell not in FORMAT_CELLS])


def _masks() -> Array:
    """The eight mask patterns over the codeword bits, (8, 208)."""
    i, j = np.divmod(DATA_CELLS, MODULES)
    rules = [i + j, i, j % 3 > 0, (i + j) % 3 > 0, i // 2 + j // 3]
    rules += [i * j % 2 + i * j % 3 > 0, i * j + i * j % 3, i + j + i * j % 3]
    return np.asarray(np.array(rules) % 2 == 0, np.uint8)


FIXED, FIXED_DARK = _fixed_patterns()
UNREAD = np.where(FIXED, FIXED_DARK, 0.5).astype(np.float32)  # the average of all symbols
FORMAT_CELLS = _format_cells()
FORMATS = np.array([_format_word(n) * 2 for n in range(len(LEVELS) * MASK_COUNT)], np.uint8)
DATA_CELLS = _data_cells()
MASKS = _masks()
