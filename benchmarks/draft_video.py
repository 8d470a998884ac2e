"""A whole eight-player draft, from cube lists through printed labels and a video to the server.

python -m benchmarks.draft_video CARD_DATA CUBE_LIST...

A sixth of the picks are not filmed, but typed by title into the dashboard's form as their turn
comes. The video plays at its own pace, so this takes about a quarter of an hour.
"""

import csv
import io
import json
import os
import random
import subprocess
import sys
import tempfile
import time
import urllib.parse
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from assistant.table.records import read_record
from benchmarks.running import api, serving, tableside
from scanner.capture.pictures import load_picture
from web.demo.lens import Lens
from web.draft import players

RASTER_DPI, MARGIN_MM = 200, 1.3
SEATS, TYPED = 8, 1 / 6
PATIENCE_SECONDS = 60  # with no new pick, the video is taken to be over


def codes_in_pdf(pdf: Path) -> list[dict[str, tuple[float, float]]]:
    """Each page's codes with their centres in mm, as poppler draws them and ZBar reads them."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["pdftoppm", "-r", str(RASTER_DPI), "-gray", pdf, f"{folder}/p"], check=True)
        return [dict(_codes_on_page(page)) for page in sorted(Path(folder).iterdir())]


def _codes_on_page(path: Path) -> Iterator[tuple[str, tuple[float, float]]]:
    """One at a time, because ZBar gives up on a crowded picture."""
    from pyzbar import pyzbar  # needs libzbar, which the rest of this file doesn't

    page, px_a_mm = load_picture(path)[..., 0], RASTER_DPI / 25.4
    margin = round(MARGIN_MM * px_a_mm)
    # Closing gaps narrower than a code's margin turns each code into one blot.
    ink = (page < 128).astype(np.uint8)
    blots = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((margin, margin), np.uint8))
    for x, y, width, height, _ in cv2.connectedComponentsWithStats(blots)[2].tolist():
        if 15 < width / px_a_mm < 30 and 15 < height / px_a_mm < 30:
            crop = page[y - margin : y + height + margin, x - margin : x + width + margin]
            for code in pyzbar.decode(crop, [pyzbar.ZBarSymbol.QRCODE]):
                yield code.data.decode(), ((x + width / 2) / px_a_mm, (y + height / 2) / px_a_mm)


def write_video(path: Path, showings: Sequence[players.Showing], titles: Mapping[str, str]) -> None:
    lens = Lens()
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), players.FPS, lens.size)
    for frame in players.film(iter(showings), titles, lens):
        writer.write(frame)
    writer.release()


def label_cubes(folder: Path, cubes: Sequence[str]) -> list[dict[str, str]]:
    rows = []
    for cube in map(Path, cubes):
        pdf = folder / f"{cube.stem}.pdf"
        print(
            tableside("labels", "new", cube, "--game=netrunner", "--name", cube.stem, "--pdf", pdf)
        )
        labels = list(csv.DictReader(io.StringIO(tableside("labels", "export", cube.stem))))
        read = [code for page in codes_in_pdf(pdf) for code in page]
        right = {row["label"] for row in labels}.intersection(read)
        print(
            f"ZBar read {len(right)} of {len(labels)} labels, and {len(read) - len(right)} others\n"
        )
        rows += labels
    return rows


def type_in_turn(
    link: str, token: str, path: str, picks: Sequence[players.Showing], titles: Mapping[str, str]
) -> None:
    """Waits for each pick, and types those that have a title here."""
    url, count = f"{link.partition('/signin')[0]}/{path}/picks", 0
    for number, pick in enumerate(picks, 1):
        if title := titles.get(pick.labels[0]):
            form = urllib.parse.urlencode({"seat": pick.seat, "card": title}).encode()
            request = urllib.request.Request(url, form, {"Authorization": f"Bearer {token}"})
            urllib.request.urlopen(request, timeout=30).close()
        give_up = time.monotonic() + PATIENCE_SECONDS
        while count < number:
            if time.monotonic() > give_up:
                return
            time.sleep(0.25)
            count = sum(seat["picks"] for seat in json.loads(api(link, token, path))["seats"])


def run(folder: Path, card_data: str, cubes: Sequence[str]) -> bool:
    tableside("cards", "import", "netrunner", card_data)
    rows, token = label_cubes(folder, cubes), tableside("token", "judge").strip()
    line: dict[str, Any] = {
        "format": "netrunner-draft",
        "seats": [""] * SEATS,
        "settings": {"registration": "opener", "pack_size": 10},
        "labels": {row["label"]: row["card"] for row in rows},
    }
    with serving("serve") as (link, _):
        path = f"tables/{json.loads(api(link, token, 'tables', line))['id']}"
        draft = read_record(api(link, token, f"{path}/record"), "record").state.draft
    showings = list(players.play(draft, random.Random(1)))
    titles = {row["label"]: row["title"] for row in rows}
    picks = [showing for showing in showings if len(showing.labels) == 1]
    chosen = random.Random(2).sample(picks, round(TYPED * len(picks)))
    typed = {pick.labels[0]: titles[pick.labels[0]] for pick in chosen}
    # The badge still shows for a typed pick, which takes the time that typing it does.
    filmed = [replace(x, labels=[]) if x in chosen else x for x in showings]
    write_video(folder / "draft.avi", filmed, titles)
    with serving("serve", "--camera", folder / "draft.avi") as (link, _):
        type_in_turn(link, token, path, picks, typed)
        view = json.loads(api(link, token, path))
    right = 0
    for seat in view["seats"]:
        truth = [line["labels"][pick.labels[0]] for pick in picks if pick.seat == seat["seat"]]
        right += sum(got == card for got, card in zip(seat["pool"], truth, strict=False))
    recorded = sum(len(seat["pool"]) for seat in view["seats"])
    print(f"{right} of {len(picks)} picks right and in order, {len(typed)} of them typed")
    print(f"{recorded} recorded. Packs: {view['packs']}")
    print(f"Pass order: {view['pass_order']}. Findings: {view['findings']}")
    return right == recorded == len(picks) and not view["findings"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TABLESIDE_HOME"] = scratch
        sys.exit(not run(Path(scratch), sys.argv[1], sys.argv[2:]))
