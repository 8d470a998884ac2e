"""Measures face reading beside the baseline: `python -m benchmarks.faces [--quick] [PART ...]`."""

import itertools
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

import click
import numpy as np
import psutil

from benchmarks import face_cases, scenes
from benchmarks.face_cases import APART, CASES, Case, Scene, mark, printings, real_images, table
from benchmarks.faces_baseline import Baseline
from benchmarks.report import print_table
from scanner import Detection, FaceIndex, FaceReader
from scanner.pixels import Array

FIRST_SEED = 70_000  # the reader's constants were chosen on lower ones
PLOT = Path(__file__).resolve().parent.parent / "docs" / "images" / "faces.png"
CARD_WIDTHS_PX = (45, 55, 65, 75, 90, 112)
SHOWING = (0.25, 0.29, 0.33, 0.44, 0.55)

Read = Callable[[Array], list[Detection]]


def afresh(index: FaceIndex) -> Read:
    return lambda frame: FaceReader(index).read(frame)


@cache
def whole_index() -> FaceIndex:
    return FaceIndex(real_images())


@cache
def readers() -> dict[str, Read]:
    return {"Tableside": afresh(whole_index()), "Baseline": Baseline(real_images()).read}


def tally(tables: Iterable[Scene], reads: dict[str, Read]) -> dict[str, Counter[str]]:
    marks: dict[str, Counter[str]] = {name: Counter() for name in reads}
    for scene, (name, read) in ((scene, one) for scene in tables for one in reads.items()):
        reads_made = read(scene.frame)
        marks[name].update(counted := mark(reads_made, scene))
        if counted["wrong"] and name != "Baseline":
            named = {one.card for one in reads_made} - {None, *(card for card, _ in scene.truths)}
            print(f"Named, and not on the table: {named}", file=sys.stderr)
    return marks


def percent(marks: Counter[str]) -> float:
    return 100 * marks["right"] / marks["cards"]


def print_recall(seeds: int) -> None:
    fresh = itertools.count(FIRST_SEED)

    def rows() -> Iterator[list[object]]:
        for case in CASES:
            ours, theirs = tally(
                (table(case, next(fresh)) for _ in range(seeds)), readers()
            ).values()
            cells = [f"{percent(x):.1f} ({x['wrong']})" for x in (ours, theirs)]
            yield [case.name, case.target, ours["cards"], *cells]
        photos, cells = list(face_cases.real_photos()), []
        total = sum(len(cards) for _, cards in photos)
        for read in readers().values():
            pairs = [
                (Counter(x.card for x in read(photo) if x.card), Counter(cards))
                for photo, cards in photos
            ]
            right, wrong = (
                sum((a & b).total() for a, b in pairs),
                sum((a - b).total() for a, b in pairs),
            )
            cells.append(f"{100 * right / total:.1f} ({wrong})")
        yield ["**Real** photographs", "100", total, *cells]

    header = ["Case", "Target", "Cards", *readers()]
    print_table("Percent named, and wrong names in brackets", header, rows())


def print_wrong(seeds: int) -> None:
    """With no image of its own, a card can only be taken for its nearest twin or its reprint."""
    fresh, images = itertools.count(2 * FIRST_SEED), real_images()
    rng = np.random.default_rng(FIRST_SEED)

    def without_images(kept: int) -> Counter[str]:
        marks: Counter[str] = Counter()
        for _ in range(seeds):
            cards = rng.permutation(list(images)).tolist()
            read = afresh(FaceIndex({card: images[card] for card in cards[:kept]}))
            tables = (table(case, next(fresh), printings(cards[kept:])) for case in CASES[:6] * 2)
            marks.update(tally(tables, {"": read})[""])
        return marks

    def rows() -> Iterator[tuple[str, Counter[str]]]:
        for kept in (len(images) - 200, 200, 20):
            yield f"Cards with no image, while {kept:,} others have one", without_images(kept)
        first_printings = afresh(FaceIndex({card: paths[:1] for card, paths in images.items()}))
        reprints = [(card, path) for card, path in printings() if path != images[card][0]]
        tables = (table(case, next(fresh), reprints) for case in CASES[:6] * seeds)
        yield (
            "Reprints, with only the first printing's image",
            tally(tables, {"": first_printings})[""],
        )
        mats = (face_cases.empty_table(next(fresh)) for _ in range(10 * seeds))
        yield (
            f"{10 * seeds} playmats of card art, with facedown cards",
            tally(mats, {"": afresh(whole_index())})[""],
        )

    columns = ("cards", "right", "unknown", "phantom", "wrong")
    header = [
        "Case",
        "Cards",
        "Named",
        "Seen but not known",
        "Seen where no card is",
        "Wrong names",
    ]
    print_table("Wrong names", header, ([name, *(x[key] for key in columns)] for name, x in rows()))


