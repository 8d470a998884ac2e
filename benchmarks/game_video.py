"""Whole games on real cards, as overhead video through the server: honest, and with slips.

python -m benchmarks.game_video CARD_DATA [SEED...] [--bare IMAGE_FOLDER]

Each video plays at its own pace, which is three to six minutes. With `--bare`, each seed gives the
games of `BARE_GAMES` instead, in which nothing is printed. They take one to three minutes each.
"""

import argparse
import json
import os
import sys
import tempfile
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import closing
from itertools import count, product
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from assistant.cards.catalog import Card
from assistant.games.netrunner import NETRUNNER
from assistant.games.netrunner.cards.text import SIDES
from assistant.store import Store
from benchmarks.bare_games import BareGame
from benchmarks.live_film import LiveFilm
from benchmarks.running import api, serving, tableside
from scanner.capture.frames import Frame
from web.demo.art import card_face
from web.demo.images import install_images
from web.demo.stage import Stage
from web.games.netrunner.play import demo
from web.games.netrunner.play.film import Filming
from web.games.netrunner.play.players import SLIPS, Gesture, Players
from web.scanning.faces import Faces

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
# Whose art, where the Corp sits, the sides with no labels, and whether lists are registered.
BARE_GAMES = (
    ("real", "left", SIDES, False),
    ("real", "bottom", SIDES, True),
    ("real", "left", ("runner",), True),
    ("demo", "left", SIDES, True),
    ("demo", "bottom", SIDES, False),
)

Decks = tuple[list[Card], dict[str, Card], dict[str, Frame]]  # identities, by label, images by id


def real_cards(card_data: str) -> tuple[dict[str, Any], dict[str, Card]]:
    """A table line and its cards by label, after importing the card data."""
    tableside("cards", "import", "netrunner", card_data)
    store = Store(Path(os.environ["TABLESIDE_HOME"]))
    catalog = store.cards.catalog(NETRUNNER)
    store.close()
    cards = demo.labelled(catalog, DECKS)
    return demo.table_line([catalog.require(title) for title in IDENTITIES], cards), cards


def bare_decks(card_data: str, image_folder: Path) -> dict[str, Decks]:
    """By whose art they have. Every image in the folder is then known, and the demo cards' too."""
    tableside("cards", "import", "netrunner", card_data)
    tableside("cards", "images", "netrunner", "--from", image_folder)
    with (
        closing(Store(Path(os.environ["TABLESIDE_HOME"]))) as store,
        closing(Faces(store)) as faces,
    ):
        catalog = store.cards.catalog(NETRUNNER)
        install_images(faces, NETRUNNER.id, catalog.demo)
        faces.wait(NETRUNNER.id)
    files = {catalog.codes.get(path.stem): path for path in sorted(image_folder.iterdir())}

    def decks(identities: Iterable[str], titles: Mapping[str, int], is_real: bool) -> Decks:
        cards, faceup = demo.labelled(catalog, titles), [*map(catalog.require, identities)]
        images = {
            card.id: np.asarray(cv2.imread(str(files[card.id]))) if is_real else card_face(card)
            for card in (*cards.values(), *faceup)
        }
        return faceup, cards, images

    return {
        "real": decks(IDENTITIES, DECKS, True),
        "demo": decks(demo.IDENTITIES, demo.DECKS, False),
    }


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


def run_bare(
    folder: Path, decks: Decks, seating: str, sides: Collection[str], has_lists: bool, seed: int
) -> bool:
    identities, cards, images = decks
    labelled = {card.id for card in cards.values() if card.side not in sides}
    bare = {card: image for card, image in images.items() if card not in labelled}
    game = BareGame(identities, cards, bare, seating, seed, FPS)
    film = LiveFilm(folder, game.play(), FPS)
    with film.served(game.line if has_lists else game.line | {"decks": {}}, seating) as served:
        film.play()
        view, events = json.loads(served.ask()), served.events
    wrong, misread = differences(view, game.players), game.misread(events)
    read, codes = sum("scanned" in x for x in events), [x["code"] for x in view["findings"]]
    print(f"  {game.stage.seconds:.0f} s, {len(events)} events, {read} of them by camera")
    print(f"  {game.peeks} peeks, {game.fans} hands of cards in view")
    print(f"  misread {misread}\n  flagged {codes}\n  wrong counts {wrong}", flush=True)
    return not (wrong or misread or codes)


def run_all_bare(folder: Path, card_data: str, image_folder: Path, seeds: list[int]) -> bool:
    decks, passed = bare_decks(card_data, image_folder), True
    for seed, (art, seating, sides, has_lists) in product(seeds, BARE_GAMES):
        lists = "lists" if has_lists else "no lists"
        print(f"Seed {seed}: {art} art, Corp at the {seating}, bare {' and '.join(sides)}, {lists}")
        passed &= run_bare(folder, decks[art], seating, sides, has_lists, seed)
    return passed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("card_data")
    parser.add_argument("seeds", type=int, nargs="*", default=[1])
    parser.add_argument("--bare", type=Path, metavar="IMAGE_FOLDER")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TABLESIDE_HOME"] = scratch
        if asked.bare:
            sys.exit(not run_all_bare(Path(scratch), asked.card_data, asked.bare, asked.seeds))
        sys.exit(not run(Path(scratch), asked.card_data, asked.seeds))
