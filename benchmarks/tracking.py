"""How soon the tracker reports a change, and whether it reports any that did not happen."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator

import cv2
import numpy as np

from benchmarks.cases import (
    FIRST_SEED,
    HARSH,
    KNOWN_LABELS,
    LABELS_IN_VIEW,
    PHOTOS,
    TABLE,
    at_scale,
    mark,
    payloads,
    twin,
)
from benchmarks.films import Projector, Still, bumped, lit
from benchmarks.report import print_table
from benchmarks.scenes import Setup, video
from scanner import Change, Tracker
from scanner.pixels import Array

PICTURES = {
    "Any label, 1.5": (at_scale(TABLE, 1.5), 0),
    "Known, 1.0": (at_scale(TABLE, 1.0), KNOWN_LABELS),
    "Known, harsh, 1.5": (at_scale(HARSH, 1.5), KNOWN_LABELS),
}
AVERAGED_FRAMES = (1, 2, 8, 32)


def _wait_ms(sightings: list[tuple[float, Change]], payload: str) -> float:
    times = (t for t, s in sightings if s.kind == "appeared" and s.payload == payload)
    return 1000 * next(times, math.inf)


def _session(setup: Setup, known: int, seed: int) -> dict[str, float]:
    """A card is put down, a hand passes, the light changes, the camera is knocked, and a swap."""
    labels = payloads(KNOWN_LABELS, seed)
    first, *rest = labels[:LABELS_IN_VIEW]
    other = twin(first, np.random.default_rng(seed))
    before, full, swapped = (Still([p, *rest], setup, seed) for p in ("", first, other))
    projector = Projector(Tracker([*labels, other] if known else ()))
    place, (width, height) = full.truths[0].centre, setup.size
    away = (place[0], height + 200)

    log = projector.play(before.frames(30), before.with_hand(away, place, 10))
    # The hand is gone in one frame, so that the wait is counted from a clear moment.
    put_down = projector.play(full.frames(30))
    log += put_down + projector.play(full.with_hand((0, height / 2), (width, height / 2), 30))
    log += projector.play(lit(full.frames(60), 0.5), full.frames(60))
    log += projector.play(bumped(full.frames(90), shaking=4))
    swap = projector.play(bumped(swapped.frames(90)))
    appeared = [s.payload for _, s in log + swap if s.kind == "appeared"]
    return {
        "put down": _wait_ms(put_down, first),
        "swap": _wait_ms(swap, other),
        "false": len(appeared) - len(set(appeared) & {first, other, *rest}),
    }


def _event_rows(seeds: int) -> Iterator[list[object]]:
    for name, (setup, known) in PICTURES.items():
        results = defaultdict(list)
        for seed in range(4 * FIRST_SEED, 4 * FIRST_SEED + seeds):
            for key, value in _session(setup, known, seed).items():
                results[key].append(value)
        waits = (f"{max(results[key]):.0f} ms" for key in ("put down", "swap"))
        yield [name, seeds, *waits, int(sum(results["false"]))]


def _averaging_rows(seeds: int) -> Iterator[list[object]]:
    for name, setup, scale in (("Normal", TABLE, 1.0), ("Harsh", HARSH, 1.5)):
        right = dict.fromkeys(AVERAGED_FRAMES, 0)
        wrong = 0
        for seed in range(5 * FIRST_SEED, 5 * FIRST_SEED + seeds):
            tracker = Tracker()
            shots = video(payloads(LABELS_IN_VIEW, seed), at_scale(setup, scale), seed)
            for count, (frame, truths) in enumerate(itertools.islice(shots, max(right)), 1):
                tracker.update(frame, count / 30)
                marks = mark(tracker.reads, truths)
                wrong += marks[1]
                if count in right:
                    right[count] += marks[0]
        shares = (f"{100 * n / seeds / LABELS_IN_VIEW:.0f}" for n in right.values())
        yield [name, scale, *shares, wrong]


def handheld_frames() -> Iterator[Array]:
    """The real hand-held video, at 30 frames a second."""
    capture = cv2.VideoCapture(str(PHOTOS / "handheld.mp4"))
    try:
        while (frame := capture.read()[1]) is not None:
            yield frame
    finally:
        capture.release()


def print_tracking(seeds: int) -> None:
    header = ["Picture", "Runs", "Longest wait, put down", "Longest wait, swap", "False appeared"]
    print_table("On rendered video", header, _event_rows(seeds))
    header = ["Picture", "Pixels a module", *(f"After frame {n}" for n in AVERAGED_FRAMES), "Wrong"]
    print_table("Percent of unknown labels read by averaging", header, _averaging_rows(seeds))
    if (PHOTOS / "handheld.mp4").exists():
        codes = {sighting.payload for _, sighting in Projector().play(handheld_frames())}
        print(f"\nThe real hand-held video gave {len(codes)} of its 8 codes.")
