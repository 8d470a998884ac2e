"""Measures the reader beside other readers: `python -m benchmarks.reading [--quick] [PART ...]`."""

import os
import platform
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

import click
import cv2

from benchmarks import recall, speed, tracking

PLOT = Path(__file__).resolve().parent.parent / "docs" / "images" / "recall.png"

# Each part, and its seeds (minutes, for memory) in a full run and in a quick one.
PARTS: dict[str, tuple[Callable[[int], None], int, int]] = {
    "recall": (recall.print_recall, 20, 2),
    "plot": (lambda seeds: recall.plot_recall(seeds, PLOT), 5, 0),
    "wrong": (recall.print_wrong_reads, 90, 2),
    "speed": (speed.print_speed, 9, 2),
    "video": (tracking.print_tracking, 6, 1),
    "memory": (speed.print_memory, 60, 2),
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--quick", is_flag=True, help="Use few seeds, and leave the plot as it is.")
def main(parts: tuple[str, ...], quick: bool) -> None:
    """Print the reader's figures as Markdown: all of them, or only the named parts."""
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}, OpenCV {cv2.__version__}, "
        f"NumPy {version('numpy')}, zxing-cpp {version('zxing-cpp')}"
    )
    for name in parts or PARTS:
        measure, full, few = PARTS[name]
        if amount := few if quick else full:
            measure(amount)


if __name__ == "__main__":
    main()
