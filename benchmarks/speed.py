"""CPU time against the baseline, and memory. Time is the whole process's, so threads count."""

import itertools
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from statistics import median

import psutil

from benchmarks import cases
from benchmarks.cases import FIRST_SEED, KNOWN_LABELS, LABELS_IN_VIEW, TABLE, Scene, at_scale
from benchmarks.films import Projector, Still, bumped
from benchmarks.report import print_table
from benchmarks.rivals import baseline, readers
from benchmarks.scenes import Setup
from scanner import Reader, Tracker

SETUP = at_scale(TABLE, 1.6)
CLOSE_UP = Setup(size=(1280, 720), fov_mm=410, error="H", spin_deg=5)  # 2.5 pixels a module
LATER_FRAMES = 60  # enough to include one of the reader's periodic full searches
STILL_FRAMES = 300
REPEATS = 5
TARGETS = {
    "First frame, scale unknown": "3",
    "Later frames, read whole": "1",
    "`Tracker` on a still table, mean a frame": "0.05",
}


def cpu_ms(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def _read_times(scene: Scene, still: Still) -> tuple[float, float]:
    """A new reader's first frame, and the mean of its later ones."""
    reader = Reader(scene.known)
    first = cpu_ms(partial(reader.read, scene.frame))
    later = cpu_ms(lambda: [reader.read(frame) for frame in still.frames(LATER_FRAMES)])
    return first, later / LATER_FRAMES


def _table(setup: Setup, seed: int, known: int, count: int) -> tuple[Scene, Still]:
    labels = cases.payloads(known, seed)
    still = Still(labels[:count], setup, seed)
    return Scene(next(still.frames(1)), still.truths, labels), still


def _times(seed: int) -> dict[str, float]:
    scene, still = _table(SETUP, seed, KNOWN_LABELS, LABELS_IN_VIEW)
    times = {
        name: median(cpu_ms(partial(read, scene)) for _ in range(REPEATS))
        for name, read in readers().items()
        if name != "Tableside"
    }
    projector = Projector(Tracker(scene.known))
    tracked = cpu_ms(partial(projector.play, still.frames(STILL_FRAMES))) / STILL_FRAMES
    times |= zip(TARGETS, (*_read_times(scene, still), tracked), strict=True)
    hand = list(still.with_hand((0, 540), (1920, 540), 30))
    times["`Tracker` while a hand passes"] = cpu_ms(partial(projector.play, hand)) / len(hand)
    return times


def _speed_rows(seeds: int) -> Iterator[list[object]]:
    runs = [_times(6 * FIRST_SEED + seed) for seed in range(seeds)]
    for name in runs[0]:
        ratio = median(run[name] / run["Baseline"] for run in runs)
        ms = median(run[name] for run in runs)
        yield [name, f"{ms:.1f}", f"{ratio:.3f}", TARGETS.get(name, "")]


def _growth_rows() -> Iterator[list[object]]:
    """The cases take turns, so that a busy machine slows them all alike."""
    wide = replace(SETUP, size=(3840, 2160), fov_mm=2 * SETUP.fov_mm)
    weak = at_scale(TABLE, 1.0)
    setups = {
        "1080p, 45 labels": (SETUP, KNOWN_LABELS, LABELS_IN_VIEW),
        "4K, 45 labels": (wide, KNOWN_LABELS, LABELS_IN_VIEW),
        "4K, 180 labels": (wide, KNOWN_LABELS, 4 * LABELS_IN_VIEW),
        "1080p, 10,000 known": (SETUP, 10_000, LABELS_IN_VIEW),
        "1.0 pixels a module, 1,000 known": (weak, KNOWN_LABELS, LABELS_IN_VIEW),
        "1.0 pixels a module, 10,000 known": (weak, 10_000, LABELS_IN_VIEW),
        "720p close-up, 6 labels": (CLOSE_UP, KNOWN_LABELS, 6),
    }
    tables = {name: _table(setup, FIRST_SEED, *counts) for name, (setup, *counts) in setups.items()}
    runs = defaultdict(list)
    for _, (name, (scene, still)) in itertools.product(range(REPEATS), tables.items()):
        runs[name].append((*_read_times(scene, still), cpu_ms(partial(baseline, scene))))
    for name, times in runs.items():
        yield [name, *(f"{median(column):.0f}" for column in zip(*times, strict=True))]


def print_speed(seeds: int) -> None:
    cases_header = ["Case", "CPU ms", "Times the baseline", "Target"]
    print_table("Speed at 1.6 pixels a module", cases_header, _speed_rows(seeds))
    header = ["Case", "First frame", "Later frames", "Baseline"]
    print_table("Growth, in CPU ms", header, _growth_rows())


def _memory_rows(minutes: int) -> Iterator[list[object]]:
    """Each minute: a hand passes, all 45 labels are swapped, and the camera is knocked."""
    stills = [Still(cases.payloads(LABELS_IN_VIEW, n), SETUP, FIRST_SEED) for n in range(3)]
    projector = Projector()
    for minute, still in zip(range(1, minutes + 1), itertools.cycle(stills), strict=False):
        hand = still.with_hand((0, 540), (1920, 540), 15)
        projector.play(still.frames(1780), hand, bumped(still.frames(5), shaking=2))
        if minute in (1, minutes) or minute % 15 == 0:
            yield [minute, f"{psutil.Process().memory_info().rss / 2**20:.0f}"]


def print_memory(minutes: int) -> None:
    title = "Memory of a tracker at 30 frames a second, with the rendered frames"
    print_table(title, ["Minutes of video", "Resident MiB"], _memory_rows(minutes))
