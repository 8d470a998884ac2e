"""Tables of real cards with no labels, and the marking of what a reader makes of them."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from benchmarks import face_scenes
from benchmarks.face_scenes import Spread
from benchmarks.scenes import Setup, _art
from scanner import Detection
from scanner.capture.pictures import load_picture
from scanner.faces import geometry
from scanner.pixels import Array, centre

SHARED = Path(__file__).resolve().parents[2] / "shared"
SAME_PLACE = 0.22  # card widths between centres; cards in a column are 0.46 apart at the least
TABLE = Setup(fov_mm=1080)
ART, ICE_ART = np.s_[48:200, 22:278], np.s_[232:392, 50:282]  # in an image of 300 x 419
# Model-labelled. The table's other cards have no image.
REAL_PHOTOS = {
    "faces-akamatsu_mem_chip.jpg": ["akamatsu_mem_chip"],
    "faces-interns.jpg": ["interns"],
    "faces-table.png": [
        "aeneas_informant",
        "creative_commission",
        "pinhole_threading",
        "telework_contract",
    ],
}


@dataclass(frozen=True)
class Case:
    name: str
    target: str  # percent named
    count: int
    setup: Setup
    spread: Spread = field(default_factory=Spread)
    are_promos: bool = False


APART = Case("40 cards apart, across 1080 mm", "99.5", 40, TABLE)
CASES = (
    APART,
    Case("The same at 720p", "99", 40, replace(TABLE, size=(1280, 720))),
    Case("30 with tokens, and 10 facedown", "99", 30, TABLE, Spread(tokens=2, backs=10)),
    Case("Harsh light", "98", 40, replace(TABLE, blur_px=0.9, noise=6, glare=0.6, jpeg=60)),
    Case("50 in columns, 55% showing", "98", 50, Setup(fov_mm=800), Spread(showing=0.55)),
    Case("50 in columns, a third showing", "90", 50, Setup(fov_mm=700), Spread(showing=0.33)),
    Case("20 at 35° of tilt", "", 20, Setup(fov_mm=800, tilt_deg=35)),
    Case("40 promos", "", 40, TABLE, are_promos=True),
)


@dataclass(frozen=True)
class Scene:
    frame: Array
    truths: list[tuple[str, Array]]  # each faceup card, and its corners


@cache
def real_images() -> dict[str, list[Path]]:
    """Each card's printings."""
    sets = (SHARED / "cards/netrunner/v2/printings").glob("*.json")
    card_of = {x["id"]: x["card_id"] for file in sets for x in json.loads(file.read_bytes())}
    images: dict[str, list[Path]] = {}
    for path in sorted((SHARED / "cards/netrunner-images").glob("*.jpg")):
        images.setdefault(card_of.get(path.stem, path.stem), []).append(path)
    return images


def printings(cards: Sequence[str] | None = None) -> list[tuple[str, Path]]:
    images = real_images()
    return [(card, path) for card in (images if cards is None else cards) for path in images[card]]


def art_of(card: str, path: Path) -> Array:
    facts = json.loads((SHARED / f"cards/netrunner/v2/cards/{card}.json").read_bytes())
    return load_picture(path)[ICE_ART if facts["card_type_id"] == "ice" else ART]


def promo(art: Array, rng: np.random.Generator) -> Array:
    """The art, larger and elsewhere, on a card of another design."""
    card = _art(rng, 300, 419, 12)
    zoom = rng.uniform(1.0, 1.3)
    art = cv2.resize(art, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
    spare = max(0, art.shape[1] - 288) // 2
    art = art[:, spare : spare + 288]
    top, left = int(rng.integers(8, 50)), (300 - art.shape[1]) // 2
    card[top : top + art.shape[0], left : left + art.shape[1]] = art
    card[285:400, 18:282] = 225
    for y in range(305, 395, 18):
        words = "".join(rng.choice(list("etaoinshrdlu   "), 28))
        cv2.putText(card[:, :276], words, (26, y), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (30, 30, 30))
    return card


def table(case: Case, seed: int, among: Sequence[tuple[str, Path]] | None = None) -> Scene:
    """Some cards come twice or three times. Every other seed has a playmat of a card's art."""
    rng, every = np.random.default_rng(seed), printings()
    among = among or every
    titles = rng.choice(len(among), 3 * case.count // 4, replace=len(among) < case.count)
    chosen = [among[x] for x in [*titles, *rng.choice(titles, case.count - len(titles))]]
    images = [promo(art_of(*x), rng) if case.are_promos else load_picture(x[1]) for x in chosen]
    mat = art_of(*every[rng.integers(len(every))]) if seed % 2 else None
    frame, faces = face_scenes.render(images, case.setup, replace(case.spread, mat=mat), seed)
    return Scene(frame, [(chosen[face.index][0], face.corners) for face in faces])


def empty_table(seed: int) -> Scene:
    """Ten facedown cards on a playmat of a card's art."""
    rng, every = np.random.default_rng(seed), printings()
    spread = Spread(backs=10, tokens=1, mat=art_of(*every[rng.integers(len(every))]))
    return Scene(face_scenes.render([], TABLE, spread, seed)[0], [])


def real_photos() -> Iterator[tuple[Array, list[str]]]:
    for name, cards in REAL_PHOTOS.items():
        yield load_picture(SHARED / "photos" / name), cards


def mark(reads: Sequence[Detection], scene: Scene) -> Counter[str]:
    """Cards "right" or "unknown", and reads "wrong" or "phantom", as a copy's second read is.

    A right name with its outline well off the card is "misplaced", and is not counted as right.
    """
    marks, left = Counter(cards=len(scene.truths)), list(scene.truths)
    for read in sorted(reads, key=lambda read: read.card is None):
        there = [
            number
            for number, (card, corners) in enumerate(left)
            if read.card in (card, None)
            and np.hypot(*(centre(read.corners) - centre(corners)))
            < SAME_PLACE * geometry.width(corners)
        ]
        if there:
            del left[there[0]]
            marks["right" if read.card else "unknown"] += 1
        elif read.card and any(
            card == read.card and geometry.overlap(read.corners, corners) > 0.25
            for card, corners in left
        ):
            marks["misplaced"] += 1
        else:
            marks["wrong" if read.card else "phantom"] += 1
    return marks
