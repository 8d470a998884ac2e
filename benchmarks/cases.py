"""The pictures that the reader is measured on, and how its reads are marked."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from benchmarks.scenes import Setup, Truth, render
from scanner import Detection
from scanner.capture.pictures import load_picture
from scanner.pixels import Array, centre, side
from scanner.qr.libraries import read_zxing

PHOTOS = Path(__file__).resolve().parents[2] / "shared" / "photos"
LABELS_IN_VIEW = 45
KNOWN_LABELS = 1000
TWINS_A_LABEL = 2
FIRST_SEED = 10_000  # the reader's constants were chosen on seeds below this
TABLE = Setup(fov_mm=1080, error="H")
HARSH = replace(TABLE, blur_px=0.9, noise=6, glare=0.6, jpeg=60, motion_px=1.5)


@dataclass(frozen=True)
class Scene:
    """A frame, the labels in it, and the payloads that the reader is told to expect."""

    frame: Array
    truths: Sequence[Truth]
    known: Sequence[str] = ()


def payloads(count: int, seed: int) -> list[str]:
    """Random 17-digit payloads."""
    return [str(n) for n in np.random.default_rng([seed, 2]).integers(10**16, 10**17, count)]


def twin(payload: str, rng: np.random.Generator) -> str:
    """The payload with one digit changed."""
    at = int(rng.integers(len(payload)))
    return f"{payload[:at]}{(int(payload[at]) + rng.integers(1, 10)) % 10}{payload[at + 1 :]}"


def at_scale(setup: Setup, px_per_module: float) -> Setup:
    """The same view, with labels printed at the size that gives this many pixels a module."""
    return replace(setup, label_mm=setup.label_mm * px_per_module / setup.px_per_module())


def table(setup: Setup, seed: int, known: int = 0, count: int = LABELS_IN_VIEW) -> Scene:
    """A rendered table. With `known`, that many payloads are expected, those in view included."""
    labels = payloads(max(known, count), seed)
    return Scene(*render(labels[:count], setup, seed), labels[:known])


def among_twins(setup: Setup, seed: int, count: int = LABELS_IN_VIEW) -> Scene:
    """A table where every other label is foreign, and each has known twins one digit away."""
    scene = table(setup, seed, KNOWN_LABELS, count)
    rng = np.random.default_rng([seed, 3])
    shown = [truth.payload for truth in scene.truths]
    twins = [twin(payload, rng) for payload in shown for _ in range(TWINS_A_LABEL)]
    return replace(scene, known=[*shown[::2], *twins, *scene.known[count:]][:KNOWN_LABELS])


def sharpened(scene: Scene, amount: float = 0.8, sigma_px: float = 1.2) -> Scene:
    """After an unsharp mask, as most webcams apply."""
    soft = cv2.GaussianBlur(scene.frame, (0, 0), sigma_px)
    return replace(scene, frame=cv2.addWeighted(scene.frame, 1 + amount, soft, -amount, 0))


def mirrored(scene: Scene) -> Scene:
    """Flipped left to right, as a video-call camera shows it."""
    last = scene.frame.shape[1] - 1
    moved = _move(scene.truths, lambda points: points * [-1, 1] + np.array([last, 0]))
    return Scene(cv2.flip(scene.frame, 1), moved, scene.known)


def distorted(scene: Scene, k1: float = -0.15) -> Scene:
    """Through a wide lens with barrel distortion."""
    height, width = scene.frame.shape[:2]
    middle, focal = np.array([width - 1, height - 1]) / 2, 0.71 * width

    def bend(points: Array) -> Array:
        return np.asarray(1 + k1 * (((points - middle) / focal) ** 2).sum(-1, keepdims=True))

    source = seen = np.indices((width, height)).T.astype(float)
    for _ in range(8):  # the lens formula has no closed inverse
        source = middle + (seen - middle) / bend(source)
    x, y = source.astype(np.float32).transpose(2, 0, 1)
    moved = _move(scene.truths, lambda points: middle + (points - middle) * bend(points))
    return Scene(cv2.remap(scene.frame, x, y, cv2.INTER_CUBIC), moved, scene.known)


def _move(truths: Sequence[Truth], mapping: Callable[[Array], Array]) -> list[Truth]:
    return [_truth(truth.payload, mapping(truth.corners)) for truth in truths]


def _truth(payload: str, corners: Array) -> Truth:
    x, y = centre(corners).tolist()
    return Truth(payload, (x, y), corners)


def photographs() -> Iterator[Scene]:
    """The real photographs. Their truth is zxing-cpp 3's reading; 2.3 misses a code or two."""
    for path in sorted(PHOTOS.glob("lots-*.jpg")):
        frame = load_picture(path)
        grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
        reads = read_zxing(grey)
        if len(reads) != 60:
            raise RuntimeError(f"{path.name}: {len(reads)} of 60 codes read; use zxing-cpp 3")
        yield Scene(frame, [_truth(read.payload, read.corners) for read in reads])


def shrunk(scene: Scene, px_per_module: float, seed: int) -> Scene:
    """A photograph as a webcam would see it: median code at this scale, blur, noise and JPEG."""
    zoom = px_per_module * 21 / float(np.median([side(t.corners) for t in scene.truths]))
    small = cv2.resize(scene.frame, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    soft = cv2.GaussianBlur(small.astype(np.float32), (0, 0), 0.6)
    noisy = soft + np.random.default_rng(seed).normal(0.5, 3, (*soft.shape[:2], 1))
    quality = [cv2.IMWRITE_JPEG_QUALITY, 80]
    packed = cv2.imencode(".jpg", np.clip(noisy, 0, 255).astype(np.uint8), quality)[1]
    frame = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return Scene(frame, _move(scene.truths, lambda points: (points + 0.5) * zoom - 0.5))


def mark(reads: Sequence[Detection], truths: Sequence[Truth]) -> tuple[int, int]:
    """Counts of right and wrong reads. A wrong place, or a second read of a label, is wrong."""
    unread = list(truths)
    for read in reads:
        for index, truth in enumerate(unread):
            gap = np.hypot(*(centre(read.corners) - truth.centre))
            if truth.payload == read.payload and gap < side(truth.corners) / 2:
                del unread[index]
                break
    right = len(truths) - len(unread)
    return right, len(reads) - right
