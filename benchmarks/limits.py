"""Files over each limit, under a cap on memory and time.

python -m benchmarks.limits

The caps need a POSIX system.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from benchmarks.running import COMMAND

CAP_MB, CAP_CPU_S = 1024, 30
DEEP = 200_000
GAME = {"type": "table", "format": "netrunner-game"}


def _zip(name: str, megabytes: int) -> bytes:
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open(name, "w") as file,
    ):
        for _ in range(megabytes):
            file.write(b" " * 2**20)
    return packed.getvalue()


def _tar_of_many(count: int) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for number in range(count):
            archive.addfile(tarfile.TarInfo(f"../../v2/cards/{number}.json"))
    return packed.getvalue()


def _picture(side: int) -> bytes:
    saved = io.BytesIO()
    Image.new("1", (side, side)).save(saved, "PNG")
    return saved.getvalue()


def oversized() -> Iterator[tuple[str, str, bytes]]:
    """A description, the command with {} for the file, and the file."""
    check, cards = "deck check {} --format netrunner", "cards import netrunner {}"
    yield "A 40 MB list", check, b"1 Velvet Rope\n" * 3_000_000
    yield "A 30 MB list", check, b"1 Velvet Rope\n" * 2_100_000
    yield (
        "A list of 300,000 unknown titles",
        check,
        b"".join(b"1 Card %d\n" % n for n in range(300_000)),
    )
    yield "One 30 MB line", check, b"(" * 30_000_000
    yield "A 30 MB CSV row", check, b"count,name\n" + b"1," * 15_000_000
    yield "A billion copies", check, b"1000000000 Velvet Rope"
    yield "Deep JSON", check, b'{"cards":' + b"[" * DEEP + b"]" * DEEP + b"}"
    yield "Deep XML", check, b"<deck>" + b"<a>" * DEEP + b"</a>" * DEEP + b"</deck>"
    yield "30 MB of XML", check, b"<deck>" + b"<a>" * 4_000_000 + b"</a>" * 4_000_000 + b"</deck>"
    yield (
        "XML entities",
        check,
        b'<?xml version="1.0"?><!DOCTYPE d [<!ENTITY a "aa">]><deck>&a;</deck>',
    )
    yield "A workbook of 300 MB", check, _zip("xl/workbook.xml", 300)
    yield "An archive of 1.2 GB", cards, _zip("v2/cards/a.json", 1200)
    yield "An archive of 100,000 escaping files", cards, _tar_of_many(100_000)
    yield "A 144-megapixel picture", "scan {} --json", _picture(12_000)
    yield "A 900-megapixel picture", "scan {} --json", _picture(30_000)
    yield "A deep record", "replay {}", b"[" * DEEP
    yield (
        "A 30 MB record",
        "replay {}",
        json.dumps(GAME).encode() + b'\n{"type":"end_turn"}' * 1_500_000,
    )
    players = [{"id": n, "name": f"P{n}"} for n in range(200_000)]
    yield "200,000 players", "standings {}", json.dumps({"players": players, "rounds": []}).encode()


def _set_caps() -> None:
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (CAP_MB * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (CAP_CPU_S,) * 2)


def refusals(folder: Path) -> bool:
    passed = True
    for description, command, content in oversized():
        path = folder / ("input.png" if "scan" in command else "input")
        path.write_bytes(content)
        arguments = [*COMMAND, *(word.format(path) for word in command.split())]
        began = os.times().children_user
        result = subprocess.run(arguments, capture_output=True, text=True, preexec_fn=_set_caps)
        clear = result.returncode == 2 and "Traceback" not in result.stderr
        said = result.stderr.replace(str(path), "FILE").strip().split("\n")[-1][:90]
        seconds = os.times().children_user - began
        print(f"{'ok' if clear else 'FAILED':7}{seconds:5.1f} s  {description}: {said}")
        passed &= clear
    return passed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TABLESIDE_HOME"] = scratch
        sys.exit(not refusals(Path(scratch)))
