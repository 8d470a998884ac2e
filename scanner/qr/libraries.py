"""The two decoding libraries, behind one shape of call."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
import zxingcpp

from scanner.detection import Read
from scanner.pixels import Array
from scanner.qr.symbol import MODULES

QR_ONLY: Any = zxingcpp.BarcodeFormat.QRCode  # the declared type differs between releases


def read_zxing(grey: Array) -> list[Read]:
    """Every QR code that zxing-cpp finds in the picture."""
    found = zxingcpp.read_barcodes(grey, formats=QR_ONLY, text_mode=zxingcpp.TextMode.Plain)
    return [Read(code.text, _corners(code.position)) for code in found]


@lru_cache(maxsize=512)  # a well-lit label gives the very same grid frame after frame
def read_grid(dark: bytes) -> str | None:
    """The payload of a clean grid of 21 x 21 booleans, if its errors can be corrected."""
    picture = np.full((MODULES + 4, MODULES + 4), 255, np.uint8)
    picture[2:-2, 2:-2][np.frombuffer(dark, bool).reshape(MODULES, MODULES)] = 0
    found = zxingcpp.read_barcodes(
        picture,
        formats=QR_ONLY,
        try_rotate=False,
        try_downscale=False,
        text_mode=zxingcpp.TextMode.Plain,
        binarizer=zxingcpp.Binarizer.FixedThreshold,
        is_pure=True,
    )
    # zxing-cpp 2.3 reports a failure here as an invalid result with no text.
    return found[0].text if found and found[0].valid else None


def _corners(position: Any) -> Array:
    points = position.top_left, position.top_right, position.bottom_right, position.bottom_left
    # zxing-cpp counts from a pixel's corner, and we count from its centre.
    return np.array([(point.x - 0.5, point.y - 0.5) for point in points])


@cache
def _pyzbar() -> Any:
    """The pyzbar module, or None where the system has no libzbar."""
    try:
        from pyzbar import pyzbar
    except (ImportError, OSError):
        return None
    return pyzbar


def read_zbar(grey: Array) -> list[str]:
    """The payloads that pyzbar finds. It gives no ordered corners, so it is used on crops."""
    pyzbar = _pyzbar()
    if pyzbar is None:
        return []
    found = pyzbar.decode(grey, symbols=[pyzbar.ZBarSymbol.QRCODE])
    # zbar guesses at the encoding of other bytes, and a wrong guess would be a wrong read.
    return [code.data.decode() for code in found if code.data.isascii()]
