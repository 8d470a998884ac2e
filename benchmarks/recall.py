"""How many labels are read, and whether any is read wrongly."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from benchmarks import cases
from benchmarks.cases import FIRST_SEED, HARSH, KNOWN_LABELS, TABLE, Scene, at_scale, mark
from benchmarks.report import print_table
from benchmarks.rivals import readers, tableside
from benchmarks.scenes import Setup

CURVE_SCALES = (0.8, 0.9, 1.0, 1.1, 1.2, 1.35, 1.5, 1.8, 2.0, 2.5, 3.0)
TILTED = replace(TABLE, tilt_deg=40)
TILTED_LABELS = 30  # as many cards as fit in that view
# Where labels are barely readable, which is where a wrong one could slip through.
RISKY = (
    ("Normal", TABLE, 0.8),
    ("Normal", TABLE, 1.0),
    ("Normal", TABLE, 1.5),
    ("Harsh", HARSH, 1.2),
    ("Harsh", HARSH, 1.5),
)


@dataclass
class Tally:
    """Labels shown, and the right and wrong reads of each reader."""

    labels: int = 0
    right: Counter[str] = field(default_factory=Counter)
    wrong: Counter[str] = field(default_factory=Counter)

    def percent(self, name: str) -> float:
        return 100 * self.right[name] / self.labels

    def cell(self, name: str) -> str:
        wrong = f" ({self.wrong[name]} wrong)" if self.wrong[name] else ""
        return f"{self.percent(name):.1f}{wrong}"


def _tally(scenes: Iterable[Scene], names: Iterable[str]) -> Tally:
    tally, chosen = Tally(), {name: readers()[name] for name in names}
    for scene in scenes:
        tally.labels += len(scene.truths)
        for name, read in chosen.items():
            right, wrong = mark(read(scene), scene.truths)
            tally.right[name] += right
            tally.wrong[name] += wrong
    return tally


def _cases(seeds: int) -> Iterator[tuple[str, object, str, Iterable[Scene]]]:
    """Each case's name, pixels a module, target and scenes. No two cases share a seed."""
    fresh = itertools.count(FIRST_SEED)

    def tables(setup: Setup, scale: float, **options: int) -> Iterator[Scene]:
        return (cases.table(at_scale(setup, scale), next(fresh), **options) for _ in range(seeds))

    yield "Any label", 1.5, "99", tables(TABLE, 1.5)
    yield "Any label", 1.2, "80", tables(TABLE, 1.2)
    yield "Any label, unsharp mask of 0.8", 1.5, "97", map(cases.sharpened, tables(TABLE, 1.5))
    yield "Any label, harsh", 2.0, "95", tables(HARSH, 2.0)
    yield "Known labels", 1.0, "97", tables(TABLE, 1.0, known=KNOWN_LABELS)
    yield "Known labels, harsh", 1.5, "90", tables(HARSH, 1.5, known=KNOWN_LABELS)
    yield "Any label, level L", 1.5, "", tables(replace(TABLE, error="L"), 1.5)
    yield "Any label, barrel distortion", 1.5, "", map(cases.distorted, tables(TABLE, 1.5))
    yield "Any label, mirrored", 1.5, "", map(cases.mirrored, tables(TABLE, 1.5))
    for scale in (1.5, 2.0, 2.5):
        yield "Any label, 40° tilt", scale, "", tables(TILTED, scale, count=TILTED_LABELS)
    photos = list(cases.photographs())
    if not photos:
        print(f"(No real photographs: {cases.PHOTOS} is absent.)")
        return
    for scale, target in ((1.5, "97"), (1.2, ""), (1.0, "")):
        small = [cases.shrunk(p, scale, next(fresh)) for p in photos for _ in range(1 + seeds // 5)]
        yield "**Real** photographs, shrunk", scale, target, small
    yield "**Real** photographs as they are", "5 to 8", "100", photos


def print_recall(seeds: int) -> None:
    names = list(readers())

    def row(case: str, scale: object, target: str, scenes: Iterable[Scene]) -> list[object]:
        tally = _tally(scenes, names)
        return [case, scale, target, tally.labels, *map(tally.cell, names)]

    header = ["Case", "Pixels a module", "Target", "Labels", *names]
    print_table("Percent read", header, itertools.starmap(row, _cases(seeds)))


def print_wrong_reads(seeds: int) -> None:
    fresh = itertools.count(2 * FIRST_SEED)

    def row(name: str, setup: Setup, scale: float) -> list[object]:
        scenes = (cases.among_twins(at_scale(setup, scale), next(fresh)) for _ in range(seeds))
        tally = _tally(scenes, ["Tableside"])
        return [name, scale, tally.labels, tally.right.total(), tally.wrong.total()]

    header = ["Picture", "Pixels a module", "Labels", "Right", "Wrong"]
    print_table("Among foreign labels and near twins", header, itertools.starmap(row, RISKY))


def plot_recall(seeds: int, path: Path) -> None:
    from matplotlib.figure import Figure

    curves: dict[str, list[float]] = {"Tableside, known labels": []}
    for scale in CURVE_SCALES:
        setup = at_scale(TABLE, scale)
        scenes = [cases.table(setup, 3 * FIRST_SEED + n, KNOWN_LABELS) for n in range(seeds)]
        tally = _tally((replace(scene, known=()) for scene in scenes), readers())
        right = sum(mark(tableside(scene), scene.truths)[0] for scene in scenes)
        curves["Tableside, known labels"].append(100 * right / tally.labels)
        for name in readers():
            curves.setdefault(name, []).append(tally.percent(name))
    rows = ([name, *(f"{value:.0f}" for value in curve)] for name, curve in curves.items())
    print_table("Percent read by pixels a module", ["Reader", *map(str, CURVE_SCALES)], rows)

    figure = Figure(figsize=(8, 4.4), layout="constrained")
    axes = figure.subplots()
    for (name, curve), marker in zip(curves.items(), "osD^vx", strict=False):
        axes.plot(CURVE_SCALES, curve, marker=marker, markersize=4, label=name)
    axes.set(xlabel="Pixels a module", ylabel="Labels read (%)")
    axes.set_title("45 labels in a rendered 1080p frame")
    axes.grid(alpha=0.3)
    axes.legend(loc="center right")
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110)
    print(f"\nThe plot is in {path}.")