def cpu_ms(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def print_speed(seeds: int) -> None:
    def row(case: Case) -> list[object]:
        reader, rng, runs = FaceReader(whole_index()), np.random.default_rng(0), []
        for seed in range(3 * FIRST_SEED, 3 * FIRST_SEED + 2 * seeds, 2):
            first, second = (
                table(case, seed + step).frame for step in ((0, 1) if seed % 4 else (1, 0))
            )
            still = [scenes._capture(second.astype(np.float32), case.setup, rng) for _ in range(30)]
            reader.reset()
            baseline = [cpu_ms(partial(readers()["Baseline"], frame)) for frame in (first, second)]
            ours = [cpu_ms(partial(reader.read, frame)) for frame in (first, second, *still)]
            runs.append(
                (
                    baseline[0],
                    ours[0] / baseline[0],
                    ours[1] / baseline[1],
                    statistics.mean(ours[2:]) / baseline[1],
                )
            )
        baseline_ms, *ratios = np.median(runs, axis=0)
        return [
            case.name,
            f"{baseline_ms:.0f}",
            f"{ratios[0]:.2f}",
            f"{ratios[1]:.2f}",
            f"{ratios[2]:.4f}",
        ]

    header = [
        "Case",
        "Baseline, ms",
        "First frame (0.7)",
        "New table (0.33)",
        "Still frame (0.005)",
    ]
    print_table("CPU, as a share of the baseline's", header, map(row, CASES[:6]))


def open_index(kept: Path) -> tuple[float, float]:
    """Seconds and megabytes."""
    images, process = real_images(), psutil.Process()
    start, before = time.perf_counter(), process.memory_info().rss
    index = FaceIndex(images, kept)
    seconds, added = time.perf_counter() - start, process.memory_info().rss - before
    assert index.cards
    return seconds, added / 1e6


def print_index() -> None:
    def rows(kept: Path) -> Iterator[list[object]]:
        for name in ("Built", "Opened again"):
            with ProcessPoolExecutor(1, get_context("spawn")) as new_process:
                seconds, megabytes = new_process.submit(open_index, kept).result()
            yield [name, f"{seconds:.1f}", f"{megabytes:.0f}", f"{kept.stat().st_size / 1e6:.0f}"]

    with tempfile.TemporaryDirectory() as folder:
        header = ["Index", "Seconds", "Memory added, MB", "On disk, MB"]
        print_table(f"{len(printings()):,} images", header, rows(Path(folder) / "index"))


def plot(seeds: int) -> None:
    from matplotlib.figure import Figure

    fresh, figure = itertools.count(4 * FIRST_SEED), Figure(figsize=(9, 3.8), layout="constrained")
    sizes = [(round(px * 1080 / 63), round(px * 1080 / 63 * 9 / 16)) for px in CARD_WIDTHS_PX]
    by_width = [replace(APART, setup=replace(APART.setup, size=size)) for size in sizes]
    by_cover = [
        replace(CASES[5], count=32, spread=replace(CASES[5].spread, showing=x)) for x in SHOWING
    ]
    panels = (
        ("40 cards apart", "A card's width (pixels)", CARD_WIDTHS_PX, by_width),
        ("32 cards in columns", "Of each card showing (%)", [100 * x for x in SHOWING], by_cover),
    )
    for axes, (title, label, xs, cases) in zip(
        figure.subplots(1, 2, sharey=True), panels, strict=True
    ):
        marks = [tally((table(x, next(fresh)) for _ in range(seeds)), readers()) for x in cases]
        for name, marker in zip(readers(), "os", strict=True):
            axes.plot(
                xs, [percent(x[name]) for x in marks], marker=marker, markersize=4, label=name
            )
        axes.set(title=f"{title}, rendered", xlabel=label, ylabel="Cards named (%)", ylim=(-3, 103))
        axes.grid(alpha=0.3)
        axes.legend(loc="lower right")
    figure.savefig(PLOT, dpi=110)
    print(f"\nThe plot is in {PLOT}.")


# Each part, and its seeds in a full run and in a quick one.
PARTS: dict[str, tuple[Callable[[int], None], int, int]] = {
    "recall": (print_recall, 20, 2),
    "wrong": (print_wrong, 6, 1),
    "speed": (print_speed, 5, 2),
    "index": (lambda _: print_index(), 1, 1),
    "plot": (plot, 4, 0),
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--quick", is_flag=True, help="Use few seeds, and leave the plot as it is.")
def main(parts: tuple[str, ...], quick: bool) -> None:
    """Print the face reader's figures as Markdown: all of them, or only the named parts."""
    if not real_images():
        raise click.ClickException(f"It needs the card images in {face_cases.SHARED}.")
    for name in parts or PARTS:
        measure, full, few = PARTS[name]
        if amount := few if quick else full:
            measure(amount)


if __name__ == "__main__":
    main()
