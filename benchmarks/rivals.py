"""The readers that are compared, each as a function from a scene to its reads."""

from collections.abc import Callable

import cv2
import numpy as np

from benchmarks.cases import Scene
from scanner import Read, Reader
from scanner.pixels import to_grey
from scanner.qr.libraries import read_zxing


def tableside(scene: Scene) -> list[Read]:
    """A new reader, which has not been told the scale."""
    return Reader(scene.known).read(scene.frame)


def zxing(scene: Scene) -> list[Read]:
    return read_zxing(to_grey(scene.frame))


def baseline(scene: Scene) -> list[Read]:
    """zxing-cpp, looking only for QR codes, on a 2x enlargement."""
    large = cv2.resize(to_grey(scene.frame), None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
    return [Read(read.payload, (read.corners - 0.5) / 2) for read in read_zxing(large)]


def opencv(scene: Scene) -> list[Read]:
    found, texts, corners, _ = cv2.QRCodeDetector().detectAndDecodeMulti(to_grey(scene.frame))
    return [Read(text, corners[i]) for i, text in enumerate(texts) if text] if found else []


def zbar(scene: Scene) -> list[Read]:
    from pyzbar import pyzbar

    reads = []
    for code in pyzbar.decode(to_grey(scene.frame), symbols=[pyzbar.ZBarSymbol.QRCODE]):
        x, y, width, height = code.rect
        box = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
        reads.append(Read(code.data.decode(errors="replace"), np.array(box, float)))
    return reads


def readers() -> dict[str, Callable[[Scene], list[Read]]]:
    """All of them by name, leaving out pyzbar where the system has no libzbar."""
    others = {"Baseline": baseline, "zxing-cpp": zxing, "OpenCV": opencv}
    try:
        import pyzbar.pyzbar  # noqa: F401
    except (ImportError, OSError):
        return {"Tableside": tableside, **others}
    return {"Tableside": tableside, **others, "pyzbar": zbar}
