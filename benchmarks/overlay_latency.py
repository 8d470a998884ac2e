"""How soon a card that lies in its zone is on the overlay, with 50 viewers.

python -m benchmarks.overlay_latency CARD_DATA [SEED] [--bare IMAGE_FOLDER]

A whole game is sent to the server as a live 1080p camera stream. A card's time runs from the first
frame in which the hand is clear of it until the last of the viewers has it. With `--bare`, nothing
is printed, the players sit left and right, and every image in the folder is known.
"""

import argparse
import json
import os
import re
import sys
import tempfile
import threading
import time
import urllib.request
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.bare_games import BareGame
from benchmarks.game_video import Decks, bare_decks, differences, real_cards
from benchmarks.live_film import LiveFilm
from web.demo.stage import Stage
from web.games.netrunner.play.film import Filming
from web.games.netrunner.play.players import Gesture, Players

FPS, VIEWERS = 30, 50
LABEL_TARGET_S, FACE_TARGET_S = 0.25, 0.4
SHOWN = re.compile(rb'id="just-played".*?data-card="([^"]+)" data-count="(\d+)"')


@dataclass(frozen=True)
class Filmed:
    film: LiveFilm
    line: dict[str, Any]
    players: Players
    laid: list[tuple[str, float]]  # card ids, and video times
    target_s: float
    seating: str = ""


def with_labels(folder: Path, card_data: str, seed: int) -> Filmed:
    line, cards = real_cards(card_data)
    players, filming, laid = Players(cards, seed), Filming(Stage(FPS), cards), []

    def steps() -> Iterator[Gesture]:
        for step in players.play():
            yield step
            if step.verb in ("lay", "flip"):
                laid.append((cards[step.label].id, filming.let_go_at))

    return Filmed(LiveFilm(folder, filming.film(steps()), FPS), line, players, laid, LABEL_TARGET_S)


def with_faces(folder: Path, decks: Decks, seed: int) -> Filmed:
    game = BareGame(*decks, "left", seed, FPS)
    film = LiveFilm(folder, game.play(), FPS)
    return Filmed(film, game.line, game.players, game.laid, FACE_TARGET_S, "left")


def watch(url: str, arrivals: dict[tuple[int, str], float]) -> None:
    with suppress(OSError), urllib.request.urlopen(url) as stream:
        for line in stream:
            if shown := SHOWN.search(line):
                arrivals.setdefault((int(shown[2]), shown[1].decode()), time.monotonic())


def run(game: Filmed) -> bool:
    viewers: list[dict[tuple[int, str], float]] = [{} for _ in range(VIEWERS)]
    with game.film.served(game.line, game.seating) as served:
        url = f"{served.base}/live?page=/overlay/{served.table_id}"
        for arrivals in viewers:
            threading.Thread(target=watch, args=(url, arrivals), daemon=True).start()
        game.film.play()
        view = json.loads(served.ask())
    delays = []
    for shown in viewers[0]:
        arrived = max(arrivals.get(shown, np.inf) for arrivals in viewers)
        let_go = [game.film.sent(at) for card, at in game.laid if card == shown[1]]
        delays.append(min((arrived - at for at in let_go), key=abs))
    middle, high, worst = np.percentile(delays, (50, 95, 100)) * 1000
    wrong = differences(view, game.players)
    print(f"{len(delays)} of {view['shown']['count']} cards reached all {VIEWERS} viewers")
    print(f"Median {middle:.0f} ms, 95th percentile {high:.0f} ms, worst {worst:.0f} ms")
    print(f"That is {high / 1000 / game.target_s:.2f} of the target. Least: {min(delays):.3f} s")
    print(f"Wrong counts: {wrong}. Findings: {view['findings']}")
    return bool(high <= 1000 * game.target_s) and not wrong


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("card_data")
    parser.add_argument("seed", type=int, nargs="?", default=1)
    parser.add_argument("--bare", type=Path, metavar="IMAGE_FOLDER")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TABLESIDE_HOME"] = scratch
        if asked.bare:
            real = bare_decks(asked.card_data, asked.bare)["real"]
            sys.exit(not run(with_faces(Path(scratch), real, asked.seed)))
        sys.exit(not run(with_labels(Path(scratch), asked.card_data, asked.seed)))
