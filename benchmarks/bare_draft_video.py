"""A draft of a real cube with no labels, filmed by one webcam that the table shares.

python -m benchmarks.bare_draft_video [--badges | --no-badges] [--seats 4] [--boosters 1] [--seed 1]

Drawn hands lay each pack card by card, and each pick near one spot. Some picks are lifted and shown
again. A person who knows the truth answers the questions that stand once the hands have gone, and
types the cards that have no image. Every frame goes through a real camera, its rules and SQLite.
"""

import argparse
import os
import queue
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

from assistant.decks.lists import read_list
from assistant.draft import events
from assistant.draft.setup import table_line
from assistant.draft.state import Draft
from assistant.games.netrunner import NETRUNNER
from assistant.games.netrunner.draft import DRAFT
from assistant.labels.collection import Collection
from assistant.labels.payloads import badge
from assistant.rules.audience import HOST, JUDGE
from assistant.rules.log import Event
from assistant.table.table import Table, parse_header
from benchmarks.face_cases import SHARED, real_images
from benchmarks.running import tableside
from scanner.capture.frames import Frame
from scanner.capture.pictures import load_picture
from web.common.services import Services
from web.demo.lens import Face
from web.demo.stage import BOTTOM, Piece, Stage
from web.draft import players

FPS, SIZE, VIEW_MM = 10, (1280, 720), 640
SPOT_MM, SPOT_SCATTER_MM, BADGE_MM = (330, 200), 8, (60, 200)
SHOWN_AGAIN = 0.1  # of the picks


class Evening:
    def __init__(self, services: Services, table_id: str, has_badges: bool, seed: int) -> None:
        self.tables, self.table_id, self.has_badges = services.store.tables, table_id, has_badges
        self.stage, self.rng = Stage(FPS, SIZE, seed, VIEW_MM), random.Random(seed)
        self.frames: queue.Queue[tuple[Frame, float] | None] = queue.Queue(maxsize=2)
        self.camera = services.cameras.add("Shared", frames=lambda: iter(self.frames.get, None))
        self.counts: Counter[str] = Counter()

    @property
    def draft(self) -> Draft:
        draft: Draft = self.tables.get(self.table_id).state.draft
        return draft

    def film(self, *moves: Iterable[Frame]) -> None:
        """Returns once the camera has dealt with all but the last frame."""
        for frame in chain(*moves, self.stage.wait(1 / FPS)):
            self.frames.put((frame, self.stage.seconds))
        while not self.camera.preview or self.camera.preview[0] is not frame:
            time.sleep(0.005)

    def lay(self, key: str, card: str, x: float, y: float, scatter_mm: float) -> Iterator[Frame]:
        images = real_images().get(card)
        face = Face("", card, load_picture(images[-1]) if images else None)
        at = self.rng.gauss(x, scatter_mm), self.rng.gauss(y, scatter_mm)
        return self.stage.bring(key, Piece(face, at, self.rng.gauss(0, 4)), BOTTOM)

    def lay_badge(self, seat: int) -> None:
        if self.has_badges:
            self.film(self.stage.bring("badge", Piece(Face(badge(seat), "Seat"), BADGE_MM), BOTTOM))

    def clear(self) -> None:
        """The cards are swept up from the last to the first, and the mat stays bare for a while."""
        for key in reversed(list(self.stage.pieces)):
            self.film(self.stage.take(key, BOTTOM))
        self.film(self.stage.wait(1.6))

    def answer(self, kind: type[Event] | None, seat: int, counted_as: str) -> None:
        """Choose the answer that records this kind of event for the seat, or else ignore it."""
        if question := self.camera.question:
            right = (
                text
                for text, event in question.outcome.answers.items()
                if type(event) is kind and getattr(event, "seat", None) == seat
            )
            self.camera.answer(question.id, next(right, ""))
            self.counts[counted_as] += 1

    def type_in(self, event: Event) -> None:
        self.tables.append(self.table_id, event.as_json(), HOST)

    def show_pack(self, seat: int, cards: list[str]) -> None:
        self.lay_badge(seat)
        for place, card in enumerate(cards):
            row, column = divmod(place, 5)
            self.film(self.lay(str(place), card, 170 + 85 * column, 130 + 115 * row, 2))
        self.film(self.stage.wait(1))
        self.answer(events.PackRegistered, seat, "packs that took a tap")
        unread = [card for card in cards if card not in real_images()]
        if unread and (pack := self.draft.being_opened(seat)):
            self.type_in(events.PackRegistered(cards=unread, adds_to=pack.event))
        self.clear()

    def show_pick(self, seat: int, card: str) -> None:
        if card not in real_images():
            self.type_in(events.Pick(seat=seat, card=card, by="hand"))
            self.counts["picks with no image"] += 1
            return
        self.lay_badge(seat)
        self.film(self.lay("pick", card, *SPOT_MM, SPOT_SCATTER_MM), self.stage.wait(0.8))
        self.answer(events.Pick, seat, "picks that took a tap")
        self.clear()
        if self.rng.random() < SHOWN_AGAIN:
            self.counts["picks shown again"] += 1
            self.lay_badge(seat)
            self.film(self.lay("pick", card, *SPOT_MM, SPOT_SCATTER_MM), self.stage.wait(0.8))
            self.answer(None, seat, "of those, asked about")
            self.clear()


