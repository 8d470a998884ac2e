"""Whole games on real cards, as overhead video through the server: honest, and with slips.

python -m benchmarks.game_video CARD_DATA [SEED...]

Each video plays at its own pace, which is three to six minutes.
"""

import json
import os
import sys
import tempfile
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import Any

import cv2

from assistant.cards.catalog import Card
from assistant.games.netrunner import NETRUNNER
from assistant.store import Store
from benchmarks.running import api, serving, tableside
from scanner.capture.frames import Frame
from web.demo.stage import Stage
from web.games.netrunner.play import demo
from web.games.netrunner.play.film import Filming
from web.games.netrunner.play.players import SLIPS, Gesture, Players

FPS = 10
COUNTERS = ("clicks", "credits", "points")
IDENTITIES = ("The Shadow: Pulling the Strings", "The Masque: Cyber General")
# The simulated players follow only regular effects, so they use no other.
DECKS = {
    **{
        "Project Vitruvius": 3,
        "Project Atlas": 3,
        "Priority Requisition": 1,
        "Gila Hands Arcology": 2,
    },
    **{
        "Hedge Fund": 3,
        "Beanstalk Royalties": 3,
        "Blue Level Clearance": 2,
        "Capital Investors": 3,
    },
    **{"Ice Wall": 3, "Wall of Static": 3, "Quandary": 3, "Bastion": 3},
    **{"Sure Gamble": 3, "Easy Mark": 3, "Diesel": 3, "Lucky Find": 3},
    **{"Corroder": 3, "Morning Star": 3, "Mimic": 3, "Garrote": 3},
    **{"Akamatsu Mem Chip": 1, "Access to Globalsec": 3, "Public Sympathy": 1},
}


def real_cards(card_data: str) -> tuple[dict[str, Any], dict[str, Card]]:
    """A table line and its cards by label, after importing the card data."""
    tableside("cards", "import", "netrunner", card_data)
    store = Store(Path(os.environ["TABLESIDE_HOME"]))
    catalog = store.cards.catalog(NETRUNNER)
    store.close()
    cards = demo.labelled(catalog, DECKS)
    return demo.table_line([catalog.require(title) for title in IDENTITIES], cards), cards


def bumped_midway(filming: Filming, steps: Iterable[Gesture], at: int = 30) -> Iterator[Frame]:
    """The camera is knocked by most of a zone's width."""

    def with_bump() -> Iterator[Gesture]:
        for number, step in enumerate(steps):
            if number == at:
                filming.stage.bump(0.7, (52, -14))
            yield step

    return filming.film(with_bump())


def write_game(path: Path, cards: Mapping[str, Card], players: Players, seed: int) -> float:
    """Gives the video's length in seconds."""
    stage = Stage(FPS, seed=seed)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FPS, stage.size)
    for frame in bumped_midway(Filming(stage, cards, seed), players.play()):
        writer.write(frame)
    writer.release()
    return stage.seconds


def differences(view: Mapping[str, Any], players: Players) -> list[str]:
    """Where the tracker's count is not the players' own."""
    wrong = [
        f"{side} {counter}: {view[side][counter]}, not {getattr(seat, counter)}"
        for side, seat in players.seats.items()
        for counter in COUNTERS
        if view[side][counter] != getattr(seat, counter)
    ]
    return wrong + [f"winner: {view['winner']}"] * (view["winner"] != players.winner)


def _seed_with(cards: Mapping[str, Card], slips: Collection[str], first: int) -> int:
    """The first game in which every slip gets its chance."""
    for seed in count(first):
        rehearsal = Players(cards, seed, slips=slips)
        if list(rehearsal.play()) and not rehearsal.slips_left:
            break
    return seed


def run(folder: Path, card_data: str, seeds: list[int]) -> bool:
    (line, cards), token = real_cards(card_data), tableside("token", "judge").strip()
    passed = True
    for first, slips in ((seed, slips) for seed in seeds for slips in ((), SLIPS)):
        seed = _seed_with(cards, slips, first)
        players = Players(cards, seed, slips=slips)
        seconds = write_game(folder / f"{seed}-{len(slips)}.avi", cards, players, seed)
        with serving("serve") as (link, _):
            path = f"tables/{json.loads(api(link, token, 'tables', line))['id']}"
        with serving("serve", "--camera", folder / f"{seed}-{len(slips)}.avi") as (link, _):
            time.sleep(seconds)
            record, previous = b"", None
            while record != previous:
                time.sleep(10)
                record, previous = api(link, token, f"{path}/record"), record
            view = json.loads(api(link, token, path))
        codes = sorted(finding["code"] for finding in view["findings"])
        wrong = differences(view, players)
        print(f"Seed {seed}: {seconds:.0f} s, {len(record.splitlines()) - 1} events")
        print(f"  planted {sorted(slips)}\n  flagged {codes}\n  wrong counts {wrong}", flush=True)
        passed &= not wrong and set(codes) == set(slips)
    return passed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TABLESIDE_HOME"] = scratch
        sys.exit(not run(Path(scratch), sys.argv[1], [*map(int, sys.argv[2:])] or [1]))
