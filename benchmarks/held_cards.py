"""What is made of a phone's picture that should name no card, and which reason is given.

python -m benchmarks.held_cards [PICTURES]
"""

import random
import sys
from collections import Counter
from dataclasses import dataclass, field

import cv2

from benchmarks.face_cases import art_of, printings, real_images
from benchmarks.hand_scenes import Hold, shown
from benchmarks.report import print_table
from scanner import FaceIndex
from scanner.capture.pictures import load_picture
from web.scanning.detectors import Expected
from web.scanning.shown import ADVICE, NOT_AIMED, NOT_ALONE, read_with

LEFT_OUT = 200  # cards whose images are not known
REASONS = {text: name for name, text in ADVICE.items()} | {NOT_AIMED: "far", NOT_ALONE: "others"}


@dataclass(frozen=True)
class Case:
    name: str
    hold: Hold = field(default_factory=Hold)
    has_image: bool = True
    has_card: bool = True
    behind: int = 0


CASES = (
    Case("A card, with two others faceup behind it", behind=2),
    Case("A card with no image", has_image=False),
    Case("The same, with a known card faceup behind it", has_image=False, behind=1),
    Case("No card", has_card=False),
    Case("A hundredth of the light", Hold(light=(0.003, 0.02))),
    Case("Blurred by 7 to 14 pixels", Hold(blur_px=(7, 14))),
    Case("Glare ten times as bright", Hold(glare=(5, 10))),
    Case("A card 35 to 65 pixels wide", Hold(width=(0.05, 0.09))),
)


def outcome(index: FaceIndex, case: Case, strangers: list[str], rng: random.Random) -> str:
    known = printings(sorted(set(index.cards)))
    card, file = rng.choice(known if case.has_image else printings(strangers))
    behind = [load_picture(path) for _, path in rng.sample(known, case.behind)]
    face, mat = load_picture(file) if case.has_card else None, art_of(*rng.choice(known))
    frame = shown(face, rng.getrandbits(32), case.hold, mat, behind)
    jpeg = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
    seen, why = read_with(index, jpeg, Expected(), [])
    if why or len(seen) > 1:
        return REASONS.get(why, "several")
    return "right" if case.has_card and seen[0].card == card else "WRONG"


def main(pictures: int) -> None:
    rng = random.Random(1)
    strangers = rng.sample(sorted(real_images()), LEFT_OUT)
    index = FaceIndex({card: x for card, x in real_images().items() if card not in strangers})

    def row(case: Case) -> tuple[str, int, int, str]:
        tally = Counter(outcome(index, case, strangers, rng) for _ in range(pictures))
        right, wrong = tally.pop("right", 0), tally.pop("WRONG", 0)
        return case.name, right, wrong, ", ".join(f"{n} {x}" for x, n in tally.most_common())

    print_table(f"Of {pictures} pictures", ["Case", "Right", "Wrong", "Refused"], map(row, CASES))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