def seat_players(services: Services, seats: int, boosters: int) -> str:
    catalog = services.store.cards.catalog(NETRUNNER)
    text = (SHARED / "cubes/corp.txt").read_bytes()
    cards = read_list(text, "corp.txt", catalog, NETRUNNER.list_words).cards(catalog)
    for card in {card.id for card in cards} & real_images().keys():
        for path in real_images()[card]:
            services.faces.add_image(NETRUNNER.id, card, path.stem, path.read_bytes())
    services.faces.refresh(NETRUNNER.id)
    services.faces.wait(NETRUNNER.id)
    cube = Collection.named("Cube", NETRUNNER.id).holding(cards)
    line = table_line(list("ABCDEFGH"[:seats]), [cube], ["corp"], shuffle=False)
    # Labels are made at random, and the same seed must deal the same packs.
    line["labels"] = {f"c{n}": card for n, card in enumerate(line["labels"].values())}
    settings = {"registration": "opener", "sides": ["corp"], "boosters": boosters}
    header = parse_header(line | {"format": DRAFT.id, "settings": settings})
    return services.store.tables.create(Table(header))


def run(services: Services, options: argparse.Namespace) -> bool:
    table_id = seat_players(services, options.seats, options.boosters)
    evening, started = (
        Evening(services, table_id, options.badges, options.seed),
        time.process_time(),
    )
    labels, packs = evening.draft.header.labels, list[Counter[str]]()
    pools: dict[int, list[str]] = {seat: [] for seat in evening.draft.seats}
    for showing in players.play(evening.draft, random.Random(options.seed)):
        cards = [labels[label] for label in showing.labels]
        if len(cards) > 1:
            packs.append(Counter(cards))
            evening.show_pack(showing.seat, cards)
        else:
            pools[showing.seat] += cards
            evening.show_pick(showing.seat, cards[0])
    evening.frames.put(None)
    draft, view = evening.draft, evening.tables.get(table_id).view(JUDGE)
    recorded = {seat: picks.cards for seat, picks in draft.seats.items()}
    right = sum(a == b for n in pools for a, b in zip(pools[n], recorded[n], strict=False))
    whole = sum(pack.bare in packs for pack in draft.packs)
    print(f"{right} of {sum(map(len, pools.values()))} picks right and in order", end=", ")
    print(f"{sum(map(len, recorded.values()))} recorded")
    print(f"{whole} of {len(packs)} packs right, {len(draft.packs)} recorded")
    print(*(f"{number} {what}" for what, number in evening.counts.items()), sep="\n")
    print(f"Findings: {[(f['severity'], f['code']) for f in view['findings']]}")
    print(f"{evening.stage.seconds:.0f} s of film, {time.process_time() - started:.0f} s of CPU")
    return recorded == pools and whole == len(packs) == len(draft.packs)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--badges", action=argparse.BooleanOptionalAction, default=True)
    for name, usual in (("seats", 4), ("boosters", 1), ("seed", 1)):
        parser.add_argument(f"--{name}", type=int, default=usual)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["TABLESIDE_HOME"] = home
        tableside("cards", "import", "netrunner", SHARED / "cards/netrunner")
        with closing(Services.open(Path(home))) as services:
            return run(services, options)


if __name__ == "__main__":
    sys.exit(not main())
